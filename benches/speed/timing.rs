//! Runs commands and times them.

use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// Seconds.
#[derive(Clone, Copy)]
pub struct Time {
    pub cpu: f64,
    pub wall: f64,
}

/// `queens` and `plain` stand for the built binary and for this program's own search.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = match words.next().unwrap_or_default() {
        "queens" => Command::new(env!("CARGO_BIN_EXE_queens")),
        "plain" => {
            let mut command =
                Command::new(std::env::current_exe().expect("this program has a path"));
            command.arg("--plain");
            command
        }
        program => Command::new(program),
    };
    command.args(words);
    command
}

#[cfg(unix)]
fn childrens_cpu() -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    Some((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

#[cfg(not(unix))]
fn childrens_cpu() -> Option<f64> {
    None
}

pub fn timed(command: &mut Command) -> Result<(Time, Output)> {
    let (before, started) = (childrens_cpu(), Instant::now());
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let wall = started.elapsed().as_secs_f64();
    Ok((
        Time {
            cpu: childrens_cpu().zip(before).map_or(wall, |(after, before)| after - before),
            wall,
        },
        output,
    ))
}

/// Times a command that must print `answer`, as a word or a line of its own.
pub fn answering(command: &mut Command, answer: &str) -> Result<Time> {
    let (time, output) = timed(command)?;
    let text = String::from_utf8_lossy(&output.stdout);
    ensure!(
        text.lines().chain(text.split_whitespace()).any(|part| part == answer),
        "{command:?} printed {text:?}, not {answer}"
    );
    Ok(time)
}

/// Times a command whose output goes to the null device.
pub fn discarding(command: &mut Command) -> Result<Time> {
    let (time, output) = timed(command.stdout(Stdio::null()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(time)
}

/// How many lines a command prints, and a hash of them, to compare listings that are timed unread.
pub fn digest(command: &mut Command) -> Result<(usize, u64)> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let mut output = BufReader::new(child.stdout.take().expect("it is piped"));
    let (mut lines, mut hash, mut line) = (0, DefaultHasher::new(), Vec::new());
    while output.read_until(b'\n', &mut line)? > 0 {
        lines += 1;
        hash.write(&line);
        line.clear();
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok((lines, hash.finish()))
}

/// The CPU seconds of a command line whose output is discarded.
pub fn cpu(line: &str) -> Result<f64> {
    Ok(discarding(&mut command(line))?.cpu)
}

pub fn largest(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}

/// The median of each of several measurements. They take turns, so that a
/// change in the machine's pace touches all alike.
pub fn medians<const N: usize>(
    rounds: usize,
    mut measure: impl FnMut() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let mut rounds: Vec<_> = (0..rounds).map(|_| measure()).collect::<Result<_>>()?;
    Ok(std::array::from_fn(|i| {
        rounds.sort_by(|a, b| a[i].total_cmp(&b[i]));
        rounds[rounds.len() / 2][i]
    }))
}

pub fn table(title: &str, headings: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", headings.join(" | "), "---|".repeat(headings.len()));
}
