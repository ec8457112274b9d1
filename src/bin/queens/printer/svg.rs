//! An SVG figure of one board, or of many numbered boards. The search tree's figure draws its boards
//! with these functions too. No text from the user goes into a figure, so nothing needs escaping.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use queens::Square;

use super::diagram::Diagram;
use crate::text::{Base, counted};

/// The most boards in one figure.
pub const MAX_BOARDS: usize = 500;

/// The outline of a queen, on a square of side [`SIDE`].
pub const QUEEN_PATH: &str = include_str!("queen.path").trim_ascii();
/// The side of a square, in pixels.
pub const SIDE: usize = 40;
/// The room around each board, for its labels.
const MARGIN: usize = 32;
/// The room under each board of a sheet, for its number.
const CAPTION: usize = 26;
/// Up to this many boards are drawn in one row. More are arranged in a square grid.
const MAX_IN_ONE_ROW: usize = 4;
/// A figure with no board is as large as one with a board of this size.
const EMPTY_FIGURE_N: usize = 3;

/// Text of the usual size is centred on a line if its baseline is this far below the line.
pub const BASELINE_OFFSET: usize = 5;

pub const BLACK: &str = "#23201d";
/// The colours of the light and the dark squares.
pub const LIGHT: &str = "#f5ecd9";
pub const DARK: &str = "#c9a77c";
/// The colour of an attack.
pub const RED: &str = "#c0201a";
const GIVEN_DISC: &str = "#1f4e79";
const BLOCKED_FILL: &str = "#6d6a66";
const BLOCKED_CROSS: &str = "#d8d4cd";
const LABEL_COLOUR: &str = "#5d574f";

/// The boards of one figure. They are kept until the end, because the figure's size comes
/// first in the file.
#[derive(Default)]
pub struct Sheet {
    boards: Vec<Diagram>,
}

impl Sheet {
    pub fn add(&mut self, diagram: Diagram) -> Result<()> {
        ensure!(
            self.boards.len() < MAX_BOARDS,
            "a figure holds at most {MAX_BOARDS} boards; choose fewer with --limit"
        );
        self.boards.push(diagram);
        Ok(())
    }

    /// Writes the whole figure. The first board has the number `skipped + 1`.
    pub fn write(&self, out: &mut dyn Write, base: Base, skipped: u128) -> io::Result<()> {
        let count = self.boards.len();
        let has_captions = count > 1;
        let largest_n = self.boards.iter().map(|board| board.n).max().unwrap_or(EMPTY_FIGURE_N);
        // The figure is a grid of panels, with one board in each.
        let panel_width = largest_n * SIDE + 2 * MARGIN;
        let panel_height = if has_captions { panel_width + CAPTION } else { panel_width };
        let across = boards_across(count);
        let down = count.div_ceil(across).max(1);
        let (width, height) = (across * panel_width, down * panel_height);

        write_start(out, width, height, &format!("N queens: {}", counted(count, "board")))?;
        let ids = self.define_empty_boards(out, base)?;
        write_background(out, width, height)?;
        if count == 0 {
            let (x, y) = (width / 2, height / 2);
            writeln!(out, r#"<text x="{x}" y="{y}" font-size="20">No solutions</text>"#)?;
        }
        for (i, (board, id)) in self.boards.iter().zip(ids).enumerate() {
            let x = (i % across) * panel_width + MARGIN;
            let y = (i / across) * panel_height + MARGIN;
            writeln!(out, r##"<g transform="translate({x} {y})"><use xlink:href="#{id}"/>"##)?;
            write_queens(out, board)?;
            if has_captions {
                write_caption(out, board.n, skipped + i as u128 + 1)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    /// Defines each different empty board once, and returns the id that each board is to use.
    /// The first board of size 6 gets `board6`. If the board at index 2 has the same size but other
    /// blocked squares, it gets `board6-2`.
    fn define_empty_boards(&self, out: &mut dyn Write, base: Base) -> io::Result<Vec<String>> {
        let mut ids: Vec<String> = Vec::new();
        for (i, board) in self.boards.iter().enumerate() {
            let earlier = &self.boards[..i];
            let is_same = |other: &Diagram| other.n == board.n && other.blocked == board.blocked;
            if let Some(same) = earlier.iter().position(is_same) {
                ids.push(ids[same].clone());
                continue;
            }
            let mut id = format!("board{}", board.n);
            if earlier.iter().any(|other| other.n == board.n) {
                id += &format!("-{i}");
            }
            write!(out, r#"<g id="{id}">"#)?;
            write_squares(out, board)?;
            write_labels(out, board.n, base)?;
            writeln!(out, "</g>")?;
            ids.push(id);
        }
        Ok(ids)
    }
}

/// How many of `count` boards stand side by side.
fn boards_across(count: usize) -> usize {
    if count <= MAX_IN_ONE_ROW {
        return count.max(1);
    }
    // The square root, rounded up.
    (count - 1).isqrt() + 1
}

/// Opens `<svg>` and `<defs>`, and defines the queen. The caller may add definitions, and must then
/// call [`write_background`].
pub fn write_start(
    out: &mut dyn Write,
    width: usize,
    height: usize,
    title: &str,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle" fill="{BLACK}">"#
    )?;
    writeln!(out, "<title>{title}</title>")?;
    writeln!(out, r#"<defs><path id="queen" d="{QUEEN_PATH}"/>"#)
}

/// Closes `<defs>`, and paints the figure white.
pub fn write_background(out: &mut dyn Write, width: usize, height: usize) -> io::Result<()> {
    writeln!(out, r#"</defs><rect width="{width}" height="{height}" fill="white"/>"#)
}

/// The x and y of a square's top left corner.
fn corner(square: Square) -> (usize, usize) {
    (square.column * SIDE, square.row * SIDE)
}

fn centre(square: Square) -> (usize, usize) {
    let (x, y) = corner(square);
    (x + SIDE / 2, y + SIDE / 2)
}

/// Draws the light, dark and blocked squares, and a frame around them.
pub fn write_squares(out: &mut dyn Write, board: &Diagram) -> io::Result<()> {
    let size = board.n * SIDE;
    write!(out, r#"<rect width="{size}" height="{size}" fill="{LIGHT}"/>"#)?;
    // Every second row and column is a dark stripe. `evenodd` leaves the crossings light.
    write!(out, r#"<path fill="{DARK}" fill-rule="evenodd" d=""#)?;
    for index in (1..board.n).step_by(2) {
        let start = index * SIDE;
        // The row's stripe, and then the column's.
        write!(out, "M0 {start}h{size}v{SIDE}H0Z")?;
        write!(out, "M{start} 0v{size}h{SIDE}V0Z")?;
    }
    writeln!(out, r#""/>"#)?;
    for &square in &board.blocked {
        write_blocked(out, square)?;
    }
    write!(
        out,
        r#"<rect width="{size}" height="{size}" fill="none" stroke="{BLACK}" stroke-width="2"/>"#
    )
}

/// Draws a grey square with a cross in it.
fn write_blocked(out: &mut dyn Write, square: Square) -> io::Result<()> {
    const CROSS: usize = 14;
    const CROSS_MARGIN: usize = (SIDE - CROSS) / 2;
    let (x, y) = corner(square);
    write!(
        out,
        r#"<rect class="blocked" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{BLOCKED_FILL}"/>"#
    )?;
    let (x, y) = (x + CROSS_MARGIN, y + CROSS_MARGIN);
    writeln!(
        out,
        r#"<path d="M{x} {y}l{CROSS} {CROSS}m0-{CROSS}l-{CROSS} {CROSS}" stroke="{BLOCKED_CROSS}" stroke-width="2.5" stroke-linecap="round"/>"#
    )
}

/// Numbers the columns above the board, and the rows to its left.
fn write_labels(out: &mut dyn Write, n: usize, base: Base) -> io::Result<()> {
    write!(out, r#"<g fill="{LABEL_COLOUR}">"#)?;
    for index in 0..n {
        let label = index + base;
        let middle = index * SIDE + SIDE / 2;
        let baseline = middle + BASELINE_OFFSET;
        write!(out, r#"<text x="{middle}" y="-8">{label}</text>"#)?;
        write!(out, r#"<text x="-7" y="{baseline}" text-anchor="end">{label}</text>"#)?;
    }
    write!(out, "</g>")
}

/// Writes a board's number under it.
fn write_caption(out: &mut dyn Write, n: usize, number: u128) -> io::Result<()> {
    /// The distance from the bottom of the board to the number's baseline.
    const BELOW_BOARD: usize = 30;
    let (x, y) = (n * SIDE / 2, n * SIDE + BELOW_BOARD);
    writeln!(out, r#"<text x="{x}" y="{y}" font-size="20" font-weight="bold">{number}</text>"#)
}

/// Draws the queens. A given one is white on a dark disc. Two queens that attack each other
/// are red, each in a ring, with a line between them.
pub fn write_queens(out: &mut dyn Write, board: &Diagram) -> io::Result<()> {
    for &[from, to] in &board.attacks {
        let (x1, y1) = centre(from);
        let (x2, y2) = centre(to);
        writeln!(
            out,
            r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{RED}" stroke-width="3.5"/>"#
        )?;
    }
    for &queen in &board.queens {
        if board.given.contains(&queen) {
            let disc = format!(r#"class="given" fill="{GIVEN_DISC}""#);
            write_queen_on_disc(out, queen, "white", &disc)?;
        } else if board.attacks.as_flattened().contains(&queen) {
            let ring = format!(r#"fill="white" stroke="{RED}" stroke-width="2""#);
            write_queen_on_disc(out, queen, RED, &ring)?;
        } else {
            let (x, y) = corner(queen);
            writeln!(out, r##"<use xlink:href="#queen" x="{x}" y="{y}"/>"##)?;
        }
    }
    Ok(())
}

fn write_queen_on_disc(
    out: &mut dyn Write,
    queen: Square,
    colour: &str,
    disc_attributes: &str,
) -> io::Result<()> {
    let (x, y) = centre(queen);
    write!(out, r#"<circle cx="{x}" cy="{y}" r="18" {disc_attributes}/>"#)?;
    // The queen is scaled down to fit on the disc, and moved so that it is still in the middle.
    let (x, y) = corner(queen);
    let (x, y) = (x + 3, y + 2);
    writeln!(
        out,
        r##"<use xlink:href="#queen" transform="translate({x} {y}) scale(.85)" fill="{colour}"/>"##
    )
}
