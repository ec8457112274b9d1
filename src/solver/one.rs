//! Finds one solution of any problem, or proves that there is none, by the
//! search that suits its size.

use std::ops::ControlFlow;

use super::fail_first::FailFirst;
use super::remainder::Remainder;
use super::rng::Rng;
use super::wide::{self, Verdict, Wide};
use super::{construction, local};
use crate::error::{stopped, within_limit};
use crate::observer::Pulse;
use crate::{Backend, Column, Error, Problem};

/// The largest n that is searched, at about 22 bytes a queen.
const MAX_SEARCHED_N: usize = 100_000_000;

/// Rounds of local search after which a board too large for the exhaustive
/// search is given up.
const MOST_ROUNDS: u32 = 6;

/// A solution, or `None` if there is provably none. With `shuffled`, any
/// solution can come out, as `rng` has it.
pub fn find(
    problem: &Problem,
    rng: &mut Rng,
    shuffled: bool,
    backend: Backend,
    pulse: Pulse,
) -> Result<Option<Vec<Column>>, Error> {
    within_limit(
        problem.n(),
        MAX_SEARCHED_N,
        "a random or constrained solution",
    )?;
    if !shuffled && let Some(solution) = construction::fitting(problem) {
        return Ok(Some(solution));
    }
    if problem.n() > super::MAX_N {
        return find_large(problem, rng, pulse);
    }
    if !rooks_fit(problem) {
        return Ok(None);
    }
    stopped(FailFirst::new(problem.n(), backend).find(
        &problem.open_squares(),
        rng,
        shuffled,
        pulse,
    ))
}

/// A quick test that rules out some small boards on which a search would never end.
pub fn rooks_fit(problem: &Problem) -> bool {
    problem.is_open() || Wide::new(&Remainder::of(problem)).rooks_fit()
}

/// Local search solves loose boards at once, but proves nothing. The exhaustive
/// search is the other way round. They take turns, with growing budgets.
pub(super) fn find_large(
    problem: &Problem,
    rng: &mut Rng,
    pulse: Pulse,
) -> Result<Option<Vec<Column>>, Error> {
    let remainder = Remainder::of(problem);
    let (rows, mut exhaustive) = (remainder.rows.len(), None);
    for round in 0.. {
        let budget = |base: usize| base.saturating_mul(1 << round.min(30));
        let swaps = budget((2000 * rows).min(1 << 21));
        if let Some(columns) = stopped(local::search(&remainder, swaps, rng, pulse))? {
            return Ok(Some(remainder.solution(&columns)));
        }
        if round == 0 {
            // Part of the construction is a very tight puzzle, and a likely one to be set.
            if let Some(solution) = construction::fitting(problem) {
                return Ok(Some(solution));
            }
            exhaustive = (rows <= wide::MAX_ROWS).then(|| Wide::new(&remainder));
            if remainder.has_empty_line()
                || exhaustive.as_ref().is_some_and(|wide| !wide.rooks_fit())
            {
                return Ok(None);
            }
        }
        let verdict = match &mut exhaustive {
            Some(wide) => wide.search(budget(20 * rows), rng, pulse),
            None if round == MOST_ROUNDS => break,
            None => ControlFlow::Continue(Verdict::Unfinished),
        };
        match stopped(verdict)? {
            Verdict::Solved(columns) => return Ok(Some(remainder.solution(&columns))),
            Verdict::Impossible => return Ok(None),
            Verdict::Unfinished => {}
        }
    }
    Err(Error::Undecided {
        rows,
        limit: wide::MAX_ROWS,
    })
}
