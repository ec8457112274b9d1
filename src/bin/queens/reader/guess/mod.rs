//! Chooses the layout to read a file with. Each phase has a file:
//!
//! 1. Cut samples from the text that is new (samples.rs).
//! 2. List the layouts that a sample suggests (list_layouts.rs, board_layouts.rs, symbols.rs).
//! 3. Read the sample with each layout, and score the result (score.rs).
//! 4. Take the best (choice.rs).
//! 5. Learn the size, base, prefix and suffix from its first candidates (learning.rs).
//! 6. Search the text that is left for another layout (second_layout.rs).

mod board_layouts;
mod choice;
pub mod learning;
mod list_layouts;
pub mod samples;
mod score;
pub mod second_layout;
mod symbols;

use anyhow::{Result, ensure};

use self::choice::{SyntaxTest, better};
use self::samples::Sampler;
use super::block::BLOCK;
use super::found::Overrides;
use super::layout::Layout;
use super::wrapping::{unwrap_brackets, unwrap_whole_file};
use crate::input::decoding::Text;
use crate::text::first_bytes;

/// How far into a file its first placement may be.
const MAX_SEARCHED: usize = 64 << 20;

/// A solution is the best evidence for a layout. After wrong placements, the search for one goes on
/// this far.
const SEARCHED_FOR_A_SOLUTION: usize = 4 << 20;

/// Each read ends at a line end, so it may be huge. Only this much of it is searched.
const MAX_SEARCHED_PER_READ: usize = 4 * BLOCK;

/// Reads `input` onto `text` until its layout is known. If it has none, `text` is the whole input.
pub fn find_layout(
    input: &mut Text,
    text: &mut String,
    given: &Overrides,
) -> Result<Option<Layout>> {
    let mut sampler = Sampler::default();
    let mut best = None;
    while !input.has_ended() {
        let old_length = text.len();
        input.read_onto(text, BLOCK)?;
        if old_length == 0
            && let Some(n) = given.n
        {
            unwrap_whole_file(input, text, n)?;
        }
        let mut new_text = first_bytes(&text[old_length..], MAX_SEARCHED_PER_READ).to_string();
        unwrap_brackets(&mut new_text);
        let allow_every_layout: SyntaxTest = &|_, _, _| true;
        let choice = sampler.best_layout(&new_text, &[], given, allow_every_layout)?;
        best = better(best, choice);
        match &best {
            Some(best) if best.fit.has_solution || text.len() >= SEARCHED_FOR_A_SOLUTION => break,
            Some(_) => {}
            None => ensure!(
                text.len() <= MAX_SEARCHED,
                "it has no placement in its first {} MiB, and the rest is not read; print less text before the placements",
                MAX_SEARCHED >> 20
            ),
        }
    }
    Ok(best.map(|choice| choice.layout))
}
