//! `queens compare`

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use queens::{Column, Error, Flow, Problem, Progress, Search};

use super::flags::{self, AlgorithmName, Sizes};
use crate::comparison::plot;
use crate::comparison::table::{self, Measurement};
use crate::format::{self, Format};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::rows::Rows;
use crate::terminal::{When, note};
use crate::text::name_of;
use crate::watch::{Job, Statistics, Watch, stop_if};

pub const EXAMPLES: &str = "\
Examples:
  queens compare
  queens compare -n 4..20 --first -a recursive,min-conflicts
  queens compare -f svg -o effort.svg";

/// A run is repeated until it has taken this long in all, and the fastest counts.
const MEANINGFUL: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Args {
    /// The board sizes, both ends included
    #[arg(short, value_name = "FIRST..LAST", default_value = "4..12", value_parser = flags::sizes)]
    n: Sizes,
    /// The algorithms, with commas between them [default: the textbook ones]
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    algorithm: Vec<AlgorithmName>,
    /// Stop each at its first solution, and bring in min-conflicts
    #[arg(long)]
    first: bool,
    /// The seed of min-conflicts [default: 0]
    #[arg(long, value_name = "S", requires = "first")]
    seed: Option<u64>,
    /// Stop a run after so many seconds; its algorithm then skips the larger sizes
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = flags::seconds)]
    time_limit: Duration,
    /// How to print the results [default: table, or by the name after -o]
    #[arg(short, long, value_parser = format::COMPARISONS.parser())]
    format: Option<Format>,
    /// Progress on stderr; always is for a log
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    progress: When,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let applies = |name: &AlgorithmName| args.first || *name != AlgorithmName::MinConflicts;
    ensure!(
        args.algorithm.iter().all(applies),
        "min-conflicts finds one solution at a time; add --first"
    );
    let chosen = if args.algorithm.is_empty() {
        &AlgorithmName::value_variants()[1..]
    } else {
        &args.algorithm
    };
    let mut running = Vec::new();
    for &name in chosen {
        if applies(&name) && !running.contains(&name) {
            running.push(name);
        }
    }
    ensure!(
        args.seed.is_none() || running.contains(&AlgorithmName::MinConflicts),
        "--seed is for min-conflicts; leave it out"
    );
    let format = format::COMPARISONS.choose(args.format, out)?;
    let mut watch = Watch::new(
        Race { label: String::new(), deadline: Instant::now(), is_solved: false },
        args.progress,
    );
    let mut rows = Vec::new();
    for n in args.n.range() {
        for name in std::mem::take(&mut running) {
            match measure(&args, n, name, &mut watch) {
                Ok(mut row) => {
                    running.extend(row.seconds.map(|_| name));
                    row.set_growth(&rows);
                    rows.push(row);
                }
                Err(error) if matches!(error.downcast_ref(), Some(Error::TooLarge { .. })) => {
                    note(format_args!("note: {} stops here: {error}", name_of(&name)));
                }
                Err(error) => return Err(error),
            }
        }
        if running.is_empty() {
            break;
        }
    }
    ensure!(!rows.is_empty(), "no algorithm takes these sizes; start from a smaller n");
    match format {
        Format::Table => out.write_all(table::aligned(&rows).as_bytes())?,
        Format::Markdown => out.write_all(table::markdown(&rows).as_bytes())?,
        Format::Svg => out.write_all(plot::svg(&rows, args.first).as_bytes())?,
        _ => {
            let mut writer = Rows::new(format);
            rows.iter().try_for_each(|row| writer.write(out, row))?;
        }
    }
    Ok(Outcome::Success)
}

/// Stops a search at its first solution, or when its time is up.
struct Race {
    label: String,
    deadline: Instant,
    is_solved: bool,
}

impl Job for Race {
    fn solution(&mut self, _: &[Column]) -> Result<Flow> {
        self.is_solved = true;
        Ok(Flow::Break(()))
    }

    fn progress(&mut self, _: Progress) -> Result<Flow> {
        Ok(stop_if(Instant::now() > self.deadline))
    }

    fn status(&self) -> Option<String> {
        Some(self.label.clone())
    }
}

/// One thread, since the textbook algorithms have no more.
fn measure(
    args: &Args,
    n: usize,
    name: AlgorithmName,
    watch: &mut Watch<Race>,
) -> Result<Measurement> {
    let problem = Problem::new(n)?;
    let search = Search::new(&problem).algorithm(name.algorithm()).backend(flags::backend()?);
    let mut row = Measurement {
        n,
        algorithm: name_of(&name),
        solutions: None,
        squares_tried: None,
        queens_placed: None,
        seconds: None,
        growth: None,
        time_limit: Some(args.time_limit.as_secs_f64()),
    };
    let label = format!("{} at n = {n}", row.algorithm);
    watch.meter.update(Progress::default(), || label.clone());
    let started = Instant::now();
    let mut fastest = Duration::MAX;
    loop {
        let began = Instant::now();
        watch.job =
            Race { label: label.clone(), deadline: began + args.time_limit, is_solved: false };
        watch.statistics = Statistics::default();
        let result = watch.run(|watch| match name {
            AlgorithmName::MinConflicts => search.random(args.seed.unwrap_or(0), watch).map(|()| 0),
            _ if args.first => search.list(watch).map(|()| 0),
            _ => search.count(watch),
        });
        let now = Instant::now();
        let solutions = match result {
            Ok(count) => Some(count + u128::from(watch.job.is_solved)),
            Err(error)
                if matches!(
                    error.downcast_ref(),
                    Some(Error::Stopped | Error::OutOfMoves { .. })
                ) =>
            {
                None
            }
            Err(error) => return Err(error),
        };
        // A repeat that the machine held up does not undo a run that was in time.
        if now > watch.job.deadline {
            break;
        }
        let is_textbook = name != AlgorithmName::Auto;
        let tries_squares = is_textbook && name != AlgorithmName::MinConflicts;
        row.solutions = solutions;
        row.squares_tried = tries_squares.then_some(watch.statistics.squares_tried);
        row.queens_placed = is_textbook.then_some(watch.statistics.queens_placed);
        fastest = fastest.min(now - began);
        row.seconds = Some((fastest.as_nanos() as f64 / 10.0).round().max(1.0) / 1e8);
        row.time_limit = None;
        if now - started >= MEANINGFUL {
            break;
        }
    }
    Ok(row)
}
