//! `queens check`

use std::collections::HashMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueEnum;
use queens::{Flow, Problem, Progress};

use super::board_flags::{self, Constraints};
use super::flags::{self, Running};
use crate::check::checker::Checker;
use crate::check::file::{Findings, Judge, Rules};
use crate::check::hints::{no_placement, printing_fault};
use crate::check::report::report;
use crate::check::sheet::Record;
use crate::input::Input;
use crate::outcome::{Outcome, complain, explain};
use crate::output::Output;
use crate::reader::found::Overrides;
use crate::reader::{self, text::Text};
use crate::terminal::note;
use crate::text::solutions;
use crate::watch::{Job, Watch, stop_if};

pub const EXAMPLES: &str = "\
Examples:
  java Queens | queens check --all
  queens check --all -n 8 submissions -f csv -o grades.csv";

/// Up to this n, `--all` and `--total` always count. Past it, only a constrained board
/// that takes no longer than [`PATIENCE`].
const MAX_COUNTED: usize = 20;
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The findings in words, and a verdict line for each file
    Text,
    /// One JSON object for each file
    Jsonl,
    /// A grade sheet, with a row for each file
    Csv,
}

#[derive(clap::Args)]
#[command(mut_arg("n", |n| n.help("The board's size [default: what each file suggests]")))]
#[command(mut_arg("base", |base| base.help("The number of the first row and column in --place and --block")))]
pub struct Args {
    /// Files to read, or folders of them [default: stdin]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// How to report
    #[arg(short, long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    board: board_flags::Args,
    #[command(flatten)]
    reading: flags::Reading,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args, out: &mut Output) -> Result<Outcome> {
    let inputs = Input::all(&args.files, out)?;
    ensure!(
        args.board.board.as_deref() != Some(Path::new("-")) || !inputs.iter().any(Input::is_stdin),
        "stdin cannot hold both the --board and the placements; put one in a file"
    );
    let constraints = args.board.load(out)?;
    ensure!(
        constraints.is_open() || !args.rules.unique,
        "{}; leave out --unique",
        queens::Error::UniqueNeedsOpenBoard
    );
    let overrides = args.reading.overrides(constraints.n)?;
    let mut marker = Marker { args: &args, constraints, overrides, totals: HashMap::new() };
    marker.constraints.n.map(|n| marker.problem(n)).transpose()?;

    let mut outcomes = Vec::new();
    for input in &inputs {
        let name = input.name();
        let checked = marker.check(input);
        let record = || match &checked {
            Ok(findings) => Record::of(input.raw_name(), findings),
            Err(error) => Record::of_error(input.raw_name(), explain(error)),
        };
        let text = match (args.format, &checked) {
            (Format::Jsonl, _) => record().json()?,
            (Format::Csv, _) => record().csv(outcomes.is_empty())?,
            (Format::Text, Ok(findings)) => report(&name, findings),
            (Format::Text, Err(_)) if inputs.len() > 1 => format!("{name}: ERROR: not checked\n"),
            (Format::Text, Err(_)) => String::new(),
        };
        outcomes.push(match checked {
            Ok(findings) if findings.passed() => Outcome::Success,
            Ok(_) => Outcome::Negative,
            Err(error) => {
                complain(&error.context(name));
                Outcome::Error
            }
        });
        print(&text, out)?;
    }
    if inputs.len() > 1 {
        let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count();
        let [ok, failed, errors] = [Outcome::Success, Outcome::Negative, Outcome::Error].map(count);
        let summary =
            format!("{} files: {ok} ok, {failed} failed, {errors} not checked", inputs.len());
        match args.format {
            Format::Text => print(&(summary + "\n"), out)?,
            _ => note(summary),
        }
    }
    Ok(outcomes.into_iter().fold(Outcome::Success, Outcome::max))
}

/// The exit code is the verdict, so a closed pipe must not turn it into a pass.
fn print(text: &str, out: &mut Output) -> Result<()> {
    match out.write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Checks one file after another.
struct Marker<'a> {
    args: &'a Args,
    constraints: Constraints,
    overrides: Overrides,
    /// The number of solutions for each n that has been counted.
    totals: HashMap<usize, u128>,
}

impl Marker<'_> {
    /// The flag that needs a count, if one is given.
    fn counting_flag(&self) -> Option<&'static str> {
        let Rules { all, total, .. } = self.args.rules;
        all.then_some("--all").or(total.then_some("--total"))
    }

    /// The problem of size n, if it can be checked as asked.
    fn problem(&self, n: usize) -> Result<Problem> {
        let most = if self.constraints.is_open() { MAX_COUNTED } else { 64 };
        if let Some(flag) = self.counting_flag().filter(|_| n > most) {
            bail!(
                "{flag} goes up to n = {most}, and n is {n}; leave out {flag} to check the placements themselves"
            );
        }
        self.constraints.problem(n)
    }

    fn total(&mut self, problem: &Problem, watch: &mut Watch<()>) -> Result<u128> {
        let n = problem.n();
        if !self.totals.contains_key(&n) {
            let search = self.args.running.search(problem)?.unique(self.args.rules.unique);
            let patience = Patience((n > MAX_COUNTED).then(Instant::now));
            let _ = watch;
            let total = Watch::new(patience, self.args.running.progress).run(|watch| search.count(watch)).map_err(|_| {
let flag = self.counting_flag().unwrap_or_default();
                anyhow!("{flag} needs a count, and this board's would take over {} s; leave out {flag}", PATIENCE.as_secs())
            })?;
            self.totals.insert(n, total);
        }
        Ok(self.totals[&n])
    }

    fn check(&mut self, input: &Input) -> Result<Findings> {
        let Args { rules, running, board, .. } = self.args;
        let watch = &mut Watch::new((), running.progress);
        let problem = |n| self.problem(n);
        let mut judge = Judge::new(*rules, self.constraints.n, &problem, &mut watch.meter);
        let summary =
            reader::read(Text::new(input.open()?, board.encoding)?, &self.overrides, &mut judge)?;
        let mut findings = judge.finish(summary)?;
        for checker in findings.sizes.values_mut().filter(|_| rules.total) {
            checker.require_total(self.total(&checker.problem, watch)?);
        }
        if findings.summary.is_empty() && findings.doubts.count == 0 {
            self.excuse_silence(&findings, watch)?;
        }
        if findings.sizes.is_empty() {
            let n = findings.summary.reading.n;
            findings.sizes.insert(n, Checker::new(self.problem(n)?, rules.unique));
        }
        for checker in findings.sizes.values_mut().filter(|_| rules.all) {
            let problem = checker.problem.clone();
            checker.require_all(
                self.total(&problem, watch)?,
                running.search(&problem)?.unique(rules.unique),
            )?;
        }
        Ok(findings)
    }

    /// A file may have no placement if there is no solution, or if its total is all that is asked for.
    fn excuse_silence(&mut self, findings: &Findings, watch: &mut Watch<()>) -> Result<()> {
        let opening = &findings.summary.opening;
        let Some(checker) = findings.sizes.values().next() else {
            bail!(no_placement(opening));
        };
        let problem = &checker.problem;
        let n = problem.n();
        let search = self.args.running.search(problem)?;
        let states_total = checker.total.as_ref().is_some_and(|total| total.stated.is_some());
        if states_total && printing_fault(opening).is_none()
            || watch.run(|watch| search.any(watch))?.is_none()
        {
            return Ok(());
        }
        if opening.trim().is_empty() && (n <= 16 || self.args.rules.all) {
            bail!(
                "{}, and n = {n} has {}",
                no_placement(opening),
                solutions(self.total(problem, watch)?, self.args.rules.unique)
            );
        }
        bail!(no_placement(opening))
    }
}

/// Gives up on a count, started at this time, that is clearly too long.
struct Patience(Option<Instant>);

impl Job for Patience {
    fn progress(&mut self, progress: Progress) -> Result<Flow> {
        let elapsed = self.0.map_or(Duration::ZERO, |started| started.elapsed());
        let allowed = PATIENCE.mul_f64((10.0 * progress.fraction.unwrap_or(1.0)).clamp(0.1, 1.0));
        Ok(stop_if(elapsed > allowed))
    }
}
