//! Lists an open board by searching for about one solution in eight.
//!
//! An *image* of a solution is one of its eight rotations and reflections. A solution has a queen
//! on each edge. In one of its images, the edge queen that is nearest to a corner is in the first
//! row, in column c from the left. So while the search has the first queen in column c, it may
//! block every edge square that is nearer than c to a corner. For c = 2:
//!
//! ```text
//!   . . Q . . . . .
//!   # . . . . . . #
//!   . . . . . . . .
//!         ...
//!   # . . . . . . #
//!   # # . . . . # #
//! ```
//!
//! The solutions that this leaves out are images of solutions that were found earlier. A list of
//! unique solutions does not need them. The full list stores each image in a *bucket*, chosen by its
//! first three queens, until the listing reaches that bucket. Only the solutions that start in the
//! left half are stored: the rest of the list is their mirror images, in reverse order.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;

use super::prefix::Prefix;
use super::units::{Batch, paths};
use crate::backend::Backend;
use crate::board::{Column, LineSet, Packed, Problem, Square, all_lines};
use crate::observer::{CONTINUE, Flow, Observer, Progress};
use crate::parallel::{Event, Pool};

/// The sizes for which [`list`] is used. Smaller boards are quick without it. At n = 16 the
/// stored solutions take 60 MB, and at n = 17 they would take over 400 MB.
pub const SIZES: RangeInclusive<usize> = 6..=Packed::MAX_N;

/// A bucket holds the solutions that have the same queens in this many first rows.
/// One bucket is one unit of work.
const BUCKET_ROWS: usize = 3;

/// How many bits of a [`Packed`] solution come after the rows that choose its bucket.
const BITS_AFTER_BUCKET: usize = 64 - 4 * BUCKET_ROWS;

/// How many buckets have the same first queen.
const BUCKETS_PER_COLUMN: usize = 1 << (4 * (BUCKET_ROWS - 1));

/// The list of a smaller board is finished before threads have started.
const MIN_THREADED_N: usize = 13;

/// More threads would only wait for the printer, and each one costs memory.
const MAX_THREADS: usize = 4;

/// A full bucket grows by a quarter, and by this many solutions more.
const MIN_BUCKET_GROWTH: usize = 64;

/// For a shorter bucket, the standard sort is faster than a radix sort.
const MIN_RADIX_SORT_LEN: usize = 200;

/// Returns a board to search for each first column in the left half, as a stack: column 0 is last.
pub fn starts(n: usize) -> Vec<Prefix> {
    (0..n.div_ceil(2)).rev().map(|column| start(n, column)).collect()
}

/// Returns the board that is drawn above, for c = `column`.
fn start(n: usize, column: Column) -> Prefix {
    let side_columns: LineSet = 1 | 1 << (n - 1);
    let mut open = vec![all_lines(n); n];
    for distance in 0..column {
        open[distance] &= !side_columns;
        open[n - 1 - distance] &= !side_columns;
    }
    let middle_columns = all_lines(n - 2 * column) << column;
    open[n - 1] &= middle_columns;
    Problem::close_attacked_squares(&mut open, Square::new(0, column));
    Prefix::empty(open)
}

/// Gives `observer` every solution of the open board, in order. `n` must be one of [`SIZES`].
pub fn list(n: usize, threads: usize, backend: Backend, observer: &mut impl Observer) -> Flow {
    let threads = if n < MIN_THREADED_N { 1 } else { threads.min(MAX_THREADS) };
    let buckets = Mutex::new(vec![Vec::new(); n.div_ceil(2) * BUCKETS_PER_COLUMN]);
    let mut left_half = Vec::new();
    // Images go only into the buckets of later columns, so one column's buckets can be done in parallel.
    for column in 0..n.div_ceil(2) {
        let start = start(n, column);
        let mut indices = column * BUCKETS_PER_COLUMN..(column + 1) * BUCKETS_PER_COLUMN;
        Pool::for_small_results(threads).run(
            |_| ControlFlow::Continue(indices.next()),
            |index, outlet| {
                let bucket = complete_bucket(index, &start, &buckets, backend);
                if bucket.is_empty() { CONTINUE } else { outlet.send(bucket) }
            },
            |event| {
                if let Event::Message(bucket) = event {
                    observer.solutions(n, &bucket)?;
                    if !is_middle(column, n) {
                        left_half.push(bucket);
                    }
                }
                observer.progress(Progress::default())
            },
        )?;
    }
    list_right_half(n, left_half, observer)
}

/// Gives `observer` the mirror images of `left_half`, in reverse order.
fn list_right_half(n: usize, left_half: Vec<Vec<Packed>>, observer: &mut impl Observer) -> Flow {
    for mut bucket in left_half.into_iter().rev() {
        bucket.reverse();
        for solution in &mut bucket {
            *solution = solution.mirrored(n);
        }
        observer.solutions(n, &bucket)?;
        observer.progress(Progress::default())?;
    }
    CONTINUE
}

/// Whether `column` is the middle one of a board with an odd size.
fn is_middle(column: Column, n: usize) -> bool {
    2 * column + 1 == n
}

/// Returns the index of the bucket for `solution`: 0x024 if it starts with columns 0, 2 and 4.
fn bucket_index(solution: Packed) -> usize {
    (solution.0 >> BITS_AFTER_BUCKET) as usize
}

/// Searches for the solutions that a bucket does not have yet, and stores their images in later
/// buckets. Takes the whole bucket out of `buckets`, and returns it sorted.
fn complete_bucket(
    index: usize,
    start: &Prefix,
    buckets: &Mutex<Vec<Vec<Packed>>>,
    backend: Backend,
) -> Vec<Packed> {
    let n = start.open.len();
    let found = search_bucket(index, start, backend);
    let images: Vec<_> = found.iter().map(|&solution| left_half_images(solution, n)).collect();

    let mut buckets = buckets.lock().expect("no worker panics");
    store_images(&mut buckets, images.as_flattened(), index / BUCKETS_PER_COLUMN, n);
    let mut bucket = std::mem::take(&mut buckets[index]);
    drop(buckets);

    bucket.reserve_exact(found.len());
    bucket.extend(found);
    sort(&mut bucket);
    // If two edge queens are equally near to a corner, the search finds several images of one
    // solution. Each of them then stores the same images.
    bucket.dedup();
    bucket.shrink_to_fit();
    bucket
}

/// Returns the solutions of `start` that belong in the bucket at `index`, in any order.
fn search_bucket(index: usize, start: &Prefix, backend: Backend) -> Vec<Packed> {
    let mut prefix = Prefix { rows: BUCKET_ROWS, ..start.clone() };
    let first_queens = Packed((index as u64) << BITS_AFTER_BUCKET);
    for (row, column) in first_queens.columns(BUCKET_ROWS).enumerate() {
        Problem::close_attacked_squares(&mut prefix.open, Square::new(row, column));
    }
    if prefix.has_closed_row() {
        return Vec::new();
    }
    let paths = paths(&prefix, usize::MAX, backend).expect("there is no limit to go over");
    Batch { prefix, paths }.packed()
}

/// Returns the three images that bring another edge to the top, each mirrored if it starts in the right half.
#[inline]
fn left_half_images(solution: Packed, n: usize) -> [Packed; 3] {
    solution.other_edges_on_top(n).map(|image| image.min(image.mirrored(n)))
}

/// Stores the `images` that start to the right of `current_column`. The search itself finds the others.
fn store_images(buckets: &mut [Vec<Packed>], images: &[Packed], current_column: Column, n: usize) {
    for &image in images {
        let first_column = bucket_index(image) / BUCKETS_PER_COLUMN;
        if first_column <= current_column {
            continue;
        }
        store(buckets, image);
        // The mirror image starts in the middle too, so `list_right_half` will not make it.
        if is_middle(first_column, n) {
            store(buckets, image.mirrored(n));
        }
    }
}

fn store(buckets: &mut [Vec<Packed>], solution: Packed) {
    let bucket = &mut buckets[bucket_index(solution)];
    // `push` alone would double a full bucket, and the list would need about 50% more memory.
    if bucket.len() == bucket.capacity() {
        bucket.reserve_exact(bucket.len() / 4 + MIN_BUCKET_GROWTH);
    }
    bucket.push(solution);
}

/// Sorts one bucket. A radix sort orders it by the three bytes (six rows) after the rows that all
/// its solutions share. Few solutions agree in those rows too, so an insertion sort does the rest.
fn sort(bucket: &mut Vec<Packed>) {
    if bucket.len() < MIN_RADIX_SORT_LEN {
        bucket.sort_unstable();
        return;
    }
    let mut sorted = vec![Packed(0); bucket.len()];
    // A radix sort takes the least significant byte first.
    for byte in [3, 2, 1] {
        sort_by_byte(bucket, &mut sorted, BITS_AFTER_BUCKET - 8 * byte);
        std::mem::swap(bucket, &mut sorted);
    }
    insertion_sort(bucket);
}

/// A counting sort: copies `from` into `to`, ordered by the byte at bit `shift`. Ties keep their order.
fn sort_by_byte(from: &[Packed], to: &mut [Packed], shift: usize) {
    let byte_of = |solution: Packed| (solution.0 >> shift) as usize % 256;
    let mut counts = [0; 256];
    for &solution in from {
        counts[byte_of(solution)] += 1;
    }
    let mut next_position = [0; 256];
    let mut total = 0;
    for (position, count) in next_position.iter_mut().zip(counts) {
        *position = total;
        total += count;
    }
    for &solution in from {
        let position = &mut next_position[byte_of(solution)];
        to[*position] = solution;
        *position += 1;
    }
}

fn insertion_sort(solutions: &mut [Packed]) {
    for end in 1..solutions.len() {
        let mut at = end;
        while at > 0 && solutions[at - 1] > solutions[at] {
            solutions.swap(at - 1, at);
            at -= 1;
        }
    }
}
