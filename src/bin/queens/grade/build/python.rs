//! Prepares a Python program: copies it, and checks its syntax.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::job::{COPY, Job, Launch};
use crate::grade::language::PYTHON;
use crate::grade::run::command_line::not_a_flag;
use crate::grade::run::stderr::Stderr;
use crate::grade::submission::python::has_relative_import;

pub fn build(job: &Job) -> Result<Launch> {
    let copy = job.copy_submission()?;
    let python = job.compilers.get(&PYTHON)?;
    let mut command = python.command();
    command.current_dir(&copy).args(PYTHON.flags).arg(not_a_flag(&job.main.path));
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
    let mut name = OsString::from(COPY);
    for part in &path.with_extension("") {
        name.push(".");
        name.push(part);
    }
    name
}
