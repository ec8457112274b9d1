//! What is kept of a file or a run: its row of a grade sheet, and its report.

use anyhow::Result;
use serde::Serialize;

use super::program::Conduct;
use crate::check::findings::{Findings, Section, Verdict};
use crate::check::report::{first_finding, report};
use crate::check::unread::Unread;
use crate::outcome::{Outcome, explain};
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
    /// These two are only for a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exit: Option<Option<i32>>,
}

pub struct Marked {
    pub grade: Grade,
    pub outcome: Outcome,
    /// The findings in words, or else the error, which is for stderr.
    pub text: Result<String>,
    pub label: String,
    /// The size of what it printed.
    size: Option<usize>,
}

/// A run that broke off may have lost its last output, or never got to it. So solutions that
/// are missing prove no slip, unless it was going round in circles.
fn doubt_absences(examined: &mut Result<Findings>) {
    match examined {
        Ok(findings) => {
            let is_cut = |section: &&mut Section| {
                section.repeats.count == 0
                    && section.missing.as_ref().is_none_or(|missing| missing.count > 0)
            };
            findings.sections.values_mut().filter(is_cut).for_each(|section| section.hint = None);
        }
        Err(error) => {
            error.downcast_mut().into_iter().for_each(|unread: &mut Unread| unread.hint = None)
        }
    }
}

impl Marked {
    pub fn of_file(name: String, examined: Result<Findings>) -> Self {
        let label = harmless(&name);
        let grade = Grade::of(name, &examined);
        let outcome = match (&examined, grade.ok) {
            (Err(_), _) => Outcome::Error,
            (_, true) => Outcome::Success,
            (_, false) => Outcome::Negative,
        };
        Self {
            grade,
            outcome,
            text: examined.map(|findings| report(&label, &findings, false)),
            label,
            size: None,
        }
    }

    /// Whatever a program does is a finding. Only a failure to start it is an error.
    pub fn of_run(
        name: String,
        n: Option<usize>,
        is_one_of_many: bool,
        ran: Result<(Result<Findings>, Conduct)>,
    ) -> Self {
        let label = harmless(&name)
            + &n.filter(|_| is_one_of_many).map(|n| format!(" (n = {n})")).unwrap_or_default();
        let (mut examined, conduct) = match ran {
            Ok(ran) => ran,
            Err(error) => {
                let failed = Self::of_file(name, Err(error));
                let grade = Grade {
                    n,
                    verdict: Verdict::Crashed,
                    seconds: Some(0.0),
                    exit: Some(None),
                    ..failed.grade
                };
                return Self { grade, label, ..failed };
            }
        };
        let misconduct = conduct.finding();
        if misconduct.is_some() {
            doubt_absences(&mut examined);
        }
        let mut grade = Grade::of(name, &examined);
        grade.n = n.or(grade.n);
        (grade.seconds, grade.exit) = (Some(conduct.seconds), Some(conduct.exit()));
        let mut text = String::new();
        if let Some((verdict, words)) = misconduct {
            text = format!("{label}: {words}\n");
            (grade.ok, grade.verdict, grade.finding) = (false, verdict, Some(words));
        }
        text += &match &examined {
            Ok(findings) => report(&label, findings, !grade.ok),
            // What a program printed before its crash needs no other explanation.
            Err(_) if grade.verdict == Verdict::Crashed => {
                format!("{label}: FAILED: no placement was found\n")
            }
            Err(error) => format!("{label}: FAILED: {}\n", explain(error)),
        };
        if grade.verdict == Verdict::Crashed && examined.is_err() {
            grade.error = None;
        }
        let size = examined
            .ok()
            .filter(|findings| !findings.summary.is_empty())
            .map(|findings| findings.summary.reading.n);
        Self {
            outcome: if grade.ok { Outcome::Success } else { Outcome::Negative },
            grade,
            text: Ok(text),
            label,
            size,
        }
    }

    /// If one program's `runs` all printed the same size, says so once instead of at every size.
    pub fn note_fixed_size(runs: &mut [Self]) {
        let is_fixed = runs.len() > 1 && runs.iter().all(|run| run.size == runs[0].size);
        let Some(size) = runs[0].size.filter(|_| is_fixed) else { return };
        let words = format!(
            "size: it prints n = {size} whatever it is asked; have it read n from stdin, or check it with -n {size}"
        );
        for (at, run) in
            runs.iter_mut().filter(|run| run.grade.verdict == Verdict::WrongSize).enumerate()
        {
            run.text = Ok(if at == 0 {
                format!("{}: {words}\n", harmless(&run.grade.file))
            } else {
                String::new()
            });
            (run.grade.finding, run.grade.hint) = (Some(words.clone()), None);
        }
    }
}

impl Grade {
    /// With several sizes, `n` and `stated_total` are empty and the other figures are sums.
    fn of(file: String, examined: &Result<Findings>) -> Self {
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
            seconds: None,
            exit: None,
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
