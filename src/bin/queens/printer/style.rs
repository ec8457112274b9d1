//! How placements are printed: a format, and the choices that go with it.

use anyhow::{Result, ensure};

use super::template::{Part, Template};
use crate::format::Format;
use crate::text::{Base, MAX_GRID};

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

/// What goes around the solutions.
pub struct Recipe {
    pub each: Template,
    /// Before each solution but the first.
    pub between: &'static str,
}

impl Style {
    pub fn recipe(&self) -> Recipe {
        if let Some(template) = &self.template {
            return Recipe { each: template.clone(), between: "" };
        }
        let mut start = Template::default();
        if self.has_headings() {
            start = start.text("Solution ").part(Part::Number { width: 0 }).text("\n");
        }
        let (before, part, after, between) = match self.format {
            Format::Pretty => ("", Part::Pretty, "\n", "\n"),
            Format::Columns | Format::Tsv | Format::Csv => ("", Part::Columns, "\n", ""),
            Format::Jsonl => ("[", Part::Columns, "]\n", ""),
            Format::Json => ("\n[", Part::Columns, "]", ","),
            Format::Chess => ("", Part::Chess, "\n", ""),
            Format::Svg => ("", Part::Figure, "", ""),
            _ => ("", Part::Board, "\n", "\n"),
        };
        Recipe { each: start.text(before).part(part).text(after), between }
    }

    pub fn has_headings(&self) -> bool {
        self.headings
            && self.template.is_none()
            && matches!(self.format, Format::Board | Format::Pretty)
    }

    /// What goes between the entries of a list.
    pub fn list_separator(&self) -> &str {
        self.separator.as_deref().unwrap_or(match self.format {
            Format::Tsv => "\t",
            Format::Csv | Format::Jsonl | Format::Json => ",",
            _ => " ",
        })
    }

    /// The symbol for each kind of cell of a plain board.
    pub fn symbols(&self) -> [&str; 3] {
        [self.queen.as_deref().unwrap_or("X"), "#", self.empty.as_deref().unwrap_or("O")]
    }
}

impl Recipe {
    pub fn has(&self, part: Part) -> bool {
        self.each.0.contains(&part)
    }

    /// Whether it needs a diagram, and not just the columns.
    pub fn draws(&self) -> bool {
        [Part::Board, Part::Pretty, Part::Chess, Part::Figure]
            .into_iter()
            .any(|part| self.has(part))
    }

    /// Refuses a board that cannot be shown like this, or only at an absurd size.
    pub fn check_size(&self, n: usize) -> Result<()> {
        for part in &self.each.0 {
            let (name, limit) = match part {
                Part::Board => ("board", MAX_GRID),
                Part::Pretty => ("pretty", 1000),
                Part::Figure => ("svg", 200),
                Part::Chess => ("chess", 26),
                _ => continue,
            };
            ensure!(
                n <= limit,
                "the {name} format goes up to n = {limit}, and n is {n}; use -f columns"
            );
        }
        Ok(())
    }
}
