//! Lists an open board by searching for about one solution in eight.
//!
//! A solution has a queen on each edge. Turn it so that the one nearest to a corner is in
//! the first row, in column c from the left. So while the search has the first queen in column c,
//! it may block every edge square that is nearer than c to a corner. For c = 2:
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
//! What that leaves out are images of solutions that were found earlier. A list of classes needs
//! none of those. A full list files each image under its first rows until its turn comes. Only the left
//! half is kept, for the right half is its mirror image, backwards.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;

use super::prefix::Prefix;
use super::units::{Batch, paths};
use crate::backend::Backend;
use crate::board::{LineSet, Packed, Problem, Square, all_lines};
use crate::observer::{CONTINUE, Flow, Observer, Progress};
use crate::parallel::{Event, Pool};

/// For each first column of the left half, what is left to search. The leftmost is last.
pub fn starts(n: usize) -> Vec<Prefix> {
    let start = |c: usize| {
        let sides: LineSet = 1 | 1 << (n - 1);
        let mut open = Vec::from_iter(
            (0..n).map(|row| all_lines(n) & if row.min(n - 1 - row) < c { !sides } else { !0 }),
        );
        open[n - 1] &= all_lines(n - 2 * c) << c;
        Problem::settle(&mut open, Square::new(0, c));
        Prefix::empty(open)
    };
    (0..n.div_ceil(2)).rev().map(start).collect()
}

/// A shelf has the solutions with the same queens in so many first rows. It is a unit of work.
const ROWS_SHELVED: usize = 3;
const SHELVES_A_COLUMN: usize = 1 << (4 * (ROWS_SHELVED - 1));

/// Smaller boards need no help, and the left half of a larger one's list would take over 400 MB. At n = 16 it takes 60.
pub const SIZES: RangeInclusive<usize> = 6..=Packed::MAX_N;

/// A shorter list is done before threads have started.
const LEAST_THREADED_N: usize = 13;

/// More would only wait for the printer, and each costs memory.
const MOST_THREADS: usize = 4;

fn shelf_of(solution: Packed) -> usize {
    (solution.0 >> (64 - 4 * ROWS_SHELVED)) as usize
}

pub fn list(n: usize, threads: usize, backend: Backend, observer: &mut impl Observer) -> Flow {
    let shelves = Mutex::new(vec![Vec::new(); n.div_ceil(2) * SHELVES_A_COLUMN]);
    let mut left_half = Vec::new();
    // Images go only to later columns, so the shelves of one column can be done side by side.
    for (column, start) in starts(n).iter().rev().enumerate() {
        let mut numbers = column * SHELVES_A_COLUMN..(column + 1) * SHELVES_A_COLUMN;
        Pool::for_small_results(if n < LEAST_THREADED_N { 1 } else { threads.min(MOST_THREADS) })
            .run(
            |_| ControlFlow::Continue(numbers.next()),
            |number, outlet| {
                let shelf = complete(number, start, &shelves, backend);
                if shelf.is_empty() { CONTINUE } else { outlet.send(shelf) }
            },
            |event| {
                if let Event::Message(shelf) = event {
                    observer.solutions(n, &shelf)?;
                    left_half.extend((column < n / 2).then_some(shelf));
                }
                observer.progress(Progress::default())
            },
        )?;
    }
    for mut shelf in left_half.into_iter().rev() {
        shelf.reverse();
        shelf.iter_mut().for_each(|solution| *solution = solution.mirrored(n));
        observer.solutions(n, &shelf)?;
        observer.progress(Progress::default())?;
    }
    CONTINUE
}

/// Searches for what one shelf lacks, files the images of that, and returns the whole shelf in order.
fn complete(
    number: usize,
    start: &Prefix,
    shelves: &Mutex<Vec<Vec<Packed>>>,
    backend: Backend,
) -> Vec<Packed> {
    let n = start.open.len();
    let mut prefix = Prefix { rows: ROWS_SHELVED, ..start.clone() };
    for (row, column) in
        Packed((number as u64) << (64 - 4 * ROWS_SHELVED)).columns(ROWS_SHELVED).enumerate()
    {
        Problem::settle(&mut prefix.open, Square::new(row, column));
    }
    let paths = (!prefix.open.contains(&0)).then(|| paths(&prefix, usize::MAX, backend)).flatten();
    let found = paths.map_or(Vec::new(), |paths| Batch { prefix, paths }.packed());
    let images = Vec::from_iter(
        found
            .iter()
            .map(|solution| solution.other_sides(n).map(|image| image.min(image.mirrored(n)))),
    );

    let mut shelves = shelves.lock().expect("no worker panics");
    // The search itself finds those with the same first column.
    for &image in images
        .as_flattened()
        .iter()
        .filter(|&&image| shelf_of(image) / SHELVES_A_COLUMN > number / SHELVES_A_COLUMN)
    {
        file(&mut shelves, image);
        // Both mirror images of a solution that starts in the middle belong to the left half.
        if 2 * (shelf_of(image) / SHELVES_A_COLUMN) + 1 == n {
            file(&mut shelves, image.mirrored(n));
        }
    }
    let mut shelf = std::mem::take(&mut shelves[number]);
    drop(shelves);
    shelf.reserve_exact(found.len());
    shelf.extend(found);
    sort(&mut shelf);
    // Where edge queens tie, several that were found have the same images.
    shelf.dedup();
    shelf.shrink_to_fit();
    shelf
}

fn file(shelves: &mut [Vec<Packed>], solution: Packed) {
    let shelf = &mut shelves[shelf_of(solution)];
    // To double it would take half as much memory again.
    if shelf.len() == shelf.capacity() {
        shelf.reserve_exact(shelf.len() / 4 + 64);
    }
    shelf.push(solution);
}

/// Sorts one shelf by a radix sort on the six rows after those that they share.
/// Few agree in those too, so an insertion sort does the rest.
fn sort(from: &mut Vec<Packed>) {
    if from.len() < 200 {
        return from.sort_unstable();
    }
    let mut to = vec![Packed(0); from.len()];
    for pair in [3, 2, 1] {
        let digit =
            |solution: &Packed| (solution.0 >> (64 - 4 * ROWS_SHELVED - 8 * pair)) as usize % 256;
        let mut next = [0; 256];
        from.iter().for_each(|solution| next[digit(solution)] += 1);
        next.iter_mut().fold(0, |start, next| start + std::mem::replace(next, start));
        for solution in &*from {
            to[next[digit(solution)]] = *solution;
            next[digit(solution)] += 1;
        }
        std::mem::swap(from, &mut to);
    }
    for end in 1..from.len() {
        let mut at = end;
        while at > 0 && from[at - 1] > from[at] {
            from.swap(at - 1, at);
            at -= 1;
        }
    }
}
