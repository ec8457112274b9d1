//! The formats of placements. Each is one constant here, and one entry of [`PLACEMENTS`].

use super::template::Part;
use crate::format::{Choice, Format, FormatSet};

pub const PLACEMENTS: FormatSet<PlacementFormat> = FormatSet {
    result: "a placement",
    default: BOARD,
    choices: &[BOARD, PRETTY, COLUMNS, TSV, CSV, JSONL, JSON, PAIRS, CHESS, SVG],
};

/// How one format prints placements.
#[derive(Clone, Copy)]
pub struct PlacementFormat {
    pub name: Format,
    /// Each placement is printed as `prefix`, `part` and `suffix`.
    pub prefix: &'static str,
    /// The placement itself, such as a board or a list of columns.
    pub part: Part,
    pub suffix: &'static str,
    /// What goes between the entries of a list, unless `--separator` is given.
    pub list_separator: &'static str,
    /// Whether a placement is a JSON value. `--separator` would break it, and so is refused.
    pub is_json: bool,
    pub document: Document,
}

/// What is printed before, between and after the placements.
#[derive(Clone, Copy, PartialEq)]
pub enum Document {
    /// Only the placements, one on each line.
    Lines,
    /// A heading above each board, a blank line between two, and the total at the end.
    Boards,
    /// With `--header`, a first line of field names.
    Table,
    /// Brackets around all placements, and a comma between two.
    JsonArray,
    /// All boards are drawn in one SVG figure, at the end.
    Figure,
}

const COLUMNS: PlacementFormat = PlacementFormat {
    name: Format::Columns,
    prefix: "",
    part: Part::Columns,
    suffix: "\n",
    list_separator: " ",
    is_json: false,
    document: Document::Lines,
};

// Each format below copies an earlier format, and sets only the fields that differ.

pub const BOARD: PlacementFormat = PlacementFormat {
    name: Format::Board,
    part: Part::Board,
    document: Document::Boards,
    ..COLUMNS
};

pub const PRETTY: PlacementFormat =
    PlacementFormat { name: Format::Pretty, part: Part::Pretty, ..BOARD };

const TSV: PlacementFormat = PlacementFormat {
    name: Format::Tsv,
    list_separator: "\t",
    document: Document::Table,
    ..COLUMNS
};

const CSV: PlacementFormat = PlacementFormat { name: Format::Csv, list_separator: ",", ..TSV };

const JSONL: PlacementFormat = PlacementFormat {
    name: Format::Jsonl,
    prefix: "[",
    suffix: "]\n",
    list_separator: ",",
    is_json: true,
    ..COLUMNS
};

/// The newline is in the prefix, so that the comma after a placement is on the same line: `[1,3,0,2],`.
const JSON: PlacementFormat = PlacementFormat {
    name: Format::Json,
    prefix: "\n[",
    suffix: "]",
    document: Document::JsonArray,
    ..JSONL
};

const PAIRS: PlacementFormat =
    PlacementFormat { name: Format::Pairs, part: Part::Pairs, list_separator: ", ", ..JSONL };

const CHESS: PlacementFormat =
    PlacementFormat { name: Format::Chess, part: Part::Chess, ..COLUMNS };

pub const SVG: PlacementFormat = PlacementFormat {
    name: Format::Svg,
    part: Part::Figure,
    suffix: "",
    document: Document::Figure,
    ..COLUMNS
};

impl Default for PlacementFormat {
    fn default() -> Self {
        PLACEMENTS.default
    }
}

impl Choice for PlacementFormat {
    fn format(self) -> Format {
        self.name
    }
}
