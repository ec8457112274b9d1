//! Flags that several commands share, and the parsers of their values.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;
use encoding_rs::Encoding;
use queens::{Algorithm, Backend, Problem, Search};

use crate::reader::found::Overrides;
use crate::terminal::When;
use crate::text::Base;

const MAX_THREADS: usize = 256;
const MAX_N: u64 = 1_000_000_000;

pub fn size() -> RangedU64ValueParser<usize> {
    (1..=MAX_N).into()
}

pub fn limit() -> RangedU64ValueParser {
    (1..).into()
}

pub fn base() -> RangedU64ValueParser<Base> {
    (0..=1).into()
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 1000000")
}

pub fn symbol(text: &str) -> Result<String, &'static str> {
    let fits = (1..=16).contains(&text.chars().count()) && !text.contains(char::is_control);
    fits.then(|| text.into()).ok_or("give 1 to 16 characters, with no control characters")
}

/// A label, or the number of a Windows code page.
pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let name = name.to_ascii_lowercase();
    let label = match name.trim_start_matches("cp") {
        "932" => "shift_jis",
        "936" => "gbk",
        "949" => "euc-kr",
        "950" => "big5",
        "65001" => "utf-8",
        "866" => "ibm866",
        "437" | "850" | "852" => {
            return Err(
                "give ibm866, which has the same ASCII, frames and blocks as that code page",
            );
        }
        page if page.parse::<u16>().is_ok() => &format!("windows-{page}"),
        _ => &name,
    };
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
    let size = |text: &str| {
        let size = text.parse().ok().filter(|&size| (1..=MAX_N).contains(&(size as u64)));
        size.ok_or_else(|| format!("give a whole number from 1 to {MAX_N}"))
    };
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
                bail!("a range of n is for --count, `compare` and `check --run`; give one size")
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
    Auto,
    Iterative,
    Recursive,
    Permutations,
    ForwardChecking,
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

/// How the work is run.
#[derive(clap::Args)]
pub struct Running {
    /// Threads to use, at most 256 [default: all cores]
    #[arg(short = 'j', long, value_name = "T", value_parser = RangedU64ValueParser::<usize>::from(1..=MAX_THREADS as u64))]
    #[arg(hide_short_help = true)]
    threads: Option<usize>,
    /// Progress on stderr; always is for a log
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
pub struct InputFlags {
    /// The number that the files give to the first row and column [default: a guess]
    #[arg(long, value_name = "0|1", value_parser = base())]
    input_base: Option<Base>,
    /// The queen's symbol in the files' boards [default: a guess]
    #[arg(long, value_name = "TEXT", value_parser = symbol, allow_hyphen_values = true)]
    input_queen: Option<String>,
    /// An empty square's symbol in the files' boards [default: a guess]
    #[arg(long, value_name = "TEXT", value_parser = symbol, allow_hyphen_values = true)]
    input_empty: Option<String>,
}

impl InputFlags {
    pub fn overrides(&self, n: Option<usize>) -> Result<Overrides> {
        let (queen, empty) = (self.input_queen.clone(), self.input_empty.clone());
        ensure!(
            queen.is_none() || queen != empty,
            "--input-queen and --input-empty are the same; give two different symbols"
        );
        Ok(Overrides { n, base: self.input_base, queen, empty })
    }
}
