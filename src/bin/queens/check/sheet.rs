//! A file's findings as one row of a grade sheet, for `-f jsonl` and `-f csv`.

use anyhow::Result;
use serde::Serialize;

use super::findings::{Findings, Section, Verdict};
use super::report::first_finding;
use super::unread::Unread;
use crate::outcome::explain;
use crate::text::harmless;

/// After an error, the figures have no values.
#[derive(Serialize)]
pub struct Grade {
    file: String,
    ok: bool,
    n: Option<usize>,
    placements: Option<u64>,
    invalid: Option<u64>,
    repeats: Option<u64>,
    missing: Option<u128>,
    hint: Option<String>,
    reading: Option<String>,
    error: Option<String>,
    doubts: Option<u64>,
    stated_total: Option<i128>,
    pub verdict: Verdict,
    finding: Option<String>,
}

impl Grade {
    /// With several sizes, `n` and `stated_total` are empty and the other figures are sums.
    pub fn of(file: String, examined: &Result<Findings>) -> Self {
        let findings = examined.as_ref().ok();
        let unread = examined.as_ref().err().and_then(|error| error.downcast_ref::<Unread>());
        let error = examined.as_ref().err().map(explain);
        let sections = || findings.into_iter().flat_map(|findings| findings.sections.values());
        let sum = |figure: fn(&Section) -> u64| findings.map(|_| sections().map(figure).sum());
        let only = sections().next().filter(|_| sections().count() == 1);
        let verdict = findings
            .map(Findings::verdict)
            .or(unread.map(|unread| unread.verdict))
            .unwrap_or(Verdict::Unreadable);
        Self {
            file,
            ok: verdict == Verdict::Ok,
            n: only.map(|section| section.problem.n()),
            placements: sum(|section| section.placements),
            invalid: sum(Section::invalid),
            repeats: sum(|section| section.repeats.count),
            missing: sections()
                .next()
                .and(sections().map(|section| Some(section.missing.as_ref()?.count)).sum()),
            hint: sections()
                .find_map(|section| section.hint.clone())
                .or(unread.and_then(|unread| unread.hint.clone())),
            reading: findings.map(|findings| findings.summary.to_string()),
            finding: findings.and_then(first_finding).or(error.clone()),
            error,
            doubts: findings.map(|findings| findings.doubts.count),
            stated_total: only.and_then(|section| section.total.as_ref()?.stated),
            verdict,
        }
    }

    /// A spreadsheet would take some names for a formula, a number, a date or a truth value, and an apostrophe
    /// stops it. No such thing has a word in it that is neither a month nor TRUE or FALSE, in English.
    pub fn for_spreadsheet(mut self) -> Self {
        const VALUES: &str = "true false am pm e january february march april may june july august september october november december";
        self.file = harmless(&self.file);
        let name = self.file.trim_start().to_lowercase();
        let is_value = |word: &str| {
            VALUES
                .split(' ')
                .any(|value| value == word || word.len() >= 3 && value.starts_with(word))
        };
        let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        if name.starts_with(['=', '+', '-', '@', '#']) || words.all(is_value) {
            self.file.insert(0, '\'');
        }
        self
    }
}
