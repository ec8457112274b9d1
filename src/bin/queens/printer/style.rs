//! How placements are printed: a format, and the choices that go with it.

use anyhow::{Result, ensure};

use super::template::{Part, Template};
use crate::format::Format;
use crate::text::{Base, MAX_GRID};

/// The largest n of each drawing. A larger one would be too wide to look at.
const MAX_PRETTY: usize = 1000;
const MAX_FIGURE: usize = 200;
/// Chess names its columns from a to z.
const MAX_CHESS: usize = 26;

#[derive(Clone, Default)]
pub struct Style {
    pub format: Format,
    /// What to print for each solution, instead of the format.
    pub template: Option<Template>,
    pub footer: Option<Template>,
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
    /// The user's template, or else a template that prints the format.
    pub fn recipe(&self) -> Recipe {
        if let Some(template) = &self.template {
            return Recipe { each: template.clone(), between: "" };
        }
        let mut each = Template::default();
        if self.has_headings() {
            each = each.with_text("Solution ").with_part(Part::Number { width: 0 }).with_text("\n");
        }
        let (prefix, part, suffix) = self.solution_layout();
        each = each.with_text(prefix).with_part(part).with_text(suffix);
        let between = match self.format {
            Format::Board | Format::Pretty => "\n",
            Format::Json => ",",
            _ => "",
        };
        Recipe { each, between }
    }

    /// How the format prints one solution: the text before it, its part, and the text after it.
    fn solution_layout(&self) -> (&'static str, Part, &'static str) {
        // With `--queen` or `--empty`, JSON has boards instead of lists: `[".Q..","...Q",...]`.
        let is_symbol_given = self.queen.is_some() || self.empty.is_some();
        match self.format {
            Format::Pretty => ("", Part::Pretty, "\n"),
            Format::Columns | Format::Tsv | Format::Csv => ("", Part::Columns, "\n"),
            Format::Jsonl if is_symbol_given => ("[\"", Part::Board, "\"]\n"),
            Format::Jsonl => ("[", Part::Columns, "]\n"),
            // Here the line end comes first, so that a comma can follow the solution on its line.
            Format::Json if is_symbol_given => ("\n[\"", Part::Board, "\"]"),
            Format::Json => ("\n[", Part::Columns, "]"),
            Format::Chess => ("", Part::Chess, "\n"),
            Format::Svg => ("", Part::Figure, ""),
            _ => ("", Part::Board, "\n"),
        }
    }

    /// Whether `Solution 1` is printed above each board, and the total at the end.
    pub fn has_headings(&self) -> bool {
        self.headings
            && self.template.is_none()
            && matches!(self.format, Format::Board | Format::Pretty)
    }

    pub fn is_json(&self) -> bool {
        matches!(self.format, Format::Json | Format::Jsonl)
    }

    /// What goes between the entries of a list.
    pub fn list_separator(&self) -> &str {
        if let Some(separator) = &self.separator {
            return separator;
        }
        match self.format {
            Format::Tsv => "\t",
            Format::Csv | Format::Jsonl | Format::Json => ",",
            _ => " ",
        }
    }
}

impl Recipe {
    pub fn has(&self, part: Part) -> bool {
        self.each.parts().contains(&part)
    }

    pub fn has_any(&self, parts: &[Part]) -> bool {
        parts.iter().any(|&part| self.has(part))
    }

    /// Whether printing needs a diagram, and not only the columns.
    pub fn draws(&self) -> bool {
        self.has_any(&[Part::Board, Part::Pretty, Part::Chess, Part::Figure])
    }

    /// Whether the symbols of `--queen` and `--empty` are printed.
    pub fn has_symbols(&self) -> bool {
        self.has_any(&[Part::Board, Part::Pretty])
    }

    /// Refuses a board that is too large for one of the parts.
    pub fn check_size(&self, n: usize) -> Result<()> {
        for part in self.each.parts() {
            let (format, limit) = match part {
                Part::Board => (Format::Board, MAX_GRID),
                Part::Pretty => (Format::Pretty, MAX_PRETTY),
                Part::Figure => (Format::Svg, MAX_FIGURE),
                Part::Chess => (Format::Chess, MAX_CHESS),
                _ => continue,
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
