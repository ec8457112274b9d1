//! C and C++, also as they are written for Turbo C and Visual Studio.
//!
//! A folder may hold several programs, their helpers, and old attempts that do not compile. So the
//! main file is first linked alone, and then with several sets of helpers, until that succeeds.
//! A helper is a source file without a `main`.
//!
//! In a `Result<Result<T, BuildError>>`, the outer error is a fault of this machine, and the inner
//! one a fault of the submission.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::grade::build::compilers::{Compiler, CompilerSearch};
use crate::grade::build::job::{
    BuildError, EXECUTABLE, Job, Launch, SUBMISSION_FOLDER, catch_build_error, first_error,
    try_versions,
};
use crate::grade::language::Language;
use crate::grade::run::command_line::not_a_flag;
use crate::grade::run::stderr::{ErrorStyle, Stderr, quote};
use crate::grade::run::temporary;
use crate::grade::submission::Submission;
use crate::grade::submission::file::{File, has_extension};
use crate::grade::submission::tokens::{is_part_of_word, tokens};

/// What differs between C and C++.
pub struct CFamily {
    extensions: &'static [&'static str],
    compiler: CompilerSearch,
    /// The flags for compiling one file. Nothing is optimised, as in a student's IDE: an optimiser
    /// turns harmless mistakes, such as a missing `return`, into crashes.
    flags: &'static [&'static str],
    /// The versions of the language to try, in this order, if a file fails with the default one.
    other_standards: &'static [&'static str],
    sample: &'static str,
}

pub const C: CFamily = CFamily {
    extensions: &["c"],
    compiler: CompilerSearch {
        prepare: with_optional_flags,
        ..CompilerSearch::new("C", Some("CC"), &["gcc", "cc", "clang"])
    },
    flags: &[
        "-xc",
        "-w",
        // Old compilers accept `int n;` in a header, and `inline` without `static`.
        "-fcommon",
        "-fgnu89-inline",
        // Old compilers only warn about these mistakes, as in `main() { printf(..); }` with no `#include`.
        "-Wno-implicit-int",
        "-Wno-implicit-function-declaration",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-return-mismatch",
        "-Wno-return-type",
        "-Wno-declaration-missing-parameter-type",
    ],
    other_standards: &["-std=gnu11"],
    sample: "#include <stdio.h>\nint main(void) { return 0; }\n",
};

pub const CPP: CFamily = CFamily {
    extensions: &["cpp", "cc", "cxx", "c++"],
    compiler: CompilerSearch {
        prepare: with_optional_flags,
        ..CompilerSearch::new("C++", Some("CXX"), &["g++", "c++", "clang++"])
    },
    flags: &[
        "-xc++",
        "-w",
        // g++ accepts old mistakes with the first of these flags, and clang++ with the others.
        "-fpermissive",
        "-Wno-return-mismatch",
        "-Wno-return-type",
        "-Wno-c++11-narrowing",
    ],
    // Since C++17, a variable named `size` or `data` clashes with `using namespace std`.
    // `2a` is C++20, under the name that older compilers know too.
    other_standards: &["-std=gnu++14", "-std=gnu++2a"],
    sample: "#include <iostream>\n#include <string>\nint main() { std::cout << std::string(\"sample\") << std::endl; }\n",
};

const HEADER_EXTENSIONS: &[&str] = &["h", "hh", "hpp", "hxx", "h++"];

/// A compiler gets those of these flags that it knows. gcc and clang each know only their own.
const OPTIONAL_FLAGS: &[&str] = &[
    // Do not crash at the end of an `int` function that has no `return`.
    "-fno-unreachable-traps",
    "-fno-strict-return",
    // Do not quote the source in an error. Its encoding would garble the compiler's own words.
    "-fno-diagnostics-show-caret",
    "-fno-caret-diagnostics",
];

/// Visual Studio demands `scanf_s`. On Windows, MinGW has the real one.
const SCANF_S: &[&str] = if cfg!(windows) { &[] } else { &["-Dscanf_s=scanf"] };

/// On Windows, link statically. Its PATH often has another program's version of `libstdc++-6.dll`.
const LINK_FLAGS: &[&str] = if cfg!(windows) { &["-lm", "-static"] } else { &["-lm"] };

/// C++ refuses `void main`, and in C its exit status is random. So it is renamed, and this real
/// `main` is added to the end of its file. With the cast, it may have any number of parameters.
const RENAME_MAIN: &str = "-Dmain=void_main";
const CALL_VOID_MAIN: &str = "

#undef main
int main(int argc, char **argv, char **envp) {
    ((void (*)(int, char **, char **)) void_main)(argc, argv, envp);
    return 0;
}
";

/// The subfolder for the stand-ins: small headers in place of those that only Turbo C or Windows has.
const STAND_INS: &str = "stand-ins";

/// On Windows, the real `getch` would wait for a key on the console.
const CONIO_H: &str = "\
#ifdef _WIN32
#include_next <conio.h>
#endif
#include <stdio.h>
#define getch getchar
#define getche getchar
#define _getch getchar
#define _getche getchar
";

/// Only Turbo C has this function. With other compilers, students often write their own.
const CLRSCR: &str = "#define clrscr() ((void) 0)\n";

/// Nobody watches a program that is checked, so `Sleep` does not wait.
const WINDOWS_H: &str = "\
#include <stdlib.h>
#include <string.h>
#define Sleep(milliseconds) ((void) (milliseconds))
";

/// Visual Studio makes this header for each new project.
const PRECOMPILED_H: &str = "#include <stdio.h>\n";

/// GNU's linker says this before the name of a function that no file defines.
const UNDEFINED: &str = "undefined reference to ";

impl Language for CFamily {
    fn name(&self) -> &'static str {
        self.compiler.language
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn is_main(&self, file: &File, _: &Submission) -> bool {
        defines(&file.text, "main")
    }

    fn build(&self, job: &Job) -> Result<Launch> {
        build(job)
    }

    fn sample(&self) -> &'static str {
        self.sample
    }

    fn header_extensions(&self) -> &'static [&'static str] {
        HEADER_EXTENSIONS
    }

    fn error_style(&self) -> &'static ErrorStyle {
        &ErrorStyle { error_words: &["Assertion", "terminate called"], ..ErrorStyle::PLAIN }
    }
}

fn is_cpp(file: &File) -> bool {
    has_extension(&file.path, CPP.extensions)
}

/// Tries each of [`OPTIONAL_FLAGS`] on an empty file, and keeps those that work.
fn with_optional_flags(mut compiler: Compiler, folder: &Path) -> Result<Option<Compiler>> {
    for flag in OPTIONAL_FLAGS {
        let answer = compiler.ask(&[flag, "-fsyntax-only", "-xc", "-"], folder)?;
        if answer.ending.is_success() {
            compiler.arguments.push(flag.into());
        }
    }
    Ok(Some(compiler))
}

fn build(job: &Job) -> Result<Launch> {
    let copy = job.copy_submission()?;
    write_stand_ins(job)?;
    if has_void_main(&job.main.text) {
        let code = [job.main.bytes_to_compile(), CALL_VOID_MAIN.as_bytes()].concat();
        temporary::write(job.folder, &Path::new(SUBMISSION_FOLDER).join(&job.main.path), &code)?;
    }
    let mut build = Build { job, copy, objects: BTreeMap::new() };
    // If the main file does not compile, no helper can help.
    if let Err(error) = build.object_of(job.main)? {
        bail!(error);
    }
    let mut linked = build.link(&[])?;
    for helpers in sets_of_helpers(job) {
        if linked.is_ok() {
            break;
        }
        linked = build.link(&helpers)?;
    }
    linked?;
    Ok(job.launch_of_executable())
}

/// Writes a stand-in for each header that needs one, unless the student has a file of that name.
fn write_stand_ins(job: &Job) -> Result<()> {
    let files = &job.submission.files;
    for header in files.iter().flat_map(|file| included_files(&file.text)) {
        let is_own = files.iter().any(|file| file.path.ends_with(header));
        if !is_own && let Some(code) = stand_in_for(header, files) {
            temporary::write(job.folder, &Path::new(STAND_INS).join(header), code.as_bytes())?;
        }
    }
    Ok(())
}

/// Returns the code of the stand-in, if `header` has one. As on Windows, `Windows.h` is `windows.h`.
fn stand_in_for(header: &Path, files: &[File]) -> Option<String> {
    let has_own_clrscr = || files.iter().any(|file| defines(&file.text, "clrscr"));
    match header.to_str()?.to_ascii_lowercase().as_str() {
        "conio.h" if has_own_clrscr() => Some(CONIO_H.into()),
        "conio.h" => Some(format!("{CONIO_H}{CLRSCR}")),
        "windows.h" if !cfg!(windows) => Some(WINDOWS_H.into()),
        "stdafx.h" | "pch.h" => Some(PRECOMPILED_H.into()),
        _ => None,
    }
}

/// Returns the sets of helpers to try: those whose headers the main file includes, those in its
/// own folder, both together, and then those under each parent folder.
fn sets_of_helpers<'a>(job: &Job<'a>) -> Vec<Vec<&'a File>> {
    let included = included_files(&job.main.text);
    let mut helpers = job.submission.files_with(C.extensions);
    helpers.extend(job.submission.files_with(CPP.extensions));
    helpers.retain(|file| {
        // After `#include "board.c"`, that file is part of the main file already.
        let is_included = included.iter().any(|name| name.file_name() == file.path.file_name());
        file.path != job.main.path && !is_included && !defines(&file.text, "main")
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
    let mut both = with_headers.clone();
    both.extend(files_where(&beside_main, |file| {
        with_headers.iter().all(|other| other.path != file.path)
    }));
    let mut sets = vec![with_headers, beside_main, both];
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
        let compiled =
            catch_build_error(self.compile_in_any_standard(file, &object))?.map(|()| object);
        self.objects.insert(&file.path, compiled.clone());
        Ok(compiled)
    }

    /// The compiler's default standard is tried first.
    fn compile_in_any_standard(&self, file: &File, object: &Path) -> Result<()> {
        let language = if is_cpp(file) { &CPP } else { &C };
        let compiler = self.job.compilers.get(&language.compiler)?;
        let compile = |standard: Option<&str>| {
            let mut command = compiler.command();
            command.current_dir(&self.copy).args(language.flags).args(SCANF_S).args(standard);
            if file.path == self.job.main.path && has_void_main(&file.text) {
                command.arg(RENAME_MAIN);
            }
            // In this locale gcc's quotes are ASCII, so they fit a file name in any encoding.
            command.env("LC_ALL", "C");
            command.arg("-I").arg(Path::new("..").join(STAND_INS));
            for folder in self.header_folders(file) {
                // This comes after the system's folders, so a student's `string.h` hides nothing.
                command.arg("-idirafter").arg(Path::new(".").join(folder));
            }
            command.arg("-c").arg(not_a_flag(&file.path)).arg("-o").arg(object);
            self.job.compile(command)
        };
        if compiler.has_argument("-std=") {
            // The user has chosen the standard, as in `CC="gcc -std=c89"`.
            return compile(None);
        }
        try_versions(None, language.other_standards.iter().copied().map(Some), compile)
    }

    /// Returns the folders that hold headers, the nearest to `source` first.
    fn header_folders(&self, source: &File) -> Vec<&Path> {
        let headers = self.job.submission.files_with(HEADER_EXTENSIONS).into_iter();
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
            if is_cpp(file) {
                language = &CPP;
            }
        }
        let mut command = self.job.compilers.get(&language.compiler)?.command();
        command.current_dir(&self.copy).args(objects);
        command.arg("-o").arg(Path::new("..").join(EXECUTABLE)).args(LINK_FLAGS);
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

/// Returns whether `code` defines `function`. To call it, as in `if (again) main();`, is not enough.
fn defines(code: &str, function: &str) -> bool {
    let tokens = tokens(code);
    (0..tokens.len()).any(|at| match &tokens[at..] {
        [name, "(", rest @ ..] if *name == function => {
            // After a call or a declaration comes `;`, `)` or `,`. After a definition comes its body.
            let after_parameters = rest.iter().skip_while(|&&token| token != ")").nth(1);
            !matches!(after_parameters, Some(&(";" | ")" | ",")))
        }
        _ => false,
    })
}

fn has_void_main(code: &str) -> bool {
    tokens(code).windows(3).any(|three| three == ["void", "main", "("])
}

/// Returns the files that `code` includes, such as `../board.h` for `#include "../board.h"`.
fn included_files(code: &str) -> Vec<&Path> {
    let mut files = Vec::new();
    for line in code.lines() {
        if let Some(directive) = line.trim_start().strip_prefix('#')
            && let Some(argument) = directive.trim_start().strip_prefix("include")
            && let Some(name) = argument.split(['"', '<', '>']).nth(1)
        {
            files.push(Path::new(name));
        }
    }
    files
}

#[test]
fn main_is_defined_in_any_style_but_not_by_a_call_or_a_comment() {
    for code in ["main(){", "void main (void)\n{", "main(argc, argv) int argc; {"] {
        assert!(defines(code, "main"), "{code}");
    }
    for code in ["void menu() { main(); }", "int main(void);", "// int main() {", "int domain() {"]
    {
        assert!(!defines(code, "main"), "{code}");
    }
}
