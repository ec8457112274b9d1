//! Makes Python and Java print to a file as they would to a terminal.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use encoding_rs::Encoding;

const JAVA_OPTIONS: &str = "JAVA_TOOL_OPTIONS";

/// The properties that choose the encoding of Java's output. Java 19 dropped the `sun.`.
const JAVA_PROPERTIES: [&str; 4] =
    ["stdout.encoding", "stderr.encoding", "sun.stdout.encoding", "sun.stderr.encoding"];

/// Asks for output in `encoding`, and from Python without a buffer. The user's own settings stay.
pub fn set_output(command: &mut Command, encoding: &'static Encoding) {
    if !is_set("PYTHONUNBUFFERED") {
        command.env("PYTHONUNBUFFERED", "1");
    }
    // Otherwise `--run python3 {}` would write `__pycache__` among the submissions.
    if !is_set("PYTHONDONTWRITEBYTECODE") {
        command.env("PYTHONDONTWRITEBYTECODE", "1");
    }
    if !is_set("PYTHONIOENCODING") && !is_set("PYTHONUTF8") {
        command.env("PYTHONIOENCODING", encoding.name());
    }
    if !user_has_set_java_encoding() {
        let mut options = OsString::new();
        for property in JAVA_PROPERTIES {
            options.push(format!("-D{property}={} ", encoding.name()));
        }
        options.push(env::var_os(JAVA_OPTIONS).unwrap_or_default());
        command.env(JAVA_OPTIONS, options);
    }
}

pub fn user_has_set_java_encoding() -> bool {
    [JAVA_OPTIONS, "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"]
        .iter()
        .any(|variable| env::var(variable).is_ok_and(|options| options.contains(".encoding=")))
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some()
}
