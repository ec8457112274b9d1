//! Scalar placements in runs that have the same column set. The dense and the
//! packed kernel both count a run's matches in the bytes of one vector.

use fearless_simd::prelude::*;

use super::lattice::{NOBODY, Queens};
use super::matcher::Tables;

/// Placements go in fours, padded with [`NOBODY`].
const QUAD: usize = 4;

/// The longest run. A placement adds at most 8 to a byte, so bytes cannot overflow.
const MOST_QUADS: usize = u8::MAX as usize / 8 / QUAD;

#[derive(Clone, Copy)]
pub struct Run {
    pub slot: u16,
    quads: u16,
    first_quad: u32,
}

#[derive(Default)]
pub struct Runs {
    queens: Vec<Queens>,
    len: usize,
    /// Runs of equal length come together, so that a run's end is easy to predict.
    by_length: [Vec<Run>; MOST_QUADS],
}

impl Runs {
    pub fn clear(&mut self) {
        self.len = 0;
        self.by_length.iter_mut().for_each(Vec::clear);
    }

    /// Room for the placements of one more slot, to be followed by `close`.
    #[inline(always)]
    pub fn open(&mut self, room: usize) -> &mut [Queens] {
        if self.queens.len() < self.len + room + QUAD {
            self.queens.resize(self.len + room + 1024, NOBODY);
        }
        &mut self.queens[self.len..]
    }

    /// Makes runs of the first `count` placements that were written after `open`.
    #[inline(always)]
    pub fn close(&mut self, slot: usize, count: usize) {
        self.queens[self.len + count..][..QUAD].fill(NOBODY);
        let mut left = count.div_ceil(QUAD);
        while left > 0 {
            let quads = left.min(MOST_QUADS);
            let run = Run {
                slot: slot as u16,
                quads: quads as u16,
                first_quad: (self.len / QUAD) as u32,
            };
            self.by_length[quads - 1].push(run);
            self.len += quads * QUAD;
            left -= quads;
        }
    }

    /// All runs, in lists of equal length.
    pub fn lists(&self) -> &[Vec<Run>] {
        &self.by_length
    }

    pub fn quads(&self) -> &[[Queens; QUAD]] {
        self.queens.as_chunks().0
    }
}

impl Run {
    /// For each byte of the loaded block, how many compatible pairs its
    /// placements make with this run's: the low half of the bytes, then the high.
    #[inline(always)]
    pub fn matches<S: Simd, const PAIRS: usize>(
        self,
        simd: S,
        quads: &[[Queens; QUAD]],
        tables: &Tables<S>,
    ) -> [S::u16s; 2] {
        let mut counts = S::u8s::splat(simd, 0);
        for quad in &quads[self.first_quad as usize..][..self.quads.into()] {
            for &queens in quad {
                counts += tables.compatible::<PAIRS>(queens).to_bytes().count_ones();
            }
        }
        counts.widen().into()
    }
}
