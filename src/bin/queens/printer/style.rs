//! How placements are printed: a format, and the choices that go with it.

use anyhow::{Result, ensure};

use super::formats::{Document, PlacementFormat};
use super::template::{Part, Source, Template};
use crate::format::Format;
use crate::text::{Base, MAX_GRID};

/// The largest n of each drawing. A larger one would be too wide to look at.
const MAX_PRETTY: usize = 1000;
const MAX_FIGURE: usize = 200;
/// Chess names its columns from a to z.
const MAX_CHESS: usize = 26;

#[derive(Clone, Default)]
pub struct Style {
    pub format: PlacementFormat,
    /// What to print for each solution, instead of the format.
    pub template: Option<Template>,
    /// What to print after the last solution.
    pub footer: Option<Template>,
    /// What to print between the entries of a list, instead of the format's own separator.
    pub separator: Option<String>,
    pub base: Base,
    /// Symbols to use instead of the format's own.
    pub queen: Option<String>,
    pub empty: Option<String>,
    pub colour: bool,
    /// Whether `board` and `pretty` number their boards and end with a total.
    pub headings: bool,
    /// Whether CSV and TSV start with a line of field names.
    pub header: bool,
    /// Whether rows and columns are swapped before printing.
    pub transpose: bool,
}

/// What a style prints for each solution, and between two of them.
pub struct Recipe {
    /// What is printed for each solution.
    pub each: Template,
    /// What is printed between two solutions: a comma in JSON, or a blank line between boards.
    pub between: &'static str,
}

impl Style {
    /// Returns the recipe of the user's template, if there is one. Otherwise builds one from the format.
    pub fn recipe(&self) -> Recipe {
        if let Some(template) = &self.template {
            return Recipe { each: template.clone(), between: "" };
        }
        let mut each = Template::default();
        if self.has_headings() {
            each = each.with_text("Solution ").with_part(Part::Number { width: 0 }).with_text("\n");
        }
        each = each.with_text(self.format.prefix);
        if self.has_boards_in_json() {
            each = each.with_text("\"").with_part(Part::Board).with_text("\"");
        } else {
            each = each.with_part(self.format.part);
        }
        each = each.with_text(self.format.suffix);
        let between = match self.format.document {
            Document::Boards => "\n",
            Document::JsonArray => ",",
            Document::Lines | Document::Table | Document::Figure => "",
        };
        Recipe { each, between }
    }

    /// With `--queen` or `--empty`, JSON has boards instead of lists of columns: `[".Q..","...Q",...]`.
    fn has_boards_in_json(&self) -> bool {
        let is_symbol_given = self.queen.is_some() || self.empty.is_some();
        is_symbol_given && self.format.is_json && self.format.part == Part::Columns
    }

    /// Whether `Solution 1` is printed above each board, and the total at the end.
    pub fn has_headings(&self) -> bool {
        self.headings && self.template.is_none() && self.format.document == Document::Boards
    }

    /// What goes between the entries of a list.
    pub fn list_separator(&self) -> &str {
        self.separator.as_deref().unwrap_or(self.format.list_separator)
    }
}

impl Recipe {
    pub fn has(&self, part: Part) -> bool {
        self.each.parts().contains(&part)
    }

    /// Whether a part of the recipe is made from `source`.
    fn needs(&self, source: Source) -> bool {
        self.each.parts().iter().any(|part| part.source() == source)
    }

    /// Whether printing needs a `Diagram`: the board with its queens, which may stand anywhere on it.
    pub fn draws(&self) -> bool {
        self.needs(Source::Diagram)
    }

    /// Whether printing needs the column of each row's queen.
    pub fn has_list(&self) -> bool {
        self.needs(Source::Columns)
    }

    /// Whether the symbols of `--queen` and `--empty` are printed.
    pub fn has_symbols(&self) -> bool {
        self.has(Part::Board) || self.has(Part::Pretty)
    }

    /// Refuses a board that is too large for one of the parts.
    pub fn check_size(&self, n: usize) -> Result<()> {
        for part in self.each.parts() {
            let (format, limit) = match part {
                Part::Board => (Format::Board, MAX_GRID),
                Part::Pretty => (Format::Pretty, MAX_PRETTY),
                Part::Figure => (Format::Svg, MAX_FIGURE),
                Part::Chess => (Format::Chess, MAX_CHESS),
                Part::Text(_) | Part::Number { .. } | Part::N | Part::Total => continue,
                Part::Columns | Part::Pairs => continue,
            };
            ensure!(
                n <= limit,
                "the {format} format goes up to n = {limit}, and n is {n}; \
                 use -f columns, or {{columns}} in a template"
            );
        }
        Ok(())
    }
}
