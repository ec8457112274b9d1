//! Finds the programs to grade, from the words after `--run` and the paths before it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::languages::{self, MainFile, is_code};
use super::run::command_line::{FILE, in_current_folder};
use super::startable::can_start;
use super::submission::file::has_extension;
use super::submission::{self, Submission};
use crate::input::{self, EMPTY_FOLDER, folder};
use crate::outcome::explain;
use crate::output::Output;

const ARCHIVE_EXTENSIONS: [&str; 6] = ["zip", "rar", "7z", "tar", "gz", "tgz"];

pub struct Program {
    /// The name under which the program appears in the sheet.
    pub name: String,
    pub kind: Kind,
}

pub enum Kind {
    /// A command that runs in the current folder. In its words, `{}` is replaced by `file`.
    Command {
        words: Vec<String>,
        file: Option<PathBuf>,
    },
    Source(SourceProgram),
    /// There is nothing to run, for this reason.
    NoSource(String),
    /// The submission could not be read, for this reason.
    Unreadable(String),
}

pub struct SourceProgram {
    pub submission: Arc<Submission>,
    pub main: MainFile,
    /// The program's own arguments. They may contain `{}` and `{n}`.
    pub arguments: Vec<String>,
}

impl SourceProgram {
    pub fn path(&self) -> PathBuf {
        self.submission.files[self.main.index].origin.clone()
    }
}

/// Returns the programs in the order of their rows. `paths` come before `--run`, and `words` after
/// it. Fails if `-o` would replace one of the programs' files.
pub fn find(paths: &[PathBuf], words: &[String], out: &Output) -> Result<Vec<Program>> {
    if let Some(flag) = words.first()
        && flag.starts_with('-')
    {
        bail!("{flag} stands after --run, which takes the rest of the line; put it before --run");
    }
    for word in words {
        if Path::new(word).is_file() {
            out.refuse_to_replace(Some(Path::new(word)))?;
        }
    }
    let programs = if paths.is_empty() {
        named_after_run(words)?
    } else {
        named_before_run(paths, words, out)?
    };
    for program in &programs {
        refuse_to_overwrite(program, out)?;
    }
    Ok(programs)
}

fn refuse_to_overwrite(program: &Program, out: &Output) -> Result<()> {
    match &program.kind {
        Kind::Command { file: Some(file), .. } => out.refuse_to_replace(Some(file)),
        Kind::Source(SourceProgram { submission, .. }) => {
            for file in &submission.files {
                out.refuse_to_replace(Some(&file.origin))?;
            }
            Ok(())
        }
        Kind::Command { file: None, .. } | Kind::NoSource(_) | Kind::Unreadable(_) => Ok(()),
    }
}

/// Handles `--run queens.c`, `--run my-lab` and `--run node queens.js`.
fn named_after_run(words: &[String]) -> Result<Vec<Program>> {
    let Some((first, arguments)) = words.split_first() else {
        bail!("there is nothing to run; name a source file after --run, or a folder before it");
    };
    ensure!(
        !words.iter().any(|word| word.contains(FILE)),
        "{FILE} is replaced by a file; name the files or their folder before --run"
    );
    let path = Path::new(first);
    if !needs_build(words) {
        let looks_like_source = languages::of(path).is_some();
        if looks_like_source && !path.exists() && which::which(path).is_err() {
            bail!("{first}: there is no such file");
        }
        let kind = Kind::Command { words: words.to_vec(), file: None };
        return Ok(vec![Program { name: words.join(" "), kind }]);
    }
    if let Some(second) = arguments.iter().find(|word| is_source_file(Path::new(word))) {
        bail!(
            "{second} would only be an argument of {first}; for one program, name only its main \
             file or its folder; for several, name them before --run"
        );
    }
    if path.is_dir() {
        return Ok(programs_in(path, arguments));
    }
    // In a folder such as Downloads, the other files may exceed the limits. Then it runs alone.
    let submission = Submission::read_with_neighbours(path, is_code).or_else(|_| read(path))?;
    let language = languages::of(path).expect("a file that needs a build is source");
    let main = MainFile { index: 0, language };
    let source = SourceProgram { submission: submission.into(), main, arguments: arguments.into() };
    Ok(vec![Program { name: first.clone(), kind: Kind::Source(source) }])
}

/// Returns whether the first of `words` is a source file or a folder, and not a command.
fn needs_build(words: &[String]) -> bool {
    let path = Path::new(&words[0]);
    let is_command = which::which(path).is_ok();
    if path.is_dir() {
        // `--run node queens.js` is a command, even beside a folder that is called `node`.
        return words.len() == 1 || !is_command;
    }
    // An executable script with a working `#!` line is a command.
    let is_script = is_command && can_start(path);
    is_source_file(path) && !is_script
}

fn is_source_file(path: &Path) -> bool {
    languages::of(path).is_some() && path.is_file()
}

/// Handles `submissions --run`, with or without a command. Each entry of a folder is one submission.
fn named_before_run(paths: &[PathBuf], words: &[String], out: &Output) -> Result<Vec<Program>> {
    if !words.is_empty() && needs_build(words) {
        bail!(
            "{} is not a command; name submissions before --run, or one program after it, not both",
            words[0]
        );
    }
    let entries = input::expand(paths, out, folder::entries)?;
    // `expand` leaves an empty folder in the list. If that is all there is, nothing can be graded.
    if let [only] = paths
        && only.is_dir()
        && entries == paths
    {
        bail!("{}: {EMPTY_FOLDER}", only.display());
    }
    let mut programs = Vec::new();
    for entry in &entries {
        ensure!(entry != Path::new("-"), "--run takes files of programs, and - is not one");
        ensure!(entry.symlink_metadata().is_ok(), "{}: there is no such file", entry.display());
        out.refuse_to_replace(Some(entry))?;
        programs.extend(match words.split_first() {
            None => programs_in(entry, &[]),
            Some((first, arguments)) if first == FILE => started_directly(entry, arguments),
            Some(_) => passed_to_command(entry, words),
        });
    }
    Ok(programs)
}

/// Handles `--run {}`: a file is started if it can be, and is built otherwise.
fn started_directly(entry: &Path, arguments: &[String]) -> Vec<Program> {
    if !entry.is_file() || !can_start(entry) {
        return programs_in(entry, arguments);
    }
    let words = [&[FILE.to_string()], arguments].concat();
    // Without the `./`, a command of the same name on the PATH would be started.
    let kind = Kind::Command { words, file: Some(in_current_folder(entry)) };
    vec![named(entry, kind)]
}

/// Returns the programs to build from one submission.
fn programs_in(entry: &Path, arguments: &[String]) -> Vec<Program> {
    let submission = match read(entry) {
        Ok(submission) => Arc::new(submission),
        Err(error) => return vec![named(entry, Kind::Unreadable(explain(&error)))],
    };
    let mut programs = Vec::new();
    for main in languages::main_files(&submission) {
        let submission = submission.clone();
        let source = SourceProgram { submission, main, arguments: arguments.into() };
        programs.push(named(&source.path(), Kind::Source(source)));
    }
    named_after_entry(entry, programs)
}

/// Handles `--run node {}`: the command gets each program file of one submission.
fn passed_to_command(entry: &Path, words: &[String]) -> Vec<Program> {
    let files = match program_files(entry) {
        Ok(files) => files,
        Err(error) => return vec![named(entry, Kind::Unreadable(explain(&error)))],
    };
    let mut words = words.to_vec();
    if !words.iter().any(|word| word.contains(FILE)) {
        words.push(FILE.into());
    }
    let mut programs = Vec::new();
    for file in files {
        let kind = Kind::Command { words: words.clone(), file: Some(file.clone()) };
        programs.push(named(&file, kind));
    }
    named_after_entry(entry, programs)
}

/// Returns a folder's main files. If it has none in a known language, returns all of its files.
fn program_files(entry: &Path) -> Result<Vec<PathBuf>> {
    if !entry.is_dir() {
        return Ok(vec![entry.into()]);
    }
    let submission = read(entry)?;
    let mains = languages::main_files(&submission);
    if mains.is_empty() {
        return folder::files_at_any_depth(entry);
    }
    Ok(mains.iter().map(|main| submission.files[main.index].origin.clone()).collect())
}

/// A submission with one program, or with none, has its rows under the entry's own path.
fn named_after_entry(entry: &Path, mut programs: Vec<Program>) -> Vec<Program> {
    if programs.len() > 1 {
        return programs;
    }
    match programs.pop() {
        Some(only) => vec![named(entry, only.kind)],
        None => vec![named(entry, Kind::NoSource(why_no_source(entry)))],
    }
}

fn why_no_source(entry: &Path) -> String {
    let files = if entry.is_dir() {
        folder::files_at_any_depth(entry).unwrap_or_default()
    } else {
        vec![entry.into()]
    };
    if files.is_empty() {
        return EMPTY_FOLDER.into();
    }
    let reason = format!("there is no {} source file", languages::names());
    match files.iter().find(|file| has_extension(file, &ARCHIVE_EXTENSIONS)) {
        Some(archive) => format!("{reason}; unpack {} first", archive.display()),
        None => reason,
    }
}

fn named(path: &Path, kind: Kind) -> Program {
    Program { name: input::path_as_text(path), kind }
}

fn read(entry: &Path) -> Result<Submission> {
    Submission::read(&submission::list(entry)?, is_code)
}
