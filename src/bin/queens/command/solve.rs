//! The main command: list solutions, count them, or find one.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use queens::{Column, Error, Flow, Method, Packed, Problem, Progress, Search};

use super::count::{self, Counting};
use super::flags::{self, AlgorithmName, Running, Sizes};
use super::mode::{Mode, Pick, Request};
use super::{board_flags, estimate, print_flags};
use crate::format::{self, Format};
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::{Ending, Printer};
use crate::terminal::note;
use crate::text::{counted, name_of, solutions};
use crate::watch::{GO_ON, Job, Statistics, Watch, stop_if};

const DEFAULT_N: usize = 8;

/// The longest that a solution waits in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(30);

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size, or with --count a range such as 4..12 [default: 8]")))]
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
    let mode = args.request.mode()?;
    let is_plain_count = matches!(mode, Mode::Count { checkpoint: None, shard: None });
    let sizes = args
        .board
        .n
        .take_if(|sizes| is_plain_count && matches!(sizes, Sizes::Range(..)))
        .map(Sizes::range);
    ensure!(
        sizes.is_none() || args.board.board.is_none(),
        "--board has a size of its own; leave out -n"
    );
    ensure!(
        is_plain_count
            || !matches!((&mode, args.board.n), (Mode::Count { .. }, Some(Sizes::Range(..)))),
        "--checkpoint and --shard are for one count; give one size"
    );
    let started = Instant::now();
    let constraints = args.board.load_alone(out)?;
    let problem = &constraints.problem(sizes.as_ref().map_or(DEFAULT_N, |sizes| *sizes.end()))?;
    let search = args.search(problem)?;
    if let Mode::Print(Pick::Random { seed, .. }) | Mode::Estimate { seed } = mode
        && args.stats
    {
        note(format_args!("seed: {seed}"));
    }
    let mut watch = Counting::new(None, args.running.progress);
    let given = args.printing.format;
    // A table always has its header, and other figures are bare.
    let refuse_unused = |what, format, is_table: bool| {
        let has_header = is_table && matches!(format, Format::Csv | Format::Tsv);
        args.printing
            .refuse_unused(what, |flag| flag == if has_header { "--header" } else { "--bare" })
            .map(|()| format)
    };
    let carry_out = || {
        match &mode {
            Mode::Print(pick) => return print(&args, *pick, problem, &mut watch.statistics, out),
            Mode::Estimate { seed } => {
                let format =
                    refuse_unused("an estimate", format::ESTIMATES.choose(given, out)?, true)?;
                estimate::run(problem, search, *seed, format, &mut watch, out)?;
            }
            Mode::Count { checkpoint, shard } => {
                let format = if shard.is_some() {
                    format::SHARDS.admit(given)
                } else {
                    format::COUNTS.choose(given, out)
                };
                let format = refuse_unused("a count", format?, sizes.is_some())?;
                // What is too large is refused now, and not after the smaller sizes, or after a new file is made.
                if is_plain_count {
                    search.check_count()?;
                } else {
                    search.unique(false).check_shard()?;
                    search.check_count()?;
                }
                match sizes {
                    Some(sizes) => {
                        let problems =
                            sizes.map(|n| constraints.problem(n)).collect::<Result<Vec<_>>>()?;
                        let searches =
                            problems.iter().map(|problem| Ok((problem.n(), args.search(problem)?)));
                        count::each(
                            &searches.collect::<Result<Vec<_>>>()?,
                            format,
                            &mut watch,
                            out,
                        )?;
                    }
                    None if is_plain_count => {
                        writeln!(out, "{}", watch.run(|watch| search.count(watch))?)?
                    }
                    None => count::stored(
                        problem,
                        search,
                        args.request.unique,
                        checkpoint.as_deref(),
                        *shard,
                        &mut watch,
                        out,
                    )?,
                }
            }
        }
        Ok(Outcome::Success)
    };
    let outcome = { carry_out }().map_err(|error| advise(error, &mode, problem))?;
    if args.stats {
        note(format_args!("time: {:.6} s", started.elapsed().as_secs_f64()));
        report(&args, &mode, watch.statistics)?;
    }
    Ok(outcome)
}

/// Adds what mends a refusal, which the library cannot know. It names only what would be taken.
fn advise(error: anyhow::Error, mode: &Mode, problem: &Problem) -> anyhow::Error {
    let n = problem.n();
    let mend = match error.downcast_ref() {
        Some(Error::TooLarge { limit, .. }) => {
            let any = format!("for one solution, run `queens -n {n} --any -f columns`");
            let (task, mend) = match mode {
                Mode::Print(Pick::InOrder { .. }) if problem.is_open() => ("listing", any),
                Mode::Print(Pick::InOrder { .. }) if n <= 100_000_000 => {
                    ("listing", any + " with the same squares")
                }
                Mode::Print(Pick::Repaired { .. }) => {
                    ("min-conflicts", "leave out --algorithm and --seed".into())
                }
                Mode::Count { .. } if problem.is_open() && n <= 1000 => (
                    "this count",
                    format!("for the approximate number, run `queens -n {n} --estimate`"),
                ),
                _ => ("this request", "take a smaller n".into()),
            };
            return anyhow!("n = {n} is too large: the limit for {task} is {limit}; {mend}");
        }
        Some(Error::UniqueNeedsOpenBoard) => "leave out --unique",
        Some(Error::EstimateNeedsOpenBoard) if n <= 64 => "use --count in its place",
        Some(Error::Undecided { .. }) => "--random with some --seed may yet find one",
        Some(Error::NoFairDraw) => "for one solution, use --any in place of --random",
        Some(Error::OutOfMoves { .. }) => "leave out --algorithm and --seed to settle it",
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

    fn solutions(&mut self, _: usize, solutions: &[Packed]) -> Result<Flow> {
        let wanted = self.limit.map_or(u64::MAX, |limit| limit - self.printer.printed());
        self.printer.solutions(&solutions[..wanted.min(solutions.len() as u64) as usize])?;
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
    statistics: &mut Statistics,
    out: &mut Output,
) -> Result<Outcome> {
    let search = args.search(problem)?;
    let (skip, limit, waiting) = match pick {
        Pick::InOrder { skip: 0, limit } => {
            (0, limit, "no solution yet; --any finds one much sooner")
        }
        Pick::InOrder { skip, limit } => (skip, limit, "skipping"),
        Pick::Any | Pick::Repaired { .. } => (0, Some(1), "searching"),
        Pick::Random { draws, .. } => (0, Some(draws), "searching"),
    };
    let is_listing = matches!(pick, Pick::InOrder { .. });
    if is_listing {
        // An n that cannot be listed is the first thing to mend, whatever the format.
        search.check_list()?;
    }
    let style = args.printing.style(args.board.base, is_listing, out)?;
    let is_json = style.format == Format::Json;
    let printer = Printer::for_solutions(out, style, problem, skip)?;
    let job = Printing { printer, limit, flushed: Instant::now(), waiting };
    let mut printing = Watch::new(job, args.running.progress);
    let mut skipped = 0;
    match pick {
        Pick::InOrder { .. } => skipped = printing.run(|watch| search.list_after(skip, watch))?,
        Pick::Random { seed, .. } | Pick::Repaired { seed } => {
            printing.run(|watch| search.random(seed, watch))?
        }
        Pick::Any => {
            if let Some(columns) = printing.run(|watch| search.any(watch))? {
                printing.job.printer.solution(columns)?;
            }
        }
    }
    *statistics = printing.statistics;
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
        if is_json {
            job.printer.finish(Ending::default())?;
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
