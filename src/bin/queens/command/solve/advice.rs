//! Adds to the library's error the flags that would avoid it. The library knows nothing of flags.
//!
//! The advice must not suggest a request that would be refused too, so it looks at the limits first.

use anyhow::anyhow;
use queens::{Error, Estimate, Problem, Search};

use crate::command::mode::{Mode, Pick};

/// Returns `error` with a fix added, if there is a known one.
pub fn add(error: anyhow::Error, mode: &Mode, problem: &Problem) -> anyhow::Error {
    let fix = match error.downcast_ref() {
        Some(&Error::TooLarge { limit, .. }) => return too_large(limit, mode, problem),
        Some(Error::UniqueNeedsOpenBoard) => "leave out --unique",
        Some(Error::EstimateNeedsOpenBoard) if Search::new(problem).check_count().is_ok() => {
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
        Mode::Print(Pick::InOrder { .. }) if n <= Search::MAX_SEARCHED_N => {
            ("listing", use_any + " with the same squares")
        }
        Mode::Print(Pick::MinConflicts { .. }) => {
            ("min-conflicts", "leave out --algorithm and --seed".into())
        }
        Mode::Count | Mode::LongCount { .. } if problem.is_open() && n <= Estimate::MAX_N => {
            ("this count", format!("for the approximate number, run `queens -n {n} --estimate`"))
        }
        Mode::Print(Pick::InOrder { .. } | Pick::Any | Pick::Random { .. })
        | Mode::Count
        | Mode::LongCount { .. }
        | Mode::Estimate { .. } => ("this request", "use a smaller n".into()),
    };
    anyhow!("n = {n} is too large: the limit for {task} is {limit}; {fix}")
}
