//! The words of the grade sheet.

use serde::Serialize;

/// One word for a file or a run, from the worst to the best. The first that applies is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    NoSource,
    BuildFailed,
    Timeout,
    Crashed,
    NoOutput,
    CountOnly,
    WrongSize,
    Invalid,
    Repeats,
    Unreadable,
    FirstOnly,
    Incomplete,
    WrongTotal,
    Ok,
}

/// Returns the word for a verdict, such as `wrong-size`. Serde makes it from the variant's name.
/// A program that could not be checked has no verdict.
pub fn verdict_name(verdict: Option<Verdict>) -> String {
    match serde_json::to_value(verdict) {
        Ok(serde_json::Value::String(name)) => name,
        _ => "not-checked".into(),
    }
}
