//! Chooses which placements share a block of the sparse kernel.
//!
//! The more diagonals a block's placements all hold, the more scalar placements
//! its filter drops. So each block is picked greedily: start with all the
//! placements that are left, and keep narrowing them to those on their most
//! popular diagonal for as long as they nearly fill a vector.

use fearless_simd::prelude::*;

use super::lattice::Piece;
use super::planes::{Block, block_len};
use crate::board::members;

/// One more shared diagonal is worth it if it leaves a block this full, in percent.
const WORTHWHILE_FILL: usize = 75;

/// Picking takes quadratic time, so longer lists are first cut by their first queens.
pub const LARGEST_POOL: usize = 1 << 17;

/// Calls `emit` with the placements of each block. `pieces` are in
/// lexicographic order, and agree on their first `queens`.
pub fn cluster<S: Simd>(simd: S, pieces: &[Piece], queens: usize, emit: &mut impl FnMut(&[Piece])) {
    if pieces.len() > LARGEST_POOL {
        for alike in
            pieces.chunk_by(|a, b| a.first_columns(queens + 1) == b.first_columns(queens + 1))
        {
            cluster(simd, alike, queens + 1, emit);
        }
        return;
    }
    let mut pool = pieces.to_vec();
    while !pool.is_empty() {
        pool = simd.vectorize(
            #[inline(always)]
            || drain_half(simd, &pool, emit),
        );
    }
}

/// Emits blocks until half of `pool` is gone, and returns the rest, so that the
/// next picks scan shorter planes.
#[inline(always)]
fn drain_half<S: Simd>(simd: S, pool: &[Piece], emit: &mut impl FnMut(&[Piece])) -> Vec<Piece> {
    let planes = Block::all(simd, pool, |piece| piece.diagonals);
    let held = pool.iter().fold(0, |all, piece| all | piece.diagonals);
    let mut left = Vec::with_capacity(planes.len());
    for block in &planes {
        left.push(block.avoiding(0));
    }
    let (mut left_count, mut picked) = (pool.len(), Vec::new());
    while left_count > pool.len() / 2 {
        let (mut chosen, mut count, mut options) = (left.clone(), left_count, held);
        loop {
            let enough = count.min(block_len::<S>()) * WORTHWHILE_FILL / 100;
            let mut most_popular = (0, 0);
            for diagonal in members(options) {
                let mut holders = S::u64s::splat(simd, 0);
                for (block, &chosen) in planes.iter().zip(&chosen) {
                    holders += (block.holding(diagonal) & chosen).count_ones();
                }
                let holders = holders.reduce_sum() as usize;
                most_popular = most_popular.max((holders, diagonal));
                // A diagonal that few hold now will hardly be the most popular later.
                options ^= u64::from(4 * holders <= count) << diagonal;
            }
            let (holders, diagonal) = most_popular;
            if holders <= enough {
                break;
            }
            for (block, chosen) in planes.iter().zip(&mut chosen) {
                *chosen &= block.holding(diagonal);
            }
            (count, options) = (holders, options & !(1 << diagonal));
        }
        take::<S>(pool, &chosen, &mut left, block_len::<S>(), &mut picked);
        left_count -= picked.len();
        emit(&picked);
    }
    take::<S>(pool, &left.clone(), &mut left, usize::MAX, &mut picked);
    picked
}

/// Moves up to `most` of the `chosen` placements from `left` to `picked`.
#[inline(always)]
fn take<S: Simd>(
    pool: &[Piece],
    chosen: &[S::u64s],
    left: &mut [S::u64s],
    most: usize,
    picked: &mut Vec<Piece>,
) {
    picked.clear();
    let chosen = chosen.iter().flat_map(|vector| vector.as_slice());
    let left = left.iter_mut().flat_map(|vector| vector.as_mut_slice());
    for ((&chosen, left), pieces) in chosen.zip(left).zip(pool.chunks(64)) {
        for bit in members(chosen).take(most - picked.len()) {
            picked.push(pieces[bit]);
            *left ^= 1 << bit;
        }
    }
}
