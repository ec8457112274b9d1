//! The draws against the full list of solutions, and on boards that are built to mislead them.

use proptest::prelude::*;

use super::draw::{Draws, Wanted};
use super::exhaustive::Exhaustive;
use super::trial::Trial;
use crate::observer::CONTINUE;
use crate::rng::Rng;
use crate::solver::budget::{Budget, MILLISECOND};
use crate::solver::find::Finder;
use crate::solver::find::remainder::Rank;
use crate::solver::find::wide::Wide;
use crate::testing::{board, draws, listed, puzzle_from, seeded, small_boards, solves, textbook};
use crate::{Backend, Column, Error, Problem, Search, Square};

/// Whole solutions in order, from a list of ranks.
fn sorted_solutions(finder: &Finder, list: &[Vec<Rank>]) -> Vec<Vec<Column>> {
    let whole = |ranks: &Vec<Rank>| {
        finder.remainder.solution_by_rank(ranks.iter().map(|&rank| rank.into()))
    };
    let mut solutions: Vec<_> = list.iter().map(whole).collect();
    solutions.sort();
    solutions
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn bent_diagonals_lose_no_solution(n in 12..=64_usize, step in 5..9_usize, seed: u64) {
        let problem = puzzle_from(&draws(&Problem::new(n).unwrap(), seed, 1)[0], step);
        for backend in Backend::available() {
            let finder = Finder::new(&problem, backend).unwrap();
            let list = Exhaustive::new(&finder).list(&mut Budget::unlimited(&mut ()));
            let solutions = sorted_solutions(&finder, &list.unwrap().unwrap());
            prop_assert_eq!(solutions, listed(Search::new(&problem)));
        }
    }

    #[test]
    fn the_wide_search_lists_what_the_textbook_does(problem in small_boards()) {
        let finder = Finder::new(&problem, Backend::default()).unwrap();
        let mut wide = Wide::new(&finder.remainder, problem.n());
        let list = wide.all(usize::MAX, &mut |_| CONTINUE).continue_value().unwrap().unwrap();
        prop_assert_eq!(sorted_solutions(&finder, &list), textbook(&problem));
    }

    #[test]
    fn both_searches_keep_off_forbidden_squares(problem in small_boards(), seed: u64) {
        let all = textbook(&problem);
        let small = Finder::new(&problem, Backend::default()).unwrap();
        let wide = Finder { small: None, ..Finder::new(&problem, Backend::default()).unwrap() };
        let rng = &mut Rng::new(seed);
        for finder in [small, wide] {
            let mut exhaustive = Exhaustive::new(&finder);
            for (rank, &row) in finder.remainder.rows.iter().enumerate() {
                let forbidden: Vec<_> = (0..problem.n()).filter(|_| rng.below(3) > 0).collect();
                let is_allowed = |columns: &Vec<Column>| !forbidden.contains(&columns[row as usize]);
                match exhaustive.find_without(rank, &forbidden, rng, &mut Budget::unlimited(&mut ())) {
                    Ok(Some(found)) => prop_assert!(all.contains(&found) && is_allowed(&found)),
                    Ok(None) => prop_assert!(!all.iter().any(is_allowed)),
                    Err(error) => prop_assert!(false, "{error}"),
                }
            }
        }
    }
}

/// A board on which only the squares that `is_open` accepts are not blocked.
fn board_where(n: usize, is_open: impl Fn(usize, Column) -> bool) -> Problem {
    let squares = (0..n * n).map(|at| Square::new(at / n, at % n));
    let blocked = squares.filter(|square| !is_open(square.row, square.column));
    Problem::with_constraints(n, Vec::new(), blocked.collect()).unwrap()
}

/// Knight's moves that wrap around, which solve a board if neither 2 nor 3 divides its n. If a board
/// allows only the shifts 0 and 1, then one queen can move only if all the others move too.
fn knights(n: usize, shift: usize, row: usize) -> Column {
    (2 * row + shift) % n
}

fn times_drawn(drawn: &[Vec<Column>], square: Square) -> usize {
    drawn.iter().filter(|columns| columns[square.row] == square.column).count()
}

#[test]
fn solutions_far_apart_are_drawn_equally_often() {
    for (n, solutions) in [(13, 2), (71, 2), (301, 2), (23, 3), (71, 3), (23, 4), (71, 4)] {
        let is_open = |row, column| (0..solutions).any(|shift| column == knights(n, shift, row));
        let problem = board_where(n, is_open);
        for seed in 0..4 {
            let drawn = draws(&problem, seed, 200 * solutions);
            assert!(drawn.iter().all(|columns| solves(&problem, columns)));
            for shift in 0..solutions {
                let times = times_drawn(&drawn, Square::new(0, knights(n, shift, 0)));
                assert!((160..=240).contains(&times), "n = {n}, seed {seed}: {times}");
            }
        }
    }
}

#[test]
fn a_board_too_large_for_a_walk_is_drawn_from_its_list() {
    // Queens are given in all rows but the first 71. They leave few squares open there.
    let n = 10_007;
    let given = (71..n).map(|row| Square::new(row, knights(n, 0, row))).collect();
    let problem = Problem::with_constraints(n, given, Vec::new()).unwrap();
    let mut method = LastMethod(None);
    let draws = Draws::new(&problem, Wanted::One, 1, Backend::default(), &mut method);
    assert!(solves(&problem, &draws.unwrap().draw(&mut method).unwrap().unwrap()));
    assert_eq!(method.0, Some(crate::Method::UniformDraw));
}

struct LastMethod(Option<crate::Method>);

impl crate::Observer for LastMethod {
    fn method(&mut self, method: crate::Method) {
        self.0 = Some(method);
    }
}

/// The top right corner has a solution for each of the `shifts` of [`knights`]. The bottom left corner
/// is open, so that the board has far too many solutions to list.
fn two_corners(shifts: usize) -> Problem {
    const TIGHT: usize = 19;
    const OPEN: usize = 100;
    board_where(TIGHT + OPEN, |row, column| match row {
        ..TIGHT => (0..shifts).any(|shift| column == OPEN + knights(TIGHT, shift, row)),
        _ => column < OPEN,
    })
}

#[test]
fn a_trial_is_not_misled_by_starts_that_agree() {
    let (one_group, two_groups) = (two_corners(1), two_corners(2));
    let finder = Finder::new(&one_group, Backend::default()).unwrap();
    let start = |seed| finder.find_shuffled(&mut Rng::new(seed), &mut Budget::unlimited(&mut ()));
    let starts: Vec<_> = (0..6).map(|seed| start(seed).unwrap().unwrap()).collect();
    let run_trial = |problem| {
        let finder = Finder::new(problem, Backend::default()).unwrap();
        let trial = Trial::new(&finder.remainder, &starts);
        let observer = &mut ();
        let budget = &mut Budget::new(500 * MILLISECOND, observer);
        let q = trial.q_values()[0];
        trial.run(q, &mut Exhaustive::new(&finder), &mut Rng::new(1), budget).map(drop)
    };
    assert_eq!(run_trial(&one_group), Ok(()));
    assert_eq!(run_trial(&two_groups), Err(Error::NoFairDraw));
}

#[test]
fn groups_that_can_be_neither_listed_nor_walked_are_refused() {
    let problem = two_corners(2);
    assert_eq!(Search::new(&problem).draws(2).map(drop), Err(Error::NoFairDraw));
}

#[test]
fn small_boards_are_drawn_from_uniformly() {
    const DRAWS_PER_SOLUTION: usize = 40;
    for problem in [Problem::new(8).unwrap(), Problem::new(12).unwrap(), board(16, 35, 1, 2)] {
        let all = listed(Search::new(&problem));
        assert!(all.len() > 50);
        let mut times = vec![0.0; all.len()];
        for drawn in draws(&problem, 1, DRAWS_PER_SOLUTION * all.len()) {
            times[all.binary_search(&drawn).unwrap()] += 1.0;
        }
        // Pearson's chi-square test: the statistic must be within three standard deviations of its mean.
        let expected = DRAWS_PER_SOLUTION as f64;
        let chi_square: f64 =
            times.iter().map(|times| f64::powi(times - expected, 2) / expected).sum();
        let mean = all.len() as f64 - 1.0;
        let standard_deviation = (2.0 * mean).sqrt();
        assert!((chi_square - mean).abs() < 3.0 * standard_deviation, "{chi_square} for {mean}");
    }
}

/// Compares how often each square has a queen in `drawn` and in `all`.
/// Returns the largest difference, in standard deviations.
fn worst_square(drawn: &[Vec<Column>], all: &[Vec<Column>]) -> f64 {
    // Without this, one draw of a very rare square would count as a large difference.
    const LEAST_SHARE: f64 = 0.005;
    let n = all[0].len();
    let mut worst: f64 = 0.0;
    for row in 0..n {
        for column in 0..n {
            let square = Square::new(row, column);
            let expected = times_drawn(all, square) as f64 / all.len() as f64;
            let observed = times_drawn(drawn, square) as f64 / drawn.len() as f64;
            let standard_deviation = (expected.max(LEAST_SHARE) / drawn.len() as f64).sqrt();
            worst = worst.max((observed - expected).abs() / standard_deviation);
        }
    }
    worst
}

/// The first draw of each seed. Its walk starts from what a search found.
fn first_draws(problem: &Problem, seeds: u64) -> Vec<Vec<Column>> {
    let first = |seed| {
        let draws = Draws::new(problem, Wanted::One, seed, Backend::default(), &mut ());
        draws.unwrap().next().unwrap().unwrap()
    };
    (0..seeds).map(first).collect()
}

#[test]
fn the_chain_draws_as_the_full_list_would() {
    for problem in [Problem::new(13).unwrap(), Problem::new(14).unwrap(), board(17, 15, 1, 3)] {
        let all = listed(Search::new(&problem));
        let mut drawn = draws(&problem, 1, 3000);
        assert!(all.len() > 70_000 && worst_square(&drawn, &all) < 4.0, "{problem:?}");
        // Of all pairs of draws, one in `all.len()` should be the same solution twice.
        drawn.sort();
        let repeats = drawn.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64;
        let expected = 3000.0 * 3000.0 / 2.0 / all.len() as f64;
        assert!(
            (repeats - expected).abs() < 4.0 * expected.sqrt() + 1.0,
            "{repeats} for {expected}"
        );
    }
}

#[test]
fn a_first_draw_has_forgotten_its_start() {
    let problem = Problem::new(13).unwrap();
    assert!(worst_square(&first_draws(&problem, 1200), &listed(Search::new(&problem))) < 4.0);
}

/// Local search treats the first rows differently from the last. In a uniform draw they are alike.
#[test]
fn a_first_draw_of_a_large_board_is_alike_at_top_and_bottom() {
    let distance_from_centre =
        |rows: &[Column]| rows.iter().map(|&column| (column as f64 - 49.5).abs()).sum::<f64>();
    let mut sum = 0.0;
    let mut sum_of_squares = 0.0;
    for columns in first_draws(&Problem::new(100).unwrap(), 150) {
        let difference =
            distance_from_centre(&columns[..15]) - distance_from_centre(&columns[85..]);
        sum += difference;
        sum_of_squares += difference * difference;
    }
    let standard_deviation = f64::sqrt(sum_of_squares);
    assert!(f64::abs(sum) < 3.0 * standard_deviation);
}

#[test]
fn a_seed_gives_the_same_draws_everywhere() {
    assert_eq!(draws(&Problem::new(8).unwrap(), 1850, 1), [[1, 4, 6, 0, 2, 7, 5, 3]]);
    let large = draws(&Problem::new(100_000).unwrap(), 1850, 1).remove(0);
    assert!(solves(&Problem::new(100_000).unwrap(), &large));
    assert_eq!(large[99_997..], [58_697, 50_408, 90_101]);
}
