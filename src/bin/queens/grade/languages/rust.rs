//! Rust: one file with the modules that it names, built by `rustc` without Cargo.

use anyhow::Result;

use crate::grade::build::compilers::CompilerSearch;
use crate::grade::build::job::{EXECUTABLE, Job, Launch, try_versions};
use crate::grade::language::Language;
use crate::grade::run::command_line::not_a_flag;
use crate::grade::run::stderr::ErrorStyle;
use crate::grade::submission::Submission;
use crate::grade::submission::file::File;
use crate::grade::submission::tokens::tokens;

const RUSTC: CompilerSearch = CompilerSearch::new("Rust", Some("RUSTC"), &["rustc"]);

/// The crate gets a name here, because a file name such as `my lab.rs` is not a valid one.
const FLAGS: [&str; 3] = ["--crate-name=program", "--cap-lints=allow", "--error-format=short"];

/// A single file does not say its edition. Most build in the first of these.
const USUAL_EDITION: &str = "2021";
const OTHER_EDITIONS: [&str; 2] = ["2024", "2015"];

const PANIC: &str = "panicked at";

pub struct Rust;

impl Language for Rust {
    fn name(&self) -> &'static str {
        RUSTC.language
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["rs"]
    }

    /// Cargo's `build.rs` has a `main` too, but is no program to grade.
    fn is_main(&self, file: &File, _: &Submission) -> bool {
        let has_main = tokens(&file.text).windows(3).any(|three| three == ["fn", "main", "("]);
        has_main && file.stem() != "build"
    }

    fn build(&self, job: &Job) -> Result<Launch> {
        let rustc = job.compilers.get(&RUSTC)?;
        let copy = job.copy_submission()?;
        let compile = |edition: &str| {
            let mut command = rustc.command();
            command.current_dir(&copy).args(FLAGS).args(["--edition", edition]);
            command.arg(not_a_flag(&job.main.path)).arg("-o").arg(job.folder.join(EXECUTABLE));
            job.compile(command)
        };
        try_versions(USUAL_EDITION, OTHER_EDITIONS, compile)?;
        Ok(job.launch_of_executable())
    }

    fn sample(&self) -> &'static str {
        "fn main() { println!(); }\n"
    }

    fn error_style(&self) -> &'static ErrorStyle {
        &ErrorStyle {
            error_words: &[PANIC],
            // At the end of its input, a program reads an empty line and cannot parse that.
            end_of_input: &["ParseIntError { kind: Empty }"],
            notices: &["note: run with `RUST_BACKTRACE", "note: Some details are omitted"],
            second_line: other_half_of_panic,
        }
    }
}

/// A panic takes two lines: its place, and then its message. Either may be the one that was found.
fn other_half_of_panic(lines: &[String], error: usize) -> Option<&String> {
    if lines[error].contains(PANIC) {
        return lines.get(error + 1);
    }
    lines[..error].last().filter(|line| line.contains(PANIC))
}
