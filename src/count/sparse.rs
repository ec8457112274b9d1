//! The sparse kernel, for the colour with more queens, where hardly any pair of
//! placements is compatible.
//!
//! The placements of a lane block are chosen to have a few diagonals in common.
//! Each of those rules out nearly half of the scalar placements without a look
//! at the block. For each block:
//!
//! ```text
//!   all scalar placements
//!     | filter: drop those on a diagonal that the whole block holds
//!   candidates
//!     | match: one vector of survivors for each
//!   compatible pairs
//!     | look up: add the other colour's table entry for their column sets
//!   subtotal
//! ```
//!
//! Each stage runs over a batch before the next starts, so that no stage
//! branches on the data.

use fearless_simd::prelude::*;

use super::cluster::cluster;
use super::lattice::{BySlot, Lattice, Piece, Queens, Slot, label};
use super::matcher::{Matcher, Shape, with_pairs};
use super::planes::{Block, MAX_WORDS, Positions, VACANT, block_len};
use super::table::Table;

/// The side whose placements are filtered and then taken one at a time.
pub struct Scalars<S: Simd> {
    shape: Shape,
    queens: Vec<Queens>,
    diagonals: Vec<Block<S>>,
    starts: Vec<usize>,
}

impl<S: Simd> Scalars<S> {
    pub fn new(simd: S, lattice: &Lattice, sorted: BySlot) -> Self {
        let diagonals = simd.vectorize(
            #[inline(always)]
            || Block::all(simd, &sorted.pieces, |piece| piece.diagonals),
        );
        let queens = sorted.pieces.iter().map(|piece| piece.queens).collect();
        Self {
            shape: Shape::of(lattice),
            queens,
            diagonals,
            starts: sorted.starts,
        }
    }
}

/// Placements that fill a vector.
pub struct LaneBlock<S: Simd> {
    block: Block<S>,
    /// The diagonals that they all hold.
    shared: u64,
    /// For each bit of the vector, the slot of its placement's column set.
    slots: Vec<Slot>,
}

/// The side whose placements fill vectors. `pieces` are in lexicographic order.
pub fn lanes<S: Simd>(simd: S, pieces: &[Piece]) -> Vec<LaneBlock<S>> {
    let mut blocks = Vec::new();
    cluster(simd, pieces, 0, &mut |members| {
        // Neighbours in the list tend to survive together. Dealing them to
        // different words leaves most words with one survivor at most.
        let piece = |bit: usize| members.get(bit % 64 * S::u64s::LEN + bit / 64);
        let slot = |bit| piece(bit).map_or(0, |piece| piece.label() as Slot);
        blocks.push(LaneBlock {
            block: simd.vectorize(
                #[inline(always)]
                || {
                    Block::new(simd, |bit| {
                        piece(bit).map_or(VACANT, |piece| piece.diagonals)
                    })
                },
            ),
            shared: members.iter().fold(!0, |all, piece| all & piece.diagonals),
            slots: (0..block_len::<S>()).map(slot).collect(),
        });
    });
    blocks
}

/// How many candidates are matched before their survivors are looked up.
const BATCH: usize = 128;

/// The most words that a vector has.
const WIDEST: usize = 8;

/// For each candidate of a batch, the lane placements that survive it.
#[repr(align(64))]
struct Survivors([[u64; WIDEST]; BATCH]);

/// Buffers between the stages.
pub struct Scratch {
    candidates: Box<Positions>,
    survivors: Box<Survivors>,
    hits: Box<Positions>,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            candidates: Positions::new(),
            survivors: Box::new(Survivors([[0; _]; _])),
            hits: Positions::new(),
        }
    }
}

impl<S: Simd> LaneBlock<S> {
    /// The sum of `table`'s entries over this block's compatible pairs with `scalars`.
    /// Fewer than 2^48 pairs, with entries below 2^16, cannot overflow.
    pub fn sum(
        &self,
        scalars: &Scalars<S>,
        table: &Table,
        matcher: &mut Matcher<S>,
        scratch: &mut Scratch,
    ) -> u64 {
        let (
            simd,
            Scratch {
                candidates,
                survivors,
                hits,
            },
        ) = (matcher.simd, scratch);
        matcher.load(&scalars.shape, &self.block);
        let stretches = scalars.queens[..scalars.starts[table.rows()]].chunks(MAX_WORDS * 64);
        let mut sum = 0;
        for (queens, diagonals) in stretches.zip(scalars.diagonals.chunks(MAX_WORDS / S::u64s::LEN))
        {
            for batch in
                filter(simd, diagonals, queens.len(), self.shared, candidates).chunks(BATCH)
            {
                let hits = with_pairs!(
                    scalars.shape.pairs(),
                    match_batch(matcher, queens, batch, survivors, hits)
                );
                sum += self.look_up(simd, hits, survivors, table, |i| {
                    label(queens[usize::from(batch[i])])
                });
            }
        }
        sum
    }

    /// Adds up the table entries of the survivors in the words at `hits`. A round
    /// takes one survivor from each word, and keeps the few words that have more.
    #[inline(never)]
    fn look_up(
        &self,
        simd: S,
        mut hits: &mut [u16],
        survivors: &mut Survivors,
        table: &Table,
        row: impl Fn(usize) -> usize,
    ) -> u64 {
        let (words, slots) = (S::u64s::LEN, &self.slots[..block_len::<S>()]);
        let (entries, stride) = (table.entries(), table.stride());
        simd.vectorize(
            #[inline(always)]
            move || {
                let mut sum = 0;
                while !hits.is_empty() {
                    let mut kept = 0;
                    for i in 0..hits.len() {
                        let hit = hits[i];
                        let (candidate, word) =
                            (usize::from(hit) / WIDEST % BATCH, usize::from(hit) % words);
                        let bits = &mut survivors.0[candidate][word];
                        let slot = slots[word * 64 + bits.trailing_zeros() as usize % 64];
                        sum += u64::from(entries[row(candidate) * stride + usize::from(slot)]);
                        *bits &= bits.wrapping_sub(1);
                        hits[kept] = hit;
                        kept += usize::from(*bits != 0);
                    }
                    hits = &mut hits[..kept];
                }
                sum
            },
        )
    }
}

/// Which of the first `len` placements avoid the `shared` diagonals.
#[inline(never)]
fn filter<'a, S: Simd>(
    simd: S,
    diagonals: &[Block<S>],
    len: usize,
    shared: u64,
    out: &'a mut Positions,
) -> &'a [u16] {
    simd.vectorize(
        #[inline(always)]
        move || {
            let mut words = [0; MAX_WORDS];
            for (block, words) in diagonals.iter().zip(words.chunks_exact_mut(S::u64s::LEN)) {
                block.avoiding(shared).store_slice(words);
            }
            let words = &mut words[..len.div_ceil(64)];
            words[words.len() - 1] &= u64::MAX >> (words.len() * 64 - len);
            &*out.of(simd, words)
        },
    )
}

/// Fills `survivors` for a batch of candidates, and returns its non-zero words.
#[inline(never)]
fn match_batch<'a, S: Simd, const PAIRS: usize>(
    matcher: &Matcher<S>,
    queens: &[Queens],
    batch: &[u16],
    survivors: &mut Survivors,
    out: &'a mut Positions,
) -> &'a mut [u16] {
    let (simd, tables, words) = (matcher.simd, matcher.tables(), S::u64s::LEN);
    simd.vectorize(
        #[inline(always)]
        move || {
            let mut flags = [0_u8; BATCH];
            for ((&candidate, out), flags) in batch.iter().zip(&mut survivors.0).zip(&mut flags) {
                let compatible = tables.compatible::<PAIRS>(queens[usize::from(candidate)]);
                compatible.store_slice(&mut out[..words]);
                *flags = compatible.simd_ne(0).to_bitmask() as u8;
            }
            let flags: [u64; BATCH / 8] =
                std::array::from_fn(|i| u64::from_le_bytes(flags.as_chunks().0[i]));
            out.of(simd, &flags[..batch.len().div_ceil(8)])
        },
    )
}
