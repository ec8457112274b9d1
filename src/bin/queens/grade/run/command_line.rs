//! Turns the words after `--run` into a program and its arguments.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::grade::language::{Language, has_extension};

/// The placeholders for a file's path and for the board's size.
pub const FILE: &str = "{}";
pub const SIZE: &str = "{n}";

/// Linux reads this much of a `#!` line.
const SHEBANG_BYTES: u64 = 256;

/// Returns `words` with the placeholders filled in. Each word stays one argument.
pub fn fill_in(words: &[String], file: Option<&Path>, n: usize) -> Vec<OsString> {
    let path = file.map(not_a_flag).unwrap_or_default();
    let size = n.to_string();
    let fill_word = |word: &String| {
        // The path goes in last, so that a `{n}` in a file's name stays as it is.
        let word = word.replace(SIZE, &size);
        let pieces: Vec<&OsStr> = word.split(FILE).map(OsStr::new).collect();
        pieces.join(path.as_os_str())
    };
    words.iter().map(fill_word).collect()
}

/// Puts `./` before a name such as `-a.c`, which a command would take for a flag.
pub fn not_a_flag(path: &Path) -> PathBuf {
    if path.to_string_lossy().starts_with(['-', '@', '+']) {
        return in_current_folder(path);
    }
    path.into()
}

/// Puts `./` before a relative path.
pub fn in_current_folder(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

/// Looks for a program on the PATH, and then in the current folder. On Windows, `mine` also
/// finds `mine.exe` and `mine.bat`. A name that is not found is left for the system to refuse.
pub fn find_program(name: &OsStr) -> PathBuf {
    let local = in_current_folder(Path::new(name));
    match which::which(name).or_else(|_| which::which(&local)) {
        Ok(path) => path,
        Err(_) if local.is_file() => local,
        Err(_) => name.into(),
    }
}

/// Returns whether the system can start this file as it is, without a build.
pub fn can_start(path: &Path) -> bool {
    if cfg!(windows) {
        return has_extension(path, &["exe", "com", "bat", "cmd"]);
    }
    let is_executable = which::which(in_current_folder(path)).is_ok();
    // Files from a Windows disk are often all marked as executable, so a source file needs `#!` too.
    is_executable && (Language::of(path).is_none() || names_its_interpreter(path))
}

/// Returns whether the file starts with a working line such as `#!/usr/bin/env python3`.
fn names_its_interpreter(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(SHEBANG_BYTES).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let first_line = start.split('\n').next().unwrap_or_default();
    let Some(command) = first_line.strip_prefix("#!") else { return false };
    // With a Windows line end, the system would look for `python3\r`.
    !command.ends_with('\r')
        && command.split_whitespace().next().is_some_and(|name| Path::new(name).is_file())
}

#[test]
fn a_path_is_filled_in_once_and_is_never_a_flag() {
    let words = ["{}".to_string(), "--of={},{n}".to_string()];
    let filled = fill_in(&words, Some(Path::new("-a {n}")), 6);
    let filled = filled.join(OsStr::new("|")).to_string_lossy().replace('\\', "/");
    assert_eq!(filled, "./-a {n}|--of=./-a {n},6");
}
