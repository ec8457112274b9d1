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
//! branches on the data. An index such as `len % BATCH` is already in range:
//! the `%` only lets the compiler drop the bounds check.

use fearless_simd::prelude::*;
use fearless_simd::u16x8;

use super::matcher::{Matcher, with_pairs};
use super::table::Table;
use crate::board::members;
use crate::count::piece::{Queens, Slot, place_in_band};
use crate::count::planes::{BLOCK_LEN, Bits, WORDS};

/// The most scalar pieces whose survivors are looked up together.
const BATCH: usize = 128;

/// The scalar pieces of a batch that have survivors, and those survivors.
#[repr(align(64))]
struct Fits {
    survivors: [[u64; WORDS]; BATCH],
    scalars: [Queens; BATCH],
}

/// How many scalar pieces are matched at a time: one for each bit of a `u64`.
const CHUNK_LEN: usize = 64;

/// The sparse kernel's buffers.
pub struct Sparse {
    fits: Box<Fits>,
    /// The words of `fits.survivors` that are not 0, each as `fit * WORDS + word`.
    words: Box<[u16; BATCH * WORDS]>,
    /// The lane slot and the place in the band of each survivor of a round.
    cells: Box<[(Slot, u8); BATCH * WORDS]>,
}

impl Sparse {
    pub fn new() -> Self {
        Self {
            fits: Box::new(Fits { survivors: [[0; _]; _], scalars: [0; _] }),
            words: Box::new([0; _]),
            cells: Box::new([(0, 0); _]),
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
            let len = with_pairs!(matcher.pairs(), match_batch(matcher, &mut rest, &mut self.fits));
            sum += self.look_up(matcher.simd, len, slots, table);
        }
        sum
    }
}

/// Takes pieces from the front of `scalars`, and stores those with survivors in `fits`
/// until it is nearly full. Returns how many it stored.
///
/// Few pieces have survivors. So it is faster to match those a second time than to store
/// the survivors of every piece.
#[inline(never)]
fn match_batch<S: Simd, const PAIRS: usize>(
    matcher: &Matcher<S>,
    scalars: &mut &[Queens],
    fits: &mut Fits,
) -> usize {
    let tables = matcher.tables();
    matcher.simd.vectorize(
        #[inline(always)]
        move || {
            let mut len = 0;
            while len + CHUNK_LEN <= BATCH
                && let Some(chunk @ [_, ..]) = scalars.split_off(..scalars.len().min(CHUNK_LEN))
            {
                // Bit i is set if `chunk[i]` has survivors.
                let mut fitting = 0_u64;
                for &queens in chunk.iter().rev() {
                    fitting = 2 * fitting
                        + u64::from(tables.survivors::<PAIRS>(queens).simd_eq(0).any_false());
                }
                for queens in members(fitting).map(|i| chunk[i]) {
                    tables.survivors::<PAIRS>(queens).store_slice(&mut fits.survivors[len % BATCH]);
                    fits.scalars[len % BATCH] = queens;
                    len += 1;
                }
            }
            len
        },
    )
}

impl Sparse {
    /// Adds up the table's entries for the first `len` fits. A round takes one
    /// survivor from each word, and keeps the few words that have more.
    #[inline(never)]
    fn look_up<S: Simd>(&mut self, simd: S, len: usize, slots: &[Slot], table: &Table) -> u64 {
        let slots = &slots[..BLOCK_LEN];
        let fits = &mut *self.fits;
        let words = &mut *self.words;
        let cells = &mut *self.cells;
        simd.vectorize(
            #[inline(always)]
            move || {
                // For each fit, a bit for each of its words that has survivors.
                let mut flags = [0_u8; BATCH];
                for (flags, survivors) in flags.iter_mut().zip(&fits.survivors[..len]) {
                    let survivors = Bits::from_slice(simd, survivors);
                    *flags = survivors.simd_ne(0).to_bitmask() as u8;
                }
                let mut words = positions(simd, &flags[..len], words);
                let mut sum = 0;
                while !words.is_empty() {
                    let mut kept = 0;
                    for i in 0..words.len() {
                        let position = words[i];
                        let fit = usize::from(position) / WORDS % BATCH;
                        let word = usize::from(position) % WORDS;
                        let bits = &mut fits.survivors[fit][word];
                        let slot = slots[word * 64 + bits.trailing_zeros() as usize % 64];
                        cells[i % cells.len()] = (slot, place_in_band(fits.scalars[fit]) as u8);
                        // Clear this survivor. Keep the word if it has more, without a branch.
                        *bits &= bits.wrapping_sub(1);
                        words[kept] = position;
                        kept += usize::from(*bits != 0);
                    }
                    // In a loop of their own, many of these loads wait for memory at once.
                    for &(slot, place) in &cells[..words.len()] {
                        sum += u64::from(table.row(slot)[usize::from(place)]);
                    }
                    words = &mut words[..kept];
                }
                sum
            },
        )
    }
}

/// Writes the positions of the set bits of `bytes` to `out`, in order, and returns them.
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
