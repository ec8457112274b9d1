//! `queens trace -f jsonl`: a JSON object for each step.
//!
//! ```text
//! {"event":"place","row":0,"column":0}
//! ```

use std::io::Write;

use anyhow::Result;
use queens::{Column, Square, Step};
use serde::Serialize;

use super::view::{self, End, Event, Request, View};
use crate::text::Base;

pub fn write(out: &mut dyn Write, request: Request) -> Result<()> {
    view::run(request, &mut JsonLines { out, base: request.base })
}

struct JsonLines<W> {
    out: W,
    base: Base,
}

/// A square as the user numbers it.
#[derive(Serialize)]
struct Coordinates {
    row: usize,
    column: usize,
}

/// One line of the output. A solution's `row` and `column` are those of its last queen.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Entry {
    Place(Coordinates),
    Blocked(Coordinates),
    Backtrack(Coordinates),
    Conflict { row: usize, column: usize, attacker: Coordinates, by: String },
    Solution { row: usize, column: usize, columns: Vec<Column> },
}

impl<W> JsonLines<W> {
    fn coordinates(&self, square: Square) -> Coordinates {
        Coordinates { row: square.row + self.base, column: square.column + self.base }
    }

    fn entry(&self, event: Event) -> Entry {
        match event {
            Event::Step(Step::Place(square)) => Entry::Place(self.coordinates(square)),
            Event::Step(Step::Blocked(square)) => Entry::Blocked(self.coordinates(square)),
            Event::Step(Step::Backtrack(square)) => Entry::Backtrack(self.coordinates(square)),
            Event::Step(Step::Conflict { square, attacker, line }) => {
                let Coordinates { row, column } = self.coordinates(square);
                let attacker = self.coordinates(attacker);
                Entry::Conflict { row, column, attacker, by: line.to_string() }
            }
            Event::Solution(columns) => {
                let last_row = columns.len() - 1;
                let last_queen = Square::new(last_row, columns[last_row]);
                let Coordinates { row, column } = self.coordinates(last_queen);
                let columns = columns.iter().map(|column| column + self.base).collect();
                Entry::Solution { row, column, columns }
            }
        }
    }
}

impl<W: Write> View for JsonLines<W> {
    fn event(&mut self, event: Event) -> Result<()> {
        let line = serde_json::to_string(&self.entry(event))?;
        Ok(writeln!(self.out, "{line}")?)
    }

    fn finish(&mut self, _: End) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
