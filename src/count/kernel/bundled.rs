//! The dense and the packed kernel, which count the pairs that fit without visiting them.
//!
//! The eight lane pieces of a byte have the same slot. So a byte-wise popcount of a
//! scalar piece's survivors counts its pairs for a vector of table cells at once.
//! The counts gather in a row for each scalar slot, and are then turned on
//! their side, because a block's bytes belong to table rows that lie far apart:
//!
//! ```text
//!                   byte 0  1  2                         scalar slot 0  1  2
//!   scalar slot 0        a  b  c      byte 0: lane slot 17           a  d  g
//!   scalar slot 1        d  e  f  --> byte 1: lane slot 17           b  e  h
//!   scalar slot 2        g  h  i      byte 2: lane slot 40           c  f  i
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x64, u16x16, u16x32, u64x4};

use super::matcher::{Matcher, with_pairs};
use super::table::{STRETCH, Table};
use crate::count::piece::{BAND, Queens, Slot, place_in_band};

pub const BUNDLE: usize = 8;

/// All zero between two calls.
pub struct ByteCounts<S: Simd>(Box<[u8x64<S>; BAND]>);

impl<S: Simd> ByteCounts<S> {
    pub fn new(simd: S) -> Self {
        Self(Box::new([u8x64::splat(simd, 0); BAND]))
    }

    /// The dense kernel: adds the light colour's pairs to the table.
    #[inline(never)]
    pub fn add_to(
        &mut self,
        matcher: &Matcher<S>,
        slots: &[Slot],
        scalars: &[Queens],
        table: &mut Table,
    ) {
        self.count(
            matcher,
            scalars,
            table.width(),
            #[inline(always)]
            |first, counts| {
                each_bundle(
                    counts,
                    slots,
                    #[inline(always)]
                    |counts, slot| {
                        let entries = &mut table.section_row(slot)[first..][..STRETCH];
                        u16x16::from_slice(matcher.simd, entries)
                            .saturating_add(counts)
                            .store_slice(entries);
                    },
                );
            },
        );
    }

    /// The packed kernel: multiplies the counts of the heavy colour's pairs by the table.
    #[inline(never)]
    pub fn multiply(
        &mut self,
        matcher: &Matcher<S>,
        slots: &[Slot],
        scalars: &[Queens],
        table: &Table,
    ) -> u64 {
        let simd = matcher.simd;
        let mut total = u64x4::splat(simd, 0);
        self.count(
            matcher,
            scalars,
            table.width(),
            #[inline(always)]
            |first, counts| {
                let mut sums = i32x8::splat(simd, 0);
                each_bundle(
                    counts,
                    slots,
                    #[inline(always)]
                    |counts, slot| {
                        let entries =
                            u16x16::from_slice(simd, &table.row(slot)[first..][..STRETCH]);
                        // x86 multiplies and adds in one instruction, but only signed numbers.
                        sums += counts.cast_signed().pairwise_dot_product(entries.cast_signed());
                    },
                );
                total += sums.cast_unsigned().pairwise_widening_add();
            },
        );
        total.reduce_sum()
    }

    /// Calls `emit` with a place in the band, and the counts from that place on for
    /// each bundle in turn. `width` is how many slots the band has.
    #[inline(always)]
    fn count(
        &mut self,
        matcher: &Matcher<S>,
        scalars: &[Queens],
        width: usize,
        mut emit: impl FnMut(usize, &[u8x64<S>; STRETCH]),
    ) {
        matcher.simd.vectorize(
            #[inline(always)]
            move || {
                let zero = u8x64::splat(matcher.simd, 0);
                let mut rest = scalars;
                let mut stretch = scalars.len();
                while !rest.is_empty() {
                    let (part, later) = rest.split_at(stretch.min(rest.len()));
                    with_pairs!(matcher.pairs(), add_up(matcher, part, &mut self.0));
                    let rows = &mut self.0[..width.next_multiple_of(STRETCH)];
                    let mut largest = zero;
                    for &row in &*rows {
                        largest = largest.max(row);
                    }
                    // A count that reached the top may have lost some. Fewer scalars at a time will not.
                    if largest.reduce_max() == u8::MAX {
                        rows.fill(zero);
                        stretch = part.len() / 2;
                        continue;
                    }
                    for (i, stretch) in rows.as_chunks_mut().0.iter_mut().enumerate() {
                        emit(i * STRETCH, &transposed(stretch));
                        *stretch = [zero; STRETCH];
                    }
                    rest = later;
                }
            },
        );
    }
}

/// Visits each bundle's counts for a stretch of scalar slots, with the bundle's own slot.
#[inline(always)]
fn each_bundle<S: Simd>(
    counts: &[u8x64<S>; STRETCH],
    slots: &[Slot],
    mut visit: impl FnMut(u16x16<S>, Slot),
) {
    for (counts, slots) in counts.iter().zip(slots.as_chunks::<4>().0) {
        let (low, high): (u16x32<S>, u16x32<S>) = counts.widen();
        let ((a, b), (c, d)) = (low.split(), high.split());
        for (counts, &slot) in [a, b, c, d].into_iter().zip(slots) {
            visit(counts, slot);
        }
    }
}

#[inline(never)]
fn add_up<S: Simd, const PAIRS: usize>(
    matcher: &Matcher<S>,
    scalars: &[Queens],
    rows: &mut [u8x64<S>; BAND],
) {
    let tables = matcher.tables();
    matcher.simd.vectorize(
        #[inline(always)]
        move || {
            for &queens in scalars {
                let row = &mut rows[place_in_band(queens)];
                let survivors = tables.survivors::<PAIRS>(queens);
                *row = row.saturating_add(survivors.to_bytes().count_ones());
            }
        },
    );
}

/// Each round interleaves the rows that are `gap` apart, which moves one bit of
/// a byte's row number into its column number.
#[inline(always)]
fn transposed<S: Simd>(rows: &[u8x64<S>; STRETCH]) -> [u8x64<S>; STRETCH] {
    let mut rows = *rows;
    for gap in [8, 4, 2, 1] {
        for pair in 0..STRETCH / 2 {
            let upper = pair + (pair & !(gap - 1));
            (rows[upper], rows[upper + gap]) = rows[upper].interleave(rows[upper + gap]);
        }
    }
    rows
}
