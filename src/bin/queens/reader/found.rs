//! What the reader is told, and what it finds.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use anyhow::Result;

use super::cells::Symbol;
pub use super::shape::Shape;
use super::skipped::Skipped;
use crate::input::decoding::Source;
use crate::text::{Base, counted, escape_for_terminal, quoted};

/// The number of a line, counted from 1.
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
    /// A drawing, with rows such as `.Q..`
    Board,
}

/// Where a file puts a queen, counted from 0. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub row: i32,
    pub column: i32,
}

impl Spot {
    /// Returns this spot with its row and its column exchanged.
    pub fn transposed(self) -> Self {
        Self { row: self.column, column: self.row }
    }
}

/// How a placement's shape differs from n by n.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WrongShape {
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
    /// The line on which it starts.
    pub line: LineNumber,
    /// Its bytes in the text that the reader holds.
    pub(super) span: Range<usize>,
    /// An entry that is no whole number, or is far too large. It makes the placement a doubt.
    pub(super) bad_entry: Option<Box<str>>,
    pub form: Form,
    /// The length of a list, or the side of a board.
    pub n: usize,
    /// Sorted by row, and then by column.
    pub queens: Vec<Spot>,
    /// A board's squares that are marked `#`.
    pub blocked: Vec<Spot>,
    /// The reader sets this for a board that is not square. A list's length is its `n`.
    pub wrong_shape: Option<WrongShape>,
}

impl Placement {
    pub fn new(form: Form, n: usize, queens: Vec<Spot>) -> Self {
        Self { form, n, queens, ..Self::default() }
    }

    /// A list that has these columns.
    pub fn of_columns(columns: impl IntoIterator<Item = i32>) -> Self {
        let queens: Vec<Spot> =
            (0..).zip(columns).map(|(row, column)| Spot { row, column }).collect();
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
    /// A list has this entry, which is no whole number or is far too large.
    BadEntry(String),
    /// A line such as `1 3 5 None 2 4`.
    Damaged,
    /// `[]` among lists.
    EmptyList,
    /// Lines that look like a board, but that no layout has read.
    UnreadBoard,
    /// A line such as `OX?O`, at which a board broke off, or a row of a drawing that is no board.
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
            DoubtKind::BadEntry(entry) => {
                write!(f, "{} is not a column number, in {text}", quoted(entry, QUOTE_LENGTH))
            }
            DoubtKind::Damaged => {
                write!(f, "{text} looks like a placement that is cut off or has missing entries")
            }
            DoubtKind::EmptyList => write!(f, "{text} is an empty list among the placements"),
            DoubtKind::UnreadBoard => {
                write!(f, "{text} looks like the start of a board, but no queens were found in it")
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
    /// The form of the file's lists, if it has any.
    pub lists: Option<Form>,
    /// The queen of the file's boards, if it has any.
    pub queen: Option<Symbol>,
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
    /// The text at the start of the file.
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
            Some(Form::Columns | Form::Board) | None => "",
        };
        let mut kinds = Vec::new();
        if self.boards > 0 {
            kinds.push(counted(self.boards, "board"));
        }
        if self.lists > 0 {
            kinds.push(counted(self.lists, "list") + of);
        }
        if kinds.is_empty() {
            write!(f, "no placements")?;
        } else {
            write!(f, "{}, n = {n}", kinds.join(" and "))?;
        }
        let other_sizes = self.first_of_size.keys().filter(|&size| size != n).count();
        if other_sizes > 0 {
            write!(f, " and {}", counted(other_sizes, "other size"))?;
        }
        match queen {
            Some(Symbol::Text(text)) if text.is_empty() => write!(f, ", no queens found")?,
            Some(Symbol::Text(text)) => write!(f, ", {} is the queen", escape_for_terminal(text))?,
            Some(Symbol::Number(value)) => write!(f, ", {value} is the queen")?,
            Some(Symbol::AnyNumber) => write!(f, ", the queens are numbers")?,
            None => {}
        }
        if lists.is_some_and(|form| form != Form::Chess) {
            let note = if *base_is_assumed { " (a guess; set it with --input-base)" } else { "" };
            write!(f, ", counted from {base}{note}")?;
        }
        if let Some(name) = self.guessed_encoding {
            write!(f, ", decoded as {name} (a guess; set it with --encoding)")?;
        }
        if self.skipped.count > 0 {
            write!(f, ", {} skipped", counted(self.skipped.count, "other line"))?;
        }
        Ok(())
    }
}
