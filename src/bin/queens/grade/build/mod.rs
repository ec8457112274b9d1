//! Turns a submission's source files into a command, in a temporary folder.

mod compilers;
mod java;
mod job;
mod native;
mod per_language;
mod python;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use encoding_rs::Encoding;
use tempfile::TempDir;

use self::compilers::Compilers;
pub use self::job::BuildError;
use self::job::{Job, Launch, catch_build_error};
use self::per_language::PerLanguage;
use super::language::{Language, Toolchain};
use super::run::limits::Limits;
use super::run::temporary::TemporaryFolder;
use super::run::{environment, run};
use super::submission::file::File;
use super::submission::{MainFile, Submission};
use crate::interrupt::Stopwatch;

/// How long one program's whole build may take.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// A program that is ready to run. Dropping it removes its files.
pub struct Built {
    launch: Launch,
    folder: TempDir,
}

impl Built {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.launch.program);
        command.args(&self.launch.arguments).envs(self.launch.environment.clone());
        command
    }

    /// Returns the folder that holds the copy of the source files.
    pub fn source_folder(&self) -> PathBuf {
        self.folder.path().join(job::COPY)
    }
}

pub struct Builder<'a> {
    temporary: &'a TemporaryFolder,
    compilers: Compilers<'a>,
    /// Whether each language's sample program builds and runs.
    samples: PerLanguage<()>,
    /// The encoding in which the programs should print.
    encoding: &'static Encoding,
    time_limit: Duration,
}

impl<'a> Builder<'a> {
    pub fn new(temporary: &'a TemporaryFolder, encoding: &'static Encoding) -> Self {
        let compilers = Compilers::new(temporary);
        Self { temporary, compilers, samples: PerLanguage::new(), encoding, time_limit: TIME_LIMIT }
    }

    /// The outer error is a fault of this machine, and the inner one a fault of the submission.
    pub fn build(
        &self,
        submission: &Submission,
        main: MainFile,
    ) -> Result<Result<Built, BuildError>> {
        let built = self.try_to_build(submission, main, self.time_limit)?;
        if built.is_err() {
            self.require_working(main.language)?;
        }
        Ok(built)
    }

    /// Fails if this machine cannot build and run even a right program in `language`.
    /// The sample program is tried only once for each language.
    pub fn require_working(&self, language: &'static Language) -> Result<()> {
        self.samples.get_or_compute(language, || {
            let sample = self.build_sample(language)?;
            self.run_sample(&sample, language)
        })
    }

    fn try_to_build(
        &self,
        submission: &Submission,
        main: MainFile,
        time_limit: Duration,
    ) -> Result<Result<Built, BuildError>> {
        let folder = self.temporary.subfolder()?;
        let job = Job {
            submission,
            main: &submission.files[main.index],
            compilers: &self.compilers,
            encoding: self.encoding,
            folder: folder.path(),
            time_limit,
            stopwatch: Stopwatch::start(),
        };
        let launch = match main.language.toolchain {
            Toolchain::Native => native::build(&job),
            Toolchain::Java => java::build(&job),
            Toolchain::Python => python::build(&job),
        };
        catch_build_error(launch.map(|launch| Built { launch, folder }))
    }

    fn build_sample(&self, language: &'static Language) -> Result<Built> {
        let (submission, main) = sample(language);
        match self.try_to_build(&submission, main, TIME_LIMIT)? {
            Ok(built) => Ok(built),
            Err(error) => {
                let compiler = self.compilers.get(language)?.program;
                bail!("{} cannot build any {} program: {error}", compiler.display(), language.name)
            }
        }
    }

    fn run_sample(&self, sample: &Built, language: &Language) -> Result<()> {
        let folder = self.temporary.subfolder()?;
        let mut command = sample.command();
        command.current_dir(folder.path());
        environment::set_output(&mut command, self.encoding);
        let run = run(command, "", Limits::new(TIME_LIMIT), folder.path())?;
        if !run.ending.is_success() {
            bail!("no {} program can run on this machine: {}", language.name, run.how_it_ended());
        }
        Ok(())
    }
}

fn sample(language: &'static Language) -> (Submission, MainFile) {
    let path = Path::new("Sample").with_extension(language.extensions[0]);
    let files = vec![File::new(path, language.sample.into())];
    (Submission { root: PathBuf::new(), files }, MainFile { index: 0, language })
}

#[test]
fn a_build_is_stopped_at_its_time_limit() {
    let temporary = TemporaryFolder::new().unwrap();
    let mut builder = Builder::new(&temporary, encoding_rs::UTF_8);
    builder.time_limit = Duration::ZERO;
    let (submission, main) = sample(&super::language::C);
    if builder.compilers.get(main.language).is_err() {
        eprintln!("skipped: there is no C compiler");
        return;
    }
    let error = builder.build(&submission, main).unwrap().err().unwrap();
    assert_eq!(error.to_string(), "the build was stopped after 0 s");
}
