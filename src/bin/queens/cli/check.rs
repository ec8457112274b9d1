//! `queens check`

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueEnum;
use queens::{Flow, Observer, Problem, Progress};
use serde::Serialize;

use super::io::Input;
use super::options::{self, NO_PLACEMENT, Running};
use super::progress::Meter;
use super::puzzle::{self, Puzzle};
use super::{Outcome, complain, explain, print};
use crate::check::Checker;
use crate::reader::{self, Overrides, Summary};
use crate::text::counted;

pub const EXAMPLES: &str = "\
Examples:
  java Queens | queens check --all
  queens check --all -n 8 submissions/*.txt";

/// Up to this n, `--all` always counts. Past it, only a constrained board that
/// takes no longer than [`PATIENCE`].
const MAX_COUNTED: usize = 20;
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The findings in words, and a verdict line for each file
    Text,
    /// One JSON object for each file
    Jsonl,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size [default: what each file suggests]")))]
#[command(mut_arg("base", |base| base.help("The number of the first row and column in --place and --block")))]
pub struct Args {
    /// Files to read [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also require every solution, in any order; for open boards up to n = 20
    #[arg(long)]
    all: bool,
    /// Treat rotations and reflections as the same: --all then requires one of each class
    #[arg(short, long)]
    unique: bool,
    /// How to report
    #[arg(short, long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    puzzle: puzzle::Args,
    #[command(flatten)]
    reading: options::Reading,
    #[command(flatten)]
    running: Running,
}

/// A file's line in `-f jsonl`. After an error, only `file`, `ok` and `error` have values.
#[derive(Default, Serialize)]
struct Json {
    file: String,
    ok: bool,
    n: Option<usize>,
    placements: Option<u64>,
    invalid: Option<u64>,
    repeats: Option<u64>,
    missing: Option<u128>,
    hint: Option<&'static str>,
    reading: Option<String>,
    error: Option<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let inputs = Input::all(&args.files)?;
    let board_is_stdin = args
        .puzzle
        .board
        .as_deref()
        .is_some_and(|path| Input::new(path).is_stdin());
    ensure!(
        !(board_is_stdin && inputs.iter().any(Input::is_stdin)),
        "stdin cannot hold both the --board and the placements; put one in a file"
    );
    let puzzle = args.puzzle.load()?;
    ensure!(
        puzzle.is_open() || !args.unique,
        queens::Error::UniqueNeedsOpenBoard
    );
    let mut session = Session {
        args: &args,
        overrides: args.reading.overrides(puzzle.n)?,
        puzzle,
        counted: None,
    };
    if let Some(n) = session.puzzle.n {
        session.problem(n)?;
    }
    let mut outcome = Outcome::Success;
    for input in &inputs {
        let (name, checked) = (input.name(), session.check(input));
        let mut json = Json {
            file: input.raw_name(),
            ..Json::default()
        };
        let text = match checked {
            Ok((summary, checker)) => {
                outcome = outcome.max(if checker.passed() {
                    Outcome::Success
                } else {
                    Outcome::Negative
                });
                (json.ok, json.n, json.reading) = (
                    checker.passed(),
                    Some(checker.problem().n()),
                    Some(summary.to_string()),
                );
                [json.placements, json.invalid, json.repeats] =
                    [checker.placements, checker.invalid, checker.repeats].map(Some);
                (json.missing, json.hint) = (
                    checker.missing.as_ref().map(|missing| missing.count),
                    checker.hint(),
                );
                format!("{name}: read {summary}\n{}", checker.report(&name))
            }
            Err(error) => {
                (outcome, json.error) = (Outcome::Error, Some(explain(&error)));
                complain(&error.context(name.clone()));
                if inputs.len() > 1 {
                    format!("{name}: ERROR: not checked\n")
                } else {
                    String::new()
                }
            }
        };
        let text = if args.format == Format::Jsonl {
            json_line(&json)?
        } else {
            text
        };
        // The exit code is the verdict, so a closed pipe must not turn it into a pass.
        if let Err(error) = print(text)
            && error
                .downcast_ref::<std::io::Error>()
                .is_none_or(|e| e.kind() != ErrorKind::BrokenPipe)
        {
            return Err(error);
        }
    }
    Ok(outcome)
}

/// JSON lets some control characters through, which a file's name may have.
fn json_line(json: &Json) -> Result<String> {
    let escape = |c: char| {
        if c.is_control() {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    Ok(serde_json::to_string(json)?
        .chars()
        .map(escape)
        .collect::<String>()
        + "\n")
}

struct Session<'a> {
    args: &'a Args,
    puzzle: Puzzle,
    overrides: Overrides,
    /// The last n that was counted, and its total.
    counted: Option<(usize, u128)>,
}

impl Session<'_> {
    /// The problem of size n, if it can be checked as asked.
    fn problem(&self, n: usize) -> Result<Problem> {
        let most = if self.puzzle.is_open() {
            MAX_COUNTED
        } else {
            64
        };
        ensure!(
            !self.args.all || n <= most,
            "--all goes up to n = {most}, and n is {n}; leave out --all to check the placements themselves"
        );
        self.puzzle.problem(n)
    }

    fn check(&mut self, input: &Input) -> Result<(Summary, Checker)> {
        let (args, mut checker) = (self.args, None);
        let mut meter = Meter::new(args.running.progress);
        let summary = reader::read(input.open()?, &self.overrides, |reading, placement| {
            let checker = match &mut checker {
                Some(checker) => checker,
                none => none.insert(Checker::new(
                    self.problem(reading.n)?,
                    args.unique,
                    Some(reading.clone()),
                )),
            };
            if checker.placements % 4096 == 4095 {
                meter.update(Progress::default(), || {
                    format!("{} read", counted(checker.placements, "placement"))
                });
            }
            checker.add(placement)
        })?;
        let mut checker = match (checker, self.puzzle.n) {
            (Some(checker), _) => checker,
            (None, None) => bail!(NO_PLACEMENT),
            (None, Some(n)) => {
                let problem = self.problem(n)?;
                let has_solution = args
                    .running
                    .search(&problem)?
                    .any(&mut Waiter::new(&mut meter, None))?
                    .is_some();
                ensure!(!has_solution, NO_PLACEMENT);
                Checker::new(problem, args.unique, None)
            }
        };
        if args.all {
            let problem = checker.problem().clone();
            let (n, search) = (
                problem.n(),
                args.running.search(&problem)?.unique(args.unique),
            );
            let total = match self.counted {
                Some((counted, total)) if counted == n => total,
                _ => search.count(&mut Waiter::new(&mut meter, (n > MAX_COUNTED).then_some(PATIENCE))).map_err(|_| {
                    anyhow!("--all needs a count, and this board's would take over {} s; leave out --all", PATIENCE.as_secs())
                })?,
            };
            self.counted = Some((n, total));
            checker.require_all(total, search)?;
        }
        Ok((summary, checker))
    }
}

/// Shows a search's progress, and gives up on one that is clearly too long.
struct Waiter<'a> {
    meter: &'a mut Meter,
    started: Instant,
    patience: Option<Duration>,
}

impl<'a> Waiter<'a> {
    fn new(meter: &'a mut Meter, patience: Option<Duration>) -> Self {
        Self {
            meter,
            started: Instant::now(),
            patience,
        }
    }
}

impl Observer for Waiter<'_> {
    fn progress(&mut self, progress: Progress) -> Flow {
        self.meter.update(progress, || "searching".into());
        let (elapsed, done) = (
            self.started.elapsed().as_secs_f64(),
            progress.fraction.unwrap_or(1.0),
        );
        match self.patience.map(|patience| patience.as_secs_f64()) {
            Some(most) if elapsed > most || elapsed > 1.0 && elapsed > 10.0 * most * done => {
                Flow::Break(())
            }
            _ => Flow::Continue(()),
        }
    }
}
