//! The fast listing against the textbook one.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fearless_simd::dispatch;
use proptest::prelude::*;

use super::solutions::Solutions;
use super::sweep::Sweep;
use super::*;
use crate::board::all_lines;
use crate::board::symmetry::{self, Symmetry};
use crate::testing::{board, draws, listed, puzzle_from, seeded, small_boards, solves, textbook};
use crate::{Column, Problem, Search, Square};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_sweep_matches_plain_backtracking(n in 16..=32_usize, rows in 1..=16_usize, seed: u64) {
        let solution = draws(&Problem::new(n).unwrap(), seed, 1).remove(0);
        let mut open = board(n, 10 + 20 * usize::from(n < 22), 0, seed).open_squares();
        (0..n - rows).for_each(|row| Problem::settle(&mut open, Square::new(row, solution[row])));
        let free = solution[..n - rows].iter().fold(all_lines(n), |free, column| free ^ 1 << column);
        let expected = bitmask::paths(&open[n - rows..], free, 2000);
        for backend in Backend::available() {
            let mut swept = dispatch!(backend.level, simd => Sweep::new().paths(simd, &open[n - rows..], free, 2000));
            swept.iter_mut().for_each(|paths| paths.sort_unstable());
            prop_assert_eq!(&swept, &expected);
        }
    }

    #[test]
    fn the_iterator_matches_the_textbook(problem in small_boards()) {
        let expected = textbook(&problem);
        for backend in Backend::available() {
            let mut solutions = Solutions::new(&problem, backend);
            prop_assert_eq!(&solutions.by_ref().collect::<Vec<_>>(), &expected);
            prop_assert_eq!([solutions.next(), solutions.next()], [None, None]);
        }
    }

    #[test]
    fn is_solution_follows_the_definition(problem in small_boards(), seed: u64, row in 0..11_usize, column in 0..13_usize) {
        // Solutions of the open board break only the constraints, and one change breaks the rest.
        let open = Problem::new(problem.n()).unwrap();
        for mut columns in [draws(&open, seed, 1), draws(&problem, seed, 1)].concat() {
            prop_assert_eq!(problem.is_solution(&columns), solves(&problem, &columns));
            columns.swap(row % problem.n(), column % problem.n());
            prop_assert_eq!(open.is_solution(&columns), solves(&open, &columns));
            columns[row % problem.n()] = column;
            prop_assert_eq!(open.is_solution(&columns), solves(&open, &columns));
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
    fn the_iterator_matches_the_textbook_past_16(n in 17..=64_usize, seed: u64) {
        let step = n / 12 + 1;
        let problem = puzzle_from(&draws(&Problem::new(n).unwrap(), seed, 1)[0], step);
        let expected = textbook(&problem);
        for backend in Backend::available() {
            prop_assert_eq!(&Solutions::new(&problem, backend).collect::<Vec<_>>(), &expected);
        }
    }

    #[test]
    fn skipping_by_counting_matches_dropping(percent in prop_oneof![Just(0), 1..10_usize], seed: u64, share in 0.0..1.1) {
        let problem = board(14, percent, 0, seed);
        let all = listed(Search::new(&problem));
        let skip = (all.len() as f64 * share) as usize;
        let mut next = None;
        let skipped = Search::new(&problem).list_after(skip as u128, &mut |columns: &[Column]| {
            next = Some(columns.to_vec());
            Flow::Break(())
        });
        prop_assert_eq!(skipped, Ok(skip.min(all.len()) as u128));
        prop_assert_eq!(next.as_ref(), all.get(skip));
    }
}

/// The guesses are wrong most often beside the end of a column. An odd board has a middle one.
#[test]
fn a_skip_takes_few_counts_wherever_it_ends() {
    for n in [13, 14] {
        let problem = Problem::new(n).unwrap();
        let all = listed(Search::new(&problem));
        let ends = (1..=n).map(|column| all.partition_point(|columns| columns[0] < column));
        for skip in ends.flat_map(|end| [end - 1, end, end + 1]) {
            let mut waiting = vec![Prefix::empty(problem.open_squares())];
            let mut counts = 0;
            let skipped = skip::branches(&mut waiting, skip as u128, &mut |open, _| {
                counts += 1;
                let fits = |columns: &&Vec<Column>| {
                    columns.iter().zip(open).all(|(column, row)| row >> column & 1 == 1)
                };
                ControlFlow::Continue(Some(all.iter().filter(fits).count() as u128))
            });
            let skipped = skipped.continue_value().unwrap() as usize;
            assert!(
                skipped <= skip && skip - skipped < 8000 && counts <= 12,
                "{n} {skip} {skipped} {counts}"
            );
            let mut next = None;
            let _ = list(n, waiting, 1, Backend::default(), &mut |columns: &[Column]| {
                next = Some(columns.to_vec());
                Flow::Break(())
            });
            assert_eq!(next.as_ref(), all.get(skipped));
        }
    }
}

#[test]
fn a_unit_with_too_many_solutions_is_split() {
    let (open, mut previous, mut listed) =
        (Problem::new(13).unwrap().open_squares(), Vec::new(), 0);
    let mut check = |columns: &[Column]| {
        assert!(*previous < *columns);
        (previous, listed) = (columns.to_vec(), listed + 1);
        CONTINUE
    };
    assert_eq!(
        list_in_units(13, vec![Prefix::empty(open)], 13, 2, Backend::default(), &mut check),
        CONTINUE
    );
    assert_eq!(listed, 73_712);
}

#[test]
fn the_iterator_splits_such_a_unit_too() {
    let problem = Problem::new(13).unwrap();
    let solutions = Solutions::in_units(&problem, 13, Backend::default());
    assert!(solutions.eq(listed(Search::new(&problem))));
}

#[test]
fn images_make_up_the_whole_list_and_are_no_part_of_the_classes() {
    for n in 1..=13 {
        let problem = Problem::new(n).unwrap();
        let mut plain = Vec::new();
        let mut keep = |columns: &[Column]| {
            plain.push(columns.to_vec());
            CONTINUE
        };
        let portable = *Backend::available().last().unwrap();
        assert_eq!(
            list(n, vec![Prefix::empty(problem.open_squares())], 1, portable, &mut keep),
            CONTINUE
        );
        let is_least = |columns: &&Vec<Column>| {
            Symmetry::ALL.iter().all(|symmetry| **columns <= symmetry.apply_to_solution(columns))
        };
        let classes = Vec::from_iter(plain.iter().filter(is_least).cloned());
        assert!(plain.iter().filter(|columns| symmetry::is_least(columns)).eq(&classes));
        for (backend, threads) in Backend::available().into_iter().zip(1..) {
            let search =
                Search::new(&problem).backend(backend).threads(NonZeroUsize::new(threads).unwrap());
            assert!(listed(search) == plain && listed(search.unique(true)) == classes, "n = {n}");
        }
    }
}
