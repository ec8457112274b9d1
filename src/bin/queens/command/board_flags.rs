//! From the flags that describe a board to a checked problem.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use queens::{Error, Problem, Square};

use super::flags::{self, Sizes};
use crate::input::Input;
use crate::input::decoding::tidy;
use crate::output::Output;
use crate::reader::grid::{self, Legend, Puzzle};
use crate::text::Base;

// clap names a group after its struct, and several structs are called `Args`. So this one needs an id.
#[derive(clap::Args)]
#[group(id = "constraints")]
pub struct Args {
    /// The board's size
    #[arg(short, value_name = "N", value_parser = flags::sizes)]
    pub n: Option<Sizes>,
    /// Put a queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    place: Vec<Square>,
    /// Allow no queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    block: Vec<Square>,
    /// Read the board from FILE (- is stdin): Q is a queen, . is free, # is blocked
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub board: Option<PathBuf>,
    /// The symbols of --board for a queen, a free square and a blocked square
    #[arg(long, value_name = "Q,F,B", value_parser = Legend::parse, requires = "board")]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    board_symbols: Option<Legend>,
    /// The input's encoding, such as gbk or cp936 [default: guessed]
    #[arg(long, value_name = "NAME", value_parser = flags::encoding, hide_short_help = true)]
    pub encoding: Option<&'static Encoding>,
    /// Count rows and columns from 0 or from 1
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = flags::base)]
    pub base: Base,
}

/// Parses `4,1`. The digits and the comma may be the wide ones of a Chinese or Japanese keyboard.
fn square(text: &str) -> Result<Square, &'static str> {
    const EXPECTED: &str = "give a row and a column on the board, such as 4,1";
    let number = |text: &str| tidy(text).trim().parse::<u32>().map_err(|_| EXPECTED);
    let (row, column) = text.split_once([',', '，', '、']).ok_or(EXPECTED)?;
    Ok(Square::new(number(row)? as usize, number(column)? as usize))
}

/// The given queens and the blocked squares, counted from 0. `n` is `None` if no flag gave a size.
pub struct Constraints {
    pub n: Option<usize>,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    /// How the user counts rows and columns. Error messages count in the same way.
    base: Base,
}

impl Args {
    /// Whether `--place` or `--block` was given.
    pub fn has_place_or_block(&self) -> bool {
        !self.place.is_empty() || !self.block.is_empty()
    }

    /// The same as [`Self::load`], for a command whose only input file is `--board`.
    pub fn load_as_only_input(&self, out: &Output) -> Result<Constraints> {
        ensure!(
            self.encoding.is_none() || self.board.is_some(),
            "--encoding works only with --board here; leave it out"
        );
        self.load(out)
    }

    /// Reads the file of `--board`, if there is one, and adds the squares of `--place` and `--block`.
    /// It refuses a file that is also `out`.
    pub fn load(&self, out: &Output) -> Result<Constraints> {
        let mut n = self.n.as_ref().map(Sizes::single).transpose()?;
        let mut grid = Puzzle::default();
        if let Some(path) = &self.board {
            let input = Input::new(path, out)?;
            grid = self.read_grid(&input).with_context(|| input.name())?;
            if let Some(n) = n
                && n != grid.n
            {
                let (name, size) = (input.name(), grid.n);
                bail!("-n is {n}, but the grid in {name} is {size} by {size}; leave out -n");
            }
            n = Some(grid.n);
        }
        for &square in &self.place {
            grid.queens.push(self.counted_from_zero(square)?);
        }
        for &square in &self.block {
            grid.blocked.push(self.counted_from_zero(square)?);
        }
        Ok(Constraints { n, queens: grid.queens, blocked: grid.blocked, base: self.base })
    }

    fn read_grid(&self, input: &Input) -> Result<Puzzle> {
        let legend = self.board_symbols.clone().unwrap_or_default();
        grid::read(input.read(self.encoding)?, &legend)
    }

    fn counted_from_zero(&self, square: Square) -> Result<Square> {
        ensure!(
            square.row >= self.base && square.column >= self.base,
            "square {square} is off the board: with --base 1, rows and columns start at 1"
        );
        Ok(Square::new(square.row - self.base, square.column - self.base))
    }
}

impl Constraints {
    /// Whether no queen is given and no square is blocked.
    pub fn is_open(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// Returns the problem. Its size is `default_n` if no flag gave a size.
    pub fn problem(&self, default_n: usize) -> Result<Problem> {
        self.problem_of_size(self.n.unwrap_or(default_n))
    }

    pub fn problem_of_size(&self, n: usize) -> Result<Problem> {
        Problem::with_constraints(n, self.queens.clone(), self.blocked.clone())
            .map_err(|error| self.explain(error))
    }

    /// Names the squares in `error` as the user counts them, and adds how to fix it.
    fn explain(&self, error: Error) -> anyhow::Error {
        let base = self.base;
        let as_typed = |square: Square| Square::new(square.row + base, square.column + base);
        match error {
            Error::OffBoard { square, n } => {
                let error = Error::OffBoard { square: as_typed(square), n };
                anyhow!("{error}; rows and columns go from {base} to {}", n - 1 + base)
            }
            Error::QueenOnBlocked { square } => {
                let error = Error::QueenOnBlocked { square: as_typed(square) };
                anyhow!("{error}; remove the queen, or do not block that square")
            }
            Error::QueensAttack { queens, line } => {
                let error = Error::QueensAttack { queens: queens.map(as_typed), line };
                anyhow!("{error}; move one of them")
            }
            other => other.into(),
        }
    }
}
