//! The symbols of a grid.

use anyhow::Result;

use crate::input::decoding::tidy;
use crate::reader::cells::{Alphabet, Symbol};

/// Stands in for a spreadsheet's blank cell.
pub const BLANK: &str = "\0";

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// With its letter, where the legend has two.
    Queen(u8),
    Free,
    Blocked,
    Blank,
}

/// The symbols for a queen, a free square and a blocked one.
#[derive(Clone)]
pub struct Legend(pub Alphabet<Meaning>);

impl Default for Legend {
    fn default() -> Self {
        use Meaning::{Blocked, Free, Queen};
        Self::in_either_case(&[
            (".", Free),
            ("O", Free),
            ("#", Blocked),
            ("*", Blocked),
            ("Q", Queen(b'Q')),
            ("X", Queen(b'X')),
        ])
    }
}

impl Legend {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = tidy(text);
        match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [queen, free, blocked]
                if queen != free
                    && free != blocked
                    && blocked != queen
                    && ![queen, blocked].contains(&"") =>
            {
                Ok(Self::in_either_case(&[
                    (queen, Meaning::Queen(0)),
                    (free, Meaning::Free),
                    (blocked, Meaning::Blocked),
                ]))
            }
            _ => Err("give three different symbols, such as Q,.,X"),
        }
    }

    /// The longest symbols come first, and then those as given. So letter case matters only if it alone tells two apart.
    fn in_either_case(symbols: &[(&str, Meaning)]) -> Self {
        let cases = [str::to_string, str::to_lowercase, str::to_uppercase];
        let spellings = cases
            .iter()
            .flat_map(|case| symbols.iter().map(|&(symbol, meaning)| (case(symbol), meaning)));
        let mut spellings = Vec::from_iter(spellings.chain([(BLANK.into(), Meaning::Blank)]));
        spellings.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        Self(Alphabet::new(
            spellings.into_iter().map(|(text, meaning)| (Symbol::Text(text), meaning)).collect(),
        ))
    }
}
