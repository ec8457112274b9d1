//! A placement as a list on one line, without the line end.

use std::io::{self, Write};

use queens::Column;

use super::buffer::{Buffer, NUMBER_ROOM, Short, put_number};
use super::diagram::Diagram;
use super::style::Style;

/// With two digits, a separator of this many bytes is still [`Short`].
pub const MAX_SEPARATOR: usize = 12;

/// Numbers written between two checks for room.
const STRETCH: usize = 64;

pub struct List {
    base: usize,
    separator: Short,
    /// For each column that a listing can have: its number and the separator.
    small: [Short; 64],
}

impl List {
    pub fn new(style: &Style) -> Self {
        let (base, separator) = (style.base, style.list_separator());
        let entry = |column| Short::new(format!("{}{separator}", column + base).as_bytes());
        Self {
            base,
            separator: Short::new(separator.as_bytes()),
            small: std::array::from_fn(entry),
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
            let room = out.spare(STRETCH * (NUMBER_ROOM + Short::ROOM))?;
            let mut len = 0;
            for column in columns.by_ref().take(STRETCH) {
                if let Some(entry) = self.small.get(column) {
                    len += entry.put(&mut room[len..]);
                } else {
                    len += put_number(&mut room[len..], (column + self.base) as u64);
                    len += self.separator.put(&mut room[len..]);
                }
            }
            out.advance(len);
        }
        out.retract(self.separator.len());
        Ok(())
    }
}

/// A line that names each field by the row, or the column, that it is for.
pub fn header(out: &mut impl Write, style: &Style, n: usize) -> io::Result<()> {
    let name = if style.transpose { "column" } else { "row" };
    for line in 0..n {
        let after = if line + 1 < n { style.list_separator() } else { "\n" };
        write!(out, "{name}{}{after}", line + style.base)?;
    }
    Ok(())
}

/// Squares as in chess, sorted by file: a1 is at the bottom left.
pub fn chess(out: &mut Buffer<impl Write>, style: &Style, mut diagram: Diagram) -> io::Result<()> {
    diagram.queens.sort_unstable_by_key(|queen| (queen.column, queen.row));
    for (i, queen) in diagram.queens.iter().enumerate() {
        out.write_all(if i > 0 { style.list_separator().as_bytes() } else { b"" })?;
        out.write_all(&[b'a' + queen.column as u8])?;
        out.number((diagram.n - queen.row) as u128, 0)?;
    }
    Ok(())
}
