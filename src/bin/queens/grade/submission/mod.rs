//! What one student handed in: its files, and which of them start a program.

pub mod file;
pub mod java;
pub mod native;
pub mod python;
pub mod tokens;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::file::{File, is_code};
use super::language::{Language, Toolchain};
use crate::input::folder;

/// The limits of one submission. Only the files in [`Submission::files`] count, and a student's
/// program has a few small ones.
const MAX_FILES: usize = 1000;
const MAX_BYTES: u64 = 32 << 20;

pub struct Submission {
    /// The folder that the files' paths start from.
    pub root: PathBuf,
    /// The source files, the headers, and the data files that they name. Reports are left out.
    pub files: Vec<File>,
}

/// The file in which a program starts.
#[derive(Clone, Copy)]
pub struct MainFile {
    /// Its place in [`Submission::files`].
    pub index: usize,
    pub language: &'static Language,
}

impl Submission {
    /// Reads one file alone, or a folder at any depth.
    pub fn read(path: &Path) -> Result<Self> {
        if path.is_dir() {
            Self::of_paths(path, &folder::files_at_any_depth(path)?)
        } else if path.is_file() {
            Self::of_paths(folder_of(path), &[path.into()])
        } else {
            // A broken link has nothing to read, and a named pipe would never end.
            Self::of_paths(folder_of(path), &[])
        }
    }

    /// Reads a source file with all that it may use: the files beside it, and those in the
    /// folders that it names, as `import lab.board` names `lab`. The file itself comes first.
    pub fn read_with_neighbours(path: &Path) -> Result<Self> {
        let alone = Self::read(path)?;
        let Some(main) = alone.files.first() else { return Ok(alone) };
        let words: Vec<&str> = main.text.split(|c| !tokens::is_part_of_word(c)).collect();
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
        Self::of_paths(&root, &paths)
    }

    /// Reads the source files and headers among `paths`, and the other files that those name.
    fn of_paths(root: &Path, paths: &[PathBuf]) -> Result<Self> {
        let mut submission = Self { root: root.into(), files: Vec::new() };
        let (code, others): (Vec<_>, Vec<_>) = paths.iter().partition(|path| is_code(path));
        for path in code {
            submission.add(path)?;
        }
        for path in others {
            if submission.files.iter().any(|file| !file.is_data() && file.quotes_name_of(path)) {
                submission.add(path)?;
            }
        }
        Ok(submission)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let cannot_read = || format!("cannot read {}", path.display());
        let size = fs::metadata(path).with_context(cannot_read)?.len();
        let size_so_far: u64 = self.files.iter().map(|file| file.bytes.len() as u64).sum();
        ensure!(
            self.files.len() < MAX_FILES && size_so_far + size <= MAX_BYTES,
            "a submission may use {MAX_FILES} files and {} MiB, and this one has more; \
             remove what its program does not need",
            MAX_BYTES >> 20
        );
        let bytes = fs::read(path).with_context(cannot_read)?;
        self.files.push(File::new(path.strip_prefix(&self.root)?.into(), bytes));
        Ok(())
    }

    /// Returns the source files that `toolchain` builds.
    pub fn sources(&self, toolchain: Toolchain) -> Vec<&File> {
        let is_built = |language: &Language| language.toolchain == toolchain;
        self.files.iter().filter(|file| file.language.is_some_and(is_built)).collect()
    }

    /// Returns the files that start a program. If there is none, returns the longest source file:
    /// building and running that will show what is missing.
    pub fn main_files(&self) -> Vec<MainFile> {
        let mut sources = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            if let Some(language) = file.language {
                sources.push(MainFile { index, language });
            }
        }
        let mut mains = sources.clone();
        mains.retain(|&source| self.starts_program(source));
        let longest = sources.iter().max_by_key(|source| self.files[source.index].bytes.len());
        if mains.is_empty()
            && let Some(&longest) = longest
        {
            mains.push(longest);
        }
        mains
    }

    fn starts_program(&self, source: MainFile) -> bool {
        let file = &self.files[source.index];
        match source.language.toolchain {
            Toolchain::Native => native::defines_main(&file.text),
            Toolchain::Java => java::Declarations::of(&file.text).main_type().is_some(),
            Toolchain::Python => python::is_program(file, &self.sources(Toolchain::Python)),
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}
