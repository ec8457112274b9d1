//! Finds what is wrong with one placement, in linear time.

use std::ops::Range;

use queens::{Problem, Square};

use crate::reader::found::{Form, Placement, Spot, WrongShape};

/// In chess notation a column is called a file, and the files are the letters a to z.
pub const CHESS_FILES: usize = 26;

/// Up to this n, the 2n - 1 diagonals of one direction fit in 64 bits.
const MAX_N_FOR_BITS: usize = 32;

/// The lines through a square, other than its row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Column,
    /// The diagonal `/`.
    Rising,
    /// The diagonal `\`.
    Falling,
}

impl Direction {
    /// Numbers the lines of all three directions, so that one array can have a flag for each:
    /// the columns from 0, the rising diagonals from n, and the falling ones from 3n + 1.
    fn line_through(self, square: Square, n: usize) -> usize {
        match self {
            Self::Column => square.column,
            Self::Rising => n + square.row + square.column,
            Self::Falling => 4 * n + square.row - square.column,
        }
    }

    /// Every number from [`Self::line_through`] is less than this.
    fn line_count(n: usize) -> usize {
        5 * n
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The list does not have n entries, or the board is not n by n.
    WrongShape(WrongShape),
    OffBoard(Spot),
    /// A row has this many queens, instead of one.
    Row {
        row: usize,
        queens: usize,
    },
    /// A file has several queens, as in `a2 a4 a1 a3`. Only for chess notation.
    ChessFile {
        column: i32,
        queens: usize,
    },
    /// Two queens attack each other. The upper one is first.
    Attack([Spot; 2], Direction),
    OnBlockedSquare(Spot),
    /// The problem has a given queen here, and the placement does not.
    GivenQueenMissing(Spot),
}

/// Returns the square of `spot`, or `None` if it is off a board of size n.
#[inline]
pub fn square_of(spot: Spot, n: usize) -> Option<Square> {
    let row = usize::try_from(spot.row).ok()?;
    let column = usize::try_from(spot.column).ok()?;
    if row < n && column < n { Some(Square::new(row, column)) } else { None }
}

/// Finds faults. It keeps its buffers, so that it does not allocate for each placement.
#[derive(Default)]
pub struct Inspector {
    /// Whether an earlier queen stands on each line. See [`Direction::line_through`].
    has_queen: Vec<bool>,
    faults: Vec<Fault>,
    /// How many faults the current call looks for.
    limit: usize,
}

impl Inspector {
    /// Returns the first `limit` faults of `placement` as an answer to `problem`.
    #[inline]
    pub fn faults(&mut self, problem: &Problem, placement: &Placement, limit: usize) -> &[Fault] {
        self.faults.clear();
        self.limit = limit;
        // A wrong shape would cause other faults, which are not worth naming. Stopping here also
        // keeps a short list from costing the memory of a huge board.
        if let Some(wrong_shape) = wrong_shape(placement, problem.n()) {
            self.faults.push(Fault::WrongShape(wrong_shape));
            return &self.faults;
        }
        if placement.form == Form::Chess {
            self.check_chess_files(&placement.queens);
        }
        self.check_queens_from_the_top(problem, placement);
        self.check_given_queens(problem, &placement.queens);
        self.faults.truncate(limit);
        &self.faults
    }

    /// Whether `placement` has no faults. Long listings are of small boards without constraints,
    /// so those have a quicker test.
    #[inline]
    pub fn is_valid(&mut self, problem: &Problem, placement: &Placement) -> bool {
        if problem.is_open() && problem.n() <= MAX_N_FOR_BITS {
            solves_small_board(problem.n(), placement)
        } else {
            self.faults(problem, placement, 1).is_empty()
        }
    }

    /// Whether `placement` is a solution for its own size, on a board without constraints.
    pub fn solves_own_size(&mut self, placement: &Placement) -> bool {
        Problem::new(placement.n).is_ok_and(|problem| self.is_valid(&problem, placement))
    }

    /// Whether the size of `placement` is meant, and not the result of damage. Among lists of six,
    /// `1 3 0 2` is meant for n = 4, and `1 3 5 0` was cut off. One queen is always a solution, so
    /// it proves nothing.
    pub fn proves_own_size(&mut self, placement: &Placement) -> bool {
        placement.n > 1 && self.solves_own_size(placement)
    }

    fn has_enough(&self) -> bool {
        self.faults.len() >= self.limit
    }

    fn check_chess_files(&mut self, queens: &[Spot]) {
        for column in 0..CHESS_FILES as i32 {
            let in_file = queens.iter().filter(|queen| queen.column == column).count();
            if in_file > 1 {
                self.faults.push(Fault::ChessFile { column, queens: in_file });
            }
        }
    }

    /// Checks each row and each queen. The queens are sorted by row.
    #[inline]
    fn check_queens_from_the_top(&mut self, problem: &Problem, placement: &Placement) {
        let n = problem.n();
        self.has_queen.clear();
        self.has_queen.resize(Direction::line_count(n), false);
        let mut unchecked_rows = 0..n;
        for (index, queen) in placement.queens.iter().enumerate() {
            if self.has_enough() {
                return;
            }
            if let Ok(row) = usize::try_from(queen.row)
                && unchecked_rows.contains(&row)
            {
                self.add_empty_rows(unchecked_rows.start..row);
                self.check_row(row, &placement.queens[index..]);
                unchecked_rows.start = row + 1;
            }
            self.check_queen(problem, placement, index);
        }
        self.add_empty_rows(unchecked_rows);
    }

    #[inline]
    fn add_empty_rows(&mut self, rows: Range<usize>) {
        for row in rows.take(self.limit) {
            self.faults.push(Fault::Row { row, queens: 0 });
        }
    }

    /// `queens` starts with the first queen of `row`.
    #[inline]
    fn check_row(&mut self, row: usize, queens: &[Spot]) {
        let in_row = queens.iter().take_while(|queen| queen.row == queens[0].row).count();
        if in_row > 1 {
            self.faults.push(Fault::Row { row, queens: in_row });
        }
    }

    /// Checks the queen at `index` against the board, and against the queens before it.
    #[inline]
    fn check_queen(&mut self, problem: &Problem, placement: &Placement, index: usize) {
        let n = problem.n();
        let queen = placement.queens[index];
        let Some(square) = square_of(queen, n) else {
            self.faults.push(Fault::OffBoard(queen));
            return;
        };
        if !problem.is_open() && problem.is_blocked(square) {
            self.faults.push(Fault::OnBlockedSquare(queen));
        }
        for direction in [Direction::Column, Direction::Rising, Direction::Falling] {
            let line = direction.line_through(square, n);
            if self.has_queen[line] {
                self.add_attacks(placement, index, direction, line);
            }
            self.has_queen[line] = true;
        }
    }

    /// Adds the attacks along `line` on the queen at `index`. This takes another pass over the
    /// earlier queens, but each pass finds a fault, so there are few.
    fn add_attacks(
        &mut self,
        placement: &Placement,
        index: usize,
        direction: Direction,
        line: usize,
    ) {
        // `check_chess_files` has reported these.
        if placement.form == Form::Chess && direction == Direction::Column {
            return;
        }
        let queen = placement.queens[index];
        for &earlier in &placement.queens[..index] {
            if self.has_enough() {
                return;
            }
            if let Some(square) = square_of(earlier, placement.n)
                && direction.line_through(square, placement.n) == line
            {
                self.faults.push(Fault::Attack([earlier, queen], direction));
            }
        }
    }

    fn check_given_queens(&mut self, problem: &Problem, queens: &[Spot]) {
        for square in problem.queens() {
            if self.has_enough() {
                return;
            }
            let given = Spot { row: square.row as i32, column: square.column as i32 };
            if queens.binary_search(&given).is_err() {
                self.faults.push(Fault::GivenQueenMissing(given));
            }
        }
    }
}

/// Returns how `placement` differs from a list of n entries, or from a board of n by n.
#[inline]
fn wrong_shape(placement: &Placement, n: usize) -> Option<WrongShape> {
    if placement.wrong_shape.is_some() {
        placement.wrong_shape
    } else if placement.n == n {
        None
    } else if placement.form == Form::Board {
        Some(WrongShape::Height(placement.n))
    } else {
        Some(WrongShape::Length(placement.n))
    }
}

/// Whether `placement` has n queens on n different rows, columns and diagonals of each direction.
#[inline]
fn solves_small_board(n: usize, placement: &Placement) -> bool {
    if placement.n != n || placement.queens.len() != n || placement.wrong_shape.is_some() {
        return false;
    }
    let (mut rows, mut columns, mut rising, mut falling) = (0_u64, 0_u64, 0_u64, 0_u64);
    for &queen in &placement.queens {
        let Some(Square { row, column }) = square_of(queen, n) else { return false };
        rows |= 1 << row;
        columns |= 1 << column;
        rising |= 1 << (row + column);
        falling |= 1 << (n - 1 + row - column);
    }
    [rows, columns, rising, falling].iter().all(|lines| lines.count_ones() as usize == n)
}

/// Counts the pairs of `queens` that share a row, a column or a diagonal, even if another queen
/// stands between them.
pub fn attacking_pairs(queens: &[Spot]) -> u64 {
    pairs_on_one_line(queens, |row, _| row)
        + pairs_on_one_line(queens, |_, column| column)
        + pairs_on_one_line(queens, |row, column| row + column)
        + pairs_on_one_line(queens, |row, column| row - column)
}

/// Counts the pairs of `queens` for which `line_of(row, column)` is the same.
fn pairs_on_one_line(queens: &[Spot], line_of: fn(i64, i64) -> i64) -> u64 {
    let mut lines: Vec<i64> =
        queens.iter().map(|queen| line_of(queen.row.into(), queen.column.into())).collect();
    lines.sort_unstable();
    let mut pairs = 0;
    for same_line in lines.chunk_by(|a, b| a == b) {
        let queens = same_line.len() as u64;
        pairs += queens * (queens - 1) / 2;
    }
    pairs
}
