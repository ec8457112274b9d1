//! What the machine lacks is an error of the checker, and never a student's verdict.

use std::collections::BTreeSet;

use assert_cmd::Command;

use super::{assert_finding, folder_of, lacks_compiler, rows_of, scripts, text, verdicts};
use crate::{QUEENS, queens};

const C_PROGRAM: &str = "#include <stdio.h>\nint main() { puts(ANSWER); }";

#[test]
fn a_missing_compiler_stops_no_other_submission() {
    let folder = folder_of(&[("a.java", ""), ("b.pdf", "")]);
    let mut check = queens("check -f jsonl -n 4 . --run");
    let rows = rows_of(check.current_dir(&folder).env("PATH", folder.path()), 2);
    assert_eq!(verdicts(&rows), ["./a.java not-checked", "./b.pdf no-source"]);
    assert_finding(&rows[0], "Java needs javac");
}

#[test]
fn a_named_pipe_and_a_broken_link_hold_up_nothing() {
    let folder = folder_of(&[("ann/", "")]);
    Command::new("mkfifo").args(["ann/a.c", "bob.c"]).current_dir(&folder).assert().success();
    std::os::unix::fs::symlink("nowhere", folder.path().join("cy.c")).unwrap();
    let rows = super::rows(&folder, ". --run", 1);
    assert_eq!(verdicts(&rows), ["./ann no-source", "./bob.c no-source", "./cy.c no-source"]);
}

#[test]
fn cc_is_honoured_and_a_broken_one_is_no_students_fault() {
    if lacks_compiler("c") {
        return;
    }
    let folder = folder_of(&[("a.c", C_PROGRAM)]);
    for (compiler, code, verdict) in [
        (r#"gcc '-DANSWER="1 3 0 2"'"#, 0, "ok"),
        ("gcc", 1, "build-failed"),
        ("gcc -no-such-flag", 2, "not-checked"),
        ("false", 2, "not-checked"),
        ("no-such-compiler", 2, "not-checked"),
    ] {
        let mut check = queens("check -f jsonl -n 4 --run a.c");
        let rows = rows_of(check.current_dir(&folder).env("CC", compiler), code);
        assert_eq!(rows[0]["verdict"], verdict, "{compiler}");
    }
}

#[test]
fn a_python_that_cannot_run_any_program_is_no_students_fault() {
    if lacks_compiler("py") {
        return;
    }
    let folder = folder_of(&[("a.py", "print(1, 3, 0, 2)")]);
    let mut check = queens("check -f jsonl -n 4 --run a.py");
    let rows = rows_of(check.current_dir(&folder).env("PYTHONHOME", folder.path()), 2);
    assert_eq!(verdicts(&rows), ["a.py not-checked"]);
    assert_finding(&rows[0], "no Python program can run on this machine");
}

#[test]
fn a_broken_cpp_library_is_no_students_fault() {
    if lacks_compiler("cpp") {
        return;
    }
    let folder = folder_of(&[("a.cpp", "#include <iostream>\nint main() { std::cout << 1302; }")]);
    let mut check = queens("check -f jsonl -n 4 --run a.cpp");
    // gcc compiles C++, but does not link its library.
    let rows = rows_of(check.current_dir(&folder).env("CXX", "gcc"), 2);
    assert_finding(&rows[0], "no C++ program can be built on this machine");
}

#[test]
fn a_temporary_folder_behind_a_link_is_hidden_in_errors() {
    if lacks_compiler("py") {
        return;
    }
    let folder = folder_of(&[("a.py", "import b"), ("b.py", "1 / 0"), ("real/", "")]);
    std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
    let mut check = queens("check -f jsonl -n 4 --run a.py");
    let rows = rows_of(check.current_dir(&folder).env("TMPDIR", folder.path().join("link")), 1);
    assert_finding(&rows[0], "`File \"b.py\", line 1");
}

/// Returns the verdicts of right programs that are checked under `ulimit` with these arguments.
fn verdicts_under(limit: &str, script: &str) -> BTreeSet<String> {
    let folder = scripts(&[("a", script), ("b", script), ("c", script)]);
    let line = format!("ulimit {limit}; exec \"$0\" check -f jsonl -n 4 -j 3 . --run sh");
    let temporary = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, QUEENS]).current_dir(&folder).env("TMPDIR", temporary.path());
    let result = shell.output().unwrap();
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0, "{limit}");
    assert_ne!(result.status.code(), Some(1), "{limit}: {result:?}");
    let rows = serde_json::Deserializer::from_slice(&result.stdout).into_iter();
    rows.map(|row: Result<serde_json::Value, _>| text(&row.unwrap()["verdict"]).into()).collect()
}

#[test]
fn a_lack_of_file_descriptors_is_no_verdict() {
    let mut seen = BTreeSet::new();
    for files in 5..=40 {
        seen.extend(verdicts_under(&format!("-n {files}"), "echo 1 3 0 2"));
    }
    seen.remove("not-checked");
    assert_eq!(seen, ["ok".to_string()].into());
}

#[test]
fn a_lack_of_disk_is_no_verdict() {
    let not_checked = BTreeSet::from(["not-checked".to_string()]);
    assert_eq!(verdicts_under("-f 100", "exec seq 1000000"), not_checked);
    let complains = "echo 'OSError: No space left on device' >&2; exit 1";
    assert_eq!(verdicts_under("-f 100", complains), not_checked);
}
