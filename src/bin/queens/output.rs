//! Where results go: standard output, or the file of `-o`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::terminal::{self, When};

/// A file is not touched until the first result, so a refused request leaves it alone.
pub struct Output {
    path: Option<PathBuf>,
    sink: Option<Box<dyn Write>>,
    on_screen: bool,
}

/// Says what failed, and keeps the kind so that a closed pipe can be recognised.
pub fn unwritable(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Better to learn now than after an hour's count that a file cannot be written.
fn probe(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_file() || found.is_dir() => {
            File::options().write(true).open(path).map(drop)
        }
        Err(_) if !path.is_symlink() => {
            File::create_new(path).map(drop).and_then(|()| fs::remove_file(path))
        }
        _ => Ok(()),
    }
}

impl Output {
    pub fn new(path: Option<PathBuf>) -> Result<Self> {
        let path = path.filter(|path| path != Path::new("-"));
        if let Some(path) = &path {
            probe(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        let on_screen = path.is_none() && io::stdout().is_terminal();
        Ok(Self { path, sink: None, on_screen })
    }

    /// Refuses to overwrite a file that the command needs. `None` is standard input.
    pub fn spare(&self, needed: Option<&Path>) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let handles = || {
            io::Result::Ok(
                Handle::from_path(path)? == needed.map_or_else(Handle::stdin, Handle::from_path)?,
            )
        };
        // Opening a pipe to compare it would take its contents.
        let are_files = path.is_file() && needed.is_none_or(Path::is_file);
        let resolved = |path: &Path| {
            let path = path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        let is_same = match are_files {
            true => handles().unwrap_or(false),
            false => {
                !path.exists() && needed.is_some_and(|needed| resolved(needed) == resolved(path))
            }
        };
        ensure!(
            !is_same,
            "{} is both the output and an input; give -o another name",
            path.display()
        );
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

    fn sink(&mut self) -> io::Result<&mut Box<dyn Write>> {
        let sink: Box<dyn Write> = match (self.sink.take(), &self.path) {
            (Some(sink), _) => sink,
            (None, Some(path)) => Box::new(File::create(path)?),
            // This turns colour codes into what the classic Windows console needs.
            (None, None) => Box::new(AutoStream::always(io::stdout())),
        };
        Ok(self.sink.insert(sink))
    }

    /// An empty result is a result too, and makes an empty file.
    pub fn finish(&mut self) -> io::Result<()> {
        match self.sink().and_then(|sink| sink.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(unwritable(error)),
            _ => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.on_screen {
            terminal::make_way_for(bytes);
        }
        let written = self.sink().and_then(|sink| sink.write_all(bytes));
        written.map(|()| bytes.len()).map_err(unwritable)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.as_mut().map_or(Ok(()), |sink| sink.flush()).map_err(unwritable)
    }
}
