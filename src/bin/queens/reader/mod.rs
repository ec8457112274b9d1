//! Text to placements, as people's programs print them.
//!
//! ```text
//!   bytes --lines.rs--> lines --lists.rs, cells.rs--> lists and rows --assembler.rs--> placements
//!                                                          |                 ^
//!                                                      survey.rs ------> a Reading
//! ```
//!
//! A line is scanned for everything that it could be. The survey tries each
//! plausible reading on the start of the file and keeps the one that explains
//! the most. The rest of the file then streams through that reading.

mod assembler;
mod cells;
pub mod grid;
mod guess_boards;
mod guess_lists;
mod lines;
mod lists;
mod number;
mod reading;
mod sample;
mod survey;
mod template;

use std::io::Read;

use anyhow::{Context, Result};

use self::assembler::Assembler;
pub use self::cells::Symbol;
pub use self::lines::{LineNumber, Lines};
pub use self::reading::{Overrides, Reading};
use self::template::Template;
use crate::text::counted;

/// How much text the survey looks at, in bytes.
const SAMPLE: usize = 1 << 20;

/// Where a file puts a queen, counted from 0. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub row: i32,
    pub column: i32,
}

/// How a placement's shape differs from n by n.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misshape {
    /// A list with this many entries.
    Length(usize),
    /// A board with this many rows.
    Height(usize),
    /// A board whose `row` has this many cells.
    Width { row: usize, cells: usize },
}

/// A placement as a file has it, right or wrong.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// Where it starts.
    pub line: LineNumber,
    /// Sorted.
    pub queens: Vec<Spot>,
    pub misshape: Option<Misshape>,
}

/// What a file held.
pub struct Summary {
    /// `None` if it has no placement.
    pub reading: Option<Reading>,
    boards: u64,
    lists: u64,
    skipped: u64,
}

impl std::fmt::Display for Summary {
    /// For example `92 boards, n = 8, X is the queen, 93 other lines skipped`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.reading {
            Some(reading) => f.write_str(&reading.describe(self.boards, self.lists))?,
            None => f.write_str("no placements")?,
        }
        if self.skipped > 0 {
            write!(f, ", {} skipped", counted(self.skipped, "other line"))?;
        }
        Ok(())
    }
}

/// Hands `each` the placements of `input` in order.
pub fn read(
    input: impl Read,
    overrides: &Overrides,
    mut each: impl FnMut(&Reading, &Placement) -> Result<()>,
) -> Result<Summary> {
    let mut lines = Lines::new(input)?;
    loop {
        let (mut sample, mut bytes) = (Vec::new(), 0);
        while bytes < SAMPLE
            && let Some((number, line)) = lines.next_joined()?
        {
            bytes += line.len();
            sample.push((number, line.to_string()));
        }
        let Some(reading) = survey::choose(&sample, overrides)? else {
            if bytes < SAMPLE {
                return Ok(Summary {
                    reading: None,
                    boards: 0,
                    lists: 0,
                    skipped: lines.given(),
                });
            }
            continue;
        };
        let mut assembler =
            Assembler::new(&reading, |placement: &Placement| each(&reading, placement));
        for (number, line) in sample {
            assembler.line(number, &line)?;
        }
        let template = Template::of(&reading);
        loop {
            if let Some(template) = &template {
                while let Some((number, column)) =
                    lines.next_if(reading.n, |text| template.column(text))
                {
                    assembler.sound_row(number, column)?;
                }
            }
            let Some((number, line)) = lines.next_joined()? else {
                break;
            };
            assembler.line(number, line)?;
        }
        let tally = assembler.finish()?;
        let reading = (tally.boards + tally.lists > 0).then_some(reading);
        return Ok(Summary {
            reading,
            boards: tally.boards,
            lists: tally.lists,
            skipped: lines.given() - tally.lines,
        });
    }
}

fn at_line<T>(result: Result<T>, line: LineNumber) -> Result<T> {
    result.with_context(|| format!("line {line}"))
}

#[cfg(test)]
mod tests;
