//! The fast listing as an iterator. It searches the next unit of work when it has no solution left to return.

use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::{fmt, vec};

use super::prefix::Prefix;
use super::sweep::Path;
use super::units::{self, Batch, PathReader, Units};
use crate::backend::Backend;
use crate::board::{Column, Problem};
use crate::observer::CONTINUE;
use crate::solver::find;

/// A unit's prefix has at least this many rows, so that the first
/// solution of a small board does not wait for all the others.
const MIN_PREFIX_ROWS: usize = 2;

/// Every solution in lexicographic order, from [`Problem::solutions`].
///
/// It searches only when it is asked for more, starts no thread, and holds less than a megabyte.
#[must_use = "nothing is searched until the iterator is used"]
pub struct Solutions {
    units: Units,
    backend: Backend,
    /// What is left of the current unit.
    paths: vec::IntoIter<Path>,
    reader: PathReader,
}

impl Solutions {
    /// For n up to 64.
    pub(crate) fn new(problem: &Problem, backend: Backend) -> Self {
        let n = problem.n();
        let rows_left = units::rows_per_unit(n).min(n.saturating_sub(MIN_PREFIX_ROWS)).max(1);
        Self::in_units(problem, rows_left, backend)
    }

    /// The same as [`Self::new`], with units of `rows_left` rows.
    pub(super) fn in_units(problem: &Problem, rows_left: usize, backend: Backend) -> Self {
        let mut waiting = Vec::new();
        if find::rooks_fit(problem) {
            waiting.push(Prefix::empty(problem.open_squares()));
        }
        Self {
            units: Units::new(problem.n(), waiting, rows_left, backend),
            backend,
            paths: vec::IntoIter::default(),
            reader: PathReader::default(),
        }
    }

    /// The solutions of the next unit, which may have none. `None` after the last unit.
    fn next_batch(&mut self) -> Option<Batch> {
        loop {
            let ControlFlow::Continue(Some(unit)) = self.units.next(&mut |_| CONTINUE) else {
                return None;
            };
            match Batch::of(unit, self.backend) {
                Ok(batch) => return Some(batch),
                Err(too_large) => too_large.branch_onto(&mut self.units.waiting),
            }
        }
    }
}

impl Iterator for Solutions {
    type Item = Vec<Column>;

    #[inline]
    fn next(&mut self) -> Option<Vec<Column>> {
        loop {
            if let Some(path) = self.paths.next() {
                return Some(self.reader.solution(path).to_vec());
            }
            let batch = self.next_batch()?;
            self.reader = PathReader::new(&batch.prefix);
            self.paths = batch.paths.into_iter();
        }
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
