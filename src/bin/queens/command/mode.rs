//! From the main command's flags to the one thing that it is to do.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use queens::Shard;

use super::flags::{self, AlgorithmName};

#[derive(clap::Args)]
pub struct Request {
    /// Stop after K solutions; with --random, draw K
    #[arg(short, long, value_name = "K", value_parser = flags::limit())]
    limit: Option<u64>,
    /// Start after the first K solutions
    #[arg(long, value_name = "K")]
    #[arg(conflicts_with_all = ["count", "any", "random"], hide_short_help = true)]
    skip: Option<u128>,
    /// Leave out rotations and reflections
    #[arg(short, long)]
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
    /// Print a random solution; the draw is fair up to n = 10000
    #[arg(long, conflicts_with_all = ["count", "unique"], hide_short_help = true)]
    random: bool,
    /// Make --random, --estimate and min-conflicts repeatable
    #[arg(long, value_name = "S", hide_short_help = true)]
    seed: Option<u64>,
    /// How to search. min-conflicts is never fair, and goes with --any and --seed
    #[arg(short, long, value_name = "NAME", default_value = "auto")]
    pub algorithm: AlgorithmName,
    /// With --count: save progress in FILE, and go on from it when run again
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    checkpoint: Option<PathBuf>,
    /// With --count: count one of TOTAL shares, and print a record for `queens merge`
    #[arg(long, value_name = "I/TOTAL", value_parser = shard, hide_short_help = true)]
    shard: Option<Shard>,
}

/// Reads a shard such as `3/8`.
fn shard(text: &str) -> Result<Shard, &'static str> {
    const FORM: &str = "a shard is I/TOTAL with 1 <= I <= TOTAL <= 1000000";
    let (index, total) = text.split_once('/').ok_or(FORM)?;
    let (Ok(index), Ok(total)) = (index.parse(), total.parse()) else {
        return Err(FORM);
    };
    Shard::new(index, total).map_err(|_| FORM)
}

/// Which solutions to print.
#[derive(Clone, Copy)]
pub enum Pick {
    InOrder {
        skip: u128,
        limit: Option<u64>,
    },
    Any,
    /// What min-conflicts finds.
    Repaired {
        seed: u64,
    },
    Random {
        seed: u64,
        draws: u64,
    },
}

pub enum Mode {
    Print(Pick),
    /// With a checkpoint or a shard, it is divided as the stored scheme says.
    Count {
        checkpoint: Option<PathBuf>,
        shard: Option<Shard>,
    },
    Estimate {
        seed: u64,
    },
}

impl Request {
    /// Refuses the contradictions that need more words than clap has.
    pub fn mode(&self) -> Result<Mode> {
        let is_repair = self.algorithm == AlgorithmName::MinConflicts;
        let is_long = self.checkpoint.is_some() || self.shard.is_some();
        let long_flag = if self.checkpoint.is_some() { "--checkpoint" } else { "--shard" };
        ensure!(
            self.seed.is_none() || self.random || self.estimate || is_repair,
            "--seed is for --random, --estimate and -a min-conflicts; leave it out"
        );
        ensure!(!is_long || self.count, "{long_flag} is for counts; add --count");
        ensure!(
            self.shard.is_none() || !self.unique,
            "--shard cannot be used with --unique; count the shards without it, then run `queens merge --unique`"
        );
        if is_repair {
            ensure!(
                self.any,
                "min-conflicts finds one solution, and never draws fairly; it goes only with --any, and --seed picks another"
            );
        } else if self.algorithm != AlgorithmName::Auto {
            ensure!(
                !self.any && !self.random,
                "--any and --random have methods of their own; leave out --algorithm"
            );
            ensure!(!is_long, "{long_flag} always uses the colour split; leave out --algorithm");
            ensure!(!self.estimate, "--estimate has a method of its own; leave out --algorithm");
        }
        let seed = flags::seed_or_new(self.seed);
        Ok(match () {
            () if self.count => {
                Mode::Count { checkpoint: self.checkpoint.clone(), shard: self.shard }
            }
            () if is_repair => Mode::Print(Pick::Repaired { seed: self.seed.unwrap_or(0) }),
            () if self.estimate => Mode::Estimate { seed },
            () if self.any => Mode::Print(Pick::Any),
            () if self.random => Mode::Print(Pick::Random { seed, draws: self.limit.unwrap_or(1) }),
            _ => Mode::Print(Pick::InOrder { skip: self.skip.unwrap_or(0), limit: self.limit }),
        })
    }
}
