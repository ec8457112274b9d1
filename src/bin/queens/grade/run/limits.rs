//! How long a command may run, and how much it may write.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::ending::Ending;
use crate::text::MAX_GRID;

/// Besides the solutions, a command may print this much for each second of its time limit,
/// and at least `MIN_OUTPUT_LIMIT`.
const BYTES_PER_SECOND: u64 = 4 << 20;
const MIN_OUTPUT_LIMIT: u64 = 32 << 20;

/// A framed square takes two lines of up to six characters, and `─` takes three bytes.
const BYTES_PER_SQUARE: u64 = 2 * 6 * 3;

/// A board's frame and labels take as much room as this many more rows and columns.
const FRAME_SQUARES: u64 = 2;

/// A program that asks for input without end is stopped once it has printed this much.
const BYTES_BEFORE_REPETITION_CHECK: u64 = 4 << 20;

/// An output counts as endless if its last `END_BYTES` repeat one text `LEAST_REPETITIONS` times.
const END_BYTES: u64 = 1 << 20;
const LEAST_REPETITIONS: usize = 4;

/// Even an empty file takes room on the disk, so each counts as at least this much.
const LEAST_BYTES_OF_A_FILE: u64 = 4096;

/// The places where a command writes.
pub struct Written<'a> {
    stdout: &'a Path,
    stderr: &'a Path,
    working_folder: PathBuf,
    /// The size of the data files that were in `working_folder` before the command started.
    bytes_at_start: u64,
}

impl<'a> Written<'a> {
    pub fn new(stdout: &'a Path, stderr: &'a Path, working_folder: PathBuf) -> Self {
        Self { stdout, stderr, bytes_at_start: size_of_folder(&working_folder), working_folder }
    }

    fn bytes_added_to_files(&self) -> u64 {
        size_of_folder(&self.working_folder).saturating_sub(self.bytes_at_start)
    }
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The limit for stdout together with the files that the command writes, and also for stderr.
    pub bytes: u64,
}

impl Limits {
    pub fn new(time: Duration) -> Self {
        let bytes = (time.as_secs_f64() * BYTES_PER_SECOND as f64) as u64;
        Self { time, bytes: bytes.max(MIN_OUTPUT_LIMIT) }
    }

    /// Adds room for this number of `boards` of size `n`, with frames and labels.
    pub fn with_room_for(self, boards: u128, n: usize) -> Self {
        let side = n.min(MAX_GRID) as u64 + FRAME_SQUARES;
        let boards = u64::try_from(boards).unwrap_or(u64::MAX);
        let room = boards.saturating_mul(side * side * BYTES_PER_SQUARE);
        Self { bytes: self.bytes.saturating_add(room), ..self }
    }

    /// Looks at what a command has written. If it must be stopped, returns why.
    pub fn check_output(self, written: &Written) -> Result<Option<Ending>> {
        let printed = size_of(written.stdout)?;
        if printed > BYTES_BEFORE_REPETITION_CHECK && ends_in_repetition(written.stdout)? {
            return Ok(Some(Ending::EndlessOutput));
        }
        let with_files = printed.saturating_add(written.bytes_added_to_files());
        if with_files > self.bytes || size_of(written.stderr)? > self.bytes {
            return Ok(Some(Ending::TooMuchOutput { limit: self.bytes }));
        }
        Ok(None)
    }

    /// Returns how much of its output is worth reading after a command's `ending`.
    pub fn bytes_to_judge(self, ending: Ending) -> u64 {
        match ending {
            Ending::EndlessOutput => self.bytes.min(MIN_OUTPUT_LIMIT),
            Ending::Exited(_) | Ending::OutOfTime(_) | Ending::TooMuchOutput { .. } => self.bytes,
        }
    }
}

fn size_of(file: &Path) -> Result<u64> {
    Ok(fs::metadata(file).context("cannot read in the temporary folder")?.len())
}

/// A file that cannot be read is left out, since a running command may just have removed it.
fn size_of_folder(folder: &Path) -> u64 {
    let mut bytes: u64 = 0;
    for entry in WalkDir::new(folder).into_iter().flatten() {
        let size = entry.metadata().map_or(0, |metadata| metadata.len());
        bytes = bytes.saturating_add(size.max(LEAST_BYTES_OF_A_FILE));
    }
    bytes
}

/// Returns whether the file ends with one text repeated several times, as in `n? n? n? n? n? `.
/// In a short file, only the second half is examined.
pub fn ends_in_repetition(path: &Path) -> Result<bool> {
    let size = size_of(path)?;
    let length = END_BYTES.min(size / 2);
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(size - length))?;
    let mut end = Vec::new();
    file.take(length).read_to_end(&mut end)?;
    Ok(is_repetition(&end))
}

fn is_repetition(text: &[u8]) -> bool {
    // If a text repeats at least four times, its first three quarters occur again later in it.
    // In `abababab`, `ababab` is found again two bytes later.
    let start = &text[..text.len() - text.len() / LEAST_REPETITIONS];
    text.len() >= LEAST_REPETITIONS && memchr::memmem::find(&text[1..], start).is_some()
}

#[test]
fn a_repetition_may_start_and_end_anywhere_but_has_no_counter() {
    assert!(is_repetition(b"ze? Size? Size? Size? Size? Si"));
    assert!(!is_repetition(b"1: 1 3 0 2, 2: 1 3 0 2, 3: 1 3 0 2, 4: 1 3 0 2, 5: 1 3 0 2"));
    assert!(!is_repetition(b"1 3 0 2\n1 3 0 2\n"));
    assert!(!is_repetition(b""));
}
