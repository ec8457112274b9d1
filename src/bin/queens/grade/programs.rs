//! Finds the programs to grade, from the words after `--run` and the paths before it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::languages::{self, MainFile, is_code};
use super::run::command_line::{FILE, in_current_folder};
use super::startable::can_start;
use super::submission::entry::{self, Entry};
use super::submission::file::{folder_of, has_extension};
use super::submission::{Listed, Submission};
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
    if arguments.is_empty()
        && let Some(entry) = student_of_export(path)
    {
        return Ok(programs_in(&entry, &[]));
    }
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
        return Ok(programs_in(&Entry::of_path(path), arguments));
    }
    let (submission, index) = read_around(path)?;
    let language = languages::of(path).expect("a file that needs a build is source");
    let main = MainFile { index, language };
    let source = SourceProgram { submission: submission.into(), main, arguments: arguments.into() };
    Ok(vec![Program { name: first.clone(), kind: Kind::Source(source) }])
}

/// In a flat export (see submission/entry.rs), a student's row has a name such as `class/ann_1001`, which is no file.
fn student_of_export(path: &Path) -> Option<Entry> {
    if path.exists() {
        return None;
    }
    exports_beside(path).into_iter().find(|entry| entry.name.file_name() == path.file_name())
}

/// Returns the submissions of a flat export that are in the same folder as `path`.
fn exports_beside(path: &Path) -> Vec<Entry> {
    let neighbours = folder::entries(&in_current_folder(folder_of(path))).unwrap_or_default();
    let mut entries = entry::group(&neighbours);
    entries.retain(Entry::is_exported);
    entries
}

/// Reads one source file with the files that it may use. Also returns its own place among them.
fn read_around(path: &Path) -> Result<(Submission, usize)> {
    let is_this_file = |origin: &Path| origin.file_name() == path.file_name();
    for entry in exports_beside(path) {
        if entry.files()?.iter().any(|file| is_this_file(&file.origin)) {
            let submission = entry.read(is_code)?;
            if let Some(index) = submission.files.iter().position(|file| is_this_file(&file.origin))
            {
                return Ok((submission, index));
            }
        }
    }
    // In a folder such as Downloads, the other files may exceed the limits. Then it runs alone.
    // In both cases, the file itself comes first.
    let with_neighbours = Submission::read_with_neighbours(path, is_code);
    Ok((with_neighbours.or_else(|_| Entry::of_path(path).read(is_code))?, 0))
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

/// Handles `submissions --run`, with or without a command.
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
    for path in &entries {
        ensure!(path != Path::new("-"), "--run takes files of programs, and - is not one");
        ensure!(path.symlink_metadata().is_ok(), "{}: there is no such file", path.display());
        out.refuse_to_replace(Some(path))?;
    }
    let mut programs = Vec::new();
    for entry in entry::group(&entries) {
        programs.extend(match words.split_first() {
            None => programs_in(&entry, &[]),
            Some((first, arguments)) if first == FILE => started_directly(&entry, arguments),
            Some(_) => passed_to_command(&entry, words),
        });
    }
    Ok(programs)
}

/// Handles `--run {}`: a file is started if it can be. A folder, or source that needs it, is built.
fn started_directly(entry: &Entry, arguments: &[String]) -> Vec<Program> {
    let mut files = origins(entry.files().unwrap_or_default());
    // In a flat export from a Windows disk, even the report beside the source may be executable.
    let has_source_to_build = files.iter().any(|file| is_source_file(file) && !can_start(file));
    files.retain(|file| can_start(file));
    if entry.is_folder() || has_source_to_build || files.is_empty() {
        return programs_in(entry, arguments);
    }
    let words = [&[FILE.to_string()], arguments].concat();
    let mut programs = Vec::new();
    for file in files {
        // Without the `./`, a command of the same name on the PATH would be started.
        let kind = Kind::Command { words: words.clone(), file: Some(in_current_folder(&file)) };
        programs.push(named(&file, kind));
    }
    named_after_entry(entry, programs)
}

/// Returns the programs to build from one submission.
fn programs_in(entry: &Entry, arguments: &[String]) -> Vec<Program> {
    let submission = match entry.read(is_code) {
        Ok(submission) => Arc::new(submission),
        Err(error) => return vec![named(&entry.name, Kind::Unreadable(explain(&error)))],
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
fn passed_to_command(entry: &Entry, words: &[String]) -> Vec<Program> {
    let files = match program_files(entry) {
        Ok(files) => files,
        Err(error) => return vec![named(&entry.name, Kind::Unreadable(explain(&error)))],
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

/// Returns a submission's main files. If it has none in a known language, returns all of its files.
fn program_files(entry: &Entry) -> Result<Vec<PathBuf>> {
    if !entry.is_folder() && !entry.is_exported() {
        return Ok(vec![entry.name.clone()]);
    }
    let submission = entry.read(is_code)?;
    let mains = languages::main_files(&submission);
    if mains.is_empty() {
        return Ok(origins(entry.files()?));
    }
    Ok(mains.iter().map(|main| submission.files[main.index].origin.clone()).collect())
}

/// A submission with one program, or with none, has its rows under its own name.
fn named_after_entry(entry: &Entry, mut programs: Vec<Program>) -> Vec<Program> {
    if programs.len() > 1 {
        return programs;
    }
    match programs.pop() {
        Some(only) => vec![named(&entry.name, only.kind)],
        None => vec![named(&entry.name, Kind::NoSource(why_no_source(entry)))],
    }
}

fn why_no_source(entry: &Entry) -> String {
    let files = origins(entry.files().unwrap_or_default());
    if entry.is_folder() && files.is_empty() {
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

fn origins(files: Vec<Listed>) -> Vec<PathBuf> {
    files.into_iter().map(|file| file.origin).collect()
}
