//! Local search for one solution of a large board, in linear time. The plan is
//! Sosič and Gu's: place nearly all queens greedily, then repair the rest by swaps.
//!
//! Rows are paired with columns throughout, so only diagonals can clash. A pair
//! is either a queen that nothing attacks, or *pending*. That needs just one bit
//! for each diagonal, which keeps ten million queens' diagonals in the cache.

use std::ops::ControlFlow;

use super::remainder::{Coordinate, Diagonals, Remainder, square};
use crate::board::Column;
use crate::observer::{Flow, ProgressCallback};
use crate::rng::Rng;
use crate::solver::budget::Work;

/// How many columns a row tries before it is left pending.
const GREEDY_TRIES: usize = 128;

const STEPS_PER_REPORT: usize = 1 << 16;

struct Pairing<'a> {
    remainder: &'a Remainder<'a>,
    /// The column for each of the remainder's rows.
    columns: Vec<Coordinate>,
    diagonals: Diagonals,
    is_pending: Vec<bool>,
    pending: Vec<usize>,
}

/// How a local search ended.
pub enum Attempt {
    Solved(Vec<Column>),
    /// So many queens found no square.
    Failed {
        unplaced: usize,
    },
}

/// About the most work between two calls of the progress callback.
pub const WORK_PER_REPORT: Work = 50 * STEPS_PER_REPORT as Work;

/// Tries at most so many `swaps`.
pub fn search(
    remainder: &Remainder,
    swaps: usize,
    rng: &mut Rng,
    report_progress: ProgressCallback,
) -> ControlFlow<(), Attempt> {
    let mut pairing = Pairing {
        remainder,
        columns: remainder.columns.clone(),
        diagonals: remainder.diagonals.clone(),
        is_pending: vec![false; remainder.rows.len()],
        pending: Vec::new(),
    };
    rng.shuffle(&mut pairing.columns);
    pairing.place_greedily(report_progress)?;
    for swap in 0..swaps {
        if pairing.pending.is_empty() {
            break;
        }
        if swap % STEPS_PER_REPORT == 0 {
            report_progress(0.0)?;
        }
        pairing.try_swap(rng);
    }
    ControlFlow::Continue(match pairing.pending.len() {
        0 => Attempt::Solved(remainder.solution(pairing.columns)),
        unplaced => Attempt::Failed { unplaced },
    })
}

impl Pairing<'_> {
    /// Puts a queen on pair i's square if that is safe.
    #[inline]
    fn settle(&mut self, i: usize) -> bool {
        let square = square(self.remainder.rows[i], self.columns[i]);
        let open = self.remainder.is_open(square, &self.diagonals);
        if open {
            self.diagonals.toggle(square);
        }
        open
    }

    /// Gives each row the first safe column among the unused ones. These are
    /// already shuffled, so a cursor that cycles through them draws at random
    /// and yet reads memory in order.
    fn place_greedily(&mut self, report_progress: ProgressCallback) -> Flow {
        let len = self.columns.len();
        let mut cursor = 0;
        for (i, &row) in self.remainder.rows.iter().enumerate() {
            if i % STEPS_PER_REPORT == 0 {
                report_progress(0.0)?;
            }
            for _ in 0..GREEDY_TRIES.min(len - i) {
                cursor = if cursor + 1 < len { i.max(cursor + 1) } else { i };
                if self.remainder.is_open(square(row, self.columns[cursor]), &self.diagonals) {
                    break;
                }
            }
            self.columns.swap(i, cursor);
            if !self.settle(i) {
                self.is_pending[i] = true;
                self.pending.push(i);
            }
        }
        ControlFlow::Continue(())
    }

    /// Swaps the columns of a pending pair and any other, and keeps the swap
    /// unless it costs a queen. Even swaps let the trouble wander to where it can be mended.
    fn try_swap(&mut self, rng: &mut Rng) {
        let which = rng.below(self.pending.len());
        let (i, j) = (self.pending[which], rng.below(self.columns.len()));
        let had_queen = !self.is_pending[j];
        if had_queen {
            self.diagonals.toggle(square(self.remainder.rows[j], self.columns[j]));
        }
        self.columns.swap(i, j);
        let settled = [self.settle(i), i != j && self.settle(j)];
        if had_queen && settled == [false; 2] {
            self.columns.swap(i, j);
            self.settle(j);
            return;
        }
        self.is_pending[j] = !settled[1];
        self.is_pending[i] = !settled[0];
        match (had_queen, settled) {
            (true, [true, true]) => drop(self.pending.swap_remove(which)),
            (true, [true, false]) => self.pending[which] = j,
            (true, _) | (false, [false, false]) => {}
            (false, _) => self.pending.retain(|&pair| self.is_pending[pair]),
        }
    }
}
