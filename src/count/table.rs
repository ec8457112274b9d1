//! One colour's count for every choice of columns, in one task.

use fearless_simd::prelude::*;

/// The packed kernel reads two vectors from any entry on.
const OVERHANG: usize = 64;

/// A row for each set of even columns and a lane for each set of odd columns.
///
/// Entries are 16 bits wide so that a table stays in the cache. They saturate
/// instead of wrapping, and [`Table::weigh`] notices.
pub struct Table {
    storage: Vec<u16>,
    /// Where the entries start in `storage`: on a cache line.
    start: usize,
    rows: usize,
    stride: usize,
}

/// How many times the solutions of a table's cell count: the lesser of its
/// row's weight and its lane's.
pub struct Weights {
    pub rows: Vec<u16>,
    pub lanes: Vec<u16>,
}

impl Table {
    pub fn new<S: Simd>(rows: usize, lanes: usize) -> Self {
        let stride = lanes.next_multiple_of(S::u8s::LEN);
        let storage = vec![0_u16; rows * stride + 32 + OVERHANG];
        let start = storage.as_ptr().align_offset(64).min(32);
        Self {
            storage,
            start,
            rows,
            stride,
        }
    }

    /// Makes it a table of zeros with this many rows.
    pub fn clear(&mut self, rows: usize) {
        self.rows = rows;
        self.entries_mut().fill(0);
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The distance from one row to the next in [`Table::entries`].
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The entries row by row, and some meaningless ones after them.
    pub fn entries(&self) -> &[u16] {
        &self.storage[self.start..]
    }

    pub fn entries_mut(&mut self) -> &mut [u16] {
        &mut self.storage[self.start..][..self.rows * self.stride]
    }

    /// Multiplies each entry by its weight, and says whether all products stay
    /// below `ceiling`. A product past 16 bits spoils the table.
    pub fn weigh<S: Simd>(&mut self, simd: S, weights: &Weights, ceiling: u16) -> bool {
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut fits, stride) = (true, self.stride);
                for (row, &row_weight) in self
                    .entries_mut()
                    .chunks_exact_mut(stride)
                    .zip(&weights.rows)
                {
                    let mut largest = S::u16s::splat(simd, 0);
                    let entries = row.chunks_exact_mut(S::u16s::LEN);
                    for (entries, lanes) in entries.zip(weights.lanes.chunks_exact(S::u16s::LEN)) {
                        let counts = S::u16s::from_slice(simd, entries);
                        largest = largest.max(counts);
                        (counts * S::u16s::from_slice(simd, lanes).min(row_weight))
                            .store_slice(entries);
                    }
                    fits &= largest.reduce_max().saturating_mul(row_weight) < ceiling;
                }
                fits
            },
        )
    }
}
