//! Runs one command within limits. Compilers and students' programs both go through here.

pub mod command_line;
pub mod ending;
pub mod limits;
mod process_group;
pub mod stderr;
pub mod temporary;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use self::ending::Ending;
use self::limits::{Limits, Written};
use self::process_group::ProcessGroup;
use self::stderr::{ErrorStyle, Stderr};
use self::temporary::CANNOT_WRITE;
use crate::interrupt::Stopwatch;

/// A running command is polled after each twentieth of its time so far, within these two limits.
/// So a quick command is timed closely, and a slow one costs little.
const INTERVAL_DIVISOR: u32 = 20;
const SHORTEST_INTERVAL: Duration = Duration::from_micros(200);
const LONGEST_INTERVAL: Duration = Duration::from_millis(10);

/// A shell cannot even read its script with fewer than 11 open files, and some programs need more.
const LEAST_OPEN_FILES: usize = 20;

/// A disk that has no room for this much is full. It is more than one block of most file systems.
const LEAST_FREE_BYTES: usize = 16 << 10;

/// The caller of [`run`] may make this subfolder, and start the command in it. What the command
/// writes there counts as output.
pub const WORKING_FOLDER: &str = "work";

/// A command that has ended.
pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    /// The file that holds what the command printed.
    pub stdout: PathBuf,
    pub stderr: Stderr,
}

/// Runs `command` with `typed` on its stdin, and keeps its output in `folder`.
/// An error is a fault of this machine, and never of the command.
pub fn run(
    mut command: Command,
    typed: &str,
    limits: Limits,
    folder: &Path,
    error_styles: &[&'static ErrorStyle],
) -> Result<Run> {
    let (stdout, stderr) = (folder.join("stdout"), folder.join("stderr"));
    command.stdin(Stdio::piped());
    command.stdout(File::create(&stdout).context(CANNOT_WRITE)?);
    command.stderr(File::create(&stderr).context(CANNOT_WRITE)?);

    let written = Written::new(&stdout, &stderr, folder.join(WORKING_FOLDER));
    let name = command.get_program().display().to_string();
    let group = ProcessGroup::start(command).with_context(|| format!("cannot start {name}"))?;
    let stopwatch = Stopwatch::start();
    group.type_and_close_stdin(typed);
    let ending = loop {
        let status = group.leader_status()?;
        // The output is looked at even after the end, so that a verdict does not depend on timing.
        if let Some(ending) = limits.check_output(&written)? {
            break ending;
        }
        if let Some(status) = status {
            break Ending::Exited(status);
        }
        let elapsed = stopwatch.elapsed();
        if elapsed > limits.time {
            break Ending::OutOfTime(limits.time);
        }
        thread::sleep((elapsed / INTERVAL_DIVISOR).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL));
    };
    let time = stopwatch.elapsed();
    drop(group);

    let run = Run { ending, time, stdout, stderr: Stderr::read(&stderr, error_styles)? };
    run.require_no_fault_of_machine(&name, folder)?;
    Ok(run)
}

/// Fails if this machine allows so few open files that a right program might crash.
pub fn require_file_descriptors(folder: &Path) -> Result<()> {
    let path = folder.join("open-files");
    let open_files: io::Result<Vec<File>> =
        (0..LEAST_OPEN_FILES).map(|_| File::create(&path)).collect();
    open_files.context("cannot open enough files to run programs; see ulimit -n")?;
    Ok(())
}

impl Run {
    /// Returns whether the command crashed. A status other than 0 is not enough: `void main`
    /// returns any number, and some students end with `exit(1)`.
    pub fn has_crashed(&self) -> bool {
        match self.ending {
            Ending::Exited(status) if status.success() => false,
            Ending::Exited(_) => self.ending.is_signal_or_exception() || !self.stderr.is_empty(),
            Ending::OutOfTime(_) | Ending::TooMuchOutput { .. } | Ending::EndlessOutput => false,
        }
    }

    /// Returns whether `queens` stopped the command, for its time or for its output.
    pub fn was_stopped(&self) -> bool {
        !matches!(self.ending, Ending::Exited(_))
    }

    /// Returns whether the command crashed or was stopped.
    pub fn is_cut_short(&self) -> bool {
        self.has_crashed() || self.was_stopped()
    }

    /// Returns words such as "it ended with exit status: 1; its stderr says `EOFError`".
    pub fn how_it_ended(&self) -> String {
        if self.stderr.is_empty() {
            return self.ending.to_string();
        }
        format!("{}; its stderr says {}", self.ending, self.stderr.quote_error())
    }

    /// Fails if the run may have gone wrong because this machine lacks disk space, open files or
    /// the program itself.
    fn require_no_fault_of_machine(&self, name: &str, folder: &Path) -> Result<()> {
        // Many programs do not notice that the disk is full. They just lose their output.
        temporary::require_free_space(folder, LEAST_FREE_BYTES)?;
        if let Some(problem) = self.ending.problem_of_machine() {
            bail!("cannot run {name}: {problem}");
        }
        if !self.ending.is_success()
            && let Some(line) = self.stderr.lack_of_resources()
        {
            bail!("cannot run {name} on this machine: {line}");
        }
        Ok(())
    }
}
