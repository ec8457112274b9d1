//! Finds solutions one at a time, or proves that there is none, by the search that
//! suits the number of rows that still need a queen.
//!
//! | Rows without a queen | Start with |
//! |---|---|
//! | All, on a board without blocked squares | `construction.rs` |
//! | Up to 64 | `fail_first.rs` |
//! | More | `large.rs`, which uses `local.rs` and `wide.rs` |
//!
//! `remainder.rs` defines the words *free*, *open* and *rank*.

pub mod columns;
mod construction;
pub mod fail_first;
mod geometry;
mod large;
mod local;
mod matching;
mod position;
pub mod puzzle;
pub mod remainder;
pub mod wide;

use self::columns::Columns;
use self::fail_first::FailFirst;
use self::geometry::Geometry;
use self::remainder::Remainder;
use self::wide::Wide;
use super::budget::Budget;
use crate::backend::Backend;
use crate::board::{Column, LineSet, MAX_LINES, Problem};
use crate::error::{Error, within_limit};
use crate::observer::{Method, Observer};
use crate::rng::Rng;

/// The largest n that is searched. The formula has no such limit.
pub const MAX_SEARCHED_N: usize = 100_000_000;

/// The memory that a search of a large board needs, for each row.
const BYTES_PER_QUEEN: usize = 24;

/// One solution, the same each time, or `None` if there is provably none.
pub fn any(
    problem: &Problem,
    backend: Backend,
    observer: &mut dyn Observer,
) -> Result<Option<Columns>, Error> {
    let n = problem.n();
    if problem.is_open() && n >= construction::MIN_N {
        observer.method(Method::Construction);
        return Ok(Some(Columns::Formula { n }));
    }
    check_size(n)?;
    if let Some(solution) = construction::try_to_solve(problem) {
        observer.method(Method::Construction);
        return Ok(Some(Columns::stored(solution)));
    }
    let finder = Finder::new(problem, backend)?;
    let budget = &mut Budget::unlimited(observer);
    let solution = finder.find(&mut Rng::new(0), false, budget)?;
    Ok(solution.map(Columns::stored))
}

/// Fails if n is too large to search, or too large for this machine's memory.
///
/// It reserves all the memory once and frees it again. A failure here can be
/// reported, but a failure during the search would abort the program.
fn check_size(n: usize) -> Result<(), Error> {
    within_limit(n, MAX_SEARCHED_N)?;
    let bytes = n * BYTES_PER_QUEEN;
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes).map_err(|_| Error::OutOfMemory { bytes })?;
    // Without this, the compiler could leave out the unused allocation.
    std::hint::black_box(probe);
    Ok(())
}

/// A quick test for boards with up to 64 free rows. If not even rooks fit on the open
/// squares, there is no solution. A search could take for ever to find that out.
pub fn rooks_fit(problem: &Problem) -> bool {
    problem.is_open() || Wide::new(&Remainder::of(problem), MAX_LINES).rooks_fit()
}

/// A problem, made ready for any number of searches.
pub struct Finder<'a> {
    pub remainder: Remainder<'a>,
    /// `None` unless there are 1 to 64 free rows.
    pub small: Option<SmallBoard>,
}

/// The free rows and columns as a board of their own, for the fast constraint search.
pub struct SmallBoard {
    /// The open squares of each free row, as a set of column ranks.
    pub open: Vec<LineSet>,
    geometry: Geometry,
    backend: Backend,
}

impl SmallBoard {
    fn of(remainder: &Remainder, backend: Backend) -> Self {
        let mut open = remainder.open_squares();
        if !rooks_fit(remainder.problem) {
            // With no open square, every search ends at once.
            open.fill(0);
        }
        Self { open, geometry: Geometry::of(remainder), backend }
    }

    /// A new search of this board.
    pub fn search(&self) -> FailFirst {
        FailFirst::with_geometry(self.open.len(), self.geometry.clone(), self.backend)
    }
}

impl<'a> Finder<'a> {
    pub fn new(problem: &'a Problem, backend: Backend) -> Result<Self, Error> {
        check_size(problem.n())?;
        let remainder = Remainder::of(problem);
        let small = match remainder.rows.len() {
            1..=MAX_LINES => Some(SmallBoard::of(&remainder, backend)),
            _ => None,
        };
        Ok(Self { remainder, small })
    }

    /// A solution that depends on `rng`, though not all are equally likely.
    /// `None` if there is provably none.
    pub fn find_shuffled(
        &self,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Column>>, Error> {
        self.find(rng, true, budget)
    }

    /// `shuffled` is for [`FailFirst::find`]. The search of a large board is always in random order.
    fn find(
        &self,
        rng: &mut Rng,
        shuffled: bool,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Column>>, Error> {
        let Some(small) = &self.small else {
            return large::find(&self.remainder, wide::MAX_ROWS, rng, budget);
        };
        budget.report_method(Method::ConstraintSearch);
        let mut search = small.search();
        let work = search.work_per_report();
        let ranks = budget.run(work, |report_progress| {
            search.find(&small.open, rng, shuffled, report_progress)
        })?;
        Ok(ranks.map(|ranks| self.remainder.solution_by_rank(ranks)))
    }
}

#[cfg(test)]
mod tests;
