//! Sorts lane pieces into blocks that have diagonals in common, and filters
//! scalar pieces down to each block.
//!
//! A piece is *on* a diagonal if one of its queens is. A branch holds lane pieces that are all
//! on one diagonal, and may branch again. A scalar piece on that diagonal fits none of them, so
//! it is filtered out once, for all blocks under the branch. Here 9, 41 and so on are diagonals:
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
/// The pieces of a bundle must have the same slot, so they are sorted into *runs*, one for each
/// slot. If no bundles are needed, all pieces are one run. A piece never leaves its run.
///
/// A *pool* is the pieces that a branch may use: a [`Front`] of each run. The root's pool is all
/// pieces. A new branch moves the pieces on its diagonal to the start of each front, and those
/// are its own pool. This happens in every run:
///
/// ```text
///   the root's pool            [ . . . . . . . . . . . . . . . . . . . . ]
///   the branch for 9           [ on 9 . . . . . . . . . . . ] not on 9
///   in it, the branch for 41   [ on 9 and 41 . . . . ]
///   its blocks take pieces       in blocks [ . . . . ]
///                                          ^ starts[run]
/// ```
///
/// All pools share `starts`. So when a block takes pieces, they also leave every enclosing
/// pool. The pieces that a branch does not take stay in its parent's pool.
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

    /// Builds the tree from pieces that already lie in runs, which end at the indices `run_ends`.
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
        let no_diagonals = 0;
        let branches = builder.branches(&pool, no_diagonals, 0);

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

    /// Makes branches from `pool` until at most `leave` pieces are left, or no branch is
    /// worth making. `shared` has a bit for each diagonal that all pieces of `pool` are on.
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
        // A branch skips each pair of a lane piece and a scalar piece that are on its diagonal.
        let gain = |diagonal: usize| pieces_on[diagonal] as f32 * self.scalars.share_on(diagonal);
        let candidates = members(!excluded).filter(is_worth_a_branch);
        candidates.max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
    }

    /// Samples `pool`, which has `pool_len` pieces. Returns how many sampled pieces are on
    /// each diagonal, counting only full bundles, and how many were sampled in all.
    ///
    /// The runs are cut into chunks, and one chunk in every `step` is sampled. The steps go on
    /// from one run into the next. With `step` = 3, the sampled chunks are those with an x:
    ///
    /// ```text
    ///   [ x . . x . ]  [ . x . ]  [ . ]  [ x . ]
    /// ```
    #[inline(always)]
    fn sample_diagonals(&self, pool: &[Front], pool_len: usize) -> ([u32; 64], usize) {
        /// Without bundles, the chunks are short, so that they come from all over the pool.
        const SHORT_CHUNK_LEN: usize = 16;
        /// With bundles, only a long chunk shows how many full ones a run has. This is the
        /// longest whose counts fit in a byte.
        const LONG_CHUNK_LEN: usize = u8::MAX as usize;

        let simd = self.simd;
        let mut pieces_on = [0_u32; 64];
        let mut sampled = 0;
        // `| 1` makes the step odd, so it is never 0.
        let step = (pool_len / tuning::LANES_SAMPLED_FOR_BRANCH) | 1;
        let chunk_len = if self.bundle_len == 1 { SHORT_CHUNK_LEN } else { LONG_CHUNK_LEN };
        // The next chunk to sample, counted from the start of the current run.
        let mut next_chunk = 0;
        simd.vectorize(
            #[inline(always)]
            || {
                for &front in pool {
                    let chunks = self.pieces_of(front).chunks(chunk_len);
                    while let Some(chunk) = chunks.clone().nth(next_chunk) {
                        // Byte d counts the chunk's pieces on diagonal d.
                        let mut counts = u8x64::splat(simd, 0);
                        for piece in chunk {
                            counts = mask8x64::from_bitmask(simd, piece.diagonals)
                                .select(counts + 1, counts);
                        }
                        // This is `round_down(count, self.bundle_len)` for each byte.
                        let in_full_bundles = counts & !(self.bundle_len as u8 - 1);
                        for (all, &count) in pieces_on.iter_mut().zip(in_full_bundles.as_slice()) {
                            *all += u32::from(count);
                        }
                        sampled += chunk.len();
                        next_chunk += step;
                    }
                    // That chunk is past this run, so count it from the start of the next one.
                    next_chunk -= chunks.len();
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

/// Copies to `out` the `scalars` that are not on a diagonal, and returns them. `attacked` has
/// a queen on each square of that diagonal. The last few scalars may be kept without a test.
#[inline(never)]
pub fn filter<'a, S: Simd>(
    simd: S,
    scalars: &[Queens],
    attacked: Queens,
    out: &'a mut Vec<Queens>,
) -> &'a [Queens] {
    /// A 1 in the four bits of each queen.
    const ONES: u64 = 0x1111_1111_1111;
    /// The top one of the four bits of each queen.
    const TOP_BITS: u64 = 0x8888_8888_8888;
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
                // A queen on an attacked square gives 0000 here.
                let differences = queens ^ attacked;
                // Subtracting 1 turns 0000 into 1111. No other value gains a top bit that way,
                // so `hits` is 0 exactly if no queen is attacked.
                let hits = (differences - ONES) & !differences & TOP_BITS;
                let free = hits.simd_eq(0);
                queens.compress(free).store_slice(&mut out[kept..][..len]);
                kept += free.to_bitmask().count_ones() as usize;
            }
            // The last few do not fill a vector. Keeping them is safe: the matcher tests all pairs.
            out[kept..][..rest.len()].copy_from_slice(rest);
            &out[..kept + rest.len()]
        },
    )
}
