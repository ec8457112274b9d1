//! The symbols that a grid is written with.

use std::cmp::Reverse;

use anyhow::Result;

use crate::input::decoding::tidy;
use crate::reader::cells::{Alphabet, Symbol};
use crate::reader::items::Item;

/// Is written into each blank cell of a table, so that the cell has a symbol.
pub const BLANK: &str = "\0";

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// The letter tells `Q` from `X`, which one grid may not mix.
    Queen(u8),
    Free,
    Blocked,
    /// A blank cell of a table. It is a free square, or part of the margin around the grid.
    Blank,
}

/// The symbols for a queen, a free square and a blocked one.
#[derive(Clone)]
pub struct Legend(Alphabet<Meaning>);

impl Default for Legend {
    fn default() -> Self {
        Self::in_either_case(&[
            (".", Meaning::Free),
            ("O", Meaning::Free),
            ("#", Meaning::Blocked),
            ("*", Meaning::Blocked),
            ("Q", Meaning::Queen(b'Q')),
            ("X", Meaning::Queen(b'X')),
        ])
    }
}

impl Legend {
    /// Parses a text such as `Q,.,X`. Only the free square's symbol may be empty.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str = "give three different symbols, for a queen, a free square and a blocked square, such as Q,.,X";
        let text = tidy(text);
        let symbols: Vec<&str> = text.split(',').map(str::trim).collect();
        let [queen, free, blocked] = symbols[..] else { return Err(EXPECTED) };
        let are_different = queen != free && free != blocked && blocked != queen;
        if !are_different || queen.is_empty() || blocked.is_empty() {
            return Err(EXPECTED);
        }
        Ok(Self::in_either_case(&[
            (queen, Meaning::Queen(b'Q')),
            (free, Meaning::Free),
            (blocked, Meaning::Blocked),
        ]))
    }

    /// Accepts each symbol in lower and upper case too. Longer symbols are tried first, and then
    /// the spelling that was given. So `x` and `X` can still mean different things.
    fn in_either_case(symbols: &[(&str, Meaning)]) -> Self {
        let mut spellings = Vec::new();
        for spell in [str::to_string, str::to_lowercase, str::to_uppercase] {
            for &(symbol, meaning) in symbols {
                spellings.push((spell(symbol), meaning));
            }
        }
        spellings.push((BLANK.into(), Meaning::Blank));
        spellings.sort_by_key(|(text, _)| Reverse(text.len()));
        let symbols = spellings.into_iter().map(|(text, meaning)| (Symbol::Text(text), meaning));
        Self(Alphabet::new(symbols.collect()))
    }

    /// Replaces the contents of `cells` with the cells of `line`.
    pub(super) fn find_cells(&self, line: &str, cells: &mut Vec<Item<Meaning>>) {
        self.0.find_cells(line, cells);
    }

    /// Whether one of the symbols is a digit.
    pub(super) fn has_digit(&self) -> bool {
        let mut cells = Vec::new();
        self.find_cells("0123456789", &mut cells);
        !cells.is_empty()
    }
}
