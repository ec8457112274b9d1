//! Where results go: standard output, or the file of `-o`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::replacement::{Replacement, resolved};
use crate::terminal::{self, When};

/// A regular file is replaced only by [`Output::finish`]. Devices and pipes are written directly.
pub struct Output {
    path: Option<PathBuf>,
    /// Where the path leads, if that is a regular file or a new one.
    file: Option<PathBuf>,
    drain: Option<Drain>,
    on_screen: bool,
}

enum Drain {
    Direct(Box<dyn Write>),
    Replacing(Replacement),
}

const HIDDEN_PREFIX: &str = ".queens-output-";

/// Says what failed, and keeps the kind so that a closed pipe can be recognised.
pub fn unwritable(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// The regular file that `path` names, if it does. Better to learn now than after an hour's count that it cannot be written.
fn regular_file(path: &Path) -> io::Result<Option<PathBuf>> {
    // These names stand for what is open already, even if that is a file.
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|start| path.starts_with(start));
    match fs::metadata(path) {
        Ok(found) if is_descriptor || !found.is_file() && !found.is_dir() => return Ok(None),
        Ok(_) => drop(File::options().write(true).open(path)?),
        // Windows has no metadata for NUL and CON, but opens them.
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return File::options().write(true).open(path).map(|_| None);
        }
        Err(_) => {}
    }
    let file = resolved(path)?;
    drop(
        tempfile::Builder::new()
            .prefix(HIDDEN_PREFIX)
            .tempfile_in(file.parent().ok_or(ErrorKind::IsADirectory)?)
            .map_err(|error| io::Error::from(error.kind()))?,
    );
    Ok(Some(file))
}

impl Output {
    pub fn new(path: Option<PathBuf>) -> Result<Self> {
        let path = path.filter(|path| path != Path::new("-"));
        let file = path.as_ref().map(|path| {
            regular_file(path).with_context(|| format!("cannot write {}", path.display()))
        });
        let on_screen = path.is_none() && io::stdout().is_terminal();
        Ok(Self { file: file.transpose()?.flatten(), path, drain: None, on_screen })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_file(&self) -> bool {
        self.file.is_some()
    }

    /// Whether it would replace this file. `None` is standard input.
    pub fn is(&self, other: Option<&Path>) -> bool {
        let Some(file) = &self.file else { return false };
        let handles = || {
            io::Result::Ok(
                Handle::from_path(file)? == other.map_or_else(Handle::stdin, Handle::from_path)?,
            )
        };
        // Opening a pipe to compare it would take its contents.
        other.is_none_or(Path::is_file) && handles().unwrap_or(false)
            || other.is_some_and(|other| resolved(other).is_ok_and(|other| other == *file))
    }

    /// Refuses to overwrite a file that the command needs.
    pub fn spare(&self, needed: Option<&Path>) -> Result<()> {
        let path = self.path().unwrap_or(Path::new("")).display();
        ensure!(!self.is(needed), "{path} is both the output and an input; give -o another name");
        Ok(())
    }

    /// `auto` heeds the terminal, `NO_COLOR`, `CLICOLOR` and `CLICOLOR_FORCE`.
    pub fn takes_colour(&self, when: When) -> bool {
        match (when, &self.path) {
            (When::Auto, None) => AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            (When::Auto, Some(_)) => AutoStream::choice(&Vec::new()) != ColorChoice::Never,
            _ => when == When::Always,
        }
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        let drain = match (self.drain.take(), &self.file, &self.path) {
            (Some(drain), ..) => drain,
            (None, Some(file), _) => Drain::Replacing(Replacement::new(file, HIDDEN_PREFIX)?),
            (None, None, Some(path)) => {
                Drain::Direct(Box::new(File::options().append(true).open(path)?))
            }
            // This turns colour codes into what the classic Windows console needs.
            (None, None, None) => Drain::Direct(Box::new(AutoStream::always(io::stdout()))),
        };
        Ok(match self.drain.insert(drain) {
            Drain::Direct(writer) => writer,
            Drain::Replacing(replacement) => replacement.file.as_file_mut(),
        })
    }

    pub fn has_begun(&self) -> bool {
        self.drain.is_some()
    }

    /// Says that the result is whole. An empty one is a result too, and makes an empty file.
    pub fn finish(&mut self) -> io::Result<()> {
        let flushed = self.writer().and_then(|writer| writer.flush());
        match (flushed, self.drain.take()) {
            (Ok(()), Some(Drain::Replacing(replacement))) => {
                replacement.commit().map_err(unwritable)
            }
            (Err(error), _) if error.kind() != ErrorKind::BrokenPipe => Err(unwritable(error)),
            _ => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.on_screen {
            terminal::make_way_for(bytes);
        }
        let written = self.writer().and_then(|writer| writer.write_all(bytes));
        written.map(|()| bytes.len()).map_err(unwritable)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.has_begun() {
            self.writer().and_then(|writer| writer.flush()).map_err(unwritable)
        } else {
            Ok(())
        }
    }
}
