//! From the main command's flags to the one thing that it is to do.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use queens::Shard;

use super::flags::{self, AlgorithmName, Sizes};

#[derive(clap::Args)]
#[command(next_help_heading = "What to find (every solution, if none is given)")]
pub struct Request {
    /// Stop after K solutions; with --random, draw K
    #[arg(short, long, value_name = "K", value_parser = flags::limit, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Start after the first K solutions
    #[arg(long, value_name = "K", value_parser = flags::skip, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["count", "any", "random"], hide_short_help = true)]
    skip: Option<u128>,
    /// Leave out rotations and reflections
    #[arg(
        short,
        long,
        long_help = "Only the least solution of each class under rotation and reflection"
    )]
    pub unique: bool,
    /// Print only how many there are
    #[arg(short, long, conflicts_with = "limit")]
    count: bool,
    /// Estimate how many there are, with a 95% interval, for n up to 1000
    #[arg(long, conflicts_with_all = ["limit", "skip", "unique", "count", "any", "random"], hide_short_help = true)]
    estimate: bool,
    /// Print one solution, as fast as possible
    #[arg(long, conflicts_with_all = ["count", "limit", "unique", "random"])]
    any: bool,
    /// Print a random solution
    ///
    /// The draw is fair up to n = 10000.
    #[arg(long, conflicts_with_all = ["count", "unique"], hide_short_help = true)]
    random: bool,
    /// Make --random and --estimate repeatable
    #[arg(long, value_name = "S", value_parser = flags::seed, allow_negative_numbers = true, hide_short_help = true)]
    seed: Option<u64>,
    /// How to search
    #[arg(short, long, value_name = "NAME", default_value = "auto")]
    pub algorithm: AlgorithmName,
    /// With --count: save progress in FILE, and go on from it when run again
    #[arg(long, value_name = "FILE", help_heading = "Long counts", hide_short_help = true)]
    checkpoint: Option<PathBuf>,
    /// With --count: count one of TOTAL shares, and print a record for `queens merge`
    #[arg(long, value_name = "I/TOTAL", value_parser = shard, help_heading = "Long counts", hide_short_help = true)]
    shard: Option<Shard>,
}

fn shard(text: &str) -> Result<Shard, queens::Error> {
    let (index, total) = text.split_once('/').unwrap_or_default();
    Shard::new(index.parse().unwrap_or(0), total.parse().unwrap_or(0))
}

/// Which solutions to print.
#[derive(Clone, Copy)]
pub enum Pick {
    InOrder { skip: u128, limit: Option<u64> },
    Any,
    Random { seed: u64, draws: u64 },
}

pub enum Mode {
    Print(Pick),
    Count,
    CountEach(RangeInclusive<usize>),
    /// A count that is divided as the stored scheme says.
    LongCount {
        checkpoint: Option<PathBuf>,
        shard: Option<Shard>,
    },
    Estimate {
        seed: u64,
    },
}

impl Request {
    /// Refuses the contradictions that need more words than clap has.
    pub fn mode(&self, sizes: Option<Sizes>) -> Result<Mode> {
        let picks_one = self.any || self.random;
        let is_long = self.checkpoint.is_some() || self.shard.is_some();
        let long_flag = if self.checkpoint.is_some() { "--checkpoint" } else { "--shard" };
        ensure!(
            self.seed.is_none() || self.random || self.estimate,
            "--seed is for --random and --estimate; add one of them, or leave out --seed"
        );
        ensure!(!is_long || self.count, "{long_flag} is for counts; add --count");
        ensure!(
            self.shard.is_none() || !self.unique,
            "--shard cannot be used with --unique; count the shards without it, then run `queens merge --unique`"
        );
        if self.algorithm == AlgorithmName::MinConflicts {
            ensure!(
                picks_one,
                "min-conflicts finds one solution at a time; use it with --any or --random"
            );
        } else if self.algorithm != AlgorithmName::Auto {
            ensure!(
                !picks_one,
                "--any and --random have methods of their own; leave out --algorithm, or use --limit 1"
            );
            ensure!(!is_long, "{long_flag} always uses the colour split; leave out --algorithm");
            ensure!(!self.estimate, "--estimate has a method of its own; leave out --algorithm");
        }
        let seed = flags::seed_or_new(self.seed);
        Ok(match sizes {
            Some(Sizes::Range(first, last)) if self.count => {
                ensure!(!is_long, "{long_flag} is for one count; give one size");
                Mode::CountEach(first..=last)
            }
            _ if is_long => {
                Mode::LongCount { checkpoint: self.checkpoint.clone(), shard: self.shard }
            }
            _ if self.count => Mode::Count,
            _ if self.estimate => Mode::Estimate { seed },
            _ if self.any => Mode::Print(Pick::Any),
            _ if self.random => Mode::Print(Pick::Random { seed, draws: self.limit.unwrap_or(1) }),
            _ => Mode::Print(Pick::InOrder { skip: self.skip.unwrap_or(0), limit: self.limit }),
        })
    }
}
