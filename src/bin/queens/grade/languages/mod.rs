//! The languages that `queens` can build, and the questions that are asked of all of them.

mod c;
mod java;
mod python;
mod rust;

use std::path::Path;
use std::process::Command;

use encoding_rs::Encoding;

use super::language::Language;
use super::run::stderr::ErrorStyle;
use super::submission::Submission;
use super::submission::file::has_extension;
use crate::text::one_of;

/// A new language is a new file here, and an entry in this list.
pub const ALL: &[&dyn Language] = &[&c::C, &c::CPP, &java::Java, &python::Python, &rust::Rust];

/// The file in which a program starts.
#[derive(Clone, Copy)]
pub struct MainFile {
    /// Its place in [`Submission::files`].
    pub index: usize,
    pub language: &'static dyn Language,
}

/// Returns the language that a file's extension names, in small or capital letters.
pub fn of(path: &Path) -> Option<&'static dyn Language> {
    ALL.iter().copied().find(|language| has_extension(path, language.extensions()))
}

/// Returns whether `path` names a source file or a header.
pub fn is_code(path: &Path) -> bool {
    let is_header = ALL.iter().any(|language| has_extension(path, language.header_extensions()));
    of(path).is_some() || is_header
}

/// Returns the names of all languages, with commas and an "or".
pub fn names() -> String {
    let names: Vec<String> = ALL.iter().map(|language| language.name().into()).collect();
    one_of(&names)
}

pub fn error_styles() -> Vec<&'static ErrorStyle> {
    ALL.iter().map(|language| language.error_style()).collect()
}

/// Sets the variables of every language. See [`Language::set_environment`].
pub fn set_environment(command: &mut Command, encoding: &'static Encoding) {
    for language in ALL {
        language.set_environment(command, encoding);
    }
}

/// Returns the files that start a program. If there is none, returns the longest source file:
/// building and running that will show what is missing.
pub fn main_files(submission: &Submission) -> Vec<MainFile> {
    let mut sources = Vec::new();
    for (index, file) in submission.files.iter().enumerate() {
        if let Some(language) = of(&file.path) {
            sources.push(MainFile { index, language });
        }
    }
    let mut mains = sources.clone();
    mains.retain(|source| source.language.is_main(&submission.files[source.index], submission));
    let longest = sources.iter().max_by_key(|source| submission.files[source.index].bytes.len());
    if mains.is_empty()
        && let Some(&longest) = longest
    {
        mains.push(longest);
    }
    mains
}
