//! The fast listing, in lexicographic order on any number of threads.
//!
//! ```text
//!   first rows    walked in order; a prefix that cannot be completed is skipped
//!   last rows     a unit of work: swept with vectors, then sorted
//! ```
//!
//! On a large board nearly all early prefixes are dead ends, and backtracking
//! spends its time in them. Asking the constraint search first avoids that.

use std::cell::RefCell;
use std::ops::ControlFlow;

use fearless_simd::dispatch;

use super::bitmask;
use super::fail_first::FailFirst;
use super::rng::Rng;
use super::sweep::{self, Path, Sweep};
use crate::board::{LineSet, all_lines, members};
use crate::observer::{GO_ON, Pulse};
use crate::parallel::{Crew, Event, Outlet};
use crate::{Backend, Column, Flow, Observer, Problem, Progress, Square};

/// The most solutions in one message, which bounds a listing's memory.
const MOST_PATHS: usize = 1 << 14;

/// Queens on the first rows.
#[derive(Clone)]
struct Prefix {
    /// For every row, the squares left open; for the first rows, just their queens.
    open: Vec<LineSet>,
    rows: usize,
}

impl Prefix {
    /// The longer prefixes that leave every row a square, from left to right.
    fn extensions(&self) -> impl Iterator<Item = Self> {
        let extend = |column| {
            let mut open = self.open.clone();
            Problem::settle(&mut open, Square::new(self.rows, column));
            Self {
                open,
                rows: self.rows + 1,
            }
        };
        members(self.open[self.rows])
            .map(extend)
            .filter(|prefix| !prefix.open.contains(&0))
    }

    fn rows_left(&self) -> usize {
        self.open.len() - self.rows
    }

    fn free_columns(&self) -> LineSet {
        self.open[..self.rows]
            .iter()
            .fold(all_lines(self.open.len()), |free, queen| free ^ queen)
    }
}

/// Walks the prefixes that leave `rows_left` rows, in lexicographic order.
struct Walk {
    waiting: Vec<Prefix>,
    rows_left: usize,
    search: FailFirst,
    rng: Rng,
    /// The last solution that the search found. Its prefixes need no new search.
    witness: Option<Vec<Column>>,
}

impl Walk {
    fn new(root: Prefix, rows_left: usize, backend: Backend) -> Self {
        let search = FailFirst::new(root.open.len(), backend);
        Self {
            waiting: vec![root],
            rows_left,
            search,
            rng: Rng::new(0),
            witness: None,
        }
    }

    fn next(&mut self, pulse: Pulse) -> ControlFlow<(), Option<Prefix>> {
        while let Some(prefix) = self.waiting.pop() {
            pulse(0.0)?;
            if prefix.rows_left() <= self.rows_left {
                return ControlFlow::Continue(Some(prefix));
            }
            let fits = |columns: &Vec<Column>| {
                columns
                    .iter()
                    .zip(&prefix.open)
                    .all(|(c, open)| open >> c & 1 == 1)
            };
            if !self.witness.as_ref().is_some_and(fits) {
                match self
                    .search
                    .find(&prefix.open, &mut self.rng, false, pulse)?
                {
                    None => continue,
                    solution => self.witness = solution,
                }
            }
            let before = self.waiting.len();
            self.waiting.extend(prefix.extensions());
            self.waiting[before..].reverse();
        }
        ControlFlow::Continue(None)
    }
}

/// The solutions that start with a prefix.
struct Batch {
    prefix: Prefix,
    paths: Vec<Path>,
}

impl Batch {
    fn report(&self, observer: &mut impl Observer) -> Flow {
        let mut free = [0; sweep::MAX_ROWS];
        free.iter_mut()
            .zip(members(self.prefix.free_columns()))
            .for_each(|(slot, c)| *slot = c);
        let mut columns: Vec<_> = self
            .prefix
            .open
            .iter()
            .map(|row| row.trailing_zeros() as Column)
            .collect();
        for &(mut path) in &self.paths {
            for column in &mut columns[self.prefix.rows..] {
                path = path.rotate_left(4);
                *column = free[path as usize % 16];
            }
            observer.solution(&columns)?;
        }
        GO_ON
    }
}

thread_local! {
    static SWEEP: RefCell<Sweep> = RefCell::new(Sweep::new());
}

/// Sends the solutions that start with `prefix`, in order.
fn complete(prefix: Prefix, backend: Backend, outlet: &mut dyn Outlet<Batch>) -> Flow {
    let (rows, free) = (&prefix.open[prefix.rows..], prefix.free_columns());
    let paths = if prefix.open.len() <= sweep::MAX_N && backend.can_shuffle() {
        SWEEP.with_borrow_mut(
            |sweep| dispatch!(backend.level, simd => sweep.paths(simd, rows, free, MOST_PATHS)),
        )
    } else {
        bitmask::paths(rows, free, MOST_PATHS)
    };
    match paths {
        Some(paths) if paths.is_empty() => GO_ON,
        Some(paths) => outlet.send(Batch { prefix, paths }),
        None => prefix
            .extensions()
            .try_for_each(|prefix| complete(prefix, backend, outlet)),
    }
}

/// Hands `observer` every solution on the `open` squares.
pub fn list(
    open: Vec<LineSet>,
    threads: usize,
    backend: Backend,
    observer: &mut impl Observer,
) -> Flow {
    // The larger the board, the fewer ways there are to fill its last rows.
    // These sizes keep a unit near a millisecond.
    let rows_left = match open.len() {
        ..=15 => 12,
        16..=18 => 13,
        19..=21 => 14,
        22..=24 => 15,
        _ => sweep::MAX_ROWS,
    };
    list_in_units(open, rows_left, threads, backend, observer)
}

/// The same, with units of `rows_left` rows.
pub(super) fn list_in_units(
    open: Vec<LineSet>,
    rows_left: usize,
    threads: usize,
    backend: Backend,
    observer: &mut impl Observer,
) -> Flow {
    let threads = if open.len() <= rows_left { 1 } else { threads };
    let mut walk = Walk::new(Prefix { open, rows: 0 }, rows_left, backend);
    Crew {
        threads,
        units_ahead: threads.max(128),
    }
    .run(
        |pulse| walk.next(pulse),
        |prefix, outlet| complete(prefix, backend, outlet),
        |event| match event {
            Event::Message(batch) => batch.report(observer),
            Event::Done(_) => observer.progress(Progress::default()),
        },
    )
}
