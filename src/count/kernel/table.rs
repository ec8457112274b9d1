//! The table: the light colour's number of pairs for each choice of columns.
//! It holds one band of scalar slots at a time, for each task of a group.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::count::piece::{BAND, Slot};

/// How many entries of a row fill a vector, and so are handled at a time.
pub const CHUNK_LEN: usize = 16;

/// Every entry stays below this, so that it is also a positive `i16`.
pub const CEILING: u16 = i16::MAX as u16;

/// The 32 extra entries are a cache line of padding. Without it, successive rows would
/// fall in the same cache sets.
#[derive(Clone)]
#[repr(align(64))]
struct Row([u16; BAND + 32]);

/// A row for each lane slot, and in it an entry for each scalar slot of the band.
/// Each task has a *section* of the rows.
///
/// Entries are 16 bits wide so that a table stays in the cache. They saturate
/// instead of wrapping, and [`Table::apply_weights`] detects that.
#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    /// The rows that are being filled.
    section: Range<usize>,
    /// How many scalar slots the band has.
    width: usize,
}

impl Table {
    /// Makes `section` the one that is being filled, and sets its entries to 0.
    /// A section has `lane_slots` rows of `width` entries.
    pub fn start_section(&mut self, section: usize, lane_slots: Slot, width: usize) {
        let len = usize::from(lane_slots);
        self.section = section * len..(section + 1) * len;
        self.width = width;
        self.rows.resize(self.rows.len().max(self.section.end), Row([0; _]));
        for row in &mut self.rows[self.section.clone()] {
            row.0[..width.next_multiple_of(CHUNK_LEN)].fill(0);
        }
    }

    /// How many entries of each row are in use.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The row of a lane slot that is counted from the start of the table.
    #[inline(always)]
    pub fn row(&self, lane: Slot) -> &[u16] {
        &self.rows[usize::from(lane)].0
    }

    /// The row of a lane slot that is counted from the start of the current section.
    #[inline(always)]
    pub fn section_row(&mut self, lane: Slot) -> &mut [u16] {
        &mut self.rows[self.section.start + usize::from(lane)].0
    }

    /// Multiplies each entry of the current section by `task_weight`, and by the smaller of the
    /// weights of its two slots. A slot past the end of its list of weights has weight 0.
    ///
    /// Returns an upper bound on the products. If that is [`CEILING`] or more, an entry may
    /// have overflowed, and the table must not be used.
    pub fn apply_weights<S: Simd>(
        &mut self,
        simd: S,
        task_weight: u16,
        scalar_weights: &[u16],
        lane_weights: &[u16],
    ) -> u16 {
        let mut weights = [0; BAND];
        for (weight, scalar_weight) in weights.iter_mut().zip(scalar_weights) {
            *weight = task_weight * scalar_weight;
        }
        let weights = &weights[..self.width.next_multiple_of(CHUNK_LEN)];
        simd.vectorize(
            #[inline(always)]
            || {
                let mut largest_count = u16x16::splat(simd, 0);
                for (slot, row) in self.rows[self.section.clone()].iter_mut().enumerate() {
                    let lane_weight = lane_weights.get(slot).copied().unwrap_or(0);
                    let row_weight = lane_weight.saturating_mul(task_weight);
                    for (entries, weights) in
                        row.0.chunks_exact_mut(CHUNK_LEN).zip(weights.chunks_exact(CHUNK_LEN))
                    {
                        let counts = u16x16::from_slice(simd, entries);
                        largest_count = largest_count.max(counts);
                        let weights = u16x16::from_slice(simd, weights).min(row_weight);
                        (counts * weights).store_slice(entries);
                    }
                }
                let largest_weight = weights.iter().copied().max().unwrap_or(0);
                largest_count.reduce_max().saturating_mul(largest_weight)
            },
        )
    }
}
