//! The fast way to print a long listing of a small board. It gives the same bytes as the template,
//! but writes them straight from the packed solutions.
//!
//! Each byte of a packed solution holds the columns of two rows. So the text of every two rows is
//! made beforehand, and printing a solution takes one look-up and one copy for each byte:
//!
//! ```text
//! solution   1 3 0 2
//! bytes      0x13      0x02
//! as a list  "1 3 "    "0 2"
//! ```

use std::io::{self, Write};

use queens::{Column, Packed};

use super::board::Symbols;
use super::buffer::{Buffer, MAX_NUMBER_BYTES, ShortText, put_number};
use super::diagram::{Cell, Diagram};
use super::style::{Recipe, Style};
use super::template::Part;

/// How many solutions are printed without a [`PackedWriter`]. A short listing is
/// faster without one, because making its tables takes time.
pub const SHORT_LISTING: u64 = 100;

/// The text of one solution is shorter than this. Taking a position modulo this number therefore
/// changes nothing, but lets the compiler leave out the bounds check.
const MAX_TEXT: usize = 1024;

/// The widths that the text of two rows may be padded to. A narrower one is faster to copy.
const NARROW: usize = 8;
const MEDIUM: usize = 32;
const WIDE: usize = 48;

/// Space for the text of one solution, and for the padding of its last copy.
type Slot = [u8; MAX_TEXT + WIDE];

/// Half a byte holds one of 16 columns.
const COLUMNS: usize = 16;
/// A byte holds one of 256 pairs of columns.
const PAIRS: usize = COLUMNS * COLUMNS;

/// The text of two rows, for each byte. It is padded to `WIDTH` so that copying it takes no loop.
struct RowPairs<const WIDTH: usize> {
    /// `texts[byte]` is two rows, and the separator that comes before the next row.
    /// `texts[PAIRS + byte]` is for a solution's last byte: it has no separator at its end, and has
    /// only one row if n is odd.
    texts: [[u8; WIDTH]; 2 * PAIRS],
    /// The length of each text, without its padding.
    lengths: [u8; 2 * PAIRS],
}

impl<const WIDTH: usize> RowPairs<WIDTH> {
    /// `rows[c]` is the text of a row whose queen is in column c. Returns `None` if the text of two
    /// rows is longer than `WIDTH`.
    fn new(rows: &[String], separator: &str) -> Option<Box<Self>> {
        let n = rows.len();
        let mut pairs = Box::new(Self { texts: [[0; _]; _], lengths: [0; _] });
        for (first_column, first) in rows.iter().enumerate() {
            for (second_column, second) in rows.iter().enumerate() {
                let byte = first_column * COLUMNS + second_column;
                let both = format!("{first}{separator}{second}");
                let last_rows = if n.is_multiple_of(2) { &both } else { first };
                pairs.set(byte, &format!("{both}{separator}"))?;
                pairs.set(PAIRS + byte, last_rows)?;
            }
        }
        Some(pairs)
    }

    /// Returns `None` if `text` does not fit.
    fn set(&mut self, index: usize, text: &str) -> Option<()> {
        if text.len() > WIDTH {
            return None;
        }
        self.texts[index][..text.len()].copy_from_slice(text.as_bytes());
        self.lengths[index] = text.len() as u8;
        Some(())
    }

    /// Writes all n rows after the first `len` bytes of `slot`, and returns the new length.
    #[inline(always)]
    fn put(&self, slot: &mut Slot, mut len: usize, n: usize, solution: Packed) -> usize {
        // Looping over all eight bytes, with a `break`, lets the compiler unroll this.
        for (pair, byte) in solution.0.to_be_bytes().into_iter().enumerate() {
            let is_last = pair == (n - 1) / 2;
            let index = usize::from(byte) + if is_last { PAIRS } else { 0 };
            slot[len % MAX_TEXT..][..WIDTH].copy_from_slice(&self.texts[index]);
            len += usize::from(self.lengths[index]);
            if is_last {
                break;
            }
        }
        len
    }
}

/// A part of the template, made ready for fast printing.
enum Segment {
    Text(ShortText),
    Number,
    NarrowRows(Box<RowPairs<NARROW>>),
    MediumRows(Box<RowPairs<MEDIUM>>),
    WideRows(Box<RowPairs<WIDE>>),
}

impl Segment {
    /// The narrowest table that holds these rows. Returns `None` if even the widest is too narrow.
    fn of_rows(rows: &[String], separator: &str) -> Option<Self> {
        if let Some(pairs) = RowPairs::<NARROW>::new(rows, separator) {
            return Some(Self::NarrowRows(pairs));
        }
        if let Some(pairs) = RowPairs::<MEDIUM>::new(rows, separator) {
            return Some(Self::MediumRows(pairs));
        }
        RowPairs::<WIDE>::new(rows, separator).map(Self::WideRows)
    }

    /// The most bytes that this segment adds to a solution's text.
    fn max_len(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Number => MAX_NUMBER_BYTES,
            // Each byte of a solution adds the text of two rows.
            Self::NarrowRows(_) | Self::MediumRows(_) | Self::WideRows(_) => {
                size_of::<Packed>() * WIDE
            }
        }
    }
}

pub struct PackedWriter {
    n: usize,
    segments: Vec<Segment>,
}

impl PackedWriter {
    /// The writer starts each solution with the recipe's `between`, so it must not print the first.
    /// Returns `None` unless the recipe has only short texts, numbers, lists and plain boards.
    pub fn new(style: &Style, recipe: &Recipe, board: &Diagram) -> Option<Self> {
        if style.transpose {
            return None;
        }
        let n = board.n;
        let mut segments = Vec::new();
        if !recipe.between.is_empty() {
            segments.push(Segment::Text(ShortText::new(recipe.between.as_bytes())));
        }
        for part in recipe.each.parts() {
            segments.push(match *part {
                Part::Text(text) => Segment::Text(text),
                Part::Number { width: 0 } => Segment::Number,
                Part::Columns => list_segment(style, n)?,
                Part::Board if board.blocked.is_empty() => board_segment(style, n)?,
                // These have no fast way.
                Part::Number { .. } | Part::N | Part::Total | Part::Pairs => return None,
                Part::Board | Part::Pretty | Part::Chess | Part::Figure => return None,
            });
        }
        let max_len: usize = segments.iter().map(Segment::max_len).sum();
        if max_len >= MAX_TEXT {
            return None;
        }
        Some(Self { n, segments })
    }

    /// Prints `solutions`. `first_number` is the number of the first. It must be at least 10,
    /// because a number is written as its leading digits and then its last digit.
    pub fn write(
        &self,
        out: &mut Buffer<impl Write>,
        solutions: &[Packed],
        first_number: u64,
    ) -> io::Result<()> {
        let has_number = self.segments.iter().any(|segment| matches!(segment, Segment::Number));
        // These digits change only at every tenth solution.
        let mut leading_digits = all_but_last_digit(first_number);
        for (&solution, number) in solutions.iter().zip(first_number..) {
            if has_number && number % 10 == 0 {
                leading_digits = all_but_last_digit(number);
            }
            let slot: &mut Slot = out
                .free_space(size_of::<Slot>())?
                .first_chunk_mut()
                .expect("there is as much room as was asked for");
            let mut len = 0;
            for segment in &self.segments {
                len = match segment {
                    Segment::Text(text) => len + text.put(&mut slot[len % MAX_TEXT..]),
                    Segment::Number => {
                        len += leading_digits.put(&mut slot[len % MAX_TEXT..]);
                        slot[len % MAX_TEXT] = b'0' + (number % 10) as u8;
                        len + 1
                    }
                    Segment::NarrowRows(pairs) => pairs.put(slot, len, self.n, solution),
                    Segment::MediumRows(pairs) => pairs.put(slot, len, self.n, solution),
                    Segment::WideRows(pairs) => pairs.put(slot, len, self.n, solution),
                };
            }
            out.advance(len);
        }
        Ok(())
    }
}

/// The segment for `{columns}`. The text of a row is the number of its queen's column.
fn list_segment(style: &Style, n: usize) -> Option<Segment> {
    let rows: Vec<_> = (0..n).map(|column| (column + style.base).to_string()).collect();
    Segment::of_rows(&rows, style.list_separator())
}

/// The segment for `{board}`. The text of a row is its symbols: `OXOO`.
fn board_segment(style: &Style, n: usize) -> Option<Segment> {
    let symbols = Symbols::of(style);
    let row_with_queen = |column: Column| {
        let mut cells = vec![Cell::Empty; n];
        cells[column] = Cell::Queen;
        symbols.row(&cells)
    };
    let rows: Vec<_> = (0..n).map(row_with_queen).collect();
    Segment::of_rows(&rows, symbols.between_rows)
}

/// The digits of `number` without the last one: `123` for 1234.
#[inline]
fn all_but_last_digit(number: u64) -> ShortText {
    let mut digits = [0; MAX_NUMBER_BYTES];
    let len = put_number(&mut digits, number / 10);
    ShortText::new(&digits[..len])
}
