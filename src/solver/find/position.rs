//! A position holds the open squares twice, so that a few vector operations
//! close what a queen attacks and score every line:
//!
//! ```text
//!   lines 0 to 63      bit c of line r       is square (r, c) open?
//!   lines 64 to 127    bit r of line 64 + c  the same, by column
//! ```

use fearless_simd::prelude::*;

use super::geometry::Geometry;
use crate::board::{LineSet, Square, all_lines, members};

/// A row, or 64 plus a column.
type LineIndex = usize;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Position {
    pub open: [[LineSet; 64]; 2],
    /// The rows, and the columns, that still need a queen.
    needy: [LineSet; 2],
    /// The line that this position branches on, and its untried squares.
    pub line: LineIndex,
    pub untried: LineSet,
    /// The square that is being tried.
    pub queen: Square,
}

/// How often each line has run empty, kept ready for scoring. A line's score is
/// `open squares × factor + offset`, which works out to
///
/// ```text
///   FORCED + (open squares - 1) × SCALE / failures + line
/// ```
///
/// so the least score names an empty line if there is one, or else a forced one.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Weights {
    /// Each is the low half of a 64-bit lane. The high halves score `u32::MAX`.
    factors: [u64; 128],
    offsets: [u64; 128],
    failures: [u32; 128],
}

impl Weights {
    const FORCED: u32 = 1 << 25;
    const SCALE: u32 = 1 << 18;
    /// At this many failures all are halved, so that old ones fade.
    const MOST_FAILURES: u32 = 1 << 12;

    pub fn new() -> Self {
        let mut weights = Self { factors: [0; _], offsets: [0; _], failures: [0; _] };
        (0..128).for_each(|line| weights.set(line, 0));
        weights
    }

    #[inline(always)]
    fn set(&mut self, line: LineIndex, failures: u32) {
        let factor = (Self::SCALE / (failures + 4)) << 7;
        self.failures[line] = failures;
        self.factors[line] = factor.into();
        self.offsets[line] = u64::MAX << 32 | u64::from(Self::FORCED - factor + line as u32);
    }

    #[inline(always)]
    pub fn blame(&mut self, line: LineIndex) {
        self.set(line, self.failures[line] + 1);
        if self.failures[line] == Self::MOST_FAILURES {
            (0..128).for_each(|line| self.set(line, self.failures[line] / 2));
        }
    }
}

impl Position {
    pub fn new(rows: &[LineSet]) -> Self {
        let mut open = [[0; 64]; 2];
        for (row, &columns) in rows.iter().enumerate() {
            open[0][row] = columns;
            members(columns).for_each(|column| open[1][column] |= 1 << row);
        }
        let needy = [all_lines(rows.len()); 2];
        let mut position = Self { open, needy, line: 0, untried: 0, queen: Square::new(0, 0) };
        let lines = (0..rows.len()).flat_map(|i| [i, 64 + i]);
        position.branch_on(
            lines.min_by_key(|&line| open[line / 64][line % 64].count_ones()).unwrap_or(0),
        );
        position
    }

    #[inline(always)]
    fn branch_on(&mut self, line: LineIndex) {
        (self.line, self.untried) = (line, self.open[line / 64][line % 64]);
    }

    /// Takes the untried square that is `along` the branching line.
    #[inline(always)]
    pub fn try_square(&mut self, along: usize) {
        self.untried ^= 1 << along;
        let (row, column) =
            if self.line < 64 { (self.line, along) } else { (along, self.line - 64) };
        self.queen = Square::new(row, column);
    }

    /// Becomes `parent` with its queen placed, and branches on the best line.
    #[inline(always)]
    pub fn follow<S: Simd>(
        &mut self,
        simd: S,
        n: usize,
        geometry: &Geometry,
        parent: &Self,
        weights: &Weights,
    ) {
        let lanes = S::u64s::LEN;
        let (row, column) = (parent.queen.row % 64, parent.queen.column % 64);
        let diagonals = geometry.through(row, column);
        let mut best = S::u32s::splat(simd, u32::MAX);
        for (side, (own, across)) in [(row, column), (column, row)].into_iter().enumerate() {
            self.needy[side] = parent.needy[side] & !(1 << own);
            let (up, down) = (&diagonals[side][0][..64], &diagonals[side][1][..64]);
            for first in (0..64).step_by(lanes) {
                if first >= n {
                    break;
                }
                let attacked = load(simd, up, first) | load(simd, down, first) | 1 << across;
                let open = load(simd, &parent.open[side], first) & !attacked;
                open.store_slice(&mut self.open[side][first..][..lanes]);

                let factors: S::u32s = load(simd, &weights.factors, 64 * side + first).bitcast();
                let offsets = load(simd, &weights.offsets, 64 * side + first);
                let needy = S::mask64s::from_bitmask(simd, self.needy[side] >> first);
                let scores =
                    open.count_ones().bitcast::<S::u32s>() * factors + offsets.bitcast::<S::u32s>();
                best = best.min(
                    needy.select(scores.bitcast(), S::u64s::splat(simd, !0)).bitcast::<S::u32s>(),
                );
            }
        }
        self.branch_on(best.reduce_min() as usize % 128);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], first: usize) -> S::u64s {
    S::u64s::from_slice(simd, &words[first..][..S::u64s::LEN])
}
