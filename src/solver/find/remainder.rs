//! What a board's given queens leave to do.

use crate::board::{Column, LineSet, Problem, Square};

/// A row or column, stored narrow: the cache decides the speed on large boards.
pub type Coordinate = u32;

/// A column's place among the free columns, stored narrow: a list of solutions holds millions.
pub type Rank = u16;

/// Which diagonals hold a queen, a bit for each.
#[derive(Clone)]
pub struct Diagonals {
    n: usize,
    /// The rising diagonals, then the falling ones.
    bits: Vec<u64>,
}

impl Diagonals {
    #[inline]
    pub fn of(&self, square: Square) -> [usize; 2] {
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

/// A board with at least one blocked square in this many keeps a bit for each square. The bits
/// take no more memory than the list of blocked squares, and are far quicker to look up.
const SQUARES_PER_BLOCK: u64 = 128;

/// Bit `row * n + column` says whether that square is blocked. `None` if few are.
fn blocked_bits(problem: &Problem) -> Option<Vec<u64>> {
    let n = problem.n();
    if (problem.blocked().len() as u64) < (n as u64).pow(2).div_ceil(SQUARES_PER_BLOCK) {
        return None;
    }
    let mut bits = vec![0; (n * n).div_ceil(64)];
    for square in problem.blocked() {
        let bit = square.row * n + square.column;
        bits[bit / 64] |= 1 << (bit % 64);
    }
    Some(bits)
}

pub struct Remainder<'a> {
    pub problem: &'a Problem,
    /// Queens that a search has added to the given ones.
    added: &'a [Square],
    /// The rows that need a queen.
    pub rows: Vec<Coordinate>,
    /// The columns that need a queen.
    pub columns: Vec<Coordinate>,
    /// Those that have a queen.
    pub diagonals: Diagonals,
    blocked_bits: Option<Vec<u64>>,
}

impl<'a> Remainder<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        Self::after(problem, &[])
    }

    pub fn after(problem: &'a Problem, added: &'a [Square]) -> Self {
        let n = problem.n();
        let queens = || problem.queens().iter().chain(added);
        let without = |line: fn(&Square) -> usize| {
            let mut taken = vec![false; n];
            queens().for_each(|queen| taken[line(queen)] = true);
            let mut free = Vec::with_capacity(n - queens().count());
            free.extend((0..n as Coordinate).filter(|&line| !taken[line as usize]));
            free
        };
        let mut diagonals = Diagonals { n, bits: vec![0; (4 * n).div_ceil(64)] };
        queens().for_each(|&queen| diagonals.toggle(queen));
        Self {
            problem,
            added,
            rows: without(|q| q.row),
            columns: without(|q| q.column),
            diagonals,
            blocked_bits: blocked_bits(problem),
        }
    }

    /// Whether a queen may go on a square of a free row and a free column.
    #[inline]
    pub fn is_open(&self, square: Square, diagonals: &Diagonals) -> bool {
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

    /// The open columns of the free row `rank`.
    pub fn open_columns(&self, rank: usize) -> impl Iterator<Item = Column> {
        let squares = self.columns.iter().map(move |&column| square(self.rows[rank], column));
        squares.filter(|&square| self.is_open(square, &self.diagonals)).map(|square| square.column)
    }

    /// The open squares of each of up to 64 free rows. Bit j stands for the j-th free column.
    pub fn open_squares(&self) -> Vec<LineSet> {
        let open = |&row: &Coordinate| {
            let is_open = self
                .columns
                .iter()
                .map(|&column| self.is_open(square(row, column), &self.diagonals));
            is_open.rfold(0, |set, is_open| set << 1 | LineSet::from(is_open))
        };
        self.rows.iter().map(open).collect()
    }

    /// The whole solution, given the column for each free row.
    pub fn solution(&self, columns: impl IntoIterator<Item = Coordinate>) -> Vec<Column> {
        let mut solution = vec![0; self.problem.n()];
        let placed = self.rows.iter().zip(columns).map(|(&row, column)| square(row, column));
        for queen in placed.chain(self.problem.queens().iter().chain(self.added).copied()) {
            solution[queen.row] = queen.column;
        }
        solution
    }

    /// The same, given each column's place among the free ones.
    pub fn solution_by_rank(&self, ranks: impl IntoIterator<Item = usize>) -> Vec<Column> {
        self.solution(ranks.into_iter().map(|rank| self.columns[rank]))
    }
}

#[inline]
pub fn square(row: Coordinate, column: Coordinate) -> Square {
    Square::new(row as usize, column as usize)
}
