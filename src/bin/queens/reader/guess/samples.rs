//! Cuts samples from the text that no placement has taken, and looks for a layout in each.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::choice::{Choice, SyntaxTest, better, choose};
use crate::reader::found::{Overrides, Placement};
use crate::reader::leftovers::{Leftover, Position, leftovers};
use crate::reader::lines::line_start;
use crate::reader::markers::TAKEN;
use crate::reader::shape::Shape;
use crate::text::first_bytes;

/// The size of a sample, in bytes.
const SAMPLE: usize = 16 << 10;

/// A sample grows to hold this many rows of a large board, up to [`MAX_SAMPLE`] bytes.
const LINES_SAMPLED: usize = 12;
const MAX_SAMPLE: usize = 128 << 10;

/// The most bytes in all the samples of one search. Each byte is read with about a hundred layouts.
const MAX_SAMPLED_IN_ALL: usize = 2 << 20;

/// Only so many lines of one shape are sampled. Then a million lines such as `trying (2, 1)`
/// cannot crowd out the placements.
const MAX_LINES_OF_A_SHAPE: usize = 256;

/// How often each shape has been seen in each position.
type ShapeCounts = FxHashMap<(Shape, Position), usize>;

/// Remembers what was sampled, so that only new kinds of text are searched.
#[derive(Default)]
pub struct Sampler {
    pub(super) shape_counts: ShapeCounts,
    sampled_bytes: usize,
}

impl Sampler {
    /// Returns the best layout for what the placements in `taken` leave of `text`. The first sample
    /// that has a solution ends the search.
    pub fn best_layout(
        &mut self,
        text: &str,
        taken: &[&Placement],
        given: &Overrides,
        is_allowed: SyntaxTest,
    ) -> Result<Option<Choice>> {
        let unseen = unseen_text(text, &leftovers(text, taken), &mut self.shape_counts);
        let mut rest = &unseen[..];
        let mut best = None;
        while !rest.is_empty() {
            let sample = first_sample(rest);
            rest = &rest[sample.len()..];
            self.sampled_bytes += sample.len();
            if self.sampled_bytes > MAX_SAMPLED_IN_ALL && best.is_some() {
                break;
            }
            // The sample that crosses the limit is still tried, if nothing has been found.
            ensure!(
                self.sampled_bytes <= MAX_SAMPLED_IN_ALL + MAX_SAMPLE,
                "it has too much other text (over {} MiB); print only the solutions",
                MAX_SAMPLED_IN_ALL >> 20
            );
            best = better(best, choose(sample, given, is_allowed));
            if best.as_ref().is_some_and(|best| best.fit.has_solution) {
                break;
            }
        }
        Ok(best)
    }
}

/// Returns a sample from the start of `text`. It ends at a line end, if it has one.
fn first_sample(text: &str) -> &str {
    let first_lines: usize = text.split_inclusive('\n').take(LINES_SAMPLED).map(str::len).sum();
    let sample = first_bytes(text, first_lines.clamp(SAMPLE, MAX_SAMPLE));
    let last_line_start = line_start(sample, sample.len());
    if sample.len() < text.len() && last_line_start > 0 {
        &sample[..last_line_start]
    } else {
        sample
    }
}

/// Joins the `leftovers` whose shape has not been seen too often. A line with the marker [`TAKEN`]
/// stands for whatever is left out, so that no sequence reaches across it.
fn unseen_text(text: &str, leftovers: &[Leftover], counts: &mut ShapeCounts) -> String {
    let mut unseen = String::new();
    let mut last_end = 0;
    for leftover in leftovers {
        let count = counts.entry((leftover.shape, leftover.position)).or_default();
        *count += 1;
        if *count > MAX_LINES_OF_A_SHAPE {
            continue;
        }
        let left_out = &text[last_end..leftover.span.start];
        if left_out.trim_ascii().is_empty() {
            unseen += left_out;
        } else {
            unseen.extend(['\n', char::from(TAKEN), '\n']);
        }
        unseen += &text[leftover.span.clone()];
        last_end = leftover.span.end;
    }
    unseen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_does_not_crowd_out_the_placements() {
        let line = "trying (2, 1)\n";
        let text = line.repeat(1000) + "1 3 0 2\n";
        let unseen = unseen_text(&text, &leftovers(&text, &[]), &mut ShapeCounts::default());
        assert_eq!(unseen, line.repeat(MAX_LINES_OF_A_SHAPE) + "\0\n1 3 0 2");
    }
}
