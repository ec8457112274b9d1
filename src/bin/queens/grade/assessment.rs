//! The result for one file, or for one program at one size: what goes into a row of the sheet.

use anyhow::Error;

use crate::check::findings::{Findings, Section};
use crate::check::report::{first_finding, first_finding_of};
use crate::check::verdict::Verdict;
use crate::outcome::{Outcome, explain};
use crate::text::size_list;

const ONLY_A_TOTAL: &str = "count-only: it prints only the total";

#[derive(Clone)]
pub struct Assessment {
    /// `None` is shown as `not-checked`: a fault of this machine kept the program from running.
    pub verdict: Option<Verdict>,
    /// The exit status that this result asks for.
    pub outcome: Outcome,
    pub n: Option<usize>,
    /// The counts, or `None` if no output could be read.
    pub figures: Option<Figures>,
    /// How the output was read, such as `92 boards, n = 8`.
    pub reading: Option<String>,
    /// Why the output could not be read, or the program could not be run.
    pub error: Option<String>,
    /// The first finding that led to the verdict.
    pub finding: Option<String>,
    /// Whether `finding` is about the whole program, and not about this size.
    pub is_about_all_sizes: bool,
    /// The time and the exit status, or `None` for a file of saved output.
    pub run: Option<RunFigures>,
}

/// What was counted in one output. If it has several sizes, the numbers are sums.
#[derive(Clone, Copy)]
pub struct Figures {
    pub placements: u64,
    /// The different valid placements.
    pub solutions: u64,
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
    pub fn of_output(findings: &Findings) -> Self {
        let finding = first_finding(findings).map(|finding| finding.in_words());
        let mut assessment = Self::new(Some(findings.verdict()), finding);
        if let Some(unread) = &findings.unread {
            assessment.error = Some(unread.finding.clone());
            return assessment;
        }
        let sections: Vec<&Section> = findings.sections.values().collect();
        if let [only] = sections[..] {
            assessment.n = Some(only.problem.n());
        }
        assessment.figures = Some(Figures::of(&sections, findings));
        assessment.reading = Some(findings.summary.to_string());
        assessment
    }

    /// For one size of an output that may have several.
    pub fn of_section(section: &Section, findings: &Findings) -> Self {
        let finding = first_finding_of(section, findings).map(|finding| finding.in_words());
        Self {
            n: Some(section.problem.n()),
            figures: Some(Figures::of(&[section], findings)),
            reading: Some(findings.summary.to_string()),
            ..Self::new(Some(section.verdict()), finding)
        }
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
            reading: None,
            error: None,
            finding,
            is_about_all_sizes: false,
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
    /// `sections` are some or all of those in `findings`.
    fn of(sections: &[&Section], findings: &Findings) -> Self {
        let sum = |count: fn(&Section) -> u64| sections.iter().copied().map(count).sum();
        Self {
            placements: sum(|section| section.placements),
            solutions: sum(|section| section.solutions),
            invalid: sum(|section| section.invalid.count),
            repeats: sum(|section| section.repeats.count),
            doubts: findings.doubts.count,
            missing: missing_solutions(sections),
            stated_total: if let [only] = sections { only.stated_total() } else { None },
        }
    }
}

/// Returns how many solutions are missing, or `None` if that was not checked for every size.
fn missing_solutions(sections: &[&Section]) -> Option<u128> {
    if sections.is_empty() {
        return None;
    }
    let mut count = 0;
    for section in sections {
        count += section.missing.as_ref()?.count;
    }
    Some(count)
}

/// For an output with a total and no placement, says whether the total is right. `outputs` are
/// those of one program, or one file. Returns `None` if no total was judged.
pub fn describe_totals(outputs: &[&Findings]) -> Option<String> {
    let mut right_sizes = Vec::new();
    for section in outputs.iter().flat_map(|findings| findings.sections.values()) {
        let n = section.problem.n();
        let Some(total) = section.total_alone() else { continue };
        if !total.is_right() {
            let (stated, right) = (total.stated?, total.right);
            return Some(format!(
                "{ONLY_A_TOTAL}; at n = {n} it says {stated}, but it should be {right}"
            ));
        }
        right_sizes.push(n);
    }
    if right_sizes.is_empty() {
        return None;
    }
    Some(format!("{ONLY_A_TOTAL}, which is right at n = {}", size_list(&right_sizes)))
}
