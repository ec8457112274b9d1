//! Makes a puzzle with one answer. It starts from a solution with every possible clue. Then it
//! takes the clues away in random order, but keeps each one without which there is a second answer.
//!
//! One pass is enough: a clue that is needed now is still needed when other clues have gone.

use std::ops::ControlFlow;

use super::fail_first::FailFirst;
use crate::backend::Backend;
use crate::board::{Column, LineSet, Problem, Square, members};
use crate::observer::ProgressCallback;
use crate::rng::Rng;

/// The kind of clues that a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clues {
    /// Queens of the solution.
    Queens,
    /// Blocked squares.
    Blocks,
}

impl Clues {
    /// Past this n, it takes too long to prove that a clue is not needed.
    pub(crate) fn max_n(self) -> usize {
        match self {
            Self::Queens => 64,
            Self::Blocks => 32,
        }
    }

    /// Every clue of this kind, on the `open` squares, that agrees with `solution`.
    fn all_possible(self, open: &[LineSet], solution: &[Column]) -> Vec<Square> {
        let mut clues = Vec::new();
        for (row, &columns) in open.iter().enumerate() {
            for column in members(columns) {
                let agrees = match self {
                    Self::Queens => column == solution[row],
                    Self::Blocks => column != solution[row],
                };
                if agrees {
                    clues.push(Square::new(row, column));
                }
            }
        }
        clues
    }

    /// Closes `open` squares, so that only the solutions that obey `clue` are left.
    fn obey(self, open: &mut [LineSet], clue: Square) {
        match self {
            Self::Queens => Problem::close_attacked_squares(open, clue),
            Self::Blocks => open[clue.row] &= !(1 << clue.column),
        }
    }

    /// Closes `open` squares, so that only the solutions that do not obey `clue` are left.
    fn disobey(self, open: &mut [LineSet], clue: Square) {
        match self {
            Self::Queens => Self::Blocks.obey(open, clue),
            Self::Blocks => Self::Queens.obey(open, clue),
        }
    }
}

/// Clues with which `solution` is the only solution on the `open` squares. Each of them is needed.
pub fn clues(
    open: &[LineSet],
    solution: &[Column],
    kind: Clues,
    rng: &mut Rng,
    backend: Backend,
    report_progress: ProgressCallback,
) -> ControlFlow<(), Vec<Square>> {
    let mut search = FailFirst::new(open.len(), backend);
    let mut untested = kind.all_possible(open, solution);
    rng.shuffle(&mut untested);
    let mut needed = Vec::new();
    while let Some(clue) = untested.pop() {
        // A second answer would have to obey all the other clues, and disobey this one.
        let mut board = open.to_vec();
        for &other in untested.iter().chain(&needed) {
            kind.obey(&mut board, other);
        }
        kind.disobey(&mut board, clue);
        let second_answer = search.find(&board, rng, false, report_progress)?;
        if second_answer.is_some() {
            needed.push(clue);
        }
    }
    ControlFlow::Continue(needed)
}
