//! Finds every way to fill the last rows of a board, a vector of partial
//! placements at a time and with no branch on the data.
//!
//! Each row has a pile of partial placements. One step takes a vector of them
//! and puts each one's queen on its leftmost untried square:
//!
//! ```text
//!   pile of row r      [p q r s]  --+--> those with more squares to try go back
//!                                   |
//!   pile of row r + 1               +--> the new placements that are not dead ends
//! ```
//!
//! That loses the order, so each placement carries its path, by which the
//! finished ones can be sorted.

use fearless_simd::prelude::*;

use crate::board::LineSet;

/// The largest n: a row is one 32-bit lane.
pub const MAX_N: usize = 32;

/// The most rows: a path has four bits for each.
pub const MAX_ROWS: usize = 16;

/// The last rows of a solution. From the top, four bits say for each row which
/// of the columns that were free at the start it takes.
pub type Path = u64;

/// A pile is worked on once it has this many, so that vectors are mostly full.
const BATCH: usize = 128;

/// Under a batch, then a batch more, and room for a vector's overhang.
const CAPACITY: usize = 2 * BATCH + 16;

// The fields of a partial placement. The first three are the squares of its
// row that are attacked along a column and along either diagonal.
const COLUMNS: usize = 0;
const LEFTWARDS: usize = 1;
const RIGHTWARDS: usize = 2;
const UNTRIED: usize = 3;
const PATH_HIGH: usize = 4;
const PATH_LOW: usize = 5;

#[derive(Clone)]
#[repr(C, align(64))]
struct Pile {
    fields: [[u32; CAPACITY]; 6],
    len: usize,
}

pub struct Sweep(Vec<Pile>);

impl Sweep {
    pub fn new() -> Self {
        Self(vec![Pile { fields: [[0; _]; _], len: 0 }; MAX_ROWS + 1])
    }

    /// The paths through `rows`, which hold the open squares of the last
    /// rows, all among the `free` columns. `None` if there are more than `most`.
    pub fn paths<S: Simd>(
        &mut self,
        simd: S,
        rows: &[LineSet],
        free: LineSet,
        most: usize,
    ) -> Option<Vec<Path>> {
        let piles = &mut self.0[..=rows.len()];
        piles.iter_mut().for_each(|pile| pile.len = 0);
        piles[0].fields.iter_mut().for_each(|field| field[0] = 0);
        (piles[0].fields[UNTRIED][0], piles[0].len) = (rows[0] as u32, usize::from(rows[0] != 0));

        let outlooks: [_; MAX_ROWS] = std::array::from_fn(|row| Outlook::new(rows, row));
        let mut paths = Vec::new();
        // The deepest full pile comes first, so that none overflows.
        let next = |piles: &[Pile]| {
            piles
                .iter()
                .rposition(|p| p.len >= BATCH)
                .or_else(|| piles.iter().position(|p| p.len > 0))
        };
        while let Some(row) = next(piles) {
            match &mut piles[row..] {
                [pile, below, ..] => {
                    step(simd, pile, below, row, &outlooks[row], free as u32);
                }
                finished => {
                    let Pile { fields, len } = &mut finished[0];
                    let halves =
                        fields[PATH_HIGH].iter().zip(&fields[PATH_LOW]).take(std::mem::take(len));
                    paths.extend(
                        halves.map(|(&high, &low)| Path::from(high) << 32 | Path::from(low)),
                    );
                    if paths.len() > most {
                        return None;
                    }
                }
            }
        }

        Some(paths)
    }
}

/// What shows a dead end early, once a row has its queen.
struct Outlook {
    /// Some later rows, the next one last: how far down each is, and its open squares. `None` is past the board.
    rows: [Option<(u32, u32)>; 4],
    /// The columns that no later row can take, but an earlier one could.
    due: u32,
}

impl Outlook {
    fn new(rows: &[LineSet], row: usize) -> Self {
        let later = rows.get(row + 1..).unwrap_or_default();
        let ahead =
            |distance: usize| later.get(distance).map(|&open| (distance as u32, open as u32));
        let columns =
            |rows: &[LineSet]| rows.iter().fold(0, |columns, &open| columns | open as u32);
        Self {
            rows: [later.len().saturating_sub(1), 2, 1, 0].map(ahead),
            due: columns(rows) & !columns(later),
        }
    }
}

/// Moves up to a batch of `pile` on by one square.
#[inline(never)]
fn step<S: Simd>(
    simd: S,
    pile: &mut Pile,
    below: &mut Pile,
    row: usize,
    outlook: &Outlook,
    free: u32,
) {
    simd.vectorize(
        #[inline(always)]
        move || {
            let lanes = S::u32s::LEN;
            let (start, end) = (pile.len.saturating_sub(BATCH), pile.len);
            let (mut kept, mut made) = (start, below.len);
            // Lanes past the end get nothing to try.
            S::u32s::splat(simd, 0).store_slice(&mut pile.fields[UNTRIED][end..][..lanes]);
            // A row past the last always has a square.
            let ahead = outlook
                .rows
                .map(|row| row.map_or((0, 0, 1), |(distance, open)| (distance, open, 0)));
            let due = outlook.due;
            let (shift, high) = (28 - 4 * (row as u32 % 8), if row < 8 { !0 } else { 0 });
            for first in (start..end).step_by(lanes) {
                let mut parent = [S::u32s::splat(simd, 0); 6];
                for (field, values) in parent.iter_mut().zip(&pile.fields) {
                    *field = S::u32s::from_slice(simd, &values[first..][..lanes]);
                }
                let queen = parent[UNTRIED] & !(parent[UNTRIED] - 1);
                parent[UNTRIED] ^= queen;

                let mut child = parent;
                child[COLUMNS] |= queen;
                child[LEFTWARDS] = (parent[LEFTWARDS] | queen) >> 1;
                child[RIGHTWARDS] = (parent[RIGHTWARDS] | queen) << 1;
                let rank = ((queen - 1) & free).count_ones() << shift;
                child[PATH_HIGH] |= rank & high;
                child[PATH_LOW] |= rank & !high;
                let mut least = queen;
                for (distance, open, beyond) in ahead {
                    let attacked = child[COLUMNS]
                        | child[LEFTWARDS] >> distance
                        | child[RIGHTWARDS] << distance;
                    child[UNTRIED] = !attacked & open | beyond;
                    least = least.min(child[UNTRIED]);
                }
                let is_alive = least.simd_ne(0) & (!child[COLUMNS] & due).simd_eq(0);
                kept = push::<S>(pile, kept, parent, parent[UNTRIED].simd_ne(0));
                made = push::<S>(below, made, child, is_alive);
            }
            (pile.len, below.len) = (kept, made);
        },
    );
}

/// Writes the `chosen` lanes to `pile` from `len` on, and returns where they end.
#[inline(always)]
fn push<S: Simd>(pile: &mut Pile, len: usize, fields: [S::u32s; 6], chosen: S::mask32s) -> usize {
    for (field, values) in fields.iter().zip(&mut pile.fields) {
        field.compress(chosen).store_slice(&mut values[len..][..S::u32s::LEN]);
    }
    len + chosen.to_bitmask().count_ones() as usize
}
