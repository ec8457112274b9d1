//! What a command wrote on stderr, and which lines of it name the error.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::Result;

use crate::input::decoding::Text;
use crate::text::quoted;

/// This much of the start is kept, and as much of the end. Java's longest stack trace fits in it.
const KEPT_BYTES: u64 = 128 << 10;

/// If no line names an error, this many of the last lines are quoted.
const LAST_LINES: usize = 3;
const QUOTED_CHARACTERS: usize = 200;

/// A line that names an error has one of these words.
const ERROR_WORDS: [&str; 6] =
    ["Error", "Exception", "error:", "Assertion", "terminate called", "panicked"];

/// Python, Java and Ruby say one of these when a program reads past the end of its input.
const END_OF_INPUT: [&str; 5] = [
    "EOFError",
    "NoSuchElementException",
    "NumberFormatException: null",
    "Cannot parse null string",
    "readLine()\" is null",
];

const LACK_OF_RESOURCES: [&str; 4] =
    ["No space left on device", "Disk quota exceeded", "File too large", "Too many open files"];

/// Programs written on Windows run these, as in `system("pause")`. Elsewhere the shell complains.
const WINDOWS_COMMANDS: [&str; 7] = ["pause", "cls", "color", "title", "chcp", "mode", "clear"];

/// The lines of stderr, without empty ones and without notices from Java or the shell.
pub struct Stderr {
    pub lines: Vec<String>,
}

impl Stderr {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let size = file.metadata()?.len();
        let mut bytes = Vec::new();
        if size > 2 * KEPT_BYTES {
            file.by_ref().take(KEPT_BYTES).read_to_end(&mut bytes)?;
            bytes.push(b'\n');
            file.seek(SeekFrom::Start(size - KEPT_BYTES))?;
        }
        file.take(2 * KEPT_BYTES).read_to_end(&mut bytes)?;
        // `Text` would refuse a NUL as binary data.
        bytes.retain(|&byte| byte != 0);
        let mut text = String::new();
        let mut decoder = Text::new(&bytes[..], None)?;
        while !decoder.has_ended() {
            decoder.read_onto(&mut text, 1)?;
        }
        Ok(Self::of(&text))
    }

    pub fn of(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_notice(line));
        Self { lines: lines.map(String::from).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Makes the paths inside `folder` relative to it: `/tmp/x/queens.py` becomes `queens.py`.
    pub fn hide_folder(&mut self, folder: &Path) {
        let prefix = format!("{}{MAIN_SEPARATOR}", folder.display());
        for line in &mut self.lines {
            *line = line.replace(&prefix, "");
        }
    }

    pub fn shows_end_of_input(&self) -> bool {
        self.first_line_with(&END_OF_INPUT).is_some()
    }

    /// Returns the line that says that the disk is full, or that no more files can be opened.
    pub fn lack_of_resources(&self) -> Option<&str> {
        self.first_line_with(&LACK_OF_RESOURCES)
    }

    pub fn first_line_with(&self, phrases: &[&str]) -> Option<&str> {
        self.lines.iter().map(String::as_str).find(|line| contains_any(line, phrases))
    }

    /// Quotes the last line that names an error, and its place. Without one, quotes the last lines.
    pub fn quote_error(&self) -> String {
        let names_error = |line: &String| !is_indented(line) && contains_any(line, &ERROR_WORDS);
        let Some(at) = self.lines.iter().rposition(names_error) else {
            let quotes: Vec<String> = self.last_lines().iter().map(|line| quote(line)).collect();
            return quotes.join(", ");
        };
        let error = quote(&self.lines[at]);
        match self.place_of_error(at) {
            Some(place) => format!("{error}, {}", quote(place)),
            None => error,
        }
    }

    /// Returns the line that says where the error on line `at` happened.
    fn place_of_error(&self, at: usize) -> Option<&String> {
        // Java lists the calls below the error, from `at java.base/java.util.Scanner.next` outwards.
        let mut below = self.lines[at + 1..].iter().take_while(|line| is_indented(line));
        let own_call = below.find(|line| !line.trim_start().starts_with("at java."));
        // Python lists them above it, and ends with `File "queens.py", line 3`.
        let mut above = self.lines[..at].iter().rev().take_while(|line| is_indented(line));
        own_call.or(above.find(|line| line.trim_start().starts_with("File \"")))
    }

    /// Returns the last lines. If they end in an indented list, such as a stack trace, only the
    /// list's first item is kept.
    fn last_lines(&self) -> &[String] {
        let end = match self.lines.iter().rposition(|line| !is_indented(line)) {
            Some(heading) => {
                let first_item = heading + 1;
                self.lines.len().min(first_item + 1)
            }
            None => self.lines.len(),
        };
        &self.lines[end.saturating_sub(LAST_LINES)..end]
    }
}

pub fn quote(line: &str) -> String {
    quoted(line.trim(), QUOTED_CHARACTERS)
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

fn contains_any(line: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| line.contains(phrase))
}

/// Recognises `Picked up JAVA_TOOL_OPTIONS: ...`, `sh: 1: pause: not found` and similar lines.
fn is_notice(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let is_windows_command = |part: &str| WINDOWS_COMMANDS.contains(&part.trim());
    let is_shell_complaint = line.starts_with("sh: ") && line.split(':').any(is_windows_command);
    line.trim_start_matches("note: ").starts_with("picked up ")
        || line.starts_with("term environment variable not set")
        || is_shell_complaint
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_quoted_with_its_place_in_the_students_code() {
        let java = "Exception in thread \"main\" java.util.NoSuchElementException\n\
                    \tat java.base/java.util.Scanner.next(Scanner.java:1)\n\tat Q.main(Q.java:5)";
        assert!(Stderr::of(java).quote_error().ends_with("Exception`, `at Q.main(Q.java:5)`"));
        let python = "Traceback:\n  File \"q.py\", line 9\n    f()\n  File \"q.py\", line 2\n    \
                      raise ValueError\nValueError\nbye";
        assert_eq!(Stderr::of(python).quote_error(), "`ValueError`, `File \"q.py\", line 2`");
        assert_eq!(Stderr::of("a\nb\nc\nd").quote_error(), "`b`, `c`, `d`");
    }

    #[test]
    fn notices_do_not_count() {
        let notices = "sh: 1: pause: not found\nsh: line 1: CLS: command not found\n\n\
                       Picked up JAVA_TOOL_OPTIONS: -Xss1m";
        assert!(Stderr::of(notices).is_empty());
        assert!(!Stderr::of("sh: 1: ./queens: not found").is_empty());
    }
}
