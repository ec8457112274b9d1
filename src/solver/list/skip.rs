//! Gets past the first solutions of a listing by counting them.
//!
//! Counting the solutions of several columns of a row takes little longer than counting those of
//! one. So for each row, a quick estimate guesses how many columns can be skipped, and one count checks it.
//!
//! ```text
//!   to skip 700     row 0:  [     550, in one count     ]  [ about 400 ]  [ ... ]
//!                   row 1:                                 [ 90 ] [ about 110 ] [ ... ]
//!                                                                 ^ the listing drops 60 here
//! ```

use std::ops::ControlFlow::{self, Continue};

use super::prefix::Prefix;
use crate::board::{Column, LineSet, all_lines, members, mirrored};

/// A branch with no more rows than this is listed in about a millisecond, so it is not counted.
const MAX_ROWS_LISTED: usize = 11;

/// The estimate's sample grows with the skip, so that it always costs little beside the count.
const SKIPPED_PER_SAMPLE: u128 = 2000;
const MIN_SAMPLES: u128 = 500;
const MAX_SAMPLES: u128 = 60_000;

const EVEN_COLUMNS: LineSet = 0x5555_5555_5555_5555;

/// `count(open, to_skip)` returns the number of solutions on the `open` squares. It returns
/// `None` if counting them would be slower than listing and dropping `to_skip` solutions.
pub type Counter<'a> = &'a mut dyn FnMut(&[LineSet], u128) -> ControlFlow<(), Option<u128>>;

/// Removes from the `waiting` stack the branches whose solutions are all among the first `skip`.
/// Returns how many solutions those branches had. The listing must drop the rest itself.
pub fn branches(waiting: &mut Vec<Prefix>, skip: u128, count: Counter) -> ControlFlow<(), u128> {
    let mut to_skip = skip;
    while to_skip > 0 {
        let Some(mut prefix) = waiting.pop_if(|top| top.rows_left() > MAX_ROWS_LISTED) else {
            break;
        };
        let Some(skipped) = skippable_columns(&prefix, to_skip, count)? else {
            waiting.push(prefix);
            break;
        };
        to_skip -= skipped.solutions;
        prefix.open[prefix.rows] &= !skipped.columns;
        enter_first_column(&prefix, waiting);
    }
    Continue(skip - to_skip)
}

/// Puts `prefix` back on the stack in two parts. On top is the longer prefix with a queen in the
/// first open column of the next row. Under that is `prefix` without that column.
fn enter_first_column(prefix: &Prefix, waiting: &mut Vec<Prefix>) {
    if let Some(first) = members(prefix.open[prefix.rows]).next() {
        waiting.push(prefix.within(!(1 << first)));
        prefix.within(1 << first).branch_onto(waiting);
    }
}

/// Some columns of a prefix's next row, and how many solutions have their queen in one of them.
#[derive(Default)]
struct CountedColumns {
    columns: LineSet,
    solutions: u128,
}

/// Returns leftmost columns of the next row that have at most `to_skip` solutions together.
/// That may be no column at all. Returns `None` if listing is faster than counting.
fn skippable_columns(
    prefix: &Prefix,
    to_skip: u128,
    count: Counter,
) -> ControlFlow<(), Option<CountedColumns>> {
    let mut columns = guess_columns(prefix, to_skip);
    let Some(mut solutions) = count_columns(prefix, columns, to_skip, count)? else {
        return Continue(None);
    };
    // If the guess has too many columns, give them back from the right.
    while solutions > to_skip {
        let rightmost = 1 << columns.ilog2();
        if rightmost == columns {
            return Continue(Some(CountedColumns::default()));
        }
        let Some(in_rightmost) = count_columns(prefix, rightmost, to_skip, count)? else {
            return Continue(Some(CountedColumns::default()));
        };
        columns ^= rightmost;
        solutions -= in_rightmost;
    }
    Continue(Some(CountedColumns { columns, solutions }))
}

/// Counts the solutions of `prefix` whose next queen is in one of `columns`.
/// Returns `None` if listing is faster than counting.
fn count_columns(
    prefix: &Prefix,
    columns: LineSet,
    to_skip: u128,
    count: Counter,
) -> ControlFlow<(), Option<u128>> {
    if columns == 0 {
        return Continue(Some(0));
    }
    let n = prefix.open.len();
    let is_open_below_first_row = prefix.open[1..].iter().all(|&row| row == all_lines(n));
    if is_open_below_first_row {
        return count_first_row_columns(n, columns, to_skip, count);
    }
    let mut open = prefix.open.clone();
    open[prefix.rows] = columns;
    count(&open, to_skip)
}

/// The same as [`count_columns`], for the first row of an open board. There a column and its
/// mirror image have equally many solutions, so a quicker count can give the same number.
fn count_first_row_columns(
    n: usize,
    columns: LineSet,
    to_skip: u128,
    count: Counter,
) -> ControlFlow<(), Option<u128>> {
    if columns == 0 {
        return Continue(Some(0));
    }
    let mut open = vec![all_lines(n); n];
    let other_columns = all_lines(n) ^ columns;

    // The whole board has all eight symmetries, so it is quicker to count than any part of it.
    let is_exactly_half = other_columns == mirrored(columns, n);
    if is_exactly_half {
        let total = count(&open, to_skip)?;
        return Continue(total.map(|total| total / 2));
    }
    let is_more_than_half = columns.count_ones() > other_columns.count_ones();
    if is_more_than_half {
        let Some(total) = count(&open, to_skip)? else {
            return Continue(None);
        };
        let in_other_columns = count_first_row_columns(n, other_columns, to_skip, count)?;
        return Continue(in_other_columns.map(|others| total - others));
    }

    open[0] = columns;
    if columns & mirrored(columns, n) == 0 {
        // Replace each odd column by its mirror image. For even n the row then has squares of
        // one colour only, which halves the work of the colour split.
        open[0] = columns & EVEN_COLUMNS | mirrored(columns & !EVEN_COLUMNS, n);
    }
    count(&open, to_skip)
}

/// Returns the leftmost columns of the next row that seem to have at most `to_skip` solutions together.
///
/// It searches breadth first, and in each row keeps only an evenly spaced sample of the
/// placements. At the end, the sample is in lexicographic order. For n up to 32.
fn guess_columns(prefix: &Prefix, to_skip: u128) -> LineSet {
    let max_samples = (to_skip / SKIPPED_PER_SAMPLE).clamp(MIN_SAMPLES, MAX_SAMPLES) as usize;
    let mut sample = vec![Placement::default()];
    let mut solutions_per_sample = 1.0;
    for &open in &prefix.open[prefix.rows..] {
        let extensions: usize =
            sample.iter().map(|placement| placement.safe(open).count_ones() as usize).sum();
        // The step is rounded up to an odd number, so it is never 0.
        let step = extensions.div_ceil(max_samples) | 1;
        sample = extend_sample(&sample, open, step);
        solutions_per_sample *= step as f64;
    }
    let next_row = prefix.open[prefix.rows];
    let samples_skipped = (to_skip as f64 / solutions_per_sample) as usize;
    match sample.get(samples_skipped) {
        Some(first_listed) => {
            let columns_to_its_left = LineSet::from(first_listed.first_queen) - 1;
            next_row & columns_to_its_left
        }
        None => next_row,
    }
}

/// Of all the ways to add a queen to `sample` on one of the `open` squares, returns every `step`-th.
fn extend_sample(sample: &[Placement], open: LineSet, step: usize) -> Vec<Placement> {
    let choices = sample
        .iter()
        .flat_map(|placement| members(placement.safe(open)).map(move |column| (placement, column)));
    choices.step_by(step).map(|(placement, column)| placement.with_queen(column)).collect()
}

/// Queens on some rows below a prefix. Each field has a bit for each column.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// The queen in the first row below the prefix, or 0 if there is none yet.
    first_queen: u32,
    /// The squares of the next row that are attacked along a column, and along each diagonal.
    columns: u32,
    leftwards: u32,
    rightwards: u32,
}

impl Placement {
    /// Returns the `open` squares of the next row that no queen attacks.
    fn safe(&self, open: LineSet) -> LineSet {
        open & !LineSet::from(self.columns | self.leftwards | self.rightwards)
    }

    fn with_queen(&self, column: Column) -> Self {
        let queen = 1 << column;
        Self {
            first_queen: if self.first_queen == 0 { queen } else { self.first_queen },
            columns: self.columns | queen,
            leftwards: (self.leftwards | queen) >> 1,
            rightwards: (self.rightwards | queen) << 1,
        }
    }
}
