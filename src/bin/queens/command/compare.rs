//! `queens compare`

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use queens::Error;

use super::flags::{self, Sizes};
use crate::algorithm::{AlgorithmName, Kind};
use crate::comparison::measure::{Measurement, Runner, Settings};
use crate::comparison::{plot, table};
use crate::format::{Format, FormatSet};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::rows::{RowFormat, Rows};
use crate::progress::terminal::{When, note};

pub const EXAMPLES: &str = "\
Examples:
  queens compare
  queens compare -n 4..20 --first -a recursive,min-conflicts
  queens compare -f svg -o effort.svg";

/// How the measurements are printed.
#[derive(Clone, Copy)]
enum View {
    AlignedTable,
    MarkdownTable,
    Rows(RowFormat),
    Plot,
}

const FORMATS: FormatSet<(Format, View)> = FormatSet {
    result: "a comparison",
    default: (Format::Table, View::AlignedTable),
    choices: &[
        (Format::Table, View::AlignedTable),
        (Format::Markdown, View::MarkdownTable),
        (Format::Tsv, View::Rows(RowFormat::Tsv)),
        (Format::Csv, View::Rows(RowFormat::Csv)),
        (Format::Jsonl, View::Rows(RowFormat::JsonLines)),
        (Format::Svg, View::Plot),
    ],
};

#[derive(clap::Args)]
pub struct Args {
    /// The board sizes: a range with both ends included, or a list such as 6,8
    #[arg(short, value_name = "SIZES", default_value = "4..12", value_parser = flags::sizes)]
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
    #[arg(short, long, value_parser = FORMATS.parser())]
    format: Option<Format>,
    /// When to show progress on stderr; use always for a log file
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    progress: When,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let algorithms = choose_algorithms(&args)?;
    let (_, view) = FORMATS.choose(args.format, out)?;
    let rows = measure_all(&args, algorithms)?;
    ensure!(
        !rows.is_empty(),
        "these sizes are too large for every algorithm; start from a smaller n"
    );
    match view {
        View::AlignedTable => out.write_all(table::aligned(&rows).as_bytes())?,
        View::MarkdownTable => out.write_all(table::markdown(&rows).as_bytes())?,
        View::Plot => out.write_all(plot::svg(&rows, args.first).as_bytes())?,
        View::Rows(format) => {
            let mut writer = Rows::new(format);
            for row in &rows {
                writer.write(out, row)?;
            }
            writer.finish(out)?;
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
        for &name in AlgorithmName::value_variants() {
            let is_default = match name.kind() {
                Kind::Fastest => false,
                Kind::Backtracking => true,
                Kind::LocalSearch => args.first,
            };
            if is_default {
                algorithms.push(name);
            }
        }
    }
    if let Some(name) = algorithms.iter().find(|name| name.kind() == Kind::LocalSearch) {
        ensure!(args.first, "{name} finds only one solution; add --first");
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
            let mut row = match runner.measure(n, algorithm) {
                Ok(row) => row,
                Err(error) if matches!(error.downcast_ref(), Some(Error::TooLarge { .. })) => {
                    note(format_args!("note: {algorithm} skips the remaining sizes: {error}"));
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
