//! The eight rotations and reflections of the board.

use super::square::{Column, Square};

/// A symmetry of the square: an optional transposition, then optional flips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    pub const HALF_TURN: Self = Self { transpose: false, flip_rows: true, flip_columns: true };
    pub const QUARTER_TURN: Self = Self { transpose: true, flip_rows: false, flip_columns: true };

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            flip_columns: bits & 1 != 0,
            flip_rows: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Where `square` goes.
    pub fn apply(self, n: usize, Square { row, column }: Square) -> Square {
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        let flipped = |flip, line| if flip { n - 1 - line } else { line };
        Square::new(flipped(self.flip_rows, row), flipped(self.flip_columns, column))
    }

    /// Where `square` came from.
    pub fn undo(self, n: usize, square: Square) -> Square {
        let flipped = Self { transpose: false, ..self }.apply(n, square);
        Self { flip_rows: false, flip_columns: false, ..self }.apply(n, flipped)
    }
}

/// Whether a solution, of n up to 64, is the lexicographically least of its class.
pub(crate) fn is_least(solution: &[Column]) -> bool {
    let last = solution.len() - 1;
    let mut rows = [0_u8; 64];
    solution.iter().zip(0..).for_each(|(&column, row)| rows[column % 64] = row);
    // Nearly always the edge queens decide.
    let edges = [solution[last], rows[0].into(), rows[last % 64].into()];
    let is_nearest = edges.iter().all(|&edge| solution[0] < edge.min(last - edge));
    is_nearest && 2 * solution[0] < last
        || Symmetry::all().skip(1).all(|Symmetry { transpose, flip_rows, flip_columns }| {
            let image = (0..=last).map(|row| {
                let row = if flip_rows { last - row } else { row };
                let column = if transpose { rows[row % 64].into() } else { solution[row] };
                if flip_columns { last - column } else { column }
            });
            solution.iter().copied().le(image)
        })
}
