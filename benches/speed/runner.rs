//! Checks the two sides of a case, and times them in turns.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// Each side's time is the sum of its runs' least times, by their weights.
pub struct Case {
    pub name: String,
    pub rounds: usize,
    pub ours: Vec<Run>,
    pub against: &'static str,
    pub theirs: Vec<Run>,
}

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
    /// `queens` and `plain` stand for the built binary and for this program's own searches.
    pub line: String,
    /// Its last argument.
    pub input: Input,
    pub backend: Option<&'static str>,
    pub outcome: Outcome,
    pub weight: f64,
}

impl Run {
    pub fn new(line: String, outcome: Outcome) -> Self {
        Self { line, input: Input::None, backend: None, outcome, weight: 1.0 }
    }

    pub fn by(&self, build: &str) -> Self {
        Self { line: self.line.replacen("queens", build, 1), ..self.clone() }
    }

    /// Makes its input in `folder`, and its command.
    fn prepare(&self, folder: &Path) -> Result<Command> {
        let mut ready = command(&self.line)?;
        ready.envs(self.backend.map(|name| ("QUEENS_BACKEND", name)));
        let (input, output) = (folder.join("input"), folder.join("output"));
        match &self.input {
            Input::None => {}
            Input::File(path) => _ = ready.arg(path),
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

/// The seconds of our side and of theirs. They take turns, so that a change in the
/// machine's pace touches both alike.
pub fn time(case: &Case, folder: &Path) -> Result<[f64; 2]> {
    let mut runs = Vec::new();
    for (side, side_runs) in [&case.ours, &case.theirs].into_iter().enumerate() {
        for run in side_runs {
            runs.push((side, run, run.prepare(folder)?, f64::INFINITY));
        }
    }
    for _ in 0..case.rounds {
        for (_, run, command, least) in &mut runs {
            *least = run.seconds(command)?.min(*least);
        }
    }
    let mut sums = [0.0; 2];
    for (side, run, _, least) in runs {
        sums[side] += run.weight * least;
    }
    Ok(sums)
}
