//! The rows that were found in a text, before they are grouped into boards.

use std::ops::Range;

use crate::reader::found::{Form, Placement, Spot};
use crate::reader::items::{Item, span};

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Queen,
    Empty,
    Blocked,
}

/// One row of a board. It is small, so that a line that comes again is cheap to copy.
#[derive(Clone, Copy)]
pub struct Row {
    pub width: u32,
    pub queens: u32,
    /// The row's part of [`Rows::marks`].
    marks_start: u32,
    marks_end: u32,
}

/// A cell that is not empty.
#[derive(Clone, Copy)]
struct Mark {
    column: u32,
    cell: Cell,
}

#[derive(Default)]
pub struct Rows {
    pub items: Vec<Item<Row>>,
    marks: Vec<Mark>,
}

impl Rows {
    /// Adds a row. Each of `cells` comes with its column. Empty cells may be left out.
    pub fn add(
        &mut self,
        span: Range<usize>,
        width: usize,
        cells: impl Iterator<Item = (usize, Cell)>,
    ) {
        let marks_start = self.marks.len() as u32;
        let mut queens = 0;
        for (column, cell) in cells {
            if cell == Cell::Empty {
                continue;
            }
            if cell == Cell::Queen {
                queens += 1;
            }
            self.marks.push(Mark { column: column as u32, cell });
        }
        let marks_end = self.marks.len() as u32;
        self.items
            .push(Item::new(span, Row { width: width as u32, queens, marks_start, marks_end }));
    }

    /// Returns the board of size `n` that is made of these `rows` and `columns`.
    pub fn board(&self, rows: &[Item<Row>], columns: Range<u32>, n: usize) -> Placement {
        let mut board =
            Placement { span: span(rows), form: Form::Board, n, ..Placement::default() };
        board.queens.reserve(rows.len());
        for (row, item) in (0..).zip(rows) {
            let Row { marks_start, marks_end, .. } = item.value;
            for mark in &self.marks[marks_start as usize..marks_end as usize] {
                if !columns.contains(&mark.column) {
                    continue;
                }
                let spot = Spot { row, column: (mark.column - columns.start) as i32 };
                if mark.cell == Cell::Queen {
                    board.queens.push(spot);
                } else {
                    board.blocked.push(spot);
                }
            }
        }
        board
    }
}

#[cfg(test)]
impl Rows {
    /// Returns the rows of a text such as `.Q.. ...Q`.
    pub fn drawn(text: &str) -> Self {
        let mut rows = Self::default();
        for row in text.split(' ') {
            let cells = row.chars().map(|c| if c == 'Q' { Cell::Queen } else { Cell::Empty });
            rows.add(0..0, row.len(), cells.enumerate());
        }
        rows
    }
}
