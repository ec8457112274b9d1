//! The output formats, and which of them each kind of result has.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Format {
    /// Rows of `X` and `O`.
    #[default]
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
    pub const ALL: [Self; 15] = [
        Board, Pretty, Columns, Tsv, Csv, Jsonl, Json, Chess, Svg, Text, Dot, Html, Table,
        Markdown, Grid,
    ];

    /// The name that `-f` takes.
    pub fn name(self) -> &'static str {
        match self {
            Board => "board",
            Pretty => "pretty",
            Columns => "columns",
            Tsv => "tsv",
            Csv => "csv",
            Jsonl => "jsonl",
            Json => "json",
            Chess => "chess",
            Svg => "svg",
            Text => "text",
            Dot => "dot",
            Html => "html",
            Table => "table",
            Markdown => "markdown",
            Grid => "grid",
        }
    }

    /// The file extension that chooses this format. The plain text formats have none.
    pub fn extension(self) -> Option<&'static str> {
        match self {
            Tsv | Csv | Jsonl | Json | Svg | Dot | Html => Some(self.name()),
            Markdown => Some("md"),
            Board | Pretty | Columns | Chess | Text | Table | Grid => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The formats that one kind of result can be printed in.
#[derive(Clone, Copy)]
pub struct FormatSet {
    /// What messages call the result: `a count`.
    pub result: &'static str,
    /// The format to use when neither `-f` nor the output's name asks for one.
    pub default: Format,
    /// The formats that `-f` or the output's name may ask for.
    pub choices: &'static [Format],
}

pub const PLACEMENTS: FormatSet = FormatSet {
    result: "a placement",
    default: Board,
    choices: &[Board, Pretty, Columns, Tsv, Csv, Jsonl, Json, Chess, Svg],
};
pub const COUNTS: FormatSet =
    FormatSet { result: "a count", default: Columns, choices: &[Columns, Tsv, Csv, Jsonl, Json] };
/// The default is not among the choices: `--estimate` uses the main command's `-f`, which accepts
/// only the formats of [`PLACEMENTS`].
pub const ESTIMATES: FormatSet =
    FormatSet { result: "an estimate", default: Text, choices: &[Tsv, Csv, Jsonl, Json] };
pub const SHARDS: FormatSet =
    FormatSet { result: "a shard's record", default: Json, choices: &[Json, Jsonl] };
pub const TRACES: FormatSet =
    FormatSet { result: "a trace", default: Text, choices: &[Text, Jsonl, Dot, Svg, Html] };
pub const COMPARISONS: FormatSet = FormatSet {
    result: "a comparison",
    default: Table,
    choices: &[Table, Markdown, Tsv, Csv, Jsonl, Svg],
};
pub const GRADES: FormatSet =
    FormatSet { result: "a report", default: Text, choices: &[Text, Jsonl, Csv] };
pub const PUZZLES: FormatSet =
    FormatSet { result: "a puzzle", default: Grid, choices: &[Grid, Board, Pretty, Jsonl, Svg] };
/// For output that has no `-f`: the manual page, a completion script, or the user's own layout.
pub const PLAIN_TEXT: FormatSet = FormatSet { result: "this text", default: Text, choices: &[] };

impl FormatSet {
    pub fn has(self, format: Format) -> bool {
        self.choices.contains(&format)
    }

    /// The choices, for a message: `text, jsonl, csv`.
    pub fn names(self) -> String {
        let names: Vec<_> = self.choices.iter().map(|format| format.name()).collect();
        names.join(", ")
    }
}
