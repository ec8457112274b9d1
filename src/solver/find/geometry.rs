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

use super::remainder::{Remainder, square};
use crate::board::{LineSet, MAX_LINES};

/// A diagonal's square on each row, or on each column.
pub type Stretch = [LineSet; MAX_LINES];

/// `SLOPES[0][64 + i]` has bit i, and `SLOPES[1][127 - i]` too. A window on
/// each is the stretch of a straight diagonal.
static SLOPES: [[LineSet; 192]; 2] = {
    let mut slopes = [[0; 192]; 2];
    let mut i = 0;
    while i < 64 {
        (slopes[0][64 + i], slopes[1][127 - i]) = (1 << i, 1 << i);
        i += 1;
    }
    slopes
};

/// It can take megabytes, so its clones share their tables.
#[derive(Clone)]
pub enum Geometry {
    Straight,
    Bent {
        /// For each diagonal, its stretch by rows and by columns.
        stretches: Arc<[[Stretch; 2]]>,
        /// For each row and column, the two diagonals of their square.
        diagonals: Arc<[[[u16; 2]; MAX_LINES]]>,
    },
}

impl Geometry {
    pub fn of(remainder: &Remainder) -> Self {
        let (rows, columns) = (&remainder.rows, &remainder.columns);
        if [rows, columns].iter().all(|lines| lines.is_sorted_by(|a, b| *a + 1 == *b)) {
            return Self::Straight;
        }
        let mut numbers = HashMap::new();
        let mut stretches = Vec::new();
        let mut diagonals = vec![[[0; 2]; MAX_LINES]; rows.len()];
        for (i, &row) in rows.iter().enumerate() {
            for (j, &column) in columns.iter().enumerate() {
                diagonals[i][j] = remainder.diagonals.of(square(row, column)).map(|diagonal| {
                    let number = *numbers.entry(diagonal).or_insert(stretches.len());
                    stretches.resize(numbers.len(), [[0; MAX_LINES]; 2]);
                    let [by_rows, by_columns] = &mut stretches[number];
                    (by_rows[i], by_columns[j]) = (1 << j, 1 << i);
                    number as u16
                });
            }
        }
        Self::Bent { stretches: stretches.into(), diagonals: diagonals.into() }
    }

    /// The two diagonals through a square: by rows, and then by columns.
    #[inline(always)]
    pub fn through(&self, row: usize, column: usize) -> [[&[LineSet]; 2]; 2] {
        match self {
            Self::Straight => {
                let rising = &SLOPES[1][127 - row - column..][..64];
                [
                    [rising, &SLOPES[0][64 + column - row..][..64]],
                    [rising, &SLOPES[0][64 + row - column..][..64]],
                ]
            }
            Self::Bent { stretches, diagonals } => {
                let [rising, falling] = diagonals[row][column];
                let (rising, falling) =
                    (&stretches[usize::from(rising)], &stretches[usize::from(falling)]);
                [[&rising[0], &falling[0]], [&rising[1], &falling[1]]]
            }
        }
    }
}
