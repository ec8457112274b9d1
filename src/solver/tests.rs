//! Every fast search against the textbook one.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fearless_simd::dispatch;
use proptest::prelude::*;

use super::remainder::Remainder;
use super::rng::Rng;
use super::sweep::Sweep;
use super::textbook::attacker;
use super::wide::{Verdict, Wide};
use super::*;
use crate::board::all_lines;
use crate::observer::GO_ON;
use crate::testing::{board, listed, seeded, small_boards, solves, textbook};
use crate::{Algorithm, Backend, Column, Flow, Problem, Search, Square};

fn draws(problem: &Problem, seed: u64, wanted: usize) -> Vec<Vec<Column>> {
    let mut draws = Vec::new();
    let mut keep = |columns: &[Column]| {
        draws.push(columns.to_vec());
        if draws.len() < wanted {
            GO_ON
        } else {
            Flow::Break(())
        }
    };
    Search::new(problem).random(seed, &mut keep).unwrap();
    draws
}

fn any(problem: &Problem) -> Option<Vec<Column>> {
    Search::new(problem)
        .any(&mut ())
        .unwrap()
        .map(Iterator::collect)
}

/// A puzzle with the queens of every `step`-th row of `solution` taken off.
fn puzzle_from(solution: &[Column], step: usize) -> Problem {
    let queens = solution
        .iter()
        .enumerate()
        .filter(|(row, _)| row % step != 0);
    Problem::with_constraints(
        solution.len(),
        queens.map(|(row, &c)| Square::new(row, c)).collect(),
        Vec::new(),
    )
    .unwrap()
}

#[test]
fn a_shared_column_is_an_attack() {
    assert_eq!(attacker(&[0, 2, 0], 2), Some(0));
}

#[test]
fn a_shared_diagonal_is_an_attack_and_not_safety() {
    assert_eq!(attacker(&[0, 3, 2], 2), Some(0));
    assert_eq!(attacker(&[3, 0, 1], 2), Some(0));
    assert_eq!(attacker(&[1, 3, 0], 2), None);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_mode_agrees_with_the_textbook(problem in small_boards(), seed: u64) {
        let expected = textbook(&problem);
        prop_assert!(expected.is_sorted() && expected.iter().all(|columns| solves(&problem, columns)));
        prop_assert_eq!(&listed(Search::new(&problem).algorithm(Algorithm::Iterative)), &expected);
        for backend in Backend::available() {
            let search = Search::new(&problem).backend(backend);
            prop_assert_eq!(&listed(search), &expected);
            prop_assert_eq!(search.count(&mut ()), Ok(expected.len() as u128));
            let counted = fail_first::count(&problem.open_squares(), 2, backend, |_| GO_ON);
            prop_assert_eq!(counted, ControlFlow::Continue(expected.len() as u128));
            prop_assert_eq!(search.any(&mut ()).unwrap().map(Vec::from_iter), any(&problem));
        }
        let large = one::find_large(&problem, &mut Rng::new(seed), &mut |_| GO_ON).unwrap();
        let remainder = Remainder::of(&problem);
        let wide = match Wide::new(&remainder).search(usize::MAX, &mut Rng::new(seed), &mut |_| GO_ON) {
            ControlFlow::Continue(Verdict::Solved(columns)) => Some(remainder.solution(&columns)),
            _ => None,
        };
        for found in [any(&problem), draws(&problem, seed, 1).pop(), large, wide] {
            prop_assert!(found.map_or(expected.is_empty(), |columns| expected.contains(&columns)));
        }
    }

    #[test]
    fn the_sweep_matches_plain_backtracking(n in 16..=32_usize, rows in 1..=16_usize, seed: u64) {
        let solution = draws(&Problem::new(n).unwrap(), seed, 1).remove(0);
        let mut open = board(n, 10 + 20 * usize::from(n < 22), 0, seed).open_squares();
        (0..n - rows).for_each(|row| Problem::settle(&mut open, Square::new(row, solution[row])));
        let free = solution[..n - rows].iter().fold(all_lines(n), |free, column| free ^ 1 << column);
        let expected = bitmask::paths(&open[n - rows..], free, 2000);
        for backend in Backend::available() {
            let swept = dispatch!(backend.level, simd => Sweep::new().paths(simd, &open[n - rows..], free, 2000));
            prop_assert_eq!(&swept, &expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn threads_keep_the_order(n in 13..=16_usize, threads in 1..9_usize, seed: u64) {
        let problem = board(n, 30, 1, seed);
        let search = Search::new(&problem).threads(NonZeroUsize::new(threads).unwrap());
        prop_assert_eq!(listed(search), textbook(&problem));
    }

    #[test]
    fn wide_boards_list_in_order(n in 33..=64_usize, seed: u64) {
        let problem = puzzle_from(&draws(&Problem::new(n).unwrap(), seed, 1)[0], 5);
        let (search, expected) = (Search::new(&problem).threads(NonZeroUsize::new(3).unwrap()), textbook(&problem));
        prop_assert_eq!(search.count(&mut ()), Ok(expected.len() as u128));
        prop_assert_eq!(listed(search), expected);
    }

    #[test]
    fn large_puzzles_are_completed(n in 65..400_usize, step in 1..12_usize, seed: u64) {
        let problem = puzzle_from(&draws(&Problem::new(n).unwrap(), seed, 1)[0], step);
        prop_assert!(solves(&problem, &any(&problem).unwrap()));
        let blocked = board(n, 60, 5, seed);
        prop_assert!(solves(&blocked, &draws(&blocked, seed, 1)[0]));
    }
}

#[test]
fn a_unit_with_too_many_solutions_is_split() {
    let (open, mut previous, mut listed) =
        (Problem::new(13).unwrap().open_squares(), Vec::new(), 0);
    let mut check = |columns: &[Column]| {
        assert!(*previous < *columns);
        (previous, listed) = (columns.to_vec(), listed + 1);
        GO_ON
    };
    assert_eq!(
        listing::list_in_units(open, 13, 2, Backend::default(), &mut check),
        GO_ON
    );
    assert_eq!(listed, 73_712);
}

#[test]
fn a_threaded_constraint_count_matches_the_colour_split() {
    let problem = board(15, 10, 0, 9);
    let split = Search::new(&problem)
        .count_shard(crate::Shard::WHOLE, crate::Tally::default(), &mut ())
        .unwrap();
    let searched = fail_first::count(&problem.open_squares(), 3, Backend::default(), |_| GO_ON);
    assert_eq!(searched, ControlFlow::Continue(split.subtotal));
}

#[test]
fn the_construction_solves_every_n_up_to_2000() {
    for n in 1..=2000 {
        let problem = Problem::new(n).unwrap();
        assert!(
            any(&problem).map_or(n == 2 || n == 3, |columns| solves(&problem, &columns)),
            "n = {n}"
        );
    }
}

#[test]
fn part_of_the_construction_is_completed() {
    let solution = any(&Problem::new(1000).unwrap()).unwrap();
    let top_half = (0..500)
        .map(|row| Square::new(solution[row], row))
        .collect();
    let problem = Problem::with_constraints(1000, top_half, Vec::new()).unwrap();
    assert!(solves(&problem, &any(&problem).unwrap()));
}

#[test]
fn hopeless_boards_are_proved_so() {
    // 30 rows share 29 columns; and on a board past the exhaustive search, one row is blocked.
    let crowded = |n: usize| {
        (0..30)
            .flat_map(move |row| (29..n).map(move |column| Square::new(row, column)))
            .collect()
    };
    let no_row = (0..5000).map(|column| Square::new(7, column)).collect();
    for (n, blocked) in [(60, crowded(60)), (100, crowded(100)), (5000, no_row)] {
        assert_eq!(
            any(&Problem::with_constraints(n, Vec::new(), blocked).unwrap()),
            None
        );
    }
}

#[test]
fn random_reaches_every_solution() {
    let problem = Problem::new(8).unwrap();
    let mut drawn = draws(&problem, 1, 3000);
    drawn.sort();
    drawn.dedup();
    assert_eq!(drawn, textbook(&problem));
}

#[test]
fn a_seed_gives_the_same_draws_everywhere() {
    assert_eq!(
        draws(&Problem::new(8).unwrap(), 1850, 1),
        [[0, 6, 4, 7, 1, 3, 5, 2]]
    );
    let large = draws(&Problem::new(100_000).unwrap(), 1850, 1).remove(0);
    assert!(solves(&Problem::new(100_000).unwrap(), &large));
    assert_eq!(large[99_997..], [58_697, 50_408, 90_101]);
}
