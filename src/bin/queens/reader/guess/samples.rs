//! Cuts samples from new text.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::choice::choose;
use super::score::Fit;
use crate::reader::found::{Overrides, Placement};
use crate::reader::layout::{Layout, Syntax};
use crate::reader::leftovers::{Leftover, Position, leftovers};
use crate::reader::lines::line_start;
use crate::reader::markers::TAKEN;
use crate::reader::shape::Shape;
use crate::text::start;

/// A sample has so many bytes, or more if that is needed for some rows of a large board.
pub const SAMPLE: usize = 16 << 10;

pub const LINES_SAMPLED: usize = 12;

pub const MAX_SAMPLE: usize = 128 << 10;

/// The most text that is searched for layouts, as each byte meets a hundred of them.
pub const MAX_SAMPLED: usize = 2 << 20;

/// Looks for layouts in text that is new.
#[derive(Default)]
pub struct Samples {
    pub seen: ShapeCounts,
    sampled: usize,
}

impl Samples {
    /// The best layout for what `taken` leave of `text`. The first sample with a solution ends the search.
    pub fn choose(
        &mut self,
        text: &str,
        taken: &[&Placement],
        given: &Overrides,
        is_allowed: impl Fn(&Syntax, &str, &[Placement]) -> bool + Copy,
    ) -> Result<Option<(Layout, Fit)>> {
        let novel = unseen_text(text, &leftovers(text, taken), &mut self.seen);
        let mut rest = &novel[..];
        let mut best: Option<(Layout, Fit)> = None;
        while !rest.is_empty() && !best.as_ref().is_some_and(|(_, fit)| fit.has_solution) {
            let some_lines =
                rest.split_inclusive('\n').take(LINES_SAMPLED).map(str::len).sum::<usize>();
            let mut sample = start(rest, some_lines.clamp(SAMPLE, MAX_SAMPLE));
            if let end @ 1.. = line_start(sample, sample.len())
                && sample.len() < rest.len()
            {
                sample = &sample[..end];
            }
            rest = &rest[sample.len()..];
            self.sampled += sample.len();
            if self.sampled > MAX_SAMPLED && best.is_some() {
                break;
            }
            ensure!(
                self.sampled <= MAX_SAMPLED + MAX_SAMPLE,
                "it has over {} MiB of varied text that is no solution; print less beside the placements",
                MAX_SAMPLED >> 20
            );
            best = [choose(sample, given, is_allowed), best]
                .into_iter()
                .flatten()
                .max_by(|a, b| a.1.score.total_cmp(&b.1.score));
        }
        Ok(best)
    }
}

/// How often each shape has been seen in each position.
pub type ShapeCounts = FxHashMap<(Shape, Position), usize>;

/// The leftovers whose like has not been seen too often, to look for a layout in. A mark stands
/// for whatever is left out. So debugging lines cannot crowd out the placements.
pub fn unseen_text(text: &str, leftovers: &[Leftover], seen: &mut ShapeCounts) -> String {
    const ENOUGH: usize = 256;
    let mut sample = String::new();
    let mut from = 0;
    for Leftover { span, shape, position, .. } in leftovers {
        let count = seen.entry((*shape, *position)).or_default();
        *count += 1;
        if *count <= ENOUGH {
            match &text[from..span.start] {
                blank if blank.trim_ascii().is_empty() => sample += blank,
                _ => sample.extend(['\n', char::from(TAKEN), '\n']),
            }
            sample += &text[span.clone()];
            from = span.end;
        }
    }
    sample
}
