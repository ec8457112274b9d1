//! One board, or a numbered sheet of them, as a figure fit to print. No text
//! from the user goes into it.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use queens::Square;

use super::diagram::Diagram;
use crate::text::{Base, counted};

pub const MAX_BOARDS: usize = 500;

/// The outline of a queen, on a square of side [`SIDE`].
pub const QUEEN_PATH: &str = include_str!("queen.path").trim_ascii();
const SIDE: usize = 40;
/// Around each board, for its labels.
const MARGIN: usize = 32;
const CAPTION: usize = 26;

pub const INK: &str = "#23201d";
const LIGHT: &str = "#f5ecd9";
const DARK: &str = "#c9a77c";
const ALARM: &str = "#c0201a";

/// The boards are held back, because the figure's size comes first in the file.
#[derive(Default)]
pub struct Sheet(Vec<Diagram>);

impl Sheet {
    pub fn add(&mut self, diagram: Diagram) -> Result<()> {
        ensure!(
            self.0.len() < MAX_BOARDS,
            "a figure holds at most {MAX_BOARDS} boards; choose fewer with --limit"
        );
        self.0.push(diagram);
        Ok(())
    }

    /// The captions go on from the number `before`.
    pub fn write(&self, out: &mut impl Write, base: Base, before: u128) -> io::Result<()> {
        let boards = self.0.len();
        let n = self.0.iter().map(|diagram| diagram.n).max().unwrap_or(3);
        let across = if boards <= 4 { boards.max(1) } else { (boards - 1).isqrt() + 1 };
        let cell_width = n * SIDE + 2 * MARGIN;
        let cell_height = cell_width + if boards > 1 { CAPTION } else { 0 };
        let (width, height) = (across * cell_width, boards.div_ceil(across).max(1) * cell_height);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" text-anchor="middle" fill="{INK}">"#
        )?;
        writeln!(out, "<title>N queens: {}</title>", counted(boards, "board"))?;
        writeln!(out, r#"<defs><path id="queen" d="{QUEEN_PATH}"/>"#)?;
        // Each different board is drawn once, and named by its size and its first use.
        let mut names: Vec<String> = Vec::new();
        for (i, Diagram { n, blocked, .. }) in self.0.iter().enumerate() {
            let mut earlier =
                self.0[..i].iter().zip(&names).filter(|(other, _)| other.n == *n).peekable();
            let name = if earlier.peek().is_some() { format!("{n}-{i}") } else { n.to_string() };
            if let Some((_, name)) = earlier.find(|(other, _)| other.blocked == *blocked) {
                names.push(name.clone());
            } else {
                empty_board(out, &name, *n, base, blocked)?;
                names.push(name);
            }
        }
        writeln!(out, r#"</defs><rect width="{width}" height="{height}" fill="white"/>"#)?;
        if boards == 0 {
            writeln!(
                out,
                r#"<text x="{}" y="{}" font-size="20">No solutions</text>"#,
                width / 2,
                height / 2
            )?;
        }
        for (i, diagram) in self.0.iter().enumerate() {
            let (x, y) = (i % across * cell_width + MARGIN, i / across * cell_height + MARGIN);
            writeln!(
                out,
                r##"<g transform="translate({x} {y})"><use xlink:href="#board{}"/>"##,
                names[i]
            )?;
            pieces(out, diagram)?;
            if boards > 1 {
                let (x, y) = (diagram.n * SIDE / 2, diagram.n * SIDE + CAPTION + 4);
                writeln!(
                    out,
                    r#"<text x="{x}" y="{y}" font-size="20" font-weight="bold">{}</text>"#,
                    before + i as u128 + 1
                )?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

fn corner(square: Square) -> (usize, usize) {
    (square.column * SIDE, square.row * SIDE)
}

fn empty_board(
    out: &mut impl Write,
    name: &str,
    n: usize,
    base: Base,
    blocked: &[Square],
) -> io::Result<()> {
    let size = n * SIDE;
    // Stripes across and stripes down cancel where they cross, which leaves a chequer.
    write!(
        out,
        r#"<g id="board{name}"><rect width="{size}" height="{size}" fill="{LIGHT}"/><path fill="{DARK}" fill-rule="evenodd" d=""#
    )?;
    for at in (1..n).step_by(2).map(|line| line * SIDE) {
        write!(out, "M0 {at}h{size}v{SIDE}H0ZM{at} 0v{size}h{SIDE}V0Z")?;
    }
    writeln!(out, r#""/>"#)?;
    for (x, y) in blocked.iter().copied().map(corner) {
        writeln!(
            out,
            r##"<rect class="blocked" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="#6d6a66"/><path d="M{} {}l14 14m0-14l-14 14" stroke="#d8d4cd" stroke-width="2.5" stroke-linecap="round"/>"##,
            x + 13,
            y + 13
        )?;
    }
    write!(
        out,
        r##"<rect width="{size}" height="{size}" fill="none" stroke="{INK}" stroke-width="2"/><g fill="#5d574f">"##
    )?;
    for line in 0..n {
        let (middle, label) = (line * SIDE + SIDE / 2, line + base);
        write!(
            out,
            r#"<text x="{middle}" y="-8">{label}</text><text x="-7" y="{}" text-anchor="end">{label}</text>"#,
            middle + 5
        )?;
    }
    writeln!(out, "</g></g>")
}

/// Given queens are white on a dark disc. Attacking ones are ringed and joined.
fn pieces(out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
    let centre = |square| (corner(square).0 + SIDE / 2, corner(square).1 + SIDE / 2);
    for &[from, to] in &diagram.attacks {
        let ((x1, y1), (x2, y2)) = (centre(from), centre(to));
        writeln!(
            out,
            r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{ALARM}" stroke-width="3.5"/>"#
        )?;
    }
    for &queen in &diagram.queens {
        let ((x, y), (cx, cy)) = (corner(queen), centre(queen));
        let (disc, ink) = if diagram.given.contains(&queen) {
            (r##"class="given" fill="#1f4e79""##.to_string(), "white")
        } else if diagram.attacks.as_flattened().contains(&queen) {
            (format!(r#"fill="white" stroke="{ALARM}" stroke-width="2""#), ALARM)
        } else {
            writeln!(out, r##"<use xlink:href="#queen" x="{x}" y="{y}"/>"##)?;
            continue;
        };
        writeln!(
            out,
            r##"<circle cx="{cx}" cy="{cy}" r="18" {disc}/><use xlink:href="#queen" transform="translate({} {}) scale(.85)" fill="{ink}"/>"##,
            x + 3,
            y + 2
        )?;
    }
    Ok(())
}
