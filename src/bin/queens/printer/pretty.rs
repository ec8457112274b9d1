//! A chequered board with labelled edges. It reads the same without its colours.

use std::io::{self, Write};

use queens::Square;

use super::buffer::Buffer;
use super::{Cell, Diagram, Style};
use crate::text::digits;

/// For light and dark squares: the symbol, and the colour in the 256-colour palette.
const SHADES: [(&str, u8); 2] = [("·", 223), ("▪", 137)];
const BLACK: u8 = 16;
const GREY: u8 = 245;

pub fn write<W: Write>(
    out: &mut Buffer<W>,
    style: &Style,
    diagram: &Diagram,
    blocked: &[Square],
) -> io::Result<()> {
    let label = digits(diagram.n - 1 + style.base);
    let given = [&style.queen, &style.empty]
        .into_iter()
        .flatten()
        .map(|symbol| symbol.chars().count());
    let width = given.fold(label.saturating_sub(1).max(1), usize::max) + 1;
    let rule = "─".repeat(diagram.n * (width + 1));

    write!(out, "{:label$} ", "")?;
    for column in 0..diagram.n {
        write!(out, " {:>width$}", column + style.base)?;
    }
    writeln!(out, "\n{:label$} ┌{rule}┐", "")?;
    for row in 0..diagram.n {
        write!(out, "{:>label$} │", row + style.base)?;
        for (column, cell) in diagram.row(row, blocked).into_iter().enumerate() {
            let (shade, paper) = SHADES[(row + column) % 2];
            let (symbol, ink, paper) = match (cell, &style.empty) {
                (Cell::Queen, _) => (style.queen.as_deref().unwrap_or("♛"), BLACK, paper),
                (Cell::Blocked, _) => ("#", BLACK, GREY),
                (Cell::Empty, Some(symbol)) => (symbol.as_str(), BLACK, paper),
                (Cell::Empty, None) => (shade, paper, paper),
            };
            if style.colour {
                write!(out, "\x1b[38;5;{ink};48;5;{paper}m")?;
            }
            write!(out, "{symbol:>width$} ")?;
        }
        writeln!(out, "{}│", if style.colour { "\x1b[0m" } else { "" })?;
    }
    writeln!(out, "{:label$} └{rule}┘", "")
}
