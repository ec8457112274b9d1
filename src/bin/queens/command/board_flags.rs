//! Turns the flags that describe a board into a checked `Problem`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use queens::{Error, Problem, Square};

use super::flags::{self, Sizes};
use super::squares::TypedSquare;
use crate::input::Input;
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
    /// Put a queen on this square: ROW,COL such as 4,1, or b4 as in chess; may be repeated
    #[arg(long, value_name = "SQUARE", value_parser = TypedSquare::parse, allow_hyphen_values = true)]
    place: Vec<TypedSquare>,
    /// Allow no queen on this square; may be repeated
    #[arg(long, value_name = "SQUARE", value_parser = TypedSquare::parse, allow_hyphen_values = true)]
    block: Vec<TypedSquare>,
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

/// The given queens and the blocked squares. `n` is `None` if no flag gave a size.
pub struct Constraints {
    pub n: Option<usize>,
    queens: Vec<TypedSquare>,
    blocked: Vec<TypedSquare>,
    base: Base,
}

impl Args {
    /// Whether `--place` or `--block` was given.
    pub fn has_place_or_block(&self) -> bool {
        !self.place.is_empty() || !self.block.is_empty()
    }

    /// The same as [`Self::load`], for a command whose only input file is `--board`.
    /// It also refuses `--encoding` without `--board`, because there is then no file to decode.
    pub fn load_as_only_input(&self, out: &Output) -> Result<Constraints> {
        ensure!(
            self.encoding.is_none() || self.board.is_some(),
            "--encoding works only with --board here; leave it out"
        );
        self.load(out)
    }

    /// Reads the file of `--board`, if there is one, and adds the squares of `--place` and `--block`.
    /// `out` is needed only to refuse a board file that is also the output file.
    pub fn load(&self, out: &Output) -> Result<Constraints> {
        let mut n = match &self.n {
            Some(sizes) => Some(sizes.single()?),
            None => None,
        };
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
        let as_typed = |&square| TypedSquare::of(square, self.base);
        let mut queens: Vec<_> = grid.queens.iter().map(as_typed).collect();
        let mut blocked: Vec<_> = grid.blocked.iter().map(as_typed).collect();
        queens.extend(&self.place);
        blocked.extend(&self.block);
        Ok(Constraints { n, queens, blocked, base: self.base })
    }

    fn read_grid(&self, input: &Input) -> Result<Puzzle> {
        let legend = self.board_symbols.clone().unwrap_or_default();
        grid::read(input.read(self.encoding)?, &legend)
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
        let queens = self.on_board(&self.queens, n)?;
        let blocked = self.on_board(&self.blocked, n)?;
        Problem::with_constraints(n, queens, blocked).map_err(|error| self.explain(error, n))
    }

    fn on_board(&self, squares: &[TypedSquare], n: usize) -> Result<Vec<Square>> {
        squares.iter().map(|square| square.on_board(n, self.base)).collect()
    }

    /// Turns `error` into a message that names the squares as the user typed them, and says how to fix it.
    fn explain(&self, error: Error, n: usize) -> anyhow::Error {
        match error {
            Error::QueenOnBlocked { square } => anyhow!(
                "square {} holds a queen and is blocked too; \
                 remove the queen, or do not block that square",
                self.queen_as_typed(square, n)
            ),
            Error::QueensAttack { queens: [first, second], line } => anyhow!(
                "the queens on {} and {} attack each other along a {line}; move one of them",
                self.queen_as_typed(first, n),
                self.queen_as_typed(second, n)
            ),
            other => other.into(),
        }
    }

    /// Returns a given queen's `square` in the form that the user typed: `4,1` or `b4`.
    fn queen_as_typed(&self, square: Square, n: usize) -> TypedSquare {
        for &typed in &self.queens {
            if typed.on_board(n, self.base).ok() == Some(square) {
                return typed;
            }
        }
        TypedSquare::of(square, self.base)
    }
}
