//! `queens check --run`, and the grade sheet.

#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod machine;
mod samples;
mod sheet;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod sizes;
mod sources;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{printed, queens};

/// A shell script that reads its size, and prints every solution.
#[cfg(unix)]
const RIGHT: &str = "read n; \"$Q\" -n $n -f columns";

/// Makes a folder of files. A name that ends in `/` is an empty folder.
fn folder_of<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        if name.ends_with('/') {
            fs::create_dir_all(path).unwrap();
        } else {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }
    folder
}

/// Makes a folder of shell scripts, in which `$Q` is `queens`.
#[cfg(unix)]
fn scripts(scripts: &[(&str, &str)]) -> TempDir {
    let with_queens = |&(name, script)| (name, format!("Q='{}'\n{script}\n", crate::QUEENS));
    folder_of(&scripts.iter().map(with_queens).collect::<Vec<_>>())
}

/// Runs `check` in `folder`, expects this exit `code`, and returns the rows.
fn rows(folder: impl AsRef<Path>, arguments: &str, code: i32) -> Vec<Value> {
    rows_of(queens(&format!("check -f jsonl {arguments}")).current_dir(folder), code)
}

fn rows_of(check: &mut assert_cmd::Command, code: i32) -> Vec<Value> {
    printed(check, code).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Returns a line such as `class/ann ok` for each row.
fn verdicts(rows: &[Value]) -> Vec<String> {
    let line = |row: &Value| format!("{} {}", text(&row["file"]), text(&row["verdict"]));
    rows.iter().map(|row| line(row).replace('\\', "/")).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[track_caller]
fn assert_finding(row: &Value, part: &str) {
    assert!(text(&row["finding"]).contains(part), "no `{part}` in {row}");
}

/// Returns whether the compiler for files with this `extension` is absent, and says so if it is.
fn lacks_compiler(extension: &str) -> bool {
    let (compiler, flag) = match extension {
        "c" => ("gcc", "--version"),
        "cpp" => ("g++", "--version"),
        "rs" => ("rustc", "--version"),
        "java" => ("javac", "-version"),
        "py" if cfg!(windows) => ("py", "--version"),
        "py" => ("python3", "--version"),
        _ => panic!("name the compiler for .{extension} here"),
    };
    let answer = Command::new(compiler).arg(flag).output();
    let is_absent = !answer.is_ok_and(|answer| answer.status.success());
    if is_absent {
        // The test runner would hide what `eprintln!` prints.
        let message = format!("skipped: {compiler} is not installed\n");
        std::io::Write::write_all(&mut std::io::stderr(), message.as_bytes()).unwrap();
    }
    is_absent
}
