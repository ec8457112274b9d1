//! Lists a folder's contents, without the files that systems and tools leave there.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

/// Files and folders that systems and tools make. CMake, for example, keeps C programs of its own in `CMakeFiles`.
const SKIPPED_NAMES: [&str; 7] = [
    "__MACOSX",
    "desktop.ini",
    "Thumbs.db",
    "CMakeFiles",
    "__pycache__",
    "site-packages",
    "node_modules",
];

/// VS Code saves the lines that were selected and run under this name, with the language's extension.
const CODE_RUNNER_STEM: &str = "tempCodeRunnerFile";

/// A Python virtual environment has this file, whatever its folder is called.
const PYTHON_ENVIRONMENT_FILE: &str = "pyvenv.cfg";

/// The folders that Python makes beside that file.
const PYTHON_ENVIRONMENT_FOLDERS: [&str; 6] =
    ["bin", "Scripts", "include", "lib", "lib64", "share"];

/// Returns the files and folders that are directly in `folder`, sorted by name.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(WalkDir::new(folder).max_depth(1))
}

/// Returns the files in `folder` at any depth, sorted by name. Links to folders are not followed.
pub fn files_at_any_depth(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = walk(WalkDir::new(folder))?;
    paths.retain(|path| path.is_file());
    Ok(paths)
}

fn walk(walker: WalkDir) -> Result<Vec<PathBuf>> {
    let walker = walker.min_depth(1).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walker.filter_entry(|entry| !is_skipped(entry)) {
        paths.push(entry?.into_path());
    }
    Ok(paths)
}

fn is_skipped(entry: &DirEntry) -> bool {
    // The folder that the user named is always read.
    if entry.depth() == 0 {
        return false;
    }
    let is_from_code_runner = entry.path().file_stem().is_some_and(|stem| stem == CODE_RUNNER_STEM);
    entry.is_hidden()
        || is_named(entry, &SKIPPED_NAMES)
        || is_from_code_runner
        || is_part_of_python_environment(entry)
}

fn is_part_of_python_environment(entry: &DirEntry) -> bool {
    is_named(entry, &PYTHON_ENVIRONMENT_FOLDERS)
        && entry.path().with_file_name(PYTHON_ENVIRONMENT_FILE).is_file()
}

fn is_named(entry: &DirEntry, names: &[&str]) -> bool {
    names.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name))
}
