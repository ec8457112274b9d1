//! Makes a puzzle with one answer: start from a solution with every possible clue,
//! and take the clues away in random order, except those that it cannot spare.
//!
//! One pass is enough. With fewer clues around it, a clue is only needed more.

use std::ops::ControlFlow;

use super::fail_first::FailFirst;
use crate::backend::Backend;
use crate::board::{Column, LineSet, Problem, Square, members};
use crate::observer::ProgressCallback;
use crate::rng::Rng;

/// What a puzzle gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clues {
    /// Queens of the solution.
    Queens,
    /// Blocked squares.
    Blocks,
}

impl Clues {
    /// Past this n, the proofs that a clue can go take too long.
    pub(crate) fn max_n(self) -> usize {
        match self {
            Self::Queens => 64,
            Self::Blocks => 32,
        }
    }

    /// Closes the squares that `clue` rules out.
    fn apply(self, open: &mut [LineSet], clue: Square) {
        match self {
            Self::Queens => Problem::settle(open, clue),
            Self::Blocks => open[clue.row] &= !(1 << clue.column),
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Queens => Self::Blocks,
            Self::Blocks => Self::Queens,
        }
    }
}

/// Clues that leave just `solution` on the `open` squares.
pub fn clues(
    open: &[LineSet],
    solution: &[Column],
    kind: Clues,
    rng: &mut Rng,
    backend: Backend,
    report_progress: ProgressCallback,
) -> ControlFlow<(), Vec<Square>> {
    let mut search = FailFirst::new(open.len(), backend);
    let squares = |(row, &columns)| members(columns).map(move |column| Square::new(row, column));
    let is_clue =
        |square: &Square| (solution[square.row] == square.column) == (kind == Clues::Queens);
    let mut clues = Vec::from_iter(open.iter().enumerate().flat_map(squares).filter(is_clue));
    rng.shuffle(&mut clues);
    for i in (0..clues.len()).rev() {
        // A second solution would have to break this clue, and keep to all the others.
        let clue = clues.remove(i);
        let mut others = open.to_vec();
        clues.iter().for_each(|&other| kind.apply(&mut others, other));
        kind.opposite().apply(&mut others, clue);
        if search.find(&others, rng, false, report_progress)?.is_some() {
            clues.push(clue);
        }
    }
    ControlFlow::Continue(clues)
}
