//! Counts the solutions that a rotation maps to themselves. With these, the
//! number of symmetry classes follows from the total (Burnside's lemma).

use std::ops::ControlFlow;

use crate::board::symmetry::Symmetry;
use crate::board::{LineSet, Square, all_lines, members};
use crate::observer::{Flow, Pulse};
use crate::parallel;

/// The lines that some queens hold. For n up to 32.
#[derive(Clone, Copy, Default)]
struct Held {
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

impl Held {
    fn by(queen: Square, n: usize) -> Self {
        let (rising, falling) = (1 << queen.rising(), 1 << queen.falling(n));
        Self { rows: 1 << queen.row, columns: 1 << queen.column, rising, falling }
    }

    fn with(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }

    fn attacked(self, row: usize, n: usize) -> LineSet {
        LineSet::from(self.columns) | self.rising >> row | self.falling >> (n - 1 - row)
    }
}

/// A search that places a queen together with its images under the rotation.
struct Orbits {
    n: usize,
    /// For each square, what it and its images hold.
    held: [[Held; 32]; 32],
    /// For each row, the squares that do not attack their own images.
    peaceful: [LineSet; 32],
}

impl Orbits {
    fn new(n: usize, rotation: Symmetry) -> Self {
        let mut orbits = Self { n, held: [[Held::default(); 32]; 32], peaceful: [0; 32] };
        for square in (0..n * n).map(|i| Square::new(i / n, i % n)) {
            let next =
                |&image: &Square| Some(rotation.apply(n, image)).filter(|&next| next != square);
            let orbit = std::iter::successors(Some(square), next);
            if orbit.clone().skip(1).all(|image| square.line_to(image).is_none()) {
                orbits.peaceful[square.row] |= 1 << square.column;
                orbits.held[square.row][square.column] =
                    orbit.fold(Held::default(), |all, q| all.with(Held::by(q, n)));
            }
        }
        orbits
    }

    /// The empty row nearest the middle, which has the fewest choices, and its
    /// safe squares. The queens are symmetric, so a safe square's images are safe.
    fn choices(&self, held: Held) -> Option<(usize, LineSet)> {
        let row = self.n / 2 + (held.rows >> (self.n / 2)).trailing_ones() as usize;
        (row < self.n).then(|| (row, self.peaceful[row] & !held.attacked(row, self.n)))
    }

    fn branches(&self, held: Held, within: LineSet) -> Vec<Held> {
        match self.choices(held) {
            Some((row, safe)) => {
                members(safe & within).map(|c| held.with(self.held[row][c])).collect()
            }
            None => vec![held],
        }
    }

    fn count(&self, held: Held) -> u64 {
        let Some((row, safe)) = self.choices(held) else {
            return 1;
        };
        members(safe).map(|column| self.count(held.with(self.held[row][column]))).sum()
    }
}

/// How many solutions `rotation` fixes, for n from 2 to 32.
pub fn fixed_by(
    rotation: Symmetry,
    n: usize,
    threads: usize,
    progress: impl FnMut(f64) -> Flow,
) -> ControlFlow<(), u128> {
    let orbits = Orbits::new(n, rotation);
    // An odd board's middle row can only have its queen in the centre. Then the
    // mirror pairs the solutions off, so the next queen keeps to the left half.
    let start = if n % 2 == 1 { orbits.held[n / 2][n / 2] } else { Held::default() };
    let mut units = orbits.branches(start, all_lines(n / 2));
    for _ in 0..(n / 2).saturating_sub(9).min(4) {
        units = units.into_iter().flat_map(|held| orbits.branches(held, !0)).collect();
    }
    let count = |held, pulse: Pulse| {
        let solutions = 2 * u128::from(orbits.count(held));
        pulse(1.0).map_continue(|()| solutions)
    };
    parallel::sum(if n < 16 { 1 } else { threads }, units, count, progress)
}
