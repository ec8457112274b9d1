//! How a command ends.

use crate::terminal::note;
use crate::text::harmless;

/// The number is the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success = 0,
    /// No solution, findings, or missing shards.
    Negative = 1,
    Error = 2,
}

/// An error with its causes, in one line.
pub fn explain(error: &anyhow::Error) -> String {
    harmless(&format!("{error:#}"))
}

pub fn complain(error: &anyhow::Error) {
    note(format_args!("error: {}", explain(error)));
}
