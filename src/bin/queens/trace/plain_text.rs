//! `queens trace -f text`: a line for each step, in the terms of the lab's pseudocode.
//!
//! Here is the same step in the loop, and in the recursion:
//!
//! ```text
//!      3  i = 1  A = [0 1 0 0]  conflict: same diagonal as the queen on (0,0)
//!      3    check(1)        column 1  conflict: same diagonal as the queen on (0,0)
//! ```

use std::io::Write;

use anyhow::Result;
use queens::{Column, Square, Step};

use super::view::{self, End, Event, Request, View, join_columns};
use crate::progress::watch::Statistics;
use crate::text::{counted, digits};

/// The spaces by which each call of `check` is indented further than its caller.
const INDENT: usize = 2;

pub fn write(out: &mut dyn Write, request: Request) -> Result<()> {
    view::run(request, &mut PlainText::new(out, request))
}

struct PlainText<'a, W> {
    out: W,
    request: Request<'a>,
    /// The lab's array `A`, down to the current row. Each later row is shown in the first column.
    array: Vec<Column>,
    steps: u64,
    statistics: Statistics,
    solutions: u64,
}

impl<'a, W: Write> PlainText<'a, W> {
    fn new(out: W, request: Request<'a>) -> Self {
        let statistics = Statistics::default();
        Self { out, request, array: Vec::new(), steps: 0, statistics, solutions: 0 }
    }

    fn write_solution(&mut self, columns: &[Column]) -> Result<()> {
        self.solutions += 1;
        let text =
            format!("solution {}: {}", self.solutions, join_columns(columns, self.request.base));
        let n = columns.len();
        if self.request.recursive {
            self.write_recursive_line(n, &text)
        } else {
            self.write_iterative_line(n - 1, &text)
        }
    }

    /// Writes the step that removes `queen`, because the row below it has no column left.
    fn write_backtrack(&mut self, queen: Square) -> Result<()> {
        self.array.truncate(queen.row + 1);
        let row = queen.row + self.request.base;
        let column = queen.column + self.request.base;
        if self.request.recursive {
            let text = format!("backtrack: no column left, return to check({row})");
            return self.write_recursive_line(queen.row + 1, &text);
        }
        let below = row + 1;
        let text = format!(
            "backtrack: row {below} has no column left, so row {row} leaves column {column}"
        );
        self.write_iterative_line(queen.row, &text)
    }

    /// Writes the step that tries `square`. `result` is `place`, `blocked` or `conflict: ...`.
    fn write_try(&mut self, square: Square, result: &str) -> Result<()> {
        self.array.truncate(square.row);
        self.array.push(square.column);
        if self.request.recursive {
            let text = format!("column {}  {result}", self.padded(square.column));
            self.write_recursive_line(square.row, &text)
        } else {
            self.write_iterative_line(square.row, result)
        }
    }

    /// Writes a step that happens in the call `check(k)`: its number, the indented call, and `text`.
    fn write_recursive_line(&mut self, k: usize, text: &str) -> Result<()> {
        let Request { problem, base, .. } = self.request;
        let call = format!("{}check({})", " ".repeat(INDENT * k), k + base);
        // Each call is padded to the width of the deepest one, so that the texts line up.
        let deepest = problem.n();
        let width = INDENT * deepest + "check()".len() + digits(deepest + base);
        Ok(writeln!(self.out, "{:>6}  {call:width$}  {text}", self.steps)?)
    }

    /// Writes a step of the loop in row `i`: its number, `i`, the array `A`, and `text`.
    fn write_iterative_line(&mut self, i: usize, text: &str) -> Result<()> {
        let mut entries = Vec::new();
        for row in 0..self.request.problem.n() {
            let column = self.array.get(row).copied().unwrap_or(0);
            entries.push(self.padded(column));
        }
        let array = entries.join(" ");
        let i = self.padded(i);
        Ok(writeln!(self.out, "{:>6}  i = {i}  A = [{array}]  {text}", self.steps)?)
    }

    /// The user's number for a row or a column, as wide as the largest one: ` 3` for n = 12.
    fn padded(&self, index: usize) -> String {
        let Request { problem, base, .. } = self.request;
        let width = digits(problem.n() - 1 + base);
        format!("{:>width$}", index + base)
    }

    /// `the queen on (0,0)`, or `the given queen on (0,0)`.
    fn name_queen(&self, queen: Square) -> String {
        let Request { problem, base, .. } = self.request;
        let given = if problem.queens().contains(&queen) { "given " } else { "" };
        format!("the {given}queen on ({},{})", queen.row + base, queen.column + base)
    }
}

impl<W: Write> View for PlainText<'_, W> {
    fn event(&mut self, event: Event) -> Result<()> {
        self.steps += 1;
        let step = match event {
            Event::Solution(columns) => return self.write_solution(columns),
            Event::Step(step) => step,
        };
        self.statistics.add(step);
        match step {
            Step::Backtrack(queen) => self.write_backtrack(queen),
            Step::Place(square) => self.write_try(square, "place"),
            Step::Blocked(square) => self.write_try(square, "blocked"),
            Step::Conflict { square, attacker, line } => {
                let result = format!("conflict: same {line} as {}", self.name_queen(attacker));
                self.write_try(square, &result)
            }
        }
    }

    fn finish(&mut self, end: End) -> Result<()> {
        let solutions = counted(self.solutions, "solution");
        let shown = if end == End::AtLimit { " shown" } else { "" };
        let squares = counted(self.statistics.squares_tried, "square");
        let queens = counted(self.statistics.queens_placed, "queen");
        writeln!(self.out, "\n{solutions}{shown}, {squares} tried, {queens} placed")?;
        Ok(self.out.flush()?)
    }
}
