//! Draws an invalid placement, with its first attack marked.
//!
//! ```text
//!        0  1  2
//!     0 [Q] .  .
//!     1  |  .  Q
//!     2 [Q] .  .
//! ```

use super::faults::{CHESS_FILES, Direction, Fault, square_of};
use super::wording::file_letter;
use crate::reader::found::{Placement, Reading, Spot};
use crate::text::digits;

const EMPTY: &str = " . ";
const QUEEN: &str = " Q ";
const ATTACKER: &str = "[Q]";

/// The spaces before the longest row label.
const INDENT: usize = 4;

/// Returns the board with its labels, between two empty lines.
pub fn drawing(placement: &Placement, faults: &[Fault], reading: &Reading) -> String {
    let n = reading.n;
    let mut cells = vec![vec![EMPTY; n]; n];
    for square in placement.queens.iter().filter_map(|&queen| square_of(queen, n)) {
        cells[square.row][square.column] = QUEEN;
    }
    let first_attack = faults.iter().find(|fault| matches!(fault, Fault::Attack(..)));
    if let Some(&Fault::Attack([from, to], direction)) = first_attack {
        mark_attack(&mut cells, from, to, direction);
    }

    let is_chess = reading.is_chess() && n <= CHESS_FILES;
    let margin = INDENT + digits(n);
    let mut text = format!("\n{:margin$}", "");
    for column in 0..n {
        if is_chess {
            text += &format!("{:>3}", file_letter(column as i32));
        } else {
            text += &format!("{:>3}", column + reading.base);
        }
    }
    for (row, cells) in cells.iter().enumerate() {
        let label = if is_chess { n - row } else { row + reading.base };
        text += &format!("\n{label:>margin$} {}", cells.concat().trim_end());
    }
    text + "\n\n"
}

/// Puts the two queens in brackets, and draws the line from the upper to the lower.
fn mark_attack(cells: &mut [Vec<&str>], from: Spot, to: Spot, direction: Direction) {
    let line = match direction {
        Direction::Column => " | ",
        Direction::Rising => " / ",
        Direction::Falling => " \\ ",
    };
    let column_step = (to.column - from.column).signum();
    for row in from.row..=to.row {
        let column = from.column + (row - from.row) * column_step;
        let cell = &mut cells[row as usize][column as usize];
        *cell = if *cell == QUEEN { ATTACKER } else { line };
    }
}
