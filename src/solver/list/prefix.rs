//! The start of a solution: queens on the first rows.

use crate::board::{LineSet, Problem, Square, all_lines, members};

#[derive(Clone)]
pub struct Prefix {
    /// For every row, the squares left open; for the first rows, just their queens.
    pub open: Vec<LineSet>,
    pub rows: usize,
}

impl Prefix {
    pub fn empty(open: Vec<LineSet>) -> Self {
        Self { open, rows: 0 }
    }

    /// The longer prefixes that leave every row a square, from left to right.
    pub fn extensions(&self) -> impl Iterator<Item = Self> {
        let extend = |column| {
            let mut open = self.open.clone();
            Problem::settle(&mut open, Square::new(self.rows, column));
            Self { open, rows: self.rows + 1 }
        };
        members(self.open[self.rows]).map(extend).filter(|prefix| !prefix.open.contains(&0))
    }

    /// The same, with only these `columns` of the next row.
    pub fn within(&self, columns: LineSet) -> Self {
        let mut narrower = self.clone();
        narrower.open[self.rows] &= columns;
        narrower
    }

    /// Puts its extensions on a stack, the leftmost on top.
    pub fn branch_onto(&self, stack: &mut Vec<Self>) {
        let before = stack.len();
        stack.extend(self.extensions());
        stack[before..].reverse();
    }

    pub fn rows_left(&self) -> usize {
        self.open.len() - self.rows
    }

    pub fn free_columns(&self) -> LineSet {
        self.open[..self.rows].iter().fold(all_lines(self.open.len()), |free, queen| free ^ queen)
    }
}
