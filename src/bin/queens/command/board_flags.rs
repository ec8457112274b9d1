//! From the flags that describe a board to a checked problem.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;
use queens::{Error, Problem, Square};

use super::flags::{self, Sizes};
use crate::input::Input;
use crate::output::Output;
use crate::reader::grid::{self, Legend, Puzzle};
use crate::reader::text::tidy;
use crate::text::Base;

#[derive(clap::Args)]
#[group(id = "constraints")]
pub struct Args {
    /// The board's size
    #[arg(short, value_name = "N", value_parser = flags::sizes)]
    pub n: Option<Sizes>,
    /// Put a queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    place: Vec<Square>,
    /// Keep queens off this square; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    block: Vec<Square>,
    /// Read a grid (- for stdin): Q is a queen, . is free, # is blocked
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub board: Option<PathBuf>,
    /// Other symbols for a queen, a free square and a blocked one
    #[arg(long, value_name = "Q,F,B", value_parser = Legend::parse, requires = "board")]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    board_symbols: Option<Legend>,
    /// The files' encoding, such as gbk or cp936 [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = flags::encoding, hide_short_help = true)]
    pub encoding: Option<&'static Encoding>,
    /// Count rows and columns from 0 or from 1
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = flags::base())]
    pub base: Base,
}

fn square(text: &str) -> Result<Square, &'static str> {
    let number = |text: &str| tidy(text).trim().parse::<u32>().ok().map(|number| number as usize);
    let parsed = text
        .split_once([',', '，', '、'])
        .and_then(|(row, column)| Some(Square::new(number(row)?, number(column)?)));
    parsed.ok_or("give a row and a column on the board, such as 4,1")
}

/// The constraints, whose board size may still be open.
pub struct Constraints {
    pub n: Option<usize>,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    base: Base,
}

impl Args {
    /// Whether any square is named by its numbers.
    pub fn names_squares(&self) -> bool {
        !self.place.is_empty() || !self.block.is_empty()
    }

    /// For a command that reads no file but the board.
    pub fn load_alone(&self, out: &Output) -> Result<Constraints> {
        ensure!(
            self.encoding.is_none() || self.board.is_some(),
            "--encoding is for the file of --board; leave it out"
        );
        self.load(out)
    }

    pub fn load(&self, out: &Output) -> Result<Constraints> {
        let mut n = self.n.map(Sizes::single).transpose()?;
        let mut grid = Puzzle::default();
        if let Some(path) = &self.board {
            let input = Input::new(path, out)?;
            let legend = self.board_symbols.clone().unwrap_or_default();
            let read = || grid::read(input.read(self.encoding)?, &legend);
            grid = read().with_context(|| input.name())?;
            let asked = *n.get_or_insert(grid.n);
            ensure!(
                asked == grid.n,
                "-n is {asked}, but the grid in {} is {1} by {1}; leave out -n",
                input.name(),
                grid.n
            );
        }
        for (given, squares) in [(&self.place, &mut grid.queens), (&self.block, &mut grid.blocked)]
        {
            for square in given {
                ensure!(
                    square.row.min(square.column) >= self.base,
                    "square {square} is off the board: with --base 1, rows and columns start at 1"
                );
                squares.push(Square::new(square.row - self.base, square.column - self.base));
            }
        }
        Ok(Constraints { n, queens: grid.queens, blocked: grid.blocked, base: self.base })
    }
}

impl Constraints {
    pub fn is_open(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// The problem, of size `default` unless a size was given. Errors name squares as the user does.
    pub fn problem(&self, default: usize) -> Result<Problem> {
        self.problem_of_size(self.n.unwrap_or(default))
    }

    pub fn problem_of_size(&self, n: usize) -> Result<Problem> {
        let base = self.base;
        let named = |square: Square| Square::new(square.row + base, square.column + base);
        Problem::with_constraints(n, self.queens.clone(), self.blocked.clone()).map_err(|error| {
            let (error, mend) = match error {
                Error::OffBoard { square, n } => (
                    Error::OffBoard { square: named(square), n },
                    format!("rows and columns go from {base} to {}", n - 1 + base),
                ),
                Error::QueenOnBlocked { square } => (
                    Error::QueenOnBlocked { square: named(square) },
                    "drop one or the other".into(),
                ),
                Error::QueensAttack { queens, line } => (
                    Error::QueensAttack { queens: queens.map(named), line },
                    "move one of them".into(),
                ),
                other => return other.into(),
            };
            anyhow!("{error}; {mend}")
        })
    }
}
