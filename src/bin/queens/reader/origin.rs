//! Decides whether a file counts its rows and columns from 0 or from 1.

use super::found::{Form, Placement, Spot};
use crate::text::Base;

/// The numbers that a file gives to its first row and its first column.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    row: Base,
    pub column: Base,
    /// Whether the columns speak for both bases equally.
    pub is_tied: bool,
}

impl Origin {
    /// Returns the origin of those `candidates` that have size `n`. Boards and chess squares have
    /// no base to find.
    pub fn of(candidates: &[Placement], n: usize, given: Option<Base>) -> Self {
        let mut rows = Votes::default();
        let mut columns = Votes::default();
        for candidate in candidates {
            if candidate.n != n || matches!(candidate.form, Form::Board | Form::Chess) {
                continue;
            }
            for queen in &candidate.queens {
                columns.add(queen.column, n);
                if candidate.form == Form::Pairs {
                    rows.add(queen.row, n);
                }
            }
        }
        let is_tied = given.is_none() && columns.is_tied();
        Self { row: rows.base(given), column: columns.base(given), is_tied }
    }

    /// Returns `spot` counted from 0.
    pub fn shifted(self, spot: Spot) -> Spot {
        Spot { row: spot.row - self.row as i32, column: spot.column - self.column as i32 }
    }

    /// Makes `placement` count from 0.
    pub fn shift(self, placement: &mut Placement) {
        if self.row == 0 && self.column == 0 {
            return;
        }
        for queen in &mut placement.queens {
            *queen = self.shifted(*queen);
        }
    }
}

/// A 0 is a vote for base 0, and an n is a vote for base 1.
#[derive(Default)]
struct Votes {
    for_zero: usize,
    for_one: usize,
    has_numbers: bool,
    has_positive_number: bool,
}

impl Votes {
    fn add(&mut self, number: i32, n: usize) {
        self.has_numbers = true;
        self.has_positive_number |= number > 0;
        if number == 0 {
            self.for_zero += 1;
        } else if number == n as i32 {
            self.for_one += 1;
        }
    }

    fn base(&self, given: Option<Base>) -> Base {
        if !self.has_numbers {
            return 0;
        }
        // `1 3 3 2` has no vote at all, and counts from 1.
        let starts_above_zero = self.for_zero == 0 && self.has_positive_number;
        let guess = if self.for_one > self.for_zero || starts_above_zero { 1 } else { 0 };
        given.unwrap_or(guess)
    }

    /// `0 4 1 2` has one vote for each base.
    fn is_tied(&self) -> bool {
        self.for_zero > 0 && self.for_zero == self.for_one
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zero_votes_for_base_0_and_an_n_for_base_1() {
        for (columns, expected) in [
            ([1, 3, 0, 2], (0, false)),
            ([2, 4, 1, 3], (1, false)),
            ([1, 3, 3, 2], (1, false)),
            ([0, 4, 1, 2], (0, true)),
            ([-1, -1, -1, -1], (0, false)),
        ] {
            let origin = Origin::of(&[Placement::of_columns(columns)], 4, None);
            assert_eq!((origin.column, origin.is_tied), expected, "{columns:?}");
        }
    }
}
