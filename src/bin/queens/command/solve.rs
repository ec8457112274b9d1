//! The main command: list solutions, count them, or find one.

mod advice;
mod print;

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use queens::{Method, Problem, Search};

use self::print::Print;
use super::board_flags::{self, Constraints};
use super::count::{self, Counting, LongCount};
use super::estimate::{self, View};
use super::flags::{self, Sizes, WorkFlags};
use super::mode::{self, Mode, Pick};
use super::print_flags::{self, Flag};
use crate::algorithm::Kind;
use crate::format;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::rows::RowFormat;
use crate::progress::terminal::note;
use crate::progress::watch::Statistics;
use crate::text::counted;

const DEFAULT_N: usize = 8;

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size, or with --count several, such as 4..12 or 6,8 [default: 8]")))]
pub struct Args {
    #[command(flatten)]
    board: board_flags::Args,
    /// Print the time, the method and the work done on stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    mode: mode::Args,
    #[command(flatten)]
    printing: print_flags::Args,
    #[command(flatten)]
    work: WorkFlags,
}

/// What to do with the problem, once every flag has been accepted.
enum Request {
    Print(Box<Print>),
    Estimate { seed: u64, view: View },
    Count,
    CountEach { problems: Vec<Problem>, format: RowFormat },
    LongCount(LongCount),
}

pub fn run(mut args: Args, out: &mut Output) -> Result<Outcome> {
    let mode = args.mode.mode()?;
    let sizes = args.take_sizes(&mode)?;
    let started = Instant::now();
    let constraints = args.board.load_as_only_input(out)?;
    // Of several sizes, check the largest size. If it is too large, the error then comes before any counting.
    let problem = match &sizes {
        Some(sizes) => constraints.problem_of_size(sizes.largest())?,
        None => constraints.problem(DEFAULT_N)?,
    };
    let advise = |error| advice::add(error, &mode, &problem);

    let search = args.search(&problem)?;
    let request = args.request(&mode, sizes, &constraints, search, out).map_err(advise)?;
    if args.stats {
        report_seed(&mode);
    }
    let (outcome, statistics) = args.carry_out(request, &problem, search, out).map_err(advise)?;
    if args.stats {
        note(format_args!("time: {:.6} s", started.elapsed().as_secs_f64()));
        args.report(&mode, statistics)?;
    }
    Ok(outcome)
}

impl Args {
    fn search<'a>(&self, problem: &'a Problem) -> Result<Search<'a>> {
        let search = self.work.search(problem)?;
        Ok(search.algorithm(self.mode.algorithm.algorithm()).unique(self.mode.unique))
    }

    /// For `-n 4..12 --count`, removes the sizes from the board's flags and returns them.
    /// In the other modes they stay there, and loading the board refuses them.
    fn take_sizes(&mut self, mode: &Mode) -> Result<Option<Sizes>> {
        let Some(sizes @ Sizes::Several(_)) = self.board.n.clone() else {
            return Ok(None);
        };
        match mode {
            Mode::Count => {
                ensure!(
                    self.board.board.is_none(),
                    "the file of --board gives the size; leave out -n"
                );
                self.board.n = None;
                Ok(Some(sizes))
            }
            Mode::LongCount { .. } => {
                bail!("--checkpoint and --shard do not work with several sizes; give one size")
            }
            Mode::Print(_) | Mode::Estimate { .. } => Ok(None),
        }
    }

    /// Checks the flags against the problem and the output. It writes nothing, and makes no file.
    fn request(
        &self,
        mode: &Mode,
        sizes: Option<Sizes>,
        constraints: &Constraints,
        search: Search,
        out: &Output,
    ) -> Result<Request> {
        let given_format = self.printing.format;
        match mode {
            &Mode::Print(pick) => {
                let is_listing = matches!(pick, Pick::InOrder { .. });
                if is_listing {
                    // If n is too large to list, say that before any error about the format.
                    search.check_list()?;
                }
                let style = self.printing.style(self.board.base, is_listing, out)?;
                Ok(Request::Print(Box::new(Print { pick, style, unique: self.mode.unique })))
            }
            &Mode::Estimate { seed } => {
                let (_, view) = estimate::FORMATS.choose(given_format, out)?;
                match view {
                    View::Sentence => self.refuse_unused_in_line("an estimate")?,
                    View::Row(format) => self.refuse_unused_in_table("an estimate", format)?,
                }
                Ok(Request::Estimate { seed, view })
            }
            Mode::Count => {
                let (_, format) = count::FORMATS.choose(given_format, out)?;
                let Some(sizes) = sizes else {
                    self.refuse_unused_in_line("a count")?;
                    search.check_count()?;
                    return Ok(Request::Count);
                };
                self.refuse_unused_in_table("a count", format)?;
                search.check_count()?;
                let problems = sizes.each().map(|n| constraints.problem_of_size(n));
                Ok(Request::CountEach { problems: problems.collect::<Result<_>>()?, format })
            }
            Mode::LongCount { checkpoint, shard } => {
                if shard.is_some() {
                    // A record is always JSON, and may go to a file such as `3.txt` or `3.csv`.
                    format::SHARDS.refuse_unsupported_name(given_format, out)?;
                    format::SHARDS.choose_by_flag(given_format)?;
                } else {
                    count::FORMATS.choose(given_format, out)?;
                }
                self.refuse_unused_in_line("a count")?;
                // `--unique` is a second step, after the count of all solutions.
                search.unique(false).check_shard()?;
                search.check_count()?;
                Ok(Request::LongCount(LongCount {
                    checkpoint: checkpoint.clone(),
                    shard: *shard,
                    unique: self.mode.unique,
                }))
            }
        }
    }

    /// Refuses the printing flags, for output that is one line such as `92`. That line has no
    /// heading, so `--bare` is accepted.
    fn refuse_unused_in_line(&self, what: &str) -> Result<()> {
        self.printing.refuse_unused(what, |flag| flag == Flag::Bare)
    }

    /// The same for a table of numbers. In CSV and TSV it always has a header, so `--header` is accepted.
    fn refuse_unused_in_table(&self, what: &str, format: RowFormat) -> Result<()> {
        if format.has_header() {
            self.printing.refuse_unused(what, |flag| flag == Flag::Header)
        } else {
            self.refuse_unused_in_line(what)
        }
    }

    fn carry_out(
        &self,
        request: Request,
        problem: &Problem,
        search: Search,
        out: &mut Output,
    ) -> Result<(Outcome, Statistics)> {
        let progress = self.work.progress;
        let watch = &mut Counting::new(None, progress);
        match request {
            Request::Print(print) => return print.run(problem, search, progress, out),
            Request::Estimate { seed, view } => {
                estimate::run(problem, search, seed, view, watch, out)?;
            }
            Request::Count => count::one(search, watch, out)?,
            Request::CountEach { problems, format } => {
                let mut searches = Vec::new();
                for problem in &problems {
                    searches.push((problem.n(), self.search(problem)?));
                }
                count::each(&searches, format, watch, out)?;
            }
            Request::LongCount(count) => count.run(problem, search, watch, out)?,
        }
        Ok((Outcome::Success, watch.statistics))
    }

    /// For `--stats`: prints the method, and the work that a textbook algorithm did.
    fn report(&self, mode: &Mode, statistics: Statistics) -> Result<()> {
        let threads = counted(self.work.threads(), "thread");
        let has_one_thread = matches!(mode, Mode::Print(Pick::Any | Pick::Random { .. }));
        let method = match statistics.method {
            None => "none was needed".into(),
            Some(Method::Textbook) => self.mode.algorithm.to_string(),
            Some(method) if has_one_thread => method.to_string(),
            Some(method) => format!("{method} ({}, up to {threads})", flags::backend()?.name()),
        };
        note(format_args!("method: {method}"));
        if let Mode::Print(Pick::Random { .. }) = mode {
            match statistics.method {
                Some(Method::UniformDraw) => note("draws: uniform"),
                Some(Method::RandomSwaps) => note("draws: nearly uniform (tested, not proved)"),
                _ => note("draws: not uniform"),
            }
        }
        if statistics.method == Some(Method::Textbook) {
            if self.mode.algorithm.kind() == Kind::Backtracking {
                note(format_args!("squares tried: {}", statistics.squares_tried));
            }
            note(format_args!("queens placed: {}", statistics.queens_placed));
        }
        Ok(())
    }
}

/// For `--stats`. The seed comes before the work, so that a run that fails can be repeated too.
fn report_seed(mode: &Mode) {
    if let Mode::Print(Pick::Random { seed, .. }) | Mode::Estimate { seed } = mode {
        note(format_args!("seed: {seed}"));
    }
}
