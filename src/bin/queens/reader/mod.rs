//! Text to placements, as people's programs print them.
//!
//! ```text
//!   text --> mask --> items --> runs --> lists or boards --> placements
//!                                                       \--> leftovers --> doubts, remarks
//! ```
//!
//! One print statement makes every item of a row, so the same separator stands between each two.
//! The reader finds *items*, which are numbers or cells, and joins those with one separator into
//! *runs*. It joins rows into boards in the same way. What stands before and after a run on its
//! line is its prefix and suffix, such as a prompt or a label.
//!
//! # How the reader decides
//!
//! 1. A *layout* is one way to read: which numbers or symbols, and which separator (layout.rs).
//!    A sample is read with every layout that its commonest separators and symbols suggest. The
//!    one that explains the most items as queens wins (guess/).
//! 2. The whole file is read with that layout, a block at a time (stream.rs). A run is a placement
//!    if it looks like the others, whether it is right or wrong (main_form.rs).
//! 3. The text that is left is searched for a second form, such as a list under each board
//!    (second_form.rs).
//! 4. A line that still remains is a *doubt* if it may be a damaged placement (doubts.rs,
//!    fragments.rs). Any other line is skipped (skipped.rs).
//!
//! The reader calls no solver, and never asks how many solutions a board has. A puzzle's grid has
//! known symbols, and is read without these steps (grid/).

mod affixes;
mod block;
mod boards;
mod cells;
mod commonest;
mod doubts;
#[cfg(test)]
mod examples;
mod forms;
pub mod found;
mod fragments;
pub mod grid;
mod guess;
mod items;
mod layout;
mod leftovers;
mod likeness;
mod lines;
mod lists;
mod main_form;
mod markers;
mod mask;
mod numbers;
mod one_queen;
mod origin;
mod second_form;
mod shape;
mod skipped;
mod stream;
mod wrapping;

use anyhow::{Context, Result, ensure};

use self::block::BLOCK;
use self::forms::Forms;
use self::found::{Overrides, Sink, Summary};
use self::guess::find_layout;
use self::stream::Stream;
use self::wrapping::unwrap_brackets;
use crate::input::decoding::Text;
use crate::text::{NO_MEMORY, first_bytes};

/// The most bytes that one placement may take.
const MAX_HELD: usize = 256 << 20;

/// Reading a text is expected to need this many bytes of memory for each of its bytes.
const MEMORY_PER_BYTE: usize = 4;

/// While a placement is incomplete, each read adds this many times the text that is held. So a huge
/// placement is parsed only a few times.
const GROWTH: usize = 3;

/// Hands the placements, doubts and remarks of `input` to `sink`, in order.
pub fn read(mut input: Text, given: &Overrides, sink: &mut dyn Sink) -> Result<Summary> {
    let mut text = String::new();
    let layout = find_layout(&mut input, &mut text, given)?;
    let opening = first_bytes(&text, BLOCK).into();
    let mut summary = Summary { source: input.source, opening, ..Summary::default() };
    if let Some(layout) = layout {
        let mut stream = Stream::new(Forms::new(layout, given), sink, summary);
        read_to_the_end(&mut input, text, &mut stream)?;
        summary = stream.summary;
    } else {
        one_queen::read(&text, given, &mut summary, sink)?;
    }
    summary.guessed_encoding = input.guess;
    Ok(summary)
}

/// Passes `text`, and then the rest of `input`, through `stream`.
fn read_to_the_end(input: &mut Text, mut text: String, stream: &mut Stream) -> Result<()> {
    loop {
        check_memory(MEMORY_PER_BYTE * text.len())?;
        unwrap_brackets(&mut text);
        let settled = stream.read_block(&text, input.has_ended())?;
        if input.has_ended() {
            return Ok(());
        }
        text.drain(..settled);
        ensure!(
            text.len() <= MAX_HELD,
            "one placement is longer than the limit of {} MiB",
            MAX_HELD >> 20
        );
        let wanted = BLOCK.max(GROWTH * text.len()).min(MAX_HELD);
        input.read_onto(&mut text, wanted)?;
    }
}

/// Returns an error if `bytes` cannot be allocated. An allocation that fails later would abort the program.
fn check_memory(bytes: usize) -> Result<()> {
    std::hint::black_box(Vec::<u8>::new().try_reserve_exact(bytes)).context(NO_MEMORY)
}

#[cfg(test)]
mod tests;
