//! What `queens` must know about a language. Each file in languages/ says that for one.

use std::process::Command;

use anyhow::Result;
use encoding_rs::Encoding;

use super::build::job::{Job, Launch};
use super::run::stderr::ErrorStyle;
use super::submission::Submission;
use super::submission::file::File;

pub trait Language: Sync {
    fn name(&self) -> &'static str;

    /// The extensions of its source files, in small letters and without the dot.
    fn extensions(&self) -> &'static [&'static str];

    /// Whether a program starts in `file`, which is a source file of `submission` in this language.
    fn is_main(&self, file: &File, submission: &Submission) -> bool;

    /// Builds the program that starts in `job.main`, and returns the command that runs it.
    fn build(&self, job: &Job) -> Result<Launch>;

    /// A right program that uses the language's library. If it does not build or run, the machine
    /// is at fault and not the student.
    fn sample(&self) -> &'static str;

    /// Whether a program must have a function that is called `main`.
    fn needs_main_function(&self) -> bool {
        true
    }

    /// The extensions of files that are code, but are not built by themselves.
    fn header_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// How its compiler and its programs write about an error on stderr.
    fn error_style(&self) -> &'static ErrorStyle {
        &ErrorStyle::PLAIN
    }

    /// Sets the variables that make a program print in `encoding` or without a buffer, if there are
    /// any. This is done for every command, since any may start a program in this language.
    fn set_environment(&self, _command: &mut Command, _encoding: &'static Encoding) {}
}
