//! Whether a file counts from 0 or from 1.

use super::found::{Form, Placement, Spot};
use crate::text::Base;

/// The numbers of the first row and the first column.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    row: Base,
    pub column: Base,
    /// Whether as much speaks for the other base.
    pub is_tied: bool,
}

impl Origin {
    /// A 0 speaks for base 0, and an n for base 1.
    pub fn of(found: &[Placement], n: usize, given: Option<Base>) -> Self {
        let vote = |forms: &[Form], line: fn(&Spot) -> i32| {
            let voters = found
                .iter()
                .filter(|placement| placement.n == n && forms.contains(&placement.form));
            let lines = || voters.clone().flat_map(|placement| &placement.queens).map(line);
            let [zeros, ns] =
                [0, n as i32].map(|value| lines().filter(|&line| line == value).count());
            let base = voters.clone().next().map_or(0, |_| {
                given.unwrap_or((ns > zeros || zeros == 0 && lines().any(|line| line > 0)).into())
            });
            (base, given.is_none() && zeros > 0 && zeros == ns)
        };
        let (row, _) = vote(&[Form::Pairs], |spot| spot.row);
        let (column, is_tied) =
            vote(&[Form::Columns, Form::Digits, Form::Pairs], |spot| spot.column);
        Self { row, column, is_tied }
    }

    pub fn shifted(self, spot: Spot) -> Spot {
        Spot { row: spot.row - self.row as i32, column: spot.column - self.column as i32 }
    }

    pub fn shift(self, placement: &mut Placement) {
        if self.row + self.column > 0 {
            placement.queens.iter_mut().for_each(|queen| *queen = self.shifted(*queen));
        }
    }
}
