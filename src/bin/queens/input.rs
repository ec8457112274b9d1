//! The files to read.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::output::Output;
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
        for path in paths {
            if path.is_dir() {
                files.extend(files_in(path).with_context(|| path.display().to_string())?);
            } else {
                files.push(path.clone());
            }
        }
        files.iter().map(|path| Self::new(path, out)).collect()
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

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match &self.0 {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        })
    }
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
