//! One program's report as text, laid out like that of a test runner.
//!
//! ```text
//!   lab.c: input: the size was typed; read 1 list, n = 5, counted from 0, 1 other line skipped
//!   skipped: 1 line `Done`
//!     n  verdict     solutions  seconds
//!     5  first-only    1 of 10    0.001
//!     6  first-only     1 of 4    0.001
//!   FAILED at n = 5:
//!     missing: 9 of 10; the first is 0 3 1 4 2
//!   hint: This is exactly what the lab's loop prints when ...
//! ```

use super::assessment::Assessment;
use super::judge::Size;
use crate::check::hints::Hint;
use crate::check::report::Finding;
use crate::check::verdict::verdict_name;
use crate::reader::found::Summary;
use crate::text::table::{self, Alignment};
use crate::text::{counted, escape_for_terminal};

/// A report has at most this many lines, and one drawn board. The findings get those that are left.
const MAX_LINES: usize = 20;

/// A longer table would leave no line for a finding.
const MAX_ROWS: usize = 10;

pub struct ProgramText<'a> {
    pub name: &'a str,
    /// How the program was given its size.
    pub input: String,
    /// How the output was read: the one that failed, or else the last.
    pub summary: &'a Summary,
    pub sizes: &'a [Size],
    /// One for each of `sizes`.
    pub assessments: &'a [Assessment],
    pub failure: Option<Failure>,
    pub hint: &'a Hint,
}

/// What is wrong at the smallest size that fails.
pub struct Failure {
    /// `None` if the finding is about all sizes.
    pub n: Option<usize>,
    pub findings: Vec<Finding>,
    pub advice: Option<&'static str>,
}

impl ProgramText<'_> {
    pub fn render(&self) -> String {
        let name = escape_for_terminal(self.name);
        let mut text = format!("{name}: {}; read {}\n", self.input, self.summary);
        if let Some(skipped) = self.summary.skipped.in_words() {
            text += &format!("skipped: {skipped}\n");
        }
        text += &self.table();
        let Some(failure) = &self.failure else { return text + "ok: it passed\n" };
        match failure.n {
            Some(n) => text += &format!("FAILED at n = {n}:\n"),
            None => text += "FAILED:\n",
        }

        let mut end = String::new();
        if let Some(advice) = failure.advice {
            end += &format!("advice: {advice}.\n");
        }
        if !self.hint.is_empty() {
            end += &format!("hint: {}\n", self.hint.sentences().join("\n  "));
        }
        let lines_left = MAX_LINES.saturating_sub(text.lines().count() + end.lines().count());
        for finding in failure.findings.iter().take(lines_left) {
            text += &format!("  {}\n{}", finding.in_words(), finding.drawing);
        }
        text + &end
    }

    /// Returns a row for each size, in order. If there are too many, those that fail are chosen
    /// first, and small sizes before large ones.
    fn table(&self) -> String {
        let mut shown: Vec<(&Size, &Assessment)> =
            self.sizes.iter().zip(self.assessments).collect();
        shown.sort_by_key(|(_, assessment)| assessment.is_ok());
        let left_out = shown.split_off(MAX_ROWS.min(shown.len()));
        shown.sort_by_key(|(size, _)| size.n);

        let mut rows = vec![["n", "verdict", "solutions", "seconds"].map(String::from).to_vec()];
        rows.extend(shown.iter().map(|(size, assessment)| row(size, assessment)));
        let alignments = [Alignment::Right, Alignment::Left, Alignment::Right, Alignment::Right];
        let mut text = String::new();
        for line in table::aligned(rows, &alignments).lines() {
            text += &format!("  {line}\n");
        }
        if !left_out.is_empty() {
            let passed = left_out.iter().filter(|(_, assessment)| assessment.is_ok()).count();
            let (more, failed) = (counted(left_out.len(), "more size"), left_out.len() - passed);
            text += &format!("  ... and {more}: {passed} ok, {failed} failed\n");
        }
        text
    }
}

fn row(size: &Size, assessment: &Assessment) -> Vec<String> {
    // Without `-n`, the program may have solved another size than it was given.
    let n = match assessment.n {
        Some(n) => n.to_string(),
        // With `--mixed`, the row is the sum of all sizes in the output.
        None if assessment.figures.is_some() => "all".into(),
        None => size.n.to_string(),
    };
    let seconds = assessment.run.map_or(0.0, |run| run.seconds);
    vec![n, verdict_name(assessment.verdict), solutions(size, assessment), format!("{seconds:.3}")]
}

/// Returns `46 of 92`, or `46` if the number of all solutions is not known, or `only a total`.
fn solutions(size: &Size, assessment: &Assessment) -> String {
    let mut found = 0;
    let mut all = size.solutions;
    if let Some(figures) = assessment.figures {
        if figures.placements == 0 && figures.stated_total.is_some_and(|total| total > 0) {
            return "only a total".into();
        }
        found = u128::from(figures.solutions);
        if let Some(missing) = figures.missing {
            all = Some(found + missing);
        }
    }
    match all {
        Some(all) => format!("{found} of {all}"),
        None => found.to_string(),
    }
}
