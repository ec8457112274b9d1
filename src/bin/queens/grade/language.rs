//! The languages that `queens` can build, one row each.

use std::path::Path;

/// Which steps turn a language's files into a command.
#[derive(Clone, Copy, PartialEq)]
pub enum Toolchain {
    /// Compile each file, and link the results.
    Native,
    Java,
    Python,
}

#[derive(PartialEq)]
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub toolchain: Toolchain,
    /// The environment variable with which the user can name a compiler.
    pub variable: Option<&'static str>,
    /// The compilers to look for, in this order.
    pub compilers: &'static [&'static str],
    /// The flags for compiling one file.
    pub flags: &'static [&'static str],
    /// The versions of the language to try, in this order, if a file fails with the default one.
    pub other_standards: &'static [&'static str],
    /// A right program. If it does not build or run, the machine is at fault and not the student.
    pub sample: &'static str,
}

// C and C++ are not optimised, as in a student's IDE. An optimiser turns escape_for_terminal mistakes,
// such as a missing `return`, into crashes.
pub static C: Language = Language {
    name: "C",
    extensions: &["c"],
    toolchain: Toolchain::Native,
    variable: Some("CC"),
    compilers: &["gcc", "cc", "clang"],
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
    ],
    other_standards: &["-std=gnu11"],
    sample: "#include <stdio.h>\nint main(void) { return 0; }\n",
};

pub static CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    toolchain: Toolchain::Native,
    variable: Some("CXX"),
    compilers: &["g++", "c++", "clang++"],
    flags: &["-xc++", "-w", "-fpermissive"],
    // Since C++17, a variable named `size` or `data` clashes with `using namespace std`.
    other_standards: &["-std=gnu++14", "-std=gnu++2a"],
    sample: "#include <cstdio>\nint main() { return 0; }\n",
};

pub static JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    toolchain: Toolchain::Java,
    variable: None,
    compilers: &["javac"],
    flags: &["-encoding", "UTF-8", "-nowarn", "-J-Duser.language=en", "-J-XX:TieredStopAtLevel=1"],
    other_standards: &[],
    sample: "class Sample { public static void main(String[] arguments) {} }\n",
};

pub static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    toolchain: Toolchain::Python,
    variable: None,
    compilers: if cfg!(windows) { &["py", "python3", "python"] } else { &["python3", "python"] },
    // This only checks the syntax. With -I, a student's module cannot replace one of Python's.
    flags: &["-I", "-m", "py_compile"],
    other_standards: &[],
    sample: "print()\n",
};

pub static LANGUAGES: [&Language; 4] = [&C, &CPP, &JAVA, &PYTHON];

impl Language {
    /// Returns the language that a file's extension names, such as C for `QUEENS.C`.
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| has_extension(path, language.extensions))
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
