//! What one student handed in.

pub mod entry;
pub mod file;
pub mod tokens;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::file::{File, folder_of, has_extension};
use crate::input::folder;

/// The limits of one submission. Only the files in [`Submission::files`] count, and a student's
/// program has a few small ones.
const MAX_FILES: usize = 1000;
const MAX_BYTES: u64 = 32 << 20;

/// Says whether a path names a source file or a header.
type IsCode = fn(&Path) -> bool;

/// A file that may be part of a submission, before it is read.
#[derive(Clone, PartialEq)]
pub struct Listed {
    /// Where it is on the disk.
    pub origin: PathBuf,
    /// Its path inside the submission.
    pub path: PathBuf,
}

pub struct Submission {
    /// The source files, the headers, and the data files that they name. Reports are left out.
    pub files: Vec<File>,
}

impl Submission {
    /// Reads the source files and headers among `listed`, and the other files that those name.
    pub fn read(listed: &[Listed], is_code: IsCode) -> Result<Self> {
        let mut submission = Self { files: Vec::new() };
        let (code, others): (Vec<_>, Vec<_>) = listed.iter().partition(|file| is_code(&file.path));
        for file in code {
            submission.add(file, false)?;
        }
        for other in others {
            if submission.quotes_name_of(&other.path) {
                submission.add(other, true)?;
            }
        }
        Ok(submission)
    }

    /// Reads a source file with all that it may use: the files beside it, and those in the
    /// folders that it names, as `import lab.board` names `lab`. The file itself comes first.
    pub fn read_with_neighbours(path: &Path, is_code: IsCode) -> Result<Self> {
        let alone = Self::read(&list(path)?, is_code)?;
        let Some(main) = alone.files.first() else { return Ok(alone) };
        let words: Vec<&str> = main.text.split(|c| !tokens::is_part_of_word(c)).collect();
        // The folder may be the empty path, which `absolute` refuses.
        let root = std::path::absolute(folder_of(path).join("."))?;
        let mut paths = vec![root.join(&main.path)];
        for entry in folder::entries(&root)? {
            let name = entry.file_name().unwrap_or_default();
            if entry.is_dir() && words.iter().any(|&word| word == name) {
                paths.extend(folder::files_at_any_depth(&entry)?);
            } else if entry.is_file() && entry != paths[0] {
                paths.push(entry);
            }
        }
        Self::read(&list_relative_to(&root, paths)?, is_code)
    }

    fn add(&mut self, listed: &Listed, is_data: bool) -> Result<()> {
        let Listed { origin, path } = listed.clone();
        let cannot_read = || format!("cannot read {}", origin.display());
        let size = fs::metadata(&origin).with_context(cannot_read)?.len();
        let size_so_far: u64 = self.files.iter().map(|file| file.bytes.len() as u64).sum();
        ensure!(
            self.files.len() < MAX_FILES && size_so_far + size <= MAX_BYTES,
            "a submission may use {MAX_FILES} files and {} MiB, and this one has more; \
             remove what its program does not need",
            MAX_BYTES >> 20
        );
        let bytes = fs::read(&origin).with_context(cannot_read)?;
        self.files.push(File::new(origin, path, is_data, bytes));
        Ok(())
    }

    /// Returns whether a source file or a header has the name of `path` in a string.
    fn quotes_name_of(&self, path: &Path) -> bool {
        self.files.iter().any(|file| !file.is_data && file.quotes_name_of(path))
    }

    /// Returns the files that have one of these `extensions`.
    pub fn files_with(&self, extensions: &[&str]) -> Vec<&File> {
        self.files.iter().filter(|file| has_extension(&file.path, extensions)).collect()
    }
}

/// Lists one file alone, or a folder at any depth.
fn list(path: &Path) -> Result<Vec<Listed>> {
    if path.is_dir() {
        list_relative_to(path, folder::files_at_any_depth(path)?)
    } else if path.is_file() {
        list_relative_to(folder_of(path), vec![path.into()])
    } else {
        // A broken link has nothing to read, and a named pipe would never end.
        Ok(Vec::new())
    }
}

/// Lists files of a submission whose paths start from `root`.
fn list_relative_to(root: &Path, origins: Vec<PathBuf>) -> Result<Vec<Listed>> {
    let mut listed = Vec::new();
    for origin in origins {
        let path = origin.strip_prefix(root)?.into();
        listed.push(Listed { origin, path });
    }
    Ok(listed)
}
