//! Gets past the first solutions of a listing by counting them.
//!
//! A count of several columns of a row takes little longer than that of one. So for each
//! row, a quick estimate guesses how many columns can be passed, and one count checks it.
//!
//! ```text
//!   to skip 700     row 0:  [     550, in one count     ]  [ about 400 ]  [ ... ]
//!                   row 1:                                 [ 90 ] [ about 110 ] [ ... ]
//!                                                                 ^ the listing drops 60 here
//! ```

use std::ops::ControlFlow::{self, Continue};

use super::prefix::Prefix;
use crate::board::{LineSet, all_lines, members, mirrored};

/// A branch with no more rows than this is listed in about a millisecond.
const FEWEST_ROWS_COUNTED: usize = 11;

/// What is asked of some open squares: their number of solutions, unless finding that out
/// would be slower than listing and dropping so many.
pub type CountOf<'a> = &'a mut dyn FnMut(&[LineSet], u128) -> ControlFlow<(), Option<u128>>;

/// Takes branches off the `waiting` stack while their solutions are all among the first
/// `skip`. Returns how many solutions went with them.
pub fn branches(waiting: &mut Vec<Prefix>, skip: u128, count: CountOf) -> ControlFlow<(), u128> {
    let mut left = skip;
    while let Some(mut prefix) =
        waiting.pop_if(|top| left > 0 && top.rows_left() > FEWEST_ROWS_COUNTED)
    {
        let mut passed = guess(&prefix, left);
        if passed != 0 {
            let Some(mut solutions) = count_columns(&prefix, passed, left, count)? else {
                waiting.push(prefix);
                break;
            };
            while solutions > left {
                let last = 1 << passed.ilog2();
                let too_many =
                    if last == passed { None } else { count_columns(&prefix, last, left, count)? };
                (passed, solutions) =
                    too_many.map_or((0, 0), |too_many| (passed ^ last, solutions - too_many));
            }
            left -= solutions;
        }
        prefix.open[prefix.rows] ^= passed;
        if let Some(first) = members(prefix.open[prefix.rows]).next() {
            let branch = prefix.within(1 << first);
            waiting.push(prefix.within(!(1 << first)));
            branch.branch_onto(waiting);
        }
    }
    Continue(skip - left)
}

/// The solutions whose next queen is on one of `columns`. On an open board, a first
/// queen and its mirror image have equally many.
fn count_columns(
    prefix: &Prefix,
    mut columns: LineSet,
    most: u128,
    count: CountOf,
) -> ControlFlow<(), Option<u128>> {
    const EVEN: LineSet = LineSet::MAX / 3;
    let n = prefix.open.len();
    let mirror = |columns| mirrored(columns, n);
    let mut open = prefix.open.clone();
    if columns == 0 {
        return Continue(Some(0));
    } else if open[1..].iter().all(|&row| row == all_lines(n)) {
        let others = all_lines(n) ^ columns;
        if others.count_ones() < columns.count_ones() || others == mirror(columns) {
            // The whole board has all its symmetries, which makes it quicker than any part.
            let Some(total) = count(&vec![all_lines(n); n], most)? else { return Continue(None) };
            if others == mirror(columns) {
                return Continue(Some(total / 2));
            }
            return Continue(
                count_columns(prefix, others, most, count)?.map(|others| total - others),
            );
        } else if columns & mirror(columns) == 0 {
            // A row with squares of one colour halves the colour split's work.
            columns = columns & EVEN | mirror(columns & !EVEN);
        }
    }
    open[prefix.rows] = columns;
    count(&open, most)
}

/// A start of a solution: its column on the row in question, and what it attacks on the next row.
#[derive(Clone, Copy, Default)]
struct Start {
    first: u32,
    columns: u32,
    left: u32,
    right: u32,
}

/// The leftmost columns of the next row that seem to have at most `most` solutions between them.
///
/// It searches breadth first, and keeps an even sample of each row's starts. For n up to 32.
fn guess(prefix: &Prefix, most: u128) -> LineSet {
    let width = (most / 2000).clamp(500, 60_000) as usize;
    let mut starts = vec![Start::default()];
    let mut weight = 1.0;
    for (depth, &open) in prefix.open[prefix.rows..].iter().enumerate() {
        let safe = |start: &Start| open & !LineSet::from(start.columns | start.left | start.right);
        let all: usize = starts.iter().map(|start| safe(start).count_ones() as usize).sum();
        let step = all.div_ceil(width) | 1;
        let extended = starts
            .iter()
            .flat_map(|start| members(safe(start)).map(move |column| (start, 1 << column)));
        starts = Vec::from_iter(extended.step_by(step).map(|(start, queen)| Start {
            first: if depth == 0 { queen } else { start.first },
            columns: start.columns | queen,
            left: (start.left | queen) >> 1,
            right: (start.right | queen) << 1,
        }));
        weight *= step as f64;
    }
    let beyond = starts.get((most as f64 / weight) as usize);
    prefix.open[prefix.rows] & beyond.map_or(LineSet::MAX, |start| LineSet::from(start.first) - 1)
}
