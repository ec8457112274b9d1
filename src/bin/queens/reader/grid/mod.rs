//! Reads a puzzle: a square grid of queens, free squares and blocked squares.

mod cell_runs;
mod legend;
mod square;

use anyhow::{Result, ensure};
use queens::Square;

use self::cell_runs::{CellRun, cell_runs, with_blanks};
pub use self::legend::Legend;
use self::legend::Meaning;
use self::square::square;
use super::mask::Mask;
use crate::input::decoding::Text;
use crate::text::MAX_GRID;

/// Enough for the largest grid, with a frame around each cell.
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Puzzle {
    pub n: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

pub fn read(mut input: Text, legend: &Legend) -> Result<Puzzle> {
    let mut text = String::new();
    input.read_onto(&mut text, MAX_BYTES)?;
    ensure!(
        input.has_ended(),
        "it is over {} MiB, more than a grid of {MAX_GRID} rows needs",
        MAX_BYTES >> 20
    );
    let text = with_blanks(&text);
    let plain = cell_runs(&text, legend);
    // Row labels run into cells that are digits too.
    let mut digits = Vec::new();
    legend.0.cells("0123456789", &mut digits);
    let unlabelled = || square(cell_runs(&Mask::Ordinals.apply(&text, None), legend), input.source);
    puzzle(square(plain, input.source).or_else(|error| {
        if digits.is_empty() { Err(error) } else { unlabelled().map_err(|_| error) }
    })?)
}

fn puzzle(rows: Vec<CellRun>) -> Result<Puzzle> {
    let mut puzzle = Puzzle { n: rows.len(), ..Puzzle::default() };
    let mut first_queen = None;
    for (row, CellRun { line, cells, .. }) in rows.into_iter().enumerate() {
        for (column, meaning) in cells.into_iter().enumerate() {
            match meaning {
                Meaning::Queen(letter) => {
                    ensure!(
                        *first_queen.get_or_insert(letter) == letter,
                        "line {line}: the grid has both Q and X, so X could be a queen or a blocked square; say which with --board-symbols, such as Q,.,X"
                    );
                    puzzle.queens.push(Square::new(row, column));
                }
                Meaning::Blocked => puzzle.blocked.push(Square::new(row, column)),
                _ => {}
            }
        }
    }
    Ok(puzzle)
}
