//! `queens check` and `queens show`.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::{output, printed, queens, refused};

/// Returns what a program prints if it uses `attack(rows apart, columns apart)` as its test.
fn program(n: i32, attack: impl Fn(i32, i32) -> bool) -> String {
    let mut placements: Vec<Vec<i32>> = vec![Vec::new()];
    for row in 0..n {
        let mut longer_placements = Vec::new();
        for above in &placements {
            for column in 0..n {
                let is_attacked = (0..).zip(above).any(|(r, c)| attack(row - r, column - c));
                if !is_attacked {
                    longer_placements.push([&above[..], &[column]].concat());
                }
            }
        }
        placements = longer_placements;
    }
    placements.iter().map(|columns| format!("{columns:?}\n")).collect()
}

/// Returns the row of `check -f jsonl` for `text`. The exit status must be `code`.
fn findings(flags: &str, text: &str, code: i32) -> Value {
    let json = printed(queens(&format!("check -f jsonl {flags}")).write_stdin(text), code);
    serde_json::from_str(&json).unwrap()
}

/// Returns the hint for a `text` that fails, or an empty string.
fn hint(flags: &str, text: &str) -> String {
    findings(flags, text, 1)["hint"].as_str().unwrap_or_default().into()
}

/// Returns those lines of `text` for which `keep(index, line)` is true.
fn only_lines(text: &str, keep: impl Fn(usize, &str) -> bool) -> String {
    let mut kept = String::new();
    for (index, line) in text.lines().enumerate() {
        if keep(index, line) {
            kept += &format!("{line}\n");
        }
    }
    kept
}

/// Returns `[n, placements, invalid, repeats, missing]`.
fn numbers(row: &Value) -> Value {
    json!([row["n"], row["placements"], row["invalid"], row["repeats"], row["missing"]])
}

#[test]
fn says_how_it_read_the_file() {
    let report = printed(queens("check --all").write_stdin(output("")), 0);
    assert_eq!(
        report,
        "stdin: read 92 boards, n = 8, X is the queen, 93 other lines skipped\n\
         stdin: skipped: 92 lines like `Solution 1`, and last 1 line `92 solutions`\n\
         stdin: ok: 92 of 92 solutions, all valid, no repeats\n"
    );
}

#[test]
fn classic_mistakes_get_their_hints() {
    let middle = only_lines(&output("-n 7 -f columns"), |_, line| line.starts_with('3'));
    for (text, cause) in [
        (program(6, |rows, columns| columns.abs() == rows), "columns are never compared"),
        (program(6, |rows, columns| columns == 0 || columns == rows), "one diagonal direction"),
        (program(6, |rows, columns| columns == 0 || columns == -rows), "one diagonal direction"),
        (
            program(6, |rows, columns| columns == 0 || rows == 1 && columns.abs() == 1),
            "only adjacent rows",
        ),
        (program(6, |rows, columns| rows == 1 && columns.abs() <= 1), "only adjacent rows"),
        (
            program(6, |rows, columns| rows > 1 && (columns == 0 || columns.abs() == rows)),
            "adjacent row is never",
        ),
        (program(5, |_, columns| columns == 0), "diagonals are never tested"),
        (program(5, |rows, columns| columns.abs() != rows), "the diagonal test is reversed"),
        (
            program(4, |rows, columns| rows > 1 && columns.abs() == rows),
            "columns are never compared, and the adjacent row is never tested",
        ),
        (
            output("-n 6 --bare").replace("X\n", "X+\n").replace("O\n", "O+\n").replace('+', "O"),
            "one cell too many",
        ),
        (output("-n 8 --base 1 --template 0,{columns} --separator ,"), "unused A[0]"),
        (
            output("-n 7 -f columns --transpose")
                + &printed(queens("show -f columns --transpose").write_stdin(&middle[..]), 0),
            "middle row",
        ),
        ("0 0 0 2\n1 0 0 2\n1 3 0 2".into(), "--last"),
        ("7 3 0 2 5 1 6 4\n".repeat(92), "as many times as there are solutions"),
        ("........\n".repeat(8 * 92), "as many times as there are solutions"),
        (output("-n 7 -f columns") + &middle, "middle column"),
    ] {
        let hint = hint("", &text);
        assert!(hint.contains(cause), "`{cause}` is not in: {hint}");
    }
}

#[test]
fn a_loop_that_ends_is_no_cause_of_a_shorter_output() {
    // With a fifth row that is never tested, the lab's loop prints each solution four times.
    let solutions = output("-n 4 -f columns");
    assert!(!hint("--all", &solutions.repeat(2)).contains("the lab's loop"));
    assert!(hint("--all", &solutions.repeat(4)).contains("one row too many is searched"));
    // This output is the start of an endless one.
    assert!(hint("--all", &"1 3 0 2\n".repeat(50)).contains("the last queen is not moved"));
}

#[test]
fn a_row_that_is_not_printed_is_not_taken_for_an_empty_row() {
    // Each board is six rows and an empty line.
    let boards = only_lines(&output("-n 6 --bare"), |index, _| index % 7 != 0);
    let hint = hint("--all", &boards);
    assert!(hint.contains("the first row is not printed"), "{hint}");
    assert!(!hint.contains("drawn from column"), "{hint}");
}

#[test]
fn a_hint_does_not_overrule_the_base_that_was_given() {
    assert_eq!(hint("--input-base 0", "2 4 1 3"), "");
}

#[test]
fn a_single_wrong_or_missing_placement_gets_no_hint() {
    let all = output("-f columns");
    for text in [
        all.clone() + "0 4 7 5 4 6 1 3\n",
        all.clone() + "0 4 7 5 2 6 1 3\n",
        program(5, |_, columns| columns == 0).replacen("[0, 1, 2, 3, 4]\n", "", 1),
        "0 0 0 0".into(),
    ] {
        assert_eq!(findings("", &text, 1)["hint"], Value::Null);
    }
}

#[test]
fn placements_and_findings_are_counted() {
    assert_eq!(numbers(&findings("", "1 3 0 2", 0)), json!([4, 1, 0, 0, null]));
    assert_eq!(
        numbers(&findings("--all", "1 3 0 2\n1 3 0 2\n0 1 2 3\n2 0 3", 1)),
        json!([4, 4, 2, 1, 1])
    );
    assert_eq!(numbers(&findings("--all -u", "2 0 3 1", 0)), json!([4, 1, 0, 0, 0]));
    assert_eq!(numbers(&findings("--all -u", &output(""), 1)), json!([8, 92, 0, 80, 0]));
    assert_eq!(
        numbers(&findings("--all --place 4,1 --place 3,3", "4 6 0 3 1 7 5 2\n0 4 7 5 2 6 1 3", 1)),
        json!([8, 2, 1, 0, 1])
    );
    assert_eq!(
        numbers(&findings("--all --block 0,1", "1 3 0 2\n2 0 3 1", 1)),
        json!([4, 2, 1, 0, 0])
    );
    assert_eq!(numbers(&findings("--all -n 3", "0 solutions", 0)), json!([3, 0, 0, 0, 0]));
}

#[test]
fn findings_use_the_files_own_numbering() {
    for (text, finding) in [
        ("title\n2 4 1 3\n2 4 1 2", "stdin:3: invalid: rows 1 and 4 share column 2"),
        ("a2 b4 c1 d2", "rank 3 has no queen"),
        ("a2 a4 a1 a3", "file a has 4 queens"),
        ("{0:2,1:0,2:3,3:-1}", "(3,-1) is off the board"),
        ("[2, 0, 3, 1.5]", "stdin:1: doubt: `1.5` is no"),
        ("1 3 0 2\n2 ? 3 1", "stdin:2: doubt: `2 ? 3 1` looks like a placement"),
        (
            "[1, 3, 0, 2]\n[]\n[]",
            "stdin:2: doubt: `[]` is an empty list among the placements (also on line 3)",
        ),
        (
            "1 3 0 2\n2 0 3 1\n1 3 5 0 2 4",
            "stdin:3: size: the output has n = 6 as well as n = 4; see `1 3 5 0 2 4`",
        ),
        ("a1 b4 c2 d3", "d3 and c2 share a diagonal"),
        ("1 3 0 2\n2 0 7 1", "the queen on (2,7) is off the board"),
        (".Q..\nQ..Q\n....\n..Q.", "row 1 has 2 queens"),
        (".Q..\nQ..Q\n....\n..Q.", "row 2 has no queen"),
        ("0 0 0 0", "(6 attacking pairs)"),
        ("1 3 0 2\n2 0 3", "the list has 3 queens, not 4"),
    ] {
        queens("check").write_stdin(text).assert().code(1).stdout(contains(finding));
    }
}

#[test]
fn long_reports_are_cut_short() {
    let report = printed(queens("check --all").write_stdin(program(7, |_, _| false)), 1);
    assert!(report.lines().count() < 40 && report.contains("823503 invalid"), "{report}");
    let diagonal: String = (0..300_000).map(|column| format!("{column} ")).collect();
    queens("check").write_stdin(diagonal).assert().code(1).stdout(contains("; and more"));
}

#[test]
fn a_file_without_placements_is_never_a_pass() {
    for flags in ["", "-n 8", "--all"] {
        refused(queens(&format!("check {flags}")).write_stdin("92 solutions\n"), "no placement");
    }
}

#[test]
fn every_file_gets_a_verdict_and_the_highest_code_wins() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("good"), "1 3 0 2").unwrap();
    std::fs::write(folder.path().join("bad"), "\x07\u{202e} . . .\n".repeat(4)).unwrap();
    let verdicts = contains("absent: ERROR").and(contains("good: ok")).and(contains("bad: FAILED"));
    queens("check absent good bad")
        .current_dir(&folder)
        .assert()
        .code(2)
        .stdout(verdicts.and(contains("\x07").not().and(contains("\u{202e}").not())));
    queens("check bad good").current_dir(&folder).assert().code(1);
}

#[test]
fn show_converts_invalid_placements_too() {
    for (flags, text, shown) in [
        ("", "2 4 1 3", "OXOO\nOOOX\nXOOO\nOOXO\n"),
        ("-f csv --base 1", "0 0 0 0\n1 3 0 9", "1,1,1,1\n2,4,1,10\n"),
        ("-f json -l 1", "a2 b4 c1 d3\na3 b1 c4 d2", "[\n[1,3,0,2]\n]\n"),
        ("--queen Q --empty .", "XXOO\nOOOO\nOOOX\nXOOO", "QQ..\n....\n...Q\nQ...\n"),
    ] {
        assert_eq!(printed(queens(&format!("show {flags}")).write_stdin(text), 0), shown);
    }
    refused(
        queens("show -f columns").write_stdin("XXOO\nOOOO\nOOOX\nXOOO"),
        "one queen in each row",
    );
}

#[test]
fn show_leaves_out_damaged_placements() {
    refused(queens("show").write_stdin("OXOOO\nOOOXO\nXOOOO\nOOXOO"), "not square");
    refused(queens("show").write_stdin("[2, 0, 3, 1.5]"), "not a column number");
    queens("show -f csv")
        .write_stdin("NaN,3,5,0,2,4\n2,5,1,4,0,3\n")
        .assert()
        .code(2)
        .stdout("2,5,1,4,0,3\n");
}

#[test]
fn show_keeps_the_blocked_squares_of_a_puzzle() {
    for (puzzle, shown) in [
        (".#..\n....\n#..#\n....", "O#OO\nOOOO\n#OO#\nOOOO\n"),
        ("..Q.\n#...\n#..#\n.#..", "OOXO\n#OOO\n#OO#\nO#OO\n"),
    ] {
        assert_eq!(printed(queens("show").write_stdin(puzzle), 0), shown);
        let figure = printed(queens("show -f svg").write_stdin(puzzle), 0);
        assert_eq!(crate::blocked_squares(&figure), puzzle.matches('#').count());
    }
}

#[test]
fn another_size_is_said_once() {
    let report = printed(queens("check -n 6 --all").write_stdin(output("")), 1);
    assert_eq!(
        report.lines().skip(2).collect::<Vec<_>>(),
        [
            "stdin:2: size: the output has n = 8, not n = 6; see `XOOOOOOO`",
            "stdin: FAILED: 92 placements, 92 of another size, 4 of 4 solutions missing"
        ]
    );
    let row = findings("-n 3", "1 3 0 2", 1);
    assert_eq!(json!([row["verdict"], row["invalid"]]), json!(["wrong-size", 0]));
    for (n, text) in [(2, "Solution 1: [1, 2]"), (3, "132"), (2, "[[\"Q\"]]")] {
        assert_eq!(findings(&format!("-n {n}"), text, 1)["invalid"], 1, "{text}");
    }
}

#[test]
fn a_bare_number_is_read_as_n_1_only_if_that_is_given() {
    for format in ["board", "pretty", "jsonl", "json", "chess"] {
        assert_eq!(findings("--all", &output(&format!("-n 1 -f {format}")), 0)["n"], 1);
    }
    refused(queens("check").write_stdin("0\n"), "-n 1");
    refused(queens("check").write_stdin("Main.java:9: error\n1 error\n"), "`Main.java:9: error`");
    assert_eq!(findings("-n 1", "0\n", 0)["placements"], 1);
}

#[test]
fn printing_faults_get_hints() {
    let boards = output("-n 6 --bare");
    for (text, hint) in [
        (String::new(), "printed nothing, and n = 6 has 4 solutions"),
        (boards.replace('\n', ""), "no line ends"),
        (boards.replace('\n', "").replace('O', "O\n"), "inside the loop that prints a row"),
        (boards.replace('O', "O\n").replace('X', "X\n"), "inside the loop that prints a row"),
    ] {
        refused(queens("check --all -n 6").write_stdin(text), hint);
    }
}

#[test]
fn last_mixed_and_total_pass_or_fail_as_asked() {
    let two_sizes = output("-n 4") + &output("-n 6");
    for (flags, text, code) in [
        ("--last", "0 0 0 2\n1 0\n1 3 0 2", 0),
        ("--last", "1 3 0 2\n0 0 0 2", 1),
        ("--last", "[1, 3, 0, 2]\n[2, 0", 1),
        ("--all", &two_sizes, 1),
        ("--all --mixed --total", &two_sizes, 0),
        ("--mixed --total", &two_sizes.replace("2 solutions", "3 solutions"), 1),
        ("--all --mixed", "1 3 0 2\n2 0 3 1\n1 3 5 0 2 4", 1),
        ("--total", "1 3 0 2\n2 0 3 1\n2 in all, 4 ms", 0),
        ("--total", "1 3 0 2\n2 0 3 1\n4 in all, 2 ms", 1),
        ("--total", r#"{"solutions": [[1,3,0,2], [2,0,3,1]], "count": 2}"#, 0),
        ("--total -n 8", "ways: 92", 0),
        ("--total -n 8", "93", 1),
        ("--total -n 8 --unique", "12", 0),
        ("--total -n 3", "0", 0),
    ] {
        assert_eq!(findings(flags, text, code)["ok"], code == 0, "{flags} {text}");
    }
    assert_eq!(findings("", "1 3 0 2\n2 None 3 1", 1)["doubts"], 1);
}

#[test]
fn a_folder_becomes_a_grade_sheet() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("=1+1", "1 3 0 2\n2 0 3 1"), ("b, jr.txt", "1 3 0 2"), ("c", "oops"), (".hidden", "")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let summary = "3 files: 1 ok, 1 failed, 1 not checked\n";
    assert!(printed(queens("check --all").arg(folder.path()), 2).ends_with(summary));
    let mut sheet = queens("check --all -f csv");
    let sheet = printed(sheet.args(["=1+1", "b, jr.txt"]).current_dir(&folder), 1);
    let starts = [
        "file,ok,n,placements,invalid,repeats,missing,hint,reading,error,doubts,stated_total,verdict,finding",
        "\"'=1+1\",true,4,2,0,0,0,,",
        "\"b, jr.txt\",false,4,1,0,0,1,",
    ];
    assert_eq!(sheet.lines().count(), 3);
    assert!(sheet.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{sheet}");
}

#[test]
fn an_encoding_can_be_named() {
    let text: Vec<u8> = "解：1 3 0 2".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(
        printed(queens("show -f csv --encoding utf-16be").write_stdin(text), 0),
        "1,3,0,2\n"
    );
    refused(&mut queens("check --encoding klingon"), "utf-8");
}

#[test]
fn a_line_that_is_printed_many_times_is_never_the_total() {
    let debugging = "isContains = 7\n".repeat(171);
    let lists = output("-f columns").replace('\n', &format!("\n{debugging}"));
    queens("check --all --total").write_stdin(lists + "92").assert().success();
    let numbered = output(r"--template {columns}\nSolution#{number}").replace('#', " ");
    assert_eq!(
        findings("--all --total", &(numbered.clone() + "Total: 184"), 1)["stated_total"],
        184
    );
    assert_eq!(findings("--all --total", &numbered, 1)["stated_total"], Value::Null);
    assert_eq!(
        findings("--all", &(numbered + "Expected 92 solutions, found 91"), 1)["verdict"],
        "wrong-total"
    );
}

#[test]
fn the_encoding_is_guessed_from_the_first_text_that_is_not_ascii() {
    let ascii = "debugging\n".repeat(20_000) + &output("-n 6 -f columns");
    let closing = "执行完毕，一共有5种解法";
    let gbk = [ascii.as_bytes(), &encoding_rs::GBK.encode(closing).0].concat();
    // A crash cut the last character in half.
    let cut_utf8 = [ascii.as_bytes(), closing.as_bytes(), &"\n解".as_bytes()[..3]].concat();
    for (bytes, is_gbk) in [(gbk, true), (cut_utf8, false)] {
        let report = printed(queens("check --all").write_stdin(bytes), 1);
        assert!(
            report.contains("it says 5, but it should be 4; see `执行完毕,一共有5种解法`"),
            "{report}"
        );
        assert_eq!(report.contains("decoded as GBK"), is_gbk, "{report}");
    }
}

#[test]
fn a_total_among_several_sizes_is_the_first_after_its_placements() {
    let listing = |before: &str, after: &str| {
        let part = |(n, total): (usize, usize)| {
            let text = format!("{before}{}{after}", output(&format!("-n {n} -f columns")));
            text.replace("{n}", &n.to_string()).replace("{total}", &total.to_string())
        };
        [(4, 2), (5, 10), (6, 4)].map(part).concat()
    };
    let closed = listing("Solutions for n = {n}:\n", "Total: {total}\n");
    for (flags, text, verdict) in [
        ("--all", listing("Solutions for n = {n}:\n", ""), "ok"),
        ("--all", listing("n = {n} has {total} solutions\n", ""), "ok"),
        ("--total", format!("Total: 0\n{closed}"), "ok"),
        ("--total", closed.clone() + "All boards: 16 solutions\n", "ok"),
        ("--all", closed.replace("Total: 10", "Total: 12"), "wrong-total"),
    ] {
        let code = if verdict == "ok" { 0 } else { 1 };
        assert_eq!(
            findings(&format!("--mixed {flags}"), &text, code)["verdict"],
            verdict,
            "{text}"
        );
    }
}

#[test]
fn a_total_that_was_not_found_is_not_called_wrong() {
    let report = printed(queens("check --total").write_stdin("1 3 0 2\n2 0 3 1\n"), 1);
    assert!(report.ends_with("0 repeats, and no total was found\n"), "{report}");
}

#[test]
fn a_plain_total_may_stand_anywhere_but_a_heading_is_none() {
    for (before, between, after, total) in [
        ("2 solutions\n", "", "", Some(2)),
        ("", "Total: 3\n", "", Some(3)),
        ("Enter n: Total solutions: 4\n", "", "Time: 2\n", Some(4)),
        ("Total: 3\n", "", "Total: 3\n", Some(3)),
        ("Total: 0\n", "", "", Some(0)),
        ("Total: 0\n", "", "Total: 2\n", Some(2)),
        ("Solution 1\n", "", "", None),
        ("Solution 7\n", "Solution 8\n", "", None),
        ("Enter n: count = 1\n", "count = 2\n", "", None),
        ("Enter n: Solution 1\n", "Solution 2\n", "", None),
    ] {
        let text = format!("{before}1 3 0 2\n{between}2 0 3 1\n{after}");
        let code = if total == Some(2) { 0 } else { 1 };
        assert_eq!(findings("--total", &text, code)["stated_total"], json!(total), "{text}");
    }
}

#[test]
fn a_banner_a_heading_or_a_prompt_is_no_total() {
    for text in ["Queens, 4 March 2024\n", "Solution 4:\n", "List the solutions for n (4 to 10):"] {
        let mut check = queens("check --total -n 6 -f jsonl");
        assert!(
            printed(check.write_stdin(text), 2).contains(r#""verdict":"unreadable""#),
            "{text}"
        );
    }
}

#[test]
fn among_several_sizes_one_with_no_solution_needs_no_total() {
    let text = output("-n 1 -f pairs") + "Total: 1\n" + &output("-n 4 -f pairs") + "Total: 2\n";
    let text = text + &output("-n 5 -f pairs") + "Total: 10\n";
    findings("--mixed --all --total", &text, 0);
}

#[test]
fn a_bare_total_may_follow_a_bare_size() {
    assert_eq!(findings("--total", "4\n1 3 0 2\n2 0 3 1\n2\n", 0)["stated_total"], 2);
}

#[test]
fn a_hint_comes_last_and_shortens_the_report() {
    let twice = output("-f columns").repeat(2);
    let report = printed(queens("check --all").write_stdin(twice), 1);
    assert_eq!(report.matches(": repeat:").count(), 2, "{report}");
    assert!(report.lines().last().unwrap().contains("hint: The whole list is printed twice"));
    refused(queens("check --all -n 6").write_stdin(""), "n = 6 has 4 solutions\n");
}

#[test]
fn boards_drawn_one_column_off_are_not_blamed_on_the_search_alone() {
    let shift = |row: &str| if row.is_empty() { "\n".into() } else { format!("O{}\n", &row[..5]) };
    let boards: String = output("-n 6 --bare").lines().map(shift).collect();
    let hint = hint("--all -n 6", &boards);
    assert!(
        hint.starts_with(
            "This is exactly what the lab's loop prints when the columns count from 1"
        ),
        "{hint}"
    );
}

#[test]
fn question_marks_in_a_file_are_not_blamed_on_powershell() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "? ? ? ?\n".repeat(4)).unwrap();
    for command in ["check", "show", "--board"] {
        let about_encoding =
            contains("an encoding that lacks it").and(contains("PowerShell").not());
        queens(command).arg(file.path()).assert().code(2).stderr(about_encoding);
    }
    let mut redirected = std::process::Command::new(crate::QUEENS);
    redirected.arg("check").stdin(file.reopen().unwrap());
    let message = String::from_utf8(redirected.output().unwrap().stderr).unwrap();
    assert!(message.contains("an encoding that lacks it"), "{message}");
}

#[test]
fn a_first_placement_past_the_limit_is_an_error() {
    let text = format!("{}\n", " ".repeat(1 << 16)).repeat(1100) + "1 3 2\n";
    refused(queens("check --all -n 3").write_stdin(text), "no placement in its first 64 MiB");
}

#[test]
fn mixed_judges_every_board_and_every_size() {
    let sizes =
        |sizes: &[usize]| -> String { sizes.iter().map(|n| output(&format!("-n {n}"))).collect() };
    assert_eq!(findings("--all --mixed", &sizes(&[4, 5, 7]), 1)["missing"], 4);
    assert_eq!(findings("--all --mixed --total", &sizes(&[4, 5, 6, 7]), 0)["placements"], 56);
    for wrong in ["XOOOO\n".repeat(5), "Q . . . . .\n".repeat(6), "Q....\n".repeat(5)] {
        assert_eq!(
            findings("--mixed", &(sizes(&[4, 6]) + "\n" + &wrong), 1)["invalid"],
            1,
            "{wrong}"
        );
    }
}

#[test]
fn a_hint_is_given_only_if_its_fix_would_make_the_output_pass() {
    let unused = output("-n 6 --base 1 --template 0,{columns} --separator ,");
    let has_hint = |flags, text: &str| hint(flags, text).contains("A[0]");
    assert!(has_hint("--all", &unused));
    assert!(has_hint("--all -n 6", &unused));
    assert!(!has_hint("--all -n 7", &unused));
    assert!(!has_hint("--all", &only_lines(&unused, |index, _| index > 0)));
    let with_wrong_board = output("") + "\n" + &"Q.......\n".repeat(8);
    assert_eq!(numbers(&findings("--all", &with_wrong_board, 1)), json!([8, 93, 1, 0, 0]));
    assert_eq!(findings("--all", &with_wrong_board, 1)["hint"], Value::Null);
    refused(queens("check").write_stdin("? ? ? ?\n".repeat(4)), "PowerShell");
}

#[test]
fn what_the_missing_have_in_common_is_said() {
    let all = output("-f columns");
    for (text, common) in [
        (
            only_lines(&all, |_, line| !line.ends_with('7')),
            "exactly those with the queen of the last row in the last column",
        ),
        (only_lines(&all, |index, _| index < 30), "All the later ones are missing"),
        (only_lines(&all, |index, _| index >= 30), "All the earlier ones are missing"),
        (output("-f columns -u"), "a rotation or a reflection of a printed one"),
    ] {
        let hint = hint("--all", &text);
        assert!(hint.contains(common), "{hint}");
        // A right total, or an invalid placement, may mean that the search is right.
        for last_line in ["92 solutions\n", "0 0 0 0 0 0 0 0\n"] {
            let text = text.clone() + last_line;
            assert_eq!(findings("--all", &text, 1)["hint"], Value::Null, "{text}");
        }
    }
}

#[test]
fn a_repeat_under_unique_names_its_symmetry() {
    // The first is 0 4 7 5 2 6 1 3, with a queen in the top left corner.
    for (image, symmetry) in [
        ("7 3 0 2 5 1 6 4", "mirrored left to right"),
        ("3 1 6 2 5 7 4 0", "mirrored top to bottom"),
        ("0 6 4 7 1 3 5 2", "mirrored in the diagonal from the top left corner"),
        ("7 1 3 0 6 4 2 5", "rotated 90 degrees clockwise"),
        ("4 6 1 5 2 0 3 7", "rotated 180 degrees"),
    ] {
        queens("check -u")
            .write_stdin(format!("0 4 7 5 2 6 1 3\n{image}\n"))
            .assert()
            .code(1)
            .stdout(contains(symmetry));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_needs_too_much_memory_does_not_stop_the_others() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), output("-n 15 -f columns")).unwrap();
    std::fs::write(folder.path().join("b"), "1 3 0 2").unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-c", "ulimit -v 100000; exec \"$0\" check a b", crate::QUEENS])
        .current_dir(&folder);
    shell
        .assert()
        .code(2)
        .stdout(contains("b: ok"))
        .stderr(contains("a: there is not enough memory"));
}

#[test]
fn last_keeps_a_doubt_on_its_own_line_after_many_others() {
    let mut log = "[1, 3, 5, 0, 2, 4]\n".repeat(30);
    for step in 0..12 {
        log += &format!("[1, 3, 5, 0, 2, {step}.5]\n");
    }
    let damaged = format!("{log}[1, 3, 5, 0, 2, 99.5] [1, 3, 5, 0, 2, 4]\n");
    assert_eq!(findings("--last", &damaged, 1)["doubts"], 1);
    assert_eq!(findings("--last", &format!("{log}[1, 3, 5, 0, 2, 4]\n"), 0)["doubts"], 0);
}

#[test]
fn damaged_lists_are_doubts_and_not_the_rows_of_a_board() {
    let mut log = "[1, 3, 5, 0, 2, 4]\n".repeat(30);
    for step in 0..12 {
        log += &format!("[{}, 3, None, {}, 2, 4]\n", step % 6, step / 6);
    }
    log += "[1, 3, None, 5, 5, 4] [1, 3, 5, 0, 2, 4]\n";
    let found = findings("", &log, 1);
    assert_eq!(json!([found["placements"], found["invalid"]]), json!([31, 0]));
    assert_eq!(findings("--last", &log, 1)["verdict"], "unreadable");
    queens("show").write_stdin(log).assert().code(2);
}

#[test]
fn show_reads_the_answers_of_every_puzzle() {
    for flags in [
        "-n 1",
        "-n 4",
        "-n 12 --limit 3",
        "-n 6 --kind blocks --limit 20",
        "-n 8 --kind blocks",
        "-n 12 --kind blocks --limit 3",
    ] {
        let puzzles = output(&format!("puzzle -f jsonl --seed 1 {flags}"));
        let mut answers = String::new();
        for line in puzzles.lines() {
            let puzzle: Value = serde_json::from_str(line).unwrap();
            answers += &format!("{}\n", puzzle["answer"]);
        }
        assert_eq!(printed(queens("show -f jsonl").write_stdin(puzzles), 0), answers, "{flags}");
    }
}
