//! What a drawing shows.

use queens::{Problem, Square};

/// Any queens on a board, however wrongly placed. Each list of squares is sorted.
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

    /// Exchanges rows and columns.
    pub fn transpose(&mut self) {
        let turn = |square: &mut Square| *square = Square::new(square.column, square.row);
        self.attacks.as_flattened_mut().iter_mut().for_each(turn);
        for squares in [&mut self.queens, &mut self.given, &mut self.blocked] {
            squares.iter_mut().for_each(turn);
            squares.sort_unstable();
        }
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        let mut cells = vec![Cell::Empty; self.n];
        for (squares, cell) in [(&self.blocked, Cell::Blocked), (&self.queens, Cell::Queen)] {
            let from_row = &squares[squares.partition_point(|square| square.row < row)..];
            for square in from_row.iter().take_while(|square| square.row == row) {
                cells[square.column] = cell;
            }
        }
        cells
    }
}
