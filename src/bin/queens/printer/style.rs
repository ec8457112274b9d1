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
    /// Whether a first line names the fields.
    pub header: bool,
    pub transpose: bool,
}

/// What a style prints for each solution, and between two of them.
pub struct Recipe {
    pub each: Template,
    pub between: &'static str,
}

impl Style {
    pub fn recipe(&self) -> Recipe {
        if let Some(template) = &self.template {
            return Recipe { each: template.clone(), between: "" };
        }
        // JSON has boards instead of lists if it is given a symbol: `[".Q..","...Q","Q...","..Q."]`.
        let has_symbols = self.queen.is_some() || self.empty.is_some();
        let (before, part, after) = match self.format {
            Format::Pretty => ("", Part::Pretty, "\n"),
            Format::Columns | Format::Tsv | Format::Csv => ("", Part::Columns, "\n"),
            Format::Jsonl if has_symbols => ("[\"", Part::Board, "\"]\n"),
            Format::Jsonl => ("[", Part::Columns, "]\n"),
            Format::Json if has_symbols => ("\n[\"", Part::Board, "\"]"),
            Format::Json => ("\n[", Part::Columns, "]"),
            Format::Chess => ("", Part::Chess, "\n"),
            Format::Svg => ("", Part::Figure, ""),
            _ => ("", Part::Board, "\n"),
        };
        let between = match self.format {
            Format::Board | Format::Pretty => "\n",
            Format::Json => ",",
            _ => "",
        };
        let mut each = Template::default();
        if self.has_headings() {
            each = each.with_text("Solution ").with_part(Part::Number { width: 0 }).with_text("\n");
        }
        Recipe { each: each.with_text(before).with_part(part).with_text(after), between }
    }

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
                "the {format} format goes up to n = {limit}, and n is {n}; use -f columns"
            );
        }
        Ok(())
    }
}
