//! The fast listing, in lexicographic order on any number of threads.
//!
//! ```text
//!   first rows    walked in order; a prefix that cannot be completed is skipped
//!   last rows     a unit of work: swept with vectors, then sorted
//! ```
//!
//! On a large board nearly all early prefixes are dead ends, and backtracking
//! spends its time in them. Asking the constraint search first avoids that.

mod bitmask;
pub mod images;
pub mod prefix;
pub mod skip;
mod sweep;

use std::cell::RefCell;
use std::ops::ControlFlow;

use fearless_simd::dispatch;

use self::prefix::Prefix;
use self::sweep::{Path, Sweep};
use super::find::fail_first::FailFirst;
use crate::backend::Backend;
use crate::board::{Column, Packed, all_lines, members};
use crate::observer::{Flow, GO_ON, Observer, Progress, Pulse};
use crate::parallel::{Event, Outlet, Pool};
use crate::rng::Rng;

/// The most solutions in one message, which bounds a listing's memory.
const MOST_PATHS: usize = 1 << 14;

/// Walks the prefixes that leave `rows_left` rows, in lexicographic order.
struct Prefixes {
    waiting: Vec<Prefix>,
    rows_left: usize,
    search: FailFirst,
    rng: Rng,
    /// The last solution that the search found. Its prefixes need no new search.
    witness: Option<Vec<Column>>,
}

impl Prefixes {
    fn next(&mut self, pulse: Pulse) -> ControlFlow<(), Option<Prefix>> {
        while let Some(prefix) = self.waiting.pop() {
            pulse(0.0)?;
            if prefix.rows_left() <= self.rows_left {
                return ControlFlow::Continue(Some(prefix));
            }
            let fits = |columns: &Vec<Column>| {
                columns.iter().zip(&prefix.open).all(|(c, open)| open >> c & 1 == 1)
            };
            if !self.witness.as_ref().is_some_and(fits) {
                match self.search.find(&prefix.open, &mut self.rng, false, pulse)? {
                    None => continue,
                    solution => self.witness = solution,
                }
            }
            prefix.branch_onto(&mut self.waiting);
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
    /// On a board of up to 16, where paths hold the columns themselves.
    fn packed(self) -> Vec<Packed> {
        let rows = self.prefix.rows;
        let queens = self.prefix.open[..rows].iter().zip(1..);
        let start: u64 =
            queens.map(|(queen, row)| u64::from(queen.trailing_zeros()) << (64 - 4 * row)).sum();
        self.paths.into_iter().map(|path| Packed(start | path >> (4 * rows))).collect()
    }

    fn report(self, observer: &mut impl Observer) -> Flow {
        let n = self.prefix.open.len();
        if n <= Packed::MAX_N {
            return observer.solutions(n, &self.packed());
        }
        let mut free = [0; sweep::MAX_ROWS];
        free.iter_mut().zip(members(self.prefix.free_columns())).for_each(|(slot, c)| *slot = c);
        let mut columns: Vec<_> =
            self.prefix.open.iter().map(|row| row.trailing_zeros() as Column).collect();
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

/// The ways to complete `prefix`, in any order. `None` if there are more than `most`.
fn paths(prefix: &Prefix, most: usize, backend: Backend) -> Option<Vec<Path>> {
    let n = prefix.open.len();
    let rows = &prefix.open[prefix.rows..];
    let free = if n <= Packed::MAX_N { all_lines(n) } else { prefix.free_columns() };
    if n <= sweep::MAX_N && backend.can_shuffle() {
        SWEEP.with_borrow_mut(
            |sweep| dispatch!(backend.level, simd => sweep.paths(simd, rows, free, most)),
        )
    } else {
        bitmask::paths(rows, free, most)
    }
}

/// Sends the solutions that start with `prefix`, in order.
fn complete(prefix: Prefix, backend: Backend, outlet: &mut dyn Outlet<Batch>) -> Flow {
    match paths(&prefix, MOST_PATHS, backend) {
        Some(paths) if paths.is_empty() => GO_ON,
        Some(mut paths) => {
            paths.sort_unstable();
            outlet.send(Batch { prefix, paths })
        }
        None => prefix.extensions().try_for_each(|prefix| complete(prefix, backend, outlet)),
    }
}

/// Hands `observer` every solution that starts with a prefix of the `waiting` stack.
pub fn list(
    n: usize,
    waiting: Vec<Prefix>,
    threads: usize,
    backend: Backend,
    observer: &mut impl Observer,
) -> Flow {
    // The larger the board, the fewer ways there are to fill its last rows.
    // These sizes keep a unit near a millisecond.
    let rows_left = match n {
        ..=15 => 12,
        16..=18 => 13,
        19..=21 => 14,
        22..=24 => 15,
        _ => sweep::MAX_ROWS,
    };
    list_in_units(n, waiting, rows_left, threads, backend, observer)
}

/// The same, with units of `rows_left` rows.
fn list_in_units(
    n: usize,
    waiting: Vec<Prefix>,
    rows_left: usize,
    threads: usize,
    backend: Backend,
    observer: &mut impl Observer,
) -> Flow {
    let threads = if n <= rows_left { 1 } else { threads };
    let mut walk = Prefixes {
        waiting,
        rows_left,
        search: FailFirst::new(n, backend),
        rng: Rng::new(0),
        witness: None,
    };
    Pool { threads, units_ahead: threads.max(128) }.run(
        |pulse| walk.next(pulse),
        |prefix, outlet| complete(prefix, backend, outlet),
        |event| match event {
            Event::Message(batch) => batch.report(observer),
            Event::Done(_) => observer.progress(Progress::default()),
        },
    )
}

#[cfg(test)]
mod tests;
