//! What stands before a placement on its line, with its numbers made alike:
//! `Solution 12: [` and `Solution 7:[` are both `Solution0:[`.

use super::runs;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(String);

/// Each mark of `text` with the place where it ends. A number takes its suffix with it: `2nd`.
fn marks(text: &str) -> impl Iterator<Item = (char, usize)> {
    let mut at = text.len()
        - text.trim_start_matches(|c: char| c.is_whitespace() || "[](){}|,\"'".contains(c)).len();
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let first = rest.chars().next()?;
        let (mark, rest) = match first.is_ascii_digit() {
            true => {
                ('0', rest[runs::number(rest, 0)?.end..].trim_start_matches(char::is_alphabetic))
            }
            false => (first, &rest[first.len_utf8()..]),
        };
        at = text.len() - rest.len();
        Some((mark, at))
    })
}

impl Label {
    pub fn of(text: &str) -> Self {
        Self(marks(text).take(100).map(|(mark, _)| mark).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_words(&self) -> bool {
        self.0.contains(char::is_alphabetic)
    }

    /// As `Solution` and `#` do.
    pub fn awaits_number(&self) -> bool {
        self.0.ends_with(|c: char| c == '#' || c.is_alphabetic())
    }

    pub fn numbers(&self) -> usize {
        self.0.matches('0').count()
    }

    /// The rest of `line`, if it starts with this label.
    pub fn strip<'a>(&self, line: &'a str) -> Option<&'a str> {
        let mut marks = marks(line);
        let mut end = 0;
        for wanted in self.0.chars() {
            end = marks.next().filter(|&(mark, _)| mark == wanted)?.1;
        }
        let goes_on = self.0.ends_with(char::is_alphabetic)
            && line[end..].trim_start().starts_with(char::is_alphabetic);
        (!goes_on).then_some(&line[end..])
    }
}
