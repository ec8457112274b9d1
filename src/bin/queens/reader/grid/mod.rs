//! Reads a puzzle: a square grid of queens, free squares and blocked squares.
//!
//! The symbols are known (legend.rs). Each line is cut into sequences of cells (cell_sequences.rs),
//! and the sequences that make the grid are picked from among titles and margins (square.rs).

mod cell_sequences;
mod legend;
mod square;

use anyhow::{Result, ensure};
use queens::Square;

use self::cell_sequences::{CellSequence, cell_sequences, mark_blank_cells};
pub use self::legend::Legend;
use self::legend::Meaning;
use self::square::rows_of_grid;
use super::mask::Mask;
use crate::input::decoding::{Source, Text};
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
    let text = mark_blank_cells(&text);
    to_puzzle(find_rows(&text, legend, input.source)?)
}

fn find_rows(text: &str, legend: &Legend, source: Source) -> Result<Vec<CellSequence>> {
    let rows = rows_of_grid(cell_sequences(text, legend), source);
    // If cells are digits, the number of a row looks like one more cell: `1 0 0 1 0`.
    if rows.is_err() && legend.has_digit() {
        let unnumbered = Mask::Ordinals.apply(text, None);
        if let Ok(rows) = rows_of_grid(cell_sequences(&unnumbered, legend), source) {
            return Ok(rows);
        }
    }
    rows
}

fn to_puzzle(rows: Vec<CellSequence>) -> Result<Puzzle> {
    let mut puzzle = Puzzle { n: rows.len(), ..Puzzle::default() };
    let mut queen_letter = None;
    for (row, CellSequence { line, cells, .. }) in rows.into_iter().enumerate() {
        for (column, meaning) in cells.into_iter().enumerate() {
            match meaning {
                Meaning::Queen(letter) => {
                    let first_letter = *queen_letter.get_or_insert(letter);
                    ensure!(
                        letter == first_letter,
                        "line {line}: the grid has both Q and X, so X could be a queen or a blocked square; use --board-symbols to name the queen, the free square and the blocked square, such as Q,.,X"
                    );
                    puzzle.queens.push(Square::new(row, column));
                }
                Meaning::Blocked => puzzle.blocked.push(Square::new(row, column)),
                Meaning::Free | Meaning::Blank => {}
            }
        }
    }
    Ok(puzzle)
}
