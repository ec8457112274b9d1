//! One solution of a board with more than 64 free rows.
//!
//! Local search solves loose boards at once, but cannot prove that there is no solution.
//! The exhaustive search can, but is slow. They take turns, with more work in each round.
//!
//! The exhaustive search fills only a *core*: the rows and columns with few open squares, where a
//! contradiction is most likely. Then local search tries the rest. If that fails, the core grows.

use super::construction;
use super::local::{self, Attempt};
use super::remainder::Remainder;
use super::wide::{self, Ending, Wide};
use crate::board::Column;
use crate::error::Error;
use crate::observer::Method;
use crate::rng::Rng;
use crate::solver::budget::Budget;

/// The first local search gets this many swaps for each free row, up to a limit.
/// That is enough for a board with few constraints.
const FIRST_SWAPS_PER_ROW: usize = 2000;
const MOST_FIRST_SWAPS: usize = 1 << 21;

/// A core that grows takes in the lines with up to this many times as many open squares.
const CORE_GROWTH: usize = 8;

/// On a board too large for the exhaustive search, the turns end after this many rounds in a row
/// in which local search came no nearer to a solution.
const MOST_IDLE_ROUNDS: u32 = 3;

/// A solution, or `None` if there is provably none.
///
/// The exhaustive search holds no more squares than `most_rows` free rows have. With more
/// free rows than that, this can fail with [`Error::Undecided`].
pub fn find(
    remainder: &Remainder,
    most_rows: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Vec<Column>>, Error> {
    let swaps = (FIRST_SWAPS_PER_ROW * remainder.rows.len()).min(MOST_FIRST_SWAPS);
    let unplaced = match local_search(remainder, swaps, rng, budget)? {
        Attempt::Solved(solution) => return Ok(Some(solution)),
        Attempt::Failed { unplaced } => unplaced,
    };
    // People often give some queens of the formula's solution, and local search rarely completes those.
    if let Some(solution) = construction::try_to_solve(remainder.problem) {
        budget.report_method(Method::Construction);
        return Ok(Some(solution));
    }
    take_turns(remainder, most_rows, swaps, unplaced, rng, budget)
}

/// Runs the two searches in turn. The first local search has already tried
/// `swaps` swaps, and has left `fewest_unplaced` queens without a square.
fn take_turns(
    remainder: &Remainder,
    most_rows: usize,
    mut swaps: usize,
    mut fewest_unplaced: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Vec<Column>>, Error> {
    let rows = remainder.rows.len();
    let most_squares = wide::most_squares_per_line(rows, most_rows);
    // The core has the lines with at most this many open squares.
    let mut core_limit = wide::ALWAYS_TIGHT;
    let Some(mut core) = core_if_rooks_fit(remainder, core_limit, budget)? else {
        return Ok(None);
    };
    let mut round = 0;
    let mut idle_rounds = 0;
    let core_can_be_whole_board = rows <= most_rows;
    while core_can_be_whole_board || idle_rounds < MOST_IDLE_ROUNDS {
        budget.report_method(Method::ConstraintSearch);
        let steps = exhaustive_steps(core.tight_lines(), round);
        let ending = budget.run(core.work_per_report(), |report_progress| {
            core.search(steps, rng, report_progress)
        })?;
        round += 1;

        let rest = match &ending {
            Ending::Impossible => return Ok(None),
            Ending::Solved(queens) => &Remainder::after(remainder.problem, queens),
            Ending::Unfinished => remainder,
        };
        swaps = swaps.saturating_mul(2);
        let unplaced = match local_search(rest, swaps, rng, budget)? {
            Attempt::Solved(solution) => return Ok(Some(solution)),
            Attempt::Failed { unplaced } => unplaced,
        };

        // With more steps the exhaustive search may still finish this core, unless
        // the core has more lines than a board of `most_rows` rows and columns.
        let is_core_small = core.tight_lines() <= 2 * most_rows;
        if matches!(ending, Ending::Unfinished) && is_core_small {
            continue;
        }
        if core_limit < most_squares {
            core_limit = most_squares.min(CORE_GROWTH * core_limit);
            match core_if_rooks_fit(remainder, core_limit, budget)? {
                Some(larger) => core = larger,
                None => return Ok(None),
            }
        }
        if unplaced < fewest_unplaced {
            fewest_unplaced = unplaced;
            idle_rounds = 0;
        } else {
            idle_rounds += 1;
        }
    }
    Err(Error::Undecided { rows, limit: most_rows })
}

/// A search of the lines with at most `most_squares` open squares.
/// `None` if not even rooks fit on them, which proves that there is no solution.
fn core_if_rooks_fit<'a>(
    remainder: &'a Remainder,
    most_squares: usize,
    budget: &mut Budget,
) -> Result<Option<Wide<'a>>, Error> {
    budget.report_method(Method::ConstraintSearch);
    let core = Wide::new(remainder, most_squares);
    budget.spend(core.work_to_build())?;
    if core.rooks_fit() { Ok(Some(core)) } else { Ok(None) }
}

/// How many queens the exhaustive search may place in `round`. It doubles with each round.
fn exhaustive_steps(lines: usize, round: u32) -> usize {
    const STEPS_PER_LINE: usize = 10;
    const MOST_DOUBLINGS: u32 = 20;
    // A step looks at every line, so a small core can have many more steps in the same time.
    const LINES_LOOKED_AT: usize = 1 << 21;
    let first_round = STEPS_PER_LINE * lines + LINES_LOOKED_AT / (lines + 1);
    first_round.saturating_mul(1 << round.min(MOST_DOUBLINGS))
}

fn local_search(
    remainder: &Remainder,
    swaps: usize,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Attempt, Error> {
    if !remainder.rows.is_empty() {
        budget.report_method(Method::LocalSearch);
    }
    budget.run(local::WORK_PER_REPORT, |report_progress| {
        local::search(remainder, swaps, rng, report_progress)
    })
}
