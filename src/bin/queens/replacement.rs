//! Replaces a file all at once, so that nothing can leave it empty or cut short.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::interrupt::Undo;

/// Where `path` leads, through any links, whether or not a file is there yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    // Linux gives up on a chain of links after as many.
    for _ in 0..40 {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    path.canonicalize()
}

/// A hidden file beside the one that it will replace. If it is dropped, it is removed.
pub struct Replacement {
    pub file: NamedTempFile,
    target: PathBuf,
    _undo: Undo,
}

impl Replacement {
    /// `target` is [`resolved`]. The hidden file's name starts with `prefix`.
    pub fn new(target: &Path, prefix: &str) -> io::Result<Self> {
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        let (file, _undo) = Undo::of(|| {
            // Unlike tempfile's own, this has the permissions of any new file.
            let file = tempfile::Builder::new()
                .prefix(prefix)
                .suffix(".tmp")
                .make_in(folder, |path| File::create_new(path))?;
            let path = file.path().to_owned();
            io::Result::Ok((file, Box::new(move || drop(fs::remove_file(path))) as _))
        })?;
        // Not every file system has permissions.
        let _ =
            fs::metadata(target).and_then(|old| file.as_file().set_permissions(old.permissions()));
        Ok(Self { file, target: target.into(), _undo })
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        // Windows cannot always rename an open file, nor replace one that is being read.
        let mut closed = self.file.into_temp_path();
        let started = Instant::now();
        while let Err(refusal) = closed.persist(&self.target) {
            if !(cfg!(windows) && is_in_use(&refusal.error))
                || started.elapsed() > Duration::from_secs(2)
            {
                return Err(refusal.error);
            }
            closed = refusal.path;
            std::thread::sleep(Duration::from_millis(10));
        }
        // This makes the rename outlast a power cut, where a folder can be synced at all.
        let _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// Windows has two codes for that: access denied, and a sharing violation, which std gives no kind.
fn is_in_use(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(5 | 32))
}
