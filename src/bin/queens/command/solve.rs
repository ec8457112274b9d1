//! The main command: list solutions, count them, or find one.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use queens::{Column, Error, Flow, Method, Problem, Progress, Search};

use super::flags::{self, AlgorithmName, Running, name_of};
use super::mode::{Mode, Pick, Request};
use super::{board_flags, count, estimate, print_flags};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::{Ending, Printer};
use crate::terminal::note;
use crate::text::{counted, solutions};
use crate::watch::{GO_ON, Job, Statistics, Watch, stop_if};

const DEFAULT_N: usize = 8;

/// The longest that a solution waits in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(30);

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size [default: 8]").long_help(
    "The board's size: up to 64 to list, 29 to count, 1000000000 with --any. \
    --count also takes a range, such as 4..12 [default: 8]"
)))]
pub struct Args {
    #[command(flatten)]
    board: board_flags::Args,
    /// Print the time and the effort on stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    printing: print_flags::Args,
    #[command(flatten)]
    running: Running,
}

impl Args {
    fn search<'a>(&self, problem: &'a Problem) -> Result<Search<'a>> {
        let search = self.running.search(problem)?;
        Ok(search.algorithm(self.request.algorithm.algorithm()).unique(self.request.unique))
    }
}

pub fn run(mut args: Args, out: &mut Output) -> Result<Outcome> {
    let mode = args.request.mode(args.board.n)?;
    if let Mode::CountEach(_) = mode {
        ensure!(args.board.board.is_none(), "--board has a size of its own; leave out -n");
        args.board.n = None;
    }
    let started = Instant::now();
    let watch = &mut Watch::new((), args.running.progress);
    let outcome = carry_out(&args, &mode, watch, out).map_err(|error| advise(error, &mode))?;
    if args.stats {
        note(format_args!("time: {:.6} s", started.elapsed().as_secs_f64()));
        report(&args, &mode, watch.statistics)?;
    }
    Ok(outcome)
}

fn carry_out(args: &Args, mode: &Mode, watch: &mut Watch<()>, out: &mut Output) -> Result<Outcome> {
    let constraints = args.board.load(out)?;
    let n = if let Mode::CountEach(sizes) = mode { *sizes.end() } else { DEFAULT_N };
    let problem = &constraints.problem(n)?;
    let search = args.search(problem)?;
    if let Mode::Print(Pick::Random { seed, .. }) | Mode::Estimate { seed } = mode
        && args.stats
    {
        note(format_args!("seed: {seed}"));
    }
    if !matches!(mode, Mode::Print(_)) {
        args.printing.note_unused("a count", |_| false);
    }
    match mode {
        Mode::Print(pick) => return print(args, *pick, problem, watch, out),
        Mode::Count => {
            let total = watch.run(|watch| search.count(watch))?;
            writeln!(out, "{total}")?;
        }
        Mode::CountEach(sizes) => {
            // A size that is too large is refused now, and not after the others.
            match problem.is_open() && args.request.algorithm == AlgorithmName::Auto {
                true => search.check_shard()?,
                false => search.check_list()?,
            }
            for n in sizes.clone() {
                let problem = constraints.problem(n)?;
                let search = args.search(&problem)?;
                watch.meter.restart();
                let total = watch.run(|watch| search.count(watch))?;
                writeln!(out, "{n} {total}")?;
            }
        }
        Mode::LongCount { checkpoint, shard } => {
            let job = count::Long { problem, search, unique: args.request.unique, shard: *shard };
            job.run(checkpoint.as_deref(), args.running.progress, watch, out)?;
        }
        Mode::Estimate { seed } => {
            estimate::run(problem, search, *seed, args.printing.format, watch, out)?
        }
    }
    Ok(Outcome::Success)
}

/// Adds the flag that mends a refusal, which the library cannot know.
fn advise(error: anyhow::Error, mode: &Mode) -> anyhow::Error {
    let mend = match (error.downcast_ref(), mode) {
        (Some(Error::TooLarge { .. }), Mode::Print(Pick::InOrder { .. })) => {
            "for one solution of a larger board, use --any or --random"
        }
        (Some(Error::TooLarge { task: "min-conflicts", .. }), _) => "leave out --algorithm",
        (
            Some(Error::TooLarge { .. }),
            Mode::Count | Mode::CountEach(_) | Mode::LongCount { .. },
        ) => "for the approximate number on an open board, use --estimate",
        (Some(Error::UniqueNeedsOpenBoard), _) => "leave out --unique",
        (Some(Error::EstimateNeedsOpenBoard), _) => "use --count",
        (Some(Error::Undecided { .. }), _) => "try --random with another --seed",
        (Some(Error::NoFairDraw), _) => "for one solution, use --any in place of --random",
        (Some(Error::OutOfMoves { .. }), _) => "leave out --algorithm to settle it",
        _ => return error,
    };
    anyhow!("{error}; {mend}")
}

/// Hands solutions to the printer, up to a limit.
struct Printing<'a> {
    printer: Printer<&'a mut Output>,
    limit: Option<u64>,
    flushed: Instant,
    /// What progress says until there is a solution.
    waiting: &'static str,
}

impl Job for Printing<'_> {
    #[inline]
    fn solution(&mut self, columns: &[Column]) -> Result<Flow> {
        self.printer.solution(columns.iter().copied())?;
        Ok(stop_if(Some(self.printer.printed()) == self.limit))
    }

    fn progress(&mut self, _: Progress) -> Result<Flow> {
        if self.flushed.elapsed() >= FLUSH_EVERY {
            self.printer.flush()?;
            self.flushed = Instant::now();
        }
        Ok(GO_ON)
    }

    fn status(&self) -> Option<String> {
        Some(match self.printer.printed() {
            0 => self.waiting.into(),
            printed => format!("{} so far", counted(printed, "solution")),
        })
    }
}

fn print(
    args: &Args,
    pick: Pick,
    problem: &Problem,
    watch: &mut Watch<()>,
    out: &mut Output,
) -> Result<Outcome> {
    let search = args.search(problem)?;
    let (skip, limit, waiting) = match pick {
        Pick::InOrder { skip: 0, limit } => {
            (0, limit, "no solution yet; --any finds one much sooner")
        }
        Pick::InOrder { skip, limit } => (skip, limit, "skipping"),
        Pick::Any => (0, None, "searching"),
        Pick::Random { draws, .. } => (0, Some(draws), "searching"),
    };
    let is_listing = matches!(pick, Pick::InOrder { .. });
    if is_listing {
        // An n that cannot be listed is the first thing to mend, whatever the format.
        search.check_list()?;
    }
    let style = args.printing.style(args.board.base, is_listing, out);
    let printer = Printer::for_solutions(out, style, problem, skip)?;
    let job = Printing { printer, limit, flushed: Instant::now(), waiting };
    let mut printing = Watch::new(job, args.running.progress);
    let mut skipped = 0;
    match pick {
        Pick::InOrder { .. } => skipped = printing.run(|watch| search.list_after(skip, watch))?,
        Pick::Random { seed, .. } => printing.run(|watch| search.random(seed, watch))?,
        Pick::Any => {
            if let Some(columns) = printing.run(|watch| search.any(watch))? {
                printing.job.printer.solution(columns)?;
            }
        }
    }
    watch.statistics = printing.statistics;
    let job = printing.job;
    let printed = job.printer.printed();
    if printed == 0 && (skip > 0 || !is_listing) {
        match skipped {
            0 => note("there is no solution"),
            _ => note(format_args!(
                "nothing is left after --skip {skip}: the board has {}",
                solutions(skipped, args.request.unique)
            )),
        }
        return Ok(Outcome::Negative);
    }
    job.printer.finish(Ending {
        unique: args.request.unique,
        partial: skip > 0 || Some(printed) == limit,
    })?;
    Ok(Outcome::Success)
}

/// The method, and a textbook algorithm's effort.
fn report(args: &Args, mode: &Mode, statistics: Statistics) -> Result<()> {
    let threads = counted(args.running.threads(), "thread");
    let method = match statistics.method {
        None => "none was needed".into(),
        Some(Method::Textbook) => name_of(&args.request.algorithm),
        Some(method) if matches!(mode, Mode::Print(Pick::Any | Pick::Random { .. })) => {
            method.to_string()
        }
        Some(method) => format!("{method} ({}, up to {threads})", flags::backend()?.name()),
    };
    note(format_args!("method: {method}"));
    if let Mode::Print(Pick::Random { .. }) = mode {
        let is_uniform = matches!(statistics.method, Some(Method::UniformDraw | Method::Wandering));
        note(if is_uniform { "draws: uniform" } else { "draws: not uniform" });
    }
    if statistics.method == Some(Method::Textbook) {
        if args.request.algorithm != AlgorithmName::MinConflicts {
            note(format_args!("squares tried: {}", statistics.squares_tried));
        }
        note(format_args!("queens placed: {}", statistics.queens_placed));
    }
    Ok(())
}
