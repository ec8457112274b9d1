//! `queens check` and `queens show`.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::{output, printed, queens, refused};

/// What a program prints if it takes `attack(rows apart, columns apart)` for the rule.
fn program(n: i32, attack: impl Fn(i32, i32) -> bool) -> String {
    let mut placements = vec![Vec::<i32>::new()];
    for row in 0..n {
        let extend = |above: &Vec<i32>| {
            let safe = |&column: &i32| !(0..).zip(above).any(|(r, c)| attack(row - r, column - c));
            (0..n)
                .filter(safe)
                .map(|column| [&above[..], &[column]].concat())
                .collect::<Vec<_>>()
        };
        placements = placements.iter().flat_map(extend).collect();
    }
    placements
        .iter()
        .map(|columns| format!("{columns:?}\n"))
        .collect()
}

fn findings(flags: &str, text: &str, code: i32) -> Value {
    serde_json::from_str(&printed(
        queens(&format!("check -f jsonl {flags}")).write_stdin(text),
        code,
    ))
    .unwrap()
}

fn numbers(findings: &Value) -> Value {
    ["n", "placements", "invalid", "repeats", "missing"]
        .iter()
        .map(|&key| findings[key].clone())
        .collect()
}

#[test]
fn says_how_it_read_the_file() {
    let report = printed(queens("check --all").write_stdin(output("")), 0);
    assert_eq!(
        report,
        "stdin: read 92 boards, n = 8, X is the queen, 93 other lines skipped\nstdin: ok: 92 of 92 solutions, all valid, no repeats\n"
    );
}

#[test]
fn classic_mistakes_get_their_hints() {
    let middle: String = output("-n 7 -f columns")
        .lines()
        .filter(|line| line.starts_with('3'))
        .map(|line| format!("{line}\n"))
        .collect();
    for (text, hint) in [
        (
            program(6, |rows, columns| columns.abs() == rows),
            "columns are never compared",
        ),
        (
            program(6, |rows, columns| columns == 0 || columns == rows),
            "one diagonal direction",
        ),
        (
            program(6, |rows, columns| columns == 0 || columns == -rows),
            "one diagonal direction",
        ),
        (
            program(6, |rows, columns| {
                columns == 0 || rows == 1 && columns.abs() == 1
            }),
            "only adjacent rows",
        ),
        (
            program(6, |rows, columns| rows == 1 && columns.abs() <= 1),
            "only adjacent rows",
        ),
        (
            program(6, |rows, columns| {
                rows > 1 && (columns == 0 || columns.abs() == rows)
            }),
            "adjacent row is never",
        ),
        ("7 3 0 2 5 1 6 4\n".repeat(92), "again and again"),
        ("........\n".repeat(8 * 92), "again and again"),
        (output("-n 7 -f columns") + &middle, "middle column"),
    ] {
        assert!(
            findings("", &text, 1)["hint"]
                .as_str()
                .is_some_and(|given| given.contains(hint)),
            "{hint}"
        );
    }
}

#[test]
fn slips_get_no_hint() {
    let all = output("-f columns");
    for text in [
        all.clone() + "0 4 7 5 4 6 1 3\n",
        all.clone() + "0 4 7 5 2 6 1 3\n",
        program(5, |_, columns| columns == 0),
        "0 0 0 0".into(),
    ] {
        assert_eq!(findings("", &text, 1)["hint"], Value::Null);
    }
}

#[test]
fn totals() {
    assert_eq!(
        numbers(&findings("", "1 3 0 2", 0)),
        json!([4, 1, 0, 0, null])
    );
    assert_eq!(
        numbers(&findings("--all", "1 3 0 2\n1 3 0 2\n0 1 2 3\n2 0 3", 1)),
        json!([4, 4, 2, 1, 1])
    );
    assert_eq!(
        numbers(&findings("--all -u", "2 0 3 1", 0)),
        json!([4, 1, 0, 0, 0])
    );
    assert_eq!(
        numbers(&findings("--all -u", &output(""), 1)),
        json!([8, 92, 0, 80, 0])
    );
    assert_eq!(
        numbers(&findings(
            "--all --place 4,1 --place 3,3",
            "4 6 0 3 1 7 5 2\n0 4 7 5 2 6 1 3",
            1
        )),
        json!([8, 2, 1, 0, 1])
    );
    assert_eq!(
        numbers(&findings("--all --block 0,1", "1 3 0 2\n2 0 3 1", 1)),
        json!([4, 2, 1, 0, 0])
    );
    assert_eq!(
        numbers(&findings("--all -n 3", "0 solutions", 0)),
        json!([3, 0, 0, 0, 0])
    );
}

#[test]
fn findings_use_the_files_own_numbering() {
    for (text, finding) in [
        (
            "title\n2 4 1 3\n2 4 1 2",
            "stdin:3: invalid: rows 1 and 4 share column 2",
        ),
        ("a2 b4 c1 d2", "rank 3 has no queen"),
        ("a1 b4 c2 d3", "d3 and c2 share a diagonal"),
        ("1 3 0 2\n2 0 7 1", "the queen on (2,7) is off the board"),
        (
            ".Q..\nQ..Q\n....\n..Q.",
            "row 1 has 2 queens; row 2 has no queen",
        ),
        ("1 3 0 2\n2 0 3", "the list has 3 queens, not 4"),
    ] {
        queens("check")
            .write_stdin(text)
            .assert()
            .code(1)
            .stdout(contains(finding));
    }
}

#[test]
fn long_reports_are_cut_short() {
    let report = printed(
        queens("check --all").write_stdin(program(7, |_, _| false)),
        1,
    );
    assert!(
        report.lines().count() < 40 && report.contains("823503 invalid"),
        "{report}"
    );
    let diagonal: String = (0..300_000).map(|column| format!("{column} ")).collect();
    queens("check")
        .write_stdin(diagonal)
        .assert()
        .code(1)
        .stdout(contains("; and more"));
}

#[test]
fn a_file_without_placements_is_never_a_pass() {
    for flags in ["", "-n 8", "--all"] {
        refused(
            queens(&format!("check {flags}")).write_stdin("92 solutions\n"),
            "no placement",
        );
    }
}

#[test]
fn every_file_gets_a_verdict_and_the_highest_code_wins() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("good"), "1 3 0 2").unwrap();
    std::fs::write(folder.path().join("bad"), "\x07 . . .\n".repeat(4)).unwrap();
    let verdicts = contains("absent: ERROR")
        .and(contains("good: ok"))
        .and(contains("bad: FAILED"));
    queens("check absent good bad")
        .current_dir(&folder)
        .assert()
        .code(2)
        .stdout(verdicts.and(contains("\x07").not()));
    queens("check bad good")
        .current_dir(&folder)
        .assert()
        .code(1);
}

#[test]
fn show_converts_invalid_placements_too() {
    for (flags, text, shown) in [
        ("", "2 4 1 3", "OXOO\nOOOX\nXOOO\nOOXO\n"),
        ("-f csv --base 1", "0 0 0 0\n1 3 0 9", "1,1,1,1\n2,4,1,10\n"),
        (
            "-f json -l 1",
            "a2 b4 c1 d3\na3 b1 c4 d2",
            "[\n[1,3,0,2]\n]\n",
        ),
        (
            "--queen Q --empty .",
            "XXOO\nOOOO\nOOOX\nXOOO",
            "QQ..\n....\n...Q\nQ...\n",
        ),
    ] {
        assert_eq!(
            printed(queens(&format!("show {flags}")).write_stdin(text), 0),
            shown
        );
    }
    refused(
        queens("show -f columns").write_stdin("XXOO\nOOOO\nOOOX\nXOOO"),
        "cannot show all",
    );
}
