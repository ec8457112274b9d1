//! The dense and the packed kernel, which count the pairs that fit without visiting them.
//!
//! The eight lane pieces of a byte have the same slot. So a byte-wise popcount of a
//! scalar piece's survivors counts its pairs for 64 table entries at once.
//! The counts are added up in a row for each scalar slot. The table has a row for each
//! lane slot instead, so the counts are then transposed:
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
use super::table::{CHUNK_LEN, Table};
use crate::count::piece::{BAND, Queens, Slot, place_in_band};

/// How many lane pieces a bundle has: one for each bit of a byte.
pub const BUNDLE_LEN: usize = 8;

/// The numbers of pairs that fit: a row for each scalar slot of a band, and in it a byte
/// for each bundle of a block. They are all zero between calls of the kernels.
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
                        let entries = &mut table.section_row(slot)[first..][..CHUNK_LEN];
                        u16x16::from_slice(matcher.simd, entries)
                            .saturating_add(counts)
                            .store_slice(entries);
                    },
                );
            },
        );
    }

    /// The packed kernel: multiplies the counts of the heavy colour's pairs by the table's
    /// entries, and returns the sum.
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
                            u16x16::from_slice(simd, &table.row(slot)[first..][..CHUNK_LEN]);
                        // x86 multiplies and adds in one instruction, but only signed numbers.
                        sums += counts.cast_signed().pairwise_dot_product(entries.cast_signed());
                    },
                );
                total += sums.cast_unsigned().pairwise_widening_add();
            },
        );
        total.reduce_sum()
    }

    /// Counts the pairs of `scalars` and the loaded block. `width` is how many slots the band has.
    ///
    /// It calls `emit` for each chunk of scalar slots, with the chunk's first place in the band
    /// and its transposed counts. A chunk may come more than once, and its counts then add up.
    #[inline(always)]
    fn count(
        &mut self,
        matcher: &Matcher<S>,
        scalars: &[Queens],
        width: usize,
        mut emit: impl FnMut(usize, &[u8x64<S>; CHUNK_LEN]),
    ) {
        matcher.simd.vectorize(
            #[inline(always)]
            move || {
                let zero = u8x64::splat(matcher.simd, 0);
                let mut rest = scalars;
                let mut part_len = scalars.len();
                while !rest.is_empty() {
                    let (part, later) = rest.split_at(part_len.min(rest.len()));
                    with_pairs!(matcher.pairs(), add_up(matcher, part, &mut self.0));
                    let rows = &mut self.0[..width.next_multiple_of(CHUNK_LEN)];
                    let mut largest = zero;
                    for &row in &*rows {
                        largest = largest.max(row);
                    }
                    // A count of 255 may have saturated. Try again with half as many scalars.
                    if largest.reduce_max() == u8::MAX {
                        rows.fill(zero);
                        part_len = part.len() / 2;
                        continue;
                    }
                    for (i, chunk) in rows.as_chunks_mut().0.iter_mut().enumerate() {
                        emit(i * CHUNK_LEN, &transposed(chunk));
                        *chunk = [zero; CHUNK_LEN];
                    }
                    rest = later;
                }
            },
        );
    }
}

/// Visits each bundle's counts for a chunk of scalar slots, with the bundle's own slot.
#[inline(always)]
fn each_bundle<S: Simd>(
    counts: &[u8x64<S>; CHUNK_LEN],
    slots: &[Slot],
    mut visit: impl FnMut(u16x16<S>, Slot),
) {
    // Each vector has the counts of four bundles.
    for (counts, slots) in counts.iter().zip(slots.as_chunks::<4>().0) {
        let (low, high): (u16x32<S>, u16x32<S>) = counts.widen();
        let ((a, b), (c, d)) = (low.split(), high.split());
        for (counts, &slot) in [a, b, c, d].into_iter().zip(slots) {
            visit(counts, slot);
        }
    }
}

/// Adds to `rows` the number of survivors that each of `scalars` has in each bundle.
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

/// Transposes the counts of a chunk, so that the 16 counts of each bundle lie together.
///
/// Before, vector s has the 64 bundles' counts for scalar slot s. Afterwards, vector v has the
/// 16 counts of bundle 4v, then those of the bundles 4v + 1, 4v + 2 and 4v + 3.
///
/// Each round interleaves the vectors that are `gap` apart: it takes their bytes in turn. The
/// same method on four vectors a to d, of four bytes each:
///
/// ```text
///   a0 a1 a2 a3              a0 c0 a1 c1              a0 b0 c0 d0
///   b0 b1 b2 b3    gap 2     b0 d0 b1 d1    gap 1     a1 b1 c1 d1
///   c0 c1 c2 c3     -->      a2 c2 a3 c3     -->      a2 b2 c2 d2
///   d0 d1 d2 d3              b2 d2 b3 d3              a3 b3 c3 d3
/// ```
#[inline(always)]
fn transposed<S: Simd>(rows: &[u8x64<S>; CHUNK_LEN]) -> [u8x64<S>; CHUNK_LEN] {
    let mut rows = *rows;
    for gap in [8, 4, 2, 1] {
        for pair in 0..CHUNK_LEN / 2 {
            // `upper` takes `gap` rows and then skips `gap`. For gap 2: 0, 1, 4, 5, 8, 9, ...
            let upper = pair + (pair & !(gap - 1));
            let lower = upper + gap;
            (rows[upper], rows[lower]) = rows[upper].interleave(rows[lower]);
        }
    }
    rows
}
