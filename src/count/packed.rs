//! The packed kernel, for the colour with more queens while a fair share of its
//! pairs are still compatible.
//!
//! As in the dense kernel, a byte holds up to eight lane placements with the
//! same column set, and pairs are counted, never visited. Two things differ:
//!
//! - Lane placements are grouped by their first few queens. Each shared queen
//!   rules out two thirds of the scalar placements before any matching.
//! - A group has few placements for each set, so its bytes are packed end to
//!   end. A shuffle then lines up the other colour's table entries with them:
//!
//! ```text
//!   bytes of a block    | set 3 | set 3 | set 4 | set 7 | set 7 | ...
//!   window on the table   entry 3, entry 4, entry 5, entry 6, entry 7 ...
//!   shuffled            |entry 3|entry 3|entry 4|entry 7|entry 7| ...
//! ```

use fearless_simd::prelude::*;

use super::lattice::{BySlot, Lattice, Piece};
use super::matcher::{Matcher, Shape, with_pairs};
use super::planes::{Block, VACANT};
use super::runs::Runs;
use super::table::Table;

/// Grouping by one more queen pays if it leaves this many placements for each
/// set. Emptier bytes cost wide vectors more, since they fill fewer blocks.
const fn worthwhile<S: Simd>() -> usize {
    if S::u8s::LEN < 64 { 4 } else { 6 }
}

/// A 32-bit lane gains at most 4 × 255 × 65,535 in a run, so this many runs fit.
const RUNS_A_SUM: usize = 64;

/// The side whose placements are filtered and then taken one at a time.
pub struct Scalars<S: Simd> {
    shape: Shape,
    /// Diagonals and queens, a vector of each. A slot starts a new pair of vectors.
    vectors: Vec<[S::u64s; 2]>,
    starts: Vec<usize>,
}

impl<S: Simd> Scalars<S> {
    pub fn new(simd: S, lattice: &Lattice, sorted: &BySlot) -> Self {
        let (mut vectors, mut starts) = (Vec::new(), vec![0]);
        for slot in 0..sorted.slots() {
            for pieces in sorted.slot(slot).chunks(S::u64s::LEN) {
                let mut pair = [S::u64s::splat(simd, VACANT); 2];
                for (i, piece) in pieces.iter().enumerate() {
                    (pair[0][i], pair[1][i]) = (piece.diagonals, piece.queens);
                }
                vectors.push(pair);
            }
            starts.push(vectors.len());
        }
        Self {
            shape: Shape::of(lattice),
            vectors,
            starts,
        }
    }

    /// Makes `runs` of the placements below slot `slots` that avoid `shared`.
    #[inline(never)]
    fn filter(&self, simd: S, slots: usize, shared: u64, runs: &mut Runs) {
        simd.vectorize(
            #[inline(always)]
            move || {
                runs.clear();
                for (slot, ends) in self.starts[..=slots].windows(2).enumerate() {
                    let vectors = &self.vectors[ends[0]..ends[1]];
                    let (out, mut count) = (runs.open(vectors.len() * S::u64s::LEN), 0);
                    for &[diagonals, queens] in vectors {
                        let free = (diagonals & (shared | VACANT)).simd_eq(0);
                        queens
                            .compress(free)
                            .store_slice(&mut out[count..][..S::u64s::LEN]);
                        count += free.to_bitmask().count_ones() as usize;
                    }
                    runs.close(slot, count);
                }
            },
        );
    }
}

/// Where half a block's table entries come from: a shuffle of the two vectors
/// of entries that start at `first_slot`.
#[derive(Clone, Copy)]
struct Window<S: Simd> {
    first_slot: usize,
    shuffle: S::u8s,
}

/// Lane placements that have their first few queens in common.
pub struct Group<S: Simd> {
    /// Those queens' diagonals.
    shared: u64,
    blocks: Vec<(Block<S>, [Window<S>; 2])>,
}

/// The side whose placements fill vectors. `pieces` are in lexicographic order.
pub fn lanes<S: Simd>(simd: S, pieces: &[Piece], queens: usize, slots: usize) -> Vec<Group<S>> {
    let (mut depth, mut per_set) = (0, pieces.len() / slots);
    while depth < queens && per_set / (queens - depth) >= worthwhile::<S>() {
        (depth, per_set) = (depth + 1, per_set / (queens - depth));
    }
    let groups = pieces.chunk_by(|a, b| a.first_columns(depth) == b.first_columns(depth));
    groups
        .map(|pieces| Group::new(simd, &BySlot::new(pieces, slots)))
        .collect()
}

impl<S: Simd> Group<S> {
    fn new(simd: S, sorted: &BySlot) -> Self {
        let half = S::u16s::LEN;
        let (mut bytes, mut windows) = (Vec::<&[Piece]>::new(), Vec::<Window<S>>::new());
        for slot in 0..sorted.slots() {
            for byte in sorted.slot(slot).chunks(8) {
                if windows
                    .last()
                    .is_none_or(|w| bytes.len() % half == 0 || slot >= w.first_slot + 2 * half)
                {
                    bytes.resize(windows.len() * half, &[]);
                    windows.push(Window {
                        first_slot: slot,
                        shuffle: S::u8s::splat(simd, 0),
                    });
                }
                let window = &mut windows[bytes.len() / half];
                let (to, from) = (
                    2 * (bytes.len() % half),
                    2 * (slot - window.first_slot) as u8,
                );
                (window.shuffle[to], window.shuffle[to + 1]) = (from, from + 1);
                bytes.push(byte);
            }
        }
        let blocks = bytes
            .chunks(2 * half)
            .zip(windows.chunks(2))
            .map(|(bytes, windows)| {
                (
                    Block::of_bytes(simd, bytes.iter().copied()),
                    [windows[0], windows[windows.len() - 1]],
                )
            });
        let shared = sorted
            .pieces
            .iter()
            .fold(!0, |all, piece| all & piece.diagonals);
        Self {
            shared,
            blocks: blocks.collect(),
        }
    }

    /// The sum of `table`'s entries over this group's compatible pairs with `scalars`.
    /// Fewer than 2^48 pairs, with entries below 2^16, cannot overflow.
    pub fn sum(
        &self,
        scalars: &Scalars<S>,
        table: &Table,
        matcher: &mut Matcher<S>,
        runs: &mut Runs,
    ) -> u64 {
        scalars.filter(matcher.simd, table.rows(), self.shared, runs);
        let sums = self.blocks.iter().map(|(block, windows)| {
            matcher.load(&scalars.shape, block);
            with_pairs!(scalars.shape.pairs(), sum(runs, *windows, table, matcher))
        });
        sums.sum()
    }
}

#[inline(never)]
fn sum<S: Simd, const PAIRS: usize>(
    runs: &Runs,
    windows: [Window<S>; 2],
    table: &Table,
    matcher: &Matcher<S>,
) -> u64 {
    let (simd, tables, quads) = (matcher.simd, matcher.tables(), runs.quads());
    let (entries, stride) = (table.entries(), table.stride());
    simd.vectorize(
        #[inline(always)]
        move || {
            let (half, mut total) = (S::u16s::LEN, S::u64s::splat(simd, 0));
            for runs in runs.lists().iter().flat_map(|list| list.chunks(RUNS_A_SUM)) {
                let mut sum = S::u32s::splat(simd, 0);
                for run in runs {
                    let counts = run.matches::<S, PAIRS>(simd, quads, tables);
                    for (window, counts) in windows.iter().zip(counts) {
                        let entries = &entries
                            [usize::from(run.slot) * stride + window.first_slot..][..2 * half];
                        let low = S::u16s::from_slice(simd, &entries[..half]);
                        let high = S::u16s::from_slice(simd, &entries[half..]);
                        sum += low
                            .concat_swizzle_dyn(high, window.shuffle)
                            .pairwise_dot_product(counts);
                    }
                }
                total += sum.pairwise_widening_add();
            }
            total.reduce_sum()
        },
    )
}
