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

/// Column 1 in every row.
const ONES: u64 = 0x1111_1111_1111_1111;

impl Packed {
    /// The most rows that one word holds.
    pub const MAX_N: usize = 16;

    /// The columns of the first `n` rows, for `n` up to [`MAX_N`](Self::MAX_N).
    #[inline(always)]
    pub fn columns(self, n: usize) -> impl ExactSizeIterator<Item = Column> + Clone {
        (0..n).map(move |row| (self.0 << (4 * (row % 16)) >> 60) as Column)
    }

    /// Returns this solution with left and right exchanged. That reverses the order of a sorted list.
    #[inline]
    pub(crate) fn mirrored(self, n: usize) -> Self {
        let last_column_in_each_row = (ONES * (n as u64 - 1)) << (64 - 4 * n);
        Self(last_column_in_each_row - self.0)
    }

    /// Returns this solution with top and bottom exchanged.
    #[inline]
    fn flipped(self, n: usize) -> Self {
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        // A byte holds two rows. So reverse the bytes, and then the two halves of each byte.
        let bytes = self.0.swap_bytes();
        let reversed = (bytes & LOW_HALVES) << 4 | (bytes >> 4) & LOW_HALVES;
        Self(reversed << (64 - 4 * n))
    }

    /// Returns this solution with rows and columns exchanged.
    #[inline]
    fn transposed(self, n: usize) -> Self {
        // The loop always takes 16 rows, so that the compiler can unroll it.
        let mut word = 0_u64;
        for (column, row) in self.columns(Self::MAX_N).zip(0_u64..) {
            word = word.wrapping_add(row << (60 - 4 * column));
        }
        // The rows past the board hold column 0, so the loop added their numbers to the first row.
        let rows_past_board: u64 = (n as u64..Self::MAX_N as u64).sum();
        Self(word.wrapping_sub(rows_past_board << 60))
    }

    /// The three images of this solution that bring its bottom, left and right edge to the top.
    /// With the solution itself and the mirror images of all four, they make up its class.
    #[inline]
    pub(crate) fn other_edges_on_top(self, n: usize) -> [Self; 3] {
        let transposed = self.transposed(n);
        [self.flipped(n), transposed, transposed.flipped(n)]
    }

    /// Whether no rotation or reflection of this solution comes before it in lexicographic order.
    #[inline]
    pub(crate) fn is_least(self, n: usize) -> bool {
        let mut least_image = self.mirrored(n);
        for image in self.other_edges_on_top(n) {
            least_image = least_image.min(image).min(image.mirrored(n));
        }
        self <= least_image
    }
}
