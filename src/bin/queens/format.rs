//! The names of the output formats, and the type that lists the formats of one kind of result.
//!
//! Most [`FormatSet`]s are defined beside the code that writes their result, such as
//! `printer/formats.rs` for placements. Each entry of such a set holds a format and how to write it,
//! so no format can be left without a writer. The sets at the end of this file hold only names.

use std::fmt;

use clap::ValueEnum;

/// A value of `-f`. The user types the variant's name in lower case: `-f jsonl`.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Format {
    /// Rows of `X` and `O`.
    Board,
    /// A chequered board with labelled edges.
    Pretty,
    /// Numbers with spaces between them: `1 3 0 2`.
    Columns,
    Tsv,
    Csv,
    /// One JSON value on each line.
    Jsonl,
    Json,
    /// Each queen's row and column: `[[0, 1], [1, 3], [2, 0], [3, 2]]`.
    Pairs,
    /// Chess squares: `a2 b4 c1 d3`.
    Chess,
    Svg,
    /// Lines for a person to read, such as a trace or a report.
    Text,
    /// A graph for Graphviz.
    Dot,
    Html,
    /// A table that is aligned with spaces.
    Table,
    Markdown,
    /// A puzzle in the form that `--board` reads.
    Grid,
}

use Format::*;

impl Format {
    /// The file extension that chooses this format. The formats that belong in a `.txt` file have none.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Tsv => Some("tsv"),
            Csv => Some("csv"),
            Jsonl => Some("jsonl"),
            Json => Some("json"),
            Svg => Some("svg"),
            Dot => Some("dot"),
            Html => Some("html"),
            Markdown => Some("md"),
            Board | Pretty | Columns | Pairs | Chess | Text | Table | Grid => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}

/// The formats that one kind of result can be printed in. `C` is a [`Choice`].
pub struct FormatSet<C: 'static> {
    /// What messages call the result: `a count`.
    pub result: &'static str,
    /// The format to use when neither `-f` nor the output's name asks for one.
    pub default: C,
    /// The formats that `-f` or the output's name may ask for.
    pub choices: &'static [C],
}

/// An entry of a [`FormatSet`]: a format, with what a command needs to write it.
pub trait Choice: Copy + Send + Sync {
    fn format(self) -> Format;
}

/// A format alone, where the command needs nothing more.
impl Choice for Format {
    fn format(self) -> Format {
        self
    }
}

/// A format and its writer, such as `(Format::Dot, dot::write)`.
impl<Writer: Copy + Send + Sync> Choice for (Format, Writer) {
    fn format(self) -> Format {
        self.0
    }
}

impl<C: Choice> FormatSet<C> {
    /// Returns the entry for `format`, if this result has that format.
    pub fn find(&self, format: Format) -> Option<C> {
        self.choices.iter().copied().find(|choice| choice.format() == format)
    }

    pub fn formats(&self) -> impl Iterator<Item = Format> + use<C> {
        self.choices.iter().map(|choice| choice.format())
    }
}

/// The formats of the record that `--shard` writes.
pub const SHARDS: FormatSet<Format> =
    FormatSet { result: "a shard's record", default: Json, choices: &[Json, Jsonl] };
/// For output that has no `-f`: the manual page, a completion script, or the user's own layout.
pub const PLAIN_TEXT: FormatSet<Format> =
    FormatSet { result: "this text", default: Text, choices: &[] };
