//! Replaces a file all at once, so that nothing can leave it empty or cut short.
//!
//! The new text goes to a temporary file in the same folder. That file is then renamed over the old one.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, PathPersistError, TempPath};

use crate::interrupt::{Guard, TemporaryFile};

/// Windows cannot replace a file while another program, such as a virus scanner, reads it.
/// So the rename is tried again for this long.
const RETRY_FOR: Duration = Duration::from_secs(2);
const RETRY_EVERY: Duration = Duration::from_millis(10);

/// A temporary file beside the one that it will replace. If it is dropped, it is removed.
pub struct Replacement {
    pub file: NamedTempFile,
    target: PathBuf,
    _guard: Guard,
}

impl Replacement {
    /// `target` comes from [`crate::output::links::follow`]. The temporary file's name starts with `prefix`.
    pub fn new(target: &Path, prefix: &str) -> io::Result<Self> {
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        let old = fs::metadata(target).ok();
        let (file, _guard) = Guard::new(|| {
            let file = tempfile::Builder::new()
                .prefix(prefix)
                .suffix(".tmp")
                .make_in(folder, |path| create(path, old.as_ref()))?;
            let temporary = TemporaryFile(file.path().to_owned());
            Ok((file, Arc::new(temporary)))
        })?;
        Ok(Self { file, target: target.into(), _guard })
    }

    /// Replaces the target. If that fails, the target stays as it was and the temporary file is removed.
    pub fn commit(self) -> io::Result<()> {
        write_to_disk(self.file.as_file())?;
        rename(self.file.into_temp_path(), &self.target).map_err(|failure| failure.error)
    }

    /// Replaces the target. If only the rename fails, the temporary file stays, and the error names it.
    pub fn commit_or_keep(self) -> io::Result<()> {
        write_to_disk(self.file.as_file()).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", self.target.display()))
        })?;
        let Err(failure) = rename(self.file.into_temp_path(), &self.target) else {
            return Ok(());
        };
        let PathPersistError { error, mut path } = failure;
        path.disable_cleanup(true);
        let message = format!(
            "cannot replace {}: {error}. The whole result is in {}. Close any program that has the old file open, and rename the new one",
            self.target.display(),
            path.display()
        );
        Err(io::Error::new(error.kind(), message))
    }
}

/// Creates a file with the owner, the group and the permissions of the `old` one, where the system
/// allows that. Without an old file, it has the permissions of any new file.
#[cfg(unix)]
fn create(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    const OWNER_ONLY: u32 = 0o600;
    const GROUP_BITS: u32 = 0o070;
    const OTHER_BITS: u32 = 0o007;

    let Some(old) = old else {
        return File::create_new(path);
    };
    // The old file may be private, so nobody else may open the new one yet.
    let file = File::options().write(true).create_new(true).mode(OWNER_ONLY).open(path)?;
    // Only root can change the owner. Other users can choose a group that they belong to.
    let _ = fchown(&file, Some(old.uid()), None);
    let _ = fchown(&file, None, Some(old.gid()));
    let mut mode = old.mode();
    if file.metadata()?.gid() != old.gid() {
        // The new group must not get the rights of the old group. It gets those of everyone else.
        mode = (mode & !GROUP_BITS) | ((mode & OTHER_BITS) << 3);
    }
    // Some file systems have no permissions.
    let _ = file.set_permissions(fs::Permissions::from_mode(mode));
    Ok(file)
}

/// Creates a file. On Windows it gets its permissions from its folder.
#[cfg(windows)]
fn create(path: &Path, _old: Option<&Metadata>) -> io::Result<File> {
    File::create_new(path)
}

/// Waits until the file is on the disk, if its file system can do that.
fn write_to_disk(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(()),
        result => result,
    }
}

/// Whether the file system has no such operation. An SMB share on a Mac answers `ENOTSUP`.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = {
        use nix::libc::{EINVAL, ENOSYS, ENOTSUP, ENOTTY, EOPNOTSUPP};
        [EINVAL, ENOSYS, ENOTSUP, ENOTTY, EOPNOTSUPP]
    };
    #[cfg(windows)]
    let codes = {
        const ERROR_INVALID_FUNCTION: i32 = 1;
        const ERROR_NOT_SUPPORTED: i32 = 50;
        [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED]
    };
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Renames `temporary` to `target`. It takes a closed file, because Windows cannot always rename an open one.
fn rename(mut temporary: TempPath, target: &Path) -> Result<(), PathPersistError> {
    let started = Instant::now();
    while let Err(failure) = temporary.persist(target) {
        if !is_in_use(&failure.error) || started.elapsed() > RETRY_FOR {
            return Err(failure);
        }
        temporary = failure.path;
        thread::sleep(RETRY_EVERY);
    }
    // Writing the folder to the disk makes the rename survive a power cut. Not every system can do it.
    if let Some(folder) = target.parent()
        && let Ok(folder) = File::open(folder)
    {
        let _ = folder.sync_all();
    }
    Ok(())
}

/// Whether Windows refused because another program has the file open.
fn is_in_use(error: &io::Error) -> bool {
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_cannot_be_synced_is_no_error_but_a_full_disk_is() {
    let device = File::open("/dev/null").unwrap();
    assert!(device.sync_all().is_err());
    assert!(write_to_disk(&device).is_ok());
    assert!(is_unsupported(&io::Error::from_raw_os_error(nix::libc::ENOTSUP)));
    assert!(!is_unsupported(&io::Error::from_raw_os_error(nix::libc::ENOSPC)));
}
