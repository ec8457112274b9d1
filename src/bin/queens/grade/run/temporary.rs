//! The temporary folder in which programs are built and run.

use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::interrupt::{Guard, Resource};

pub const CANNOT_WRITE: &str = "cannot write in the temporary folder";

/// A removal can fail for a moment: another thread may still be making a file in the folder,
/// and Windows keeps a program's files locked for a while after its end.
const REMOVAL_TRIES: usize = 20;
const REMOVAL_PAUSE: Duration = Duration::from_millis(25);

/// Free space is tested with files of this size. One large file might exceed `ulimit -f`.
const TEST_FILE_BYTES: usize = 16 << 10;

/// The folder is removed when this is dropped, and on an interrupt.
pub struct TemporaryFolder {
    folder: Arc<Folder>,
    _guard: Guard,
}

struct Folder(PathBuf);

impl TemporaryFolder {
    pub fn new() -> Result<Self> {
        let made = Guard::new(|| {
            let mut builder = tempfile::Builder::new();
            builder.prefix("queens-");
            // Other users of this machine must not read the students' work.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let folder = Arc::new(Folder(builder.tempdir_in(system_folder()?)?.keep()));
            // One is for the caller, and one for the clean-up after a signal.
            Ok((folder.clone(), folder))
        });
        let (folder, _guard) = made.context("cannot make a temporary folder")?;
        Ok(Self { folder, _guard })
    }

    pub fn path(&self) -> &Path {
        &self.folder.0
    }

    /// Makes an empty folder inside this one.
    pub fn subfolder(&self) -> Result<TempDir> {
        tempfile::Builder::new().prefix("").tempdir_in(self.path()).context(CANNOT_WRITE)
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        self.folder.clean_up();
    }
}

impl Resource for Folder {
    fn clean_up(&self) {
        for _ in 0..REMOVAL_TRIES {
            // Without a free file descriptor, only an empty folder can be removed.
            let removed = fs::remove_dir_all(&self.0).or_else(|_| fs::remove_dir(&self.0));
            if removed.is_ok() || !self.0.exists() {
                return;
            }
            thread::sleep(REMOVAL_PAUSE);
        }
    }
}

/// Returns the system's temporary folder as programs name it in their errors. On macOS, `/var` is a
/// link to `/private/var`. On Windows, the canonical form starts with `\\?\`, which compilers refuse.
fn system_folder() -> io::Result<PathBuf> {
    if cfg!(windows) { Ok(env::temp_dir()) } else { env::temp_dir().canonicalize() }
}

/// Writes the file `path` inside `folder`, with the folders between the two. `folder` itself is
/// never made again, since an interrupt may just have removed it.
pub fn write(folder: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    let mut parent = folder.to_path_buf();
    for name in path.parent().into_iter().flatten() {
        parent.push(name);
        if !parent.is_dir() {
            fs::create_dir(&parent).context(CANNOT_WRITE)?;
        }
    }
    fs::write(folder.join(path), bytes).context(CANNOT_WRITE)
}

/// Fails if the disk of `folder` has no room for this number of `bytes`.
pub fn require_free_space(folder: &Path, bytes: usize) -> Result<()> {
    let test_folder = tempfile::tempdir_in(folder).context(CANNOT_WRITE)?;
    for number in 0..bytes.div_ceil(TEST_FILE_BYTES) {
        let path = test_folder.path().join(number.to_string());
        fs::write(path, [1; TEST_FILE_BYTES]).context(CANNOT_WRITE)?;
    }
    Ok(())
}
