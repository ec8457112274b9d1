//! A program that can be started, and the command that starts it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::builder::Built;
use super::programs::SourceProgram;
use super::run::command_line::{fill_in, find_program};
use super::run::{WORKING_FOLDER, temporary};

pub enum Runnable<'a> {
    Command { words: &'a [String], file: Option<&'a Path> },
    Built { built: Built, source: &'a SourceProgram },
}

impl Runnable<'_> {
    /// A command is started only as the user wrote it, and so is a source file that has arguments.
    pub fn may_take_size_as_argument(&self) -> bool {
        matches!(self, Self::Built { source, .. } if source.arguments.is_empty())
    }

    /// Returns the command for size `n`. `folder` is this run's own temporary folder.
    pub fn command(&self, n: usize, folder: &Path) -> Result<Command> {
        match self {
            Self::Command { words, file } => {
                let words = fill_in(words, *file, n);
                let mut command = Command::new(find_program(&words[0]));
                command.args(&words[1..]);
                Ok(command)
            }
            Self::Built { built, source } => {
                let mut command = built.command();
                command.args(fill_in(&source.arguments, Some(&source.path()), n));
                command.current_dir(make_working_folder(source, folder)?);
                Ok(command)
            }
        }
    }
}

/// Makes a folder with only the submission's data files, so that no run sees what another wrote.
fn make_working_folder(source: &SourceProgram, parent: &Path) -> Result<PathBuf> {
    let folder = parent.join(WORKING_FOLDER);
    fs::create_dir(&folder).context(temporary::CANNOT_WRITE)?;
    let files = &source.submission.files;
    for file in files.iter().filter(|file| file.is_data) {
        // Some IDEs start a program in the project's folder, and others beside its main file.
        // So `src/in.txt`, beside `src/main.c`, is written both as `src/in.txt` and as `in.txt`.
        temporary::write(&folder, &file.path, &file.bytes)?;
        if let Ok(beside_main) = file.path.strip_prefix(files[source.main.index].folder())
            && beside_main != file.path
        {
            temporary::write(&folder, beside_main, &file.bytes)?;
        }
    }
    Ok(folder)
}
