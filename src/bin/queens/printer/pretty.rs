//! A chequered board with labelled edges. It reads the same without its colours.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::diagram::{Cell, Diagram};
use super::style::Style;
use crate::text::digits;

/// For light and dark squares: the symbol, and the colour in the 256-colour palette.
const SHADES: [(&str, u8); 2] = [("·", 223), ("▪", 137)];
const BLACK: u8 = 16;
const GREY: u8 = 245;

/// Without the last line end.
pub fn write(out: &mut impl Write, style: &Style, diagram: &Diagram) -> io::Result<()> {
    let label = digits(diagram.n - 1 + style.base);
    let given = [&style.queen, &style.empty].into_iter().flatten().map(|symbol| symbol.width());
    let width = given.fold(label.saturating_sub(1).max(1), usize::max) + 1;
    let rule = "─".repeat(diagram.n * (width + 1));

    write!(out, "{:label$} ", "")?;
    for column in 0..diagram.n {
        write!(out, " {:>width$}", column + style.base)?;
    }
    writeln!(out, "\n{:label$} ┌{rule}┐", "")?;
    for row in 0..diagram.n {
        write!(out, "{:>label$} │", row + style.base)?;
        for (column, cell) in diagram.row(row).into_iter().enumerate() {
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
            write!(out, "{:1$}{symbol} ", "", width - symbol.width())?;
        }
        writeln!(out, "{}│", if style.colour { "\x1b[0m" } else { "" })?;
    }
    write!(out, "{:label$} └{rule}┘", "")
}
