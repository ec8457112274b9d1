//! What a command wrote on stderr, and which lines of it name the error.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::Result;

use crate::input::decoding::Text;
use crate::text::quoted;

/// This much of the start is kept, and as much of the end. A stack trace of a thousand calls fits in it.
const KEPT_BYTES: u64 = 128 << 10;

/// If no line names an error, this many of the last lines are quoted.
const LAST_LINES: usize = 3;
const QUOTED_CHARACTERS: usize = 200;

/// In most languages, a line that names an error has one of these words.
const ERROR_WORDS: [&str; 3] = ["Error", "Exception", "error:"];

const LACK_OF_RESOURCES: [&str; 4] =
    ["No space left on device", "Disk quota exceeded", "File too large", "Too many open files"];

/// Programs run these for the screen, as in `system("pause")`. On another system the shell complains.
const SCREEN_COMMANDS: [&str; 7] = ["pause", "cls", "color", "title", "chcp", "mode", "clear"];

/// How the programs of one language write about an error.
pub struct ErrorStyle {
    /// A line that has one of these names an error, as does one with a word of [`ERROR_WORDS`].
    pub error_words: &'static [&'static str],
    /// A program says one of these when it reads past the end of its input.
    pub end_of_input: &'static [&'static str],
    /// A line that starts with one of these is no sign of an error, and is left out.
    pub notices: &'static [&'static str],
    /// Returns the one of `lines` that says more about the error on line `error`, such as its place.
    pub second_line: fn(lines: &[String], error: usize) -> Option<&String>,
}

impl ErrorStyle {
    pub const PLAIN: Self =
        Self { error_words: &[], end_of_input: &[], notices: &[], second_line: |_, _| None };
}

pub struct Stderr {
    /// The lines, without empty ones and without notices.
    pub lines: Vec<String>,
    /// The styles of the languages that the command may be written in.
    styles: Vec<&'static ErrorStyle>,
}

impl Stderr {
    pub fn read(path: &Path, styles: &[&'static ErrorStyle]) -> Result<Self> {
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
        Ok(Self::of(&text, styles))
    }

    pub fn of(text: &str, styles: &[&'static ErrorStyle]) -> Self {
        let mut lines = Vec::new();
        for line in text.lines() {
            let mut notices = styles.iter().flat_map(|style| style.notices);
            let is_notice = notices.any(|start| line.starts_with(start));
            if !line.trim().is_empty() && !is_notice && !is_complaint_of_shell(line) {
                lines.push(line.into());
            }
        }
        Self { lines, styles: styles.into() }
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
        self.styles.iter().any(|style| self.first_line_with(style.end_of_input).is_some())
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
        let Some(at) = self.lines.iter().rposition(|line| self.names_error(line)) else {
            let quotes: Vec<String> = self.last_lines().iter().map(|line| quote(line)).collect();
            return quotes.join(", ");
        };
        let error = quote(&self.lines[at]);
        match self.styles.iter().find_map(|style| (style.second_line)(&self.lines, at)) {
            Some(second) => format!("{error}, {}", quote(second)),
            None => error,
        }
    }

    fn names_error(&self, line: &str) -> bool {
        let has_own_word = self.styles.iter().any(|style| contains_any(line, style.error_words));
        !is_indented(line) && (has_own_word || contains_any(line, &ERROR_WORDS))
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

pub fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

fn contains_any(line: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| line.contains(phrase))
}

/// Recognises `sh: 1: pause: not found`, and what `clear` says when it has no terminal.
fn is_complaint_of_shell(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let is_screen_command = |part: &str| SCREEN_COMMANDS.contains(&part.trim());
    let lacks_command = line.starts_with("sh: ") && line.split(':').any(is_screen_command);
    lacks_command || line.starts_with("term environment variable not set")
}

#[test]
fn without_an_error_the_last_lines_are_quoted() {
    assert_eq!(Stderr::of("a\nb\nc\nd", &[]).quote_error(), "`b`, `c`, `d`");
}

#[test]
fn a_missing_windows_command_does_not_count() {
    let complaints = "sh: 1: pause: not found\nsh: line 1: CLS: command not found\n\n";
    assert!(Stderr::of(complaints, &[]).is_empty());
    assert!(!Stderr::of("sh: 1: ./queens: not found", &[]).is_empty());
}
