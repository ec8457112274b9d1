//! Sorts lane pieces into blocks that have diagonals in common, and filters
//! scalar pieces down to each block.
//!
//! A scalar piece on a diagonal that a whole block holds cannot fit any piece of it.
//! A branch takes pieces that hold one diagonal, and branches again. All blocks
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

pub struct Tree<S: Simd> {
    pub blocks: Vec<Block<S>>,
    /// Each with the diagonal that all its pieces hold.
    pub branches: Vec<(usize, Tree<S>)>,
}

/// Grows a tree by reordering its pieces in place. They lie in *runs*, whose pieces may share
/// a bundle. A branch moves its pieces to the front of each run, and blocks take from the front:
///
/// ```text
///   one run:  [ taken | hold 9 and 41 | hold 9 | the rest ]
///                     ^ its start     ^ its end in the pool of 41, under 9
/// ```
struct Grower<'a, S> {
    simd: S,
    /// How many neighbours in a block must have the same slot.
    bundle: usize,
    scalars: &'a Sample,
    pieces: &'a mut [Piece],
    /// For each run, its first piece that no block has.
    starts: Vec<usize>,
}

/// The part of a run that is in a branch's pool.
#[derive(Clone, Copy)]
struct Front {
    run: usize,
    end: usize,
}

impl<S: Simd> Tree<S> {
    /// A tree that spares many pairs with scalar pieces like those of the sample.
    pub fn new(simd: S, pieces: &mut [Piece], bundle: usize, scalars: &Sample) -> Self {
        let mut sorted;
        let (pieces, ends) = if bundle == 1 {
            let ends = vec![pieces.len()];
            (pieces, ends)
        } else {
            sorted = sorted_by_slot(pieces);
            (&mut sorted.0[..], sorted.1)
        };
        let starts = Vec::from_iter([0].into_iter().chain(ends.iter().copied()));
        let pool =
            Vec::from_iter(ends.into_iter().enumerate().map(|(run, end)| Front { run, end }));
        let mut grower = Grower { simd, bundle, scalars, pieces, starts };
        let branches = grower.branches(&pool, 0, 0);
        let bundles = pool.iter().flat_map(|&front| grower.pieces_of(front).chunks(bundle));
        Self { blocks: grower.blocks(&Vec::from_iter(bundles)), branches }
    }
}

/// Moves the pieces that hold `diagonal` to the front, and counts them. It has no
/// branch that the CPU would have to guess.
fn bring_forward(pieces: &mut [Piece], diagonal: usize) -> usize {
    let mut holders = 0;
    for i in 0..pieces.len() {
        let holds = pieces[i].diagonals >> diagonal & 1;
        pieces.swap(holders, i);
        holders += holds as usize;
    }
    holders
}

impl<S: Simd> Grower<'_, S> {
    fn pieces_of(&self, front: Front) -> &[Piece] {
        &self.pieces[self.starts[front.run]..front.end]
    }

    fn len(&self, pool: &[Front]) -> usize {
        pool.iter().map(|front| front.end - self.starts[front.run]).sum()
    }

    /// Takes pieces from `pool`, which all hold the diagonals `shared`, until `rest` are left.
    fn branches(&mut self, pool: &[Front], shared: u64, rest: usize) -> Vec<(usize, Tree<S>)> {
        let mut branches = Vec::new();
        let mut failed: u64 = 0;
        while self.len(pool) > rest.max(BLOCK_LEN)
            && failed.count_ones() < tuning::MOST_FAILED_BRANCHES
            && let Some(diagonal) = self.best_diagonal(pool, shared | failed)
        {
            let holders = Vec::from_iter(pool.iter().filter_map(|&Front { run, end }| {
                let start = self.starts[run];
                let len = bring_forward(&mut self.pieces[start..end], diagonal);
                (len >= self.bundle).then_some(Front { run, end: start + len })
            }));
            let branch = self.branch(&holders, shared | 1 << diagonal);
            if branch.blocks.is_empty() && branch.branches.is_empty() {
                failed |= 1 << diagonal;
            } else {
                branches.push((diagonal, branch));
            }
        }
        branches
    }

    /// A branch makes only full blocks. What it leaves will do better under another.
    fn branch(&mut self, pool: &[Front], shared: u64) -> Tree<S> {
        let rest = (self.len(pool) as f64 * tuning::SHARE_LEFT_BY_A_BRANCH) as usize;
        let branches = self.branches(pool, shared, rest);
        let mut bundles = Vec::new();
        if branches.is_empty() {
            let in_full_bundles = |front: Front| self.pieces_of(front).len() & !(self.bundle - 1);
            let mut wanted =
                pool.iter().copied().map(in_full_bundles).sum::<usize>() / BLOCK_LEN * BLOCK_LEN;
            for front in pool {
                let start = &mut self.starts[front.run];
                let len = ((front.end - *start) & !(self.bundle - 1)).min(wanted);
                bundles.extend(self.pieces[*start..][..len].chunks_exact(self.bundle));
                *start += len;
                wanted -= len;
            }
        }
        Tree { blocks: self.blocks(&bundles), branches }
    }

    /// The diagonal whose branch would spare the most pairs, judging by a sample of `pool`.
    fn best_diagonal(&self, pool: &[Front], excluded: u64) -> Option<usize> {
        let (simd, len) = (self.simd, self.len(pool));
        let mut holders = [0_u32; 64];
        let mut sampled = 0;
        let step = (len / tuning::LANES_SAMPLED) | 1;
        let stretch = if self.bundle == 1 { 16 } else { u8::MAX.into() };
        let mut to_skip = 0;
        simd.vectorize(
            #[inline(always)]
            || {
                for &front in pool {
                    let stretches = self.pieces_of(front).chunks(stretch);
                    while let Some(alike) = stretches.clone().nth(to_skip) {
                        let mut counts = u8x64::splat(simd, 0);
                        for piece in alike {
                            counts = mask8x64::from_bitmask(simd, piece.diagonals)
                                .select(counts + 1, counts);
                        }
                        let in_full_bundles = counts & !(self.bundle as u8 - 1);
                        for (all, &count) in holders.iter_mut().zip(in_full_bundles.as_slice()) {
                            *all += u32::from(count);
                        }
                        sampled += alike.len();
                        to_skip += step;
                    }
                    to_skip -= stretches.len();
                }
            },
        );
        let promising = |&diagonal: &usize| {
            holders[diagonal] as usize * len >= tuning::FEWEST_HOLDERS * sampled.max(1)
                && self.scalars.share_on(diagonal) > tuning::LEAST_SHARE_FILTERED
        };
        let gain = |diagonal: usize| holders[diagonal] as f32 * self.scalars.share_on(diagonal);
        members(!excluded).filter(promising).max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
    }

    fn blocks(&self, bundles: &[&[Piece]]) -> Vec<Block<S>> {
        let block = |bundles| Block::new(self.simd, self.bundle, bundles);
        bundles.chunks(BLOCK_LEN / self.bundle).map(block).collect()
    }
}

/// The `scalars` that have no queen where `attacked` has one.
#[inline(never)]
pub fn filter<'a, S: Simd>(
    simd: S,
    scalars: &[Queens],
    attacked: Queens,
    out: &'a mut Vec<Queens>,
) -> &'a [Queens] {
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
                // Only a nibble of zeros borrows into its own top bit.
                let differences = queens ^ attacked;
                let free = ((differences - ONES) & !differences & (8 * ONES)).simd_eq(0);
                queens.compress(free).store_slice(&mut out[kept..][..len]);
                kept += free.to_bitmask().count_ones() as usize;
            }
            // The few that fill no vector pass untested: the matcher will refuse them.
            out[kept..][..rest.len()].copy_from_slice(rest);
            &out[..kept + rest.len()]
        },
    )
}
