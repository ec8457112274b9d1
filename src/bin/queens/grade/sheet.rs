//! Writes the reports as they come, and at the end the totals and the table of verdicts.

use std::io::{ErrorKind, Write};

use anyhow::Result;

use super::fields::{detailed_row, summary_row};
use super::report::{Report, verdict_name};
use super::row::{Cell, Row};
use crate::format::Format;
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::printer::rows::json_line;
use crate::table::{self, Alignment};
use crate::terminal::note;
use crate::text::{counted, escape_for_terminal};

/// Excel needs this mark to read a CSV file as UTF-8. A pipe gets none, since other tools would
/// take it for part of the first heading.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// A report or a row for each file, or for each program and size.
    Full,
    /// One row for each file or program.
    Summary,
}

/// What a sheet is about.
pub enum Subject {
    Files {
        count: usize,
    },
    /// Without `-n`, there are no sizes, and each program runs once.
    Programs {
        count: usize,
        sizes: Vec<usize>,
    },
}

pub struct Sheet<'a> {
    out: &'a mut Output,
    format: Format,
    detail: Detail,
    subject: Subject,
    has_csv_header: bool,
    /// The rows of the table at the end of the text format.
    table: Vec<Vec<String>>,
    /// The outcome of each row.
    outcomes: Vec<Outcome>,
}

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut Output, format: Format, detail: Detail, subject: Subject) -> Self {
        let (table, outcomes) = (Vec::new(), Vec::new());
        Self { out, format, detail, subject, has_csv_header: false, table, outcomes }
    }

    pub fn add(&mut self, mut report: Report) -> Result<()> {
        for (label, error) in std::mem::take(&mut report.errors) {
            if !self.has_one_row() {
                report.text += &format!("{label}: ERROR: not checked\n");
            }
            complain(&error.context(label));
        }
        match self.detail {
            Detail::Full => self.add_in_full(&report),
            Detail::Summary => self.add_summary(&report),
        }
    }

    fn add_in_full(&mut self, report: &Report) -> Result<()> {
        self.outcomes.extend(report.assessments.iter().map(|assessment| assessment.outcome));
        if self.format == Format::Text {
            let mut row = vec![escape_for_terminal(&report.name)];
            row.extend(report.assessments.iter().map(|run| verdict_name(run.verdict)));
            self.table.push(row);
            return self.write(&report.text);
        }
        for assessment in &report.assessments {
            self.write_row(&detailed_row(&report.name, assessment))?;
        }
        Ok(())
    }

    fn add_summary(&mut self, report: &Report) -> Result<()> {
        self.outcomes.push(report.worst().outcome);
        let row = summary_row(report, self.sizes());
        if self.format == Format::Text {
            self.table.push(row.cells.iter().map(Cell::plain).collect());
            return Ok(());
        }
        self.write_row(&row)
    }

    /// Ends the sheet, and returns the worst outcome.
    pub fn finish(mut self) -> Result<Outcome> {
        if self.format == Format::Text && self.detail == Detail::Summary {
            self.write_table()?;
        }
        if !self.has_one_row() {
            self.write_totals()?;
        }
        let outcome = self.outcomes.iter().copied().fold(Outcome::Success, Outcome::max);
        // After an error, the file of -o is normally left as it was. But a sheet in which some rows
        // were not checked is complete, so it is saved here. A text about one such row is empty.
        let is_empty_after_error = self.is_full_text() && self.has_one_row();
        if outcome == Outcome::Error && !is_empty_after_error {
            self.out.finish()?;
        }
        Ok(outcome)
    }

    /// The totals go into a full text report, followed by the table if programs were run.
    /// With any other format they go to stderr, so that stdout has only rows.
    fn write_totals(&mut self) -> Result<()> {
        if !self.is_full_text() {
            note(self.totals());
            return Ok(());
        }
        self.write(&format!("{}\n", self.totals()))?;
        if let Subject::Programs { .. } = self.subject {
            self.write("\n")?;
            self.write_table()?;
        }
        Ok(())
    }

    fn is_full_text(&self) -> bool {
        self.format == Format::Text && self.detail == Detail::Full
    }

    fn sizes(&self) -> &[usize] {
        match &self.subject {
            Subject::Files { .. } => &[],
            Subject::Programs { sizes, .. } => sizes,
        }
    }

    fn has_one_row(&self) -> bool {
        match &self.subject {
            Subject::Files { count } => *count == 1,
            Subject::Programs { count, sizes } => {
                let has_row_per_size = sizes.len() > 1 && self.detail == Detail::Full;
                *count == 1 && !has_row_per_size
            }
        }
    }

    /// Returns a line such as `3 files: 1 ok, 1 failed, 1 not checked`.
    fn totals(&self) -> String {
        let noun = match (&self.subject, self.detail) {
            (Subject::Files { .. }, _) => "file",
            (Subject::Programs { .. }, Detail::Full) => "run",
            (Subject::Programs { .. }, Detail::Summary) => "program",
        };
        let count = |wanted| self.outcomes.iter().filter(|&&outcome| outcome == wanted).count();
        format!(
            "{}: {} ok, {} failed, {} not checked",
            counted(self.outcomes.len(), noun),
            count(Outcome::Success),
            count(Outcome::Negative),
            count(Outcome::Error)
        )
    }

    fn write_table(&mut self) -> Result<()> {
        let mut headings = match self.subject {
            Subject::Files { .. } => vec!["file".to_string()],
            Subject::Programs { .. } => vec!["program".to_string()],
        };
        if self.detail == Detail::Summary || self.sizes().is_empty() {
            headings.push("verdict".into());
        }
        headings.extend(self.sizes().iter().map(|n| format!("n = {n}")));
        if self.detail == Detail::Summary {
            headings.push("finding".into());
        }
        let alignments = vec![Alignment::Left; headings.len()];
        let mut rows = vec![headings];
        rows.append(&mut self.table);
        self.write(&table::aligned(rows, &alignments))
    }

    fn write_row(&mut self, row: &Row) -> Result<()> {
        if self.format == Format::Jsonl {
            return self.write(&json_line(row)?);
        }
        if !self.has_csv_header {
            self.has_csv_header = true;
            if self.out.is_file() {
                self.write(BYTE_ORDER_MARK)?;
            }
            self.write(&row.csv_header())?;
        }
        self.write(&row.csv_line())
    }

    /// Ignores a closed pipe, as after `| head`. Checking goes on, so that the exit status still
    /// says whether everything passed.
    fn write(&mut self, text: &str) -> Result<()> {
        match self.out.write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}
