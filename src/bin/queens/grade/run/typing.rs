//! What is typed into a program.

use super::command_line::SIZE;

/// The limit for `--stdin`. With the sizes filled in, the text still fits in the smallest pipe,
/// which holds 4096 bytes.
const MAX_BYTES: usize = 1000;

/// Answers that end most menus and most questions such as "again? (y/n)".
const ANSWERS_TO_QUIT: &str = "0\nn\nq\n";

#[derive(Clone)]
pub enum Typing {
    /// The size, and on a second try also the answers to quit.
    Size,
    /// The lines of `--stdin`, in which `{n}` stands for the size.
    Given(String),
}

impl Typing {
    /// Parses the value of `--stdin`, such as `1\n{n}`. The last line gets a line end too.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("give at most {MAX_BYTES} bytes"));
        }
        let mut lines = text.replace("\\n", "\n");
        if !lines.is_empty() && !lines.ends_with('\n') {
            lines.push('\n');
        }
        Ok(Self::Given(lines))
    }

    pub fn needs_size(&self) -> bool {
        matches!(self, Self::Given(lines) if lines.contains(SIZE))
    }

    pub fn first_try(&self, n: Option<usize>) -> String {
        match (self, n) {
            (Self::Size, Some(n)) => format!("{n}\n"),
            (Self::Size, None) => String::new(),
            (Self::Given(lines), Some(n)) => lines.replace(SIZE, &n.to_string()),
            (Self::Given(lines), None) => lines.clone(),
        }
    }

    /// Returns what to type after the first try has crashed or was stopped, if there is a second.
    pub fn second_try(&self, n: Option<usize>) -> Option<String> {
        match self {
            Self::Size => Some(self.first_try(n) + ANSWERS_TO_QUIT),
            Self::Given(_) => None,
        }
    }
}
