//! What the reader is told, and what it finds.

use std::fmt;

use anyhow::Result;

use super::text::LineNumber;
use crate::text::{Base, counted, harmless};

/// What the user says about the files, instead of letting the survey decide.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// Why a line is neither a placement nor noise.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    NoColumn(String),
    LeftOver(String),
    Incomplete,
    EmptyList,
    LoneNumber,
    Stranger(String),
    OtherSymbols,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoColumn(text) => write!(f, "{} is no column", quoted(text)),
            Self::LeftOver(text) => {
                write!(f, "the number {} is left over beside a placement", quoted(text))
            }
            Self::Incomplete => write!(f, "it looks like a placement that is cut off or has holes"),
            Self::EmptyList => write!(f, "an empty list stands among the placements"),
            Self::LoneNumber => {
                write!(f, "a lone number is no heading or total, and may be a cut-off placement")
            }
            Self::Stranger(text) => {
                write!(f, "{} is neither a queen nor an empty square", quoted(text))
            }
            Self::OtherSymbols => {
                write!(f, "it looks like a board, but not like this file's placements")
            }
        }
    }
}

/// The start of a file's `text`, fit for a terminal.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("`{}{}`", harmless(&start), if start.len() < text.len() { "..." } else { "" })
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

/// Receives each line of a file as one of three things.
pub trait Sink {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()>;
    fn doubt(&mut self, line: LineNumber, doubt: Doubt);
    fn noise(&mut self, _: LineNumber, _: &str) {}
}

/// What a file held.
#[derive(Default)]
pub struct Summary {
    pub reading: Reading,
    pub boards: u64,
    pub lists: u64,
    pub skipped: u64,
    pub guessed_encoding: Option<&'static str>,
    /// How it starts, if it has no placement.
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
        if self.skipped > 0 {
            write!(f, ", {} skipped", counted(self.skipped, "other line"))?;
        }
        Ok(())
    }
}

/// Hands placements to the sink, but one that is shown again in another form only once.
pub struct Outlet<'a> {
    pub sink: &'a mut dyn Sink,
    pub summary: Summary,
    pub placements: u64,
    last: Placement,
    /// The forms in which `last` has come.
    shown: Vec<Form>,
    /// Beside boards, a list waits. If the two differ by a transposition, the board is what is meant.
    is_waiting: bool,
}

impl<'a> Outlet<'a> {
    pub fn new(sink: &'a mut dyn Sink, reading: Reading) -> Self {
        let summary = Summary { reading, ..Summary::default() };
        Self {
            sink,
            summary,
            placements: 0,
            last: Placement::default(),
            shown: Vec::new(),
            is_waiting: false,
        }
    }

    /// Leaves a used placement in its stead, to be filled again.
    pub fn send(&mut self, placement: &mut Placement) -> Result<()> {
        self.summary.boards += u64::from(placement.form == Form::Board);
        self.summary.lists += u64::from(placement.form != Form::Board);
        let form = placement.form;
        let is_new = self.shown.contains(&form) || !self.is_echo(placement);
        if is_new {
            self.release()?;
            self.placements += 1;
            self.shown.clear();
            self.is_waiting = true;
        }
        if is_new || self.is_waiting && form == Form::Board {
            std::mem::swap(&mut self.last, placement);
        }
        self.shown.push(form);
        if form == Form::Board || self.summary.reading.queen.is_none() {
            self.release()?;
        }
        Ok(())
    }

    fn release(&mut self) -> Result<()> {
        match std::mem::take(&mut self.is_waiting) {
            true => self.sink.placement(&self.summary.reading, &self.last),
            false => Ok(()),
        }
    }

    pub fn finish(&mut self) -> Result<Summary> {
        self.release()?;
        Ok(std::mem::take(&mut self.summary))
    }

    /// A list may give each column's row, and chess ranks may be drawn from the top.
    fn is_echo(&self, new: &Placement) -> bool {
        let old = &self.last;
        let is_chess = old.form == Form::Chess || new.form == Form::Chess;
        let matches = |turn: &dyn Fn(Spot) -> Spot| {
            let mut turned: Vec<_> = new.queens.iter().copied().map(turn).collect();
            turned.sort_unstable();
            turned == old.queens
        };
        (old.n, old.misshape) == (new.n, new.misshape)
            && (old.queens == new.queens
                || matches(&Spot::transposed)
                || is_chess
                    && matches(&|spot| Spot {
                        row: (new.n as i32 - 1).saturating_sub(spot.row),
                        ..spot
                    }))
    }
}
