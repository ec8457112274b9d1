//! Published values.

use predicates::str::contains;

use crate::{output, printed, queens};

/// n, the solutions, the classes and the first solution.
fn known() -> impl Iterator<Item = (usize, [&'static str; 3])> {
    include_str!("../fixtures/known.tsv").lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        (fields[0].parse().unwrap(), [fields[1], fields[2], fields[3]])
    })
}

#[test]
fn counts() {
    for (n, [solutions, classes, _]) in known().take(18) {
        assert_eq!(output(&format!("-n {n} --count")).trim(), solutions);
        assert_eq!(output(&format!("-n {n} --count --unique -j 3")).trim(), classes);
    }
}

#[test]
fn counts_on_every_back_end() {
    for backend in ::queens::Backend::available() {
        for (n, [solutions, ..]) in known().take(16).skip(12) {
            assert_eq!(
                printed(queens(&format!("-n {n} -c")).env("QUEENS_BACKEND", backend.name()), 0)
                    .trim(),
                solutions
            );
        }
    }
}

#[test]
fn every_algorithm_counts_and_lists_alike() {
    for (n, [solutions, classes, _]) in known().take(10) {
        for (flag, count) in [("", solutions), ("--unique", classes)] {
            let listing = output(&format!("-n {n} -f columns {flag}"));
            assert_eq!(listing.lines().count().to_string(), count);
            for algorithm in ["iterative", "recursive", "permutations", "forward-checking"] {
                assert_eq!(output(&format!("-n {n} -f columns {flag} -a {algorithm}")), listing);
                assert_eq!(output(&format!("-n {n} -c {flag} -a {algorithm}")).trim(), count);
            }
        }
    }
}

#[test]
fn first_solutions() {
    for (n, [.., first]) in known() {
        assert_eq!(output(&format!("-n {n} -l 1 -f columns")).trim(), first);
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
