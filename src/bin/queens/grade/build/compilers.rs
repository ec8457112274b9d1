//! Finds each language's compiler, once.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::per_language::PerLanguage;
use crate::grade::language::{Language, Toolchain};
use crate::grade::run::limits::Limits;
use crate::grade::run::run;
use crate::grade::run::temporary::TemporaryFolder;

/// This prints the path of the real interpreter. It fails in Python 2, and in the program that
/// Windows has under the name `python3` only to open the Microsoft Store.
const PRINT_PYTHON_PATH: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
const PYTHON_START_TIME: Duration = Duration::from_secs(30);

/// A compiler, with the arguments that the user gave it, as in `CC="gcc -m32"`.
#[derive(Clone)]
pub struct Compiler {
    pub program: PathBuf,
    arguments: Vec<OsString>,
}

impl Compiler {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Returns whether the user chose a version of the language, as in `CC="gcc -std=c89"`.
    pub fn has_standard(&self) -> bool {
        self.arguments.iter().any(|argument| argument.to_string_lossy().starts_with("-std="))
    }
}

pub struct Compilers<'a> {
    temporary: &'a TemporaryFolder,
    found: PerLanguage<Compiler>,
}

impl<'a> Compilers<'a> {
    pub fn new(temporary: &'a TemporaryFolder) -> Self {
        Self { temporary, found: PerLanguage::new() }
    }

    pub fn get(&self, language: &Language) -> Result<Compiler> {
        self.found.get_or_compute(language, || self.find(language))
    }

    fn find(&self, language: &Language) -> Result<Compiler> {
        if let Some(variable) = language.variable
            && let Ok(value) = env::var(variable)
            && !value.trim().is_empty()
        {
            return parse(&value).with_context(|| format!("{variable} is `{value}`"));
        }
        for name in language.compilers {
            for program in which::which_all(name).into_iter().flatten() {
                let working = match language.toolchain {
                    Toolchain::Python => self.real_python(&program)?,
                    _ => Some(std::path::absolute(program)?),
                };
                if let Some(program) = working {
                    return Ok(Compiler { program, arguments: Vec::new() });
                }
            }
        }
        let other_fix = language.variable.map(|variable| format!(", or set {variable}"));
        bail!(
            "{} needs {}, which was not found; install it and add it to the PATH{}",
            language.name,
            language.compilers.join(" or "),
            other_fix.unwrap_or_default()
        )
    }

    /// Returns the Python 3 that `launcher` starts, if it starts one.
    fn real_python(&self, launcher: &Path) -> Result<Option<PathBuf>> {
        let mut command = Command::new(launcher);
        command.args(["-I", "-c", PRINT_PYTHON_PATH]);
        let folder = self.temporary.subfolder()?;
        let answer = match run(command, "", Limits::new(PYTHON_START_TIME), folder.path()) {
            Ok(answer) => answer,
            // The `python3` that only opens the Microsoft Store may not even start.
            Err(_) if cfg!(windows) => return Ok(None),
            Err(error) => return Err(error),
        };
        if !answer.ending.is_success() {
            return Ok(None);
        }
        Ok(Some(fs::read_to_string(answer.stdout)?.into()))
    }
}

/// Parses a value of `CC`, such as `gcc -m32` or `C:\Program Files\LLVM\bin\clang.exe`.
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
