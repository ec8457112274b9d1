//! Small helpers that find lines, words and labels in text.

use super::markers::WRAP;

/// What a prompt or a label ends with, as in `Size?`, `n =` or `Solution 1:`.
pub const LABEL_ENDS: [char; 4] = [':', '?', '=', '>'];

/// Returns the start of the line that has the byte `at`.
pub fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

/// Returns the line that has the byte `at`, or of a long line the part around that byte.
pub fn excerpt(text: &str, at: usize) -> &str {
    const CHARACTERS_BEFORE: usize = 40;
    const CHARACTERS_AFTER: usize = 100;
    let before = text[..at].chars().rev().take(CHARACTERS_BEFORE).take_while(|&c| c != '\n');
    let after = text[at..].chars().take(CHARACTERS_AFTER).take_while(|&c| c != '\n');
    let start = at - before.map(char::len_utf8).sum::<usize>();
    let end = at + after.map(char::len_utf8).sum::<usize>();
    text[start..end].trim()
}

/// Returns each group of letters, in any script. Unlike [`words`], it keeps a lone letter, such as `共`.
pub fn letter_groups(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|letters| !letters.is_empty())
}

/// Returns each group of two or more letters, in any script. A lone letter may be a cell or a label.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|letters| letters.chars().nth(1).is_some())
}

pub fn has_word(text: &str) -> bool {
    words(text).next().is_some()
}

/// Whether `cell` is a *hole*: what a program prints for an entry that was never set.
pub fn is_hole(cell: &str) -> bool {
    const HOLES: [&str; 9] =
        ["?", "none", "null", "nil", "nan", "n/a", "na", "undefined", "nothing"];
    HOLES.iter().any(|hole| cell.eq_ignore_ascii_case(hole))
}

/// Returns where each line starts, and the line without its line end.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    let mut next_start = 0;
    ends.map(move |end| {
        let start = next_start;
        next_start = end + 1;
        (start, &text[start..end])
    })
}

/// Counts the file's line ends, also those that [`WRAP`] has replaced.
pub fn count_line_ends(text: &[u8]) -> u64 {
    // The count of so short a chunk fits in a byte, which lets the compiler use vectors.
    const CHUNK: usize = 128;
    let count_in = |chunk: &[u8]| {
        chunk.iter().map(|&byte| u8::from((byte == b'\n') | (byte == WRAP))).sum::<u8>()
    };
    text.chunks(CHUNK).map(|chunk| u64::from(count_in(chunk))).sum()
}

/// Returns what follows the last prompt or label: ` 1 3` of `Size? Answer: 1 3`. A label has a
/// letter. The `?` of `Answer: 1 ? 3` is a hole, and ends no label.
pub fn after_label(text: &str) -> &str {
    let first_letter = text.find(char::is_alphabetic).unwrap_or(text.len());
    for (at, mark) in text.rmatch_indices(LABEL_ENDS) {
        let is_among_cells =
            || text[..at].ends_with(|c: char| c.is_ascii_digit() || " ,[=".contains(c));
        let is_a_hole = mark == "?" && is_among_cells();
        if at > first_letter && !is_a_hole {
            return &text[at + 1..];
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_has_a_letter_and_a_hole_ends_none() {
        assert_eq!(after_label("Size? Answer: 1 3"), " 1 3");
        assert_eq!(after_label("Answer: 1 ? 3"), " 1 ? 3");
        assert_eq!(after_label("0:1 1:3"), "0:1 1:3");
    }
}
