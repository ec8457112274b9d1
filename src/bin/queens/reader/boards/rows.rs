//! The rows of boards.

use std::ops::Range;

use crate::reader::found::{Form, Placement, Spot};
use crate::reader::items::{Item, span};

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Queen,
    Empty,
    Blocked,
}

/// One row of a board.
#[derive(Clone, Copy)]
pub struct Rank {
    pub width: u32,
    pub queens: u32,
    /// Its stretch of [`Ranks::marks`].
    pub marks: (u32, u32),
}

#[derive(Default)]
pub struct Ranks {
    pub items: Vec<Item<Rank>>,
    /// The column of each cell that is not empty.
    pub marks: Vec<(u32, Sign)>,
}

impl Ranks {
    pub fn add(
        &mut self,
        span: Range<usize>,
        width: usize,
        cells: impl Iterator<Item = (usize, Sign)>,
    ) {
        let first = self.marks.len();
        self.marks.extend(
            cells
                .filter(|&(_, sign)| sign != Sign::Empty)
                .map(|(column, sign)| (column as u32, sign)),
        );
        let queens =
            self.marks[first..].iter().filter(|&&(_, sign)| sign == Sign::Queen).count() as u32;
        let marks = (first as u32, self.marks.len() as u32);
        self.items.push(Item::new(span, Rank { width: width as u32, queens, marks }));
    }

    pub fn marks(&self, rank: &Item<Rank>) -> &[(u32, Sign)] {
        &self.marks[rank.value.marks.0 as usize..rank.value.marks.1 as usize]
    }

    /// The board that `ranks` have in `columns`.
    pub fn board(&self, ranks: &[Item<Rank>], columns: Range<u32>, n: usize) -> Placement {
        let mut board =
            Placement { span: span(ranks), form: Form::Board, n, ..Placement::default() };
        board.queens.reserve(ranks.len());
        for (row, rank) in (0..).zip(ranks) {
            for &(column, sign) in
                self.marks(rank).iter().filter(|(column, _)| columns.contains(column))
            {
                let spots =
                    if sign == Sign::Queen { &mut board.queens } else { &mut board.blocked };
                spots.push(Spot { row, column: (column - columns.start) as i32 });
            }
        }
        board
    }
}
