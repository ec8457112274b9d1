//! Small helpers that find lines, words and labels in text.

use memchr::memchr2_iter;

use super::markers::WRAP;

/// Joins the lines of each innermost pair of square brackets.
pub fn unwrap_brackets(text: &mut String) {
    let mut opening = None;
    let mut wrapped = Vec::new();
    for at in memchr2_iter(b'[', b']', text.as_bytes()) {
        match opening.take() {
            _ if text.as_bytes()[at] == b'[' => opening = Some(at),
            Some(start) if text[start..at].contains('\n') => wrapped.push(start..at),
            _ => {}
        }
    }
    for span in wrapped {
        let joined = text[span.clone()].replace('\n', char::from(WRAP).encode_utf8(&mut [0]));
        text.replace_range(span, &joined);
    }
}

/// Where the line that has the byte `at` starts.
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

/// Returns the runs of two or more letters, in any script. A lone letter may be a cell or a label.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|run| run.chars().nth(1).is_some())
}

/// Whether `cell` is what a program prints for an entry that was never set.
pub fn is_hole(cell: &str) -> bool {
    const HOLES: [&str; 9] =
        ["?", "none", "null", "nil", "nan", "n/a", "na", "undefined", "nothing"];
    HOLES.iter().any(|hole| cell.eq_ignore_ascii_case(hole))
}

/// Each line without its end, and where it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |next, end| {
        let start = std::mem::replace(next, end + 1);
        Some((start, &text[start..end]))
    })
}

pub fn line_ends(text: &[u8]) -> u64 {
    let in_chunk = |chunk: &[u8]| {
        chunk.iter().map(|&byte| u8::from((byte == b'\n') | (byte == WRAP))).sum::<u8>()
    };
    text.chunks(128).map(|chunk| u64::from(in_chunk(chunk))).sum()
}

/// What follows any prompt or label.
pub fn body(text: &str) -> &str {
    let first_letter = text.find(char::is_alphabetic).unwrap_or(text.len());
    let ends_label = |&(at, mark): &(usize, &str)| {
        at > first_letter
            && !(mark == "?"
                && text[..at].ends_with(|c: char| c.is_ascii_digit() || " ,[=".contains(c)))
    };
    let label = text.rmatch_indices([':', '?', '=', '>']).find(ends_label);
    label.map_or(text, |(at, _)| &text[at + 1..])
}
