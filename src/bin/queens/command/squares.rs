//! A square as the user types it after `--place` or `--block`: `4,1` or `b4`.

use std::fmt;

use anyhow::{Result, bail};
use queens::{Column, Square};

use crate::input::decoding::tidy;
use crate::text::Base;

/// Chess names its columns from a to z.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// A square as it was typed. [`Self::on_board`] turns it into a [`Square`], which needs `--base` for
/// `4,1` and the board's size for `b4`.
#[derive(Clone, Copy)]
pub enum TypedSquare {
    /// `4,1`. Both numbers count from `--base`.
    Numbers { row: usize, column: usize },
    /// `b4`, as `-f chess` prints it. The rank is the row, counted from 1 at the bottom.
    Chess { column: Column, rank: usize },
}

impl TypedSquare {
    /// Parses `4,1`, `b4` or `B4`. The characters may be the wide ones of a Chinese or Japanese keyboard.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str =
            "give a row and a column on the board, such as 4,1, or a chess square, such as b4";
        let parse_number = |text: &str| text.trim().parse::<u32>().map_err(|_| EXPECTED);
        let text = tidy(text).trim().to_ascii_lowercase();
        if let Some((row, column)) = text.split_once(',') {
            let row = parse_number(row)? as usize;
            let column = parse_number(column)? as usize;
            return Ok(Self::Numbers { row, column });
        }
        let (letter, rank) = text.split_at_checked(1).ok_or(EXPECTED)?;
        let column = LETTERS.find(letter).ok_or(EXPECTED)?;
        let rank = parse_number(rank)? as usize;
        Ok(Self::Chess { column, rank })
    }

    /// How the user would type `square`, which counts from 0.
    pub fn of(square: Square, base: Base) -> Self {
        Self::Numbers { row: square.row + base, column: square.column + base }
    }

    /// Returns the square, counted from 0 at the top left. Fails if a board of size n does not have it.
    pub fn on_board(self, n: usize, base: Base) -> Result<Square> {
        match self {
            Self::Numbers { row, column } => {
                if row < base || column < base {
                    bail!(
                        "square {self} is off the board: with --base 1, rows and columns start at 1"
                    );
                }
                let last = n - 1 + base;
                if row > last || column > last {
                    bail!(
                        "square {self} is off the {n} by {n} board; \
                         rows and columns go from {base} to {last}"
                    );
                }
                Ok(Square::new(row - base, column - base))
            }
            Self::Chess { column, rank } => {
                if column >= n || rank == 0 || rank > n {
                    let last_named_column = n.min(LETTERS.len()) - 1;
                    let last = Self::Chess { column: last_named_column, rank: n };
                    bail!(
                        "square {self} is off the {n} by {n} board; \
                         chess squares go from a1 to {last}"
                    );
                }
                Ok(Square::new(n - rank, column))
            }
        }
    }
}

impl fmt::Display for TypedSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Numbers { row, column } => write!(f, "{row},{column}"),
            Self::Chess { column, rank } => write!(f, "{}{rank}", &LETTERS[column..=column]),
        }
    }
}
