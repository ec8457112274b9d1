//! How a program gets its size, and the report about all its sizes.

use std::fs;

use super::{RIGHT, assert_finding, folder_of, lacks_compiler, rows, scripts, text, verdicts};
use crate::{output, printed, queens};

const READ_MORE: &str = "read more || { echo EOFError >&2; exit 1; }";

fn report(folder: &tempfile::TempDir, arguments: &str, code: i32) -> String {
    printed(queens(&format!("check {arguments}")).current_dir(folder), code)
}

#[test]
fn more_is_typed_for_a_program_that_waits() {
    let folder = scripts(&[
        ("fixed", &format!("read n; echo 1 3 0 2; {READ_MORE}")),
        ("menu", &format!("read choice; read n || {READ_MORE}; {READ_MORE}; {RIGHT}")),
        ("pause", &format!("{RIGHT}; {READ_MORE}")),
        ("wrong", &format!("read n; echo 0 0 0 0 0 0 0 0; {READ_MORE}")),
    ]);
    let tried = rows(&folder, ". --run sh", 1);
    assert_eq!(verdicts(&tried), ["./fixed ok", "./menu crashed", "./pause ok", "./wrong invalid"]);
    assert!(text(&tried[2]["reading"]).ends_with("8 was typed, and then 0, n and q"));
    assert_finding(&tried[1], "It may want more input");

    rows(&folder, r"--all -n 4..6 --stdin 1\n1\n1\n{n} --run sh menu", 0);
    // With --stdin, no other way is tried.
    rows(&folder, "--all -n 6 --stdin {n} --run sh pause", 1);
}

#[test]
fn the_way_is_found_once_and_no_run_is_repeated() {
    let log = "cat >typed; echo $(cat typed) >>log; exec <typed";
    let folder = scripts(&[
        ("pause", &format!("{log}; {RIGHT}; {READ_MORE}")),
        ("fixed", &format!("{log}; echo 1 3 0 2")),
        ("flaky", &format!("{log}; {RIGHT}; mkdir once 2>/dev/null && kill -9 $$")),
    ]);
    let typed = |arguments: &str, code| {
        rows(&folder, &format!("-j 1 {arguments}"), code);
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        fs::remove_file(folder.path().join("log")).unwrap();
        log
    };
    // n = 3 has no solution, so it cannot show which way works.
    assert_eq!(typed("-n 3..5 --run sh pause", 0), "4\n4 0 n q\n5 0 n q\n3 0 n q\n");
    assert_eq!(typed("-n 4..8 --run sh fixed", 1), "4\n5\n");
    assert_eq!(typed("-n 4 --run sh flaky", 1), "4\n");
}

#[test]
fn a_default_size_is_no_fixed_size() {
    if lacks_compiler("py") {
        return;
    }
    let program = "import sys\nprint(*{'3': '', '4': '1302', '5': '02413'}[(sys.argv + ['4'])[1]])";
    let folder = folder_of(&[("a.py", program)]);
    assert!(report(&folder, "-n 4..5 --run a.py", 0).contains("the size was its argument"));
    assert!(report(&folder, "-n 3..4 --run a.py", 0).contains("the size was its argument"));
}

#[test]
fn a_missing_argument_is_not_held_against_a_program() {
    if lacks_compiler("py") {
        return;
    }
    let folder = folder_of(&[("a.py", "import sys\nif sys.argv[1] == '5': print(0, 2, 4, 1, 3)")]);
    assert_eq!(verdicts(&rows(&folder, "-n 4..5 --run a.py", 1)), ["a.py no-output", "a.py ok"]);
}

#[test]
fn a_total_for_no_input_does_not_hide_a_crash() {
    if lacks_compiler("c") {
        return;
    }
    let program = "int n; int main() { scanf(\"%d\", &n); if (n) abort(); puts(\"Total: 1\"); }";
    let folder = folder_of(&[("a.c", program)]);
    assert_eq!(verdicts(&rows(&folder, "--all --run a.c", 1)), ["a.c crashed"]);
}

#[test]
fn a_fault_comes_before_a_fixed_size() {
    let folder = scripts(&[
        ("half", "\"$Q\" -n 6 -f columns; \"$Q\" -n 8 -l 12 -f columns"),
        ("invalid", "echo 0 4 7 5 4 6 1 3"),
        ("right", "\"$Q\" -n 5"),
    ]);
    let sheet = rows(&folder, "--all --summary -n 6,8 . --run sh", 1);
    assert_eq!(verdicts(&sheet), ["./half incomplete", "./invalid invalid", "./right wrong-size"]);
    assert_eq!([&sheet[0]["n=6"], &sheet[0]["n=8"]], ["ok", "incomplete"]);
    assert_finding(&sheet[1], "it always uses n = 8; line 1: invalid");
    assert_finding(&sheet[2], "it always uses n = 5, and is right there");
}

#[test]
fn a_saved_output_must_have_exactly_the_listed_sizes() {
    let both = output("-n 6") + &output("-n 8");
    let check = |flags: &str, text: &str, code| {
        printed(queens(&format!("check --all {flags}")).write_stdin(text), code)
    };
    assert!(check("--total -n 6,8", &both, 0).contains("read 96 boards, n = 8 and 1 other size,"));
    check("-n 2,3,6,8", &both, 0);
    assert!(check("-n 6,8", &output("-n 6"), 1).contains("size: n = 8 is missing"));
    assert!(check("-n 4,6", &both, 1).contains("n = 4 is missing, and n = 8 was not asked for"));
    let half = output("-n 6") + &output("-n 8 -l 5");
    assert!(check("-n 6,8 --summary", &half, 1).contains("incomplete"));
}

#[test]
fn a_hint_must_fit_the_sizes_that_pass_too() {
    let folder = scripts(&[
        ("first", &format!("{RIGHT} -l 1")),
        ("first-at-5", "read n; \"$Q\" -n $n -f columns -l $((n == 5 ? 1 : 100))"),
    ]);
    let bug = "the search ends at its first solution";
    assert_eq!(report(&folder, "--all -n 1..8 --run sh first", 1).matches(bug).count(), 1);
    assert!(report(&folder, "--all -n 5 --run sh first-at-5", 1).contains(bug));
    assert!(!report(&folder, "--all -n 4..6 --run sh first-at-5", 1).contains(bug));
}

#[test]
fn a_report_is_short_and_has_the_findings_of_one_size() {
    let invalid = "seq $n | xargs; seq $n | xargs; seq $n | tac | xargs; yes 1 | head -$n | xargs";
    let script =
        format!("read n; \"$Q\" -n $n --any -f columns --base 1; [ $n -lt 6 ] || {{ {invalid}; }}");
    let folder = scripts(&[("p", &script)]);
    let report = report(&folder, "-n 4..30 --run sh p", 1);
    let drawing = 1 + 6 + 2;
    assert!(report.lines().count() <= 20 + drawing, "{report}");
    assert!(
        report.contains("... and 17 more sizes: 2 ok, 15 failed\nFAILED at n = 6:\n"),
        "{report}"
    );
}

#[test]
fn a_class_gets_a_table_with_one_finding_each() {
    let folder = scripts(&[("first", &format!("{RIGHT} -l 1")), ("right", RIGHT)]);
    assert_eq!(
        report(&folder, "--all -n 4..5 first right --run sh", 1),
        "program  verdict     n = 4       n = 5       finding\n\
         first    first-only  first-only  first-only  n = 4: missing: 1 of 2; the first is 2 0 3 1\n\
         right    ok          ok          ok\n\
         2 programs: 1 ok, 1 failed, 0 not checked\n"
    );
}

#[test]
fn advice_needs_a_sign_in_the_output_and_is_never_in_a_cell() {
    let folder = scripts(&[
        ("prompt", "echo Enter the size:"),
        ("rows", "echo a 1 is 3 and b 0 or 2 in 7 of 9 x 88"),
    ]);
    assert!(!report(&folder, "--run sh prompt", 1).contains("advice:"));
    assert!(report(&folder, "--run sh rows", 1).contains("advice: Print each solution"));
    assert!(!report(&folder, "-f csv . --run sh", 1).contains("--input-queen"));
}

#[test]
fn without_n_the_sheet_names_a_size_that_is_not_8() {
    let folder = scripts(&[("one-less", "read n; \"$Q\" -n $((n - 1))"), ("right", RIGHT)]);
    let sheet = rows(&folder, "--all --summary . --run sh", 0);
    assert_finding(&sheet[0], "8 was typed, but it printed n = 7");
    assert!(sheet[1]["finding"].is_null());
}

#[test]
fn an_endless_menu_is_not_reported_as_a_wrong_size() {
    let folder = scripts(&[(
        "menu",
        "yes '\n1. Solve N-Queens\n2. Exit\nEnter your choice: Invalid choice'",
    )]);
    let report = report(&folder, "--all --run sh menu", 1);
    assert!(report.contains("It may want more input") && !report.contains("size:"), "{report}");
}
