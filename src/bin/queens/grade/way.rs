//! The ways in which a program can be given its size.

use super::run::command_line::SIZE;

/// The limit for `--stdin`. With the sizes filled in, the text still fits in the smallest pipe,
/// which holds 4096 bytes.
const MAX_STDIN_BYTES: usize = 1000;

#[derive(Clone, PartialEq)]
pub enum Way {
    /// The size is typed.
    Typed,
    /// The size is typed, and then answers that end most menus and most questions such as "again?".
    TypedThenQuit,
    /// The size is the program's one argument, and nothing is typed.
    Argument,
    /// The user put `{n}` among the program's arguments. The size is typed too.
    Placeholder,
    /// These lines from `--stdin` are typed. In them, `{n}` stands for the size.
    Stdin(String),
}

impl Way {
    /// Parses the value of `--stdin`, such as `1\n{n}`. The last line gets a line end too.
    pub fn of_stdin(text: &str) -> Result<Self, String> {
        if text.len() > MAX_STDIN_BYTES {
            return Err(format!("give at most {MAX_STDIN_BYTES} bytes"));
        }
        let mut lines = text.replace("\\n", "\n");
        if !lines.is_empty() && !lines.ends_with('\n') {
            lines.push('\n');
        }
        Ok(Self::Stdin(lines))
    }

    /// Returns what is typed on the program's stdin.
    pub fn typed(&self, n: usize) -> String {
        match self {
            Self::Typed | Self::Placeholder => format!("{n}\n"),
            Self::TypedThenQuit => format!("{n}\n0\nn\nq\n"),
            Self::Argument => String::new(),
            Self::Stdin(lines) => lines.replace(SIZE, &n.to_string()),
        }
    }

    /// Whether this way was found after the usual one had failed.
    pub fn is_unusual(&self) -> bool {
        matches!(self, Self::TypedThenQuit | Self::Argument)
    }

    /// `size` is a number, or the words "the size".
    pub fn in_words(&self, size: &str) -> String {
        match self {
            Self::Typed => format!("{size} was typed"),
            Self::TypedThenQuit => format!("{size} was typed, and then 0, n and q"),
            Self::Argument => format!("{size} was its argument"),
            Self::Placeholder => format!("{size} was typed, and was put in place of {SIZE}"),
            Self::Stdin(_) => "the text of --stdin was typed".into(),
        }
    }
}
