//! A board size with its given queens and blocked squares.

use std::collections::HashMap;

use super::lines::{LineSet, all_lines, attacked_columns};
use super::square::{Column, Line, Square};
use crate::error::{Error, within_limit};

const MAX_N: usize = 1_000_000_000;

/// An n by n board, perhaps with queens already placed and squares blocked.
///
/// A blocked square cannot have a queen, but it does not stop attacks. A board with no given
/// queens and no blocked squares is called *open*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    n: usize,
    queens: Vec<Square>,
    blocked: Vec<Square>,
}

impl Problem {
    /// An open board, for n from 1 to 1,000,000,000.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBoard`] or [`Error::TooLarge`] for any other n.
    pub fn new(n: usize) -> Result<Self, Error> {
        Self::with_constraints(n, Vec::new(), Vec::new())
    }

    /// A board with given queens and blocked squares, in any order; repeats
    /// are dropped.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new), and [`Error::OffBoard`], [`Error::QueenOnBlocked`]
    /// or [`Error::QueensAttack`].
    pub fn with_constraints(
        n: usize,
        mut queens: Vec<Square>,
        mut blocked: Vec<Square>,
    ) -> Result<Self, Error> {
        if n == 0 {
            return Err(Error::EmptyBoard);
        }
        within_limit(n, MAX_N)?;
        for squares in [&mut queens, &mut blocked] {
            if let Some(&square) = squares.iter().find(|s| s.row >= n || s.column >= n) {
                return Err(Error::OffBoard { square, n });
            }
            squares.sort_unstable();
            squares.dedup();
        }
        let problem = Self { n, queens, blocked };
        problem.check_queens()?;
        Ok(problem)
    }

    /// Refuses a given queen that is on a blocked square, or that attacks another.
    fn check_queens(&self) -> Result<(), Error> {
        let mut queen_on_line = HashMap::new();
        for &queen in &self.queens {
            if self.is_blocked(queen) {
                return Err(Error::QueenOnBlocked { square: queen });
            }
            let lines = [
                (Line::Row, queen.row),
                (Line::Column, queen.column),
                (Line::Diagonal, queen.rising()),
                (Line::Diagonal, queen.falling(self.n)),
            ];
            for (direction, (line, number)) in lines.into_iter().enumerate() {
                if let Some(other) = queen_on_line.insert((direction, number), queen) {
                    return Err(Error::QueensAttack { queens: [other, queen], line });
                }
            }
        }
        Ok(())
    }

    /// The number of rows, of columns, and of queens in a solution.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The given queens, sorted.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The blocked squares, sorted.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// Whether there are no given queens and no blocked squares.
    pub fn is_open(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// Whether `square` is blocked.
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    /// Whether `columns`, the column of each row's queen, is a solution: it has n queens, no
    /// two attack each other, it has every given queen, and it has none on a blocked square.
    ///
    /// It takes any slice, and its time is linear in n and in the number of blocked squares.
    ///
    /// ```
    /// let four = queens::Problem::new(4)?;
    /// assert!(four.is_solution(&[1, 3, 0, 2]));
    /// assert!(!four.is_solution(&[0, 1, 2, 3]));
    /// assert!(!four.is_solution(&[1, 3, 99]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn is_solution(&self, columns: &[Column]) -> bool {
        let has_queen = |square: &Square| columns[square.row] == square.column;
        columns.len() == self.n
            && self.queens.iter().all(has_queen)
            && !self.blocked.iter().any(has_queen)
            && solves_open_board(columns)
    }

    /// Whether a queen may stand on `square`. In a row with a given queen, only that queen's square
    /// is allowed. In any other row, every square that is not blocked is allowed.
    pub(crate) fn allows(&self, square: Square) -> bool {
        match self.queens.binary_search_by_key(&square.row, |queen| queen.row) {
            Ok(given) => self.queens[given] == square,
            Err(_) => !self.is_blocked(square),
        }
    }

    /// For each row, the columns where a solution may have its queen: those
    /// neither blocked nor attacked by a given queen. For n up to 64.
    pub(crate) fn open_squares(&self) -> Vec<LineSet> {
        let mut rows = vec![all_lines(self.n); self.n];
        for square in &self.blocked {
            rows[square.row] &= !(1 << square.column);
        }
        for &queen in &self.queens {
            Self::close_attacked_squares(&mut rows, queen);
        }
        rows
    }

    /// Places `queen`: removes every square that it attacks from `rows`, the open squares of each row.
    pub(crate) fn close_attacked_squares(rows: &mut [LineSet], queen: Square) {
        for (row, open) in rows.iter_mut().enumerate() {
            *open &= match row.abs_diff(queen.row) {
                0 => 1 << queen.column,
                distance => !attacked_columns(queen.column, distance),
            };
        }
    }
}

/// Whether each queen is on the board, and alone in its column and on its two diagonals.
fn solves_open_board(columns: &[Column]) -> bool {
    let n = columns.len();
    let mut column_taken = vec![false; n];
    let mut rising_taken = vec![false; 2 * n];
    let mut falling_taken = vec![false; 2 * n];
    for (row, &column) in columns.iter().enumerate() {
        if column >= n {
            return false;
        }
        let queen = Square::new(row, column);
        let (rising, falling) = (queen.rising(), queen.falling(n));
        if column_taken[column] || rising_taken[rising] || falling_taken[falling] {
            return false;
        }
        column_taken[column] = true;
        rising_taken[rising] = true;
        falling_taken[falling] = true;
    }
    true
}
