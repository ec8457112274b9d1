//! `--run COMMAND`, on shell scripts.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::json;

use super::{RIGHT, assert_finding, folder_of, rows, rows_of, scripts, text, verdicts};
use crate::{printed, queens, refused};

#[test]
fn each_program_gets_its_verdict_and_a_reason() {
    let cases = [
        ("count-only", "read n; echo Total: $(\"$Q\" -n $n -c)", "which is right"),
        ("count-only 2", "echo Total: 5", "it says 5, but it should be 4"),
        (
            "crashed",
            "read n; \"$Q\" -n $n; printf 'one\\n\\033]0;x\\007two\\n' >&2; exit 3",
            "status: 3; its stderr says `one`, `two`",
        ),
        ("crashed 2", "printf 'Oops\\n at a\\n at b\\n at c\\n' >&2; kill -SEGV $$", "(SIGSEGV)"),
        ("first-only", "read n; \"$Q\" -n $n -l 1 --bare", "3 of 4"),
        ("incomplete", "read n; \"$Q\" -n $n -l 2 -f csv", "2 of 4"),
        ("invalid", "echo 0 0 0 0 0 0", "15 attacking pairs"),
        ("no-output", "", "printed nothing"),
        ("ok", "printf 'Size? '; read n; \"$Q\" -n $n -f columns", ""),
        ("repeats", "read n; \"$Q\" -n $n -f csv; \"$Q\" -n $n -f csv", "line 5"),
        ("timeout", "read n; \"$Q\" -n $n; sleep 600", "stopped after 2 s"),
        ("timeout 2", "yes 1 3 5 0 2 4", "the same text again and again"),
        ("unreadable", "echo hello", "`hello`"),
        ("wrong-size", "\"$Q\"", "n = 8"),
        ("wrong-total", "read n; \"$Q\" -n $n --footer 'Total: 5'", "it says 5"),
    ];
    let folder = scripts(&cases.map(|(name, script, _)| (name, script)));
    let rows = rows(&folder, "--all -n 6 -j 4 --timeout 2 . --run sh {}", 1);
    assert_eq!(rows.len(), cases.len());
    for (row, (name, _, finding)) in rows.iter().zip(cases) {
        assert_eq!(row["verdict"], name.trim_end_matches(" 2"), "{row}");
        assert_eq!([row["ok"] == true, row["finding"].is_null()], [name == "ok"; 2], "{row}");
        assert_eq!(row["n"], 6);
        assert_finding(row, finding);
    }
    assert_eq!(json!([2, 3, 8, 10].map(|at| &rows[at]["exit"])), json!([3, 139, 0, null]));
    assert_finding(&rows[3], "`Oops`, `at a`.");
    // What was printed before the end is judged all the same.
    assert!(rows[10]["missing"] == 0 && rows[10]["seconds"].as_f64() >= Some(2.0));
    assert!(text(&rows[11]["hint"]).contains("queen is not moved"), "{}", rows[11]);
}

#[test]
fn a_status_is_a_crash_only_with_a_complaint() {
    let folder = scripts(&[
        ("complaint", &format!("{RIGHT}; echo debugging >&2")),
        ("pause", &format!("{RIGHT}; sh -c pause")),
        ("status", &format!("{RIGHT}; exit 1")),
    ]);
    let rows = rows(&folder, "--all -n 6 . --run sh", 0);
    assert_eq!(json!([0, 1, 2].map(|at| &rows[at]["exit"])), json!([0, 127, 1]));
}

#[test]
fn the_error_is_found_at_the_start_of_a_long_stderr() {
    let folder = scripts(&[("p", "echo FirstError >&2; seq 100000 >&2; exit 1")]);
    assert_finding(&rows(&folder, "-n 6 --run sh p", 1)[0], "`FirstError`");
}

#[test]
fn a_flood_is_stopped_even_on_stderr() {
    let folder = scripts(&[("p", "yes >&2")]);
    assert_finding(&rows(&folder, "-n 4 --timeout 8 --run sh p", 1)[0], "after 32 MiB");
}

#[test]
fn a_run_that_is_cut_short_is_not_blamed_for_what_it_lacks() {
    let first = "\"$Q\" -n 6 -l 1 --bare";
    let folder = scripts(&[("ended", first), ("killed", &format!("{first}; kill -9 $$"))]);
    let report =
        |name| printed(queens("check --all -n 6 --run sh").arg(name).current_dir(&folder), 1);
    let (ended, killed) = (report("ended"), report("killed"));
    for part in ["hint:", "missing:"] {
        assert!(ended.contains(part) && !killed.contains(part), "{ended}{killed}");
    }
    assert!(killed.contains("not flushed") && !ended.contains("not flushed"));
}

#[test]
fn a_name_stays_one_argument_and_no_flag() {
    let name = "-x {n} $(touch y);.sh";
    let folder = scripts(&[(name, "\"$Q\" -n \"${1#n=}\"")]);
    let mut check = queens("check --all -n 1..5");
    check.arg(format!("./{name}")).args(["--run", "sh", "{}", "n={n}"]);
    check.current_dir(&folder).assert().success();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_command_gets_the_programs_of_each_students_folder() {
    let folder = scripts(&[
        ("class/ann/lab/queens.sh", RIGHT),
        ("class/bob/a.sh", RIGHT),
        ("class/bob/b.sh", ""),
        ("class/cy/", ""),
        ("class/dee.sh", RIGHT),
    ]);
    let expected = [
        "class/ann ok",
        "class/bob/a.sh ok",
        "class/bob/b.sh no-output",
        "class/cy no-source",
        "class/dee.sh ok",
    ];
    assert_eq!(verdicts(&rows(&folder, "--all -n 5 class --run sh {}", 1)), expected);
}

#[test]
fn a_script_that_can_start_is_not_built() {
    // As Python, this would be a syntax error.
    let script = "#!/bin/sh\necho 1 3 0 2\n";
    let folder = folder_of(&[("class/mine.py", script), ("mine", script), ("sh/", "")]);
    for name in ["class/mine.py", "mine"] {
        fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    for arguments in ["--run class/mine.py", "class --run {}", "--run mine", "--run sh mine"] {
        assert_eq!(rows(&folder, arguments, 0)[0]["placements"], 1);
    }
}

#[test]
fn python_and_java_are_told_to_print_utf_8_unless_the_user_chose() {
    let script = "echo \"$PYTHONUNBUFFERED $PYTHONIOENCODING $JAVA_TOOL_OPTIONS\" >&2; exit 1";
    let folder = scripts(&[("p", script)]);
    let mut check = queens("check -f jsonl -n 4 --run sh p");
    check.current_dir(&folder).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    assert_finding(&rows_of(&mut check, 1)[0], "`1 UTF-8 -Dstdout.encoding=UTF-8 ");
    check.env("PYTHONUNBUFFERED", "x").env("PYTHONIOENCODING", "gbk");
    check.env("JAVA_TOOL_OPTIONS", "-Dfile.encoding=GBK");
    assert_finding(&rows_of(&mut check, 1)[0], "`x gbk -Dfile.encoding=GBK`");
}

#[test]
fn a_flag_after_run_is_pointed_out() {
    let folder = scripts(&[("silent", ""), ("fixed", "echo 1 3 0 2")]);
    let note = || contains("-n stands after --run, so it went to the program");
    queens("check --run sh silent -n 4").current_dir(&folder).assert().code(1).stderr(note());
    queens("check --run sh fixed -n 4").current_dir(&folder).assert().code(0).stderr(note().not());
    // This program passes only because `check` did not get --all.
    let mut passes = queens("check --run sh fixed -n=4..8 --all");
    passes.current_dir(&folder).assert().code(0).stderr(contains("--all stands after --run"));
}

#[test]
fn flags_that_do_not_fit_are_refused() {
    let folder = folder_of(&[("a.c", ""), ("b.c", ""), ("empty/", "")]);
    for (arguments, cause) in [
        ("--run no-such-program", "cannot start no-such-program"),
        ("--run queen.c", "queen.c: there is no such file"),
        ("queen.c --run", "queen.c: there is no such file"),
        ("--run", "nothing to run"),
        ("empty --run", "no files"),
        (". --run --all", "put it before --run"),
        ("--run a.c b.c", "name them before --run"),
        ("b.c --run a.c", "not both"),
        ("--run sh {}", "name the files"),
        ("-n 4,6 --last a.c", "give one size"),
        ("--timeout 1", "--run"),
        ("--stdin 1", "--run"),
        ("-o b.c --run a.c", "both the output and an input"),
        ("-o b.c . --run", "both the output and an input"),
    ] {
        refused(queens(&format!("check {arguments}")).current_dir(&folder), cause);
    }
}
