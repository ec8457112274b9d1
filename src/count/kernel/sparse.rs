//! The sparse kernel, for the heavy colour where hardly any pair fits. It visits each pair
//! that does fit. So it needs no bundles, and its tree is free to skip the most pairs.
//!
//! ```text
//!   scalar pieces
//!     | match: a vector of survivors for each, kept unless it is empty
//!     | list the words that have survivors
//!     | look up: add the table's entry for each survivor
//!   subtotal
//! ```
//!
//! Each stage runs over a batch before the next starts, so that no stage
//! branches on the data. An index such as `len % BATCH_LEN` is already in range:
//! the `%` only lets the compiler drop the bounds check.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::matcher::{Matcher, with_pairs};
use super::table::Table;
use crate::board::members;
use crate::count::piece::{Queens, Slot, place_in_band};
use crate::count::planes::{BLOCK_LEN, Bits, WORDS};

/// The most scalar pieces whose survivors are looked up together.
const BATCH_LEN: usize = 128;

/// Some scalar pieces that have survivors, and those survivors.
#[repr(align(64))]
struct Batch {
    survivors: [[u64; WORDS]; BATCH_LEN],
    scalars: [Queens; BATCH_LEN],
}

/// How many scalar pieces are matched at a time: one for each bit of a `u64`.
const CHUNK_LEN: usize = 64;

/// The sparse kernel's buffers.
pub struct Sparse {
    batch: Box<Batch>,
    /// The words of `batch.survivors` that are not 0. `survivors[scalar][word]` is listed
    /// as `scalar * WORDS + word`.
    pending: Box<[u16; BATCH_LEN * WORDS]>,
    /// The table entries that a round of [`Sparse::look_up`] adds: for each, its lane slot and
    /// its place in the band.
    entries: Box<[(Slot, u8); BATCH_LEN * WORDS]>,
}

impl Sparse {
    pub fn new() -> Self {
        Self {
            batch: Box::new(Batch { survivors: [[0; _]; _], scalars: [0; _] }),
            pending: Box::new([0; _]),
            entries: Box::new([(0, 0); _]),
        }
    }

    /// Returns the sum of the table's entries for all pairs of `scalars` and the loaded block
    /// that fit. `slots` has the slot of each piece of the block.
    ///
    /// The sum cannot overflow: there are fewer than 2^48 pairs, with entries below 2^16.
    pub fn sum_entries<S: Simd>(
        &mut self,
        matcher: &Matcher<S>,
        slots: &[Slot],
        scalars: &[Queens],
        table: &Table,
    ) -> u64 {
        let mut sum = 0;
        let mut rest = scalars;
        while !rest.is_empty() {
            let len =
                with_pairs!(matcher.pairs(), match_batch(matcher, &mut rest, &mut self.batch));
            sum += self.look_up(matcher.simd, len, slots, table);
        }
        sum
    }
}

/// Takes pieces from the front of `scalars`, and stores those with survivors in `batch`
/// until it is nearly full. Returns how many it stored.
///
/// Few pieces have survivors. So it is faster to match those a second time than to store
/// the survivors of every piece.
#[inline(never)]
fn match_batch<S: Simd, const PAIRS: usize>(
    matcher: &Matcher<S>,
    scalars: &mut &[Queens],
    batch: &mut Batch,
) -> usize {
    let tables = matcher.tables();
    matcher.simd.vectorize(
        #[inline(always)]
        move || {
            let mut len = 0;
            // While the batch has room for a whole chunk, take one that is not empty.
            while len + CHUNK_LEN <= BATCH_LEN
                && let Some(chunk @ [_, ..]) = scalars.split_off(..scalars.len().min(CHUNK_LEN))
            {
                // Bit i is set if `chunk[i]` has survivors.
                let mut fitting = 0_u64;
                for &queens in chunk.iter().rev() {
                    let has_survivors = tables.survivors::<PAIRS>(queens).simd_eq(0).any_false();
                    fitting = 2 * fitting + u64::from(has_survivors);
                }
                for queens in members(fitting).map(|i| chunk[i]) {
                    let survivors = tables.survivors::<PAIRS>(queens);
                    survivors.store_slice(&mut batch.survivors[len % BATCH_LEN]);
                    batch.scalars[len % BATCH_LEN] = queens;
                    len += 1;
                }
            }
            len
        },
    )
}

impl Sparse {
    /// Adds up the table's entries for all survivors of the batch's first `len` scalar pieces.
    ///
    /// A scalar piece's survivors are the 1 bits of eight words. Most words are 0, and most of
    /// the others have one bit. So this lists the words that are not 0, and works in rounds.
    /// A round takes the lowest bit of each listed word, and keeps the words that have more:
    ///
    /// ```text
    ///   round 1    0100   1010   0001     three entries are added
    ///   round 2           1000            one entry is added
    /// ```
    #[inline(never)]
    fn look_up<S: Simd>(&mut self, simd: S, len: usize, slots: &[Slot], table: &Table) -> u64 {
        let slots = &slots[..BLOCK_LEN];
        let batch = &mut *self.batch;
        let pending = &mut *self.pending;
        let entries = &mut *self.entries;
        simd.vectorize(
            #[inline(always)]
            move || {
                // For each scalar piece, a bit for each of its words that has survivors.
                let mut nonzero_words = [0_u8; BATCH_LEN];
                for (nonzero, survivors) in nonzero_words.iter_mut().zip(&batch.survivors[..len]) {
                    let survivors = Bits::from_slice(simd, survivors);
                    *nonzero = survivors.simd_ne(0).to_bitmask() as u8;
                }
                let mut pending = positions(simd, &nonzero_words[..len], pending);
                let mut sum = 0;
                while !pending.is_empty() {
                    let mut kept = 0;
                    for i in 0..pending.len() {
                        let position = pending[i];
                        let scalar = usize::from(position) / WORDS % BATCH_LEN;
                        let word = usize::from(position) % WORDS;
                        let bits = &mut batch.survivors[scalar][word];
                        // The word's lowest bit is this round's survivor. Note its entry.
                        let lowest_bit = bits.trailing_zeros() as usize % 64;
                        let lane_slot = slots[word * 64 + lowest_bit];
                        let place = place_in_band(batch.scalars[scalar]) as u8;
                        entries[i % entries.len()] = (lane_slot, place);
                        // Clear the lowest bit.
                        *bits &= bits.wrapping_sub(1);
                        // This keeps the word if it has more bits, without a branch.
                        pending[kept] = position;
                        kept += usize::from(*bits != 0);
                    }
                    // The table is read in a separate loop, so that the CPU can wait for many
                    // of these loads at once.
                    for &(lane_slot, place) in &entries[..pending.len()] {
                        sum += u64::from(table.row(lane_slot)[usize::from(place)]);
                    }
                    pending = &mut pending[..kept];
                }
                sum
            },
        )
    }
}

/// Writes the positions of the set bits of `bytes` to `out`, in order, and returns them.
/// The bytes 0b101 and 0b10 give 0, 2 and 9.
///
/// The CPU could not predict where a loop over the bits ends. So each byte writes eight
/// entries, and the next byte overwrites those that were too many.
#[inline(always)]
fn positions<'a, S: Simd>(simd: S, bytes: &[u8], out: &'a mut [u16]) -> &'a mut [u16] {
    let mut len = 0;
    let mut base = u16x8::splat(simd, 0);
    for &byte in bytes {
        (u16x8::from_slice(simd, &BITS_OF[usize::from(byte)]) + base)
            .store_slice(&mut out[len..][..8]);
        len += byte.count_ones() as usize;
        base += 8;
    }
    &mut out[..len]
}

/// For each byte, the positions of its set bits: 0b1010 has 1 and 3. The later entries mean
/// nothing.
static BITS_OF: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let byte: usize = i / 8;
        let bit = i % 8;
        // A clear bit is written too, but the next set bit overwrites it.
        let set_bits_below = (byte % (1 << bit)).count_ones() as usize;
        table[byte][set_bits_below] = bit as u16;
        i += 1;
    }
    table
};
