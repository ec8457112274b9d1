//! How much a run looks like queens.

use super::found::{Form, Misshape, Placement, Spot};
use super::origin::Origin;

/// How much one placement looks like queens.
pub struct Likeness {
    /// The share of the rows that have a queen, times that of the columns.
    pub share: f64,
    pub is_valid: bool,
    /// How many items of the text it explains.
    pub items: usize,
}

impl Likeness {
    /// A sample may hold only the start of a `vast` placement, which is judged by what is there.
    pub fn of(placement: &Placement, origin: Origin, is_vast: bool) -> Self {
        let Placement { n, form, misshape, .. } = *placement;
        let is_on_board =
            |line: i32| (0..if is_vast { i32::MAX } else { n as i32 }).contains(&line);
        let queens = placement.queens.iter().map(|&queen| origin.shifted(queen));
        let queens = queens.filter(|queen| is_on_board(queen.row) && is_on_board(queen.column));
        let mut lines = Vec::with_capacity(n.min(placement.queens.len()));
        let mut different = |line: fn(Spot) -> i32| {
            lines.clear();
            lines.extend(queens.clone().map(line));
            lines.sort_unstable();
            lines.dedup();
            lines.len()
        };
        let height = match misshape {
            Some(Misshape::Height(rows)) if is_vast && rows > 1 => rows,
            _ => n,
        };
        let wanted = height.max(placement.queens.len());
        let share = (different(|queen| queen.row) * different(|queen| queen.column)) as f64
            / (wanted * wanted) as f64;
        let is_whole = misshape.is_none() || height < n;
        let is_valid = is_whole
            && share == 1.0
            && wanted == height
            && different(|queen| queen.row + queen.column) == wanted
            && different(|queen| queen.row - queen.column) == wanted;
        let is_most = match misshape {
            Some(Misshape::Height(rows)) => {
                rows > 1 && 2 * rows >= n && !placement.queens.is_empty()
            }
            _ => 4 * placement.queens.len() >= 3 * n,
        };
        let items = match form {
            Form::Board if is_whole || n >= 4 && is_most => height * n,
            Form::Board => 0,
            Form::Columns | Form::Digits => n,
            Form::Pairs | Form::Chess => 2 * n,
        };
        Self { share, is_valid, items }
    }
}

/// Whether its columns count up, as a ruler's do.
pub fn counts_up(placement: &Placement) -> bool {
    placement.form != Form::Board
        && placement.form != Form::Chess
        && placement.queens.windows(2).all(|pair| pair[0].column + 1 == pair[1].column)
}

/// Whether its numbers could all be columns, in either base, or are just off the board.
pub fn is_near(placement: &Placement, n: usize) -> bool {
    placement.queens.iter().all(|queen| (-1..=n as i32).contains(&queen.column))
}
