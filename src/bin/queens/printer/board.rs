//! The lab's boards of X and O.

use std::io::{self, Write};

use queens::{Column, Problem, Square};

use super::buffer::Buffer;
use super::{Cell, Diagram, Format, Style};

/// The symbol for each [`Cell`].
pub fn symbols(style: &Style) -> [&str; 3] {
    [
        style.queen.as_deref().unwrap_or("X"),
        "#",
        style.empty.as_deref().unwrap_or("O"),
    ]
}

pub fn write<W: Write>(
    out: &mut Buffer<W>,
    style: &Style,
    diagram: &Diagram,
    blocked: &[Square],
) -> io::Result<()> {
    let symbols = symbols(style);
    for row in 0..diagram.n {
        for cell in diagram.row(row, blocked) {
            out.write_all(symbols[cell as usize].as_bytes())?;
        }
        out.push(b"\n")?;
    }
    Ok(())
}

/// The fast way for long listings: copy a board without queens, and poke them in.
pub struct Blank {
    text: Vec<u8>,
    line_len: usize,
    queen: u8,
}

impl Blank {
    /// `None` unless the board is small and each symbol is one byte.
    pub fn new(style: &Style, problem: &Problem) -> Option<Self> {
        let (n, symbols) = (problem.n(), symbols(style).map(str::as_bytes));
        if style.format != Format::Board || n > 64 || symbols.iter().any(|symbol| symbol.len() != 1)
        {
            return None;
        }
        let (nobody, mut text) = (
            Diagram {
                n,
                queens: Vec::new(),
                attacks: Vec::new(),
            },
            Vec::new(),
        );
        for row in 0..n {
            text.extend(
                nobody
                    .row(row, problem.blocked())
                    .into_iter()
                    .map(|cell| symbols[cell as usize][0]),
            );
            text.push(b'\n');
        }
        Some(Self {
            text,
            line_len: n + 1,
            queen: symbols[Cell::Queen as usize][0],
        })
    }

    #[inline]
    pub fn write(
        &self,
        out: &mut Buffer<impl Write>,
        columns: impl Iterator<Item = Column>,
    ) -> io::Result<()> {
        let board = &mut out.spare(self.text.len())?[..self.text.len()];
        board.copy_from_slice(&self.text);
        for (row, column) in columns.enumerate() {
            board[row * self.line_len + column] = self.queen;
        }
        out.advance(self.text.len());
        Ok(())
    }
}
