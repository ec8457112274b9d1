//! The part of a file that is in memory.

use super::found::{LineNumber, Placement};
use super::lines::{line_ends, line_start};

/// How much is read at a time, unless a placement is larger.
pub const BLOCK: usize = 256 << 10;

/// How many lines at the end of a block wait for the next, as they may start a board.
pub const LINES_HELD: usize = 64;

/// A run with fewer items is not kept whole across blocks.
pub const MIN_RUN_HELD: usize = 3;

/// The text that the stream holds.
pub struct Block<'a> {
    pub original: &'a str,
    /// With the layout's mask applied. It has the same length.
    pub masked: &'a str,
    pub is_last: bool,
}

/// Gives the line numbers of places in a block. They must be asked for in order.
pub struct LineCounter {
    pub line: LineNumber,
    pub counted_bytes: usize,
}

impl LineCounter {
    pub fn line_at(&mut self, block: &Block, at: usize) -> LineNumber {
        self.line += line_ends(&block.original.as_bytes()[self.counted_bytes..at]);
        self.counted_bytes = at;
        self.line
    }
}

/// Returns how many bytes at the start of `text` can be judged now, because no later input can
/// extend a placement in them. They end at a line end, and inside no run.
pub fn settled(text: &str, runs: &[Placement]) -> usize {
    let earliest = text.len().saturating_sub(BLOCK);
    let last_line_ends = memchr::memrchr_iter(b'\n', text.as_bytes()).take(LINES_HELD);
    let horizon = last_line_ends.take_while(|&end| end >= earliest).last();
    let mut cut = line_start(text, horizon.unwrap_or(earliest));
    // The last run may go on after a long gap, so it waits unless it ended a whole block earlier.
    let mut margin = BLOCK;
    for run in runs.iter().rev() {
        if run.n < MIN_RUN_HELD || run.span.start > cut {
            continue;
        }
        if run.span.end <= cut.saturating_sub(margin) {
            break;
        }
        margin = 0;
        cut = line_start(text, run.span.start);
    }
    cut
}
