//! The result for one file, or for one program at one size: what goes into a row of the sheet.

use anyhow::{Error, Result};

use crate::check::findings::{Findings, Section, Verdict};
use crate::check::hints::Hint;
use crate::check::report::{first_finding, hint_of};
use crate::check::unread::Unread;
use crate::outcome::{Outcome, explain};

#[derive(Clone)]
pub struct Assessment {
    /// `None` is shown as `not-checked`: a fault of this machine kept the program from running.
    pub verdict: Option<Verdict>,
    /// The exit status that this result asks for.
    pub outcome: Outcome,
    pub n: Option<usize>,
    /// The counts, or `None` if no output could be read.
    pub figures: Option<Figures>,
    pub hint: Hint,
    /// How the output was read, such as `92 boards, n = 8`.
    pub reading: Option<String>,
    /// Why the output could not be read, or the program could not be run.
    pub error: Option<String>,
    /// The first finding that led to the verdict.
    pub finding: Option<String>,
    /// If the program passed only on its second try, a sentence that says what was typed.
    pub extra_input: Option<String>,
    /// The time and the exit status, or `None` for a file of saved output.
    pub run: Option<RunFigures>,
}

/// What was counted in one output. If it has several sizes, the numbers are sums.
#[derive(Clone, Copy)]
pub struct Figures {
    pub placements: u64,
    pub invalid: u64,
    pub repeats: u64,
    pub doubts: u64,
    pub missing: Option<u128>,
    pub stated_total: Option<i128>,
}

#[derive(Clone, Copy, Default)]
pub struct RunFigures {
    pub seconds: f64,
    pub exit: Option<i32>,
}

impl Assessment {
    /// An error in `checked` is a fault of the output, such as that it has no placement.
    pub fn of_output(checked: &Result<Findings>) -> Self {
        let assessment = match checked {
            Ok(findings) => Self {
                n: only_section(findings).map(|section| section.problem.n()),
                figures: Some(Figures::of(findings)),
                reading: Some(findings.summary.to_string()),
                ..Self::new(Some(findings.verdict()), first_finding(findings))
            },
            Err(error) => {
                let verdict = match error.downcast_ref::<Unread>() {
                    Some(unread) => unread.verdict,
                    None => Verdict::Unreadable,
                };
                Self {
                    error: Some(explain(error)),
                    ..Self::new(Some(verdict), Some(explain(error)))
                }
            }
        };
        Self { hint: hint_of(checked), ..assessment }
    }

    /// For a program that has no source, or does not build.
    pub fn of_program_not_run(verdict: Verdict, finding: String) -> Self {
        Self { run: Some(RunFigures::default()), ..Self::new(Some(verdict), Some(finding)) }
    }

    /// For a program that this machine could not build or run.
    pub fn of_program_not_checked(error: &Error) -> Self {
        Self {
            error: Some(explain(error)),
            run: Some(RunFigures::default()),
            ..Self::new(None, Some(explain(error)))
        }
    }

    fn new(verdict: Option<Verdict>, finding: Option<String>) -> Self {
        let outcome = match verdict {
            Some(Verdict::Ok) => Outcome::Success,
            Some(_) => Outcome::Negative,
            None => Outcome::Error,
        };
        Self {
            verdict,
            outcome,
            n: None,
            figures: None,
            hint: Hint::default(),
            reading: None,
            error: None,
            finding,
            extra_input: None,
            run: None,
        }
    }

    /// Replaces the verdict of the output with a worse one, such as `timeout`.
    pub fn fail_with(&mut self, verdict: Verdict, finding: String) {
        self.verdict = Some(verdict);
        self.outcome = Outcome::Negative;
        self.finding = Some(finding);
    }

    pub fn is_ok(&self) -> bool {
        self.outcome == Outcome::Success
    }
}

impl Figures {
    fn of(findings: &Findings) -> Self {
        let sections = || findings.sections.values();
        Self {
            placements: sections().map(|section| section.placements).sum(),
            invalid: sections().map(Section::invalid).sum(),
            repeats: sections().map(|section| section.repeats.count).sum(),
            doubts: findings.doubts.count,
            missing: missing_solutions(findings),
            stated_total: only_section(findings).and_then(Section::stated_total),
        }
    }
}

/// Returns how many solutions are missing, or `None` if that was not checked for every size.
pub fn missing_solutions(findings: &Findings) -> Option<u128> {
    if findings.sections.is_empty() {
        return None;
    }
    let mut count = 0;
    for section in findings.sections.values() {
        count += section.missing.as_ref()?.count;
    }
    Some(count)
}

/// Returns the findings for the output's board size, if it has exactly one size.
fn only_section(findings: &Findings) -> Option<&Section> {
    if findings.sections.len() == 1 { findings.sections.values().next() } else { None }
}
