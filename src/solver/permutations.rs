//! Generate and test: give each row a column that no earlier row has, and look at
//! the diagonals only when the board is full. That makes all n! permutations.
//!
//! A `?` ends the search when the hook has seen enough.

#![allow(non_snake_case, reason = "the lab calls the array A")]

use super::textbook::{Hook, attacker};
use crate::board::Column;
use crate::observer::{Flow, Observer};

pub fn solve(n: usize, hook: &mut Hook<impl Observer>) -> Flow {
    generate(0, &mut vec![0; n], hook)
}

fn generate(k: usize, A: &mut [Column], hook: &mut Hook<impl Observer>) -> Flow {
    let n = A.len();
    if k == n {
        let is_solution = (0..n).all(|i| attacker(A, i).is_none());
        return if is_solution { hook.report(A) } else { Flow::Continue(()) };
    }
    for column in 0..n {
        A[k] = column;
        let row_with_same_column = (0..k).find(|&j| A[j] == column);
        if hook.is_safe(A, k, row_with_same_column)? {
            generate(k + 1, A, hook)?;
        }
    }
    if k > 0 {
        hook.backtrack(A, k - 1)?;
    }
    Flow::Continue(())
}
