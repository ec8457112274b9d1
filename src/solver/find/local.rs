//! Local search for one solution of a large board, in linear time. The plan is
//! Sosič and Gu's: place nearly all queens greedily, then repair the rest by swaps.
//!
//! Each free row is always paired with a free column of its own, so only diagonals can clash. The
//! square of a pair has a queen that nothing attacks, or else it is empty and the pair is *pending*.
//! So each diagonal needs just one bit, which keeps ten million queens' diagonals in the cache.

use std::ops::ControlFlow;

use super::remainder::{Coordinate, Diagonals, Remainder, square};
use crate::board::{Column, Square};
use crate::observer::{CONTINUE, Flow, ProgressCallback};
use crate::rng::Rng;
use crate::solver::budget::Work;

/// How many columns a row tries before it is left pending.
const GREEDY_TRIES: usize = 128;

/// A step is one row of the greedy start, or one swap.
const STEPS_PER_REPORT: usize = 1 << 16;
const WORK_PER_STEP: Work = 50;

/// About the most work between two calls of the progress callback.
pub const WORK_PER_REPORT: Work = WORK_PER_STEP * STEPS_PER_REPORT as Work;

/// How a local search ended.
pub enum Attempt {
    Solved(Vec<Column>),
    Failed {
        /// How many queens found no square.
        unplaced: usize,
    },
}

/// Looks for a solution, and gives up after `most_swaps` tries.
pub fn search(
    remainder: &Remainder,
    most_swaps: usize,
    rng: &mut Rng,
    report_progress: ProgressCallback,
) -> ControlFlow<(), Attempt> {
    let mut pairs = Pairs::shuffled(remainder, rng);
    pairs.place_greedily(report_progress)?;
    for swap in 0..most_swaps {
        if pairs.pending.is_empty() {
            break;
        }
        if swap % STEPS_PER_REPORT == 0 {
            report_progress(0.0)?;
        }
        pairs.try_swap(rng);
    }
    let attempt = match pairs.pending.len() {
        0 => Attempt::Solved(remainder.solution(pairs.columns)),
        unplaced => Attempt::Failed { unplaced },
    };
    ControlFlow::Continue(attempt)
}

/// Pair i is the row `remainder.rows[i]` and the column `columns[i]`.
struct Pairs<'a> {
    remainder: &'a Remainder<'a>,
    columns: Vec<Coordinate>,
    /// The diagonals of all queens, the given ones too.
    diagonals: Diagonals,
    is_pending: Vec<bool>,
    /// The pairs for which `is_pending` is true, in any order.
    pending: Vec<usize>,
}

impl<'a> Pairs<'a> {
    /// Random pairs, ready for [`place_greedily`](Self::place_greedily).
    fn shuffled(remainder: &'a Remainder, rng: &mut Rng) -> Self {
        let mut columns = remainder.columns.clone();
        rng.shuffle(&mut columns);
        Self {
            remainder,
            columns,
            diagonals: remainder.diagonals.clone(),
            is_pending: vec![false; remainder.rows.len()],
            pending: Vec::new(),
        }
    }

    #[inline(always)]
    fn square_of(&self, pair: usize) -> Square {
        square(self.remainder.rows[pair], self.columns[pair])
    }

    /// Puts a queen on the square of `pair` if that is safe. Returns whether it was.
    #[inline]
    fn try_to_place(&mut self, pair: usize) -> bool {
        let square = self.square_of(pair);
        let is_safe = self.remainder.is_open_with(square, &self.diagonals);
        if is_safe {
            self.diagonals.toggle(square);
        }
        is_safe
    }

    /// Gives each row the first safe column among the unused ones, `columns[pair..]`.
    ///
    /// These are already shuffled. So a cursor that goes round and round them picks
    /// at random, and still reads memory in order, which is much faster.
    fn place_greedily(&mut self, report_progress: ProgressCallback) -> Flow {
        let len = self.columns.len();
        let mut cursor = 0;
        for (pair, &row) in self.remainder.rows.iter().enumerate() {
            if pair % STEPS_PER_REPORT == 0 {
                report_progress(0.0)?;
            }
            let unused_columns = len - pair;
            for _ in 0..GREEDY_TRIES.min(unused_columns) {
                // The next unused column, or the first of them after the last.
                cursor = if cursor + 1 < len { pair.max(cursor + 1) } else { pair };
                if self.remainder.is_open_with(square(row, self.columns[cursor]), &self.diagonals) {
                    break;
                }
            }
            self.columns.swap(pair, cursor);
            if !self.try_to_place(pair) {
                self.is_pending[pair] = true;
                self.pending.push(pair);
            }
        }
        CONTINUE
    }

    /// Swaps the columns of a pending pair and a random other pair, unless that loses a queen.
    ///
    /// A swap that gains no queen is kept too. It can make another pair the pending one,
    /// and that pair may be easier to fix.
    fn try_swap(&mut self, rng: &mut Rng) {
        let slot = rng.below(self.pending.len());
        let pair = self.pending[slot];
        let other = rng.below(self.columns.len());
        let other_had_queen = !self.is_pending[other];
        if other_had_queen {
            self.diagonals.toggle(self.square_of(other));
        }

        self.columns.swap(pair, other);
        let pair_has_queen = self.try_to_place(pair);
        let other_has_queen = other != pair && self.try_to_place(other);
        if other_had_queen && !pair_has_queen && !other_has_queen {
            // Undo the swap, and put the queen back.
            self.columns.swap(pair, other);
            self.try_to_place(other);
            return;
        }

        // `pair` is set last, because `other` can be the same pair.
        self.is_pending[other] = !other_has_queen;
        self.is_pending[pair] = !pair_has_queen;
        if other_had_queen {
            if pair_has_queen && other_has_queen {
                self.pending.swap_remove(slot);
            } else if pair_has_queen {
                self.pending[slot] = other;
            }
        } else if pair_has_queen || other_has_queen {
            // Both pairs were pending, and the slot of `other` is not known.
            self.pending.retain(|&pair| self.is_pending[pair]);
        }
    }
}
