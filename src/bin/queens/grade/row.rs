//! One row of the grade sheet, and its form in CSV.

use serde::{Serialize, Serializer};

use crate::text::escape_for_terminal;

/// A spreadsheet takes text that starts with one of these for a formula or an error value.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '#'];

/// The words that can be part of a number, a date or a truth value, in an English spreadsheet.
const VALUE_WORDS: &str = "true false am pm e \
    january february march april may june july august september october november december";

/// A month's name may be shortened to this many letters, as in `Mar-1`.
const SHORTEST_MONTH: usize = 3;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty,
    Truth(bool),
    Count(u128),
    Number(i128),
    Seconds(f64),
    Text(String),
}

impl Cell {
    pub fn count(count: Option<impl Into<u128>>) -> Self {
        count.map_or(Self::Empty, |count| Self::Count(count.into()))
    }

    pub fn number(number: Option<impl Into<i128>>) -> Self {
        number.map_or(Self::Empty, |number| Self::Number(number.into()))
    }

    pub fn text(text: Option<String>) -> Self {
        text.map_or(Self::Empty, Self::Text)
    }

    /// Returns the cell for a terminal.
    pub fn plain(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Truth(truth) => truth.to_string(),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Seconds(seconds) => format!("{seconds:?}"),
            Self::Text(text) => escape_for_terminal(text),
        }
    }

    /// Returns the cell for CSV. All text is quoted, since LibreOffice also splits at semicolons.
    fn csv(&self) -> String {
        let mut text = self.plain();
        if !matches!(self, Self::Text(_)) {
            return text;
        }
        if looks_like_value(&text) {
            // An apostrophe keeps the cell as text.
            text.insert(0, '\'');
        }
        format!("\"{}\"", text.replace('"', "\"\""))
    }
}

/// Returns whether a spreadsheet would turn `text` into something else, even inside quotes.
/// It does so with `=1+1`, `2024001`, `Mar-1` and `TRUE`, but not with `Mark-1`.
fn looks_like_value(text: &str) -> bool {
    let text = text.trim_start().to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    text.starts_with(FORMULA_STARTS) || words.all(is_value_word)
}

fn is_value_word(word: &str) -> bool {
    let mut value_words = VALUE_WORDS.split(' ');
    if word.len() < SHORTEST_MONTH {
        return value_words.any(|value_word| value_word == word);
    }
    value_words.any(|value_word| value_word.starts_with(word))
}

/// Named cells, in the order of their columns. In JSON, a row is an object.
#[derive(Default)]
pub struct Row {
    names: Vec<String>,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn add(&mut self, name: &str, cell: Cell) {
        self.names.push(name.into());
        self.cells.push(cell);
    }

    pub fn csv_header(&self) -> String {
        self.names.join(",") + "\n"
    }

    pub fn csv_line(&self) -> String {
        let cells: Vec<String> = self.cells.iter().map(Cell::csv).collect();
        cells.join(",") + "\n"
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(&self.cells))
    }
}
