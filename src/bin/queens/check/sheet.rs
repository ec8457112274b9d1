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

    /// JSON lets some control characters through, which a file's name may have.
    pub fn json(&self) -> Result<String> {
        let escape = |c: char| {
            if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
        };
        Ok(serde_json::to_string(self)?.chars().map(escape).collect::<String>() + "\n")
    }

    /// A spreadsheet would take some names for a formula, a number or a date. An apostrophe stops it.
    pub fn csv(mut self, with_header: bool) -> Result<String> {
        self.file = harmless(&self.file);
        let name = self.file.trim_start();
        if name.starts_with(['=', '+', '-', '@'])
            || !name.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
        {
            self.file.insert(0, '\'');
        }
        let mut writer = csv::WriterBuilder::new().has_headers(with_header).from_writer(Vec::new());
        writer.serialize(self)?;
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}
