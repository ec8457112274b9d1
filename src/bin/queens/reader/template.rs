//! The fast way to read a sound row such as `OXOO`, sixteen cells at a time:
//! it differs from a row of empty squares in one place, by a queen.
//!
//! ```text
//!   row        O X O O
//!   template   O O O O
//!   xor        0 * 0 0
//! ```

use super::cells::Spacing;
use super::reading::{BoardStyle, Reading};

/// A byte for each cell, the first the lowest.
type Cells = u128;
const CELLS: usize = size_of::<Cells>();

pub struct Template {
    n: usize,
    empties: Cells,
    /// What a queen in the first cell changes.
    queen: Cells,
}

impl Template {
    /// `None` unless the rows have one byte a cell and nothing else.
    pub fn of(reading: &Reading) -> Option<Self> {
        let is_plain =
            |style: &&BoardStyle| style.labels == [0, 0] && style.spacing == Spacing::Touching;
        let style = reading.boards.as_ref().filter(is_plain)?;
        let (queen, empty) = (style.queen.byte()?, style.empties.first()?.byte()?);
        Some(Self {
            n: reading.n,
            empties: Cells::from_le_bytes([empty; CELLS]),
            queen: (queen ^ empty).into(),
        })
    }

    /// The queen's column, if the first n bytes of `text` are a sound row. It may
    /// also be `None` where `text` ends just after them.
    #[inline]
    pub fn column(&self, text: &[u8]) -> Option<usize> {
        let mut column = None;
        for start in (0..self.n).step_by(CELLS) {
            let cells = Cells::from_le_bytes(*text.get(start..)?.first_chunk()?);
            let in_row = Cells::MAX >> (8 * CELLS.saturating_sub(self.n - start));
            let changes = (cells ^ self.empties) & in_row;
            if changes != 0 {
                let first = changes.trailing_zeros() as usize / 8;
                if changes != self.queen << (8 * first) || column.replace(start + first).is_some() {
                    return None;
                }
            }
        }
        column
    }
}
