//! Checks a file that holds what a program printed.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};

use super::languages;
use super::report::Report;
use crate::check::examiner::Examiner;
use crate::check::findings::Findings;
use crate::input::Input;
use crate::input::decoding::Text;
use crate::reader::found::Overrides;

/// A program for Linux, Windows or macOS starts with one of these, and so does a script.
const PROGRAM_STARTS: [&[u8]; 5] =
    [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"#!/"];

/// The length of the longest of [`PROGRAM_STARTS`].
const PROGRAM_START_BYTES: u64 = 4;

/// If there is a list of `sizes`, the file must have exactly those.
pub fn check(
    input: &Input,
    text: Result<Text>,
    examiner: &Examiner,
    overrides: &Overrides,
    sizes: Option<&[usize]>,
) -> Report {
    let checked = text.and_then(|text| {
        if let Input::File(path) = input {
            refuse_program(path)?;
        }
        examiner.examine_with_hint(text, overrides, sizes)
    });
    let findings = checked.unwrap_or_else(|error| Findings::of_error(&error));
    Report::of_file(input.raw_name(), findings)
}

/// Refuses a program that was given in place of its output.
fn refuse_program(path: &Path) -> Result<()> {
    if languages::of(path).is_some() {
        bail!("this is a source file, not its output; to build and run it, put --run before it");
    }
    // Only a regular file can be read twice. From a pipe, these bytes would be lost.
    if path.is_file() {
        let mut start = Vec::new();
        File::open(path)?.take(PROGRAM_START_BYTES).read_to_end(&mut start)?;
        if PROGRAM_STARTS.iter().any(|mark| start.starts_with(mark)) {
            bail!("this is a program, not its output; to run it, put --run before it");
        }
    }
    Ok(())
}
