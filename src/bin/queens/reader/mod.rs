//! Text to placements, as people's programs print them.
//!
//! ```text
//!   text --> mask --> items --> sequences --> candidates --> placements
//!                                                       \--> leftovers --> doubts, remarks
//! ```
//!
//! One print statement makes every item of a row, so the same separator stands between each two.
//! The reader finds numbers or cells, and joins those that have the same separator. It joins rows
//! into boards in the same way.
//!
//! # Glossary
//!
//! The examples are from the line `Solution 7: [1, 3, 0, 2]`.
//!
//! | Word      | Meaning                                                                  | Defined in         |
//! |-----------|--------------------------------------------------------------------------|--------------------|
//! | item      | A number, a square, a cell or a row, and its place in the text: `3`      | items.rs           |
//! | shape     | A text without its spaces and its values: `Solution0:[0,0,0,0]`          | shape.rs           |
//! | separator | The shape of the text between two items: `,`                             | shape.rs           |
//! | sequence  | Items with the same separator between each two: `1, 3, 0, 2`, or `7`     | items.rs           |
//! | stack     | A sequence of rows, which is cut into boards                             | boards/stack.rs    |
//! | candidate | A list or a board that was made of a sequence. `7` is one too            | layout.rs          |
//! | placement | A candidate that is meant as n queens, right or wrong                    | found.rs           |
//! | form      | One of five ways to write a placement: columns, pairs, a board and so on | found.rs           |
//! | affixes   | The shapes before and after a candidate: `Solution0:[` and `]`           | affixes.rs         |
//! | ordinal   | A number that counts lines or placements: `7`                            | mask.rs            |
//! | mask      | What to hide before the text is read, such as the ordinals               | mask.rs            |
//! | syntax    | Which items to look for, and which separator joins them                  | layout.rs          |
//! | layout    | A mask and a syntax. A file has a *main* one, and may have *second* ones | layout.rs          |
//! | pattern   | The usual size, form, origin and affixes of the main layout's placements | main_placements.rs |
//! | origin    | Whether the rows, and the columns, count from 0 or from 1                | origin.rs          |
//! | coverage  | From 0 to 1, how many rows and columns of a candidate have a queen       | likeness.rs        |
//! | sample    | A short part of the text, on which layouts are tried                     | guess/samples.rs   |
//! | block     | The part of the file that is in memory                                   | block.rs           |
//! | settled   | The start of a block, which no later input can change                    | block.rs           |
//! | reading   | How the file was understood, for the report: its size, base and queen    | found.rs           |
//! | hole      | What a program prints for an entry that was never set, such as `None`    | lines.rs           |
//! | fragment  | A part of a list that damage has split                                   | fragments.rs       |
//! | leftover  | A line, or a part of one, that no placement has taken: `Solution 7: [`   | leftovers.rs       |
//! | doubt     | Text that may be a damaged placement. It fails the file                  | doubts.rs          |
//! | remark    | A leftover that is no doubt. It may state the total                      | found.rs           |
//!
//! # How the reader decides
//!
//! 1. A sample is read with every layout that its commonest separators and symbols suggest. The
//!    one that explains the most items as queens is the main layout (guess/).
//! 2. The whole file is read with that layout, a block at a time (stream.rs). A candidate is a
//!    placement if it looks like the others, whether it is right or wrong (main_placements.rs).
//! 3. The text that is left may need a second layout, as for a list under each board
//!    (second_placements.rs).
//! 4. A line that still remains is a doubt if it may be a damaged placement (doubts.rs,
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
mod finder;
pub mod found;
mod fragments;
pub mod grid;
mod guess;
mod items;
mod layout;
mod leftovers;
mod likeness;
pub mod lines;
mod lists;
mod main_placements;
mod markers;
mod mask;
mod numbers;
mod one_queen;
mod origin;
mod second_placements;
mod shape;
mod skipped;
mod stream;
#[cfg(test)]
pub mod testing;
mod wrapping;

use anyhow::{Context, Result, ensure};

use self::block::BLOCK;
use self::finder::Finder;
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
        let mut stream = Stream::new(Finder::new(layout, given), sink, summary);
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

/// Returns an error if `bytes` cannot be allocated. An allocation that fails later would abort the
/// program.
fn check_memory(bytes: usize) -> Result<()> {
    std::hint::black_box(Vec::<u8>::new().try_reserve_exact(bytes)).context(NO_MEMORY)
}

#[cfg(test)]
mod tests;
