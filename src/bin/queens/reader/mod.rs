//! Text to placements, as people's programs print them.
//!
//! ```text
//!   bytes --> text --> mask --> items --> runs --> lists or boards --> placements
//!                                                                 \--> the rest --> doubts, remarks
//! ```
//!
//! One print statement makes every item of a row, so the same separator stands between each two.
//! The reader finds numbers or cells, joins those with one separator into runs, and joins runs
//! into boards in the same way. What stands before and after a run is its prefix and suffix,
//! such as a prompt or a label.
//!
//! 1. A sample is parsed under every layout that its commonest separators and symbols suggest. The
//!    layout that explains the most items as queens wins. Validity doubles a placement's score
//!    and no more, so a file of wrong boards is still read as boards (layout.rs).
//! 2. The whole file passes through that layout a block at a time. Nothing that it finds is
//!    dropped for being wrong (stream.rs).
//! 3. What is left is read again for a second form (forms.rs).
//! 4. A line that still remains is a doubt (doubts.rs), or it is skipped (skipped.rs).

mod affixes;
mod block;
mod boards;
mod cells;
mod commonest;
mod doubts;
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
mod markers;
mod mask;
mod numbers;
mod one_queen;
mod origin;
mod second_form;
mod shape;
mod skipped;
mod stream;

use anyhow::{Context, Result, ensure};

use self::block::BLOCK;
use self::forms::Forms;
use self::found::{Overrides, Sink, Summary};
use self::guess::find_layout;
use self::lines::unwrap_brackets;
use self::stream::Stream;
use crate::input::decoding::Text;
use crate::text::{NO_MEMORY, start};

/// The most text of one placement.
const MAX_HELD: usize = 256 << 20;

/// Hands `sink` what `input` holds, in order.
pub fn read(mut input: Text, given: &Overrides, sink: &mut dyn Sink) -> Result<Summary> {
    let mut text = String::new();
    let layout = find_layout(&mut input, &mut text, given)?;
    let opening = start(&text, BLOCK).into();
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
        // A later refusal of memory would abort the program.
        std::hint::black_box(Vec::<u8>::new().try_reserve_exact(4 * text.len()))
            .context(NO_MEMORY)?;
        unwrap_brackets(&mut text);
        let done = stream.take(&text, input.has_ended())?;
        if input.has_ended() {
            return Ok(());
        }
        text.drain(..done);
        ensure!(
            text.len() <= MAX_HELD,
            "a placement takes more than the limit of {} MiB",
            MAX_HELD >> 20
        );
        let wanted = BLOCK.max(3 * text.len()).min(MAX_HELD);
        input.read_onto(&mut text, wanted)?;
    }
}

#[cfg(test)]
mod tests;
