//! Cuts a listing into units of work, and finds the solutions of one unit.

use std::cell::RefCell;
use std::ops::ControlFlow;

use fearless_simd::dispatch;

use super::bitmask;
use super::prefix::Prefix;
use super::sweep::{self, Path, Sweep};
use crate::backend::Backend;
use crate::board::{Column, LineSet, Packed, all_lines, members};
use crate::observer::{CONTINUE, Flow, Observer, ProgressCallback};
use crate::rng::Rng;
use crate::solver::find::fail_first::FailFirst;

/// The most solutions in one batch, which bounds a listing's memory.
const MOST_PATHS: usize = 1 << 14;

/// How many last rows make a unit of about a millisecond. The larger
/// the board, the fewer ways there are to fill its last rows.
pub fn rows_a_unit(n: usize) -> usize {
    match n {
        ..=15 => 12,
        16..=18 => 13,
        19..=21 => 14,
        22..=24 => 15,
        _ => sweep::MAX_ROWS,
    }
}

/// The units of a listing in lexicographic order: the prefixes that leave `rows_left` rows.
pub struct Units {
    /// A stack of what is still to be listed, the first on top.
    pub waiting: Vec<Prefix>,
    rows_left: usize,
    search: FailFirst,
    rng: Rng,
    /// The last solution that the search found. Its prefixes need no new search.
    witness: Option<Vec<Column>>,
}

impl Units {
    pub fn new(n: usize, waiting: Vec<Prefix>, rows_left: usize, backend: Backend) -> Self {
        let search = FailFirst::new(n, backend);
        Self { waiting, rows_left, search, rng: Rng::new(0), witness: None }
    }

    pub fn next(&mut self, report_progress: ProgressCallback) -> ControlFlow<(), Option<Prefix>> {
        while let Some(prefix) = self.waiting.pop() {
            report_progress(0.0)?;
            if prefix.rows_left() <= self.rows_left {
                return ControlFlow::Continue(Some(prefix));
            }
            if !self.witness.as_ref().is_some_and(|witness| fits(witness, &prefix.open)) {
                match self.search.find(&prefix.open, &mut self.rng, false, report_progress)? {
                    None => continue,
                    solution => self.witness = solution,
                }
            }
            prefix.branch_onto(&mut self.waiting);
        }
        ControlFlow::Continue(None)
    }
}

/// Whether every queen of `solution` is on an `open` square.
fn fits(solution: &[Column], open: &[LineSet]) -> bool {
    solution.iter().zip(open).all(|(column, row)| row >> column & 1 == 1)
}

/// The solutions that start with a prefix.
pub struct Batch {
    pub prefix: Prefix,
    pub paths: Vec<Path>,
}

impl Batch {
    /// The solutions of `prefix` in order. If they are too many for one batch, the prefix comes back.
    pub fn of(prefix: Prefix, backend: Backend) -> Result<Self, Prefix> {
        let Some(mut paths) = paths(&prefix, MOST_PATHS, backend) else {
            return Err(prefix);
        };
        paths.sort_unstable();
        Ok(Self { prefix, paths })
    }

    /// For a board of up to 16, where paths hold the columns themselves.
    pub fn packed(self) -> Vec<Packed> {
        let rows = self.prefix.rows;
        let queens = self.prefix.open[..rows].iter().zip(1..);
        let start: u64 =
            queens.map(|(queen, row)| u64::from(queen.trailing_zeros()) << (64 - 4 * row)).sum();
        self.paths.into_iter().map(|path| Packed(start | path >> (4 * rows))).collect()
    }

    pub fn report(self, observer: &mut impl Observer) -> Flow {
        let n = self.prefix.open.len();
        if n <= Packed::MAX_N {
            return observer.solutions(n, &self.packed());
        }
        let mut reader = PathReader::new(&self.prefix);
        for &path in &self.paths {
            observer.solution(reader.solution(path))?;
        }
        CONTINUE
    }
}

/// Turns the paths of one prefix into whole solutions.
#[derive(Default)]
pub struct PathReader {
    /// The prefix's queens, and then those of the last path.
    columns: Vec<Column>,
    prefix_rows: usize,
    /// The column that each four bits of a path stand for.
    column_of: [Column; sweep::MAX_ROWS],
}

impl PathReader {
    pub fn new(prefix: &Prefix) -> Self {
        let mut column_of = [0; sweep::MAX_ROWS];
        for (slot, column) in column_of.iter_mut().zip(members(path_columns(prefix))) {
            *slot = column;
        }
        let columns = prefix.open.iter().map(|row| row.trailing_zeros() as Column).collect();
        Self { columns, prefix_rows: prefix.rows, column_of }
    }

    #[inline]
    pub fn solution(&mut self, mut path: Path) -> &[Column] {
        for column in &mut self.columns[self.prefix_rows..] {
            path = path.rotate_left(4);
            *column = self.column_of[path as usize % 16];
        }
        &self.columns
    }
}

/// The columns among which the paths of `prefix` count: all of them, if four bits can number those.
fn path_columns(prefix: &Prefix) -> LineSet {
    let n = prefix.open.len();
    if n <= Packed::MAX_N { all_lines(n) } else { prefix.free_columns() }
}

thread_local! {
    static SWEEP: RefCell<Sweep> = RefCell::new(Sweep::new());
}

/// The ways to complete `prefix`, in any order. `None` if there are more than `most`.
pub fn paths(prefix: &Prefix, most: usize, backend: Backend) -> Option<Vec<Path>> {
    let rows = &prefix.open[prefix.rows..];
    let free = path_columns(prefix);
    if prefix.open.len() <= sweep::MAX_N && backend.can_shuffle() {
        SWEEP.with_borrow_mut(
            |sweep| dispatch!(backend.level, simd => sweep.paths(simd, rows, free, most)),
        )
    } else {
        bitmask::paths(rows, free, most)
    }
}
