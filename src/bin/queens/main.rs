//! The `queens` command: parses, runs, and turns errors into exit codes.

mod algorithm;
mod check;
mod command;
mod comparison;
mod format;
mod grade;
mod input;
mod interrupt;
mod outcome;
mod output;
mod printer;
mod progress;
mod reader;
mod record;
mod text;
mod trace;

use std::process::ExitCode;

use anyhow::Result;

use crate::command::args::{self, Command};
use crate::outcome::Outcome;
use crate::output::Output;

/// The static Linux build uses musl. With musl's own allocator, a count takes up to twice as long.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let outcome = run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            // The next program has read all that it wants, as in `queens | head`.
            // `check` ignores a closed pipe itself, so that its verdict is not lost here.
            return Outcome::Success;
        }
        outcome::complain(&error);
        Outcome::Error
    });
    ExitCode::from(outcome as u8)
}

fn run() -> Result<Outcome> {
    let cli = match args::parse() {
        Ok(cli) => cli,
        Err(error) => return command::usage::answer(error),
    };
    let out = &mut Output::new(cli.output)?;
    let outcome = match cli.command {
        None => command::solve::run(cli.solve, out),
        Some(Command::Trace(args)) => command::trace::run(args, out),
        Some(Command::Compare(args)) => command::compare::run(args, out),
        Some(Command::Check(args)) => command::check::run(args, out),
        Some(Command::Show(args)) => command::show::run(args, out),
        Some(Command::Puzzle(args)) => command::puzzle::run(args, out),
        Some(Command::Merge(args)) => command::merge::run(args, out),
        Some(Command::Completions { shell }) => command::completions::run(shell, out),
        Some(Command::Man) => command::manual::run(out),
    }?;
    let has_result = match outcome {
        Outcome::Success => true,
        // `check` writes a report with its negative answer, but `-n 3 --any` writes nothing.
        Outcome::Negative => out.has_written(),
        Outcome::Error => false,
    };
    // Without a result, the old file of `-o` stays as it is.
    if has_result {
        out.finish()?;
    }
    Ok(outcome)
}
