//! Forward checking: each queen strikes out the squares that it attacks in the later
//! rows. A row with none left shows a dead end long before the search gets there.
//!
//! `open[i]` is the set of columns that row i has left, with one bit for each.
//! A `?` ends the search when the hook has seen enough.

#![allow(non_snake_case, reason = "the lab calls the array A")]

use super::textbook::Hook;
use crate::board::{Column, LineSet, attacked_columns, members};
use crate::observer::{Flow, Observer};

pub fn solve(open: &[LineSet], hook: &mut Hook<impl Observer>) -> Flow {
    fill(0, &mut vec![0; open.len()], open, hook)
}

fn fill(k: usize, A: &mut [Column], open: &[LineSet], hook: &mut Hook<impl Observer>) -> Flow {
    let n = A.len();
    if k == n {
        return hook.report(A);
    }
    let mut still_open = open.to_vec();
    for column in members(open[k]) {
        A[k] = column;
        hook.place(A, k)?; // An open square is safe, so it needs no test.
        for i in k + 1..n {
            still_open[i] = open[i] & !attacked_columns(column, i - k);
        }
        if still_open[k + 1..].iter().all(|&columns| columns != 0) {
            fill(k + 1, A, &still_open, hook)?;
        }
        hook.backtrack(A, k)?;
    }
    Flow::Continue(())
}
