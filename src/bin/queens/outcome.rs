//! How a command ends.

use crate::progress::terminal::note;
use crate::text::escape_for_terminal;

/// The result of a command. Its number is the exit status, and a worse outcome is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success = 0,
    /// One solution was wanted and there is none, `check` found a problem, or `merge` is missing a shard.
    Negative = 1,
    Error = 2,
}

/// Returns an error with its causes, as one line that is safe to print.
pub fn explain(error: &anyhow::Error) -> String {
    escape_for_terminal(&format!("{error:#}"))
}

/// Prints an error on stderr.
pub fn complain(error: &anyhow::Error) {
    note(format_args!("error: {}", explain(error)));
}
