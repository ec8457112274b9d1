//! The dense kernel: tests every pair of placements of one colour, and
//! tabulates the compatible pairs by their two column sets.
//!
//! A byte of a block holds up to eight lane placements with the same column
//! set. Fuller sets go on in the same byte of further blocks:
//!
//! ```text
//!              set 0      set 1      set 2
//!   block 0  |xxxxxxxx|xxxxxxxx|xxxxxxxx| ...
//!   block 1  |xxx.....|xxxxxxxx|xxxxxx..| ...
//!   block 2  |........|xx......|........| ...
//! ```
//!
//! So a byte-wise popcount of the survivors counts them for every set of the
//! block at once, with no branch on the data.

use fearless_simd::prelude::*;

use super::lattice::{BySlot, Lattice};
use super::matcher::{Matcher, Shape, with_pairs};
use super::planes::Block;
use super::runs::{Run, Runs};
use super::table::Table;

/// The side whose placements are taken one at a time.
pub struct Scalars {
    shape: Shape,
    store: Runs,
    runs: Vec<Run>,
}

impl Scalars {
    pub fn new(lattice: &Lattice, sorted: &BySlot) -> Self {
        let mut store = Runs::default();
        for slot in 0..sorted.slots() {
            let pieces = sorted.slot(slot);
            store
                .open(pieces.len())
                .iter_mut()
                .zip(pieces)
                .for_each(|(out, p)| *out = p.queens);
            store.close(slot, pieces.len());
        }
        Self {
            shape: Shape::of(lattice),
            runs: store.lists().concat(),
            store,
        }
    }
}

/// A block, and the slot of the column set in its first byte.
pub struct LaneBlock<S: Simd> {
    first_slot: usize,
    block: Block<S>,
}

/// The side whose placements fill vectors.
pub fn lanes<S: Simd>(simd: S, sorted: &BySlot) -> Vec<LaneBlock<S>> {
    let mut blocks = Vec::new();
    for first_slot in (0..sorted.slots()).step_by(S::u8s::LEN) {
        let sets = (first_slot..first_slot + S::u8s::LEN).map(|slot| sorted.slot(slot));
        for skipped in (0..sets.clone().map(<[_]>::len).max().unwrap_or(0)).step_by(8) {
            let bytes = sets
                .clone()
                .map(|set| set.get(skipped..).unwrap_or_default());
            blocks.push(LaneBlock {
                first_slot,
                block: Block::of_bytes(simd, bytes),
            });
        }
    }
    blocks
}

/// The pairs that some scalar runs make with some lane blocks.
pub struct Pairs<'a, S: Simd> {
    scalars: &'a Scalars,
    runs: &'a [Run],
    blocks: &'a [LaneBlock<S>],
}

impl<'a, S: Simd> Pairs<'a, S> {
    pub fn all(scalars: &'a Scalars, blocks: &'a [LaneBlock<S>]) -> Self {
        Self {
            scalars,
            runs: &scalars.runs,
            blocks,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() || self.blocks.is_empty()
    }

    /// One run against one block, where no entry exceeds 255.
    pub fn is_smallest(&self) -> bool {
        self.runs.len() == 1 && self.blocks.len() == 1
    }

    /// Two parts, whose tables add up to this one's.
    pub fn halves(&self) -> [Self; 2] {
        let Self {
            scalars,
            runs,
            blocks,
        } = *self;
        if blocks.len() > 1 {
            let (left, right) = blocks.split_at(blocks.len() / 2);
            [left, right].map(|blocks| Self {
                scalars,
                runs,
                blocks,
            })
        } else {
            let (left, right) = runs.split_at(runs.len() / 2);
            [left, right].map(|runs| Self {
                scalars,
                runs,
                blocks,
            })
        }
    }

    /// Adds the compatible pairs to `table`, as far as it has rows for them.
    pub fn tabulate(&self, matcher: &mut Matcher<S>, table: &mut Table) {
        for lanes in self.blocks {
            matcher.load(&self.scalars.shape, &lanes.block);
            with_pairs!(
                self.scalars.shape.pairs(),
                tabulate(self, lanes.first_slot, matcher, table)
            );
        }
    }
}

#[inline(never)]
fn tabulate<S: Simd, const PAIRS: usize>(
    pairs: &Pairs<S>,
    first_slot: usize,
    matcher: &Matcher<S>,
    table: &mut Table,
) {
    let (simd, tables, runs, quads) = (
        matcher.simd,
        matcher.tables(),
        pairs.runs,
        pairs.scalars.store.quads(),
    );
    let (rows, stride, entries) = (table.rows(), table.stride(), table.entries_mut());
    simd.vectorize(
        #[inline(always)]
        move || {
            for run in runs.iter().filter(|run| usize::from(run.slot) < rows) {
                let counts = run.matches::<S, PAIRS>(simd, quads, tables);
                let entries =
                    &mut entries[usize::from(run.slot) * stride + first_slot..][..S::u8s::LEN];
                for (entries, counts) in entries.chunks_exact_mut(S::u16s::LEN).zip(counts) {
                    S::u16s::from_slice(simd, entries)
                        .saturating_add(counts)
                        .store_slice(entries);
                }
            }
        },
    );
}
