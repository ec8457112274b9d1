//! A [`Chain`] that is looked at only while its permutation is a solution.
//!
//! A *step* is a swap, made or refused, after which the permutation is a solution. A step from
//! solution A to B is as likely as one from B to A. So after enough steps, all solutions that the
//! walk can reach are equally likely. The number of steps must be fixed beforehand: a draw that
//! waited for a queen to move would favour the solutions that are easy to reach.

use super::chain::Chain;
use crate::board::{Column, Problem};
use crate::error::Error;
use crate::rng::Rng;
use crate::solver::budget::{Budget, Work};

/// The work of a swap, on a board without blocked squares and on one with them.
const SWAP_WORK: Work = 12;
const SWAP_WORK_WITH_BLOCKS: Work = 16;

/// The work of each call of [`Chain::try_swaps`], apart from its swaps.
const RESUME_WORK: Work = 200;

/// The work to make a chain, and the work that each blocked square adds to it.
const NEW_CHAIN_WORK: Work = 10_000;
const BLOCKED_SQUARE_WORK: Work = 3;

/// The most swaps between two checks of the budget.
const MOST_SWAPS_AT_A_TIME: u64 = 1 << 16;

/// Goals are checked less and less often: the gap grows by one step for each eight that have been
/// taken. That is cheap, and makes the measured number of steps about an eighth too high at most.
const STEPS_PER_SKIPPED_STEP: u64 = 8;
const FEWEST_STEPS_PER_CHECK: u64 = 4;

pub struct Walk {
    chain: Chain,
    /// The chance that a swap which adds one clash is made: see `chain.rs`.
    q: f64,
    swap_work: Work,
}

impl Walk {
    /// A walk from the solution `start`.
    pub fn new(
        problem: &Problem,
        start: &[Column],
        q: f64,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let blocked = problem.blocked().len() as Work;
        budget.spend(NEW_CHAIN_WORK + BLOCKED_SQUARE_WORK * blocked)?;
        let swap_work = if blocked == 0 { SWAP_WORK } else { SWAP_WORK_WITH_BLOCKS };
        Ok(Self { chain: Chain::new(problem, start, Rng::new(rng.word())), q, swap_work })
    }

    /// The column of each free row.
    pub fn columns(&self) -> &[u16] {
        self.chain.columns()
    }

    /// Takes this number of `steps`.
    pub fn advance(&mut self, mut steps: u64, budget: &mut Budget) -> Result<(), Error> {
        while steps > 0 {
            let totals = self.chain.try_swaps(self.q, MOST_SWAPS_AT_A_TIME, steps);
            steps -= totals.solved;
            budget.spend(RESUME_WORK + self.swap_work * totals.swaps)?;
        }
        Ok(())
    }

    /// Walks until each of the `goals` has been met at some step, and returns how many steps
    /// that took. `is_met` is asked about a goal and the [`columns`](Self::columns).
    pub fn steps_to_meet<G>(
        &mut self,
        mut goals: Vec<G>,
        is_met: impl Fn(&G, &[u16]) -> bool,
        budget: &mut Budget,
    ) -> Result<u64, Error> {
        let mut steps = 0;
        while !goals.is_empty() {
            let more_steps = steps / STEPS_PER_SKIPPED_STEP + FEWEST_STEPS_PER_CHECK;
            self.advance(more_steps, budget)?;
            steps += more_steps;
            goals.retain(|goal| !is_met(goal, self.columns()));
        }
        Ok(steps)
    }
}
