//! Compares the results with published values.

use std::ops::RangeBounds;

use predicates::str::contains;

use crate::{output, printed, queens};

/// A row of known.tsv. Each value is the text that `queens` should print.
struct Known {
    n: usize,
    solutions: &'static str,
    classes: &'static str,
    first_solution: &'static str,
}

/// The known values for each of `sizes`.
fn known(sizes: impl RangeBounds<usize>) -> Vec<Known> {
    let mut rows = Vec::new();
    for line in include_str!("../fixtures/known.tsv").lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let n = fields[0].parse().unwrap();
        if sizes.contains(&n) {
            rows.push(Known {
                n,
                solutions: fields[1],
                classes: fields[2],
                first_solution: fields[3],
            });
        }
    }
    assert!(!rows.is_empty());
    rows
}

#[test]
fn counts() {
    for Known { n, solutions, classes, .. } in known(1..=18) {
        assert_eq!(output(&format!("-n {n} --count")).trim(), solutions);
        assert_eq!(output(&format!("-n {n} --count --unique -j 3")).trim(), classes);
    }
}

#[test]
fn counts_on_every_back_end() {
    for backend in ::queens::Backend::available() {
        for Known { n, solutions, .. } in known(13..=16) {
            let mut count = queens(&format!("-n {n} -c"));
            count.env("QUEENS_BACKEND", backend.name());
            assert_eq!(printed(&mut count, 0).trim(), solutions);
        }
    }
}

#[test]
fn every_algorithm_counts_and_lists_alike() {
    // `compare` runs every textbook algorithm, so a new one is tested here too.
    let table = output("compare -n 1 -f tsv");
    let algorithms: Vec<&str> =
        table.lines().skip(1).flat_map(|row| row.split('\t').nth(1)).collect();
    assert!(algorithms.contains(&"recursive"), "{table}");
    for Known { n, solutions, classes, .. } in known(1..=10) {
        for (flag, count) in [("", solutions), ("--unique", classes)] {
            let listing = output(&format!("-n {n} -f columns {flag}"));
            assert_eq!(listing.lines().count().to_string(), count);
            for algorithm in &algorithms {
                assert_eq!(output(&format!("-n {n} -f columns {flag} -a {algorithm}")), listing);
                assert_eq!(output(&format!("-n {n} -c {flag} -a {algorithm}")).trim(), count);
            }
        }
    }
}

#[test]
fn first_solutions() {
    for Known { n, first_solution, .. } in known(..) {
        assert_eq!(output(&format!("-n {n} -l 1 -f columns")).trim(), first_solution);
    }
}

#[test]
fn textbook_effort() {
    for algorithm in ["iterative", "recursive"] {
        for (flags, tried, placed) in [("", 15720, 2056), ("-c", 15720, 2056), ("-l 1", 876, 113)] {
            let stats =
                format!("method: {algorithm}\nsquares tried: {tried}\nqueens placed: {placed}\n");
            queens(&format!("-a {algorithm} --stats {flags}"))
                .assert()
                .success()
                .stderr(contains(stats));
        }
    }
}

#[test]
fn a_range_counts_each_size() {
    assert_eq!(output("-n 3..6 --count"), "3 0\n4 2\n5 10\n6 4\n");
    assert_eq!(output("-n 8..8 --count --unique"), "8 12\n");
}

#[test]
fn a_list_counts_each_size_from_the_smallest() {
    assert_eq!(output("-n 8,4..6 --count"), "4 2\n5 10\n6 4\n8 92\n");
}
