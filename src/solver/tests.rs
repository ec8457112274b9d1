//! Tests the textbook algorithms, and compares every other search with them.

use proptest::prelude::*;

use super::textbook::attacker;
use crate::testing::{any, board, draws, listed, seeded, small_boards, solves, textbook};
use crate::{Algorithm, Backend, Error, Problem, Search};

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
        let mut algorithms = vec![Algorithm::Iterative, Algorithm::ForwardChecking];
        // A larger board has too many permutations.
        if problem.n() <= 8 {
            algorithms.push(Algorithm::Permutations);
        }
        for algorithm in algorithms {
            prop_assert_eq!(&listed(Search::new(&problem).algorithm(algorithm)), &expected);
        }
        for backend in Backend::available() {
            let search = Search::new(&problem).backend(backend);
            prop_assert_eq!(&listed(search), &expected);
            prop_assert_eq!(search.count(&mut ()), Ok(expected.len() as u128));
            prop_assert_eq!(search.any(&mut ()).unwrap().map(Iterator::collect), any(&problem));
        }
        for found in [any(&problem), draws(&problem, seed, 1).pop()] {
            match found {
                Some(columns) => prop_assert!(expected.contains(&columns)),
                None => prop_assert!(expected.is_empty()),
            }
        }
    }
}

#[test]
fn min_conflicts_solves_or_says_that_it_is_undecided() {
    let find = |problem: &Problem| {
        let found = Search::new(problem).algorithm(Algorithm::MinConflicts).any(&mut ());
        found.map(|columns| columns.unwrap().collect::<Vec<_>>())
    };
    let open = (4..60).chain([1, 1000]).map(|n| Problem::new(n).unwrap());
    for problem in open.chain((0..10).map(|seed| board(30, 20, 4, seed))) {
        assert!(solves(&problem, &find(&problem).unwrap()), "{problem:?}");
    }
    assert_eq!(find(&Problem::new(3).unwrap()), Err(Error::OutOfMoves { moves: 10_060 }));
}
