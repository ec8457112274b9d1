//! The `queens` command: parses, runs, and turns errors into exit codes.

mod check;
mod cli;
mod printer;
mod reader;
mod record;
mod text;
mod trace;

use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    let outcome = cli::run().unwrap_or_else(|error| {
        let cause = error.root_cause().downcast_ref::<io::Error>();
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            // The reader has all it wants, as with `queens | head`.
            return cli::Outcome::Success;
        }
        cli::complain(&error);
        cli::Outcome::Error
    });
    ExitCode::from(outcome as u8)
}
