//! Collects the closing lines: those after the last placement, where a total may be.
//!
//! `Solution 3` and `Solution 4` have the same *shape*. If a shape also came before the last
//! placement, its lines are headings, prompts or a menu, and they are left out.
//!
//! An earlier line counts as a closing line if it says nothing but the total, and no other line
//! before the last placement has its shape.

use rustc_hash::FxHashMap;

use super::total::{after_prompt, is_total_before_a_placement};
use crate::reader::found::{Quote, Remark, Shape};
use crate::text::first_bytes;

/// At least this many of the last lines are kept.
const LINES_KEPT: usize = 1000;

/// A longer line is cut to this length.
const BYTES_KEPT: usize = 1000;

/// A shape that comes more often is a log, such as `Found solution 91` from a program that only counts.
const MAX_OF_ONE_SHAPE: usize = 40;

/// The count that is given to a shape to leave out all its lines.
const RULED_OUT: usize = MAX_OF_ONE_SHAPE + 1;

#[derive(Default)]
pub struct ClosingLines {
    /// The lines since the last placement.
    lines: Vec<(Shape, Quote)>,
    /// Lines such as `Total solutions: 92` that came before a placement.
    earlier_totals: Vec<(Shape, Quote)>,
    shape_counts: FxHashMap<Shape, usize>,
}

impl ClosingLines {
    #[inline]
    pub fn add(&mut self, remark: Remark) {
        let shape = if remark.line == 1 { shape_of_first_line(&remark) } else { remark.shape };
        let count = self.shape_counts.entry(shape).or_default();
        *count += 1;
        if *count > MAX_OF_ONE_SHAPE {
            return;
        }
        if self.lines.len() == 2 * LINES_KEPT {
            self.lines.drain(..LINES_KEPT);
        }
        self.lines.push((shape, quote(&remark)));
    }

    /// Sets aside the totals among the lines so far, because a placement follows them.
    #[inline]
    pub fn keep_totals(&mut self) {
        if self.lines.is_empty() {
            return;
        }
        let is_total = |(shape, quote): &mut (Shape, Quote)| {
            self.shape_counts[shape] == 1 && is_total_before_a_placement(quote)
        };
        self.earlier_totals.extend(self.lines.extract_if(.., is_total));
    }

    /// Drops the lines so far, because a placement follows them. Later lines of their shapes are
    /// left out too.
    #[inline]
    pub fn rule_out_shapes(&mut self) {
        self.rule_out_shapes_except(|_| false);
    }

    /// Like [`Self::rule_out_shapes`], but a line for which `is_exception` is true does not rule
    /// out its shape.
    #[inline]
    pub fn rule_out_shapes_except(&mut self, is_exception: impl Fn(&str) -> bool) {
        for (shape, quote) in self.lines.drain(..) {
            if !is_exception(&quote.text) {
                self.shape_counts.insert(shape, RULED_OUT);
            }
        }
    }

    /// Returns the closing lines so far. The next size may end with lines of the same shapes.
    pub fn take(&mut self) -> Vec<Quote> {
        let mut lines = std::mem::take(&mut self.earlier_totals);
        lines.append(&mut self.lines);
        lines.retain(|(shape, _)| self.shape_counts[shape] <= MAX_OF_ONE_SHAPE);
        for (shape, _) in &lines {
            self.shape_counts.remove(shape);
        }
        lines.into_iter().map(|(_, quote)| quote).collect()
    }
}

fn quote(remark: &Remark) -> Quote {
    Quote { line: remark.line, text: first_bytes(remark.text.trim(), BYTES_KEPT).into() }
}

/// The heading `Enter n: Solution 1` must have the same shape as the later heading `Solution 2`.
#[cold]
fn shape_of_first_line(remark: &Remark) -> Shape {
    let line = quote(remark);
    let rest = after_prompt(&line);
    if rest == line.text { remark.shape } else { Shape::of(rest) }
}
