//! The views that write a line for each step, as it happens.

use std::io::Write;

use anyhow::Result;
use queens::{Column, Square, Step};
use serde::Serialize;

use super::view::{Moment, Subject, View, joined};
use crate::text::{Base, counted, digits};
use crate::watch::Statistics;

/// Aligned lines in the algorithm's own terms.
pub struct Narrative<'a, W> {
    out: W,
    subject: Subject<'a>,
    /// The lab's array: rows below the current one are back in the first column.
    array: Vec<Column>,
    steps: u64,
    effort: Statistics,
    solutions: u64,
}

impl<'a, W: Write> Narrative<'a, W> {
    pub fn new(out: W, subject: Subject<'a>) -> Self {
        Self {
            out,
            subject,
            array: Vec::new(),
            steps: 0,
            effort: Statistics::default(),
            solutions: 0,
        }
    }

    /// The row that `event` happens in, and what happens.
    fn describe(&mut self, event: Moment) -> (usize, String) {
        let Subject { base, recursive, problem, .. } = self.subject;
        let step = match event {
            Moment::Step(step) => step,
            Moment::Solution(columns) => {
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
        self.effort.add(step);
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

impl<W: Write> View for Narrative<'_, W> {
    fn event(&mut self, event: Moment) -> Result<()> {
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
        let totals = [
            (self.solutions, "solution"),
            (self.effort.squares_tried, "square"),
            (self.effort.queens_placed, "queen"),
        ];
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

#[derive(Serialize)]
struct Coordinates {
    row: usize,
    column: usize,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Entry {
    Place(Coordinates),
    Blocked(Coordinates),
    Backtrack(Coordinates),
    Conflict { row: usize, column: usize, attacker: Coordinates, by: String },
    Solution { row: usize, column: usize, columns: Vec<Column> },
}

impl<W: Write> View for JsonLines<W> {
    fn event(&mut self, event: Moment) -> Result<()> {
        let base = self.base;
        let at =
            |square: Square| Coordinates { row: square.row + base, column: square.column + base };
        let entry = match event {
            Moment::Step(Step::Place(square)) => Entry::Place(at(square)),
            Moment::Step(Step::Blocked(square)) => Entry::Blocked(at(square)),
            Moment::Step(Step::Backtrack(square)) => Entry::Backtrack(at(square)),
            Moment::Step(Step::Conflict { square, attacker, line }) => {
                let Coordinates { row, column } = at(square);
                Entry::Conflict { row, column, attacker: at(attacker), by: line.to_string() }
            }
            Moment::Solution(columns) => {
                let last = columns.len() - 1;
                let Coordinates { row, column } = at(Square::new(last, columns[last]));
                Entry::Solution {
                    row,
                    column,
                    columns: columns.iter().map(|column| column + base).collect(),
                }
            }
        };
        Ok(writeln!(self.out, "{}", serde_json::to_string(&entry)?)?)
    }

    fn finish(&mut self, _: bool) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
