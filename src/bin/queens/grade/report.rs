//! The report about one file of output, or about one program at all its sizes.

use anyhow::{Error, anyhow};

use super::assessment::{Assessment, describe_totals};
use crate::check::findings::Findings;
use crate::check::hints::Hint;
use crate::check::verdict::{Verdict, verdict_name};
use crate::outcome::Outcome;
use crate::text::escape_for_terminal;

#[derive(Default)]
pub struct Report {
    /// The name as it was given, without escapes.
    pub name: String,
    /// One for a file, and one for each size of a program.
    pub assessments: Vec<Assessment>,
    /// How the program was given its size, if `queens` had to find that out, or if it printed another size.
    pub unusual_input: Option<String>,
    pub hint: Hint,
    /// The whole report for the text format.
    pub text: String,
    /// Why it was not checked. This goes to stderr.
    pub error: Option<Error>,
}

impl Report {
    pub fn of_file(name: String, findings: Findings) -> Self {
        let mut report = Self { name, hint: findings.hint.clone(), ..Self::default() };
        let mut assessment = Assessment::of_output(&findings);
        if findings.verdict() == Verdict::CountOnly {
            assessment.finding = describe_totals(&[&findings]).or(assessment.finding);
        }
        if let Some(unread) = &findings.unread {
            assessment.outcome = Outcome::Error;
            report.error = Some(anyhow!("{unread}"));
        } else {
            let label = escape_for_terminal(&report.name);
            report.text = crate::check::report::report(&label, &findings);
        }
        report.assessments.push(assessment);
        report
    }

    /// For a program that has no source, or does not build.
    pub fn of_program_not_run(name: &str, sizes: &[usize], verdict: Verdict, reason: &str) -> Self {
        let finding = escape_for_terminal(&format!("{}: {reason}", verdict_name(Some(verdict))));
        let text = format!("{}: FAILED: {finding}\n", escape_for_terminal(name));
        let assessments = at_each_size(Assessment::of_program_not_run(verdict, finding), sizes);
        Self { name: name.into(), text, assessments, ..Self::default() }
    }

    /// For a program that this machine could not read, build or run.
    pub fn of_program_not_checked(name: &str, sizes: &[usize], error: Error) -> Self {
        let assessments = at_each_size(Assessment::of_program_not_checked(&error), sizes);
        Self { name: name.into(), assessments, error: Some(error), ..Self::default() }
    }

    /// Returns the first assessment with the worst verdict. `not-checked` is the worst of all.
    pub fn worst(&self) -> &Assessment {
        // `None` is less than any verdict, and `Verdict` is declared from worst to best.
        let worst = self.assessments.iter().min_by_key(|assessment| assessment.verdict);
        worst.expect("there is at least one size")
    }
}

/// Without `-n` there are no `sizes`, and a program has one assessment.
fn at_each_size(assessment: Assessment, sizes: &[usize]) -> Vec<Assessment> {
    if sizes.is_empty() {
        return vec![assessment];
    }
    sizes.iter().map(|&n| Assessment { n: Some(n), ..assessment.clone() }).collect()
}
