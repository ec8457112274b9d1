//! A chequered board with labelled edges. It can be read without its colours too.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::board::BLOCKED;
use super::diagram::{Cell, Diagram};
use super::style::Style;
use crate::text::digits;

/// Colours, as numbers in the terminal's palette of 256.
const LIGHT: u8 = 223;
const DARK: u8 = 137;
const BLACK: u8 = 16;
const GREY: u8 = 245;
const RESET_COLOUR: &str = "\x1b[0m";

/// How one square is printed.
struct Appearance<'a> {
    symbol: &'a str,
    foreground: u8,
    background: u8,
}

/// Writes the board, without its last line end.
pub fn write(out: &mut impl Write, style: &Style, diagram: &Diagram) -> io::Result<()> {
    let label_width = digits(diagram.n - 1 + style.base);
    let width = cell_width(style, label_width);
    let margin = " ".repeat(label_width);
    let border = "─".repeat(diagram.n * (width + 1));

    write!(out, "{margin} ")?;
    for column in 0..diagram.n {
        write!(out, " {:>width$}", column + style.base)?;
    }
    writeln!(out, "\n{margin} ┌{border}┐")?;
    for row in 0..diagram.n {
        write!(out, "{:>label_width$} │", row + style.base)?;
        for (column, cell) in diagram.row(row).into_iter().enumerate() {
            let is_dark = (row + column) % 2 == 1;
            let Appearance { symbol, foreground, background } = appearance(style, cell, is_dark);
            if style.colour {
                set_colours(out, foreground, background)?;
            }
            let padding = width - symbol.width();
            write!(out, "{:padding$}{symbol} ", "")?;
        }
        if style.colour {
            write!(out, "{RESET_COLOUR}")?;
        }
        writeln!(out, "│")?;
    }
    write!(out, "{margin} └{border}┘")
}

/// Writes the ANSI escape sequence that sets the colours of the text after it.
fn set_colours(out: &mut impl Write, foreground: u8, background: u8) -> io::Result<()> {
    write!(out, "\x1b[38;5;{foreground};48;5;{background}m")
}

/// The width of a square, without the space after it. It is enough for a column's label, and for
/// the widest symbol with a space before it.
fn cell_width(style: &Style, label_width: usize) -> usize {
    let mut widest_symbol = 1;
    for symbol in [&style.queen, &style.empty].into_iter().flatten() {
        widest_symbol = widest_symbol.max(symbol.width());
    }
    label_width.max(widest_symbol + 1)
}

fn appearance(style: &Style, cell: Cell, is_dark: bool) -> Appearance<'_> {
    let (shade, background) = if is_dark { ("▪", DARK) } else { ("·", LIGHT) };
    match (cell, &style.empty) {
        (Cell::Queen, _) => Appearance {
            symbol: style.queen.as_deref().unwrap_or("♛"),
            foreground: BLACK,
            background,
        },
        (Cell::Blocked, _) => Appearance { symbol: BLOCKED, foreground: BLACK, background: GREY },
        (Cell::Empty, Some(symbol)) => Appearance { symbol, foreground: BLACK, background },
        // `shade` tells dark from light squares when there is no colour. With colour it is not
        // needed, so it is hidden by giving it the colour of its background.
        (Cell::Empty, None) => Appearance { symbol: shade, foreground: background, background },
    }
}
