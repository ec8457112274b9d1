//! What the textbook algorithms share: the attack test, and the one hook
//! through which constraints, limits, statistics and tracing reach them.

#![allow(non_snake_case, reason = "the lab calls the array A")]

use std::ops::ControlFlow;

use crate::board::{Column, LineSet, Problem, Square};
use crate::observer::{Flow, Observer, Progress, Step};

/// The first earlier row whose queen attacks the one in row i.
///
/// Two queens attack when they share a column *or* a diagonal. Both tests are
/// needed, and equality means an attack, not safety.
pub fn attacker(A: &[Column], i: usize) -> Option<usize> {
    (0..i).find(|&j| A[i] == A[j] || A[i].abs_diff(A[j]) == i - j)
}

/// Squares tried between two calls of [`Observer::progress`].
const TRIES_A_REPORT: u32 = 1 << 16;

pub struct Hook<'a, O> {
    problem: &'a Problem,
    open: Vec<LineSet>,
    observer: &'a mut O,
    tries: u32,
}

impl<'a, O: Observer> Hook<'a, O> {
    pub fn new(problem: &'a Problem, observer: &'a mut O) -> Self {
        Self { problem, open: problem.open_squares(), observer, tries: 0 }
    }

    /// Whether row i's queen may stay, given the earlier row that attacks it, if any.
    #[inline]
    pub fn is_safe(
        &mut self,
        A: &[Column],
        i: usize,
        attacker: Option<usize>,
    ) -> ControlFlow<(), bool> {
        let square = Square::new(i, A[i]);
        let conflict = |attacker: Square| {
            Some(Step::Conflict { square, attacker, line: square.line_to(attacker)? })
        };
        let mut refusal = attacker.and_then(|j| conflict(Square::new(j, A[j])));
        if self.open[i] >> A[i] & 1 == 0 {
            let given = || self.problem.queens().iter().find_map(|&queen| conflict(queen));
            refusal = if self.problem.is_blocked(square) {
                Some(Step::Blocked(square))
            } else {
                refusal.or_else(given)
            };
        }
        self.observer.step(refusal.unwrap_or(Step::Place(square)))?;

        self.tries = (self.tries + 1) % TRIES_A_REPORT;
        if self.tries == 0 {
            self.observer.progress(Progress::at(self.share_before(&A[..=i])))?;
        }
        ControlFlow::Continue(refusal.is_none())
    }

    /// Row i's queen goes on a square that is known to be safe.
    pub fn place(&mut self, A: &[Column], i: usize) -> Flow {
        self.is_safe(A, i, None).map_continue(drop)
    }

    /// The search goes back up to row i, and takes its queen off.
    pub fn backtrack(&mut self, A: &[Column], i: usize) -> Flow {
        self.observer.step(Step::Backtrack(Square::new(i, A[i])))
    }

    pub fn report(&mut self, A: &[Column]) -> Flow {
        self.observer.solution(A)
    }

    /// The share of the search that comes before `prefix`, if each safe square
    /// of a row leads to equally much work.
    #[cold]
    fn share_before(&self, prefix: &[Column]) -> f64 {
        let (mut open, mut before, mut width) = (self.open.clone(), 0.0, 1.0);
        for (row, &column) in prefix.iter().enumerate() {
            width /= f64::from(open[row].count_ones().max(1));
            before += width * f64::from((open[row] & ((1 << column) - 1)).count_ones());
            Problem::settle(&mut open, Square::new(row, column));
        }
        before
    }
}
