//! What a large board's given queens leave to do.

use crate::{Column, Problem, Square};

/// A row or column, stored narrow: the cache decides the speed on large boards.
pub type Narrow = u32;

/// Which diagonals hold a queen, a bit for each.
#[derive(Clone)]
pub struct Diagonals {
    n: usize,
    /// The rising diagonals, then the falling ones.
    bits: Vec<u64>,
}

impl Diagonals {
    #[inline]
    fn of(&self, square: Square) -> [usize; 2] {
        [square.rising(), 2 * self.n + square.falling(self.n)]
    }

    #[inline]
    pub fn are_free(&self, square: Square) -> bool {
        let [rising, falling] = self.of(square).map(|bit| self.bits[bit / 64] >> (bit % 64));
        (rising | falling) & 1 == 0
    }

    /// Puts a queen on `square`, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, square: Square) {
        for bit in self.of(square) {
            self.bits[bit / 64] ^= 1 << (bit % 64);
        }
    }
}

pub struct Remainder<'a> {
    pub problem: &'a Problem,
    /// The rows that need a queen.
    pub rows: Vec<Narrow>,
    /// The columns that need a queen.
    pub columns: Vec<Narrow>,
    /// Those of the given queens.
    pub diagonals: Diagonals,
}

impl<'a> Remainder<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        let n = problem.n();
        let without = |line: fn(&Square) -> usize| {
            let mut taken = vec![false; n];
            problem
                .queens()
                .iter()
                .for_each(|queen| taken[line(queen)] = true);
            (0..n as Narrow)
                .filter(|&line| !taken[line as usize])
                .collect()
        };
        let mut diagonals = Diagonals {
            n,
            bits: vec![0; (4 * n).div_ceil(64)],
        };
        problem
            .queens()
            .iter()
            .for_each(|&queen| diagonals.toggle(queen));
        Self {
            problem,
            rows: without(|q| q.row),
            columns: without(|q| q.column),
            diagonals,
        }
    }

    /// Whether a queen may go on a square of a free row and a free column.
    #[inline]
    pub fn is_open(&self, square: Square, diagonals: &Diagonals) -> bool {
        diagonals.are_free(square) && !self.problem.is_blocked(square)
    }

    /// Whether some row or column that needs a queen has no open square.
    pub fn has_empty_line(&self) -> bool {
        let open = |row, column| self.is_open(square(row, column), &self.diagonals);
        // Each line starts its scan elsewhere, so that one crowded corner is not scanned by all.
        let from = |lines: &'_ [Narrow], i: usize, test: &dyn Fn(Narrow) -> bool| {
            lines[i..].iter().chain(&lines[..i]).any(|&line| test(line))
        };
        let mut lines = self.rows.iter().zip(&self.columns).enumerate();
        lines.any(|(i, (&row, &column))| {
            !from(&self.columns, i, &|column| open(row, column))
                || !from(&self.rows, i, &|row| open(row, column))
        })
    }

    /// The whole solution, given the column for each of `self.rows`.
    pub fn solution(&self, columns: &[Narrow]) -> Vec<Column> {
        let mut solution = vec![0; self.problem.n()];
        let placed = self
            .rows
            .iter()
            .zip(columns)
            .map(|(&row, &column)| square(row, column));
        placed
            .chain(self.problem.queens().iter().copied())
            .for_each(|q| solution[q.row] = q.column);
        solution
    }
}

#[inline]
pub fn square(row: Narrow, column: Narrow) -> Square {
    Square::new(row as usize, column as usize)
}
