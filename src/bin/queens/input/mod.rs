//! The files to read.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

use crate::output::Output;
use crate::reader::text::Text;
use crate::text::harmless;

/// A file to read, or standard input. It is never the output.
pub struct Input(Option<PathBuf>);

impl Input {
    /// `-` is standard input.
    pub fn new(path: &Path, out: &Output) -> Result<Self> {
        let path = (path != Path::new("-")).then_some(path);
        out.spare(path)?;
        Ok(Self(path.map(Into::into)))
    }

    /// The named files and those in the named folders, or standard input if none is named.
    pub fn all(paths: &[PathBuf], out: &Output) -> Result<Vec<Self>> {
        ensure!(
            !paths.is_empty() || !io::stdin().is_terminal(),
            "there is nothing to read; name a file, pipe into this command, or give - to type"
        );
        let mut files = Vec::from_iter(paths.is_empty().then(|| "-".into()));
        for path in paths.iter().flat_map(|path| expanded(path)) {
            if path.is_dir() {
                files.extend(files_in(&path).with_context(|| path.display().to_string())?);
            } else {
                files.push(path);
            }
        }
        // Among a class's files, the last run's report is no submission.
        if files.len() > 1 {
            files.retain(|path| !(out.is(Some(path)) && is_report(path)));
        }
        files.iter().map(|path| Self::new(path, out)).collect()
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    pub fn is_stdin(&self) -> bool {
        self.0.is_none()
    }

    /// Its name as given, for formats that do their own escaping.
    pub fn raw_name(&self) -> String {
        self.0.as_ref().map_or("stdin".into(), |path| path.display().to_string())
    }

    pub fn name(&self) -> String {
        harmless(&self.raw_name())
    }

    pub fn read(&self, encoding: Option<&'static Encoding>) -> Result<Text<'static>> {
        match &self.0 {
            Some(path) => Text::new(File::open(path)?, encoding),
            None => Text::new(io::stdin(), encoding),
        }
    }
}

/// Other systems' shells expand a pattern such as `*.txt`. On Windows that is left to the program.
fn expanded(path: &Path) -> Vec<PathBuf> {
    let pattern = path.to_str().filter(|pattern| cfg!(windows) && pattern.contains(['*', '?']));
    // To Windows, a bracket is just part of a name.
    let matches = pattern.and_then(|pattern| {
        glob::glob_with(&pattern.replace('[', "[[]"), glob::MatchOptions::default()).ok()
    });
    let matches = Vec::from_iter(matches.into_iter().flatten().flatten());
    if matches.is_empty() { vec![path.into()] } else { matches }
}

/// Whether the file starts as one that `check` wrote.
fn is_report(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1000).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let first = start.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
    first.starts_with("file,ok,")
        || first.starts_with("{\"file\":")
        || first.contains(": read ") && first.contains(", n = ")
        || first.contains(": read no placements")
        || first.ends_with(": ERROR: not checked")
}

/// By name, without hidden files such as `.DS_Store`, and without folders.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_file() && !entry.file_name().to_string_lossy().starts_with('.') {
            files.push(entry.path());
        }
    }
    ensure!(!files.is_empty(), "this folder has no files; folders inside it are not read");
    files.sort();
    Ok(files)
}
