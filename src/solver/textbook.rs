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

/// Returns the step that says how `attacker` attacks `square`, or `None` if it does not.
#[inline]
fn conflict(square: Square, attacker: Square) -> Option<Step> {
    let line = square.line_to(attacker)?;
    Some(Step::Conflict { square, attacker, line })
}

/// Squares tried between two calls of [`Observer::progress`].
const TRIES_PER_REPORT: u32 = 1 << 16;

/// An algorithm tells the hook about each square that it tries. The hook applies the problem's
/// constraints, and reports the step to the observer.
pub struct Hook<'a, O> {
    problem: &'a Problem,
    open: Vec<LineSet>,
    observer: &'a mut O,
    /// Squares tried since the last progress report.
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
        let mut refusal = attacker.and_then(|j| conflict(square, Square::new(j, A[j])));
        let is_open = (self.open[i] >> A[i]) & 1 == 1;
        if !is_open {
            if self.problem.is_blocked(square) {
                refusal = Some(Step::Blocked(square));
            } else if refusal.is_none() {
                refusal = self.problem.queens().iter().find_map(|&given| conflict(square, given));
            }
        }
        self.observer.step(refusal.unwrap_or(Step::Place(square)))?;

        self.tries = (self.tries + 1) % TRIES_PER_REPORT;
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

    /// `A` is a solution.
    pub fn report(&mut self, A: &[Column]) -> Flow {
        self.observer.solution(A)
    }

    /// Estimates the share of the search that comes before `prefix`. It assumes that each safe
    /// square of a row leads to equally much work.
    #[cold]
    fn share_before(&self, prefix: &[Column]) -> f64 {
        let mut open = self.open.clone();
        let mut share_before = 0.0;
        let mut share_per_square = 1.0;
        for (row, &column) in prefix.iter().enumerate() {
            let squares = open[row].count_ones().max(1);
            let squares_to_the_left = (open[row] & ((1 << column) - 1)).count_ones();
            share_per_square /= f64::from(squares);
            share_before += share_per_square * f64::from(squares_to_the_left);
            Problem::close_attacked_squares(&mut open, Square::new(row, column));
        }
        share_before
    }
}
