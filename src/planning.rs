//! Decides where the colour split is faster than a search. No result depends on it.

use crate::backend::Backend;
use crate::board::{LineSet, Problem, all_lines};
use crate::count::{self, Plan};
use crate::solver::find::fail_first::FailFirst;

/// What the constraint search takes to place a queen.
const NANOSECONDS_A_NODE: f64 = 20.0;

/// What the listing takes for a solution, at the least.
const NANOSECONDS_A_SOLUTION: f64 = 100.0;

/// What it takes to plan a count: about a nanosecond for each set of rows.
fn planning(n: usize) -> f64 {
    f64::from(1_u32 << n)
}

/// The colour split's plan for a constrained board, if it looks faster than the constraint search.
pub fn for_constraints(problem: &Problem, backend: Backend) -> Option<Plan> {
    let n = problem.n();
    if n > count::MAX_N {
        return None;
    }
    let open = problem.open_squares();
    let search = NANOSECONDS_A_NODE * FailFirst::new(n, backend).tree_size(&open);
    let plan = (search > planning(n)).then(|| Plan::new(open, false, backend));
    plan.filter(|plan| plan.effort() < search)
}

/// Its plan for the `open` squares, if it looks faster than listing so many `solutions`.
pub fn instead_of_listing(open: &[LineSet], solutions: u128, backend: Backend) -> Option<Plan> {
    let n = open.len();
    let listing = solutions as f64 * NANOSECONDS_A_SOLUTION;
    let symmetric = open.iter().all(|&row| row == all_lines(n));
    // A skip makes a dozen plans.
    let plan = (listing > 12.0 * planning(n)).then(|| Plan::new(open.to_vec(), symmetric, backend));
    plan.filter(|plan| plan.effort() < listing)
}
