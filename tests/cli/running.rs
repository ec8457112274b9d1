//! `queens check --run`, on shell scripts.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::{QUEENS, printed, queens, refused, soon};

/// A folder of scripts, in which `$Q` lists solutions.
fn class(scripts: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, script) in scripts {
        fs::write(folder.path().join(name), format!("Q='{QUEENS}'\n{script}\n")).unwrap();
    }
    folder
}

fn rows(folder: &Path, arguments: &str, code: i32) -> Vec<Value> {
    let text = printed(queens(&format!("check -f jsonl {arguments}")).current_dir(folder), code);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_program_gets_its_verdict_and_a_reason() {
    let scripts = [
        ("count-only", "read n; echo Total: $(\"$Q\" -n $n -c)", ""),
        (
            "crashed",
            "read n; \"$Q\" -n $n; printf 'one\\n\\033]0;x\\007two\\n' >&2; exit 3",
            "status: 3; its stderr ends `one`, `two`",
        ),
        ("crashed 2", "printf 'Oops\\n at a\\n at b\\n at c\\n' >&2; kill -SEGV $$", "(SIGSEGV)"),
        ("first-only", "read n; \"$Q\" -n $n -l 1 --bare", "3 of 4"),
        ("incomplete", "read n; \"$Q\" -n $n -l 2 -f csv", "2 of 4"),
        ("invalid", "echo 0 0 0 0 0 0", "15 attacking pairs"),
        ("no-output", "", "printed nothing"),
        ("ok", "printf 'Size? '; read n; \"$Q\" -n $n -f columns", ""),
        ("repeats", "read n; \"$Q\" -n $n -f csv; \"$Q\" -n $n -f csv", "line 5"),
        ("timeout", "read n; \"$Q\" -n $n; sleep 600", "stopped after 2 s"),
        ("timeout 2", "yes 1 3 5 0 2 4", "stopped after"),
        ("unreadable", "echo hello", "`hello`"),
        ("wrong-size", "\"$Q\"", "n = 8"),
        ("wrong-total", "read n; \"$Q\" -n $n --footer 'Total: 5'", "it says 5"),
    ];
    let folder = class(&scripts.map(|(name, script, _)| (name, script)));
    let rows = rows(folder.path(), "--all -n 6 -j 4 --timeout 2 . --run sh {}", 1);
    assert_eq!(rows.len(), scripts.len());
    for (row, (name, _, finding)) in rows.iter().zip(scripts) {
        assert_eq!(row["verdict"], name.trim_end_matches(" 2"), "{row}");
        assert_eq!([row["ok"] == true, row["finding"].is_null()], [name == "ok"; 2], "{row}");
        assert!(
            row["finding"].as_str().unwrap_or_default().contains(finding) && row["n"] == 6,
            "{row}"
        );
    }
    assert_eq!(json!([1, 2, 7, 9].map(|at| &rows[at]["exit"])), json!([3, 139, 0, null]));
    assert!(rows[2]["finding"].as_str().unwrap().ends_with("`Oops`, `at a`"), "{}", rows[2]);
    // What was printed before the end is judged all the same.
    assert!(rows[9]["missing"] == 0 && rows[9]["seconds"].as_f64() >= Some(2.0));
    assert!(rows[10]["hint"].as_str().unwrap().contains("not moved on"), "{}", rows[10]);
}

#[test]
fn a_run_that_breaks_off_gets_no_hint_from_what_is_missing() {
    let first = "\"$Q\" -n 6 -l 1 --bare";
    let folder =
        class(&[("a", first), ("b", &format!("{first}; exit 1")), ("c", "sleep 600"), ("d", "")]);
    let rows = rows(folder.path(), "--all -n 6 --timeout 2 . --run sh {}", 1);
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row["hint"].is_null())),
        [false, true, true, false]
    );
    assert!(rows[3]["hint"].as_str().unwrap().contains("many causes"));
}

#[test]
fn a_name_stays_one_argument_and_no_flag() {
    let name = "-x {n} $(touch y);.sh";
    let folder = class(&[(name, "\"$Q\" -n \"${1#n=}\"")]);
    let mut check = queens("check --all -n 1..5");
    check
        .arg(format!("./{name}"))
        .args(["--run", "sh", "{}", "n={n}"])
        .current_dir(&folder)
        .assert()
        .success();
    let arguments = [
        "check",
        "--all",
        "-n",
        "5",
        "--run",
        "sh",
        "-c",
        "test \"$0\" = \"$(ls)\" && exit 9",
        "{}",
    ];
    refused(queens("").args(arguments).current_dir(&folder), "name the files");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_fixed_size_is_said_once_and_a_table_ends_the_report() {
    let folder = class(&[("fixed", "\"$Q\" -n 5"), ("right", "read n; \"$Q\" -n $n")]);
    let report =
        printed(queens("check --all -n 4..6 fixed right --run sh").current_dir(&folder), 1);
    assert_eq!(report.matches("size:").count(), 1, "{report}");
    assert!(report.ends_with("\nprogram  n = 4       n = 5  n = 6\nfixed    wrong-size  ok     wrong-size\nright    ok          ok     ok\n"), "{report}");
    // Without -n there is nothing on stdin.
    let folder = class(&[("p", "read n || \"$Q\" -n 7")]);
    assert_eq!(rows(folder.path(), "--all --run sh p", 0)[0]["n"], 7);
}

#[test]
fn a_command_that_cannot_start_is_an_error() {
    refused(&mut queens("check --run no-such-program"), "cannot start no-such-program");
    refused(&mut queens("check --run echo {n}"), "give -n");
    queens("check --timeout 1").assert().code(2).stderr(contains("--run"));
}

#[test]
fn nothing_is_left_running() {
    let is_running = |folder: &Path| {
        let pid = fs::read_to_string(folder.join("pid")).unwrap_or_default();
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", pid.trim()])
            .output()
            .unwrap()
            .stdout;
        !state.trim_ascii().is_empty() && !state.contains(&b'Z')
    };
    for (rest, timeout) in [("wait", "1"), ("", "600"), ("wait", "600")] {
        let folder = class(&[("p", &format!("sleep 600 & echo $! > pid; echo 1 3 0 2; {rest}"))]);
        let mut check = std::process::Command::new(QUEENS);
        check
            .args(["check", "--timeout", timeout, "--run", "sh", "p"])
            .stdout(std::process::Stdio::null());
        let mut child = check.current_dir(&folder).spawn().unwrap();
        if (rest, timeout) == ("wait", "600") {
            assert!(soon(|| is_running(folder.path())));
            crate::interrupt(&child);
        }
        assert_eq!(child.wait().unwrap().success(), rest.is_empty());
        assert!(folder.path().join("pid").exists() && soon(|| !is_running(folder.path())));
    }
}
