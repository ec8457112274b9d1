//! Gathers a list that is printed downwards, with one number, pair or square a line.

use anyhow::Result;

use super::found::Form;
use super::runs::{self, Run};
use super::text::{Line, LineNumber};

/// What the lines of a stack have in common: their form, and their letters.
pub type Wording = (Form, String);

#[derive(Default)]
pub struct Stack {
    pub wording: Wording,
    pub values: Vec<i32>,
    pub first_line: LineNumber,
    last_line: LineNumber,
}

impl Stack {
    /// Adds the entry of `line`. If it has none that belongs here, the stack is handed to `done` first.
    pub fn push(
        &mut self,
        line: Line,
        entry: Option<Entry>,
        done: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<()> {
        let goes_on = entry.is_some_and(|Entry { form, words, .. }| {
            form == self.wording.0
                && line.number == self.last_line + 1
                && letters(words).eq(self.wording.1.chars())
        });
        if !goes_on {
            self.end(done)?;
        }
        if let Some(Entry { form, values, words }) = entry {
            if self.values.is_empty() {
                self.wording.0 = form;
                self.wording.1.clear();
                self.wording.1.extend(letters(words));
                self.first_line = line.number;
            }
            self.values.extend(&values[..form.arity()]);
            self.last_line = line.last;
        }
        Ok(())
    }

    pub fn end(&mut self, done: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        if !self.values.is_empty() {
            done(self)?;
            self.values.clear();
        }
        Ok(())
    }

    pub fn run(&self) -> Run<'_> {
        Run { form: self.wording.0, values: &self.values, gap: "", span: 0..0 }
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphabetic())
}

/// The one queen on a line.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub form: Form,
    values: [i32; 2],
    /// The text whose letters are the same for every queen.
    words: &'a str,
}

impl<'a> Entry<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let mut numbers = runs::numbers(line);
        let first = numbers.next()?;
        let (form, values, words) = match [numbers.next(), numbers.next(), numbers.next()] {
            [Some(second), None, _] => (Form::Pairs, [first.value, second.value], line),
            // `Queen 1: row 1, column 2`
            [Some(row), Some(column), None] if letters(line).next().is_some() => {
                (Form::Pairs, [row.value, column.value], line)
            }
            [Some(_), ..] => return None,
            _ => match (
                runs::chess_file(line, first),
                line.trim_end_matches(|c: char| !c.is_alphanumeric()).as_bytes(),
            ) {
                (Some((file, start)), _) => (Form::Chess, [first.value, file], &line[..start]),
                // `row 1, column b`
                (_, [words @ .., gap, letter])
                    if letter.is_ascii_alphabetic()
                        && (gap.is_ascii_punctuation() || *gap == b' ') =>
                {
                    (
                        Form::Pairs,
                        [first.value, i32::from(letter.to_ascii_lowercase() - b'a') + 1],
                        &line[..words.len()],
                    )
                }
                _ => (Form::Columns, [first.value, 0], line),
            },
        };
        Some(Self { form, values, words })
    }
}
