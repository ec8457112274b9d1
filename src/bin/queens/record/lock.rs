//! A lock that stops a second run from using a checkpoint and repeating the first run's work.
//!
//! The lock is on a separate file, because Windows cannot read a locked file, and because
//! each save replaces the checkpoint. The file is open for writing, because NFS needs that
//! to lock it.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use same_file::Handle;

use crate::interrupt::{Guard, TemporaryFile};

/// A locked file. Dropping this, or an interrupt, removes the file and releases the lock.
pub struct Lock {
    path: PathBuf,
    /// The lock lasts while this is open.
    _file: Handle,
    /// False on a file system that has no locks, as on some networks. Saving is still safe there.
    pub is_exclusive: bool,
    _guard: Guard,
}

impl Lock {
    /// Creates the file at `path` if necessary, and locks it. Fails if another run has the lock.
    pub fn take(path: PathBuf) -> Result<Self> {
        if path.exists() && !path.is_file() {
            bail!("its lock {} is not a regular file; remove it", path.display());
        }
        loop {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            let is_exclusive = match file.try_lock() {
                Ok(()) => true,
                Err(TryLockError::WouldBlock) => {
                    bail!("another run is using it; wait for that run, or stop it")
                }
                Err(TryLockError::Error(_)) => false,
            };
            // A run that was just ending may have removed the file after it was opened here.
            // A lock on a removed file stops nobody, so then try again.
            let file = Handle::from_file(file)?;
            let is_still_at_path = Handle::from_path(&path).is_ok_and(|at_path| at_path == file);
            if is_still_at_path {
                let lock_file = Arc::new(TemporaryFile(path.clone()));
                let ((), _guard) = Guard::new(|| Ok(((), lock_file)))?;
                return Ok(Self { path, _file: file, is_exclusive, _guard });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
