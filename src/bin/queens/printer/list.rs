//! A placement as a list on one line, without the line end.

use std::io::{self, Write};

use queens::Column;

use super::buffer::{Buffer, MAX_NUMBER_BYTES, ShortText, put_number};
use super::diagram::Diagram;
use super::style::Style;
use crate::text::Base;

/// The longest separator, in bytes. With a number of two digits it still fits in a [`ShortText`].
pub const MAX_SEPARATOR: usize = 12;

/// How many numbers are written between two checks for room in the buffer.
const BATCH: usize = 64;

/// The text of this many columns is made beforehand. That covers every listing. Only a single
/// solution, as from `--any`, can have a larger n.
const PREPARED_COLUMNS: usize = 64;

/// Writes lists such as `1 3 0 2`.
pub struct List {
    base: Base,
    separator: ShortText,
    /// For each of the first columns, its number followed by the separator.
    prepared: [ShortText; PREPARED_COLUMNS],
}

impl List {
    pub fn new(style: &Style) -> Self {
        let base = style.base;
        let separator = style.list_separator();
        let entry = |column| ShortText::new(format!("{}{separator}", column + base).as_bytes());
        Self {
            base,
            separator: ShortText::new(separator.as_bytes()),
            prepared: std::array::from_fn(entry),
        }
    }

    /// Writes a list of at least one column, however long, in constant memory.
    #[inline]
    pub fn write(
        &self,
        out: &mut Buffer<impl Write>,
        mut columns: impl ExactSizeIterator<Item = Column>,
    ) -> io::Result<()> {
        while columns.len() > 0 {
            let space = out.free_space(BATCH * (MAX_NUMBER_BYTES + ShortText::PADDED_LEN))?;
            let mut len = 0;
            for column in columns.by_ref().take(BATCH) {
                if let Some(entry) = self.prepared.get(column) {
                    len += entry.put(&mut space[len..]);
                } else {
                    len += put_number(&mut space[len..], (column + self.base) as u64);
                    len += self.separator.put(&mut space[len..]);
                }
            }
            out.advance(len);
        }
        // No separator follows the last number.
        out.remove_last(self.separator.len());
        Ok(())
    }
}

/// Writes the line of `--header`: `row0,row1,row2,row3`.
pub fn header(out: &mut impl Write, style: &Style, n: usize) -> io::Result<()> {
    let name = if style.transpose { "column" } else { "row" };
    for index in 0..n {
        let after = if index + 1 < n { style.list_separator() } else { "\n" };
        write!(out, "{name}{}{after}", index + style.base)?;
    }
    Ok(())
}

/// Writes each queen's row and column, from the top row down: `[0, 1], [1, 3], [2, 0], [3, 2]`.
pub fn pairs(
    out: &mut Buffer<impl Write>,
    style: &Style,
    columns: impl Iterator<Item = Column>,
) -> io::Result<()> {
    let separator = style.list_separator().as_bytes();
    for (row, column) in columns.enumerate() {
        if row > 0 {
            out.write_all(separator)?;
        }
        out.write_all(b"[")?;
        out.number((row + style.base) as u128, 0)?;
        out.write_all(separator)?;
        out.number((column + style.base) as u128, 0)?;
        out.write_all(b"]")?;
    }
    Ok(())
}

/// Writes the queens as chess squares, from left to right: `a2 b4 c1 d3`. a1 is at the bottom left.
pub fn chess(out: &mut Buffer<impl Write>, style: &Style, mut diagram: Diagram) -> io::Result<()> {
    diagram.queens.sort_unstable_by_key(|queen| (queen.column, queen.row));
    for (i, queen) in diagram.queens.iter().enumerate() {
        if i > 0 {
            out.write_all(style.list_separator().as_bytes())?;
        }
        let letter = b'a' + queen.column as u8;
        let number = diagram.n - queen.row;
        out.write_all(&[letter])?;
        out.number(number as u128, 0)?;
    }
    Ok(())
}
