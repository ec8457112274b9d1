//! Measures how much a candidate looks like a placement of queens.

use super::found::{Form, Placement, Spot, WrongShape};
use super::origin::Origin;

/// Any text has a few small numbers or signs, so a placement below this size needs more evidence.
pub const MIN_SIZE: usize = 4;

/// Two numbers, as in `trying 2, 1`, are more often a square than a list of any size.
pub const MIN_LIST: usize = 3;

pub struct Likeness {
    /// The share of the rows that have a queen, times the share of the columns that have one.
    /// It is 1 for `1 3 0 2`, and 1/2 for `1 1 0 0`.
    pub coverage: f64,
    /// Whether the candidate is a solution. For [`Self::of_start`]: whether no queens attack so far.
    pub is_valid: bool,
}

impl Likeness {
    /// `origin` says how `candidate` is numbered.
    pub fn of(candidate: &Placement, origin: Origin) -> Self {
        Self::measure(candidate, origin, candidate.n, candidate.n as i32)
    }

    /// Judges the start of a huge placement by what is there. A board may lack its last rows, and
    /// a list may have columns beyond its length.
    pub fn of_start(candidate: &Placement, origin: Origin) -> Self {
        Self::measure(candidate, origin, height_of_start(candidate), i32::MAX)
    }

    /// Expects a queen in each of `height` rows. A row or column of `limit` or more is off the board.
    fn measure(candidate: &Placement, origin: Origin, height: usize, limit: i32) -> Self {
        let is_on_board =
            |queen: &Spot| (0..limit).contains(&queen.row) && (0..limit).contains(&queen.column);
        let queens =
            candidate.queens.iter().map(|&queen| origin.shifted(queen)).filter(is_on_board);
        let mut values = Vec::with_capacity(candidate.n.min(candidate.queens.len()));
        let mut count_different = |value_of: fn(Spot) -> i32| {
            values.clear();
            values.extend(queens.clone().map(value_of));
            values.sort_unstable();
            values.dedup();
            values.len()
        };
        let rows = count_different(|queen| queen.row);
        let columns = count_different(|queen| queen.column);
        // Too many queens lower the coverage, as too few do.
        let wanted = height.max(candidate.queens.len());
        let coverage = (rows * columns) as f64 / (wanted * wanted) as f64;
        let is_valid = has_right_shape(candidate, height)
            && candidate.queens.len() == height
            && coverage == 1.0
            && count_different(|queen| queen.row + queen.column) == height
            && count_different(|queen| queen.row - queen.column) == height;
        Self { coverage, is_valid }
    }
}

/// Returns how many rows to expect of the start of a huge placement. One row alone is no such start.
pub fn height_of_start(candidate: &Placement) -> usize {
    match candidate.wrong_shape {
        Some(WrongShape::Height(rows)) if rows > 1 => rows,
        Some(WrongShape::Height(_) | WrongShape::Width { .. } | WrongShape::Length(_)) | None => {
            candidate.n
        }
    }
}

/// Whether `candidate` is square. Always true for a `height` below n: then the sample cut the board.
pub fn has_right_shape(candidate: &Placement, height: usize) -> bool {
    candidate.wrong_shape.is_none() || height < candidate.n
}

/// Whether `candidate` is a list such as `1 2 3 4`, which may only label the columns of a board.
pub fn counts_up(candidate: &Placement) -> bool {
    candidate.form != Form::Board
        && candidate.form != Form::Chess
        && candidate.queens.windows(2).all(|pair| pair[0].column + 1 == pair[1].column)
}

/// The columns from -1 to n are on the board in one base, or just off it.
pub fn columns_near_board(n: usize) -> std::ops::RangeInclusive<i32> {
    -1..=n as i32
}

/// Whether every column of `candidate` is near the board.
pub fn is_near_board(candidate: &Placement, n: usize) -> bool {
    candidate.queens.iter().all(|queen| columns_near_board(n).contains(&queen.column))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coverage_counts_rows_and_columns_and_validity_counts_diagonals_too() {
        for (columns, expected) in [
            ([1, 3, 0, 2], (1.0, true)),
            ([1, 0, 3, 2], (1.0, false)),
            ([1, 1, 0, 0], (0.5, false)),
        ] {
            let likeness = Likeness::of(&Placement::of_columns(columns), Origin::default());
            assert_eq!((likeness.coverage, likeness.is_valid), expected);
        }
    }

    #[test]
    fn the_start_of_a_huge_list_may_have_any_columns() {
        let start = Placement::of_columns([100, 102, 104, 106]);
        assert!(Likeness::of_start(&start, Origin::default()).is_valid);
        assert!(!Likeness::of(&start, Origin::default()).is_valid);
    }
}
