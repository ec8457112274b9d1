//! Turns the paths on the command line into a list of inputs, and opens them.

pub mod decoding;
pub mod folder;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;

use self::decoding::{Source, Text};
use crate::output::Output;
use crate::text::escape_for_terminal;

pub const EMPTY_FOLDER: &str = "this folder has no files";

/// How much of a file is read to see whether it is an earlier report.
const REPORT_START_BYTES: u64 = 1000;

/// A file or stream to read. The constructors refuse the file that `-o` would replace.
pub enum Input {
    Stdin,
    File(PathBuf),
    /// A folder in which no file was found. Reading it fails, so that it is not left out in silence.
    EmptyFolder(PathBuf),
}

impl Input {
    /// The path `-` means standard input.
    pub fn new(path: &Path, out: &Output) -> Result<Self> {
        if path == Path::new("-") {
            out.refuse_to_replace(None)?;
            return Ok(Self::Stdin);
        }
        out.refuse_to_replace(Some(path))?;
        Ok(Self::File(path.into()))
    }

    /// Returns the named files and the files directly in the named folders.
    /// If nothing is named, returns standard input.
    pub fn all(paths: &[PathBuf], out: &Output) -> Result<Vec<Self>> {
        Self::list(paths, out, |folder| {
            let mut files = folder::entries(folder)?;
            files.retain(|path| path.is_file());
            ensure!(!files.is_empty(), "{EMPTY_FOLDER}; folders inside it are not read");
            Ok(files)
        })
    }

    /// Like [`Input::all`], but the files in subfolders are included too.
    pub fn all_with_subfolders(paths: &[PathBuf], out: &Output) -> Result<Vec<Self>> {
        Self::list(paths, out, files_and_empty_folders)
    }

    fn list(
        paths: &[PathBuf],
        out: &Output,
        contents_of: fn(&Path) -> Result<Vec<PathBuf>>,
    ) -> Result<Vec<Self>> {
        if paths.is_empty() {
            ensure!(
                !io::stdin().is_terminal(),
                "there is nothing to read; name a file, pipe into this command, or give - to type"
            );
            return Ok(vec![Self::new(Path::new("-"), out)?]);
        }
        let mut inputs = Vec::new();
        for path in expand(paths, out, contents_of)? {
            if path.is_dir() {
                inputs.push(Self::EmptyFolder(path));
            } else {
                inputs.push(Self::new(&path, out)?);
            }
        }
        Ok(inputs)
    }

    pub fn is_stdin(&self) -> bool {
        matches!(self, Self::Stdin)
    }

    /// Returns the name as it was given, for formats that do their own escaping.
    pub fn raw_name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File(path) | Self::EmptyFolder(path) => path_as_text(path),
        }
    }

    /// Returns the name in a form that is safe for a terminal.
    pub fn name(&self) -> String {
        escape_for_terminal(&self.raw_name())
    }

    pub fn read(&self, encoding: Option<&'static Encoding>) -> Result<Text<'static>> {
        match self {
            Self::Stdin => Ok(Text::new(io::stdin(), encoding)?.coming_from(source_of_stdin())),
            Self::File(path) => Text::new(File::open(path)?, encoding),
            Self::EmptyFolder(path) => {
                // A folder that cannot be read also looked empty. In that case, return its error.
                folder::files_at_any_depth(path)?;
                bail!(EMPTY_FOLDER)
            }
        }
    }
}

/// Returns `path` with each byte that is not UTF-8 as an escape, such as `\xd5`. A zip file from
/// Windows can give such names, and `Path::display` would show two of them as the same text.
pub fn path_as_text(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// Opens each input in turn and passes it to `handle`, until `handle` breaks or fails.
/// An input that cannot be opened does not end the loop: `handle` gets its error.
pub fn read_each(
    inputs: &[Input],
    encoding: Option<&'static Encoding>,
    mut handle: impl FnMut(&Input, Result<Text>) -> Result<ControlFlow<()>>,
) -> Result<()> {
    for input in inputs {
        if handle(input, input.read(encoding))?.is_break() {
            break;
        }
    }
    Ok(())
}

/// Replaces each pattern in `paths` with its matches, and each folder with `contents_of` it.
/// A folder without contents stays in the list. An earlier report that `out` replaces is left out.
pub fn expand(
    paths: &[PathBuf],
    out: &Output,
    contents_of: fn(&Path) -> Result<Vec<PathBuf>>,
) -> Result<Vec<PathBuf>> {
    let mut expanded = Vec::new();
    for path in paths.iter().flat_map(|path| matches_of(path)) {
        let mut contents = Vec::new();
        if path.is_dir() {
            contents = contents_of(&path).with_context(|| path.display().to_string())?;
        }
        if contents.is_empty() {
            expanded.push(path);
        } else {
            expanded.extend(contents);
        }
    }
    // A report that is the only input stays, and is later refused as both input and output.
    if expanded.len() > 1 {
        let is_earlier_report = |path: &Path| out.would_replace(Some(path)) && is_report(path);
        expanded.retain(|path| !is_earlier_report(path));
    }
    Ok(expanded)
}

/// Returns the files in `folder` at any depth, and each subfolder in which none was found.
/// A broken link directly in `folder` counts as a file, so that it gets a row with its error.
fn files_and_empty_folders(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder::entries(folder)? {
        let is_broken_link = !entry.exists();
        if entry.is_file() || is_broken_link {
            paths.push(entry);
        } else if entry.is_dir() {
            let files = folder::files_at_any_depth(&entry).unwrap_or_default();
            if files.is_empty() {
                paths.push(entry);
            }
            paths.extend(files);
        }
    }
    Ok(paths)
}

/// Expands a pattern such as `*.txt` on Windows. On other systems the shell has done that.
fn matches_of(path: &Path) -> Vec<PathBuf> {
    let mut matches = Vec::new();
    if cfg!(windows)
        && let Some(pattern) = path.to_str()
        && pattern.contains(['*', '?'])
    {
        // On Windows, `[` is an ordinary character of a name. `[[]` is glob's escape for it.
        let pattern = pattern.replace('[', "[[]");
        if let Ok(found) = glob::glob_with(&pattern, glob::MatchOptions::default()) {
            matches.extend(found.flatten());
        }
    }
    if matches.is_empty() { vec![path.into()] } else { matches }
}

/// Returns whether the file's first line is one that `check` writes, in any format.
fn is_report(path: &Path) -> bool {
    // The headings of CSV, JSON Lines and the table of `--summary`.
    const TABLE_STARTS: [&str; 5] =
        ["file,ok,", "file,verdict,", "{\"file\":", "file  ", "program  "];
    // What follows the name in a text report, as in `ann.c: input: the size was typed`.
    const TEXT_PARTS: [&str; 4] =
        [": read no placements", ": ERROR: not checked", ": FAILED: ", ": input: "];
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(REPORT_START_BYTES).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let line = start.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
    // For example, `ann.txt: read 92 boards, n = 8`.
    let says_what_was_read = line.contains(": read ") && line.contains(", n = ");
    says_what_was_read
        || TABLE_STARTS.iter().any(|heading| line.starts_with(heading))
        || TEXT_PARTS.iter().any(|part| line.contains(part))
}

/// In `queens check < output.txt`, stdin is a file and not a pipe.
fn source_of_stdin() -> Source {
    match same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata()) {
        Ok(metadata) if metadata.is_file() => Source::File,
        _ => Source::Pipe,
    }
}
