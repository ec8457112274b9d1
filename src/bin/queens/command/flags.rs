//! Flags that several commands share, and the parsers of their values.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use encoding_rs::Encoding;
use queens::{Algorithm, Backend, Problem, Search};

use crate::reader::found::Overrides;
use crate::terminal::When;
use crate::text::Base;

const MAX_THREADS: usize = 256;

/// Unlike clap's own parser, this names the range whatever the mistake.
fn within<N: std::str::FromStr + std::fmt::Display + PartialOrd>(
    range: RangeInclusive<N>,
    text: &str,
) -> Result<N, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
}

pub fn size(text: &str) -> Result<usize, String> {
    within(1..=1_000_000_000, text)
}

pub fn limit(text: &str) -> Result<u64, String> {
    within(1..=u64::MAX, text)
}

pub fn seed(text: &str) -> Result<u64, String> {
    within(0..=u64::MAX, text)
}

pub fn skip(text: &str) -> Result<u128, String> {
    within(0..=10_u128.pow(38), text)
}

pub fn base(text: &str) -> Result<Base, String> {
    within(0..=1, text)
}

pub fn symbol(text: &str) -> Result<String, &'static str> {
    let fits = (1..=16).contains(&text.chars().count()) && !text.contains(char::is_control);
    fits.then(|| text.into()).ok_or("give 1 to 16 characters, with no control characters")
}

pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give a name such as utf-8, utf-16le, gbk, big5, shift_jis, euc-kr or windows-1252")
}

/// The seed that was given, or else a new one.
pub fn seed_or_new(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

/// The value of `-n`.
#[derive(Clone, Copy)]
pub enum Sizes {
    One(usize),
    /// With both ends included.
    Range(usize, usize),
}

pub fn sizes(text: &str) -> Result<Sizes, String> {
    let Some((first, last)) = text.split_once("..") else {
        return size(text).map(Sizes::One);
    };
    let (first, last) = (size(first)?, size(last.strip_prefix('=').unwrap_or(last))?);
    let range = (first <= last).then_some(Sizes::Range(first, last));
    range.ok_or_else(|| format!("put the smaller size first: {last}..{first}"))
}

impl Sizes {
    pub fn single(self) -> Result<usize> {
        match self {
            Self::One(n) => Ok(n),
            Self::Range(..) => {
                bail!("a range of n is for --count and `queens compare`; give one size")
            }
        }
    }

    pub fn range(self) -> RangeInclusive<usize> {
        match self {
            Self::One(n) => n..=n,
            Self::Range(first, last) => first..=last,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum AlgorithmName {
    /// The fastest method for the request
    Auto,
    #[value(help = "The textbook loop over an array A[i]")]
    Iterative,
    /// The textbook recursion check(k)
    Recursive,
    /// Generate every permutation, and test its diagonals
    Permutations,
    /// Strike out the attacked squares of the later rows
    ForwardChecking,
    /// Move attacked queens; it finds one solution, for n up to 20000
    MinConflicts,
}

impl AlgorithmName {
    pub fn algorithm(self) -> Algorithm {
        match self {
            Self::Auto => Algorithm::Auto,
            Self::Iterative => Algorithm::Iterative,
            Self::Recursive => Algorithm::Recursive,
            Self::Permutations => Algorithm::Permutations,
            Self::ForwardChecking => Algorithm::ForwardChecking,
            Self::MinConflicts => Algorithm::MinConflicts,
        }
    }
}

/// A value's name on the command line.
pub fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().unwrap_or_default().get_name().into()
}

/// How the work is run.
#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Threads to use, at most 256 [default: all cores]
    #[arg(short = 'j', long, value_name = "T", value_parser = |text: &str| within(1..=MAX_THREADS, text))]
    #[arg(allow_negative_numbers = true, hide_short_help = true)]
    threads: Option<usize>,
    /// Progress on stderr: auto draws on a terminal, always writes lines for a log
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    pub progress: When,
}

impl Running {
    pub fn threads(&self) -> NonZeroUsize {
        let cores =
            || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS));
        NonZeroUsize::new(self.threads.unwrap_or_else(cores)).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn search<'a>(&self, problem: &'a Problem) -> Result<Search<'a>> {
        Ok(Search::new(problem).threads(self.threads()).backend(backend()?))
    }
}

/// The fastest back end, or the one that `QUEENS_BACKEND` names.
pub fn backend() -> Result<Backend> {
    let Some(name) = std::env::var_os("QUEENS_BACKEND").filter(|name| !name.is_empty()) else {
        return Ok(Backend::default());
    };
    let available = Backend::available();
    let names: Vec<_> = available.iter().map(|backend| backend.name()).collect();
    let named = available.into_iter().find(|backend| name == backend.name());
    named.with_context(|| {
        format!("QUEENS_BACKEND is {}, but this CPU has only {}", name.display(), names.join(", "))
    })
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
        let (queen, empty) = (self.input_queen.clone(), self.input_empty.clone());
        ensure!(
            queen.is_none() || queen != empty,
            "--input-queen and --input-empty are the same; give two different symbols"
        );
        Ok(Overrides { n, base: self.input_base, queen, empty })
    }
}
