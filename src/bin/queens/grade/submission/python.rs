//! Tells Python programs from the modules that they import.

use std::path::PathBuf;

use super::file::File;

/// A file that imports one of these is a test or a `setup.py`, and not a program to grade.
const TOOL_MODULES: [&str; 4] = ["unittest", "pytest", "setuptools", "distutils"];

/// A line that starts with one of these is indented, or is a definition, a comment or a string.
const DEFINITION_STARTS: [&str; 10] =
    [" ", "\t", "def ", "class ", "import ", "from ", "@", "#", "\"", "'"];

/// Returns whether `file` is a program. `modules` are all the Python files of its submission.
pub fn is_program(file: &File, modules: &[&File]) -> bool {
    if is_tool(file) || file.stem() == "__init__" {
        return false;
    }
    if has_main_block(&file.text) {
        return true;
    }
    calls_something(&file.text) && !is_imported(file, modules)
}

/// Returns whether the file has a line such as `from .board import Board`.
pub fn has_relative_import(file: &File) -> bool {
    file.text.lines().any(|line| line.trim_start().starts_with("from ."))
}

fn is_tool(file: &File) -> bool {
    let imported = imported_modules(&file.text);
    imported.iter().any(|module| TOOL_MODULES.iter().any(|tool| module.starts_with(tool)))
}

/// Looks for `if __name__ == "__main__":`.
fn has_main_block(code: &str) -> bool {
    code.lines().any(|line| line.starts_with("if") && line.contains("__main__"))
}

/// Looks for a statement outside all functions that runs something, such as `solve(8)` or `try:`.
fn calls_something(code: &str) -> bool {
    code.lines().any(|line| {
        let is_definition = DEFINITION_STARTS.iter().any(|start| line.starts_with(start));
        !is_definition && line.contains(['(', ':'])
    })
}

/// Returns whether one of `modules` imports `file`. An import by a test does not count.
fn is_imported(file: &File, modules: &[&File]) -> bool {
    for importer in modules {
        if importer.path == file.path || is_tool(importer) {
            continue;
        }
        for imported in imported_modules(&importer.text) {
            let has_that_name = |other: &&File| other.path.with_extension("").ends_with(&imported);
            let nearest = importer.nearest(modules.iter().copied().filter(has_that_name));
            if nearest.is_some_and(|nearest| nearest.path == file.path) {
                return true;
            }
        }
    }
    false
}

/// Returns the modules that `code` may import, as paths without `.py`.
/// For `from lab.board import show`, they are `lab/board` and `lab/board/show`.
fn imported_modules(code: &str) -> Vec<PathBuf> {
    let mut modules = Vec::new();
    for line in code.lines() {
        let without_comment = line.split('#').next().unwrap_or_default();
        for statement in without_comment.split(';') {
            modules.extend(modules_of_statement(statement.trim()));
        }
    }
    // `from . import board` names no module before `import`.
    modules.retain(|module| !module.as_os_str().is_empty());
    modules
}

fn modules_of_statement(statement: &str) -> Vec<PathBuf> {
    if let Some(list) = statement.strip_prefix("import ") {
        return list.split(',').map(module_path).collect();
    }
    if let Some(rest) = statement.strip_prefix("from ")
        && let Some((package, list)) = rest.split_once(" import")
    {
        let package = module_path(package);
        let mut modules = vec![package.clone()];
        modules.extend(list.split(',').map(|item| package.join(module_path(item))));
        return modules;
    }
    Vec::new()
}

/// Returns `lab/board` for an item of an import, such as `lab.board as b` or `.lab.board`.
fn module_path(item: &str) -> PathBuf {
    let item = item.trim_matches([' ', '(', ')']);
    let dotted_name = item.split_whitespace().next().unwrap_or_default();
    dotted_name.split('.').collect()
}

#[test]
fn only_an_import_of_the_file_itself_makes_it_a_module() {
    let file = File::new("lab/permutations.py".into(), b"print(1)".into());
    for (import, is_module) in [
        ("import sys, permutations as p", true),
        ("import sys; import lab.permutations", true),
        ("from permutations import*", true),
        ("from .permutations import solve", true),
        ("from . import (board, permutations)", true),
        ("from lab import permutations", true),
        ("from itertools import permutations", false),
        ("import itertools as permutations", false),
        ("import sys  # sets, permutations", false),
        ("from . import board", false),
    ] {
        let main = File::new("lab/main.py".into(), import.into());
        assert_eq!(is_program(&file, &[&file, &main]), !is_module, "{import}");
    }
}
