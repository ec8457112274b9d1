//! Sorts lane pieces into blocks that have diagonals in common, and filters
//! scalar pieces down to each block.
//!
//! If all pieces of a block are on one diagonal, no scalar piece on that diagonal fits any.
//! A branch takes pieces that are on one diagonal, and branches again. All blocks
//! under it share one filtered list:
//!
//! ```text
//!   all scalars --+-- avoid 9 --+-- avoid 41 --+-- avoid 12 -- block, block
//!                 |             |              +-- avoid 13 -- block
//!                 |             +-- avoid 44 -- block
//!                 +-- avoid 43 -- block, block
//!                 +-- block                       what no branch took
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::block::Block;
use super::sample::Sample;
use crate::board::members;
use crate::count::piece::{Piece, Queens, sorted_by_slot};
use crate::count::planes::BLOCK_LEN;
use crate::count::tuning;

/// A list of lane pieces. Each piece is in exactly one block, here or under a branch.
pub struct Tree<S: Simd> {
    pub blocks: Vec<Block<S>>,
    /// Each branch, with the diagonal that all its pieces are on.
    pub branches: Vec<(usize, Tree<S>)>,
}

/// Builds a tree by reordering its pieces in place.
///
/// The pieces lie in *runs*. Any pieces of one run may share a bundle, so there is a run for
/// each slot, or just one if no bundles are needed. A branch moves its pieces to the front of
/// each run, and those fronts are its *pool*. Blocks take their pieces from the front too:
///
/// ```text
///   one run:  [ taken | on 9 and 41 | on 9 | the rest ]
///                     ^ its start   ^ its end in the pool of 41, under 9
/// ```
struct Builder<'a, S> {
    simd: S,
    /// How many neighbours in a block must have the same slot. It is a power of two.
    bundle_len: usize,
    scalars: &'a Sample,
    pieces: &'a mut [Piece],
    /// For each run, the index of its first piece that is in no block yet.
    starts: Vec<usize>,
}

/// The part of a run that is in a pool: the pieces from `starts[run]` up to `end`.
#[derive(Clone, Copy)]
struct Front {
    run: usize,
    end: usize,
}

impl<S: Simd> Tree<S> {
    /// Builds a tree that skips many pairs with scalar pieces like those of the sample.
    pub fn new(simd: S, pieces: &mut [Piece], bundle_len: usize, scalars: &Sample) -> Self {
        if bundle_len == 1 {
            let run_ends = [pieces.len()];
            Self::from_runs(simd, pieces, &run_ends, bundle_len, scalars)
        } else {
            let (mut sorted, run_ends) = sorted_by_slot(pieces);
            Self::from_runs(simd, &mut sorted, &run_ends, bundle_len, scalars)
        }
    }

    /// The same for pieces that already lie in runs, which end at the indices `run_ends`.
    #[inline(always)]
    fn from_runs(
        simd: S,
        pieces: &mut [Piece],
        run_ends: &[usize],
        bundle_len: usize,
        scalars: &Sample,
    ) -> Self {
        // Each run starts where the one before it ends.
        let starts = [&[0], run_ends].concat();
        let pool: Vec<_> =
            run_ends.iter().enumerate().map(|(run, &end)| Front { run, end }).collect();
        let mut builder = Builder { simd, bundle_len, scalars, pieces, starts };
        let branches = builder.branches(&pool, 0, 0);

        // The root takes all that is left, even in bundles and blocks that are not full.
        let mut bundles = Vec::new();
        for &front in &pool {
            bundles.extend(builder.pieces_of(front).chunks(bundle_len));
        }
        Self { blocks: builder.blocks(&bundles), branches }
    }
}

/// Moves the pieces that are on `diagonal` to the front, and returns how many they are.
/// It has no `if`, which the CPU would mispredict.
fn move_to_front(pieces: &mut [Piece], diagonal: usize) -> usize {
    let mut moved = 0;
    for i in 0..pieces.len() {
        let is_on_diagonal = (pieces[i].diagonals >> diagonal) & 1;
        pieces.swap(moved, i);
        moved += is_on_diagonal as usize;
    }
    moved
}

/// Rounds `len` down to a multiple of `size`, which is a power of two.
#[inline(always)]
fn round_down(len: usize, size: usize) -> usize {
    len & !(size - 1)
}

impl<S: Simd> Builder<'_, S> {
    fn pieces_of(&self, front: Front) -> &[Piece] {
        &self.pieces[self.starts[front.run]..front.end]
    }

    /// How many pieces of `pool` are in no block yet.
    fn pieces_left(&self, pool: &[Front]) -> usize {
        pool.iter().map(|front| front.end - self.starts[front.run]).sum()
    }

    /// Makes branches from `pool` until only `leave` pieces are left, or no branch is
    /// worth making. All pieces of `pool` are on the diagonals `shared`.
    fn branches(&mut self, pool: &[Front], shared: u64, leave: usize) -> Vec<(usize, Tree<S>)> {
        let mut branches = Vec::new();
        // The diagonals whose branch could not fill a block.
        let mut failed: u64 = 0;
        while self.pieces_left(pool) > leave.max(BLOCK_LEN)
            && failed.count_ones() < tuning::MAX_FAILED_BRANCHES
            && let Some(diagonal) = self.best_diagonal(pool, shared | failed)
        {
            let branch_pool = self.pool_on(pool, diagonal);
            let branch = self.branch(&branch_pool, shared | (1 << diagonal));
            if branch.blocks.is_empty() && branch.branches.is_empty() {
                failed |= 1 << diagonal;
            } else {
                branches.push((diagonal, branch));
            }
        }
        branches
    }

    /// Moves the pieces of `pool` that are on `diagonal` to the front, and returns them as
    /// a new pool. A run is left out if it has too few of them for a bundle.
    #[inline(always)]
    fn pool_on(&mut self, pool: &[Front], diagonal: usize) -> Vec<Front> {
        let mut new_pool = Vec::new();
        for &Front { run, end } in pool {
            let start = self.starts[run];
            let len = move_to_front(&mut self.pieces[start..end], diagonal);
            if len >= self.bundle_len {
                new_pool.push(Front { run, end: start + len });
            }
        }
        new_pool
    }

    /// Makes one branch from `pool`, whose pieces are all on the diagonals `shared`. It has
    /// branches or full blocks, but not both. The pieces that it leaves go to other branches.
    fn branch(&mut self, pool: &[Front], shared: u64) -> Tree<S> {
        let leave = (self.pieces_left(pool) as f64 * tuning::SHARE_LEFT_BY_A_BRANCH) as usize;
        let branches = self.branches(pool, shared, leave);
        let blocks = if branches.is_empty() { self.take_full_blocks(pool) } else { Vec::new() };
        Tree { blocks, branches }
    }

    /// Takes from `pool` as many full blocks of full bundles as it has.
    #[inline(always)]
    fn take_full_blocks(&mut self, pool: &[Front]) -> Vec<Block<S>> {
        let mut in_full_bundles = 0;
        for &front in pool {
            in_full_bundles += round_down(self.pieces_of(front).len(), self.bundle_len);
        }
        let mut wanted = round_down(in_full_bundles, BLOCK_LEN);
        let mut bundles = Vec::new();
        for front in pool {
            let start = self.starts[front.run];
            let len = round_down(front.end - start, self.bundle_len).min(wanted);
            bundles.extend(self.pieces[start..][..len].chunks_exact(self.bundle_len));
            self.starts[front.run] += len;
            wanted -= len;
        }
        self.blocks(&bundles)
    }

    /// The diagonal whose branch would skip the most pairs, judging by a sample of `pool`.
    /// Returns `None` if no diagonal outside `excluded` is worth a branch.
    fn best_diagonal(&self, pool: &[Front], excluded: u64) -> Option<usize> {
        let pool_len = self.pieces_left(pool);
        let (pieces_on, sampled) = self.sample_diagonals(pool, pool_len);
        let is_worth_a_branch = |&diagonal: &usize| {
            // The branch can expect `pieces_on[diagonal] / sampled` of the pool.
            let has_enough_pieces = pieces_on[diagonal] as usize * pool_len
                >= tuning::MIN_BRANCH_PIECES * sampled.max(1);
            has_enough_pieces && self.scalars.share_on(diagonal) > tuning::MIN_SHARE_FILTERED
        };
        let gain = |diagonal: usize| pieces_on[diagonal] as f32 * self.scalars.share_on(diagonal);
        let candidates = members(!excluded).filter(is_worth_a_branch);
        candidates.max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
    }

    /// Samples `pool`, which has `pool_len` pieces. Returns how many sampled pieces are on
    /// each diagonal, counting only full bundles, and how many were sampled in all.
    #[inline(always)]
    fn sample_diagonals(&self, pool: &[Front], pool_len: usize) -> ([u32; 64], usize) {
        let simd = self.simd;
        let mut pieces_on = [0_u32; 64];
        let mut sampled = 0;
        // The runs are cut into chunks, and one chunk in every `step` is sampled.
        let step = (pool_len / tuning::LANES_SAMPLED_FOR_BRANCH) | 1;
        // Long chunks show how many full bundles a run has. A chunk's counts must fit in a byte.
        let chunk_len = if self.bundle_len == 1 { 16 } else { u8::MAX.into() };
        let mut to_skip = 0;
        simd.vectorize(
            #[inline(always)]
            || {
                for &front in pool {
                    let chunks = self.pieces_of(front).chunks(chunk_len);
                    while let Some(chunk) = chunks.clone().nth(to_skip) {
                        // Byte d counts the chunk's pieces on diagonal d.
                        let mut counts = u8x64::splat(simd, 0);
                        for piece in chunk {
                            counts = mask8x64::from_bitmask(simd, piece.diagonals)
                                .select(counts + 1, counts);
                        }
                        let in_full_bundles = counts & !(self.bundle_len as u8 - 1);
                        for (all, &count) in pieces_on.iter_mut().zip(in_full_bundles.as_slice()) {
                            *all += u32::from(count);
                        }
                        sampled += chunk.len();
                        to_skip += step;
                    }
                    to_skip -= chunks.len();
                }
            },
        );
        (pieces_on, sampled)
    }

    /// Packs `bundles` into blocks, in order.
    fn blocks(&self, bundles: &[&[Piece]]) -> Vec<Block<S>> {
        let block = |bundles| Block::new(self.simd, self.bundle_len, bundles);
        bundles.chunks(BLOCK_LEN / self.bundle_len).map(block).collect()
    }
}

/// Copies to `out` the `scalars` that have no queen where `attacked` has one, and returns
/// them. The last few may be kept without a test.
#[inline(never)]
pub fn filter<'a, S: Simd>(
    simd: S,
    scalars: &[Queens],
    attacked: Queens,
    out: &'a mut Vec<Queens>,
) -> &'a [Queens] {
    /// A 1 in the four bits of each queen.
    const ONES: u64 = 0x1111_1111_1111;
    let len = S::u64s::LEN;
    if out.len() < scalars.len() + len {
        out.resize(scalars.len() + len, 0);
    }
    let out = &mut out[..];
    simd.vectorize(
        #[inline(always)]
        move || {
            let mut kept = 0;
            let vectors = scalars.chunks_exact(len);
            let rest = vectors.remainder();
            for vector in vectors {
                let queens = S::u64s::from_slice(simd, vector);
                // A queen on an attacked square gives four zero bits here. Subtracting 1 from
                // each queen's four bits sets a top bit that was clear only if there is
                // such a queen.
                let differences = queens ^ attacked;
                let free = ((differences - ONES) & !differences & (8 * ONES)).simd_eq(0);
                queens.compress(free).store_slice(&mut out[kept..][..len]);
                kept += free.to_bitmask().count_ones() as usize;
            }
            // The last few do not fill a vector. Keeping them is safe: the matcher tests all pairs.
            out[kept..][..rest.len()].copy_from_slice(rest);
            &out[..kept + rest.len()]
        },
    )
}
