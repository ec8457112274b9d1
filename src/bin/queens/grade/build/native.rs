//! Builds a C or C++ program.
//!
//! A folder may hold several programs, their helpers, and old attempts that do not compile. So the
//! main file is first linked alone, and then with more and more helpers, until that succeeds.
//! A helper is a source file without a `main`.
//!
//! In a `Result<Result<T, BuildError>>`, the outer error is a fault of this machine, and the inner
//! one a fault of the submission.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::job::{BuildError, Job, Launch, catch_build_error, first_error};
use crate::grade::language::{C, CPP, Toolchain};
use crate::grade::run::command_line::not_a_flag;
use crate::grade::run::stderr::{Stderr, quote};
use crate::grade::submission::file::{File, is_header};
use crate::grade::submission::native::{defines_main, included_files};
use crate::grade::submission::tokens::{is_part_of_word, tokens};

const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// GNU's linker says this before the name of a function that no file defines.
const UNDEFINED: &str = "undefined reference to ";

pub fn build(job: &Job) -> Result<Launch> {
    let mut build = Build { job, copy: job.copy_submission()?, objects: BTreeMap::new() };
    if let Err(error) = build.object_of(job.main)? {
        bail!(error);
    }
    let mut linked = build.link(&[])?;
    for helpers in growing_sets_of_helpers(job) {
        if linked.is_ok() {
            break;
        }
        linked = build.link(&helpers)?;
    }
    linked?;
    Ok(Launch { program: job.folder.join(PROGRAM), arguments: Vec::new(), environment: Vec::new() })
}

/// Returns the sets of helpers to try: those whose headers the main file includes, those in its
/// own folder, and then those under each parent folder.
fn growing_sets_of_helpers<'a>(job: &Job<'a>) -> Vec<Vec<&'a File>> {
    let included = included_files(&job.main.text);
    let mut helpers = job.submission.sources(Toolchain::Native);
    helpers.retain(|file| {
        // After `#include "board.c"`, that file is part of the main file already.
        let is_included = included.iter().any(|name| name.file_name() == file.path.file_name());
        file.path != job.main.path && !is_included && !defines_main(&file.text)
    });

    let mut with_headers = Vec::new();
    for header in included {
        // `#include "board.h"` suggests the nearest `board.c`.
        let same_name = files_where(&helpers, |file| file.path.file_stem() == header.file_stem());
        if let Some(helper) = job.main.nearest(same_name.into_iter()) {
            with_headers.push(helper);
        }
    }
    let beside_main = files_where(&helpers, |file| file.folder() == job.main.folder());
    let mut sets = vec![with_headers, beside_main];
    for folder in job.main.folder().ancestors() {
        sets.push(files_where(&helpers, |file| file.path.starts_with(folder)));
    }
    sets.retain(|set| !set.is_empty());
    sets.dedup_by(|a, b| are_same_files(a, b));
    sets
}

fn files_where<'a>(files: &[&'a File], condition: impl Fn(&File) -> bool) -> Vec<&'a File> {
    files.iter().copied().filter(|file| condition(file)).collect()
}

fn are_same_files(a: &[&File], b: &[&File]) -> bool {
    a.iter().map(|file| &file.path).eq(b.iter().map(|file| &file.path))
}

struct Build<'a> {
    job: &'a Job<'a>,
    /// The folder of the submission's copy. Compilers run in it, so their errors have short paths.
    copy: PathBuf,
    /// For each source file that was compiled, its object file or its first error.
    objects: BTreeMap<&'a Path, Result<PathBuf, BuildError>>,
}

impl<'a> Build<'a> {
    /// Compiles `file`, unless that was done before.
    fn object_of(&mut self, file: &'a File) -> Result<Result<PathBuf, BuildError>> {
        if let Some(object) = self.objects.get(file.path.as_path()) {
            return Ok(object.clone());
        }
        let object = Path::new("..").join(format!("{}.o", self.objects.len()));
        let compiled = self.compile_in_any_standard(file, &object)?.map(|()| object);
        self.objects.insert(&file.path, compiled.clone());
        Ok(compiled)
    }

    /// If no version of the language accepts `file`, the error is that of the compiler's default.
    fn compile_in_any_standard(
        &self,
        file: &File,
        object: &Path,
    ) -> Result<Result<(), BuildError>> {
        let language = file.language.unwrap_or(&C);
        let compiler = self.job.compilers.get(language)?;
        let compile = |standard: Option<&str>| {
            let mut command = compiler.command();
            command.current_dir(&self.copy).args(language.flags).args(standard);
            for folder in self.header_folders(file) {
                // This comes after the system's folders, so a student's `string.h` hides nothing.
                command.arg("-idirafter").arg(Path::new(".").join(folder));
            }
            command.arg("-c").arg(not_a_flag(&file.path)).arg("-o").arg(object);
            catch_build_error(self.job.compile(command))
        };
        let by_default = compile(None)?;
        if by_default.is_err() && !compiler.has_standard() {
            for standard in language.other_standards {
                if compile(Some(standard))?.is_ok() {
                    return Ok(Ok(()));
                }
            }
        }
        Ok(by_default)
    }

    /// Returns the folders that hold headers, the nearest to `source` first.
    fn header_folders(&self, source: &File) -> Vec<&Path> {
        let headers = self.job.submission.files.iter().filter(|file| is_header(&file.path));
        let sorted: BTreeSet<_> =
            headers.map(|header| (source.distance_to(header), header.folder())).collect();
        let mut folders = Vec::new();
        for (_distance, folder) in sorted {
            folders.push(folder);
            // The parent folder is for `#include "lab/board.h"`.
            if let Some(parent) = folder.parent() {
                folders.push(parent);
            }
        }
        folders
    }

    /// Links the main file with those of `helpers` that compile.
    fn link(&mut self, helpers: &[&'a File]) -> Result<Result<(), BuildError>> {
        let mut objects = Vec::new();
        let mut broken = Vec::new();
        let mut language = &C;
        for &file in [self.job.main].iter().chain(helpers) {
            match self.object_of(file)? {
                Ok(object) => objects.push(object),
                Err(error) => broken.push((file, error)),
            }
            if file.language == Some(&CPP) {
                language = &CPP;
            }
        }
        let mut command = self.job.compilers.get(language)?.command();
        command.current_dir(&self.copy).args(objects);
        command.arg("-o").arg(Path::new("..").join(PROGRAM)).arg("-lm");
        let linked = self.job.compile_and_explain(command, |stderr| explain_link(stderr, &broken));
        catch_build_error(linked)
    }
}

/// Returns why linking failed. `broken` are the helpers that did not compile.
/// If a function is missing because its file does not compile, that file's error is the cause.
fn explain_link(stderr: &Stderr, broken: &[(&File, BuildError)]) -> String {
    let Some((_, name)) = stderr.lines.iter().find_map(|line| line.split_once(UNDEFINED)) else {
        return match broken.first() {
            Some((_, error)) => error.to_string(),
            None => first_error(stderr),
        };
    };
    // The name is in quotes, and in C++ it has parameters: `show(int)'.
    let function = name.split(|c| !is_part_of_word(c)).find(|word| !word.is_empty());
    for (file, error) in broken {
        if function.is_some_and(|function| tokens(&file.text).contains(&function)) {
            return error.to_string();
        }
    }
    quote(&format!("{UNDEFINED}{name}"))
}
