//! The draws against the full list of solutions, and on boards that are built to mislead them.

use proptest::prelude::*;

use super::draw::{Draws, Wanted};
use super::exhaustive::Exhaustive;
use super::trial::Trial;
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
        let list = Budget::unlimited(&mut ()).run(0, |report_progress| wide.all(usize::MAX, report_progress));
        prop_assert_eq!(sorted_solutions(&finder, &list.unwrap().unwrap()), textbook(&problem));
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
                    none => prop_assert!(none.is_ok() && !all.iter().any(is_allowed)),
                }
            }
        }
    }
}

/// A board on which only the squares that `is_open` accepts are not blocked.
fn only(n: usize, is_open: impl Fn(usize, Column) -> bool) -> Problem {
    let squares = (0..n * n).map(|at| Square::new(at / n, at % n));
    let blocked = squares.filter(|square| !is_open(square.row, square.column));
    Problem::with_constraints(n, Vec::new(), blocked.collect()).unwrap()
}

/// Knight's moves that wrap around, which solve a board whose n is prime to 6. If a board
/// allows only the shifts 0 and 1, then one queen can move only if all the others move too.
fn knights(n: usize, shift: usize, row: usize) -> Column {
    (2 * row + shift) % n
}

fn times_drawn(drawn: &[Vec<Column>], square: Square) -> usize {
    drawn.iter().filter(|columns| columns[square.row] == square.column).count()
}

#[test]
fn two_solutions_far_apart_are_drawn_equally_often() {
    for n in [13, 71, 301] {
        let problem = only(n, |row, column| (0..2).any(|shift| column == knights(n, shift, row)));
        for seed in 0..4 {
            let drawn = draws(&problem, seed, 400);
            assert!(drawn.iter().all(|columns| solves(&problem, columns)));
            let times = times_drawn(&drawn, Square::new(0, 0));
            assert!((160..=240).contains(&times), "n = {n}, seed {seed}: {times}");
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

/// The top right corner has a solution for each of so many `shifts`. The bottom left corner
/// is open, so that the board has far too many solutions to list.
fn two_corners(shifts: usize) -> Problem {
    const TIGHT: usize = 19;
    const OPEN: usize = 100;
    only(TIGHT + OPEN, |row, column| match row {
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
    let passes = |problem| {
        let finder = Finder::new(problem, Backend::default()).unwrap();
        let trial = Trial::new(&finder.remainder, &starts);
        let observer = &mut ();
        let budget = &mut Budget::new(500 * MILLISECOND, observer);
        let q = trial.weights_to_try()[0];
        trial.run(q, &mut Exhaustive::new(&finder), &mut Rng::new(1), budget).map(drop)
    };
    assert_eq!(passes(&one_group), Ok(()));
    assert_eq!(passes(&two_groups), Err(Error::NoFairDraw));
}

#[test]
fn groups_that_can_be_neither_listed_nor_walked_are_refused() {
    let problem = two_corners(2);
    assert_eq!(Search::new(&problem).draws(2).map(drop), Err(Error::NoFairDraw));
}

#[test]
fn small_boards_are_drawn_from_uniformly() {
    for problem in [Problem::new(8).unwrap(), Problem::new(12).unwrap(), board(16, 35, 1, 2)] {
        let all = listed(Search::new(&problem));
        let mut times = vec![0.0; all.len()];
        for drawn in draws(&problem, 1, 40 * all.len()) {
            times[all.binary_search(&drawn).unwrap()] += 1.0;
        }
        let chi_square: f64 =
            times.iter().map(|times| (times - 40.0) * (times - 40.0) / 40.0).sum();
        let freedom = all.len() as f64 - 1.0;
        assert!(
            all.len() > 50 && (chi_square - freedom).abs() < 3.0 * (2.0 * freedom).sqrt(),
            "{chi_square} of {freedom}"
        );
    }
}

/// How many standard deviations the queens' squares in `drawn` are from their shares of `all`, at worst.
fn worst_square(drawn: &[Vec<Column>], all: &[Vec<Column>]) -> f64 {
    let n = all[0].len();
    let share = |list: &[Vec<Column>], at: usize| {
        list.iter().filter(|columns| columns[at / n] == at % n).count() as f64 / list.len() as f64
    };
    let samples = 1.0 / drawn.len() as f64;
    let deviation = |at| {
        (share(drawn, at) - share(all, at)).abs() / (share(all, at).max(0.005) * samples).sqrt()
    };
    (0..n * n).map(deviation).fold(0.0, f64::max)
}

/// Each is the first draw of its seed, and so starts from what a search found.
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
    // Local search crowds its first rows' diagonals. On a fair draw, top and bottom are alike.
    let problem = Problem::new(100).unwrap();
    let off_centre =
        |rows: &[Column]| rows.iter().map(|&column| (column as f64 - 49.5).abs()).sum::<f64>();
    let tilts = Vec::from_iter(
        first_draws(&problem, 150)
            .iter()
            .map(|columns| off_centre(&columns[..15]) - off_centre(&columns[85..])),
    );
    let spread = tilts.iter().map(|tilt| tilt * tilt).sum::<f64>().sqrt();
    assert!(tilts.iter().sum::<f64>().abs() < 3.0 * spread);
}

#[test]
fn a_seed_gives_the_same_draws_everywhere() {
    assert_eq!(draws(&Problem::new(8).unwrap(), 1850, 1), [[1, 4, 6, 0, 2, 7, 5, 3]]);
    let large = draws(&Problem::new(100_000).unwrap(), 1850, 1).remove(0);
    assert!(solves(&Problem::new(100_000).unwrap(), &large));
    assert_eq!(large[99_997..], [58_697, 50_408, 90_101]);
}
