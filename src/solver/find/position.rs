//! One position of the search in `fail_first.rs`, and the choice of the line to fill next.
//!
//! A *line* is a row or a column. A position holds the open squares twice, so that a few
//! vector operations close what a queen attacks and score every line:
//!
//! ```text
//!   lines 0 to 63      bit c of line r       is square (r, c) open?
//!   lines 64 to 127    bit r of line 64 + c  the same, by column
//! ```
//!
//! What the search's loop calls is `#[inline(always)]`, so that it is compiled for each back end.

use fearless_simd::prelude::*;

use super::geometry::Geometry;
use crate::board::{LineSet, MAX_LINES, Square, all_lines, members};

/// A row, or [`FIRST_COLUMN`] plus a column.
type LineIndex = usize;

const FIRST_COLUMN: LineIndex = MAX_LINES;
const ROWS_AND_COLUMNS: usize = 2 * MAX_LINES;

/// The two *sides* of a position: the indices of the arrays that hold one item for the rows,
/// and one for the columns.
const ROWS: usize = 0;
const COLUMNS: usize = 1;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Position {
    /// The open squares of each row, and of each column.
    open: [[LineSet; MAX_LINES]; 2],
    /// The rows, and the columns, that still need a queen.
    unfilled: [LineSet; 2],
    /// The line that this position branches on.
    pub line: LineIndex,
    /// The open squares of `line` that have not been tried.
    pub untried: LineSet,
    /// The square that is being tried.
    pub queen: Square,
}

/// How often each line has run out of open squares, in a form that is quick to score.
///
/// A line's score is `open squares × factor + offset`, which works out to
///
/// ```text
///   FORCED_SCORE + (open squares - 1) × factor + line
/// ```
///
/// So the lowest score belongs to a line with no open square if there is one, or else to a line
/// with only one. The factor shrinks as the line fails more often. It is a multiple
/// of 128, so that the lowest seven bits of a score say which line has it.
#[repr(C, align(64))]
pub struct Weights {
    /// Scores have 32 bits, but each takes a 64-bit lane, as a line's squares do. The high half
    /// of a lane has the factor 0 and the offset `u32::MAX`, so it never has the lowest score.
    factors: [u64; ROWS_AND_COLUMNS],
    offsets: [u64; ROWS_AND_COLUMNS],
    failures: [u32; ROWS_AND_COLUMNS],
}

/// Each line is scored as if it had already failed this often, so that one failure does not
/// change its score too much.
pub const ASSUMED_FAILURES: u32 = 4;

impl Weights {
    /// The score of line 0 when it has one open square. It is more than any factor.
    const FORCED_SCORE: u32 = 1 << 25;
    /// This is divided by a line's failures. It is large, so that rounding loses little.
    const SCALE: u32 = 1 << 18;
    /// When a line has this many failures, all lines' failures are halved, so that old ones count less.
    const MOST_FAILURES: u32 = 1 << 12;

    pub fn new() -> Self {
        let mut weights = Self { factors: [0; _], offsets: [0; _], failures: [0; _] };
        for line in 0..ROWS_AND_COLUMNS {
            weights.set_failures(line, 0);
        }
        weights
    }

    #[inline(always)]
    fn set_failures(&mut self, line: LineIndex, failures: u32) {
        const HIGH_HALF: u64 = u64::MAX << 32;
        let factor = Self::SCALE / (failures + ASSUMED_FAILURES) * ROWS_AND_COLUMNS as u32;
        let offset = Self::FORCED_SCORE - factor + line as u32;
        self.failures[line] = failures;
        self.factors[line] = u64::from(factor);
        self.offsets[line] = HIGH_HALF | u64::from(offset);
    }

    /// Records that `line` needed a queen and had no open square.
    #[inline(always)]
    pub fn add_failure(&mut self, line: LineIndex) {
        self.set_failures(line, self.failures[line] + 1);
        if self.failures[line] == Self::MOST_FAILURES {
            for line in 0..ROWS_AND_COLUMNS {
                self.set_failures(line, self.failures[line] / 2);
            }
        }
    }
}

impl Position {
    /// A board without queens, whose `rows` have these open squares.
    /// It branches on the line that has the fewest.
    pub fn new(rows: &[LineSet]) -> Self {
        let mut open = [[0; MAX_LINES]; 2];
        for (row, &columns) in rows.iter().enumerate() {
            open[ROWS][row] = columns;
            for column in members(columns) {
                open[COLUMNS][column] |= 1 << row;
            }
        }
        let unfilled = [all_lines(rows.len()); 2];
        let mut position = Self { open, unfilled, line: 0, untried: 0, queen: Square::new(0, 0) };
        let lines = (0..rows.len()).flat_map(|i| [i, FIRST_COLUMN + i]);
        let tightest = lines.min_by_key(|&line| position.open_squares(line).count_ones());
        position.branch_on(tightest.unwrap_or(0));
        position
    }

    #[inline(always)]
    pub fn open_squares(&self, line: LineIndex) -> LineSet {
        self.open[line / MAX_LINES][line % MAX_LINES]
    }

    #[inline(always)]
    fn branch_on(&mut self, line: LineIndex) {
        self.line = line;
        self.untried = self.open_squares(line);
    }

    /// Moves the queen to the square that this `bit` of `untried` stands for.
    #[inline(always)]
    pub fn try_square(&mut self, bit: usize) {
        self.untried ^= 1 << bit;
        self.queen = if self.line < FIRST_COLUMN {
            Square::new(self.line, bit)
        } else {
            Square::new(bit, self.line - FIRST_COLUMN)
        };
    }

    /// Becomes `parent` with its queen placed, and branches on the line with the lowest score.
    #[inline(always)]
    pub fn become_child_of<S: Simd>(
        &mut self,
        simd: S,
        parent: &Self,
        n: usize,
        geometry: &Geometry,
        weights: &Weights,
    ) {
        let lanes = S::u64s::LEN;
        // The `%` changes no value. It lets the compiler leave out the bounds checks.
        let row = parent.queen.row % MAX_LINES;
        let column = parent.queen.column % MAX_LINES;
        let diagonals = geometry.diagonals_through(row, column);
        let mut lowest_scores = S::u32s::splat(simd, u32::MAX);
        // First the rows, and then the columns. The queen fills one line of the side,
        // and closes the same bit of every line.
        let sides = [(row, column), (column, row)];
        for (side, (filled_line, closed_bit)) in sides.into_iter().enumerate() {
            self.unfilled[side] = parent.unfilled[side] & !(1 << filled_line);
            let rising = &diagonals[side][0][..MAX_LINES];
            let falling = &diagonals[side][1][..MAX_LINES];
            // Each pass takes one vector of lines, from the line `first` on.
            for first in (0..MAX_LINES).step_by(lanes) {
                if first >= n {
                    break;
                }
                let attacked =
                    load(simd, rising, first) | load(simd, falling, first) | 1 << closed_bit;
                let open = load(simd, &parent.open[side], first) & !attacked;
                open.store_slice(&mut self.open[side][first..][..lanes]);

                let first_line = MAX_LINES * side + first;
                let factors: S::u32s = load(simd, &weights.factors, first_line).bitcast();
                let offsets: S::u32s = load(simd, &weights.offsets, first_line).bitcast();
                let scores = open.count_ones().bitcast::<S::u32s>() * factors + offsets;

                // A line that has its queen gets the highest score, and so is not chosen.
                let unfilled = S::mask64s::from_bitmask(simd, self.unfilled[side] >> first);
                let scores = unfilled.select(scores.bitcast(), S::u64s::splat(simd, u64::MAX));
                lowest_scores = lowest_scores.min(scores.bitcast::<S::u32s>());
            }
        }
        self.branch_on(lowest_scores.reduce_min() as usize % ROWS_AND_COLUMNS);
    }
}

/// One vector of `words`, from the index `first` on.
#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], first: usize) -> S::u64s {
    S::u64s::from_slice(simd, &words[first..][..S::u64s::LEN])
}
