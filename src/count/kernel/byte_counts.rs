//! Counts the pairs that fit without visiting them, for the dense and the packed kernel.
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
use fearless_simd::{u8x64, u16x16, u16x32};

use super::matcher::{Matcher, with_pairs};
use super::table::STRETCH;
use crate::count::piece::{BAND, Queens, place_in_band};

pub const BUNDLE: usize = 8;

/// All zero between two calls.
pub struct ByteCounts<S: Simd>(Box<[u8x64<S>; BAND]>);

impl<S: Simd> ByteCounts<S> {
    pub fn new(simd: S) -> Self {
        Self(Box::new([u8x64::splat(simd, 0); BAND]))
    }

    /// Calls `emit` with a place in the band, and the counts from that place on for
    /// each bundle in turn. `width` is how many slots the band has.
    #[inline(always)]
    pub fn count(
        &mut self,
        matcher: &Matcher<S>,
        scalars: &[Queens],
        width: usize,
        mut emit: impl FnMut(usize, &[u8x64<S>; STRETCH]),
    ) {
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
    }
}

/// The counts of four bundles, each for a stretch of scalar slots.
#[inline(always)]
pub fn quarters<S: Simd>(counts: u8x64<S>) -> [u16x16<S>; 4] {
    let (low, high): (u16x32<S>, u16x32<S>) = counts.widen();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [a, b, c, d]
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
