//! Collects the closing lines: those after the last placement, in which a total may stand.
//!
//! A line whose shape came before the last placement is a heading, a prompt or a menu, and is left out.

use rustc_hash::FxHashMap;

use crate::reader::found::{Quote, Remark, Shape};
use crate::text::start;

/// How many lines are kept at least, from the end, and how much of each.
const LINES_KEPT: usize = 1000;
const BYTES_KEPT: usize = 1000;

/// A shape that comes more often is a log, such as `Found solution 91` from a program that only counts.
const MOST_ALIKE: usize = 40;

#[derive(Default)]
pub struct Closing {
    lines: Vec<(Shape, Quote)>,
    /// How many of the closing lines have had each shape.
    counts: FxHashMap<Shape, usize>,
}

impl Closing {
    #[inline]
    pub fn add(&mut self, remark: Remark) {
        let count = self.counts.entry(remark.shape).or_default();
        *count += 1;
        if *count > MOST_ALIKE {
            return;
        }
        if self.lines.len() == 2 * LINES_KEPT {
            self.lines.drain(..LINES_KEPT);
        }
        let text = start(remark.text.trim(), BYTES_KEPT).into();
        self.lines.push((remark.shape, Quote { line: remark.line, text }));
    }

    /// A placement has come, so no line of the shapes so far can close the output. `is_spared`
    /// picks the lines whose shape a total may still have.
    #[inline]
    pub fn rule_out(&mut self, is_spared: impl Fn(&str) -> bool) {
        for (shape, quote) in self.lines.drain(..) {
            if !is_spared(&quote.text) {
                self.counts.insert(shape, MOST_ALIKE + 1);
            }
        }
    }

    /// Returns the closing lines so far. The next size may close with lines of the same shapes.
    pub fn take(&mut self) -> Vec<Quote> {
        let mut lines = std::mem::take(&mut self.lines);
        lines.retain(|(shape, _)| self.counts[shape] <= MOST_ALIKE);
        for (shape, _) in &lines {
            self.counts.remove(shape);
        }
        lines.into_iter().map(|(_, quote)| quote).collect()
    }
}
