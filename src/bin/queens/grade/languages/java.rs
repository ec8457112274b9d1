//! Java.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use crate::grade::build::compilers::CompilerSearch;
use crate::grade::build::job::{BuildError, Job, Launch, first_error};
use crate::grade::language::Language;
use crate::grade::run::stderr::{ErrorStyle, Stderr, is_indented};
use crate::grade::run::temporary;
use crate::grade::submission::Submission;
use crate::grade::submission::file::File;
use crate::grade::submission::tokens::{is_part_of_word, tokens};

const JAVAC: CompilerSearch = CompilerSearch::new("Java", None, &["javac"]);

const JAVAC_FLAGS: [&str; 5] =
    ["-encoding", "UTF-8", "-nowarn", "-J-Duser.language=en", "-J-XX:TieredStopAtLevel=1"];

/// The subfolder into which javac writes.
const CLASSES: &str = "classes";

/// Without this flag, a Java that is stopped leaves a file in the system's temporary folder.
const NO_STATISTICS_FILE: &str = "-XX:-UsePerfData";

const OPTIONS_VARIABLE: &str = "JAVA_TOOL_OPTIONS";

/// The properties that choose the encoding of the output. Java 19 dropped the `sun.`.
const ENCODING_PROPERTIES: [&str; 4] =
    ["stdout.encoding", "stderr.encoding", "sun.stdout.encoding", "sun.stderr.encoding"];

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

pub struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        JAVAC.language
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn is_main(&self, file: &File, _: &Submission) -> bool {
        Declarations::of(&file.text).main_type().is_some()
    }

    fn build(&self, job: &Job) -> Result<Launch> {
        build(job)
    }

    fn sample(&self) -> &'static str {
        "class Sample { public static void main(String[] arguments) {} }\n"
    }

    fn error_style(&self) -> &'static ErrorStyle {
        &ErrorStyle {
            end_of_input: &[
                "NoSuchElementException",
                "NumberFormatException: null",
                "Cannot parse null string",
                "readLine()\" is null",
            ],
            // Java says `Picked up JAVA_TOOL_OPTIONS: ...` at every start.
            notices: &["Picked up ", "NOTE: Picked up "],
            second_line: first_own_call,
            ..ErrorStyle::PLAIN
        }
    }

    fn set_environment(&self, command: &mut Command, encoding: &'static Encoding) {
        if user_has_set_encoding() {
            return;
        }
        let mut options = OsString::new();
        for property in ENCODING_PROPERTIES {
            options.push(format!("-D{property}={} ", encoding.name()));
        }
        options.push(env::var_os(OPTIONS_VARIABLE).unwrap_or_default());
        command.env(OPTIONS_VARIABLE, options);
    }
}

fn user_has_set_encoding() -> bool {
    [OPTIONS_VARIABLE, "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"]
        .iter()
        .any(|variable| env::var(variable).is_ok_and(|options| options.contains(".encoding=")))
}

/// Java lists the calls below the error, from `at java.base/java.util.Scanner.next` outwards.
fn first_own_call(lines: &[String], error: usize) -> Option<&String> {
    let mut below = lines[error + 1..].iter().take_while(|line| is_indented(line));
    below.find(|line| !line.trim_start().starts_with("at java."))
}

fn build(job: &Job) -> Result<Launch> {
    let files = needed_files(job.main, &job.submission.files_with(Java.extensions()));
    let mut copies = Vec::new();
    for (index, file) in files.iter().enumerate() {
        // Each copy has a folder of its own, since two packages may use one name.
        let copy =
            Path::new(&format!("source{index}")).join(format!("{}.java", name_of_copy(file)));
        temporary::write(job.folder, &copy, file.text.as_bytes())?;
        copies.push(copy);
    }
    fs::create_dir(job.folder.join(CLASSES)).context(temporary::CANNOT_WRITE)?;

    let javac = job.compilers.get(&JAVAC)?;
    let mut command = javac.command();
    command.current_dir(job.folder).args(JAVAC_FLAGS).arg(format!("-J{NO_STATISTICS_FILE}"));
    command.args(["-cp", CLASSES, "-d", CLASSES]).args(&copies);
    command.envs(utf_8_locale());
    job.compile_and_explain(command, |stderr| explain(stderr, &files, &copies))?;

    let mut arguments: Vec<OsString> = vec![NO_STATISTICS_FILE.into()];
    if !user_has_set_encoding() {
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

/// What one file declares.
#[derive(Default)]
struct Declarations<'a> {
    /// The package, such as `lab.queens`, or an empty string.
    package: String,
    /// The type after which the file must be named.
    public_type: Option<&'a str>,
    /// The types that are not inside another type.
    outer_types: Vec<&'a str>,
    /// The types that have a `main` method, as `java` names them: `Outer$Inner`.
    /// For a `main` outside any type, which Java 25 allows, the name is empty.
    main_types: Vec<String>,
    /// The words that may name a type of another file.
    other_words: BTreeSet<&'a str>,
}

impl<'a> Declarations<'a> {
    fn of(code: &'a str) -> Self {
        let tokens = tokens(code);
        let mut found = Self { other_words: tokens.iter().copied().collect(), ..Self::default() };
        // For each `{` that is open, the type whose body it starts, if it starts one.
        let mut open_braces: Vec<Option<&str>> = Vec::new();
        // The type whose name has been read, and whose `{` has not.
        let mut next_type = None;
        let mut is_public = false;
        for at in 0..tokens.len() {
            match &tokens[at..] {
                ["package", rest @ ..] => {
                    found.package = rest.iter().copied().take_while(|&word| word != ";").collect();
                }
                ["public", ..] => is_public = true,
                [keyword, name, ..]
                    if TYPE_KEYWORDS.contains(keyword) && name.starts_with(is_part_of_word) =>
                {
                    found.add_type(name, open_braces.is_empty(), is_public);
                    next_type = Some(*name);
                }
                ["void", "main", "(", ..] => {
                    let names: Vec<&str> = open_braces.iter().flatten().copied().collect();
                    found.main_types.push(names.join("$"));
                }
                ["{", ..] => open_braces.push(next_type.take()),
                ["}", ..] => {
                    open_braces.pop();
                    is_public = false;
                }
                _ => {}
            }
        }
        found
    }

    fn add_type(&mut self, name: &'a str, is_outer: bool, is_public: bool) {
        self.other_words.remove(name);
        if is_outer {
            self.outer_types.push(name);
        }
        if is_outer && is_public {
            self.public_type.get_or_insert(name);
        }
    }

    /// Returns the type to run: the public one if it has a `main`, or else the first that has.
    fn main_type(&self) -> Option<&str> {
        if let Some(public) = self.public_type
            && self.main_types.iter().any(|name| name == public)
        {
            return Some(public);
        }
        self.main_types.first().map(String::as_str)
    }
}

/// Returns `main` and those of `files` that it needs, directly or not. The others are left out,
/// since they may not compile, or may declare the same class for another program.
fn needed_files<'a>(main: &'a File, files: &[&'a File]) -> Vec<&'a File> {
    let declarations: Vec<_> = files.iter().map(|file| Declarations::of(&file.text)).collect();
    let files_declaring = |name| {
        let pairs = files.iter().zip(&declarations);
        pairs.filter(move |(_, declared)| declared.outer_types.contains(&name)).map(|pair| *pair.0)
    };
    let mut needed = vec![main];
    // The list grows while it is searched, since each file that is added may need others.
    let mut searched = 0;
    while let Some(&current) = needed.get(searched) {
        searched += 1;
        for name in Declarations::of(&current.text).other_words {
            let is_needed = |file: &File| needed.iter().any(|other| other.path == file.path);
            if files_declaring(name).any(is_needed) {
                continue;
            }
            // Of two files in one folder, the one that is named after the type wins.
            let best = files_declaring(name)
                .min_by_key(|file| (current.distance_to(file), file.stem() != name));
            if let Some(file) = best {
                needed.push(file);
            }
        }
    }
    needed
}

#[test]
fn the_main_type_is_found_beside_and_inside_others() {
    let beside = "package a . b; class Old { static void main(String[] a) {} public void f() {} }
                  public final class Lab { public static void main(String... a) { Old.class.x(); } }";
    let declarations = Declarations::of(beside);
    assert_eq!(declarations.package, "a.b");
    assert_eq!(declarations.outer_types, ["Old", "Lab"]);
    assert_eq!([declarations.public_type, declarations.main_type()], [Some("Lab"); 2]);

    let inside =
        "class A { int[] x = {1}; public static class B { static void main(String[] a) {} } }";
    let declarations = Declarations::of(inside);
    assert_eq!([declarations.public_type, declarations.main_type()], [None, Some("A$B")]);
}

#[test]
fn an_error_is_quoted_with_its_place_in_the_students_code() {
    let text = "Picked up JAVA_TOOL_OPTIONS: -Xss1m\n\
                Exception in thread \"main\" java.util.NoSuchElementException\n\
                \tat java.base/java.util.Scanner.next(Scanner.java:1)\n\tat Q.main(Q.java:5)";
    let stderr = Stderr::of(text, &[Java.error_style()]);
    assert_eq!(stderr.lines.len(), 3);
    assert!(stderr.quote_error().ends_with("Exception`, `at Q.main(Q.java:5)`"));
}
