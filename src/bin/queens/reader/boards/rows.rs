//! The rows of boards.

use std::ops::Range;

use crate::reader::found::{Form, Placement, Spot};
use crate::reader::items::{Item, span};

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Queen,
    Empty,
    Blocked,
}

/// One row of a board.
#[derive(Clone, Copy)]
pub struct Row {
    pub width: u32,
    pub queens: u32,
    /// Its stretch of [`Rows::marks`].
    pub marks: (u32, u32),
}

#[derive(Default)]
pub struct Rows {
    pub items: Vec<Item<Row>>,
    /// The column of each cell that is not empty.
    pub marks: Vec<(u32, Cell)>,
}

impl Rows {
    pub fn add(
        &mut self,
        span: Range<usize>,
        width: usize,
        cells: impl Iterator<Item = (usize, Cell)>,
    ) {
        let first = self.marks.len();
        self.marks.extend(
            cells
                .filter(|&(_, sign)| sign != Cell::Empty)
                .map(|(column, sign)| (column as u32, sign)),
        );
        let queens =
            self.marks[first..].iter().filter(|&&(_, sign)| sign == Cell::Queen).count() as u32;
        let marks = (first as u32, self.marks.len() as u32);
        self.items.push(Item::new(span, Row { width: width as u32, queens, marks }));
    }

    pub fn marks(&self, rank: &Item<Row>) -> &[(u32, Cell)] {
        &self.marks[rank.value.marks.0 as usize..rank.value.marks.1 as usize]
    }

    /// The board that `ranks` have in `columns`.
    pub fn board(&self, ranks: &[Item<Row>], columns: Range<u32>, n: usize) -> Placement {
        let mut board =
            Placement { span: span(ranks), form: Form::Board, n, ..Placement::default() };
        board.queens.reserve(ranks.len());
        for (row, rank) in (0..).zip(ranks) {
            for &(column, sign) in
                self.marks(rank).iter().filter(|(column, _)| columns.contains(column))
            {
                let spots =
                    if sign == Cell::Queen { &mut board.queens } else { &mut board.blocked };
                spots.push(Spot { row, column: (column - columns.start) as i32 });
            }
        }
        board
    }
}
