//! Flags that several commands share, and the parsers of their values.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use encoding_rs::Encoding;
use queens::{Backend, Problem, Search};

use crate::progress::terminal::When;
use crate::reader::found::Overrides;
use crate::text::Base;

const MAX_THREADS: usize = 256;
const MAX_N: usize = 1_000_000_000;
const MIN_SECONDS: f64 = 0.001;
const MAX_SECONDS: f64 = 1_000_000.0;
const MAX_SYMBOL_CHARACTERS: usize = 16;

/// Parses one board size.
pub fn size(text: &str) -> Result<usize, String> {
    whole_number(text, 1..=MAX_N)
}

/// Parses the value of `--limit`.
pub fn limit(text: &str) -> Result<u64, String> {
    whole_number(text, 1..=u64::MAX)
}

/// Parses the value of `--base` or `--input-base`.
pub fn base(text: &str) -> Result<Base, &'static str> {
    match text.parse() {
        Ok(base @ (0 | 1)) => Ok(base),
        _ => Err("give 0 or 1"),
    }
}

fn threads(text: &str) -> Result<usize, String> {
    whole_number(text, 1..=MAX_THREADS)
}

/// clap has its own parser for this, but its errors are in Rust's notation: `2 is not in 0..=1`.
fn whole_number<T>(text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("give a whole number from {} to {}", range.start(), range.end())),
    }
}

/// Parses a time limit, such as `0.5`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ MIN_SECONDS..=MAX_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("give a number of seconds from {MIN_SECONDS} to {MAX_SECONDS}")),
    }
}

/// Parses the symbol of a queen or of an empty square.
pub fn symbol(text: &str) -> Result<String, String> {
    let length = text.chars().count();
    if length == 0 || length > MAX_SYMBOL_CHARACTERS || text.contains(char::is_control) {
        return Err(format!(
            "give 1 to {MAX_SYMBOL_CHARACTERS} characters, with no tab, line end or other control character"
        ));
    }
    Ok(text.into())
}

/// Parses an encoding's name, such as `gbk`, or a Windows code page, such as `936` or `cp936`.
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
            return Err("this code page is not supported; give --encoding ibm866, \
                which has the same ASCII letters, box lines and blocks");
        }
        page if page.parse::<u16>().is_ok() => &format!("windows-{page}"),
        _ => &name,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give a name such as utf-8, utf-16le, gbk, big5, shift_jis, euc-kr or windows-1252")
}

/// Returns the seed that was given, or else a random one.
pub fn seed_or_new(seed: Option<u64>) -> u64 {
    // The system gives each `RandomState` random keys, so any hash of it is a random number.
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

impl ValueEnum for When {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Auto, Self::Always, Self::Never]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Auto => "auto",
            Self::Always => "always",
            Self::Never => "never",
        }))
    }
}

/// The value of `-n`.
#[derive(Clone)]
pub enum Sizes {
    One(usize),
    /// The parts of a list such as `4..6,8`, from the smallest to the largest. They do not overlap.
    Several(Vec<RangeInclusive<usize>>),
}

/// Parses `8`, a range such as `4..8`, or a list such as `6,8` or `1,4..8`.
pub fn sizes(text: &str) -> Result<Sizes, String> {
    if let Ok(n) = size(text) {
        return Ok(Sizes::One(n));
    }
    let mut ranges: Vec<_> = text.split(',').map(size_or_range).collect::<Result<_, _>>()?;
    ranges.sort_by_key(|range| *range.start());
    for pair in ranges.windows(2) {
        if pair[1].start() <= pair[0].end() {
            return Err(format!("{} is there twice; give each size once", pair[1].start()));
        }
    }
    Ok(Sizes::Several(ranges))
}

/// Parses `8`, `4..8` or `4..=8`. Both ranges include 8.
fn size_or_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let Some((first, last)) = text.split_once("..") else {
        let n = size(text.trim())
            .map_err(|fix| format!("{fix}, a range such as 4..8, or a list such as 6,8"))?;
        return Ok(n..=n);
    };
    let first = size(first.trim())?;
    let last = size(last.strip_prefix('=').unwrap_or(last).trim())?;
    if first > last {
        return Err(format!("put the smaller size first: {last}..{first}"));
    }
    Ok(first..=last)
}

impl Sizes {
    /// Returns the one size. It fails for a range or a list.
    pub fn single(&self) -> Result<usize> {
        match self {
            Self::One(n) => Ok(*n),
            Self::Several(_) => {
                bail!("several sizes work only with --count, `compare` and `check`; give one size")
            }
        }
    }

    pub fn largest(&self) -> usize {
        match self {
            Self::One(n) => *n,
            Self::Several(ranges) => *ranges.last().expect("a list has a part").end(),
        }
    }

    /// Returns each size, from the smallest to the largest.
    pub fn each(&self) -> impl Iterator<Item = usize> + use<> {
        let ranges = match self {
            Self::One(n) => vec![*n..=*n],
            Self::Several(ranges) => ranges.clone(),
        };
        ranges.into_iter().flatten()
    }
}

/// The flags for threads and progress.
#[derive(clap::Args)]
pub struct WorkFlags {
    /// Threads to use, at most 256 [default: all cores]
    #[arg(short = 'j', long, value_name = "T", value_parser = threads)]
    #[arg(hide_short_help = true)]
    threads: Option<usize>,
    /// Show progress on stderr. auto: only on a terminal; always: as plain lines for a log
    #[arg(long, value_name = "WHEN", default_value = "auto", hide_short_help = true)]
    pub progress: When,
}

impl WorkFlags {
    pub fn threads(&self) -> NonZeroUsize {
        let threads = match self.threads {
            Some(threads) => threads,
            None => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        };
        NonZeroUsize::new(threads.min(MAX_THREADS)).expect("there is at least one thread")
    }

    /// Returns a search of `problem` with these threads and the chosen back end.
    pub fn search<'a>(&self, problem: &'a Problem) -> Result<Search<'a>> {
        Ok(Search::new(problem).threads(self.threads()).backend(backend()?))
    }
}

/// The fastest back end, or the one that `QUEENS_BACKEND` names.
pub fn backend() -> Result<Backend> {
    let name = std::env::var_os("QUEENS_BACKEND").unwrap_or_default();
    if name.is_empty() {
        return Ok(Backend::default());
    }
    let available = Backend::available();
    let names: Vec<_> = available.iter().map(|backend| backend.name()).collect();
    let named = available.into_iter().find(|backend| name == backend.name());
    named.with_context(|| {
        format!("QUEENS_BACKEND is {}, but this CPU has only {}", name.display(), names.join(", "))
    })
}

/// The flags that describe the input files, so that the reader need not guess.
#[derive(clap::Args)]
pub struct InputFlags {
    /// Whether the input counts rows and columns from 0 or from 1 [default: guessed]
    #[arg(long, value_name = "0|1", value_parser = base)]
    input_base: Option<Base>,
    /// The queen's symbol in the input's boards [default: guessed]
    #[arg(long, value_name = "TEXT", value_parser = symbol, allow_hyphen_values = true)]
    input_queen: Option<String>,
    /// An empty square's symbol in the input's boards [default: guessed]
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
