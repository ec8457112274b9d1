//! What the reader is told, and what it finds.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use anyhow::Result;

pub use super::shape::Shape;
use super::skipped::Skipped;
use crate::input::decoding::Source;
use crate::text::{Base, counted, harmless, quoted};

/// Counted from 1.
pub type LineNumber = u64;

/// What the user says about the files. It narrows the layouts that are tried.
#[derive(Clone, Default)]
pub struct Overrides {
    pub n: Option<usize>,
    pub base: Option<Base>,
    pub queen: Option<String>,
    pub empty: Option<String>,
}

/// A way to write a placement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `1 3 0 2`
    #[default]
    Columns,
    /// `(0,1) (1,3) (2,0) (3,2)`
    Pairs,
    /// `a2 b4 c1 d3`
    Chess,
    /// `1302`
    Digits,
    Board,
}

/// Where a file puts a queen, counted from 0. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub row: i32,
    pub column: i32,
}

impl Spot {
    /// With its row and its column exchanged.
    pub fn transposed(self) -> Self {
        Self { row: self.column, column: self.row }
    }
}

/// How a placement's shape differs from n by n.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misshape {
    /// A list with this many entries.
    Length(usize),
    /// A board with this many rows.
    Height(usize),
    /// A board whose `row` has this many cells.
    Width { row: usize, cells: usize },
}

/// A placement as a file has it, right or wrong.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// Where it starts.
    pub line: LineNumber,
    /// Its bytes in the text that the reader holds.
    pub(super) span: Range<usize>,
    /// An entry that is no whole number. It makes the placement a doubt.
    pub(super) bad_entry: Option<Box<str>>,
    pub form: Form,
    /// The length of a list, or the side of a board.
    pub n: usize,
    /// Sorted.
    pub queens: Vec<Spot>,
    /// A board's squares that are marked `#`.
    pub blocked: Vec<Spot>,
    /// Only for a board that is not square.
    pub misshape: Option<Misshape>,
}

impl Placement {
    pub fn new(form: Form, n: usize, queens: Vec<Spot>) -> Self {
        Self { form, n, queens, ..Self::default() }
    }

    /// A list that has these columns.
    pub fn of_columns(columns: impl IntoIterator<Item = i32>) -> Self {
        let queens = Vec::from_iter((0..).zip(columns).map(|(row, column)| Spot { row, column }));
        Self::new(Form::Columns, queens.len(), queens)
    }
}

/// A line of the file, or the part of a long one that matters, for a report to quote.
#[derive(Clone, Debug)]
pub struct Quote {
    pub line: LineNumber,
    pub text: String,
}

/// How many characters of a line a finding quotes.
pub const QUOTE_LENGTH: usize = 60;

/// Text that is no placement, and may be a damaged one.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// The text, ready for a terminal.
    quoted: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DoubtKind {
    /// A list has this entry, which is no whole number.
    NoColumn(String),
    Damaged,
    EmptyList,
    UnreadBoard,
    BrokenRow,
    /// The file ends inside brackets.
    CutOff,
}

impl Doubt {
    pub fn new(kind: DoubtKind, text: &str) -> Self {
        Self { kind, quoted: quoted(text.trim(), QUOTE_LENGTH) }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = &self.quoted;
        match &self.kind {
            DoubtKind::NoColumn(entry) => {
                write!(f, "{} is no column, in {text}", quoted(entry, QUOTE_LENGTH))
            }
            DoubtKind::Damaged => {
                write!(f, "{text} looks like a placement that is cut off or has holes")
            }
            DoubtKind::EmptyList => write!(f, "{text} is an empty list among the placements"),
            DoubtKind::UnreadBoard => {
                write!(f, "{text} starts what looks like a board, but its queens were not found")
            }
            DoubtKind::BrokenRow => {
                write!(f, "{text} looks like a row of a board, but cannot be read")
            }
            DoubtKind::CutOff => write!(f, "the file ends inside brackets, after {text}"),
        }
    }
}

/// Text that is neither a placement nor a doubt: a line, or the part of one beside a placement.
pub struct Remark<'a> {
    pub line: LineNumber,
    pub text: &'a str,
    pub shape: Shape,
}

/// How a file is read, as far as its findings need to say.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The most frequent size.
    pub n: usize,
    pub base: Base,
    pub base_is_assumed: bool,
    /// The form of its lists, and the queen of its boards.
    pub lists: Option<Form>,
    pub queen: Option<String>,
}

/// Receives what a file holds, in order.
pub trait Sink {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()>;
    fn doubt(&mut self, line: LineNumber, doubt: Doubt);
    fn remark(&mut self, _: Remark) {}
}

/// What a file held.
#[derive(Default)]
pub struct Summary {
    pub reading: Reading,
    pub boards: u64,
    pub lists: u64,
    /// The first placement of each size.
    pub first_of_size: BTreeMap<usize, Quote>,
    pub skipped: Skipped,
    pub source: Source,
    pub guessed_encoding: Option<&'static str>,
    /// How it starts.
    pub opening: String,
}

impl Summary {
    pub fn is_empty(&self) -> bool {
        self.boards + self.lists == 0
    }
}

impl fmt::Display for Summary {
    /// For example `92 boards, n = 8, X is the queen, 93 other lines skipped`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Reading { n, base, base_is_assumed, lists, queen } = &self.reading;
        let of = match lists {
            Some(Form::Pairs) => " of (row, column) pairs",
            Some(Form::Chess) => " of chess squares",
            Some(Form::Digits) => " of digits",
            _ => "",
        };
        let kinds = [(self.boards, "board", ""), (self.lists, "list", of)]
            .into_iter()
            .filter(|kind| kind.0 > 0);
        let kinds: Vec<_> = kinds.map(|(number, noun, of)| counted(number, noun) + of).collect();
        match self.is_empty() {
            true => write!(f, "no placements")?,
            false => write!(f, "{}, n = {n}", kinds.join(" and "))?,
        }
        if let Some(queen) = queen {
            write!(f, ", {} is the queen", harmless(queen))?;
        }
        if lists.is_some_and(|form| form != Form::Chess) {
            let doubt = if *base_is_assumed { " (a guess: --input-base settles it)" } else { "" };
            write!(f, ", counted from {base}{doubt}")?;
        }
        if let Some(name) = self.guessed_encoding {
            write!(f, ", decoded as {name} (a guess: --encoding settles it)")?;
        }
        if self.skipped.count > 0 {
            write!(f, ", {} skipped", counted(self.skipped.count, "other line"))?;
        }
        Ok(())
    }
}
