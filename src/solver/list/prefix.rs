//! The start of a solution: queens on the first rows.

use crate::board::{LineSet, Problem, Square, all_lines, members};

#[derive(Clone)]
pub struct Prefix {
    /// For every row, the squares that are still open. In a row with a queen, that is only the queen's square.
    pub open: Vec<LineSet>,
    /// How many first rows have a queen.
    pub rows: usize,
}

impl Prefix {
    /// Returns the prefix with no queens, on a board with these `open` squares.
    pub fn empty(open: Vec<LineSet>) -> Self {
        Self { open, rows: 0 }
    }

    /// Returns the prefixes with one more queen, from left to right, without the obvious dead ends.
    pub fn extensions(&self) -> impl Iterator<Item = Self> {
        let extend = |column| {
            let mut open = self.open.clone();
            Problem::close_attacked_squares(&mut open, Square::new(self.rows, column));
            Self { open, rows: self.rows + 1 }
        };
        members(self.open[self.rows]).map(extend).filter(|prefix| !prefix.has_closed_row())
    }

    /// Whether some row has no open square, so that there is no solution.
    pub fn has_closed_row(&self) -> bool {
        self.open.contains(&0)
    }

    /// Returns a copy in which the next queen can go only in one of `columns`.
    pub fn within(&self, columns: LineSet) -> Self {
        let mut narrower = self.clone();
        narrower.open[self.rows] &= columns;
        narrower
    }

    /// Pushes this prefix's extensions onto `stack`, with the leftmost on top.
    pub fn branch_onto(&self, stack: &mut Vec<Self>) {
        let before = stack.len();
        stack.extend(self.extensions());
        stack[before..].reverse();
    }

    pub fn rows_left(&self) -> usize {
        self.open.len() - self.rows
    }

    /// Returns the columns that have no queen yet.
    pub fn free_columns(&self) -> LineSet {
        self.open[..self.rows].iter().fold(all_lines(self.open.len()), |free, queen| free ^ queen)
    }
}
