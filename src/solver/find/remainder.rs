//! The part of a board that its given queens leave to fill.
//!
//! A row or column is *free* if it has no queen. Its *rank* is its index among the free ones:
//! if the free rows are 0, 2 and 5, then row 5 has rank 2. A square of a free row and a free
//! column is *open* if it is not blocked, and no queen attacks it.

use crate::board::{Column, LineSet, Problem, Square};

/// A row or a column. It has only 32 bits, because the cache decides the speed on large boards.
pub type Coordinate = u32;

/// The rank of a column. It has only 16 bits, because a list of solutions holds millions.
pub type Rank = u16;

/// Which diagonals hold a queen, with one bit for each.
#[derive(Clone)]
pub struct Diagonals {
    n: usize,
    /// 2n bits for the rising diagonals, then 2n for the falling ones.
    bits: Vec<u64>,
}

impl Diagonals {
    fn empty(n: usize) -> Self {
        Self { n, bits: vec![0; (4 * n).div_ceil(64)] }
    }

    /// The numbers of the rising and the falling diagonal through `square`.
    /// No two diagonals of a board have the same number.
    #[inline]
    pub fn numbers(&self, square: Square) -> [usize; 2] {
        [square.rising(), 2 * self.n + square.falling(self.n)]
    }

    /// Whether both diagonals through `square` are without a queen.
    #[inline]
    fn are_free(&self, square: Square) -> bool {
        let [rising, falling] = self.numbers(square).map(|bit| self.bits[bit / 64] >> (bit % 64));
        (rising | falling) & 1 == 0
    }

    /// Puts a queen on `square`, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, square: Square) {
        for bit in self.numbers(square) {
            self.bits[bit / 64] ^= 1 << (bit % 64);
        }
    }
}

pub struct Remainder<'a> {
    pub problem: &'a Problem,
    /// Queens that a search has added to the given ones.
    added: &'a [Square],
    /// The free rows, in rising order.
    pub rows: Vec<Coordinate>,
    /// The free columns, in rising order.
    pub columns: Vec<Coordinate>,
    /// The diagonals of the given and the added queens.
    pub diagonals: Diagonals,
    /// The [`blocked_bits`], on a board that [has many blocked squares](has_many_blocked_squares).
    blocked_bits: Option<Vec<u64>>,
}

impl<'a> Remainder<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        Self::after(problem, &[])
    }

    /// What is left of `problem` after the queens `added` have been placed too.
    pub fn after(problem: &'a Problem, added: &'a [Square]) -> Self {
        let n = problem.n();
        let queens = problem.queens().iter().chain(added);
        let mut diagonals = Diagonals::empty(n);
        for &queen in queens.clone() {
            diagonals.toggle(queen);
        }
        let rows = free_lines(n, queens.clone().map(|queen| queen.row));
        let columns = free_lines(n, queens.map(|queen| queen.column));
        let blocked_bits =
            if has_many_blocked_squares(problem) { Some(blocked_bits(problem)) } else { None };
        Self { problem, added, rows, columns, diagonals, blocked_bits }
    }

    /// Whether a queen may go on `square`, which must be in a free row and a free column.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        self.is_open_with(square, &self.diagonals)
    }

    /// The same, for a search that has placed more queens and keeps its own `diagonals`.
    #[inline]
    pub fn is_open_with(&self, square: Square, diagonals: &Diagonals) -> bool {
        diagonals.are_free(square) && !self.is_blocked(square)
    }

    #[inline]
    fn is_blocked(&self, square: Square) -> bool {
        let Some(bits) = &self.blocked_bits else {
            return self.problem.is_blocked(square);
        };
        let bit = square.row * self.problem.n() + square.column;
        bits[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The columns of the open squares in the free row that has this `rank`.
    pub fn open_columns(&self, rank: usize) -> impl Iterator<Item = Column> {
        let squares = self.columns.iter().map(move |&column| square(self.rows[rank], column));
        squares.filter(|&square| self.is_open(square)).map(|square| square.column)
    }

    /// The open squares of each free row, as a set of column ranks. At most 64 rows may be free.
    pub fn open_squares(&self) -> Vec<LineSet> {
        let mut open = vec![0; self.rows.len()];
        for (row_rank, &row) in self.rows.iter().enumerate() {
            for (column_rank, &column) in self.columns.iter().enumerate() {
                if self.is_open(square(row, column)) {
                    open[row_rank] |= 1 << column_rank;
                }
            }
        }
        open
    }

    /// The whole solution, given the column for each free row.
    pub fn solution(&self, columns: impl IntoIterator<Item = Coordinate>) -> Vec<Column> {
        let mut solution = vec![0; self.problem.n()];
        for (&row, column) in self.rows.iter().zip(columns) {
            solution[row as usize] = column as Column;
        }
        for queen in self.problem.queens().iter().chain(self.added) {
            solution[queen.row] = queen.column;
        }
        solution
    }

    /// The whole solution, given the rank of the column for each free row.
    pub fn solution_by_rank(&self, ranks: impl IntoIterator<Item = usize>) -> Vec<Column> {
        self.solution(ranks.into_iter().map(|rank| self.columns[rank]))
    }
}

#[inline]
pub fn square(row: Coordinate, column: Coordinate) -> Square {
    Square::new(row as usize, column as usize)
}

/// The rows, or the columns, from 0 to n - 1 that are not among the `taken` ones.
fn free_lines(n: usize, taken: impl Iterator<Item = usize>) -> Vec<Coordinate> {
    let mut is_taken = vec![false; n];
    let mut free_count = n;
    for line in taken {
        is_taken[line] = true;
        free_count -= 1;
    }
    let mut free = Vec::with_capacity(free_count);
    free.extend((0..n as Coordinate).filter(|&line| !is_taken[line as usize]));
    free
}

/// Whether a bit for each square takes no more memory than the list of blocked squares.
/// The bits are far quicker to look up.
fn has_many_blocked_squares(problem: &Problem) -> bool {
    const BITS_PER_LISTED_SQUARE: u64 = 128;
    let squares = (problem.n() as u64).pow(2);
    problem.blocked().len() as u64 >= squares.div_ceil(BITS_PER_LISTED_SQUARE)
}

/// One bit for each square: bit `row * n + column` is set if that square is blocked.
pub fn blocked_bits(problem: &Problem) -> Vec<u64> {
    let n = problem.n();
    let mut bits = vec![0; (n * n).div_ceil(64)];
    for square in problem.blocked() {
        let bit = square.row * n + square.column;
        bits[bit / 64] |= 1 << (bit % 64);
    }
    bits
}
