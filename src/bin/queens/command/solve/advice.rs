//! Adds to a library's error the flags that would avoid it. The library knows nothing of flags.

use anyhow::anyhow;
use queens::{Error, Problem};

use crate::command::mode::{Mode, Pick};

// The largest n for each request that the advice suggests. It must not suggest one that would be refused.
const MAX_ANY_WITH_CONSTRAINTS: usize = 100_000_000;
const MAX_ESTIMATE: usize = 1000;
const MAX_COUNT_WITH_CONSTRAINTS: usize = 64;

/// Returns `error` with a fix added, if there is a known one.
pub fn add(error: anyhow::Error, mode: &Mode, problem: &Problem) -> anyhow::Error {
    let fix = match error.downcast_ref() {
        Some(&Error::TooLarge { limit, .. }) => return too_large(limit, mode, problem),
        Some(Error::UniqueNeedsOpenBoard) => "leave out --unique",
        Some(Error::EstimateNeedsOpenBoard) if problem.n() <= MAX_COUNT_WITH_CONSTRAINTS => {
            "use --count instead"
        }
        Some(Error::Undecided { .. }) => "try --random with different values of --seed",
        Some(Error::NoFairDraw) => "for one solution, use --any instead of --random",
        Some(Error::OutOfMoves { .. }) => "for a complete search, leave out --algorithm and --seed",
        _ => return error,
    };
    anyhow!("{error}; {fix}")
}

fn too_large(limit: usize, mode: &Mode, problem: &Problem) -> anyhow::Error {
    let n = problem.n();
    let use_any = format!("for one solution, run `queens -n {n} --any -f columns`");
    let (task, fix) = match mode {
        Mode::Print(Pick::InOrder { .. }) if problem.is_open() => ("listing", use_any),
        Mode::Print(Pick::InOrder { .. }) if n <= MAX_ANY_WITH_CONSTRAINTS => {
            ("listing", use_any + " with the same squares")
        }
        Mode::Print(Pick::MinConflicts { .. }) => {
            ("min-conflicts", "leave out --algorithm and --seed".into())
        }
        Mode::Count | Mode::LongCount { .. } if problem.is_open() && n <= MAX_ESTIMATE => {
            ("this count", format!("for the approximate number, run `queens -n {n} --estimate`"))
        }
        _ => ("this request", "use a smaller n".into()),
    };
    anyhow!("n = {n} is too large: the limit for {task} is {limit}; {fix}")
}
