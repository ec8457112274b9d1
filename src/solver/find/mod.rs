//! Finds solutions one at a time, or proves that there is none, by the search that
//! suits the number of rows that still need a queen.

pub mod construction;
pub mod fail_first;
mod geometry;
mod large;
mod local;
pub mod puzzle;
pub mod remainder;
mod wide;

use self::fail_first::FailFirst;
use self::geometry::Geometry;
use self::remainder::Remainder;
use self::wide::Wide;
use crate::backend::Backend;
use crate::board::{Column, LineSet, MAX_LINES, Problem};
use crate::error::{Error, stopped, within_limit};
use crate::observer::{Method, Observer, Progress};
use crate::rng::Rng;
use crate::solver::random::draw::Drawer;

/// The largest n that is searched, and what it takes.
const MAX_SEARCHED_N: usize = 100_000_000;
const BYTES_A_QUEEN: usize = 24;

/// A run of draws first lists every solution, if the queens that this places, times the free rows,
/// stay under this. That takes a few hundredths of a second, which is too long for a single draw.
const LIST_WORK: u64 = 16_000_000;

/// The same solution each time, or `None` if there is provably none.
pub fn any(
    problem: &Problem,
    backend: Backend,
    observer: &mut dyn Observer,
) -> Result<Option<Vec<Column>>, Error> {
    check_size(problem.n())?;
    if let Some(solution) = construction::fitting(problem) {
        observer.method(Method::Construction);
        return Ok(Some(solution));
    }
    Finder::new(problem, backend).find(&mut Rng::new(0), false, observer)
}

/// Hands `observer` random solutions until it stops, which is an error here.
pub fn random(
    problem: &Problem,
    rng: &mut Rng,
    backend: Backend,
    observer: &mut dyn Observer,
) -> Result<(), Error> {
    check_size(problem.n())?;
    let mut drawer = Drawer::new(Finder::new(problem, backend), LIST_WORK, rng, observer)?;
    while let Some(solution) = drawer.draw(rng, observer)? {
        stopped(observer.solution(&solution))?;
        stopped(observer.progress(Progress::default()))?;
    }
    Ok(())
}

/// One random solution, or `None` if there is provably none.
pub fn draw(
    problem: &Problem,
    rng: &mut Rng,
    backend: Backend,
    observer: &mut dyn Observer,
) -> Result<Option<Vec<Column>>, Error> {
    Drawer::new(Finder::new(problem, backend), LIST_WORK / 32, rng, observer)?.draw(rng, observer)
}

/// Asks for all the memory at once, for a later refusal would abort the program.
fn check_size(n: usize) -> Result<(), Error> {
    within_limit(n, MAX_SEARCHED_N)?;
    let bytes = n * BYTES_A_QUEEN;
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes).map_err(|_| Error::OutOfMemory { bytes })?;
    std::hint::black_box(probe);
    Ok(())
}

/// A quick test that rules out some small boards on which a search would never end.
pub fn rooks_fit(problem: &Problem) -> bool {
    problem.is_open() || Wide::new(&Remainder::of(problem), MAX_LINES).rooks_fit()
}

pub struct Finder<'a> {
    pub remainder: Remainder<'a>,
    /// The search and the open squares, if the free rows are few enough for it.
    pub small: Option<(FailFirst, Vec<LineSet>)>,
}

impl<'a> Finder<'a> {
    fn new(problem: &'a Problem, backend: Backend) -> Self {
        let remainder = Remainder::of(problem);
        let rows = remainder.rows.len();
        let small = (1..=MAX_LINES).contains(&rows).then(|| {
            let mut open = remainder.open_squares();
            if !problem.is_open() && !Wide::new(&remainder, MAX_LINES).rooks_fit() {
                open.fill(0);
            }
            (FailFirst::with_geometry(rows, Geometry::of(&remainder), backend), open)
        });
        Self { remainder, small }
    }

    /// Every solution of the remainder, if so much `work` finds them all.
    pub fn all(
        &self,
        work: u64,
        observer: &mut dyn Observer,
    ) -> Result<Option<Vec<Vec<u8>>>, Error> {
        let Some((search, open)) = &self.small else {
            return Ok(self.remainder.rows.is_empty().then(|| vec![Vec::new()]));
        };
        let steps = work / open.len().max(12) as u64;
        // The estimate can be far too high, so only a hopeless case goes untried.
        if search.clone().tree_size(open) > 100.0 * steps as f64 {
            return Ok(None);
        }
        stopped(search.clone().all(open, steps, &mut |_| observer.progress(Progress::default())))
    }

    /// With `shuffled`, any solution can come out, as `rng` has it.
    pub fn find(
        &mut self,
        rng: &mut Rng,
        shuffled: bool,
        observer: &mut dyn Observer,
    ) -> Result<Option<Vec<Column>>, Error> {
        let Some((search, open)) = &mut self.small else {
            return large::find(&self.remainder, wide::MAX_ROWS, rng, observer);
        };
        observer.method(Method::ConstraintSearch);
        let ranks = stopped(
            search.find(open, rng, shuffled, &mut |_| observer.progress(Progress::default())),
        )?;
        Ok(ranks.map(|ranks| self.remainder.solution_by_rank(ranks)))
    }
}

#[cfg(test)]
mod tests;
