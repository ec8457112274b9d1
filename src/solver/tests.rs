//! The textbook algorithms, and every other way to search against them.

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
        let slow = (problem.n() <= 8).then_some(Algorithm::Permutations);
        for algorithm in [Algorithm::Iterative, Algorithm::ForwardChecking].into_iter().chain(slow) {
            prop_assert_eq!(&listed(Search::new(&problem).algorithm(algorithm)), &expected);
        }
        for backend in Backend::available() {
            let search = Search::new(&problem).backend(backend);
            prop_assert_eq!(&listed(search), &expected);
            prop_assert_eq!(search.count(&mut ()), Ok(expected.len() as u128));
            prop_assert_eq!(search.any(&mut ()).unwrap().map(Vec::from_iter), any(&problem));
        }
        for found in [any(&problem), draws(&problem, seed, 1).pop()] {
            prop_assert!(found.map_or(expected.is_empty(), |columns| expected.contains(&columns)));
        }
    }
}

#[test]
fn min_conflicts_solves_or_says_that_it_is_undecided() {
    let find = |problem: &Problem| {
        let found = Search::new(problem).algorithm(Algorithm::MinConflicts).any(&mut ());
        found.map(|columns| Vec::from_iter(columns.unwrap()))
    };
    let open = (4..60).chain([1, 1000]).map(|n| Problem::new(n).unwrap());
    for problem in open.chain((0..10).map(|seed| board(30, 20, 4, seed))) {
        assert!(solves(&problem, &find(&problem).unwrap()), "{problem:?}");
    }
    assert_eq!(find(&Problem::new(3).unwrap()), Err(Error::OutOfMoves { moves: 10_060 }));
}
