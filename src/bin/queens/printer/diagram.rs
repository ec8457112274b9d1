//! What a drawing of a board shows, whatever its format.

use queens::{Column, Problem, Square};

/// A board with queens on it, which need not be a solution. Each list of squares is sorted.
#[derive(Clone, Default)]
pub struct Diagram {
    pub n: usize,
    pub queens: Vec<Square>,
    /// Queens to mark as given.
    pub given: Vec<Square>,
    pub blocked: Vec<Square>,
    /// Pairs of queens to mark as attacking.
    pub attacks: Vec<[Square; 2]>,
}

/// What a text drawing has on a square.
#[derive(Clone, Copy)]
pub enum Cell {
    Queen,
    Blocked,
    Empty,
}

impl Diagram {
    /// The problem's board, with no queen drawn yet.
    pub fn of(problem: &Problem) -> Self {
        Self {
            n: problem.n(),
            given: problem.queens().to_vec(),
            blocked: problem.blocked().to_vec(),
            ..Self::default()
        }
    }

    /// The same board with a queen in each of these columns, from the top row down.
    pub fn with_queens(&self, columns: impl Iterator<Item = Column>) -> Self {
        let queens = columns.enumerate().map(|(row, column)| Square::new(row, column));
        Self { queens: queens.collect(), ..self.clone() }
    }

    /// Exchanges rows and columns.
    pub fn transpose(&mut self) {
        transpose_each(self.attacks.as_flattened_mut());
        for squares in [&mut self.queens, &mut self.given, &mut self.blocked] {
            transpose_each(squares);
            squares.sort_unstable();
        }
    }

    /// The cells of one row, from the left. A queen hides a blocked square.
    pub fn row(&self, row: usize) -> Vec<Cell> {
        let mut cells = vec![Cell::Empty; self.n];
        for square in in_row(&self.blocked, row) {
            cells[square.column] = Cell::Blocked;
        }
        for square in in_row(&self.queens, row) {
            cells[square.column] = Cell::Queen;
        }
        cells
    }
}

fn transpose_each(squares: &mut [Square]) {
    for square in squares {
        *square = Square::new(square.column, square.row);
    }
}

/// Those of the sorted `squares` that are in `row`.
fn in_row(squares: &[Square], row: usize) -> &[Square] {
    let start = squares.partition_point(|square| square.row < row);
    let end = squares.partition_point(|square| square.row <= row);
    &squares[start..end]
}
