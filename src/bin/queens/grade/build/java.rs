//! Builds a Java program.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::job::{BuildError, Job, Launch, first_error};
use crate::grade::language::{JAVA, Toolchain};
use crate::grade::run::stderr::Stderr;
use crate::grade::run::{environment, temporary};
use crate::grade::submission::file::File;
use crate::grade::submission::java::{Declarations, needed_files};

/// The subfolder into which javac writes.
const CLASSES: &str = "classes";

/// Without this flag, a Java that is stopped leaves a file in the system's temporary folder.
const NO_STATISTICS_FILE: &str = "-XX:-UsePerfData";

pub fn build(job: &Job) -> Result<Launch> {
    let files = needed_files(job.main, &job.submission.sources(Toolchain::Java));
    let mut copies = Vec::new();
    for (index, file) in files.iter().enumerate() {
        // Each copy has a folder of its own, since two packages may use one name.
        let copy =
            Path::new(&format!("source{index}")).join(format!("{}.java", name_of_copy(file)));
        temporary::write(job.folder, &copy, file.text.as_bytes())?;
        copies.push(copy);
    }
    fs::create_dir(job.folder.join(CLASSES)).context(temporary::CANNOT_WRITE)?;

    let javac = job.compilers.get(&JAVA)?;
    let mut command = javac.command();
    command.current_dir(job.folder).args(JAVA.flags).arg(format!("-J{NO_STATISTICS_FILE}"));
    command.args(["-cp", CLASSES, "-d", CLASSES]).args(&copies);
    command.envs(utf_8_locale());
    job.compile_and_explain(command, |stderr| explain(stderr, &files, &copies))?;

    let mut arguments: Vec<OsString> = vec![NO_STATISTICS_FILE.into()];
    if !environment::user_has_set_java_encoding() {
        // Before Java 18, `new PrintWriter(System.out)` prints in this encoding.
        arguments.push(format!("-Dfile.encoding={}", job.encoding.name()).into());
    }
    arguments.push("-cp".into());
    arguments.push(job.folder.join(CLASSES).into());
    arguments.push(main_class(job.main)?.into());
    Ok(Launch { program: find_java(&javac.program)?, arguments, environment: utf_8_locale() })
}

/// Returns the variable that chooses a UTF-8 locale, if the user has none, as in a container.
/// On Linux, Java needs such a locale to open a class such as `八皇后`.
fn utf_8_locale() -> Vec<(&'static str, OsString)> {
    let values = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    let locale = values.iter().find(|value| !value.is_empty());
    let is_utf_8 = locale.is_some_and(|locale| locale.to_ascii_lowercase().contains("utf"));
    if cfg!(target_os = "linux") && !is_utf_8 {
        return vec![("LC_ALL", "C.UTF-8".into())];
    }
    Vec::new()
}

/// Returns the name, without `.java`, under which `file` is compiled. javac wants a file to be named
/// after its public type, but students rename their files. A file without a public type gets a valid
/// class name, because Java 25 makes a class of that name for a `main` outside all types.
fn name_of_copy(file: &File) -> &str {
    let stem = file.stem();
    let is_class_name = !stem.is_empty() && stem.chars().all(|c| c.is_ascii_alphabetic());
    match Declarations::of(&file.text).public_type {
        Some(name) => name,
        None if is_class_name => stem,
        None => "Source",
    }
}

/// Quotes javac's first error, with the name that the student gave to the file.
fn explain(stderr: &Stderr, files: &[&File], copies: &[PathBuf]) -> String {
    let mut error = first_error(stderr);
    for (file, copy) in files.iter().zip(copies) {
        error = error.replace(&copy.display().to_string(), &file.path.display().to_string());
    }
    error
}

/// Returns the full name of the class to run, such as `lab.Queens`.
fn main_class(main: &File) -> Result<String> {
    let declarations = Declarations::of(&main.text);
    let name = match declarations.main_type() {
        None => bail!(BuildError("no class has a `main` method".into())),
        // The `main` is outside all types.
        Some("") => name_of_copy(main),
        Some(name) => name,
    };
    if declarations.package.is_empty() {
        return Ok(name.into());
    }
    Ok(format!("{}.{name}", declarations.package))
}

/// Prefers the `java` beside `javac`. The first one on the PATH may be too old for the classes.
fn find_java(javac: &Path) -> Result<PathBuf> {
    let java = which::which(javac.with_file_name("java")).or_else(|_| which::which("java"));
    java.ok().context("Java needs java, which was not found; install it and add it to the PATH")
}
