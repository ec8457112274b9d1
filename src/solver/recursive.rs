//! The lab's recursion: `check(k)` fills rows k to n - 1 in every possible way.
//!
//! `A[k]` is the column of the queen in row k. A `?` ends the search when the
//! hook has seen enough.

use super::textbook::{Hook, attacker};
use crate::board::Column;
use crate::observer::{Flow, Observer};

pub fn solve(n: usize, hook: &mut Hook<impl Observer>) -> Flow {
    check(0, &mut vec![0; n], hook)
}

#[allow(non_snake_case, reason = "the lab calls the array A")]
fn check(k: usize, A: &mut [Column], hook: &mut Hook<impl Observer>) -> Flow {
    let n = A.len();
    if k == n {
        return hook.report(A);
    }
    for column in 0..n {
        A[k] = column;
        if hook.is_safe(A, k, attacker(A, k))? {
            check(k + 1, A, hook)?;
        }
    }
    if k > 0 {
        hook.backtrack(A, k - 1)?;
    }
    Flow::Continue(())
}
