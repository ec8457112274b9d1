//! Decides what the name after `-o` stands for, and checks early that it can be written.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use super::links;

/// The name of the temporary file that holds an unfinished result starts with this.
pub const TEMPORARY_PREFIX: &str = ".queens-output-";

pub enum Destination {
    Stdout,
    /// A device, a pipe, or a name such as `/dev/stdout`. Results are appended to it directly.
    Stream(PathBuf),
    /// A regular file, or a new one, with links followed. It is replaced when the result is whole.
    File(PathBuf),
}

impl Destination {
    /// Fails now if `path` cannot be written. That is better than failing after an hour of counting.
    pub fn of(path: &Path) -> io::Result<Self> {
        if is_folder(path) {
            return Err(io::Error::other("it is the name of a folder; give a file name"));
        }
        if links::chain(path)?.iter().any(|link| is_open_descriptor(link)) {
            // This fails for a descriptor that is not open, such as /dev/fd/99.
            fs::metadata(path)?;
            return Ok(Self::Stream(path.into()));
        }
        match fs::metadata(path) {
            // A rename could replace a read-only file, so this opens the file to see that it is writable.
            Ok(metadata) if metadata.is_file() => check_writable(path)?,
            Ok(_) => return Ok(Self::Stream(path.into())),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            // Windows has no metadata for NUL and CON, but it can open them.
            Err(_) => {
                check_writable(path)?;
                return Ok(Self::Stream(path.into()));
            }
        }
        let file = links::follow(path)?;
        check_folder_is_writable(&file)?;
        Ok(Self::File(file))
    }
}

/// Whether `path` is a folder, or can only name one, as `new/` and `new/.` do.
fn is_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    let last_part = text.rsplit(path::is_separator).next().unwrap_or_default();
    path.is_dir() || matches!(last_part, "" | "." | "..")
}

/// Whether `path` names a file that a process has open already, as `/dev/fd/1` does. The shell may
/// be appending to that file, so it must not be replaced.
fn is_open_descriptor(path: &Path) -> bool {
    let Some(folder) = path.parent() else {
        return false;
    };
    let is_in_dev_fd = cfg!(unix) && same_file::is_same_file(folder, "/dev/fd").unwrap_or(false);
    let is_in_proc_fd = folder.starts_with("/proc") && folder.ends_with("fd");
    is_in_dev_fd || is_in_proc_fd
}

fn check_writable(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?;
    Ok(())
}

/// Makes a temporary file beside `file`, and removes it again.
fn check_folder_is_writable(file: &Path) -> io::Result<()> {
    let folder = file.parent().ok_or(ErrorKind::IsADirectory)?;
    match tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempfile_in(folder) {
        Ok(_) => Ok(()),
        // The whole error would name the temporary file, which the user has never seen.
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(io::Error::other("its folder does not exist"))
        }
        Err(error) => {
            Err(io::Error::other(format!("cannot make a file in its folder: {}", error.kind())))
        }
    }
}
