//! Turns a submission's source files into a command, in a temporary folder.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use encoding_rs::Encoding;
use tempfile::TempDir;

use super::build::compilers::Compilers;
use super::build::job::{BuildError, Job, Launch, SUBMISSION_FOLDER, catch_build_error};
use super::build::once::OncePerName;
use super::language::Language;
use super::languages::{self, MainFile};
use super::run::limits::Limits;
use super::run::run;
use super::run::temporary::TemporaryFolder;
use super::submission::Submission;
use super::submission::file::File;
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
        self.folder.path().join(SUBMISSION_FOLDER)
    }
}

pub struct Builder<'a> {
    temporary: &'a TemporaryFolder,
    compilers: Compilers<'a>,
    /// Whether each language's sample program builds and runs.
    samples: OncePerName<()>,
    /// The encoding in which the programs should print.
    encoding: &'static Encoding,
    time_limit: Duration,
}

impl<'a> Builder<'a> {
    pub fn new(temporary: &'a TemporaryFolder, encoding: &'static Encoding) -> Self {
        let compilers = Compilers::new(temporary);
        Self { temporary, compilers, samples: OncePerName::new(), encoding, time_limit: TIME_LIMIT }
    }

    /// The outer error is a fault of this machine, and the inner one a fault of the submission.
    pub fn build(
        &self,
        submission: &Submission,
        main: MainFile,
    ) -> Result<Result<Built, BuildError>> {
        let built = self.try_to_build(submission, main, self.time_limit)?;
        if built.is_ok() {
            return Ok(built);
        }
        self.require_working(main.language)?;
        // Code for a website such as LeetCode has no `main` and no imports. The compiler would
        // name only the imports, so the missing `main` is reported instead.
        let file = &submission.files[main.index];
        if main.language.needs_main_function() && !main.language.is_main(file, submission) {
            let name = file.path.display();
            return Ok(Err(BuildError(format!("{name} has no `main` function; add one"))));
        }
        Ok(built)
    }

    /// Fails if this machine cannot build and run even a right program in `language`.
    /// The sample program is tried only once for each language.
    pub fn require_working(&self, language: &'static dyn Language) -> Result<()> {
        self.samples.get_or_compute(language.name(), || {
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
            error_style: main.language.error_style(),
            encoding: self.encoding,
            folder: folder.path(),
            time_limit,
            stopwatch: Stopwatch::start(),
        };
        let launch = main.language.build(&job);
        catch_build_error(launch.map(|launch| Built { launch, folder }))
    }

    fn build_sample(&self, language: &'static dyn Language) -> Result<Built> {
        let (submission, main) = sample(language);
        match self.try_to_build(&submission, main, TIME_LIMIT)? {
            Ok(built) => Ok(built),
            Err(error) => {
                bail!("no {} program can be built on this machine: {error}", language.name())
            }
        }
    }

    fn run_sample(&self, sample: &Built, language: &dyn Language) -> Result<()> {
        let folder = self.temporary.subfolder()?;
        let mut command = sample.command();
        command.current_dir(folder.path());
        languages::set_environment(&mut command, self.encoding);
        let run =
            run(command, "", Limits::new(TIME_LIMIT), folder.path(), &[language.error_style()])?;
        if !run.ending.is_success() {
            bail!("no {} program can run on this machine: {}", language.name(), run.how_it_ended());
        }
        Ok(())
    }
}

fn sample(language: &'static dyn Language) -> (Submission, MainFile) {
    let name = format!("Sample.{}", language.extensions()[0]);
    let files = vec![File::of_code(&name, language.sample())];
    (Submission { files }, MainFile { index: 0, language })
}

#[test]
fn a_build_is_stopped_at_its_time_limit() {
    let temporary = TemporaryFolder::new().unwrap();
    let mut builder = Builder::new(&temporary, encoding_rs::UTF_8);
    builder.time_limit = Duration::ZERO;
    let (submission, main) = sample(languages::ALL[0]);
    if builder.require_working(main.language).is_err() {
        eprintln!("skipped: there is no compiler");
        return;
    }
    let error = builder.build(&submission, main).unwrap().err().unwrap();
    assert_eq!(error.to_string(), "the build was stopped after 0 s");
}
