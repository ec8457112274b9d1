//! Checks the two sides of a case, and times them in turns.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// One row of the table. A side's time is a weighted sum: each of its runs is repeated `rounds`
/// times, and its shortest time is multiplied by its weight.
pub struct Case {
    pub name: String,
    pub rounds: usize,
    pub ours: Vec<Run>,
    /// What the table calls the other side.
    pub against: &'static str,
    pub theirs: Vec<Run>,
}

/// How to tell that a run worked.
#[derive(Clone)]
pub enum Outcome {
    /// It exits with this status.
    Status(i32),
    /// It prints this, as a word or a line of its own.
    Answer(&'static str),
    /// `queens check` passes its output, with these flags. That is an extra run, and not timed.
    Passes(String),
}

#[derive(Clone)]
pub enum Input {
    None,
    File(PathBuf),
    /// A file with the output of this command line.
    OutputOf(String),
}

#[derive(Clone)]
pub struct Run {
    /// The command line. The program `queens` is the built binary, and `plain` is this program with `--plain`.
    pub line: String,
    /// A file that is added as the last argument.
    pub input: Input,
    pub backend: Option<&'static str>,
    pub outcome: Outcome,
    /// A run that does a hundredth of the work has the weight 100. A negative weight subtracts a time.
    pub weight: f64,
}

impl Run {
    pub fn new(line: String, outcome: Outcome) -> Self {
        Self { line, input: Input::None, backend: None, outcome, weight: 1.0 }
    }

    /// Returns the same run, with another `build` in place of `queens`.
    pub fn with_program(&self, build: &str) -> Self {
        Self { line: self.line.replacen("queens", build, 1), ..self.clone() }
    }

    /// Creates the input in `folder`, checks the output once if that is needed, and returns the command to time.
    fn prepare(&self, folder: &Path) -> Result<Command> {
        let mut ready = command(&self.line)?;
        if let Some(name) = self.backend {
            ready.env("QUEENS_BACKEND", name);
        }
        let (input, output) = (folder.join("input"), folder.join("output"));
        match &self.input {
            Input::None => {}
            Input::File(path) => {
                ready.arg(path);
            }
            Input::OutputOf(line) => {
                command(line)?.stdout(File::create(&input)?).status()?;
                ready.arg(input);
            }
        }
        if let Outcome::Passes(flags) = &self.outcome {
            ready.stdout(File::create(&output)?).status()?;
            let verdict = command(&format!("queens check {flags}"))?.arg(output).output()?;
            ensure!(verdict.status.success(), "the output of {ready:?} is wrong");
        }
        let is_read = matches!(self.outcome, Outcome::Answer(_));
        ready.stdout(if is_read { Stdio::piped() } else { Stdio::null() });
        Ok(ready)
    }

    /// Runs `command` once, checks its outcome, and returns its time.
    fn seconds(&self, command: &mut Command) -> Result<f64> {
        let started = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
        let seconds = started.elapsed().as_secs_f64();
        let text = String::from_utf8_lossy(&output.stdout);
        let is_right = match self.outcome {
            Outcome::Status(status) => output.status.code() == Some(status),
            Outcome::Answer(answer) => {
                text.lines().chain(text.split_whitespace()).any(|part| part == answer)
            }
            Outcome::Passes(_) => output.status.success(),
        };
        ensure!(is_right, "{command:?} went wrong: {output:?}");
        Ok(seconds)
    }
}

fn command(line: &str) -> Result<Command> {
    let mut words = line.split_whitespace();
    let (program, flag) = match words.next().unwrap_or_default() {
        "queens" => (env!("CARGO_BIN_EXE_queens").into(), None),
        "plain" => (std::env::current_exe()?, Some("--plain")),
        program => (program.into(), None),
    };
    let mut command = Command::new(program);
    command.args(flag).args(words);
    Ok(command)
}

/// A run that is ready to be timed.
struct Timing<'a> {
    run: &'a Run,
    command: Command,
    shortest_seconds: f64,
}

/// Returns the seconds of our side and of theirs. The sides take turns, so that a change in the
/// machine's speed affects both alike.
pub fn time(case: &Case, folder: &Path) -> Result<[f64; 2]> {
    let mut timings = Vec::new();
    for run in case.ours.iter().chain(&case.theirs) {
        let command = run.prepare(folder)?;
        timings.push(Timing { run, command, shortest_seconds: f64::INFINITY });
    }
    for _ in 0..case.rounds {
        for timing in &mut timings {
            let seconds = timing.run.seconds(&mut timing.command)?;
            timing.shortest_seconds = timing.shortest_seconds.min(seconds);
        }
    }
    let (ours, theirs) = timings.split_at(case.ours.len());
    Ok([weighted_sum(ours), weighted_sum(theirs)])
}

fn weighted_sum(timings: &[Timing]) -> f64 {
    timings.iter().map(|timing| timing.run.weight * timing.shortest_seconds).sum()
}
