//! One way to read a file.

use std::collections::BTreeSet;

use super::Spot;
use super::cells::{Spacing, Symbol};
use super::lists::{Form, Look};
use crate::text::{Base, counted};

/// What the user says about the files, instead of letting the survey decide.
#[derive(Clone, Default)]
pub struct Overrides {
    pub n: Option<usize>,
    pub base: Option<Base>,
    pub queen: Option<Symbol>,
    pub empty: Option<Symbol>,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub n: usize,
    /// The file's own numbering.
    pub base: Base,
    /// Whether the file left the base open.
    pub(super) base_is_assumed: bool,
    pub(super) boards: Option<BoardStyle>,
    pub(super) lists: Option<ListStyle>,
}

#[derive(Clone, Debug)]
pub(super) struct BoardStyle {
    pub queen: Symbol,
    /// Every other symbol: a chequered board has two, and blocked squares a third.
    pub empties: Vec<Symbol>,
    /// How many cells at the left and at the right are labels.
    pub labels: [usize; 2],
    pub spacing: Spacing,
    /// The most lines from one row of a board to the next.
    pub pitch: u64,
}

impl BoardStyle {
    /// A quick test that passes every row, and few headings.
    pub fn could_be_on(&self, line: &str) -> bool {
        let mut symbols = self.empties.iter().chain([&self.queen]);
        symbols.any(|symbol| {
            symbol
                .byte()
                .is_none_or(|byte| line.as_bytes().contains(&byte))
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct ListStyle {
    pub form: Form,
    /// Whether each list starts with its own ordinal.
    pub numbered: bool,
    /// What the lists of the right length look like.
    pub looks: BTreeSet<Look>,
}

impl Reading {
    pub fn is_chess(&self) -> bool {
        self.lists
            .as_ref()
            .is_some_and(|lists| lists.form == Form::Chess)
    }

    /// A square, as the file would name it.
    pub fn name(&self, spot: Spot) -> String {
        let (row, column) = (i64::from(spot.row), i64::from(spot.column));
        match u8::try_from(column) {
            Ok(file @ ..26) if self.is_chess() => {
                format!("{}{}", char::from(b'a' + file), self.n as i64 - row)
            }
            _ => format!("({},{})", row + self.base as i64, column + self.base as i64),
        }
    }

    pub(super) fn describe(&self, boards: u64, lists: u64) -> String {
        let (mut kinds, mut details) = (Vec::new(), vec![format!("n = {}", self.n)]);
        if let Some(style) = &self.boards {
            kinds.extend((boards > 0).then(|| counted(boards, "board")));
            details.push(format!("{} is the queen", style.queen));
        }
        if let Some(style) = &self.lists {
            let of = match style.form {
                Form::Columns | Form::Scattered => "",
                Form::Pairs | Form::PairLines => " of (row, column) pairs",
                Form::Chess => " of chess squares",
                Form::Packed => " of digits",
            };
            kinds.extend((lists > 0).then(|| counted(lists, "list") + of));
            let doubt = if self.base_is_assumed {
                " (a guess: --input-base settles it)"
            } else {
                ""
            };
            details
                .extend((!self.is_chess()).then(|| format!("counted from {}{doubt}", self.base)));
        }
        format!("{}, {}", kinds.join(" and "), details.join(", "))
    }
}
