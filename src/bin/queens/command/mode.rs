//! The flags that choose what the main command does: print, count or estimate.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use queens::Shard;

use super::flags;
use crate::algorithm::AlgorithmName;

#[derive(clap::Args)]
#[group(id = "mode")]
pub struct Args {
    /// Stop after K solutions; with --random, print K
    #[arg(short, long, value_name = "K", value_parser = flags::limit)]
    limit: Option<u64>,
    /// Skip the first K solutions
    #[arg(long, value_name = "K")]
    #[arg(conflicts_with_all = ["count", "any", "random"], hide_short_help = true)]
    skip: Option<u128>,
    /// Leave out rotations and reflections
    #[arg(short, long)]
    pub unique: bool,
    /// Print only the number of solutions
    #[arg(short, long, conflicts_with = "limit")]
    count: bool,
    /// Estimate the number of solutions, with a 95% interval (n up to 1000)
    #[arg(long, conflicts_with_all = ["limit", "skip", "unique", "count", "any", "random"], hide_short_help = true)]
    estimate: bool,
    /// Print one solution, as fast as possible
    #[arg(long, conflicts_with_all = ["count", "limit", "unique", "random"])]
    any: bool,
    /// Print a random solution; up to n = 10000, all are about equally likely
    #[arg(long, conflicts_with_all = ["count", "unique"], hide_short_help = true)]
    random: bool,
    /// With the same S, --random, --estimate and min-conflicts give the same result
    #[arg(long, value_name = "S", hide_short_help = true)]
    seed: Option<u64>,
    /// How to search. min-conflicts finds only one solution, and needs --any
    #[arg(short, long, value_name = "NAME", default_value = "auto")]
    pub algorithm: AlgorithmName,
    /// With --count: save progress in FILE, and resume from it next time
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    checkpoint: Option<PathBuf>,
    /// With --count: count only part I of TOTAL, and print a record for `queens merge`
    #[arg(long, value_name = "I/TOTAL", value_parser = shard, hide_short_help = true)]
    shard: Option<Shard>,
}

/// Parses a shard such as `3/8`.
fn shard(text: &str) -> Result<Shard, &'static str> {
    const EXPECTED: &str = "give I/TOTAL, such as 3/8, with 1 <= I <= TOTAL <= 1000000";
    let (index, total) = text.split_once('/').ok_or(EXPECTED)?;
    let (Ok(index), Ok(total)) = (index.parse(), total.parse()) else {
        return Err(EXPECTED);
    };
    Shard::new(index, total).map_err(|_| EXPECTED)
}

/// Which solutions to print.
#[derive(Clone, Copy)]
pub enum Pick {
    InOrder {
        skip: u128,
        limit: Option<u64>,
    },
    /// One solution, by the fastest method.
    Any,
    /// One solution, by min-conflicts.
    MinConflicts {
        seed: u64,
    },
    Random {
        seed: u64,
        draws: u64,
    },
}

impl Pick {
    /// How many solutions come before the first that is printed.
    pub fn skip(self) -> u128 {
        match self {
            Self::InOrder { skip, .. } => skip,
            Self::Any | Self::MinConflicts { .. } | Self::Random { .. } => 0,
        }
    }

    /// The maximum number of solutions to print.
    pub fn limit(self) -> Option<u64> {
        match self {
            Self::InOrder { limit, .. } => limit,
            Self::Any | Self::MinConflicts { .. } => Some(1),
            Self::Random { draws, .. } => Some(draws),
        }
    }
}

/// What the main command does.
pub enum Mode {
    Print(Pick),
    Count,
    /// A count with a checkpoint, a shard or both. It always uses the colour split.
    LongCount {
        checkpoint: Option<PathBuf>,
        shard: Option<Shard>,
    },
    Estimate {
        seed: u64,
    },
}

impl Args {
    pub fn mode(&self) -> Result<Mode> {
        self.refuse_contradictions()?;
        let seed = flags::seed_or_new(self.seed);
        let mode = if self.long_count_flag().is_some() {
            Mode::LongCount { checkpoint: self.checkpoint.clone(), shard: self.shard }
        } else if self.count {
            Mode::Count
        } else if self.estimate {
            Mode::Estimate { seed }
        } else if self.algorithm == AlgorithmName::MinConflicts {
            Mode::Print(Pick::MinConflicts { seed: self.seed.unwrap_or(0) })
        } else if self.any {
            Mode::Print(Pick::Any)
        } else if self.random {
            Mode::Print(Pick::Random { seed, draws: self.limit.unwrap_or(1) })
        } else {
            Mode::Print(Pick::InOrder { skip: self.skip.unwrap_or(0), limit: self.limit })
        };
        Ok(mode)
    }

    /// The flag that asks for a long count, if one was given.
    fn long_count_flag(&self) -> Option<&'static str> {
        if self.checkpoint.is_some() {
            Some("--checkpoint")
        } else if self.shard.is_some() {
            Some("--shard")
        } else {
            None
        }
    }

    /// Refuses flags that do not go together. clap refuses the simple pairs; these need an explanation.
    fn refuse_contradictions(&self) -> Result<()> {
        let is_min_conflicts = self.algorithm == AlgorithmName::MinConflicts;
        ensure!(
            self.seed.is_none() || self.random || self.estimate || is_min_conflicts,
            "--seed works only with --random, --estimate or -a min-conflicts; leave it out"
        );
        if let Some(flag) = self.long_count_flag() {
            ensure!(self.count, "{flag} works only with --count; add --count");
        }
        ensure!(
            self.shard.is_none() || !self.unique,
            "--shard cannot be used with --unique; count the shards without it, \
             then run `queens merge --unique`"
        );
        if is_min_conflicts {
            ensure!(
                self.any,
                "min-conflicts finds only one solution, and some solutions are more likely than others; \
                 use it with --any, and change --seed to get another solution"
            );
        } else if self.algorithm != AlgorithmName::Auto {
            ensure!(
                !self.any && !self.random,
                "--any and --random choose their own method; leave out --algorithm"
            );
            if let Some(flag) = self.long_count_flag() {
                bail!(
                    "{flag} works only with the default method, the colour split; leave out --algorithm"
                );
            }
            ensure!(!self.estimate, "--estimate chooses its own method; leave out --algorithm");
        }
        Ok(())
    }
}
