//! Flags that several commands share, and the parsers of their values.

use std::io::IsTerminal;
use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::ValueEnum;
use queens::{Backend, Problem, Search};

use crate::printer::{Format, Style};
use crate::reader::{Overrides, Symbol};
use crate::text::Base;

const MAX_THREADS: u64 = 256;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum When {
    Auto,
    Always,
    Never,
}

/// A parser for whole numbers in `range`.
fn within(range: std::ops::RangeInclusive<u64>, text: &str) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "give a whole number from {} to {}",
            range.start(),
            range.end()
        )
    })
}

pub fn size(text: &str) -> Result<usize, String> {
    within(1..=1_000_000_000, text).map(|n| n as usize)
}

pub fn limit(text: &str) -> Result<u64, String> {
    within(1..=u64::MAX, text)
}

pub fn seed(text: &str) -> Result<u64, String> {
    within(0..=u64::MAX, text)
}

pub fn base(text: &str) -> Result<Base, String> {
    within(0..=1, text).map(|base| base as Base)
}

fn threads(text: &str) -> Result<usize, String> {
    within(1..=MAX_THREADS, text).map(|threads| threads as usize)
}

fn symbol(text: &str) -> Result<String, String> {
    let fits = (1..=16).contains(&text.chars().count()) && !text.contains(char::is_control);
    fits.then(|| text.into())
        .ok_or_else(|| "give 1 to 16 characters, with no control characters".into())
}

/// How the work is run.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Threads to use, at most 256 [default: all cores]
    #[arg(short = 'j', long, value_name = "T", value_parser = threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Progress on stderr: auto draws on a terminal, always writes lines for a log
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub progress: When,
}

impl Running {
    pub fn threads(&self) -> NonZeroUsize {
        let cores = || {
            std::thread::available_parallelism()
                .map_or(1, |cores| cores.get().min(MAX_THREADS as usize))
        };
        NonZeroUsize::new(self.threads.unwrap_or_else(cores)).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn search<'a>(&self, problem: &'a Problem) -> Result<Search<'a>> {
        Ok(Search::new(problem)
            .threads(self.threads())
            .backend(backend()?))
    }
}

/// The fastest back end, or the one that `QUEENS_BACKEND` names.
pub fn backend() -> Result<Backend> {
    let Some(name) = std::env::var_os("QUEENS_BACKEND").filter(|name| !name.is_empty()) else {
        return Ok(Backend::default());
    };
    let available = Backend::available();
    available
        .iter()
        .copied()
        .find(|backend| name == backend.name())
        .with_context(|| {
            let names: Vec<_> = available.iter().map(|backend| backend.name()).collect();
            format!(
                "QUEENS_BACKEND is {}, but this CPU has only {}",
                name.display(),
                names.join(", ")
            )
        })
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        use Format::*;
        &[Board, Pretty, Columns, Tsv, Csv, Jsonl, Json, Chess, Svg]
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        let (name, help) = match self {
            Self::Board => ("board", "rows of X and O"),
            Self::Pretty => ("pretty", "a chequered board with labelled edges"),
            Self::Columns => ("columns", "1 3 0 2: the column of each row's queen"),
            Self::Tsv => ("tsv", "the same with tabs"),
            Self::Csv => ("csv", "1,3,0,2"),
            Self::Jsonl => ("jsonl", "[1,3,0,2], one a line"),
            Self::Json => ("json", "one array of those"),
            Self::Chess => ("chess", "a2 b4 c1 d3, for n up to 26"),
            Self::Svg => ("svg", "a figure of up to 500 boards"),
        };
        Some(clap::builder::PossibleValue::new(name).help(help))
    }
}

/// How placements are printed.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// How to print a placement
    #[arg(short, long, default_value = "board")]
    pub format: Format,
    /// The queen's symbol in board and pretty [default: X, or ♛ in pretty]
    #[arg(long, value_name = "TEXT", value_parser = symbol, allow_hyphen_values = true)]
    queen: Option<String>,
    /// An empty square's symbol in board and pretty [default: O, or a chequer in pretty]
    #[arg(long, value_name = "TEXT", value_parser = symbol, allow_hyphen_values = true)]
    empty: Option<String>,
    /// No headings and no total
    #[arg(long)]
    bare: bool,
    /// Colour in pretty: auto means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: When,
}

impl Output {
    pub fn style(&self, base: Base, headings: bool) -> Style {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let welcome = || {
            std::io::stdout().is_terminal()
                && variable("NO_COLOR").is_empty()
                && variable("TERM") != "dumb"
        };
        let colour = self.color == When::Always || self.color == When::Auto && welcome();
        let (queen, empty) = (self.queen.clone(), self.empty.clone());
        Style {
            format: self.format,
            base,
            queen,
            empty,
            colour,
            headings: headings && !self.bare,
        }
    }
}

/// What the files to read look like.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading (each is worked out from the file if left out)")]
pub struct Reading {
    /// The number that the files give to the first row and column
    #[arg(long, value_name = "0|1", value_parser = base)]
    input_base: Option<Base>,
    /// The queen's symbol in the files' boards
    #[arg(long, value_name = "TEXT", value_parser = symbol, allow_hyphen_values = true)]
    input_queen: Option<String>,
    /// An empty square's symbol in the files' boards
    #[arg(long, value_name = "TEXT", value_parser = symbol, allow_hyphen_values = true)]
    input_empty: Option<String>,
}

impl Reading {
    pub fn overrides(&self, n: Option<usize>) -> Result<Overrides> {
        let [queen, empty] =
            [&self.input_queen, &self.input_empty].map(|text| text.as_deref().map(Symbol::given));
        anyhow::ensure!(
            queen.is_none() || queen != empty,
            "--input-queen and --input-empty are the same; give two different symbols"
        );
        Ok(Overrides {
            n,
            base: self.input_base,
            queen,
            empty,
        })
    }
}

/// What is said of a file in which nothing was found.
pub const NO_PLACEMENT: &str = "no placement was found in it; expected lists of columns, (row,column) pairs, chess squares, \
or boards of up to 5000 rows (-n, --input-queen and --input-empty can help)";
