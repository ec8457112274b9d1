//! The light colour's count for every choice of columns, in one band of a few tasks.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::count::piece::{BAND, Slot};

/// Entries are worked on this many at a time.
pub const STRETCH: usize = 16;

/// Every entry stays below this, so that it is also a positive `i16`.
pub const CEILING: u16 = i16::MAX as u16;

/// The spare cache line keeps successive rows out of the same cache sets.
#[derive(Clone)]
#[repr(align(64))]
struct Row([u16; BAND + 32]);

/// A row for each lane slot, and in it an entry for each scalar slot of the band.
/// Each task has a *section* of the rows.
///
/// Entries are 16 bits wide so that a table stays in the cache. They saturate
/// instead of wrapping, and [`Table::weigh`] notices.
#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    /// The rows that are being filled.
    section: Range<usize>,
    width: usize,
}

impl Table {
    /// Turns to a section, and makes it all zeros for `width` scalar slots.
    pub fn start_section(&mut self, section: usize, lane_slots: Slot, width: usize) {
        let len = usize::from(lane_slots);
        self.section = section * len..(section + 1) * len;
        self.width = width;
        self.rows.resize(self.rows.len().max(self.section.end), Row([0; _]));
        for row in &mut self.rows[self.section.clone()] {
            row.0[..width.next_multiple_of(STRETCH)].fill(0);
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn row(&self, lane: Slot) -> &[u16] {
        &self.rows[usize::from(lane)].0
    }

    #[inline(always)]
    pub fn section_row(&mut self, lane: Slot) -> &mut [u16] {
        &mut self.rows[self.section.start + usize::from(lane)].0
    }

    /// Multiplies each entry of the section by its task's weight and the lesser of its two slots',
    /// which are 0 where none is given. Returns a bound on the products:
    /// from [`CEILING`] on, the table is spoilt.
    pub fn weigh<S: Simd>(&mut self, simd: S, task: u16, scalars: &[u16], lanes: &[u16]) -> u16 {
        let mut weights = [0; BAND];
        for (weight, slot) in weights.iter_mut().zip(scalars) {
            *weight = task * slot;
        }
        let weights = &weights[..self.width.next_multiple_of(STRETCH)];
        simd.vectorize(
            #[inline(always)]
            || {
                let mut largest = u16x16::splat(simd, 0);
                for (slot, row) in self.rows[self.section.clone()].iter_mut().enumerate() {
                    let lane = lanes.get(slot).map_or(0, |lane| lane.saturating_mul(task));
                    for (entries, weights) in
                        row.0.chunks_exact_mut(STRETCH).zip(weights.chunks_exact(STRETCH))
                    {
                        let counts = u16x16::from_slice(simd, entries);
                        largest = largest.max(counts);
                        (counts * u16x16::from_slice(simd, weights).min(lane)).store_slice(entries);
                    }
                }
                let heaviest = weights.iter().copied().max().unwrap_or(0);
                largest.reduce_max().saturating_mul(heaviest)
            },
        )
    }
}
