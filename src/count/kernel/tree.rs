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
use crate::count::piece::{Piece, Queens, Slot, by_slot};
use crate::count::planes::BLOCK_LEN;
use crate::count::tuning;

pub struct Tree<S: Simd> {
    pub blocks: Vec<Block<S>>,
    /// Each with the diagonal that all its pieces hold.
    pub branches: Vec<(usize, Tree<S>)>,
}

/// A lane piece while its tree grows.
#[derive(Clone, Copy)]
struct Lane {
    diagonals: u64,
    slot: Slot,
    number: u32,
}

struct Grower<'a, S> {
    simd: S,
    /// How many neighbours in a block must have the same slot.
    bundle: usize,
    scalars: &'a Sample,
    /// For each lane's number, whether a block has it.
    taken: Vec<bool>,
}

impl<S: Simd> Tree<S> {
    /// A tree that spares many pairs with scalar pieces like those of the sample.
    pub fn new(simd: S, mut pieces: Vec<Piece>, bundle: usize, scalars: &Sample) -> Self {
        if bundle > 1 {
            pieces = by_slot(&pieces);
        }
        let mut grower = Grower { simd, bundle, scalars, taken: vec![false; pieces.len()] };
        let lane = |(number, piece): (usize, Piece)| Lane {
            diagonals: piece.diagonals,
            slot: piece.label() as Slot,
            number: number as u32,
        };
        let mut pool = pieces.into_iter().enumerate().map(lane).collect();
        let branches = grower.branches(&mut pool, 0, 0);
        let bundles = alike(&pool, bundle).flat_map(|alike| alike.chunks(bundle));
        Self { blocks: grower.blocks(&Vec::from_iter(bundles)), branches }
    }
}

/// Each stretch of `pool` whose pieces may share a bundle.
fn alike(mut pool: &[Lane], bundle: usize) -> impl Iterator<Item = &[Lane]> {
    std::iter::from_fn(move || {
        let slot = pool.first()?.slot;
        let len = match bundle {
            1 => pool.len().min(16),
            _ => pool.iter().take_while(|lane| lane.slot == slot).count(),
        };
        pool.split_off(..len)
    })
}

/// Like `Vec::retain`, without a branch that the CPU would have to guess.
fn retain(lanes: &mut Vec<Lane>, keep: impl Fn(&Lane) -> bool) {
    let mut kept = 0;
    for i in 0..lanes.len() {
        let lane = lanes[i];
        lanes[kept] = lane;
        kept += usize::from(keep(&lane));
    }
    lanes.truncate(kept);
}

impl<S: Simd> Grower<'_, S> {
    /// Takes pieces from `pool`, which all hold the diagonals `shared`, until `rest` are left.
    fn branches(
        &mut self,
        pool: &mut Vec<Lane>,
        shared: u64,
        rest: usize,
    ) -> Vec<(usize, Tree<S>)> {
        let mut branches = Vec::new();
        let mut failed: u64 = 0;
        while pool.len() > rest
            && failed.count_ones() < tuning::MOST_FAILED_BRANCHES
            && let Some(diagonal) = self.best_diagonal(pool, shared | failed)
        {
            let mut holders = pool.clone();
            retain(&mut holders, |lane| lane.diagonals >> diagonal & 1 == 1);
            let branch = self.branch(holders, shared | 1 << diagonal);
            if branch.blocks.is_empty() && branch.branches.is_empty() {
                failed |= 1 << diagonal;
            } else {
                retain(pool, |lane| !self.taken[lane.number as usize]);
                branches.push((diagonal, branch));
            }
        }
        branches
    }

    /// A branch makes only full blocks. What it leaves will do better under another.
    fn branch(&mut self, mut pool: Vec<Lane>, shared: u64) -> Tree<S> {
        let rest = (pool.len() as f64 * tuning::SHARE_LEFT_BY_A_BRANCH) as usize;
        let branches = self.branches(&mut pool, shared, rest);
        let mut bundles = Vec::new();
        if branches.is_empty() {
            bundles.extend(
                alike(&pool, self.bundle).flat_map(|alike| alike.chunks_exact(self.bundle)),
            );
            bundles.truncate(bundles.len() - bundles.len() % (BLOCK_LEN / self.bundle));
        }
        for lane in bundles.iter().copied().flatten() {
            self.taken[lane.number as usize] = true;
        }
        Tree { blocks: self.blocks(&bundles), branches }
    }

    /// The diagonal whose branch would spare the most pairs, judging by a sample of `pool`.
    fn best_diagonal(&self, pool: &[Lane], excluded: u64) -> Option<usize> {
        if pool.len() <= BLOCK_LEN {
            return None;
        }
        let simd = self.simd;
        let mut holders = [0_u32; 64];
        let mut sampled = 0;
        let step = (pool.len() / tuning::LANES_SAMPLED) | 1;
        simd.vectorize(
            #[inline(always)]
            || {
                for alike in alike(pool, self.bundle).step_by(step) {
                    let mut counts = u8x64::splat(simd, 0);
                    for lane in alike.iter().take(u8::MAX.into()) {
                        counts =
                            mask8x64::from_bitmask(simd, lane.diagonals).select(counts + 1, counts);
                        sampled += 1;
                    }
                    let in_full_bundles = counts & !(self.bundle as u8 - 1);
                    for (all, &count) in holders.iter_mut().zip(in_full_bundles.as_slice()) {
                        *all += u32::from(count);
                    }
                }
            },
        );
        let promising = |&diagonal: &usize| {
            holders[diagonal] as usize * pool.len() >= tuning::FEWEST_HOLDERS * sampled
                && self.scalars.share_on(diagonal) > tuning::LEAST_SHARE_FILTERED
        };
        let gain = |diagonal: usize| holders[diagonal] as f32 * self.scalars.share_on(diagonal);
        members(!excluded).filter(promising).max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
    }

    fn blocks(&self, bundles: &[&[Lane]]) -> Vec<Block<S>> {
        let block = |bundles: &[&[Lane]]| {
            let bundles = bundles
                .iter()
                .map(|lanes| (lanes[0].slot, lanes.iter().map(|lane| lane.diagonals)));
            Block::new(self.simd, self.bundle, bundles)
        };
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
