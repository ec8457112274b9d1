//! How long a command may run, and how much it may print.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::ending::Ending;
use crate::text::MAX_GRID;

/// Beside the solutions, a command may print this much for each second that it may take.
const BYTES_PER_SECOND: u64 = 4 << 20;
const LEAST_BYTES: u64 = 32 << 20;

/// A framed square takes two lines of up to six characters, and `─` takes three bytes.
const BYTES_PER_SQUARE: u64 = 2 * 6 * 3;

/// A program that asks for input without end is stopped once it has printed this much.
const MOST_REPEATED_BYTES: u64 = 4 << 20;

/// An output is endless if this much of its end is one text, several times over.
const END_BYTES: u64 = 1 << 20;
const LEAST_REPETITIONS: usize = 4;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The limit for stdout, and also for stderr.
    pub bytes: u64,
}

impl Limits {
    pub fn new(time: Duration) -> Self {
        let bytes = (time.as_secs_f64() * BYTES_PER_SECOND as f64) as u64;
        Self { time, bytes: bytes.max(LEAST_BYTES) }
    }

    /// Adds room for so many `boards` of size `n`, with frames and labels.
    pub fn with_room_for(self, boards: u128, n: usize) -> Self {
        let side = n.min(MAX_GRID) as u64 + 2;
        let boards = u64::try_from(boards).unwrap_or(u64::MAX);
        let room = boards.saturating_mul(side * side * BYTES_PER_SQUARE);
        Self { bytes: self.bytes.saturating_add(room), ..self }
    }

    /// Returns why a command that has printed these two files must be stopped, if it must.
    pub fn check_output(self, stdout: &Path, stderr: &Path) -> Result<Option<Ending>> {
        let printed = size_of(stdout)?;
        if printed > MOST_REPEATED_BYTES && ends_in_repetition(stdout)? {
            return Ok(Some(Ending::EndlessOutput));
        }
        if printed > self.bytes || size_of(stderr)? > self.bytes {
            return Ok(Some(Ending::TooMuchOutput { limit: self.bytes }));
        }
        Ok(None)
    }

    /// Returns how much of its output is worth reading after a command's `ending`.
    pub fn bytes_to_judge(self, ending: Ending) -> u64 {
        match ending {
            Ending::EndlessOutput => self.bytes.min(LEAST_BYTES),
            _ => self.bytes,
        }
    }
}

fn size_of(file: &Path) -> Result<u64> {
    Ok(fs::metadata(file).context("cannot read in the temporary folder")?.len())
}

/// Returns whether the file ends in one text several times over, as in `n? n? n? n? n? `.
/// Of a short file, the second half is looked at.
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
    // In a repetition, all but the last part of the text occurs again, a little later.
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
