//! Finds each language's compiler, once.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::once::OncePerName;
use crate::grade::run::limits::Limits;
use crate::grade::run::temporary::TemporaryFolder;
use crate::grade::run::{Run, run};

/// How long a compiler may take to answer a question about itself.
const TIME_TO_ANSWER: Duration = Duration::from_secs(30);

/// How to find the compiler or the interpreter of one language.
pub struct CompilerSearch {
    pub language: &'static str,
    /// The environment variable with which the user can name a compiler.
    pub variable: Option<&'static str>,
    /// The programs to look for on the PATH, in this order.
    pub names: &'static [&'static str],
    /// Gets each program that is found, and an empty folder. Returns the compiler to use, or `None`
    /// to look further.
    pub prepare: fn(Compiler, &Path) -> Result<Option<Compiler>>,
}

impl CompilerSearch {
    /// Returns a search that takes the first program that it finds.
    pub const fn new(
        language: &'static str,
        variable: Option<&'static str>,
        names: &'static [&'static str],
    ) -> Self {
        Self { language, variable, names, prepare: |compiler, _| Ok(Some(compiler)) }
    }
}

/// A compiler, with the arguments that it always gets, as in `CC="gcc -m32"`.
#[derive(Clone)]
pub struct Compiler {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Compiler {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Runs the compiler with these `arguments` and no input, to learn something about it.
    pub fn ask(&self, arguments: &[&str], folder: &Path) -> Result<Run> {
        let mut command = self.command();
        command.args(arguments);
        run(command, "", Limits::new(TIME_TO_ANSWER), folder, &[])
    }

    /// Returns whether the compiler already has an argument with this `start`, such as `-std=`.
    pub fn has_argument(&self, start: &str) -> bool {
        self.arguments.iter().any(|argument| argument.to_string_lossy().starts_with(start))
    }
}

pub struct Compilers<'a> {
    temporary: &'a TemporaryFolder,
    found: OncePerName<Compiler>,
}

impl<'a> Compilers<'a> {
    pub fn new(temporary: &'a TemporaryFolder) -> Self {
        Self { temporary, found: OncePerName::new() }
    }

    pub fn get(&self, search: &CompilerSearch) -> Result<Compiler> {
        self.found.get_or_compute(search.language, || self.find(search))
    }

    fn find(&self, search: &CompilerSearch) -> Result<Compiler> {
        for candidate in candidates(search)? {
            let folder = self.temporary.subfolder()?;
            if let Some(compiler) = (search.prepare)(candidate, folder.path())? {
                return Ok(compiler);
            }
        }
        let other_fix = search.variable.map(|variable| format!(", or set {variable}"));
        bail!(
            "{} needs {}, which was not found; install it and add it to the PATH{}",
            search.language,
            search.names.join(" or "),
            other_fix.unwrap_or_default()
        )
    }
}

/// Returns the compiler that the user named, or else all that are on the PATH.
fn candidates(search: &CompilerSearch) -> Result<Vec<Compiler>> {
    if let Some(variable) = search.variable
        && let Ok(value) = env::var(variable)
        && !value.trim().is_empty()
    {
        return Ok(vec![parse(&value).with_context(|| format!("{variable} is `{value}`"))?]);
    }
    let mut compilers = Vec::new();
    for name in search.names {
        for program in which::which_all(name).into_iter().flatten() {
            compilers
                .push(Compiler { program: std::path::absolute(program)?, arguments: Vec::new() });
        }
    }
    Ok(compilers)
}

/// Parses the value of a variable that names a compiler, such as `gcc -m32` or `C:\Program Files\LLVM\bin\clang.exe`.
fn parse(value: &str) -> Result<Compiler> {
    let words = if which::which(value).is_ok() {
        vec![value.to_string()]
    } else if cfg!(windows) {
        // A backslash is part of a path here, and no escape.
        shlex::split(&value.replace('\\', r"\\")).unwrap_or_default()
    } else {
        shlex::split(value).unwrap_or_default()
    };
    let (name, arguments) = words.split_first().context("a quote in it is not closed")?;
    let program = which::which(name).map_err(|_| anyhow!("{name} was not found"))?;
    let arguments = arguments.iter().map(OsString::from).collect();
    Ok(Compiler { program: std::path::absolute(program)?, arguments })
}
