//! Writes the reports as they come, and at the end the table of verdicts and the totals.

use std::io::{ErrorKind, Write};

use anyhow::Result;

use super::fields::{detailed_row, summary_row};
use super::report::Report;
use super::row::{Cell, Row};
use crate::format::{Format, FormatSet};
use crate::outcome::{Outcome, complain};
use crate::output::Output;
use crate::printer::rows::json_line;
use crate::progress::terminal::note;
use crate::text::table::{self, Alignment};
use crate::text::{counted, escape_for_terminal};

/// Excel needs this mark to read a CSV file as UTF-8. A pipe gets none, since other tools would
/// take it for part of the first heading.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub const FORMATS: FormatSet<(Format, Writer)> = FormatSet {
    result: "a report",
    default: (Format::Text, Writer::Text),
    choices: &[
        (Format::Text, Writer::Text),
        (Format::Jsonl, Writer::Rows(write_json_row)),
        (Format::Csv, Writer::Rows(write_csv_row)),
    ],
};

#[derive(Clone, Copy)]
pub enum Writer {
    /// Reports or a table, for a person.
    Text,
    /// Rows for a program or a spreadsheet. The function writes one row.
    Rows(fn(&mut Sheet, &Row) -> Result<()>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// A report or a row for each file, or for each program and size. The text about a class is a table.
    Full,
    /// One row for each file or program.
    Summary,
}

/// What a sheet is about.
pub enum Subject {
    Files {
        count: usize,
    },
    /// Without `-n`, there are no sizes.
    Programs {
        count: usize,
        sizes: Vec<usize>,
        /// Whether they are the programs of several submissions.
        is_class: bool,
    },
}

pub struct Sheet<'a> {
    out: &'a mut Output,
    writer: Writer,
    detail: Detail,
    subject: Subject,
    has_csv_header: bool,
    /// The rows of a table, which can be aligned only when all are there.
    table: Vec<Vec<String>>,
    /// The outcome of each file or program.
    outcomes: Vec<Outcome>,
}

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut Output, writer: Writer, detail: Detail, subject: Subject) -> Self {
        let (table, outcomes) = (Vec::new(), Vec::new());
        Self { out, writer, detail, subject, has_csv_header: false, table, outcomes }
    }

    pub fn add(&mut self, mut report: Report) -> Result<()> {
        if let Some(error) = report.error.take() {
            let label = escape_for_terminal(&report.name);
            if !self.has_one_subject() {
                report.text += &format!("{label}: ERROR: not checked\n");
            }
            complain(&error.context(label));
        }
        self.outcomes.push(report.worst().outcome);
        match (self.writer, self.detail) {
            (Writer::Text, _) if self.is_table() => {
                let row = summary_row(&report, self.sizes());
                self.table.push(row.cells.iter().map(Cell::plain).collect());
            }
            (Writer::Text, _) => self.write(&report.text)?,
            (Writer::Rows(write_row), Detail::Summary) => {
                let row = summary_row(&report, self.sizes());
                write_row(self, &row)?;
            }
            (Writer::Rows(write_row), Detail::Full) => {
                for assessment in &report.assessments {
                    write_row(self, &detailed_row(&report, assessment))?;
                }
            }
        }
        Ok(())
    }

    /// Ends the sheet, and returns the worst outcome.
    pub fn finish(mut self) -> Result<Outcome> {
        if self.is_table() {
            self.write_table()?;
        }
        if !self.has_one_subject() {
            self.write_totals()?;
        }
        let outcome = self.outcomes.iter().copied().fold(Outcome::Success, Outcome::max);
        // After an error, `main` does not save the file of -o. But a sheet with some rows that were
        // not checked is complete, so save it here. Only the text about one such file is empty.
        let is_empty_after_error = self.is_text_without_summary() && self.has_one_subject();
        if outcome == Outcome::Error && !is_empty_after_error {
            self.out.finish()?;
        }
        Ok(outcome)
    }

    /// The totals end a text without `--summary`. Otherwise they go to stderr, so that stdout has only rows.
    fn write_totals(&mut self) -> Result<()> {
        if self.is_text_without_summary() {
            return self.write(&format!("{}\n", self.totals()));
        }
        note(self.totals());
        Ok(())
    }

    fn is_text_without_summary(&self) -> bool {
        matches!(self.writer, Writer::Text) && self.detail == Detail::Full
    }

    /// Whether the sheet is a table for a terminal, with one row for each file or program.
    fn is_table(&self) -> bool {
        let is_class = matches!(self.subject, Subject::Programs { is_class: true, .. });
        matches!(self.writer, Writer::Text) && (self.detail == Detail::Summary || is_class)
    }

    fn sizes(&self) -> &[usize] {
        match &self.subject {
            Subject::Files { .. } => &[],
            Subject::Programs { sizes, .. } => sizes,
        }
    }

    fn has_one_subject(&self) -> bool {
        let (Subject::Files { count } | Subject::Programs { count, .. }) = self.subject;
        count == 1
    }

    fn noun(&self) -> &'static str {
        match self.subject {
            Subject::Files { .. } => "file",
            Subject::Programs { .. } => "program",
        }
    }

    /// Returns a line such as `3 files: 1 ok, 1 failed, 1 not checked`.
    fn totals(&self) -> String {
        let count = |wanted| self.outcomes.iter().filter(|&&outcome| outcome == wanted).count();
        format!(
            "{}: {} ok, {} failed, {} not checked",
            counted(self.outcomes.len(), self.noun()),
            count(Outcome::Success),
            count(Outcome::Negative),
            count(Outcome::Error)
        )
    }

    fn write_table(&mut self) -> Result<()> {
        let mut headings = vec![self.noun().to_string(), "verdict".into()];
        headings.extend(self.sizes().iter().map(|n| format!("n = {n}")));
        headings.push("finding".into());
        let alignments = vec![Alignment::Left; headings.len()];
        let mut rows = vec![headings];
        rows.append(&mut self.table);
        self.write(&table::aligned(rows, &alignments))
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

fn write_json_row(sheet: &mut Sheet, row: &Row) -> Result<()> {
    sheet.write(&json_line(row)?)
}

fn write_csv_row(sheet: &mut Sheet, row: &Row) -> Result<()> {
    if !sheet.has_csv_header {
        sheet.has_csv_header = true;
        if sheet.out.is_file() {
            sheet.write(BYTE_ORDER_MARK)?;
        }
        sheet.write(&row.csv_header())?;
    }
    sheet.write(&row.csv_line())
}
