//! Where the diagonals run on a board of up to 64 free rows and columns.
//!
//! When the lines of the given queens are taken out of a board, its diagonals bend:
//!
//! ```text
//!        0 1 2 3 4              0 1 3 4
//!      0 \ . | . .            0 \ . . .
//!      1 - - Q - -     -->    2 . . . .
//!      2 . . | . .            3 . . \ .
//!      3 . . | \ .            4 . . . \
//!      4 . . | . \
//! ```

use std::collections::HashMap;
use std::sync::Arc;

use super::remainder::{Coordinate, Remainder, square};
use crate::board::{LineSet, MAX_LINES};

/// The squares of one diagonal. Each set has one member or none.
pub struct Diagonal {
    /// For each row, the column in which the diagonal crosses it.
    by_row: [LineSet; MAX_LINES],
    /// For each column, the row in which the diagonal crosses it.
    by_column: [LineSet; MAX_LINES],
}

/// The sets 1, 2, 4 ... 2^63, with 64 empty sets before them and 64 after.
/// Any 64 sets in a row are the squares of a straight `\` diagonal.
static FALLING: [LineSet; 3 * MAX_LINES] = {
    let mut sets = [0; _];
    let mut bit = 0;
    while bit < MAX_LINES {
        sets[FALLING_BIT_0 + bit] = 1 << bit;
        bit += 1;
    }
    sets
};

/// The same in reverse order, for the straight `/` diagonals.
static RISING: [LineSet; 3 * MAX_LINES] = {
    let mut sets = [0; _];
    let mut bit = 0;
    while bit < MAX_LINES {
        sets[RISING_BIT_0 - bit] = 1 << bit;
        bit += 1;
    }
    sets
};

/// Where each of the two tables has the set 1.
const FALLING_BIT_0: usize = MAX_LINES;
const RISING_BIT_0: usize = 2 * MAX_LINES - 1;

/// The diagonals of a board. Bent ones can take megabytes, so clones share their tables.
#[derive(Clone)]
pub enum Geometry {
    Straight,
    Bent {
        diagonals: Arc<[Diagonal]>,
        /// `indices[row][column]` says where `diagonals` has that square's rising and falling one.
        indices: Arc<[[[u16; 2]; MAX_LINES]]>,
    },
}

impl Geometry {
    pub fn of(remainder: &Remainder) -> Self {
        let Remainder { rows, columns, .. } = remainder;
        if has_no_gap(rows) && has_no_gap(columns) {
            return Self::Straight;
        }
        let mut diagonals = Vec::new();
        let mut indices = vec![[[0; 2]; MAX_LINES]; rows.len()];
        // From a diagonal's number on the whole board to its index in `diagonals`.
        let mut index_of = HashMap::new();
        for (row_rank, &row) in rows.iter().enumerate() {
            for (column_rank, &column) in columns.iter().enumerate() {
                let numbers = remainder.diagonals.numbers(square(row, column));
                for (direction, number) in numbers.into_iter().enumerate() {
                    let index = *index_of.entry(number).or_insert_with(|| {
                        diagonals.push(Diagonal { by_row: [0; _], by_column: [0; _] });
                        diagonals.len() - 1
                    });
                    diagonals[index].by_row[row_rank] = 1 << column_rank;
                    diagonals[index].by_column[column_rank] = 1 << row_rank;
                    indices[row_rank][column_rank][direction] = index as u16;
                }
            }
        }
        Self::Bent { diagonals: diagonals.into(), indices: indices.into() }
    }

    /// The rising and the falling diagonal through a square: both by row, and then both by column.
    #[inline(always)]
    pub fn diagonals_through(&self, row: usize, column: usize) -> [[&[LineSet]; 2]; 2] {
        match self {
            Self::Straight => {
                // A rising diagonal is the same by row and by column.
                let rising = &RISING[RISING_BIT_0 - row - column..][..MAX_LINES];
                let falling_by_row = &FALLING[FALLING_BIT_0 + column - row..][..MAX_LINES];
                let falling_by_column = &FALLING[FALLING_BIT_0 + row - column..][..MAX_LINES];
                [[rising, falling_by_row], [rising, falling_by_column]]
            }
            Self::Bent { diagonals, indices } => {
                let [rising, falling] = indices[row][column];
                let rising = &diagonals[usize::from(rising)];
                let falling = &diagonals[usize::from(falling)];
                [[&rising.by_row, &falling.by_row], [&rising.by_column, &falling.by_column]]
            }
        }
    }
}

/// True for `3 4 5`, and false for `3 5 6`.
fn has_no_gap(lines: &[Coordinate]) -> bool {
    lines.windows(2).all(|pair| pair[0] + 1 == pair[1])
}
