//! A *block* is the part of a file that is in memory. Its start is judged, and its end waits for
//! more input.

use super::found::{LineNumber, Placement};
use super::likeness::MIN_LIST;
use super::lines::{count_line_ends, line_start};

/// How many bytes are read at a time, unless a placement is larger.
pub const BLOCK: usize = 256 << 10;

/// How many lines at the end of a block wait for the next, as they may start a board.
const LINES_HELD: usize = 64;

pub struct Block<'a> {
    pub original: &'a str,
    /// With the layout's mask applied. It has the same length.
    pub masked: &'a str,
    pub is_last: bool,
}

/// Gives the line numbers of places in a text. They must be asked for in order.
pub struct LineCounter {
    line: LineNumber,
    /// The line ends before this byte are counted.
    pub counted_bytes: usize,
}

impl LineCounter {
    pub fn new() -> Self {
        Self { line: 1, counted_bytes: 0 }
    }

    pub fn line_at(&mut self, text: &str, at: usize) -> LineNumber {
        self.line += count_line_ends(&text.as_bytes()[self.counted_bytes..at]);
        self.counted_bytes = at;
        self.line
    }

    /// Prepares for the next block, which starts `at` that byte of `text`.
    pub fn start_next_block(&mut self, text: &str, at: usize) {
        self.line_at(text, at);
        self.counted_bytes = 0;
    }
}

/// Returns how many bytes at the start of `text` can be judged now, because no later input can
/// extend a placement in them. They end at a line end, and not inside a candidate of size [`MIN_LIST`]
/// or more.
pub fn settled_length(text: &str, candidates: &[Placement]) -> usize {
    let mut cut = start_of_held_lines(text);
    // The cut moves back past each candidate that must wait:
    //
    //     candidate A | candidate B   other text | held lines
    //                 ^ final cut                ^ first cut
    //
    // B, the last candidate before the first cut, may go on after a long gap. So it waits, unless
    // it ended a whole block earlier. An earlier candidate waits only if the cut would split it.
    let mut margin = BLOCK;
    for candidate in candidates.iter().rev() {
        if candidate.n < MIN_LIST || candidate.span.start > cut {
            continue;
        }
        if candidate.span.end <= cut.saturating_sub(margin) {
            break;
        }
        cut = line_start(text, candidate.span.start);
        margin = 0;
    }
    cut
}

/// Returns where the last [`LINES_HELD`] lines start. Of long lines, only about a block is held.
fn start_of_held_lines(text: &str) -> usize {
    let earliest = text.len().saturating_sub(BLOCK);
    let last_line_ends = memchr::memrchr_iter(b'\n', text.as_bytes()).take(LINES_HELD);
    let first_held_end = last_line_ends.take_while(|&end| end >= earliest).last();
    line_start(text, first_held_end.unwrap_or(earliest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::testing::columns;

    #[test]
    fn the_last_lines_and_the_candidate_before_them_wait() {
        let line = "1 3 0 2\n";
        let settled = |text: &str| settled_length(text, &columns(" ").find(text, None));
        assert_eq!(settled(&line.repeat(LINES_HELD + 10)), 10 * line.len());
        assert_eq!(settled(&(line.repeat(3) + &"\n".repeat(1000))), 2 * line.len());
        assert!(settled(&(line.repeat(3) + &"\n".repeat(2 * BLOCK))) > BLOCK);
    }
}
