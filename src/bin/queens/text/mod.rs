//! Small pieces of wording, and the limits of text, that every command shares.

pub mod table;

use std::fmt::Display;

/// The number of the first row and the first column: 0 or 1.
pub type Base = usize;

/// The largest n for which a board is drawn as text, or read from such a drawing.
pub const MAX_GRID: usize = 5000;

/// The error for an input that is too large for this machine. It follows the input's name.
pub const NO_MEMORY: &str =
    "there is not enough memory to read it; split it into smaller files, or free some memory";

/// Returns a number with its noun: `1 solution`, `2 solutions`, `2 classes`.
pub fn counted<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    if number == "1" {
        format!("1 {noun}")
    } else if noun.ends_with('s') {
        format!("{number} {noun}es")
    } else {
        format!("{number} {noun}s")
    }
}

/// Returns `2 solutions`, or `1 unique solution`.
pub fn solutions(number: impl Display, unique: bool) -> String {
    counted(number, if unique { "unique solution" } else { "solution" })
}

/// Returns `a`, `a or b`, or `a, b or c`.
pub fn one_of(choices: &[String]) -> String {
    match choices {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

/// Returns sizes as `-n` takes them, such as `6,8` or `4..8`. They must be sorted.
pub fn size_list(sizes: &[usize]) -> String {
    let mut parts = Vec::new();
    for neighbours in sizes.chunk_by(|a, b| a + 1 == *b) {
        match neighbours {
            [first, _, .., last] => parts.push(format!("{first}..{last}")),
            _ => parts.extend(neighbours.iter().map(ToString::to_string)),
        }
    }
    parts.join(",")
}

/// Returns `text` in a form that is safe for a terminal. Each character that could move the cursor
/// or reorder the text becomes an escape, such as `\u{1b}`.
pub fn escape_for_terminal(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if c.is_control() || changes_text_direction(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Whether `c` is one of Unicode's bidirectional embeddings, overrides or isolates.
fn changes_text_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns `text` in backticks and safe for a terminal. After `max_chars`, it is cut off with `...`.
pub fn quoted(text: &str, max_chars: usize) -> String {
    let start: String = text.chars().take(max_chars).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", escape_for_terminal(&start.replace(['\t', '\r'], " ")))
}

/// Returns how many decimal digits `number` has.
pub fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

/// Returns how many groups of digits `text` has: 3 for `1, 30 and 2`.
pub fn count_numbers(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}

/// Returns the start of `text`: as many whole characters as fit in `max_bytes`.
pub fn first_bytes(text: &str, max_bytes: usize) -> &str {
    let mut end = max_bytes.min(text.len());
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    &text[..end]
}

#[test]
fn three_sizes_in_a_row_become_a_range() {
    assert_eq!(size_list(&[1, 4, 5, 6, 8, 9]), "1,4..6,8,9");
}
