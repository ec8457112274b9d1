//! Small pieces of wording that every command shares.

use std::fmt::Display;

/// The number that the first row and the first column go by: 0 or 1.
pub type Base = usize;

/// The largest board that is drawn as text, and that is read as a drawing.
pub const MAX_GRID: usize = 5000;

/// `1 solution`, `2 solutions`.
pub fn counted<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    let plural = match noun {
        _ if number == "1" => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{number} {noun}{plural}")
}

/// `2 solutions`, or `1 unique solution`.
pub fn solutions(number: impl Display, unique: bool) -> String {
    counted(number, if unique { "unique solution" } else { "solution" })
}

/// `text` with everything that could steer a terminal written as an escape.
pub fn harmless(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// The first `most` characters of a file's `text`, in backticks and fit for a terminal.
pub fn quoted(text: &str, most: usize) -> String {
    let start: String = text.chars().take(most).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", harmless(&start.replace(['\t', '\r'], " ")))
}

/// How many characters `number` takes.
pub fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// As much of `text` as fits in so many bytes.
pub fn start(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

pub const NO_MEMORY: &str = "there is not enough memory for it; take it in parts, or allow more";
