//! Standard output, standard error, and the files to read.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::progress;
use crate::text::harmless;

/// A line on standard error. If that is closed too, there is nobody left to tell.
pub fn note(text: impl Display) {
    progress::erase();
    let _ = writeln!(io::stderr(), "{text}");
}

/// Says what failed, and keeps the kind so that a closed pipe can be recognised.
pub fn unwritable(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// Standard output, which keeps the progress line out of its way.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::make_way_for(bytes);
        io::stdout()
            .write_all(bytes)
            .map(|()| bytes.len())
            .map_err(unwritable)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(unwritable)
    }
}

/// A file to read, or standard input for `-`.
pub struct Input(PathBuf);

impl Input {
    pub fn new(path: &Path) -> Self {
        Self(path.into())
    }

    /// The named files, or standard input if there are none.
    pub fn all(paths: &[PathBuf]) -> Result<Vec<Self>> {
        ensure!(
            !paths.is_empty() || !io::stdin().is_terminal(),
            "there is nothing to read; name a file, pipe into this command, or give - to type"
        );
        Ok(if paths.is_empty() {
            vec![Self("-".into())]
        } else {
            paths.iter().map(|path| Self::new(path)).collect()
        })
    }

    pub fn is_stdin(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// Its name as given, for formats that do their own escaping.
    pub fn raw_name(&self) -> String {
        if self.is_stdin() {
            "stdin".into()
        } else {
            self.0.to_string_lossy().into_owned()
        }
    }

    pub fn name(&self) -> String {
        harmless(&self.raw_name())
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(if self.is_stdin() {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.0)?)
        })
    }
}
