//! Counts the solutions that a rotation maps to themselves. With these, the
//! number of symmetry classes follows from the total (Burnside's lemma).

use std::ops::ControlFlow;

use crate::board::symmetry::Symmetry;
use crate::board::{LineSet, Square, all_lines, members};
use crate::observer::{Flow, ProgressCallback};
use crate::parallel;

/// The largest n: a set of rows or of columns has 32 bits here.
const MAX_SIZE: usize = 32;

/// A smaller board is counted on one thread, because starting more takes longer.
const MIN_N_FOR_THREADS: usize = 16;

/// A unit of work leaves at least this many rows of the lower half to its search.
const MIN_ROWS_PER_UNIT: usize = 8;

/// Splitting the search on this many more rows gives enough units for the threads.
const MAX_EXTRA_SPLITS: usize = 4;

/// The rows, columns and diagonals that have a queen, a bit for each.
#[derive(Clone, Copy, Default)]
struct Occupied {
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

impl Occupied {
    /// The four lines through `queen`.
    fn by(queen: Square, n: usize) -> Self {
        Self {
            rows: 1 << queen.row,
            columns: 1 << queen.column,
            rising: 1 << queen.rising(),
            falling: 1 << queen.falling(n),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }

    /// The squares of `row` that are on an occupied column or diagonal.
    fn attacked(self, row: usize, n: usize) -> LineSet {
        LineSet::from(self.columns) | (self.rising >> row) | (self.falling >> (n - 1 - row))
    }
}

/// A search that places a whole *orbit* at a time: a queen and its images under the rotation.
struct Orbits {
    n: usize,
    /// For each row and column, the lines that the orbit of that square occupies.
    lines: [[Occupied; MAX_SIZE]; MAX_SIZE],
    /// For each row, the squares that do not attack their own images.
    usable: [LineSet; MAX_SIZE],
}

impl Orbits {
    fn new(n: usize, rotation: Symmetry) -> Self {
        let mut orbits =
            Self { n, lines: [[Occupied::default(); MAX_SIZE]; MAX_SIZE], usable: [0; MAX_SIZE] };
        for row in 0..n {
            for column in 0..n {
                if let Some(lines) = orbit_lines(Square::new(row, column), rotation, n) {
                    orbits.lines[row][column] = lines;
                    orbits.usable[row] |= 1 << column;
                }
            }
        }
        orbits
    }

    /// The next row to fill and its safe squares, or `None` if the board is full.
    ///
    /// It is the empty row nearest the middle, which has the fewest safe squares. The
    /// queens are symmetric, so the images of a safe square are safe too.
    fn next_row(&self, occupied: Occupied) -> Option<(usize, LineSet)> {
        let middle = self.n / 2;
        let row = middle + (occupied.rows >> middle).trailing_ones() as usize;
        if row >= self.n {
            return None;
        }
        Some((row, self.usable[row] & !occupied.attacked(row, self.n)))
    }

    /// Each way to add one orbit, with the next row's queen in one of `columns`.
    /// A full board is returned as it is.
    fn extensions(&self, occupied: Occupied, columns: LineSet) -> Vec<Occupied> {
        let Some((row, safe)) = self.next_row(occupied) else {
            return vec![occupied];
        };
        members(safe & columns).map(|column| occupied.union(self.lines[row][column])).collect()
    }

    /// The number of ways to fill the rest of the board.
    fn count(&self, occupied: Occupied) -> u64 {
        let Some((row, safe)) = self.next_row(occupied) else {
            return 1;
        };
        members(safe).map(|column| self.count(occupied.union(self.lines[row][column]))).sum()
    }

    /// Splits the search into units of work, each a board with a few queens. Together they
    /// lead to one solution of each pair of mirror images.
    fn units(&self) -> Vec<Occupied> {
        let middle = self.n / 2;
        let mut start = Occupied::default();
        if self.n % 2 == 1 {
            // An odd board's middle row can only have its queen in the centre.
            start = self.lines[middle][middle];
        }
        // Of two mirror images, exactly one has the next queen in the left half.
        let mut units = self.extensions(start, all_lines(middle));
        let rows_left = middle - 1;
        let extra_splits = rows_left.saturating_sub(MIN_ROWS_PER_UNIT).min(MAX_EXTRA_SPLITS);
        for _ in 0..extra_splits {
            let extensions = |unit| self.extensions(unit, all_lines(self.n));
            units = units.into_iter().flat_map(extensions).collect();
        }
        units
    }
}

/// The lines that `square` and its images occupy, or `None` if it attacks one of its images.
fn orbit_lines(square: Square, rotation: Symmetry, n: usize) -> Option<Occupied> {
    let mut lines = Occupied::by(square, n);
    let mut image = rotation.apply(n, square);
    while image != square {
        if square.line_to(image).is_some() {
            return None;
        }
        lines = lines.union(Occupied::by(image, n));
        image = rotation.apply(n, image);
    }
    Some(lines)
}

/// How many solutions `rotation` leaves unchanged, for n from 2 to 32.
pub fn fixed_by(
    rotation: Symmetry,
    n: usize,
    threads: usize,
    progress: impl FnMut(f64) -> Flow,
) -> ControlFlow<(), u128> {
    let orbits = Orbits::new(n, rotation);
    let count_unit = |unit, report: ProgressCallback| {
        // Each solution also stands for its mirror image.
        let solutions = 2 * u128::from(orbits.count(unit));
        report(1.0)?;
        ControlFlow::Continue(solutions)
    };
    let threads = if n < MIN_N_FOR_THREADS { 1 } else { threads };
    parallel::sum(threads, orbits.units(), count_unit, progress)
}
