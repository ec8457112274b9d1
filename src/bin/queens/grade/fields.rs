//! The columns of the grade sheet.

use super::assessment::Assessment;
use super::report::Report;
use super::row::{Cell, Row};
use crate::check::verdict::verdict_name;

/// Returns the row for one file, or for one program at one size.
pub fn detailed_row(report: &Report, assessment: &Assessment) -> Row {
    let figures = assessment.figures;
    let mut reading = assessment.reading.clone();
    if let (Some(reading), Some(input)) = (&mut reading, &report.unusual_input) {
        *reading += &format!("; {input}");
    }
    let hint = if assessment.is_ok() { None } else { report.hint.in_one_line() };
    let mut row = Row::default();
    row.add("file", Cell::Text(report.name.clone()));
    row.add("ok", Cell::Truth(assessment.is_ok()));
    row.add("n", Cell::count(assessment.n.map(|n| n as u64)));
    row.add("placements", Cell::count(figures.map(|figures| figures.placements)));
    row.add("invalid", Cell::count(figures.map(|figures| figures.invalid)));
    row.add("repeats", Cell::count(figures.map(|figures| figures.repeats)));
    row.add("missing", Cell::count(figures.and_then(|figures| figures.missing)));
    row.add("hint", Cell::text(hint));
    row.add("reading", Cell::text(reading));
    row.add("error", Cell::text(assessment.error.clone()));
    row.add("doubts", Cell::count(figures.map(|figures| figures.doubts)));
    row.add("stated_total", Cell::number(figures.and_then(|figures| figures.stated_total)));
    row.add("verdict", verdict_cell(assessment));
    row.add("finding", Cell::text(assessment.finding.clone()));
    if let Some(run) = assessment.run {
        row.add("seconds", Cell::Seconds(run.seconds));
        row.add("exit", Cell::number(run.exit));
    }
    row
}

/// Returns the one row of `--summary` or of a class's table, with a column for each of `sizes`.
pub fn summary_row(report: &Report, sizes: &[usize]) -> Row {
    let mut row = Row::default();
    row.add("file", Cell::Text(report.name.clone()));
    row.add("verdict", verdict_cell(report.worst()));
    for (n, assessment) in sizes.iter().zip(&report.assessments) {
        row.add(&format!("n={n}"), verdict_cell(assessment));
    }
    row.add("finding", Cell::text(summary_finding(report)));
    row
}

fn verdict_cell(assessment: &Assessment) -> Cell {
    Cell::Text(verdict_name(assessment.verdict))
}

/// Returns the first finding that led to the overall verdict. It starts with its size, as in
/// `n = 6: crash`, unless it is about the whole program or is the same at every size.
/// For a program that passed, returns how it was given its size, if that was unusual.
fn summary_finding(report: &Report) -> Option<String> {
    let worst = report.worst();
    let Some(finding) = &worst.finding else { return report.unusual_input.clone() };
    let is_same_everywhere = report.assessments.iter().all(|other| other.finding == worst.finding);
    match worst.n {
        Some(n) if !is_same_everywhere && !worst.is_about_all_sizes => {
            Some(format!("n = {n}: {finding}"))
        }
        _ => Some(finding.clone()),
    }
}
