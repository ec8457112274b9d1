//! Where results go: standard output, or the file of `-o`.

mod destination;
pub mod links;
pub mod replacement;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};
use same_file::Handle;

use self::destination::{Destination, TEMPORARY_PREFIX};
use self::replacement::Replacement;
use crate::progress::terminal::{self, When};

/// A regular file is replaced only by [`Output::finish`]. Devices and pipes are written directly.
pub struct Output {
    /// The name after `-o`, as the user gave it.
    path: Option<PathBuf>,
    destination: Destination,
    /// The first write opens it.
    writer: Option<Writer>,
    is_terminal: bool,
    is_finished: bool,
}

enum Writer {
    Direct(Box<dyn Write>),
    Replacing(Replacement),
}

impl Writer {
    fn open(destination: &Destination) -> io::Result<Self> {
        Ok(match destination {
            // `AutoStream` turns colour codes into what the classic Windows console needs.
            Destination::Stdout => Self::Direct(Box::new(AutoStream::always(io::stdout()))),
            Destination::Stream(path) => {
                Self::Direct(Box::new(File::options().append(true).open(path)?))
            }
            Destination::File(path) => Self::Replacing(Replacement::new(path, TEMPORARY_PREFIX)?),
        })
    }
}

/// Adds "cannot write the output" to `error`. It keeps the kind, which [`is_closed_pipe`] needs.
pub fn write_error(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// Whether the cause of `error` is that the program at the other end of the pipe has stopped reading.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

impl Output {
    /// `None` and `-` are standard output.
    pub fn new(mut path: Option<PathBuf>) -> Result<Self> {
        if path.as_deref() == Some(Path::new("-")) {
            path = None;
        }
        let destination = match &path {
            Some(path) => {
                Destination::of(path).with_context(|| format!("cannot write {}", path.display()))?
            }
            None => Destination::Stdout,
        };
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        Ok(Self { path, destination, writer: None, is_terminal, is_finished: false })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_file(&self) -> bool {
        matches!(self.destination, Destination::File(_))
    }

    /// Whether the output would replace the file `input`. `None` is standard input.
    pub fn would_replace(&self, input: Option<&Path>) -> bool {
        let Destination::File(output) = &self.destination else {
            return false;
        };
        let input = match input {
            None => Handle::stdin(),
            Some(path) if links::lead_to_same_name(path, output) => return true,
            Some(path) if path.is_file() => Handle::from_path(path),
            // Opening a pipe to compare it would take away its contents.
            Some(_) => return false,
        };
        match (input, Handle::from_path(output)) {
            (Ok(input), Ok(output)) => input == output,
            _ => false,
        }
    }

    /// Fails if the output would replace `input`, a file that the command needs.
    pub fn refuse_to_replace(&self, input: Option<&Path>) -> Result<()> {
        if let Some(path) = self.path()
            && self.would_replace(input)
        {
            bail!(
                "{} is both the output and an input; choose another file name after -o",
                path.display()
            );
        }
        Ok(())
    }

    /// Whether to print in colour. `auto` looks at the terminal, `NO_COLOR`, `CLICOLOR` and `CLICOLOR_FORCE`.
    pub fn takes_colour(&self, when: When) -> bool {
        if when != When::Auto {
            return when == When::Always;
        }
        let choice = match self.destination {
            Destination::Stdout => AutoStream::choice(&io::stdout()),
            // A `Vec` stands in for any stream that is no terminal.
            Destination::Stream(_) | Destination::File(_) => AutoStream::choice(&Vec::new()),
        };
        choice != ColorChoice::Never
    }

    /// Returns the writer, and opens it if this is the first use.
    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        let writer = match self.writer.take() {
            Some(writer) => writer,
            None => Writer::open(&self.destination)?,
        };
        Ok(match self.writer.insert(writer) {
            Writer::Direct(stream) => stream,
            Writer::Replacing(replacement) => replacement.file.as_file_mut(),
        })
    }

    /// Whether something has been written that is not finished yet.
    pub fn has_written(&self) -> bool {
        self.writer.is_some()
    }

    /// Says that the result is whole, and replaces the file. An empty result makes an empty file.
    /// A second call does nothing.
    pub fn finish(&mut self) -> io::Result<()> {
        if self.is_finished {
            return Ok(());
        }
        self.is_finished = true;
        match self.writer().and_then(|writer| writer.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
            Err(error) => return Err(write_error(error)),
        }
        if let Some(Writer::Replacing(replacement)) = self.writer.take() {
            replacement.commit_or_keep()?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        assert!(!self.is_finished, "nothing may be written after `finish`");
        if self.is_terminal {
            terminal::make_way_for(bytes);
        }
        self.writer().and_then(|writer| writer.write_all(bytes)).map_err(write_error)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.has_written() {
            return Ok(());
        }
        self.writer().and_then(|writer| writer.flush()).map_err(write_error)
    }
}
