//! Decides where the colour split is faster than a search. No result depends on it.

use crate::backend::Backend;
use crate::board::{LineSet, Problem, all_lines};
use crate::count::{self, Plan};
use crate::solver::find::fail_first::FailFirst;

/// The time that the constraint search takes to place one queen.
const NANOSECONDS_PER_NODE: f64 = 20.0;

/// The shortest time that the listing takes for one solution.
const NANOSECONDS_PER_SOLUTION: f64 = 100.0;

/// About how many counts one skip makes. Each needs its own plan.
const PLANS_PER_SKIP: f64 = 12.0;

/// Returns the time that making a plan takes: about a nanosecond for each set of rows.
fn planning_nanoseconds(n: usize) -> f64 {
    f64::from(1_u32 << n)
}

/// Returns the colour split's plan for a constrained board, if it looks faster than the constraint search.
pub fn for_constraints(problem: &Problem, backend: Backend) -> Option<Plan> {
    let n = problem.n();
    if n > count::MAX_N {
        return None;
    }
    let open = problem.open_squares();
    let search_nanoseconds = NANOSECONDS_PER_NODE * FailFirst::new(n, backend).tree_size(&open);
    if search_nanoseconds <= planning_nanoseconds(n) {
        return None;
    }
    let is_symmetric = false;
    let plan = Plan::new(open, is_symmetric, backend);
    if plan.effort() < search_nanoseconds { Some(plan) } else { None }
}

/// Returns the colour split's plan for the `open` squares, if it looks faster than listing that many `solutions`.
pub fn instead_of_listing(open: &[LineSet], solutions: u128, backend: Backend) -> Option<Plan> {
    let n = open.len();
    let listing_nanoseconds = solutions as f64 * NANOSECONDS_PER_SOLUTION;
    if listing_nanoseconds <= PLANS_PER_SKIP * planning_nanoseconds(n) {
        return None;
    }
    let is_symmetric = open.iter().all(|&row| row == all_lines(n));
    let plan = Plan::new(open.to_vec(), is_symmetric, backend);
    if plan.effort() < listing_nanoseconds { Some(plan) } else { None }
}
