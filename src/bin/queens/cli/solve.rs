//! The main command: list solutions, count them, or find one.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use queens::{Algorithm, Problem, Search, Shard};

use super::io::{Stdout, note};
use super::options::{self, Output, Running};
use super::watcher::Watcher;
use super::{Outcome, count, puzzle};
use crate::printer::{Ending, Printer};

const DEFAULT_N: usize = 8;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum AlgorithmName {
    /// The fastest method for the request
    Auto,
    /// The textbook loop over an array A[i]
    Iterative,
    /// The textbook recursion check(k)
    Recursive,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size: up to 64 to list, 29 to count, 1000000000 with --any [default: 8]")))]
pub struct Args {
    #[command(flatten)]
    puzzle: puzzle::Args,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
    /// Print the time and the method on stderr, and a textbook algorithm's effort
    #[arg(long, help_heading = "Running")]
    stats: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What to find (every solution, if none is given)")]
struct Request {
    /// Stop after K solutions; with --random, draw K
    #[arg(short, long, value_name = "K", value_parser = options::limit, allow_negative_numbers = true)]
    limit: Option<u64>,
    /// Only the least solution of each class under rotation and reflection
    #[arg(short, long)]
    unique: bool,
    /// Print only how many there are
    #[arg(short, long, conflicts_with = "limit")]
    count: bool,
    /// Print one solution, as fast as possible
    #[arg(long, conflicts_with_all = ["count", "limit", "unique", "random"])]
    any: bool,
    /// Print a random solution
    #[arg(long, conflicts_with_all = ["count", "unique"])]
    random: bool,
    /// Make --random repeatable
    #[arg(long, value_name = "S", value_parser = options::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How to list or count
    #[arg(short, long, default_value = "auto")]
    algorithm: AlgorithmName,
    /// With --count: save progress in FILE, and go on from it when run again
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    checkpoint: Option<PathBuf>,
    /// With --count: count one of TOTAL shares, and print a record for `queens merge`
    #[arg(long, value_name = "I/TOTAL", value_parser = shard, help_heading = "Long counts")]
    shard: Option<Shard>,
}

fn shard(text: &str) -> Result<Shard, queens::Error> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, total)| Some((index.parse().ok()?, total.parse().ok()?)));
    numbers.map_or(Err(queens::Error::NoSuchShard), |(index, total)| {
        Shard::new(index, total)
    })
}

impl Request {
    /// Refuses the contradictions that need more words than clap has.
    fn check(&self) -> Result<()> {
        let textbook = self.algorithm != AlgorithmName::Auto;
        ensure!(
            self.seed.is_none() || self.random,
            "--seed is for --random; add --random, or leave out --seed"
        );
        ensure!(
            !(textbook && (self.any || self.random)),
            "--any and --random have methods of their own; leave out --algorithm, or use --limit 1"
        );
        for (flag, given) in [
            ("--checkpoint", self.checkpoint.is_some()),
            ("--shard", self.shard.is_some()),
        ] {
            ensure!(!given || self.count, "{flag} is for counts; add --count");
            ensure!(
                !given || !textbook,
                "{flag} always uses the colour split; leave out --algorithm"
            );
        }
        if self.shard.is_some() && self.unique {
            bail!(
                "--shard cannot be used with --unique; count the shards without it, then run `queens merge --unique`"
            );
        }
        Ok(())
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let request = &args.request;
    request.check()?;
    let problem = args.puzzle.load()?.problem(DEFAULT_N)?;
    let algorithm = match request.algorithm {
        AlgorithmName::Auto => Algorithm::Auto,
        AlgorithmName::Iterative => Algorithm::Iterative,
        AlgorithmName::Recursive => Algorithm::Recursive,
    };
    let search = args
        .running
        .search(&problem)?
        .algorithm(algorithm)
        .unique(request.unique);
    let (started, mut watcher) = (Instant::now(), Watcher::new(args.running.progress));
    let outcome = if request.count {
        let job = count::Job {
            unique: request.unique,
            checkpoint: request.checkpoint.as_deref(),
            shard: request.shard,
        };
        job.run(&problem, search, &mut watcher)
    } else {
        print_solutions(&args, &problem, search, &mut watcher)
    }?;
    if args.stats {
        note(format_args!(
            "time: {:.6} s",
            started.elapsed().as_secs_f64()
        ));
        note(format_args!("method: {}", method(&args, &problem, search)?));
        if algorithm != Algorithm::Auto {
            note(format_args!(
                "squares tried: {}\nqueens placed: {}",
                watcher.squares_tried, watcher.queens_placed
            ));
        }
    }
    Ok(outcome)
}

fn print_solutions<'a>(
    args: &Args,
    problem: &'a Problem,
    search: Search,
    watcher: &mut Watcher<'a>,
) -> Result<Outcome> {
    let request = &args.request;
    let listing = !request.any && !request.random;
    if listing {
        // An n that cannot be listed is the first thing to mend, whatever the format.
        search.check_list()?;
    }
    watcher.printer = Some(Printer::new(
        Stdout,
        args.output.style(args.puzzle.base, listing),
        Some(problem),
    )?);
    watcher.limit = request.limit.or(request.random.then_some(1));
    watcher.suggest_any = listing;
    let result = if request.any {
        search.any(watcher)
    } else if request.random {
        let seed = request
            .seed
            .unwrap_or_else(|| RandomState::new().hash_one(std::process::id()));
        if args.stats {
            note(format_args!("seed: {seed}"));
        }
        search.random(seed, watcher).map(|()| None)
    } else {
        search.list(watcher).map(|()| None)
    };
    let (found, mut printer) = (
        watcher.outcome(result)?,
        watcher.printer.take().expect("it was set above"),
    );
    if let Some(columns) = found {
        printer.columns(columns)?;
    }
    if !listing && printer.printed() == 0 {
        note("there is no solution");
        return Ok(Outcome::Negative);
    }
    let limit_reached = Some(printer.printed()) == request.limit;
    printer.finish(Ending {
        unique: request.unique,
        limit_reached,
    })?;
    Ok(Outcome::Success)
}

fn method(args: &Args, problem: &Problem, search: Search) -> Result<String> {
    let request = &args.request;
    let threaded = match request.algorithm {
        AlgorithmName::Iterative => return Ok("iterative".into()),
        AlgorithmName::Recursive => return Ok("recursive".into()),
        _ if request.any && problem.is_open() && problem.n() > 3 => {
            return Ok("construction".into());
        }
        _ if (request.any || request.random) && problem.n() > 64 => {
            return Ok("local search, then exhaustive search if needed".into());
        }
        _ if request.any || request.random => return Ok("constraint search".into()),
        _ if request.checkpoint.is_some() || request.shard.is_some() => "colour split",
        _ if request.count => search.count_method(),
        _ => "ordered vector search",
    };
    let threads = crate::text::counted(args.running.threads(), "thread");
    Ok(format!(
        "{threaded} ({}, up to {threads})",
        options::backend()?.name()
    ))
}
