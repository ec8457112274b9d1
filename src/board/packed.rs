//! A solution of a small board in one word.

use super::square::Column;

/// A solution of up to 16 queens in one word, as [`Observer::solutions`](crate::Observer::solutions)
/// gets it. Each row's column takes four bits, so the words sort as the solutions do.
///
/// ```text
///   63    60 59    56 55    52
///   | row 0  | row 1  | row 2  |  ...  | zeros past the last row |
/// ```
///
/// ```
/// assert!(queens::Packed(0x1302 << 48).columns(4).eq([1, 3, 0, 2]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed(pub u64);

const ONES: u64 = 0x1111_1111_1111_1111;

impl Packed {
    /// The most rows that one word holds.
    pub const MAX_N: usize = 16;

    /// The columns of the first `n` rows, for `n` up to [`MAX_N`](Self::MAX_N).
    #[inline(always)]
    pub fn columns(self, n: usize) -> impl ExactSizeIterator<Item = Column> + Clone {
        (0..n).map(move |row| (self.0 << (4 * (row % 16)) >> 60) as Column)
    }

    /// With left and right exchanged. This reverses the order of a list.
    #[inline]
    pub(crate) fn mirrored(self, n: usize) -> Self {
        Self(((ONES * (n as u64 - 1)) << (64 - 4 * n)) - self.0)
    }

    /// With top and bottom exchanged.
    #[inline]
    fn flipped(self, n: usize) -> Self {
        let bytes = self.0.swap_bytes();
        let low_halves = 0x0f0f_0f0f_0f0f_0f0f;
        Self(((bytes & low_halves) << 4 | bytes >> 4 & low_halves) << (64 - 4 * n))
    }

    #[inline]
    fn transposed(self, n: usize) -> Self {
        // A fixed number of rows lets the compiler unroll this. Those past the last add to column 0, and are taken off again.
        let rows = self.columns(Self::MAX_N).zip(0_u64..);
        let word =
            rows.fold(0_u64, |word, (column, row)| word.wrapping_add(row << (60 - 4 * column)));
        Self(word.wrapping_sub((n as u64..16).sum::<u64>() << 60))
    }

    /// The three images of this solution that bring its bottom, left and right edge to the top.
    /// With the solution itself and the mirror images of all four, they make up its class.
    #[inline]
    pub(crate) fn other_sides(self, n: usize) -> [Self; 3] {
        let transposed = self.transposed(n);
        [self.flipped(n), transposed, transposed.flipped(n)]
    }

    #[inline]
    pub(crate) fn is_least(self, n: usize) -> bool {
        self <= self
            .other_sides(n)
            .into_iter()
            .fold(self.mirrored(n), |least, image| least.min(image).min(image.mirrored(n)))
    }
}
