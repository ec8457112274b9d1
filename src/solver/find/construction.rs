//! A solution by formula, for every n but 2 and 3: a staircase of knight's
//! moves over the odd columns, then one over the even columns. When n mod 6 is
//! 2 or 3 the two would share a diagonal, so a few queens are moved.

use crate::board::symmetry::Symmetry;
use crate::board::{Column, Problem, Square};

/// The formula holds from this n on.
pub const MIN_N: usize = 4;

/// The column of the queen in `row`.
#[inline]
pub fn column(n: usize, row: usize) -> Column {
    let (odds, evens) = (n / 2, n - n / 2);
    match (n % 6, row.checked_sub(odds)) {
        // 3 5 7 ... 1, then 4 6 8 ... 0 2.
        (3, None) => {
            if row + 1 == odds {
                1
            } else {
                2 * row + 3
            }
        }
        (3, Some(i)) => 2 * if i + 2 < evens { i + 2 } else { i + 2 - evens },
        // 1 3 5 ..., then 2 0 6 8 ... 4.
        (2, Some(0)) => 2,
        (2, Some(1)) => 0,
        (2, Some(i)) => {
            if i + 1 == evens {
                4
            } else {
                2 * i + 2
            }
        }
        // 1 3 5 ..., then 0 2 4 ...
        (_, None) => 2 * row + 1,
        (_, Some(i)) => 2 * i,
    }
}

/// A rotation or reflection of the construction that happens to solve `problem`.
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

/// Whether the construction's image has every given queen, and no queen on a blocked square.
fn image_solves(symmetry: Symmetry, problem: &Problem) -> bool {
    let n = problem.n();
    let has_queen = |&square: &Square| {
        let original = symmetry.inverse().apply(n, square);
        column(n, original.row) == original.column
    };
    problem.queens().iter().all(has_queen) && !problem.blocked().iter().any(has_queen)
}
