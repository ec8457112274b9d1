//! Finds every way to fill the last rows of a board, a vector of partial
//! placements at a time and with no branch on the data.
//!
//! Each row has a stack of partial placements. One step takes a vector of them
//! and puts each one's queen on its leftmost untried square:
//!
//! ```text
//!   stack of row r     [p q r s]  --+--> those with more squares to try go back
//!                                   |
//!   stack of row r + 1              +--> the new placements that are not dead ends
//! ```
//!
//! This loses the lexicographic order. So each placement carries its [`Path`], and the
//! caller sorts the finished ones by it.

use fearless_simd::prelude::*;

use crate::board::LineSet;

/// The largest n: a row is one 32-bit lane.
pub const MAX_N: usize = 32;

/// The most rows: a path has four bits for each.
pub const MAX_ROWS: usize = 16;

/// The queens in the last rows of a solution. Each row has four bits, and the first row has the
/// highest. They hold the rank of the queen's column among the `free` columns: if columns 2, 5
/// and 9 are free, a queen in column 9 is stored as 2.
pub type Path = u64;

/// A stack is worked on when it has this many placements, so that vectors are mostly full.
const BATCH: usize = 128;

/// The lanes of the widest vector.
const MAX_LANES: usize = 16;

/// A stack has less than a batch before a step, and the step adds at most a batch. A write is
/// always a whole vector, so it may reach past the last placement.
const CAPACITY: usize = 2 * BATCH + MAX_LANES;

// The fields of a partial placement. The first three are the squares of its
// row that are attacked along a column and along either diagonal. Then come the safe squares
// that are still to try, and the two halves of the path.
const COLUMNS: usize = 0;
const LEFTWARDS: usize = 1;
const RIGHTWARDS: usize = 2;
const UNTRIED: usize = 3;
const PATH_HIGH: usize = 4;
const PATH_LOW: usize = 5;
const FIELDS: usize = 6;

/// Each 32-bit half of a path holds this many rows.
const ROWS_PER_HALF: usize = 8;

/// The partial placements whose next queen goes in the same row. Each field has its own array,
/// so that one load reads that field of several placements.
#[derive(Clone)]
#[repr(C, align(64))]
struct Stack {
    fields: [[u32; CAPACITY]; FIELDS],
    len: usize,
}

impl Stack {
    /// Makes this the first row's stack: one placement with no queen, and the `open` squares to try.
    fn start(&mut self, open: LineSet) {
        for field in &mut self.fields {
            field[0] = 0;
        }
        self.fields[UNTRIED][0] = open as u32;
        self.len = if open == 0 { 0 } else { 1 };
    }

    /// Empties the stack, and adds the path of each placement to `paths`.
    #[inline]
    fn move_paths_to(&mut self, paths: &mut Vec<Path>) {
        let halves = self.fields[PATH_HIGH][..self.len].iter().zip(&self.fields[PATH_LOW]);
        paths.extend(halves.map(|(&high, &low)| Path::from(high) << 32 | Path::from(low)));
        self.len = 0;
    }
}

/// The memory of the search, which is used again for each unit of work.
pub struct Sweep {
    /// One stack for each row, and one more for the finished placements.
    stacks: Vec<Stack>,
}

impl Sweep {
    pub fn new() -> Self {
        Self { stacks: vec![Stack { fields: [[0; _]; _], len: 0 }; MAX_ROWS + 1] }
    }

    /// Returns every way to put a queen in each of `rows`, or `None` if there are more than `max_paths`.
    /// `rows` holds the open squares of the last rows. They must all be in the `free` columns.
    pub fn paths<S: Simd>(
        &mut self,
        simd: S,
        rows: &[LineSet],
        free: LineSet,
        max_paths: usize,
    ) -> Option<Vec<Path>> {
        let stacks = &mut self.stacks[..=rows.len()];
        for stack in stacks.iter_mut() {
            stack.len = 0;
        }
        stacks[0].start(rows[0]);

        let lookaheads: [_; MAX_ROWS] = std::array::from_fn(|row| Lookahead::new(rows, row));
        let mut paths = Vec::new();
        while let Some(row) = next_row(stacks) {
            if let [stack, below, ..] = &mut stacks[row..] {
                step(simd, stack, below, row, &lookaheads[row], free as u32);
            } else {
                stacks[row].move_paths_to(&mut paths);
                if paths.len() > max_paths {
                    return None;
                }
            }
        }
        Some(paths)
    }
}

/// Chooses the stack to work on. The deepest one with a full batch comes first, so that none
/// overflows. If none has a full batch, it is the first one that is not empty.
#[inline(always)]
fn next_row(stacks: &[Stack]) -> Option<usize> {
    let deepest_full = stacks.iter().rposition(|stack| stack.len >= BATCH);
    deepest_full.or_else(|| stacks.iter().position(|stack| stack.len > 0))
}

/// What to test after a row gets its queen, to notice a dead end early.
struct Lookahead {
    /// Rows that must still have a safe square: the last row of the board, and the next three.
    /// The next row comes last, so that `step` ends with that row's safe squares.
    rows: [LaterRow; 4],
    /// The columns that must have a queen by now, because no later row has an open square in them.
    needed_columns: u32,
}

#[derive(Clone, Copy)]
struct LaterRow {
    /// How far this row is below the next row.
    distance: u32,
    open: u32,
    /// 1 for a row past the end of the board, so that it never looks like a dead end. Otherwise 0.
    always_safe: u32,
}

impl Lookahead {
    fn new(rows: &[LineSet], row: usize) -> Self {
        let later = rows.get(row + 1..).unwrap_or_default();
        let later_row = |distance: usize| match later.get(distance) {
            Some(&open) => {
                LaterRow { distance: distance as u32, open: open as u32, always_safe: 0 }
            }
            None => LaterRow { distance: 0, open: 0, always_safe: 1 },
        };
        let last = later.len().saturating_sub(1);
        Self {
            rows: [last, 2, 1, 0].map(later_row),
            needed_columns: open_columns(rows) & !open_columns(later),
        }
    }
}

/// Returns the columns that have an open square in any of `rows`.
fn open_columns(rows: &[LineSet]) -> u32 {
    rows.iter().fold(0, |columns, &open| columns | open as u32)
}

/// Tries one more square for each placement in the top batch of `stack`. A placement (the parent)
/// stays if it has more squares to try. The new placement (the child) goes to `below`, unless it is a dead end.
#[inline(never)]
fn step<S: Simd>(
    simd: S,
    stack: &mut Stack,
    below: &mut Stack,
    row: usize,
    lookahead: &Lookahead,
    free: u32,
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let lanes = S::u32s::LEN;
            let (start, end) = (stack.len.saturating_sub(BATCH), stack.len);
            let mut parents_end = start;
            let mut children_end = below.len;
            // Lanes past the end get nothing to try.
            S::u32s::splat(simd, 0).store_slice(&mut stack.fields[UNTRIED][end..][..lanes]);
            let Lookahead { rows: later_rows, needed_columns } = *lookahead;
            // Where this row's four bits go in a path.
            let shift = (28 - 4 * (row % ROWS_PER_HALF)) as u32;
            let in_high_half = if row < ROWS_PER_HALF { u32::MAX } else { 0 };
            for first in (start..end).step_by(lanes) {
                let mut parent = [S::u32s::splat(simd, 0); FIELDS];
                for (field, values) in parent.iter_mut().zip(&stack.fields) {
                    *field = S::u32s::from_slice(simd, &values[first..][..lanes]);
                }
                // The lowest set bit is the leftmost square.
                let queen = parent[UNTRIED] & !(parent[UNTRIED] - 1);
                parent[UNTRIED] ^= queen;

                let mut child = parent;
                child[COLUMNS] |= queen;
                child[LEFTWARDS] = (parent[LEFTWARDS] | queen) >> 1;
                child[RIGHTWARDS] = (parent[RIGHTWARDS] | queen) << 1;
                let rank = ((queen - 1) & free).count_ones() << shift;
                child[PATH_HIGH] |= rank & in_high_half;
                child[PATH_LOW] |= rank & !in_high_half;

                // The least of several sets is 0 if any one of them is empty.
                let mut least = queen;
                for LaterRow { distance, open, always_safe } in later_rows {
                    let attacked = child[COLUMNS]
                        | child[LEFTWARDS] >> distance
                        | child[RIGHTWARDS] << distance;
                    child[UNTRIED] = !attacked & open | always_safe;
                    least = least.min(child[UNTRIED]);
                }
                let is_alive = least.simd_ne(0) & (!child[COLUMNS] & needed_columns).simd_eq(0);
                parents_end = push::<S>(stack, parents_end, parent, parent[UNTRIED].simd_ne(0));
                children_end = push::<S>(below, children_end, child, is_alive);
            }
            stack.len = parents_end;
            below.len = children_end;
        },
    );
}

/// Writes the `chosen` lanes to `stack` from `len` on, and returns where they end.
#[inline(always)]
fn push<S: Simd>(
    stack: &mut Stack,
    len: usize,
    fields: [S::u32s; FIELDS],
    chosen: S::mask32s,
) -> usize {
    for (field, values) in fields.iter().zip(&mut stack.fields) {
        field.compress(chosen).store_slice(&mut values[len..][..S::u32s::LEN]);
    }
    len + chosen.to_bitmask().count_ones() as usize
}
