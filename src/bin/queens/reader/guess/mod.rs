//! Chooses a layout.

mod boards;
pub mod choice;
mod lists;
mod masks;
pub mod samples;
pub mod score;
mod symbols;

use anyhow::{Result, ensure};

use self::samples::Samples;
use self::score::Fit;
use super::block::BLOCK;
use super::found::Overrides;
use super::layout::Layout;
use super::lines::unwrap_brackets;
use crate::input::decoding::Text;
use crate::text::start;

/// How far into a file its first placement may be.
pub const MAX_SEARCHED: usize = 64 << 20;

/// How far a solution is sought, to choose the layout by, once there are wrong placements.
pub const SEARCHED_FOR_A_SOLUTION: usize = 4 << 20;

/// Adds to `text` until its layout is known. If it has none, `text` is the whole input.
pub fn find_layout(
    input: &mut Text,
    text: &mut String,
    given: &Overrides,
) -> Result<Option<Layout>> {
    let mut samples = Samples::default();
    let mut best: Option<(Layout, Fit)> = None;
    while !input.has_ended() {
        let from = text.len();
        input.read_onto(text, BLOCK)?;
        let mut fresh = start(&text[from..], 4 * BLOCK).to_string();
        unwrap_brackets(&mut fresh);
        let choice = samples.choose(&fresh, &[], given, |_, _, _| true)?;
        best = [choice, best].into_iter().flatten().max_by(|a, b| a.1.score.total_cmp(&b.1.score));
        match &best {
            Some((_, fit)) if fit.has_solution || text.len() >= SEARCHED_FOR_A_SOLUTION => break,
            Some(_) => {}
            None => ensure!(
                text.len() <= MAX_SEARCHED,
                "it has no placement in its first {} MiB, and the rest is not read; print less before the placements",
                MAX_SEARCHED >> 20
            ),
        }
    }
    Ok(best.map(|(layout, _)| layout))
}
