//! The lab's loop: backtracking with no recursion.
//!
//! `A[i]` is the column of the queen in row i. A `?` ends the search when the
//! hook has seen enough.

use super::textbook::{Hook, attacker};
use crate::observer::{Flow, Observer};

#[allow(non_snake_case, reason = "the lab calls the array A")]
pub fn solve(n: usize, hook: &mut Hook<impl Observer>) -> Flow {
    let mut A = vec![0; n];
    let mut i = 0;
    loop {
        if A[i] < n {
            if !hook.is_safe(&A, i, attacker(&A, i))? {
                A[i] += 1; // A conflict: move right.
            } else if i < n - 1 {
                i += 1; // Safe: go down a row.
            } else {
                hook.report(&A)?; // Safe on the last row: a solution.
                A[i] += 1;
            }
        } else {
            A[i] = 0; // Off the board: reset this queen, and go up a row.
            if i == 0 {
                return Flow::Continue(()); // Here the lab's i becomes -1.
            }
            i -= 1;
            hook.backtrack(&A, i)?;
            A[i] += 1;
        }
    }
}
