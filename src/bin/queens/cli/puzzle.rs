//! From the flags that describe a board to a checked problem.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use queens::{Error, Problem, Square};

use super::io::Input;
use super::options;
use crate::reader::Symbol;
use crate::reader::grid::{self, Grid, Legend};
use crate::text::Base;

#[derive(clap::Args)]
#[group(id = "puzzle")]
#[command(next_help_heading = "The board")]
pub struct Args {
    /// The board's size
    #[arg(short, value_name = "N", value_parser = options::size, allow_negative_numbers = true)]
    n: Option<usize>,
    /// Put a queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    place: Vec<Square>,
    /// Keep queens off this square, which does not stop attacks; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = square, allow_hyphen_values = true)]
    block: Vec<Square>,
    /// Read a square grid (- for stdin): Q or X is a queen, . or O is free, # or * is blocked
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Other symbols for --board
    #[arg(long, value_name = "QUEEN,FREE,BLOCKED", value_parser = legend, requires = "board", allow_hyphen_values = true)]
    board_symbols: Option<[String; 3]>,
    /// The number of the first row and column, in arguments and output
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = options::base)]
    pub base: Base,
}

fn square(text: &str) -> Result<Square, &'static str> {
    let number = |text: &str| {
        text.trim()
            .parse::<u32>()
            .ok()
            .map(|number| number as usize)
    };
    let parsed = text
        .split_once(',')
        .and_then(|(row, column)| Some(Square::new(number(row)?, number(column)?)));
    parsed.ok_or("give a row and a column on the board, such as 4,1")
}

fn legend(text: &str) -> Result<[String; 3], &'static str> {
    let symbols: Option<[String; 3]> = text
        .split(',')
        .map(String::from)
        .collect::<Vec<_>>()
        .try_into()
        .ok();
    let differ = |symbols: &[String; 3]| {
        let [queen, free, blocked] = symbols.each_ref().map(|symbol| Symbol::given(symbol));
        queen != free
            && free != blocked
            && blocked != queen
            && queen != Symbol::BLANK
            && blocked != Symbol::BLANK
    };
    symbols
        .filter(differ)
        .ok_or("give three different symbols, such as Q,.,X")
}

/// The constraints, whose board size may still be open.
pub struct Puzzle {
    pub n: Option<usize>,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    base: Base,
}

impl Args {
    pub fn load(&self) -> Result<Puzzle> {
        let (mut n, mut grid) = (self.n, Grid::default());
        if let Some(input) = self.board.as_deref().map(Input::new) {
            let read = || grid::read(input.open()?, &Legend::new(self.board_symbols.as_ref()));
            grid = read().with_context(|| input.name())?;
            let asked = *n.get_or_insert(grid.n);
            ensure!(
                asked == grid.n,
                "-n is {asked}, but the grid in {} is {1} by {1}; leave out -n",
                input.name(),
                grid.n
            );
        }
        for (given, squares) in [
            (&self.place, &mut grid.queens),
            (&self.block, &mut grid.blocked),
        ] {
            for square in given {
                ensure!(
                    square.row.min(square.column) >= self.base,
                    "square {square} is off the board: with --base 1, rows and columns start at 1"
                );
                squares.push(Square::new(
                    square.row - self.base,
                    square.column - self.base,
                ));
            }
        }
        Ok(Puzzle {
            n,
            queens: grid.queens,
            blocked: grid.blocked,
            base: self.base,
        })
    }
}

impl Puzzle {
    pub fn is_open(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// The problem, of size `default` unless a size was given. Errors name squares as the user does.
    pub fn problem(&self, default: usize) -> Result<Problem> {
        let (n, base) = (self.n.unwrap_or(default), self.base);
        let named = |square: Square| Square::new(square.row + base, square.column + base);
        Problem::with_constraints(n, self.queens.clone(), self.blocked.clone()).map_err(|error| {
            match error {
                Error::OffBoard { square, n } => {
                    anyhow!(
                        "{}; rows and columns go from {base} to {}",
                        Error::OffBoard {
                            square: named(square),
                            n
                        },
                        n - 1 + base
                    )
                }
                Error::QueenOnBlocked { square } => anyhow!(
                    "{}; drop one or the other",
                    Error::QueenOnBlocked {
                        square: named(square)
                    }
                ),
                Error::QueensAttack { queens, line } => anyhow!(
                    "{}; move one of them",
                    Error::QueensAttack {
                        queens: queens.map(named),
                        line
                    }
                ),
                other => other.into(),
            }
        })
    }
}
