//! The report about one file of output, or about one program at all its sizes.

use anyhow::{Error, Result};

use super::assessment::Assessment;
use super::judge::JudgedRun;
use crate::check::findings::{Findings, Verdict};
use crate::check::hints::Hint;
use crate::outcome::Outcome;
use crate::text::escape_for_terminal;

pub struct Report {
    /// The name as it was given, without escapes.
    pub name: String,
    /// One for a file, and one for each size of a program.
    pub assessments: Vec<Assessment>,
    /// The findings in words.
    pub text: String,
    /// The errors for stderr, each with the label of what was not checked.
    pub errors: Vec<(String, Error)>,
}

impl Report {
    pub fn of_file(name: String, checked: Result<Findings>) -> Self {
        let mut report = Self::empty(name);
        let label = escape_for_terminal(&report.name);
        let mut assessment = Assessment::of_output(&checked);
        match checked {
            Ok(findings) => {
                report.text = crate::check::report::report(&label, &findings);
            }
            Err(error) => {
                assessment.outcome = Outcome::Error;
                report.errors.push((label, error));
            }
        }
        report.assessments.push(assessment);
        report
    }

    /// For a program that has no source, or does not build.
    pub fn of_program_not_run(
        name: String,
        sizes: &[Option<usize>],
        verdict: Verdict,
        reason: &str,
    ) -> Self {
        let finding = escape_for_terminal(&format!("{}: {reason}", verdict_name(Some(verdict))));
        let text = format!("{}: FAILED: {finding}\n", escape_for_terminal(&name));
        let assessment = Assessment::of_program_not_run(verdict, finding);
        Self { text, assessments: at_each_size(&assessment, sizes), ..Self::empty(name) }
    }

    /// For a program that this machine could not read or build.
    pub fn of_program_not_checked(name: String, sizes: &[Option<usize>], error: Error) -> Self {
        let assessments = at_each_size(&Assessment::of_program_not_checked(&error), sizes);
        Self { assessments, errors: vec![(escape_for_terminal(&name), error)], ..Self::empty(name) }
    }

    /// `runs` has one result for each of `sizes`.
    pub fn of_runs(
        name: String,
        sizes: &[Option<usize>],
        mut runs: Vec<Result<JudgedRun>>,
    ) -> Self {
        let mut report = Self::empty(name);
        report.note_fixed_size(&mut runs);
        for (run, &n) in runs.into_iter().zip(sizes) {
            match run {
                Ok(run) => {
                    report.text += &run.text;
                    report.assessments.push(run.assessment);
                }
                Err(error) => {
                    let assessment = Assessment { n, ..Assessment::of_program_not_checked(&error) };
                    report.assessments.push(assessment);
                    report.errors.push((label_of_run(&report.name, n, sizes), error));
                }
            }
        }
        report.give_one_hint();
        report
    }

    fn empty(name: String) -> Self {
        Self { name, assessments: Vec::new(), text: String::new(), errors: Vec::new() }
    }

    /// Notices a program that ignores its input, and prints the same board size in every run.
    /// One line about that replaces the `wrong-size` findings of all its runs.
    fn note_fixed_size(&mut self, runs: &mut [Result<JudgedRun>]) {
        let printed_size = |run: &Result<JudgedRun>| run.as_ref().ok()?.printed_size;
        let Some(size) = runs.first().and_then(printed_size) else { return };
        if runs.len() == 1 || runs.iter().any(|run| printed_size(run) != Some(size)) {
            return;
        }
        let words = format!(
            "size: it prints n = {size} for every size; \
             make it read n from stdin, or check it with -n {size}"
        );
        for run in runs.iter_mut().flatten() {
            if run.assessment.verdict == Some(Verdict::WrongSize) {
                self.text = format!("{}: {words}\n", escape_for_terminal(&self.name));
                run.text.clear();
                run.assessment.finding = Some(words.clone());
                run.assessment.hint = Hint::default();
            }
        }
    }

    /// Keeps only the causes that fit every size that failed, and says them once.
    fn give_one_hint(&mut self) {
        let mut failed: Vec<&mut Assessment> = self.assessments.iter_mut().collect();
        failed.retain(|assessment| assessment.outcome == Outcome::Negative);
        let hint = Hint::common(failed.iter().map(|assessment| assessment.hint.clone()));
        for assessment in failed {
            assessment.hint = hint.clone();
        }
        self.text += &hint.lines(&escape_for_terminal(&self.name));
    }

    /// Returns the first assessment with the worst verdict. `not-checked` is the worst of all.
    pub fn worst(&self) -> &Assessment {
        // `None` is less than any verdict, and `Verdict` is declared from worst to best.
        let worst = self.assessments.iter().min_by_key(|assessment| assessment.verdict);
        worst.expect("there is at least one size")
    }
}

fn at_each_size(assessment: &Assessment, sizes: &[Option<usize>]) -> Vec<Assessment> {
    sizes.iter().map(|&n| Assessment { n, ..assessment.clone() }).collect()
}

/// Returns the start of a run's lines: `queens.c`, or among several `sizes`, `queens.c (n = 6)`.
pub fn label_of_run(name: &str, n: Option<usize>, sizes: &[Option<usize>]) -> String {
    match n {
        Some(n) if sizes.len() > 1 => format!("{} (n = {n})", escape_for_terminal(name)),
        _ => escape_for_terminal(name),
    }
}

/// Returns the word for a verdict, such as `wrong-size`. Serde makes it from the variant's name.
pub fn verdict_name(verdict: Option<Verdict>) -> String {
    match serde_json::to_value(verdict) {
        Ok(serde_json::Value::String(name)) => name,
        _ => "not-checked".into(),
    }
}
