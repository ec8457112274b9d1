//! Joins the lines of a list that was too long for one line. The text keeps its length.

use anyhow::Result;
use memchr::memchr2_iter;

use super::markers::WRAP;
use crate::input::decoding::Text;
use crate::text::count_numbers;

/// An entry of a wrapped list takes at most this many bytes, with its separator and any padding.
const MAX_BYTES_PER_ENTRY: usize = 16;

/// A file is taken for one wrapped list only if it has no more bytes than this.
const MAX_WRAPPED_LIST: usize = 64 << 20;

/// Joins the lines inside each innermost pair of square brackets, as NumPy wraps a long list.
pub fn unwrap_brackets(text: &mut String) {
    let mut opening = None;
    let mut wrapped = Vec::new();
    for at in memchr2_iter(b'[', b']', text.as_bytes()) {
        if text.as_bytes()[at] == b'[' {
            opening = Some(at);
        } else if let Some(start) = opening.take()
            && text[start..at].contains('\n')
        {
            wrapped.push(start..at);
        }
    }
    for span in wrapped {
        let joined = join_lines(&text[span.clone()]);
        text.replace_range(span, &joined);
    }
}

/// If the whole file is one wrapped list of `n` numbers, joins its lines. `text` is the start of that
/// file. If the list may go on, more of `input` is read onto it.
pub fn unwrap_whole_file(input: &mut Text, text: &mut String, n: usize) -> Result<()> {
    if !has_only_numbers_and_separators(text) {
        return Ok(());
    }
    let longest = n.saturating_mul(MAX_BYTES_PER_ENTRY).min(MAX_WRAPPED_LIST);
    input.read_onto(text, longest.saturating_sub(text.len()))?;
    if input.has_ended() && is_wrapped_list(text, n) {
        let end = text.trim_end().len();
        let start = end - text.trim().len();
        let joined = join_lines(&text[start..end]);
        text.replace_range(start..end, &joined);
    }
    Ok(())
}

/// Whether `text` has exactly n numbers and nothing else, as `1 3 5 0` above `2 4` has for n = 6.
/// With one number on each line, nothing was wrapped: `0100` may be a row of a board.
fn is_wrapped_list(text: &str, n: usize) -> bool {
    has_only_numbers_and_separators(text)
        && count_numbers(text) == n
        && text.lines().any(|line| count_numbers(line) > 1)
}

/// Spaces, line ends, commas and minus signs may stand between the numbers.
fn has_only_numbers_and_separators(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || b" \t\n,-".contains(&byte))
}

/// Replaces each line end by the one byte [`WRAP`], so that positions and line numbers stay right.
fn join_lines(text: &str) -> String {
    text.replace('\n', char::from(WRAP).encode_utf8(&mut [0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_list_has_exactly_n_numbers_and_nothing_else() {
        assert!(is_wrapped_list("1 3 5 0\n2 4\n", 6));
        assert!(is_wrapped_list("1, 3, 5, 0, 2,\n4", 6));
        assert!(!is_wrapped_list("1 3 5 0\n2 4\n", 5));
        assert!(!is_wrapped_list("1 3 5 0\nTime: 2 4\n", 6));
        assert!(!is_wrapped_list("0100\n0001\n1000\n0010\n", 4));
    }
}
