//! Finds the board rows that a line could hold, and cuts them into cells.
//!
//! Edge labels stay on as cells: only the whole file shows that they are labels.

use std::fmt;

use anyhow::Result;

use super::number;
use crate::printer::MAX_GRID;
use crate::text::harmless;

/// The most cells in a row, with a label at each end.
const MAX_CELLS: usize = MAX_GRID + 2;

/// What is written in a cell: its first eight bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol(u64);

impl Symbol {
    pub const BLANK: Self = Self(0);

    pub fn new(text: &str) -> Self {
        if let Some(digit) = float_digit(text) {
            return Self::ascii(digit);
        }
        Self(
            text.trim()
                .bytes()
                .take(8)
                .rev()
                .fold(0, |word, byte| word << 8 | u64::from(byte)),
        )
    }

    /// A symbol from the command line, tidied as a file's lines are.
    pub fn given(text: &str) -> Self {
        Self::new(&super::lines::tidy(text))
    }

    pub fn ascii(byte: u8) -> Self {
        Self(byte.into())
    }

    /// Its byte, if it is one visible ASCII character.
    pub fn byte(self) -> Option<u8> {
        u8::try_from(self.0).ok().filter(u8::is_ascii_graphic)
    }

    pub fn is_alphanumeric(self) -> bool {
        self.0.to_le_bytes().iter().any(u8::is_ascii_alphanumeric)
    }

    pub fn is_number(self) -> bool {
        self != Self::BLANK
            && self
                .0
                .to_le_bytes()
                .iter()
                .all(|byte| matches!(byte, 0 | b'0'..=b'9'))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match String::from_utf8_lossy(&self.0.to_le_bytes()).trim_end_matches('\0') {
            "" => f.write_str("a blank"),
            text => f.write_str(&harmless(text)),
        }
    }
}

/// Whether a row's cells touch, as in `OXOO`, or have something between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    Touching,
    Apart,
}

type Emit<'a> = &'a mut dyn FnMut(&[Symbol], Spacing) -> Result<()>;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['"', '\''];

fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |c: char| {
        matches!(
            c,
            ' ' | '\t' | ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}'
        )
    };
    text.split(separates).filter(|token| !token.is_empty())
}

/// The digit that a cell such as `1.0` stands for.
fn float_digit(text: &str) -> Option<u8> {
    let (value, len) = number::whole_float(text.as_bytes())?;
    (len == text.len() && value < 10).then(|| b'0' + value as u8)
}

/// Whether `text` is a row in itself, such as `.Q..`, and not a cell, such as `True` or `--`.
fn is_whole_row(text: &str) -> bool {
    let mut symbols: Vec<_> = tokens(text).flat_map(str::chars).take(64).collect();
    let len = symbols.len();
    symbols.sort_unstable();
    symbols.dedup();
    len >= 3 && symbols.len() == 2 && float_digit(text).is_none()
}

/// Hands `emit` each row that `line` could hold.
pub fn scan(line: &str, emit: Emit) -> Result<()> {
    let is_label = |text: &str| {
        text.contains(|c: char| c.is_ascii_digit())
            || text.chars().filter(|c| c.is_alphabetic()).count() > 1
    };
    let line = line
        .split_once(':')
        .filter(|(label, _)| is_label(label))
        .map_or(line, |(_, rest)| rest);
    let mut groups = line
        .split_inclusive(CLOSERS)
        .filter_map(|piece| Some(piece.strip_suffix(CLOSERS)?.rsplit_once(OPENERS)?.1));
    match groups
        .clone()
        .map(|group| group.trim().chars().take(2).count())
        .max()
    {
        None => row_or_rows(line, emit),
        Some(0 | 1) => bracketed_cells(line, emit),
        Some(_) => groups.try_for_each(|group| row_or_rows(group, emit)),
    }
}

/// `[ ][Q][ ][ ]`
fn bracketed_cells(line: &str, emit: Emit) -> Result<()> {
    let mut cells = Vec::new();
    for piece in line.split_inclusive(CLOSERS).take(MAX_CELLS + 1) {
        let bracketed = piece
            .strip_suffix(CLOSERS)
            .and_then(|piece| piece.rsplit_once(OPENERS));
        cells.extend(
            tokens(bracketed.map_or(piece, |(outside, _)| outside))
                .take(MAX_CELLS)
                .map(Symbol::new),
        );
        cells.extend(bracketed.map(|(_, inside)| Symbol::new(inside)));
    }
    row(cells.into_iter(), Spacing::Apart, emit)
}

fn row_or_rows(text: &str, emit: Emit) -> Result<()> {
    let mut quoted = text.split(QUOTES).skip(1).step_by(2);
    if quoted.clone().take(MAX_CELLS).any(is_whole_row) {
        return quoted.try_for_each(|text| row_or_rows(text, emit));
    }
    if let Some(cells) = framed(text) {
        return row(cells.into_iter(), Spacing::Apart, emit);
    }
    let first: Vec<_> = tokens(text).take(4).collect();
    let longest = first
        .iter()
        .map(|token| token.chars().take(MAX_CELLS + 1).count())
        .max()
        .unwrap_or(0);
    if first.len() == 4
        && first.iter().all(|token| token.chars().nth(2).is_some())
        && first.iter().any(|token| is_whole_row(token))
    {
        tokens(text).try_for_each(|token| row(characters(token), Spacing::Touching, emit))
    } else if first.len() == 1 || first.len() < 4 && longest >= 3 {
        // The longest token is the row, and the others are labels.
        let cells = first.iter().flat_map(|token| {
            let is_row = token.chars().take(MAX_CELLS + 1).count() == longest;
            characters(if is_row { token } else { "" }).chain((!is_row).then(|| Symbol::new(token)))
        });
        row(cells, Spacing::Touching, emit)
    } else {
        row(tokens(text).map(Symbol::new), Spacing::Apart, emit)
    }
}

fn characters(text: &str) -> impl Iterator<Item = Symbol> {
    text.matches(|_| true).map(Symbol::new)
}

/// Cells that may be blank: `| | Q | | |`, or `,Q,,` from a spreadsheet.
fn framed(text: &str) -> Option<Vec<Symbol>> {
    let is_blank = |piece: &str| piece.trim().is_empty();
    let frame = ['|', ',', ';', '\t']
        .into_iter()
        .find(|&frame| text.matches(frame).nth(2).is_some())?;
    let mut pieces: Vec<_> = text.split(frame).take(MAX_CELLS + 3).collect();
    if frame != '|' {
        // Blanks are cells, not padding, in a row that has no other empty squares.
        let filled: Vec<_> = pieces
            .iter()
            .map(|piece| piece.trim())
            .filter(|piece| !piece.is_empty())
            .collect();
        let is_mark = |piece: &&str| {
            piece.chars().count() == 1 && (filled.len() == 1 || "QqXx#*".contains(piece))
        };
        (filled.len() < pieces.len() - 1 && filled.iter().all(is_mark)).then_some(())?;
    } else {
        // Beyond the outer bars are labels or nothing, unless there is no outer frame.
        let (first, last) = (pieces[0], pieces[pieces.len() - 1]);
        let as_wide = |piece: &str| piece.chars().count() + 1 >= pieces[1].chars().count().max(2);
        if !(as_wide(first) && as_wide(last)) {
            pieces.truncate(pieces.len() - usize::from(is_blank(last)));
            pieces.drain(..usize::from(is_blank(first)));
        }
    }
    let cells = pieces
        .into_iter()
        .flat_map(|piece| tokens(piece).chain(is_blank(piece).then_some("")));
    Some(cells.take(MAX_CELLS + 1).map(Symbol::new).collect())
}

fn row(cells: impl Iterator<Item = Symbol>, spacing: Spacing, emit: Emit) -> Result<()> {
    let cells: Vec<_> = cells.take(MAX_CELLS + 1).collect();
    if (1..=MAX_CELLS).contains(&cells.len()) {
        emit(&cells, spacing)
    } else {
        Ok(())
    }
}
