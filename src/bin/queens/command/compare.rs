//! `queens compare`

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use queens::Error;

use super::flags::{self, AlgorithmName, Sizes};
use crate::comparison::measure::{Measurement, Runner, Settings};
use crate::comparison::{plot, table};
use crate::format::{self, Format};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::rows::Rows;
use crate::terminal::{When, note};

pub const EXAMPLES: &str = "\
Examples:
  queens compare
  queens compare -n 4..20 --first -a recursive,min-conflicts
  queens compare -f svg -o effort.svg";

/// The algorithms that are compared by default. `--first` adds min-conflicts.
const DEFAULT_ALGORITHMS: [AlgorithmName; 4] = [
    AlgorithmName::Iterative,
    AlgorithmName::Recursive,
    AlgorithmName::Permutations,
    AlgorithmName::ForwardChecking,
];

#[derive(clap::Args)]
pub struct Args {
    /// The board sizes: a range with both ends included, or a list such as 6,8
    #[arg(short, value_name = "FIRST..LAST", default_value = "4..12", value_parser = flags::sizes)]
    n: Sizes,
    /// The algorithms, with commas between them [default: all except auto and min-conflicts]
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    algorithm: Vec<AlgorithmName>,
    /// Stop each run at its first solution, and add min-conflicts to the default algorithms
    #[arg(long)]
    first: bool,
    /// The seed of min-conflicts [default: 0]
    #[arg(long, value_name = "S", requires = "first")]
    seed: Option<u64>,
    /// Stop a run after this many seconds; that algorithm then skips the larger sizes
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = flags::seconds)]
    time_limit: Duration,
    /// The output format [default: table, or the extension of -o FILE]
    #[arg(short, long, value_parser = format::COMPARISONS.parser())]
    format: Option<Format>,
    /// When to show progress on stderr; use always for a log file
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    progress: When,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let algorithms = choose_algorithms(&args)?;
    let format = format::COMPARISONS.choose(args.format, out)?;
    let rows = measure_all(&args, algorithms)?;
    ensure!(
        !rows.is_empty(),
        "these sizes are too large for every algorithm; start from a smaller n"
    );
    match format {
        Format::Table => out.write_all(table::aligned(&rows).as_bytes())?,
        Format::Markdown => out.write_all(table::markdown(&rows).as_bytes())?,
        Format::Svg => out.write_all(plot::svg(&rows, args.first).as_bytes())?,
        _ => {
            let mut writer = Rows::new(format);
            for row in &rows {
                writer.write(out, row)?;
            }
        }
    }
    Ok(Outcome::Success)
}

/// The algorithms to compare, each once.
fn choose_algorithms(args: &Args) -> Result<Vec<AlgorithmName>> {
    let mut algorithms = Vec::new();
    for &name in &args.algorithm {
        if !algorithms.contains(&name) {
            algorithms.push(name);
        }
    }
    if algorithms.is_empty() {
        algorithms.extend(DEFAULT_ALGORITHMS);
        if args.first {
            algorithms.push(AlgorithmName::MinConflicts);
        }
    }
    if algorithms.contains(&AlgorithmName::MinConflicts) {
        ensure!(args.first, "min-conflicts finds only one solution; add --first");
    } else {
        ensure!(args.seed.is_none(), "--seed is for min-conflicts; leave it out");
    }
    Ok(algorithms)
}

/// Measures each algorithm at each size. If an algorithm runs out of time, or the board is too large
/// for it, it skips the larger sizes.
fn measure_all(args: &Args, mut algorithms: Vec<AlgorithmName>) -> Result<Vec<Measurement>> {
    let settings = Settings {
        first_only: args.first,
        seed: args.seed.unwrap_or(0),
        time_limit: args.time_limit,
        backend: flags::backend()?,
    };
    let mut runner = Runner::new(settings, args.progress);
    let mut rows = Vec::new();
    for n in args.n.each() {
        let mut still_running = Vec::new();
        for algorithm in algorithms {
            let name = flags::name_of(&algorithm);
            let mut row = match runner.measure(n, algorithm.algorithm(), &name) {
                Ok(row) => row,
                Err(error) if is_too_large(&error) => {
                    note(format_args!("note: {name} skips the remaining sizes: {error}"));
                    continue;
                }
                Err(error) => return Err(error),
            };
            if !row.was_stopped() {
                still_running.push(algorithm);
            }
            row.set_growth(&rows);
            rows.push(row);
        }
        if still_running.is_empty() {
            break;
        }
        algorithms = still_running;
    }
    Ok(rows)
}

fn is_too_large(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::TooLarge { .. }))
}
