//! Turns the words after `--run` into a program and its arguments.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// The placeholders for a file's path and for the board's size.
pub const FILE: &str = "{}";
pub const SIZE: &str = "{n}";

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

#[test]
fn a_path_is_filled_in_once_and_is_never_a_flag() {
    let words = ["{}".to_string(), "--of={},{n}".to_string()];
    let filled = fill_in(&words, Some(Path::new("-a {n}")), 6);
    let filled = filled.join(OsStr::new("|")).to_string_lossy().replace('\\', "/");
    assert_eq!(filled, "./-a {n}|--of=./-a {n},6");
}
