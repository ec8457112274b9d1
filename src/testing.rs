//! What the library's property tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::rng::Rng;
use crate::{Algorithm, Column, Flow, Problem, Search, Square};

/// Returns settings that make proptest run the same `cases` every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1850),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A board with about `percent` of its squares blocked, and up to `queens` placed.
pub fn board(n: usize, percent: usize, queens: usize, seed: u64) -> Problem {
    let mut rng = Rng::new(seed);
    let mut placed: Vec<Square> = Vec::new();
    for _ in 0..queens {
        let square = Square::new(rng.below(n), rng.below(n));
        if placed.iter().all(|queen| queen.line_to(square).is_none()) {
            placed.push(square);
        }
    }
    let squares = (0..n * n).map(|i| Square::new(i / n, i % n));
    let blocked =
        squares.filter(|square| rng.below(100) < percent && !placed.contains(square)).collect();
    Problem::with_constraints(n, placed, blocked).unwrap()
}

/// Boards with no, few or many blocked squares, small enough for the textbook search.
pub fn small_boards() -> impl Strategy<Value = Problem> {
    let percent = prop_oneof![Just(0), 0..50_usize];
    (1..=11_usize, percent, 0..3_usize, proptest::prelude::any::<u64>())
        .prop_map(|(n, percent, queens, seed)| board(n, percent, queens, seed))
}

pub fn listed(search: Search) -> Vec<Vec<Column>> {
    let mut solutions = Vec::new();
    let mut collect = |columns: &[Column]| {
        solutions.push(columns.to_vec());
        Flow::Continue(())
    };
    search.list(&mut collect).unwrap();
    solutions
}

/// Returns all solutions, as the lab's recursion lists them.
pub fn textbook(problem: &Problem) -> Vec<Vec<Column>> {
    listed(Search::new(problem).algorithm(Algorithm::Recursive))
}

/// Whether `columns` is a solution. It shares no code with [`Problem::is_solution`].
pub fn solves(problem: &Problem, columns: &[Column]) -> bool {
    let n = problem.n();
    // Whether no two queens are on the same line. `line_of(n, row, column)` numbers the lines.
    let all_differ = |line_of: fn(usize, usize, usize) -> usize| {
        let mut has_queen = vec![false; 2 * n];
        for (row, &column) in columns.iter().enumerate() {
            let line = line_of(n, row, column);
            if has_queen[line] {
                return false;
            }
            has_queen[line] = true;
        }
        true
    };
    columns.len() == n
        && columns.iter().all(|&column| column < n)
        && all_differ(|_, _, column| column)
        && all_differ(|_, row, column| row + column)
        && all_differ(|n, row, column| n + row - column)
        && problem.queens().iter().all(|queen| columns[queen.row] == queen.column)
        && problem.blocked().iter().all(|square| columns[square.row] != square.column)
}

/// Returns `wanted` random solutions, or none if the problem has no solution.
pub fn draws(problem: &Problem, seed: u64, wanted: usize) -> Vec<Vec<Column>> {
    let mut draws = Vec::new();
    let mut keep = |columns: &[Column]| {
        draws.push(columns.to_vec());
        if draws.len() < wanted { Flow::Continue(()) } else { Flow::Break(()) }
    };
    Search::new(problem).random(seed, &mut keep).unwrap();
    draws
}

pub fn any(problem: &Problem) -> Option<Vec<Column>> {
    Search::new(problem).any(&mut ()).unwrap().map(Iterator::collect)
}

/// A puzzle with the queens of every `step`-th row of `solution` taken off.
pub fn puzzle_from(solution: &[Column], step: usize) -> Problem {
    let queens = solution.iter().enumerate().filter(|(row, _)| row % step != 0);
    Problem::with_constraints(
        solution.len(),
        queens.map(|(row, &c)| Square::new(row, c)).collect(),
        Vec::new(),
    )
    .unwrap()
}
