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
const MAX_BATCH_LEN: usize = 1 << 14;

/// Returns how many last rows make a unit of about a millisecond. The larger
/// the board, the fewer ways there are to fill its last rows.
pub fn rows_per_unit(n: usize) -> usize {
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
    /// Decides whether a prefix can be completed.
    search: FailFirst,
    rng: Rng,
    /// The last solution that `search` found. A prefix of it needs no new search.
    last_solution: Option<Vec<Column>>,
}

impl Units {
    pub fn new(n: usize, waiting: Vec<Prefix>, rows_left: usize, backend: Backend) -> Self {
        let search = FailFirst::new(n, backend);
        Self { waiting, rows_left, search, rng: Rng::new(0), last_solution: None }
    }

    /// Returns the next unit, or `None` after the last.
    pub fn next(&mut self, report_progress: ProgressCallback) -> ControlFlow<(), Option<Prefix>> {
        while let Some(prefix) = self.waiting.pop() {
            // A listing does not know how much of it is done. This call only lets the caller stop it.
            report_progress(0.0)?;
            if prefix.rows_left() <= self.rows_left {
                return ControlFlow::Continue(Some(prefix));
            }
            if self.has_solution(&prefix, report_progress)? {
                prefix.branch_onto(&mut self.waiting);
            }
        }
        ControlFlow::Continue(None)
    }

    fn has_solution(
        &mut self,
        prefix: &Prefix,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), bool> {
        if let Some(solution) = &self.last_solution
            && fits(solution, &prefix.open)
        {
            return ControlFlow::Continue(true);
        }
        let found = self.search.find(&prefix.open, &mut self.rng, false, report_progress)?;
        if found.is_none() {
            return ControlFlow::Continue(false);
        }
        self.last_solution = found;
        ControlFlow::Continue(true)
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
    /// Finds the solutions of `prefix`, in order. If they are too many for one batch, it returns
    /// `prefix` as the error, so that the caller can split it.
    pub fn of(prefix: Prefix, backend: Backend) -> Result<Self, Prefix> {
        let Some(mut paths) = paths(&prefix, MAX_BATCH_LEN, backend) else {
            return Err(prefix);
        };
        paths.sort_unstable();
        Ok(Self { prefix, paths })
    }

    /// Returns the solutions packed. It is only for n up to 16, where a path holds the columns themselves.
    pub fn packed(self) -> Vec<Packed> {
        let rows = self.prefix.rows;
        let mut first_rows = 0;
        for (row, queen) in self.prefix.open[..rows].iter().enumerate() {
            first_rows |= u64::from(queen.trailing_zeros()) << (60 - 4 * row);
        }
        self.paths.into_iter().map(|path| Packed(first_rows | path >> (4 * rows))).collect()
    }

    /// Gives the solutions to `observer`.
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
    /// The column for each rank that a path can hold.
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
            // This brings the next row's rank to the lowest four bits.
            path = path.rotate_left(4);
            *column = self.column_of[path as usize % 16];
        }
        &self.columns
    }
}

/// Returns the columns that the ranks in a path refer to. Up to n = 16 these are all columns,
/// so that a rank is the column itself. On a larger board they are the columns without a queen.
fn path_columns(prefix: &Prefix) -> LineSet {
    let n = prefix.open.len();
    if n <= Packed::MAX_N { all_lines(n) } else { prefix.free_columns() }
}

thread_local! {
    static SWEEP: RefCell<Sweep> = RefCell::new(Sweep::new());
}

/// Returns the ways to complete `prefix`, in any order, or `None` if there are more than `max_paths`.
pub fn paths(prefix: &Prefix, max_paths: usize, backend: Backend) -> Option<Vec<Path>> {
    let rows = &prefix.open[prefix.rows..];
    let free = path_columns(prefix);
    if prefix.open.len() <= sweep::MAX_N && backend.can_shuffle() {
        SWEEP.with_borrow_mut(
            |sweep| dispatch!(backend.level, simd => sweep.paths(simd, rows, free, max_paths)),
        )
    } else {
        bitmask::paths(rows, free, max_paths)
    }
}
