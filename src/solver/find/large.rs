//! One solution of a board with more than 64 free rows.
//!
//! Local search solves loose boards at once, but proves nothing. The exhaustive
//! search is the other way round. They take turns, with growing budgets.
//!
//! The exhaustive search takes only a *core* of tight lines, where a contradiction is
//! likeliest. If it fills those, local search tries the rest. If that fails, the core grows.

use super::remainder::Remainder;
use super::wide::{Ending, Wide};
use super::{construction, local};
use crate::board::Column;
use crate::error::{Error, stopped};
use crate::observer::{Method, Observer, Progress};
use crate::rng::Rng;

/// The first core has the lines with no more open squares than this.
const TIGHT: usize = 64;

/// With a core that can grow no more, this many rounds may come no nearer.
const MOST_IDLE_ROUNDS: u32 = 2;

/// The exhaustive search holds no more squares than `most_rows` free rows have.
pub fn find(
    remainder: &Remainder,
    most_rows: usize,
    rng: &mut Rng,
    observer: &mut dyn Observer,
) -> Result<Option<Vec<Column>>, Error> {
    let rows = remainder.rows.len();
    let mut swaps = (2000 * rows).min(1 << 21);
    let mut unplaced = match local_search(remainder, swaps, rng, observer)? {
        Ok(solution) => return Ok(Some(solution)),
        Err(unplaced) => unplaced,
    };
    // Part of the construction is a very tight puzzle, and a likely one to be set.
    if let Some(solution) = construction::fitting(remainder.problem) {
        observer.method(Method::Construction);
        return Ok(Some(solution));
    }
    let loosest = (most_rows.pow(2) / rows.max(1)).max(TIGHT);
    let mut most_squares = TIGHT;
    let mut core = Wide::new(remainder, most_squares);
    let mut is_new = true;
    let mut idle_rounds = 0;
    for round in 0.. {
        observer.method(Method::ConstraintSearch);
        if std::mem::take(&mut is_new) && !core.rooks_fit() {
            return Ok(None);
        }
        // A step costs about as much as there are lines.
        let steps = 10 * core.lines() + (1 << 21) / (core.lines() + 1);
        let steps = steps.saturating_mul(1 << round.min(20));
        let verdict =
            stopped(core.search(steps, rng, &mut |_| observer.progress(Progress::default())))?;
        let rest = match &verdict {
            Ending::Impossible => return Ok(None),
            Ending::Solved(queens) => &Remainder::after(remainder.problem, queens),
            Ending::Unfinished => remainder,
        };
        swaps = swaps.saturating_mul(2);
        let nearest = unplaced;
        match local_search(rest, swaps, rng, observer)? {
            Ok(solution) => return Ok(Some(solution)),
            Err(_) if matches!(verdict, Ending::Unfinished) && core.lines() <= 2 * most_rows => {
                continue;
            }
            Err(left) => unplaced = left.min(nearest),
        }
        if most_squares < loosest {
            most_squares = loosest.min(8 * most_squares);
            core = Wide::new(remainder, most_squares);
            is_new = true;
        }
        idle_rounds = if unplaced < nearest { 0 } else { idle_rounds + 1 };
        if rows > most_rows && idle_rounds > MOST_IDLE_ROUNDS {
            break;
        }
    }
    Err(Error::Undecided { rows, limit: most_rows })
}

fn local_search(
    remainder: &Remainder,
    swaps: usize,
    rng: &mut Rng,
    observer: &mut dyn Observer,
) -> Result<local::Attempt, Error> {
    if !remainder.rows.is_empty() {
        observer.method(Method::LocalSearch);
    }
    stopped(local::search(remainder, swaps, rng, &mut |_| observer.progress(Progress::default())))
}
