//! A file's findings as one record, for `-f jsonl` and `-f csv`.

use anyhow::Result;
use serde::Serialize;

use super::checker::Checker;
use super::file::Findings;
use crate::text::harmless;

/// After an error, only `file`, `ok` and `error` have values.
#[derive(Default, Serialize)]
pub struct Record {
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
    stated_total: Option<u128>,
}

impl Record {
    /// With several sizes, `n` and `stated_total` are empty and the other figures are sums.
    pub fn of(file: String, findings: &Findings) -> Self {
        let checkers = || findings.sizes.values();
        let sum = |figure: fn(&Checker) -> u64| Some(checkers().map(figure).sum());
        let only = checkers().next().filter(|_| findings.sizes.len() == 1);
        Self {
            file,
            ok: findings.passed(),
            n: only.map(|checker| checker.problem.n()),
            placements: sum(|checker| checker.placements),
            invalid: sum(Checker::invalid),
            repeats: sum(|checker| checker.repeats.count),
            missing: checkers().map(|checker| Some(checker.missing.as_ref()?.count)).sum(),
            hint: checkers().find_map(Checker::hint),
            reading: Some(findings.summary.to_string()),
            error: None,
            doubts: Some(findings.doubts.count),
            stated_total: only.and_then(|checker| checker.total.as_ref()?.stated),
        }
    }

    pub fn of_error(file: String, error: String) -> Self {
        Self { file, error: Some(error), ..Self::default() }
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
