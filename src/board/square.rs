//! Squares, and the lines along which queens attack.

use std::fmt;

/// A column, counted from 0 at the left. A placement is a slice of these:
/// element `i` is the column of the queen in row `i`.
pub type Column = usize;

/// A square of the board. It is displayed as `ROW,COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from 0 at the top.
    pub row: usize,
    /// Counted from 0 at the left.
    pub column: Column,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: usize, column: Column) -> Self {
        Self { row, column }
    }

    /// The line through this square and another, if a queen could move along it.
    pub(crate) fn line_to(self, other: Self) -> Option<Line> {
        if self.row == other.row {
            Some(Line::Row)
        } else if self.column == other.column {
            Some(Line::Column)
        } else if self.row.abs_diff(other.row) == self.column.abs_diff(other.column) {
            Some(Line::Diagonal)
        } else {
            None
        }
    }

    /// Which `/` diagonal this square is on, from 0 to 2n - 2.
    pub(crate) fn rising(self) -> usize {
        self.row + self.column
    }

    /// Which `\` diagonal this square is on, from 0 to 2n - 2.
    pub(crate) fn falling(self, n: usize) -> usize {
        self.column + (n - 1 - self.row)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// The kind of line that two attacking queens share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// The same row.
    Row,
    /// The same column.
    Column,
    /// The same diagonal, in either direction.
    Diagonal,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
        })
    }
}
