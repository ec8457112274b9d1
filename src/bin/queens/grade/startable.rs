//! Tells a file that the system can start from one that needs a build.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::languages;
use super::run::command_line::in_current_folder;
use super::submission::file::has_extension;

/// Linux reads this much of a `#!` line.
const SHEBANG_BYTES: u64 = 256;

/// Returns whether the system can start this file as it is, without a build.
pub fn can_start(path: &Path) -> bool {
    if cfg!(windows) {
        return has_extension(path, &["exe", "com", "bat", "cmd"]);
    }
    let is_executable = which::which(in_current_folder(path)).is_ok();
    // Files from a Windows disk are often all marked as executable, so a source file needs `#!` too.
    is_executable && (languages::of(path).is_none() || names_its_interpreter(path))
}

/// Returns whether the file starts with a working line such as `#!/bin/sh`.
fn names_its_interpreter(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(SHEBANG_BYTES).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let first_line = start.split('\n').next().unwrap_or_default();
    let Some(command) = first_line.strip_prefix("#!") else { return false };
    // With a Windows line end, the system would look for `sh\r`.
    !command.ends_with('\r')
        && command.split_whitespace().next().is_some_and(|name| Path::new(name).is_file())
}
