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
        let percent_blocked = if n < 22 { 30 } else { 10 };
        let mut open = board(n, percent_blocked, 0, seed).open_squares();
        let mut free = all_lines(n);
        for (row, &column) in solution[..n - rows].iter().enumerate() {
            Problem::close_attacked_squares(&mut open, Square::new(row, column));
            free ^= 1 << column;
        }
        let expected = bitmask::paths(&open[n - rows..], free, 2000);
        for backend in Backend::available() {
            let mut swept = dispatch!(backend.level, simd => Sweep::new().paths(simd, &open[n - rows..], free, 2000));
            if let Some(paths) = &mut swept {
                paths.sort_unstable();
            }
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
        // A solution of the open board can break only the constraints. A swap then tests the
        // diagonals, and an overwritten column tests the columns and the board's edge.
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
        let search = Search::new(&problem).threads(NonZeroUsize::new(3).unwrap());
        let expected = textbook(&problem);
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

/// A guess is wrong most often where the first queen moves to the next column.
/// n = 13 is here because an odd board has a middle column.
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
            let case = format!("n = {n}, skip {skip}: {skipped} skipped in {counts} counts");
            assert!(skipped <= skip, "{case}");
            assert!(skip - skipped < 8000, "{case}");
            assert!(counts <= 12, "{case}");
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
    let open = Problem::new(13).unwrap().open_squares();
    let mut previous = Vec::new();
    let mut listed = 0;
    let mut check = |columns: &[Column]| {
        assert!(*previous < *columns);
        previous = columns.to_vec();
        listed += 1;
        CONTINUE
    };
    assert_eq!(
        list_in_units(13, vec![Prefix::empty(open)], 13, 2, Backend::default(), &mut check),
        CONTINUE
    );
    assert_eq!(listed, 73_712);
}

#[test]
fn the_iterator_splits_a_unit_with_too_many_solutions() {
    let problem = Problem::new(13).unwrap();
    let solutions = Solutions::in_units(&problem, 13, Backend::default());
    assert!(solutions.eq(listed(Search::new(&problem))));
}

#[test]
fn listing_by_images_matches_the_plain_list_with_and_without_unique() {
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
        let classes: Vec<_> = plain.iter().filter(is_least).cloned().collect();
        assert!(plain.iter().filter(|columns| symmetry::is_least(columns)).eq(&classes));
        for (backend, threads) in Backend::available().into_iter().zip(1..) {
            let search =
                Search::new(&problem).backend(backend).threads(NonZeroUsize::new(threads).unwrap());
            assert!(listed(search) == plain, "n = {n}");
            assert!(listed(search.unique(true)) == classes, "n = {n}");
        }
    }
}
