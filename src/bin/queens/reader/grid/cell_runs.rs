//! Finds the cells on each line of a grid.

use super::legend::{BLANK, Legend, Meaning};
use crate::reader::commonest::usual;
use crate::reader::items::{Item, runs, separators, span};
use crate::reader::lines::lines;
use crate::reader::shape::{Separator, shape_bytes};

/// What may stand between cells, or around them.
pub const FRAMING: &str = " \x1f\t,;|[](){}'\"+-=_";

/// `text` with a symbol in each blank cell of a table.
pub fn with_blanks(text: &str) -> String {
    let text = text.replace("[ ]", &format!("[{BLANK}]"));
    let Some(separator) = usual(text.chars().filter(|c| ",;\t|".contains(*c))) else {
        return text;
    };
    let fill = |line: &str| {
        let is_framed = separator == '|' && line.trim_end().ends_with('|');
        let last = line.matches(separator).count();
        let is_cell = |at| last > 0 && !(is_framed && (at == 0 || at == last));
        let fields = line.split(separator).enumerate();
        let fields = fields.map(|(at, field)| {
            if is_cell(at) && field.trim().is_empty() {
                BLANK
            } else {
                field.trim_matches(['"', ' '])
            }
        });
        fields.collect::<Vec<_>>().join(&separator.to_string())
    };
    text.lines().map(fill).collect::<Vec<_>>().join("\n")
}

/// One line's cells, or one run of them if it has several.
pub struct CellRun {
    pub line: usize,
    pub cells: Vec<Meaning>,
    /// The first character on it that is no cell, no frame and no label.
    pub unknown: Option<char>,
    /// Whether it has enough cells to be meant for a row.
    pub is_mostly_cells: bool,
}

impl CellRun {
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == Meaning::Blank)
    }
}

/// Every run of cells, in order, and the length that most cells' runs have.
pub fn cell_runs(text: &str, legend: &Legend) -> (Vec<CellRun>, usize) {
    let mut cells = Vec::new();
    let mut seen = Vec::new();
    for (_, line) in lines(text).take(200) {
        legend.0.cells(line, &mut cells);
        seen.extend(separators(line, &cells).take(100));
    }
    let separator: Separator = usual(seen.into_iter()).unwrap_or_default();
    let mut all = Vec::new();
    let mut lengths = Vec::new();
    for (number, (_, line)) in (1..).zip(lines(text)) {
        legend.0.cells(line, &mut cells);
        let mut found: Vec<Item<Vec<Meaning>>> = Vec::new();
        runs(line, &cells, separator, |run| {
            found.push(Item::new(span(run), run.iter().map(|cell| cell.value).collect()))
        });
        let longest = found.iter().map(|run| run.value.len()).max().unwrap_or(0);
        let first =
            found.iter().find(|run| run.value.len() == longest).map_or(0, |run| run.start as usize);
        // A label is a lone letter or number, or ends in a colon.
        let lead = Vec::from_iter(shape_bytes(&line.as_bytes()[..first]));
        let is_label = lead.ends_with(b":")
            || lead.len() <= 2 && line[..first].ends_with([' ', '\t', ',', ';', '|']);
        let mut from = if is_label { first } else { 0 };
        let mut unknowns = String::new();
        for run in found.iter().filter(|run| !is_label || run.start as usize >= first) {
            unknowns += &line[std::mem::replace(&mut from, run.end as usize)..run.start as usize];
        }
        let unknowns = (unknowns + line[from..].trim_end_matches(|c: char| c.is_ascii_digit()))
            .replace(|c| FRAMING.contains(c), "");
        let filled = cells.iter().filter(|cell| cell.value != Meaning::Blank).count();
        let has_free =
            cells.iter().any(|cell| matches!(cell.value, Meaning::Free | Meaning::Blank));
        let is_mostly_cells = unknowns.is_empty()
            && (has_free
                || cells.len() == longest && (longest > 1 || line.trim().chars().count() == 1))
            || has_free && filled >= unknowns.chars().count().max(2);
        lengths.extend(
            found
                .iter()
                .filter(|_| is_mostly_cells)
                .map(|run| run.value.len())
                .filter(|&len| len == longest),
        );
        let unknown = unknowns.chars().next();
        if found.is_empty() && unknown.is_some() {
            all.push(CellRun { line: number, cells: Vec::new(), unknown, is_mostly_cells });
        }
        let longest = found.into_iter().filter(|run| run.value.len() == longest);
        all.extend(longest.map(|run| CellRun {
            line: number,
            cells: run.value,
            unknown,
            is_mostly_cells,
        }));
    }
    (all, usual(lengths.into_iter()).unwrap_or(0))
}
