//! Sorts the entries of a class's folder into submissions.
//!
//! An entry is usually one submission. But a *flat export* has the files of all students side by
//! side, each with a prefix:
//!
//! ```text
//!   Canvas   student_1001_5001_Queens-1.java     student_LATE_1001_5002_Board.java
//!   Moodle   Student_77_assignsubmission_file_Queens.java
//! ```

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{IsCode, Listed, Submission, list};

/// In Moodle's names this stands after the student, and before a word such as `file`.
const MOODLE_MARK: &str = "_assignsubmission_";

/// Canvas's numbers for a student and a file are long. In `lab_1_2_ann.c`, the numbers are too short for that.
const MIN_DIGITS_OF_AN_ID: usize = 3;

/// Canvas adds `-1`, `-2` and so on to a name that was handed in before. In `lab-2024.c`, the
/// number is part of the name.
const MAX_DIGITS_OF_A_REPEAT: usize = 2;

/// One submission, before it is read.
pub struct Entry {
    /// Its name in the sheet: a file, a folder, or in a flat export the student's prefix.
    pub name: PathBuf,
    /// In a flat export, the student's files, named without the prefix. Otherwise this is empty.
    exported: Vec<Listed>,
}

impl Entry {
    pub fn of_path(path: &Path) -> Self {
        Self { name: path.into(), exported: Vec::new() }
    }

    pub fn is_folder(&self) -> bool {
        !self.is_exported() && self.name.is_dir()
    }

    pub fn is_exported(&self) -> bool {
        !self.exported.is_empty()
    }

    pub fn files(&self) -> Result<Vec<Listed>> {
        if self.is_exported() { Ok(self.exported.clone()) } else { list(&self.name) }
    }

    /// Reads the submission. The files of a flat export get their original names.
    pub fn read(&self, is_code: IsCode) -> Result<Submission> {
        let submission = Submission::read(&self.files()?, is_code)?;
        let renamed = with_original_names(&self.exported, &submission);
        if renamed == self.exported {
            return Ok(submission);
        }
        // A data file is read only if the code names it. `input-1.txt` may now be `input.txt`, so read again.
        Submission::read(&renamed, is_code)
    }
}

fn is_from_moodle(file: &Listed) -> bool {
    let name = file.origin.file_name().unwrap_or_default();
    name.to_string_lossy().contains(MOODLE_MARK)
}

/// Returns `files` with names such as `Queens.java` for `Queens-1.java`. A number stays if it may be
/// the student's own: the `code` names the file with it, as in `fopen("input-8.txt")`, or another
/// file has the shorter name.
fn with_original_names(files: &[Listed], code: &Submission) -> Vec<Listed> {
    let mut files = files.to_vec();
    // Only Canvas adds numbers to names.
    if files.iter().any(is_from_moodle) {
        return files;
    }
    for index in 0..files.len() {
        let path = &files[index].path;
        let shorter = PathBuf::from(without_repeat_number(&path.to_string_lossy()));
        let is_taken = files.iter().any(|other| other.path == shorter);
        if !is_taken && !code.quotes_name_of(path) {
            files[index].path = shorter;
        }
    }
    files
}

/// Returns one entry for each of `paths`, but only one for all files of a student in a flat export.
pub fn group(paths: &[PathBuf]) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for path in paths {
        let Some((name, file)) = split_exported(path) else {
            entries.push(Entry::of_path(path));
            continue;
        };
        match entries.iter_mut().find(|entry| entry.is_exported() && entry.name == name) {
            None => entries.push(Entry { name, exported: vec![file] }),
            // One file must not replace another, so this one becomes a submission of its own.
            Some(entry) if entry.exported.iter().any(|other| other.path == file.path) => {
                entries.push(Entry::of_path(path));
            }
            Some(entry) => entry.exported.push(file),
        }
    }
    entries
}

/// For a file of a flat export, returns its submission's name, and the file without its prefix.
fn split_exported(path: &Path) -> Option<(PathBuf, Listed)> {
    let name = path.file_name()?.to_str()?;
    let (student, original) = split_moodle(name).or_else(|| split_canvas(name))?;
    if !path.is_file() || Path::new(&original).file_name().is_none() {
        return None;
    }
    Some((path.with_file_name(student), Listed { origin: path.into(), path: original.into() }))
}

/// Returns `Ann Lee_77` and `a.c` for `Ann Lee_77_assignsubmission_file_a.c`.
fn split_moodle(name: &str) -> Option<(String, String)> {
    let (student, rest) = name.split_once(MOODLE_MARK)?;
    let (_kind, original) = rest.split_once('_')?;
    Some((student.into(), original.into()))
}

/// Returns `leeann_1001` and `a-1.c` for `leeann_LATE_1001_5001_a-1.c`.
fn split_canvas(name: &str) -> Option<(String, String)> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_id = |part: &str| part.len() >= MIN_DIGITS_OF_AN_ID && is_number(part);
    for at in 1..parts.len() {
        if let [student_id, file_id, original @ ..] = &parts[at..]
            && is_id(student_id)
            && is_id(file_id)
        {
            let student = parts[..at].join("_");
            let student = student.trim_end_matches("_LATE");
            return Some((format!("{student}_{student_id}"), original.join("_")));
        }
    }
    None
}

/// Returns `Queens.java` for `Queens-1.java`.
fn without_repeat_number(name: &str) -> String {
    if let Some((stem, extension)) = name.rsplit_once('.')
        && let Some((original, number)) = stem.rsplit_once('-')
        && is_number(number)
        && number.len() <= MAX_DIGITS_OF_A_REPEAT
    {
        return format!("{original}.{extension}");
    }
    name.into()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[test]
fn a_prefix_is_taken_only_from_the_names_of_an_export() {
    let split = |name| {
        let (student, original) = split_moodle(name).or_else(|| split_canvas(name))?;
        Some(format!("{student}/{original}"))
    };
    assert_eq!(split("ann_1001_5001_n_queens-12.py").unwrap(), "ann_1001/n_queens-12.py");
    assert_eq!(split("de_vries_LATE_1001_5001_lab-2024.c").unwrap(), "de_vries_1001/lab-2024.c");
    assert_eq!(split("Ann Lee_77_assignsubmission_file_a_b-1.c").unwrap(), "Ann Lee_77/a_b-1.c");
    for name in ["lab_1_2_ann.c", "2024_0001_ann.c", "ann_2024_0001.c"] {
        assert_eq!(split(name), None);
    }
}

#[test]
fn only_a_short_number_can_be_a_repeat() {
    assert_eq!(without_repeat_number("n_queens-12.py"), "n_queens.py");
    assert_eq!(without_repeat_number("lab-2024.c"), "lab-2024.c");
}
