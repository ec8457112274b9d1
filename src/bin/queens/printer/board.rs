//! The lab's boards of X and O, without their last line end.

use std::io::{self, Write};

use queens::Column;

use super::buffer::Buffer;
use super::diagram::Diagram;
use super::style::Style;

pub fn write(out: &mut impl Write, style: &Style, diagram: &Diagram) -> io::Result<()> {
    for at in 0..diagram.n {
        out.write_all(if at > 0 { b"\n" } else { b"" })?;
        out.write_all(row(style, diagram, at).as_bytes())?;
    }
    Ok(())
}

pub fn row(style: &Style, diagram: &Diagram, row: usize) -> String {
    let symbols = style.symbols();
    let cells = Vec::from_iter(diagram.row(row).into_iter().map(|cell| symbols[cell as usize]));
    cells.join(style.separator.as_deref().unwrap_or(""))
}

/// The fast way for long listings: copy a board without queens, and poke them in.
pub struct Blank {
    text: Vec<u8>,
    /// The bytes from one row to the next, and from one cell to the next.
    down: usize,
    across: usize,
    queen: Vec<u8>,
}

impl Blank {
    /// `None` unless the board is small and its symbols are equally long.
    pub fn new(style: &Style, board: &Diagram) -> Option<Self> {
        let [queen, blocked, empty] = style.symbols();
        let gap = style.separator.as_ref().map_or(0, String::len);
        let across = queen.len() + gap;
        let are_alike = queen.len() == empty.len()
            && (queen.len() == blocked.len() || board.blocked.is_empty());
        if !are_alike || board.n > 64 || board.n * board.n * across > 1 << 14 {
            return None;
        }
        let mut text = Vec::new();
        write(&mut text, style, board).ok()?;
        Some(Self { text, down: board.n * across - gap + 1, across, queen: queen.into() })
    }

    #[inline]
    pub fn write(
        &self,
        out: &mut Buffer<impl Write>,
        columns: impl Iterator<Item = Column> + Clone,
    ) -> io::Result<()> {
        let board = &mut out.spare(self.text.len())?[..self.text.len()];
        board.copy_from_slice(&self.text);
        for (offset, &byte) in self.queen.iter().enumerate() {
            for (row, column) in columns.clone().enumerate() {
                board[row * self.down + column * self.across + offset] = byte;
            }
        }
        out.advance(self.text.len());
        Ok(())
    }
}
