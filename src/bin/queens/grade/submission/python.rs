//! Tells Python programs from the modules that they import.

use super::file::File;
use super::tokens::is_part_of_word;

/// A file that imports one of these tests or packages a program, and is not one itself.
const TOOL_MODULES: [&str; 4] = ["unittest", "pytest", "setuptools", "distutils"];

/// A line that starts with one of these only defines something, or is no statement.
const DEFINITION_STARTS: [&str; 10] =
    [" ", "\t", "def ", "class ", "import ", "from ", "@", "#", "\"", "'"];

/// Returns whether `file` is a program. `modules` are all the Python files of its submission.
pub fn is_program(file: &File, modules: &[&File]) -> bool {
    if is_tool(file) || file.stem() == "__init__" {
        return false;
    }
    has_main_block(&file.text) || calls_something(&file.text) && !is_imported(file, modules)
}

/// Returns whether the file has a line such as `from .board import Board`.
pub fn has_relative_import(file: &File) -> bool {
    file.text.lines().any(|line| line.trim_start().starts_with("from ."))
}

fn is_tool(file: &File) -> bool {
    imported_names(&file.text).any(|name| TOOL_MODULES.contains(&name))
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

fn is_imported(file: &File, modules: &[&File]) -> bool {
    modules.iter().any(|user| {
        if user.path == file.path || is_tool(user) {
            return false;
        }
        if !imported_names(&user.text).any(|name| name == file.stem()) {
            return false;
        }
        let namesakes = modules.iter().copied().filter(|other| other.stem() == file.stem());
        user.nearest(namesakes).is_some_and(|nearest| nearest.path == file.path)
    })
}

/// Returns every word of the import lines: `from lab.board import show` has `lab`, `board` and `show`.
fn imported_names(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().map(str::trim_start);
    let imports = lines.filter(|line| line.starts_with("import ") || line.starts_with("from "));
    imports.flat_map(|line| line.split(|c| !is_part_of_word(c)))
}
