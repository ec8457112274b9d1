//! The views that write a line for each step, as it happens.

use std::io::Write;

use anyhow::Result;
use queens::{Column, Square, Step};

use super::view::{Event, Subject, View, joined};
use crate::text::{Base, counted, digits};

/// Aligned lines in the algorithm's own terms.
pub struct Text<'a, W> {
    out: W,
    subject: Subject<'a>,
    /// The lab's array: rows below the current one are back in the first column.
    array: Vec<Column>,
    steps: u64,
    tried: u64,
    placed: u64,
    solutions: u64,
}

impl<'a, W: Write> Text<'a, W> {
    pub fn new(out: W, subject: Subject<'a>) -> Self {
        Self { out, subject, array: Vec::new(), steps: 0, tried: 0, placed: 0, solutions: 0 }
    }

    /// The row that `event` happens in, and what happens.
    fn describe(&mut self, event: Event) -> (usize, String) {
        let Subject { base, recursive, problem, .. } = self.subject;
        let step = match event {
            Event::Step(step) => step,
            Event::Solution(columns) => {
                self.solutions += 1;
                let row = columns.len() - usize::from(!recursive);
                return (
                    row,
                    format!("solution {}: {}", self.solutions, joined(columns, base, " ")),
                );
            }
        };
        let (square, what) = match step {
            Step::Backtrack(Square { row, column }) => {
                self.array[row + 1..].fill(0);
                let (from, to, column) = (row + 1 + base, row + base, column + base);
                return match recursive {
                    true => (row + 1, format!("backtrack: no column left, return to check({to})")),
                    false => (
                        row,
                        format!(
                            "backtrack: row {from} has no column left, so row {to} leaves column {column}"
                        ),
                    ),
                };
            }
            Step::Place(square) => (square, "place".to_string()),
            Step::Blocked(square) => (square, "blocked".to_string()),
            Step::Conflict { square, attacker, line } => {
                let given = if problem.queens().contains(&attacker) { "given " } else { "" };
                let (row, column) = (attacker.row + base, attacker.column + base);
                (square, format!("conflict: same {line} as the {given}queen on ({row},{column})"))
            }
        };
        self.tried += 1;
        self.placed += u64::from(matches!(step, Step::Place(_)));
        self.array[square.row] = square.column;
        let width = digits(problem.n() - 1 + base);
        (
            square.row,
            if recursive {
                format!("column {:>width$}  {what}", square.column + base)
            } else {
                what
            },
        )
    }
}

impl<W: Write> View for Text<'_, W> {
    fn event(&mut self, event: Event) -> Result<()> {
        let (n, base) = (self.subject.problem.n(), self.subject.base);
        self.array.resize(n, 0);
        self.steps += 1;
        let (row, what) = self.describe(event);
        write!(self.out, "{:>6}  ", self.steps)?;
        if self.subject.recursive {
            let call = format!("{:indent$}check({})", "", row + base, indent = 2 * row);
            writeln!(self.out, "{call:width$}  {what}", width = 2 * n + 7 + digits(n + base))?;
        } else {
            let width = digits(n - 1 + base);
            let array: Vec<_> =
                self.array.iter().map(|column| format!("{:>width$}", column + base)).collect();
            writeln!(self.out, "i = {:>width$}  A = [{}]  {what}", row + base, array.join(" "))?;
        }
        Ok(())
    }

    fn finish(&mut self, complete: bool) -> Result<()> {
        let totals = [(self.solutions, "solution"), (self.tried, "square"), (self.placed, "queen")];
        let [solutions, tried, placed] = totals.map(|(number, noun)| counted(number, noun));
        writeln!(
            self.out,
            "\n{solutions}{}, {tried} tried, {placed} placed",
            if complete { "" } else { " shown" }
        )?;
        Ok(self.out.flush()?)
    }
}

/// A JSON object for each step.
pub struct JsonLines<W> {
    pub out: W,
    pub base: Base,
}

impl<W: Write> View for JsonLines<W> {
    fn event(&mut self, event: Event) -> Result<()> {
        let base = self.base;
        let at = |square: Square| {
            format!(r#""row":{},"column":{}"#, square.row + base, square.column + base)
        };
        let (name, fields) = match event {
            Event::Step(Step::Place(square)) => ("place", at(square)),
            Event::Step(Step::Blocked(square)) => ("blocked", at(square)),
            Event::Step(Step::Backtrack(square)) => ("backtrack", at(square)),
            Event::Step(Step::Conflict { square, attacker, line }) => (
                "conflict",
                format!(r#"{},"attacker":{{{}}},"by":"{line}""#, at(square), at(attacker)),
            ),
            Event::Solution(columns) => {
                let last = Square::new(columns.len() - 1, columns[columns.len() - 1]);
                ("solution", format!(r#"{},"columns":[{}]"#, at(last), joined(columns, base, ",")))
            }
        };
        Ok(writeln!(self.out, r#"{{"event":"{name}",{fields}}}"#)?)
    }

    fn finish(&mut self, _: bool) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
