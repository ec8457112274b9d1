//! The searches for one solution, against the textbook listing and the definition.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::wide::Ending;
use super::*;
use crate::observer::CONTINUE;
use crate::rng::Rng;
use crate::testing::{any, board, draws, puzzle_from, seeded, small_boards, solves, textbook};
use crate::{Clues, Search, Square};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_search_agrees_with_the_textbook(problem in small_boards(), seed: u64, tight in 0..12_usize) {
        let expected = textbook(&problem);
        for backend in Backend::available() {
            let counted = fail_first::count(&problem.open_squares(), 2, backend, &mut |_| CONTINUE);
            prop_assert_eq!(counted, ControlFlow::Continue(expected.len() as u128));
        }
        let remainder = Remainder::of(&problem);
        let large = large::find(&remainder, wide::MAX_ROWS, &mut Rng::new(seed), &mut Budget::unlimited(&mut ())).unwrap();
        prop_assert!(large.map_or(expected.is_empty(), |columns| expected.contains(&columns)));

        // A core may be solvable when the whole is not, but never the other way round.
        let mut core = Wide::new(&remainder, tight);
        let verdict = core.search(usize::MAX, &mut Rng::new(seed), &mut |_| CONTINUE);
        if let ControlFlow::Continue(Ending::Solved(queens)) = verdict {
            let queens = [problem.queens(), &queens].concat();
            prop_assert!(Problem::with_constraints(problem.n(), queens, problem.blocked().to_vec()).is_ok());
            prop_assert!(core.rooks_fit() && (tight < problem.n() || !expected.is_empty()));
        } else {
            prop_assert!(expected.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn large_puzzles_are_completed(n in 65..400_usize, step in 1..12_usize, seed: u64) {
        let problem = puzzle_from(&draws(&Problem::new(n).unwrap(), seed, 1)[0], step);
        prop_assert!(solves(&problem, &any(&problem).unwrap()));
        let blocked = board(n, 60, 5, seed);
        prop_assert!(solves(&blocked, &draws(&blocked, seed, 1)[0]));
    }

    #[test]
    fn a_puzzle_has_one_answer_and_no_spare_clue(n in 4..=10_usize, seed: u64) {
        for kind in [Clues::Queens, Clues::Blocks] {
            let puzzle = Search::new(&Problem::new(n).unwrap()).puzzle(kind, seed, &mut ()).unwrap().unwrap();
            prop_assert_eq!(textbook(&puzzle).len(), 1);
            prop_assert_eq!(puzzle.queens().is_empty(), kind == Clues::Blocks);
            for clue in puzzle.queens().iter().chain(puzzle.blocked()) {
                let without = |squares: &[Square]| squares.iter().copied().filter(|square| square != clue).collect();
                let looser = Problem::with_constraints(n, without(puzzle.queens()), without(puzzle.blocked()));
                prop_assert!(textbook(&looser.unwrap()).len() > 1);
            }
        }
    }
}

#[test]
fn a_threaded_constraint_count_matches_the_colour_split() {
    let problem = board(15, 10, 0, 9);
    let split = Search::new(&problem)
        .count_shard(crate::Shard::WHOLE, crate::Tally::default(), &mut ())
        .unwrap();
    let searched =
        fail_first::count(&problem.open_squares(), 3, Backend::default(), &mut |_| CONTINUE);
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
    let top_half = (0..500).map(|row| Square::new(solution[row], row)).collect();
    let problem = Problem::with_constraints(1000, top_half, Vec::new()).unwrap();
    assert!(solves(&problem, &any(&problem).unwrap()));
}

#[test]
fn hopeless_boards_are_proved_so() {
    // 30 rows share 29 columns; and on a board past the exhaustive search, one row is blocked.
    let crowded = |n: usize| {
        (0..30).flat_map(move |row| (29..n).map(move |column| Square::new(row, column))).collect()
    };
    let no_row = (0..5000).map(|column| Square::new(7, column)).collect();
    for (n, blocked) in [(60, crowded(60)), (100, crowded(100)), (5000, no_row)] {
        assert_eq!(any(&Problem::with_constraints(n, Vec::new(), blocked).unwrap()), None);
    }
}

#[test]
fn a_board_that_is_neither_solved_nor_refuted_is_undecided() {
    // 70 rows share 69 columns, and no line is tight enough for a search that takes only 90 rows.
    let blocked = (0..70).flat_map(|row| (69..140).map(move |column| Square::new(row, column)));
    let problem = Problem::with_constraints(140, Vec::new(), blocked.collect()).unwrap();
    let find = |most_rows| {
        large::find(
            &Remainder::of(&problem),
            most_rows,
            &mut Rng::new(0),
            &mut Budget::unlimited(&mut ()),
        )
    };
    assert_eq!([find(90), find(140)], [Err(Error::Undecided { rows: 140, limit: 90 }), Ok(None)]);
}

/// The first `side` rows of a board of 2,500 may use only the first `side` columns.
fn corner(side: usize) -> Problem {
    let row = |row| (side..2500).map(move |column| Square::new(row, column));
    Problem::with_constraints(2500, Vec::new(), (0..side).flat_map(row).collect()).unwrap()
}

#[test]
fn a_tight_corner_of_a_large_board_is_decided() {
    assert_eq!(any(&corner(3)), None);
    assert!(solves(&corner(6), &any(&corner(6)).unwrap()));
}
