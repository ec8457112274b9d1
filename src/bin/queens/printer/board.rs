//! A board as rows of symbols, such as the lab's X and O. Nothing is written after the last row.

use std::io::{self, Write};

use queens::Column;

use super::buffer::Buffer;
use super::diagram::{Cell, Diagram};
use super::style::Style;

/// The symbol of a blocked square, in every text format.
pub const BLOCKED: &str = "#";

/// The largest [`EmptyBoard`], in rows and in bytes. Its text has to fit in the output buffer.
const MAX_EMPTY_BOARD_N: usize = 64;
const MAX_EMPTY_BOARD_BYTES: usize = 1 << 14;

/// The texts that a board is made of.
pub struct Symbols {
    pub queen: String,
    pub empty: String,
    between_cells: String,
    pub between_rows: &'static str,
}

impl Symbols {
    pub fn of(style: &Style) -> Self {
        let queen = style.queen.as_deref().unwrap_or("X");
        let empty = style.empty.as_deref().unwrap_or("O");
        if style.format.is_json {
            // Each row is a string: `[".Q","Q."]`. The recipe writes the `["` and the `"]`.
            return Self {
                queen: escaped_for_json(queen),
                empty: escaped_for_json(empty),
                between_cells: String::new(),
                between_rows: r#"",""#,
            };
        }
        Self {
            queen: queen.into(),
            empty: empty.into(),
            between_cells: style.separator.clone().unwrap_or_default(),
            between_rows: "\n",
        }
    }

    /// Writes any board, one cell at a time. [`EmptyBoard`] is the fast way.
    pub fn write_board(&self, out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
        for row in 0..diagram.n {
            if row > 0 {
                out.write_all(self.between_rows.as_bytes())?;
            }
            out.write_all(self.row(&diagram.row(row)).as_bytes())?;
        }
        Ok(())
    }

    /// One row as text: `OXOO`.
    pub fn row(&self, cells: &[Cell]) -> String {
        let symbol = |cell: &Cell| match cell {
            Cell::Queen => self.queen.as_str(),
            Cell::Blocked => BLOCKED,
            Cell::Empty => self.empty.as_str(),
        };
        let symbols: Vec<_> = cells.iter().map(symbol).collect();
        symbols.join(&self.between_cells)
    }
}

/// `text` as it stands inside a JSON string: `"` becomes `\"`.
fn escaped_for_json(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    // Leave out the quotation mark at each end.
    quoted[1..quoted.len() - 1].to_string()
}

/// The text of a board without queens. Copying it and writing the queens over it is much faster
/// than drawing each cell.
pub struct EmptyBoard {
    text: Vec<u8>,
    /// The bytes from the start of one row to the start of the next.
    row_step: usize,
    /// The bytes from the start of one cell to the start of the next.
    cell_step: usize,
    queen: Vec<u8>,
}

impl EmptyBoard {
    /// Returns `None` unless the board is small, and all its symbols have the same length in bytes.
    pub fn new(symbols: &Symbols, board: &Diagram) -> Option<Self> {
        let symbol_len = symbols.queen.len();
        if symbols.empty.len() != symbol_len {
            return None;
        }
        if !board.blocked.is_empty() && BLOCKED.len() != symbol_len {
            return None;
        }
        let separator_len = symbols.between_cells.len();
        let cell_step = symbol_len + separator_len;
        if board.n > MAX_EMPTY_BOARD_N || board.n * board.n * cell_step > MAX_EMPTY_BOARD_BYTES {
            return None;
        }
        // No separator follows the last cell of a row.
        let row_len = board.n * cell_step - separator_len;
        let row_step = row_len + symbols.between_rows.len();
        let mut text = Vec::new();
        symbols.write_board(&mut text, board).ok()?;
        Some(Self { text, row_step, cell_step, queen: symbols.queen.clone().into_bytes() })
    }

    /// Writes the board with a queen in each of these columns, from the top row down.
    #[inline]
    pub fn write(
        &self,
        out: &mut Buffer<impl Write>,
        columns: impl Iterator<Item = Column> + Clone,
    ) -> io::Result<()> {
        let board = &mut out.free_space(self.text.len())?[..self.text.len()];
        board.copy_from_slice(&self.text);
        // The queen's symbol is usually one byte. The outer loop then runs once, which is faster
        // than a loop over the bytes in each row.
        for (offset, &byte) in self.queen.iter().enumerate() {
            for (row, column) in columns.clone().enumerate() {
                board[row * self.row_step + column * self.cell_step + offset] = byte;
            }
        }
        out.advance(self.text.len());
        Ok(())
    }
}
