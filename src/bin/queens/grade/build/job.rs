//! One program's build: its folder, its time limit, and the running of its compilers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use super::compilers::Compilers;
use crate::grade::run::ending::Ending;
use crate::grade::run::limits::Limits;
use crate::grade::run::stderr::{ErrorStyle, Stderr, quote};
use crate::grade::run::{run, temporary};
use crate::grade::submission::Submission;
use crate::grade::submission::file::File;
use crate::interrupt::Stopwatch;

/// The submission is copied into a subfolder with this name. A language may use it as a package name.
pub const SUBMISSION_FOLDER: &str = "submission";

/// The name of a program that a compiler makes, in the job's folder.
pub const EXECUTABLE: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// If a build fails with less free space than this, the disk is blamed and not the program.
/// It is more than a compiler writes for a lab program.
const BYTES_FOR_A_BUILD: usize = 2 << 20;

/// Most compilers and linkers have one of these in the line of an error.
const ERROR_MARKS: [&str; 5] =
    [": error", "fatal error", "undefined reference", "multiple definition", "referenced from"];

/// A build failed because of the submission. Every other error is one of the machine.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct BuildError(pub String);

/// The command that starts a program after its build.
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
}

pub struct Job<'a> {
    pub submission: &'a Submission,
    pub main: &'a File,
    pub compilers: &'a Compilers<'a>,
    pub error_style: &'static ErrorStyle,
    /// The encoding in which the program should print.
    pub encoding: &'static Encoding,
    pub folder: &'a Path,
    pub time_limit: Duration,
    pub stopwatch: Stopwatch,
}

impl Job<'_> {
    /// Copies the submission, and returns the folder of the copy.
    pub fn copy_submission(&self) -> Result<PathBuf> {
        for file in &self.submission.files {
            let bytes = if file.is_data { &file.bytes } else { file.bytes_to_compile() };
            temporary::write(self.folder, &Path::new(SUBMISSION_FOLDER).join(&file.path), bytes)?;
        }
        Ok(self.folder.join(SUBMISSION_FOLDER))
    }

    /// Returns the command that starts [`EXECUTABLE`].
    pub fn launch_of_executable(&self) -> Launch {
        Launch {
            program: self.folder.join(EXECUTABLE),
            arguments: Vec::new(),
            environment: Vec::new(),
        }
    }

    /// Runs a compiler. If that fails, returns a [`BuildError`] with the compiler's first error.
    pub fn compile(&self, command: Command) -> Result<()> {
        self.compile_and_explain(command, first_error)
    }

    /// Like [`Job::compile`], where `explain` picks the words for the error.
    pub fn compile_and_explain(
        &self,
        mut command: Command,
        explain: impl Fn(&Stderr) -> String,
    ) -> Result<()> {
        // A compiler that is stopped leaves its temporary files. In this folder, they get removed.
        // Windows programs read the second of these variables.
        command.env("TMPDIR", self.folder).env("TMP", self.folder);
        // Errors are recognised by their English words.
        command.env("LANGUAGE", "en");
        let time_left = self.time_limit.saturating_sub(self.stopwatch.elapsed());
        let compiled = run(command, "", Limits::new(time_left), self.folder, &[self.error_style])?;
        if compiled.ending.is_success() {
            return Ok(());
        }
        // A full disk fails the build, and also loses the compiler's message about that. So test for it.
        temporary::require_free_space(self.folder, BYTES_FOR_A_BUILD)?;
        let words = match compiled.ending {
            Ending::OutOfTime(_) => {
                format!("the build was stopped after {} s", self.time_limit.as_secs_f64())
            }
            ending if compiled.stderr.is_empty() => format!("the compiler said nothing; {ending}"),
            Ending::Exited(_) | Ending::TooMuchOutput { .. } | Ending::EndlessOutput => {
                explain(&compiled.stderr)
            }
        };
        bail!(BuildError(words))
    }
}

/// Quotes a line such as `queens.c:9:40: error: expected ';' before 'loop'`.
pub fn first_error(stderr: &Stderr) -> String {
    match stderr.first_line_with(&ERROR_MARKS) {
        Some(line) => quote(line),
        None => stderr.quote_error(),
    }
}

/// Compiles in the `usual` version of a language. If the submission fails there, it tries each of
/// the `others`. If no version accepts it, the error is that of the usual one.
pub fn try_versions<Version>(
    usual: Version,
    others: impl IntoIterator<Item = Version>,
    compile: impl Fn(Version) -> Result<()>,
) -> Result<()> {
    let Err(error) = catch_build_error(compile(usual))? else { return Ok(()) };
    for version in others {
        if catch_build_error(compile(version))?.is_ok() {
            return Ok(());
        }
    }
    bail!(error)
}

/// Separates the two kinds of failure: the outer error is the machine's, the inner the submission's.
pub fn catch_build_error<T>(result: Result<T>) -> Result<Result<T, BuildError>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => Ok(Err(error.downcast()?)),
    }
}
