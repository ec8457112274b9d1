//! Python. Its build copies the files, and checks the syntax of the main one.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use encoding_rs::Encoding;

use crate::grade::build::compilers::{Compiler, CompilerSearch};
use crate::grade::build::job::{Job, Launch, SUBMISSION_FOLDER};
use crate::grade::language::Language;
use crate::grade::run::command_line::not_a_flag;
use crate::grade::run::stderr::{ErrorStyle, Stderr, is_indented};
use crate::grade::submission::Submission;
use crate::grade::submission::file::File;

const NAMES: &[&str] =
    if cfg!(windows) { &["py", "python3", "python"] } else { &["python3", "python"] };

const INTERPRETER: CompilerSearch =
    CompilerSearch { prepare: real_python, ..CompilerSearch::new("Python", None, NAMES) };

/// This prints the path of the real interpreter. It fails in Python 2, and in the program that
/// Windows has under the name `python3` only to open the Microsoft Store.
const PRINT_PYTHON_PATH: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";

/// With -I, a student's module cannot replace one of Python's.
const SYNTAX_CHECK: [&str; 3] = ["-I", "-m", "py_compile"];

/// A file with one of these names is for tests or for installing, and is no program to grade.
/// `test.py` is not among them, since students often give that name to their program.
const TOOL_NAMES: [&str; 3] = ["tests", "conftest", "setup"];

/// A line that starts with one of these is indented, or is a definition, a comment or a string.
const SKIPPED_LINE_STARTS: [&str; 10] =
    [" ", "\t", "def ", "class ", "import ", "from ", "@", "#", "\"", "'"];

pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        INTERPRETER.language
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn is_main(&self, file: &File, submission: &Submission) -> bool {
        is_program(file, &submission.files_with(self.extensions()))
    }

    fn build(&self, job: &Job) -> Result<Launch> {
        build(job)
    }

    fn sample(&self) -> &'static str {
        "print()\n"
    }

    fn needs_main_function(&self) -> bool {
        false
    }

    fn error_style(&self) -> &'static ErrorStyle {
        &ErrorStyle { end_of_input: &["EOFError"], second_line: last_call, ..ErrorStyle::PLAIN }
    }

    /// The user's own settings stay.
    fn set_environment(&self, command: &mut Command, encoding: &'static Encoding) {
        let is_set = |variable| env::var_os(variable).is_some();
        if !is_set("PYTHONUNBUFFERED") {
            command.env("PYTHONUNBUFFERED", "1");
        }
        // Otherwise `--run python3 {}` would write `__pycache__` among the submissions.
        if !is_set("PYTHONDONTWRITEBYTECODE") {
            command.env("PYTHONDONTWRITEBYTECODE", "1");
        }
        if !is_set("PYTHONIOENCODING") && !is_set("PYTHONUTF8") {
            command.env("PYTHONIOENCODING", encoding.name());
        }
    }
}

/// Python lists the calls above the error, and ends with `File "queens.py", line 3`.
fn last_call(lines: &[String], error: usize) -> Option<&String> {
    let mut above = lines[..error].iter().rev().take_while(|line| is_indented(line));
    above.find(|line| line.trim_start().starts_with("File \""))
}

/// Returns the Python 3 that `launcher` starts, if it starts one.
fn real_python(launcher: Compiler, folder: &Path) -> Result<Option<Compiler>> {
    let answer = match launcher.ask(&["-I", "-c", PRINT_PYTHON_PATH], folder) {
        Ok(answer) => answer,
        // The `python3` that only opens the Microsoft Store may not even start.
        Err(_) if cfg!(windows) => return Ok(None),
        Err(error) => return Err(error),
    };
    if !answer.ending.is_success() {
        return Ok(None);
    }
    Ok(Some(Compiler { program: fs::read_to_string(answer.stdout)?.into(), ..launcher }))
}

fn build(job: &Job) -> Result<Launch> {
    let copy = job.copy_submission()?;
    let python = job.compilers.get(&INTERPRETER)?;
    let mut command = python.command();
    command.current_dir(&copy).args(SYNTAX_CHECK).arg(not_a_flag(&job.main.path));
    job.compile_and_explain(command, Stderr::quote_error)?;

    // Python searches the file's own folder. An IDE also lets `src/main.py` say `import src.board`,
    // so the folders above that one are added.
    let main = copy.join(&job.main.path);
    let main_folder = copy.join(job.main.folder());
    let mut folders = Vec::new();
    for folder in main_folder.ancestors().skip(1) {
        if folder.starts_with(job.folder) {
            folders.push(folder.to_path_buf());
        }
    }
    if let Some(users_own) = env::var_os("PYTHONPATH") {
        folders.extend(env::split_paths(&users_own));
    }
    // `from .board import Board` works only if the file is run as a module of a package.
    let arguments = if has_relative_import(job.main) {
        vec!["-m".into(), module_name(&job.main.path)]
    } else {
        vec![main.into()]
    };
    let environment = vec![("PYTHONPATH", env::join_paths(folders)?)];
    Ok(Launch { program: python.program, arguments, environment })
}

/// Returns `submission.lab.main` for `lab/main.py`.
fn module_name(path: &Path) -> OsString {
    let mut name = OsString::from(SUBMISSION_FOLDER);
    for part in &path.with_extension("") {
        name.push(".");
        name.push(part);
    }
    name
}

/// Returns whether `file` is a program. `modules` are all the Python files of its submission.
fn is_program(file: &File, modules: &[&File]) -> bool {
    if is_tool(file) || file.stem() == "__init__" {
        return false;
    }
    if has_main_block(&file.text) {
        return true;
    }
    calls_something(&file.text) && !is_imported(file, modules)
}

/// Returns whether the file has a line such as `from .board import Board`.
fn has_relative_import(file: &File) -> bool {
    file.text.lines().any(|line| line.trim_start().starts_with("from ."))
}

/// True for `test_board.py`, `board_test.py` and `setup.py`.
fn is_tool(file: &File) -> bool {
    let name = file.stem().to_ascii_lowercase();
    name.starts_with("test_") || name.ends_with("_test") || TOOL_NAMES.contains(&name.as_str())
}

/// Looks for `if __name__ == "__main__":`.
fn has_main_block(code: &str) -> bool {
    code.lines().any(|line| line.starts_with("if") && line.contains("__main__"))
}

/// Looks for a statement outside all functions that runs something, such as `solve(8)` or `try:`.
fn calls_something(code: &str) -> bool {
    code.lines().any(|line| {
        let is_skipped = SKIPPED_LINE_STARTS.iter().any(|start| line.starts_with(start));
        !is_skipped && line.contains(['(', ':'])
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
    let file = File::of_code("lab/permutations.py", "print(1)");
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
        let main = File::of_code("lab/main.py", import);
        assert_eq!(is_program(&file, &[&file, &main]), !is_module, "{import}");
    }
}

#[test]
fn an_error_is_quoted_with_its_place() {
    let text = "Traceback:\n  File \"q.py\", line 9\n    f()\n  File \"q.py\", line 2\n    \
                raise ValueError\nValueError\nbye";
    let stderr = Stderr::of(text, &[Python.error_style()]);
    assert_eq!(stderr.quote_error(), "`ValueError`, `File \"q.py\", line 2`");
}
