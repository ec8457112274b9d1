//! The searches for one solution, against the textbook listing and the definition.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::wide::Ending;
use super::*;
use crate::observer::CONTINUE;
use crate::rng::Rng;
use crate::testing::{any, board, draws, puzzle_from, seeded, small_boards, solves, textbook};
use crate::{Clues, Search, Square};

fn find_large(
    problem: &Problem,
    most_rows: usize,
    seed: u64,
) -> Result<Option<Vec<Column>>, Error> {
    let remainder = Remainder::of(problem);
    large::find(&remainder, most_rows, &mut Rng::new(seed), &mut Budget::unlimited(&mut ()))
}

/// A board on which the first `rows` rows may use only the first `columns` columns.
fn corner(n: usize, rows: usize, columns: usize) -> Problem {
    let rest_of_row = |row| (columns..n).map(move |column| Square::new(row, column));
    Problem::with_constraints(n, Vec::new(), (0..rows).flat_map(rest_of_row).collect()).unwrap()
}

fn without_clue(puzzle: &Problem, clue: Square) -> Problem {
    let others = |squares: &[Square]| squares.iter().copied().filter(|&at| at != clue).collect();
    Problem::with_constraints(puzzle.n(), others(puzzle.queens()), others(puzzle.blocked()))
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_constraint_search_counts_what_the_textbook_lists(problem in small_boards()) {
        let expected = textbook(&problem).len() as u128;
        for backend in Backend::available() {
            let counted = fail_first::count(&problem.open_squares(), 2, backend, &mut |_| CONTINUE);
            prop_assert_eq!(counted, ControlFlow::Continue(expected));
        }
    }

    #[test]
    fn the_large_search_finds_a_solution_if_there_is_one(problem in small_boards(), seed: u64) {
        let all = textbook(&problem);
        match find_large(&problem, wide::MAX_ROWS, seed).unwrap() {
            Some(columns) => prop_assert!(all.contains(&columns)),
            None => prop_assert!(all.is_empty()),
        }
    }

    /// The tight lines may have a solution when the board has none, but never the other way round.
    #[test]
    fn the_tight_lines_of_a_solvable_board_are_filled(
        problem in small_boards(),
        seed: u64,
        most_squares in 0..12_usize,
    ) {
        let is_solvable = !textbook(&problem).is_empty();
        let remainder = Remainder::of(&problem);
        let mut core = Wide::new(&remainder, most_squares);
        let ending = core.search(usize::MAX, &mut Rng::new(seed), &mut |_| CONTINUE);
        if let ControlFlow::Continue(Ending::Solved(added)) = ending {
            let queens = [problem.queens(), &added].concat();
            let blocked = problem.blocked().to_vec();
            prop_assert!(Problem::with_constraints(problem.n(), queens, blocked).is_ok());
            prop_assert!(core.rooks_fit());
            let is_every_line_tight = most_squares >= problem.n();
            prop_assert!(is_solvable || !is_every_line_tight);
        } else {
            prop_assert!(!is_solvable);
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
            let open = Problem::new(n).unwrap();
            let puzzle = Search::new(&open).puzzle(kind, seed, &mut ()).unwrap().unwrap();
            prop_assert_eq!(textbook(&puzzle).len(), 1);
            prop_assert_eq!(puzzle.queens().is_empty(), kind == Clues::Blocks);
            for &clue in puzzle.queens().iter().chain(puzzle.blocked()) {
                prop_assert!(textbook(&without_clue(&puzzle, clue)).len() > 1);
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
        match any(&problem) {
            Some(columns) => assert!(solves(&problem, &columns), "n = {n}"),
            None => assert!(n == 2 || n == 3, "n = {n}"),
        }
    }
}

#[test]
fn part_of_the_construction_is_completed() {
    let solution = any(&Problem::new(1000).unwrap()).unwrap();
    // Half of its queens, mirrored in the main diagonal.
    let given = (0..500).map(|row| Square::new(solution[row], row)).collect();
    let problem = Problem::with_constraints(1000, given, Vec::new()).unwrap();
    assert!(solves(&problem, &any(&problem).unwrap()));
}

#[test]
fn thirty_rows_cannot_share_twenty_nine_columns() {
    assert_eq!(any(&corner(60, 30, 29)), None);
    assert_eq!(any(&corner(100, 30, 29)), None);
}

#[test]
fn a_blocked_row_is_seen_on_a_board_too_large_for_the_exhaustive_search() {
    let row = (0..5000).map(|column| Square::new(7, column)).collect();
    assert_eq!(any(&Problem::with_constraints(5000, Vec::new(), row).unwrap()), None);
}

#[test]
fn a_board_that_is_neither_solved_nor_refuted_is_undecided() {
    // 70 rows share 69 columns, and no line is tight enough for a search that takes only 90 rows.
    let problem = corner(140, 70, 69);
    assert_eq!(find_large(&problem, 90, 0), Err(Error::Undecided { rows: 140, limit: 90 }));
    assert_eq!(find_large(&problem, 140, 0), Ok(None));
}

#[test]
fn a_tight_corner_of_a_large_board_is_decided() {
    // The corner is a board of its own. n = 3 has no solution, and n = 6 has some.
    assert_eq!(any(&corner(2500, 3, 3)), None);
    let solvable = corner(2500, 6, 6);
    assert!(solves(&solvable, &any(&solvable).unwrap()));
}
