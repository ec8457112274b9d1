//! The two programs in docs/lab/, which stand alone.

use std::path::{Path, PathBuf};

use assert_cmd::Command;

use crate::{output, printed, queens, refused};

/// Builds `source` with plain `rustc`, as a student does, and returns the path of the program.
fn build(source: &Path, folder: &Path) -> PathBuf {
    let program = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
    Command::new("rustc").arg(source).arg("-o").arg(&program).assert().success().stderr("");
    program
}

/// Asserts that the program prints `default_output` with no argument, is right for n = 1 to 9, and
/// refuses a bad n.
fn assert_works(source: &str, default_output: &str) {
    let folder = tempfile::tempdir().unwrap();
    let program = build(Path::new(source), folder.path());
    assert_eq!(printed(&mut Command::new(&program), 0), default_output);
    for n in 1..=9 {
        let solutions = printed(Command::new(&program).arg(n.to_string()), 0);
        queens(&format!("check --all -n {n}")).write_stdin(solutions).assert().success();
    }
    for bad_n in ["0", "-1", "65", "six"] {
        refused(Command::new(&program).arg(bad_n), "n must be a whole number from 1 to 64");
    }
}

#[test]
fn the_loop_prints_boards() {
    assert_works("docs/lab/loop.rs", &output("-n 6"));
}

#[test]
fn the_recursion_prints_columns_and_the_total() {
    assert_works("docs/lab/recursion.rs", &(output("-n 8 -f columns") + "92 solutions\n"));
}
