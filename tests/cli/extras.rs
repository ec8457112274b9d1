//! `--skip`, `queens puzzle` and `--estimate`.

use std::collections::HashSet;

use predicates::str::contains;
use serde_json::Value;

use crate::{output, printed, queens};

#[test]
fn skipping_goes_on_where_the_listing_would() {
    assert_eq!(output("--skip 91 -l 1 --base 1 -f columns"), "8 4 1 3 6 2 7 5\n");
    let last = output("--skip 90");
    assert!(last.starts_with("Solution 91\n") && last.ends_with("\n2 solutions shown\n"));
    for flags in ["-n 14", "-n 14 --block 0,5 --block 7,7", "-n 12 -u", "-n 11 -a recursive"] {
        let all = output(&format!("{flags} -f columns"));
        let skip = all.lines().count() * 2 / 3;
        let wanted: String = all.split_inclusive('\n').skip(skip).collect();
        assert!(output(&format!("{flags} -f columns --skip {skip}")) == wanted, "{flags}");
    }
    queens("-n 16 --skip 99999999")
        .assert()
        .code(1)
        .stdout("")
        .stderr(contains("14772512 solutions"));
}

#[test]
fn a_puzzle_has_one_answer_and_needs_each_clue() {
    let count = |grid: &str| printed(queens("--board - -c").write_stdin(grid), 0);
    for (kind, clue) in [("queens", 'Q'), ("blocks", '#')] {
        let sheet = output(&format!("puzzle -n 7 --kind {kind} -l 4 --seed 5"));
        let puzzles: HashSet<_> = sheet.trim_end().split("\n\n").collect();
        assert_eq!(puzzles.len(), 4);
        for puzzle in puzzles {
            assert_eq!(count(puzzle), "1\n");
            assert!(puzzle.contains(clue));
            for (at, _) in puzzle.match_indices(clue) {
                assert_ne!(count(&format!("{}.{}", &puzzle[..at], &puzzle[at + 1..])), "1\n");
            }
        }
        let figure = output(&format!("puzzle -n 7 --kind {kind} -l 4 --seed 5 -f svg"));
        assert_eq!(
            figure.matches(r#"class="given""#).count() + crate::blocked_squares(&figure),
            sheet.matches(clue).count()
        );
    }
    queens("puzzle -n 3").assert().code(1).stdout("");
    queens("puzzle -n 4 -l 9").assert().code(2).stderr(contains("only 8 different"));
}

#[test]
fn an_estimate_is_exact_or_covers_the_published_count() {
    assert_eq!(output("--estimate"), "92 solutions (exact)\n");
    assert_eq!(
        output("-n 3 --estimate -f jsonl"),
        "{\"n\":3,\"log10\":null,\"log10_low\":null,\"log10_high\":null}\n"
    );
    let estimate: Value =
        serde_json::from_str(&output("-n 25 --estimate --seed 1 -f json")).unwrap();
    let [low, high] = ["log10_low", "log10_high"].map(|field| estimate[field].as_f64().unwrap());
    assert!(
        (low..high).contains(&2_207_893_435_808_352_f64.log10()) && high - low < 0.026,
        "{estimate}"
    );
}
