//! Tells a second run on a checkpoint that it would be wasting its time.
//!
//! The lock is on a file of its own: Windows bars reading a locked file, and each save
//! replaces the checkpoint. It is open for writing, since NFS locks no other.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use same_file::Handle;

pub struct Lock {
    path: PathBuf,
    _held: Handle,
    /// Some network file systems have no locks. Saving is safe without.
    pub is_exclusive: bool,
}

impl Lock {
    pub fn take(path: PathBuf) -> Result<Self> {
        ensure!(path.is_file() || !path.exists(), "{} is in the way; remove it", path.display());
        loop {
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            let locked = file.try_lock();
            if let Err(TryLockError::WouldBlock) = locked {
                bail!("another run is using it; wait for that run, or stop it");
            }
            // A run that was just ending may have removed the file that is now locked.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == held) {
                return Ok(Self { path, _held: held, is_exclusive: locked.is_ok() });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
