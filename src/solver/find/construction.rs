//! A solution by formula, for every n but 2 and 3: a staircase of knight's
//! moves over the odd columns, then one over the even columns. When n mod 6 is
//! 2 or 3 the two would share a diagonal, so a few queens are moved.
//!
//! ```text
//!   n mod 6    top half        bottom half
//!   2          1 3 5 ...       2 0 6 8 ... 4
//!   3          3 5 7 ... 1     4 6 8 ... 0 2
//!   other      1 3 5 ...       0 2 4 ...
//! ```

use crate::board::symmetry::Symmetry;
use crate::board::{Column, Problem, Square};

/// The formula holds from this n on.
pub const MIN_N: usize = 4;

/// The column of the queen in `row`.
#[inline]
pub fn column(n: usize, row: usize) -> Column {
    let top_rows = n / 2;
    if row < top_rows { odd_column(n, row) } else { even_column(n, row - top_rows) }
}

/// The column for row `i` of the top half.
#[inline]
fn odd_column(n: usize, i: usize) -> Column {
    let is_last = i + 1 == n / 2;
    match n % 6 {
        3 if is_last => 1,
        3 => 2 * i + 3,
        _ => 2 * i + 1,
    }
}

/// The column for row `i` of the bottom half.
#[inline]
fn even_column(n: usize, i: usize) -> Column {
    let rows_below = n.div_ceil(2) - 1 - i;
    match n % 6 {
        2 if i == 0 => 2,
        2 if i == 1 => 0,
        2 if rows_below == 0 => 4,
        2 => 2 * i + 2,
        3 if rows_below == 1 => 0,
        3 if rows_below == 0 => 2,
        3 => 2 * i + 4,
        _ => 2 * i,
    }
}

/// A rotation or reflection of the construction that solves `problem`, if one does.
pub fn try_to_solve(problem: &Problem) -> Option<Vec<Column>> {
    let n = problem.n();
    if n < MIN_N {
        return None;
    }
    let symmetry = Symmetry::ALL.into_iter().find(|&symmetry| image_solves(symmetry, problem))?;
    let mut columns = vec![0; n];
    for row in 0..n {
        let queen = symmetry.apply(n, Square::new(row, column(n, row)));
        columns[queen.row] = queen.column;
    }
    Some(columns)
}

/// Whether the construction, turned or mirrored by `symmetry`, has every given
/// queen, and no queen on a blocked square.
fn image_solves(symmetry: Symmetry, problem: &Problem) -> bool {
    let n = problem.n();
    let has_queen = |&square: &Square| {
        let original = symmetry.inverse().apply(n, square);
        column(n, original.row) == original.column
    };
    problem.queens().iter().all(has_queen) && !problem.blocked().iter().any(has_queen)
}
