//! Finds the cells on each line of a grid's file, and says whether the line is meant as a row.

use std::ops::Range;

use super::legend::{BLANK, Legend, Meaning};
use crate::reader::commonest::usual;
use crate::reader::items::{Item, for_each_sequence, gaps, span};
use crate::reader::lines::lines;
use crate::reader::shape::{Separator, shape_bytes};

/// What may stand between cells, or around them. `\x1f` is the marker for a hidden row number.
const FRAMING: &str = " \x1f\t,;|[](){}'\"+-=_";

/// What stands between the cells of a table that a spreadsheet or Markdown wrote.
const TABLE_SEPARATORS: &str = ",;\t|";

/// The separator of cells is taken from this many lines, and from this many gaps on each.
const LINES_SAMPLED: usize = 200;
const GAPS_SAMPLED: usize = 100;

/// The longest shape of a row's label that has no colon. `12 |` has the shape `0|`.
const MAX_LABEL_SHAPE: usize = 2;

/// A line with unknown characters needs this many cells to be a row. `A.` has only one.
const MIN_CELLS_BESIDE_UNKNOWN: usize = 2;

/// A sequence of cells that may be a row. Only the longest sequence of a line is kept, or all of
/// the longest, as in `["..", ".."]`.
pub struct CellSequence {
    pub line: usize,
    pub cells: Vec<Meaning>,
    /// The first character of the line that is no cell, no frame and no label.
    pub unknown: Option<char>,
    /// Whether the line is meant as a row, and not as a title or a comment.
    pub is_row: bool,
}

/// Returns `text` with [`BLANK`] in each blank cell, as in `,Q,,` or `[ ][Q]`.
pub fn mark_blank_cells(text: &str) -> String {
    let text = text.replace("[ ]", &format!("[{BLANK}]"));
    let Some(separator) = usual(text.chars().filter(|&c| TABLE_SEPARATORS.contains(c))) else {
        return text;
    };
    let marked: Vec<String> = text.lines().map(|line| mark_blank_fields(line, separator)).collect();
    marked.join("\n")
}

/// Also drops the quotes and spaces around each field. `|Q| |` has no cells outside its frame.
fn mark_blank_fields(line: &str, separator: char) -> String {
    let is_framed = separator == '|' && line.trim_end().ends_with('|');
    let last = line.matches(separator).count();
    let mut marked = String::new();
    for (index, field) in line.split(separator).enumerate() {
        if index > 0 {
            marked.push(separator);
        }
        let is_outside_frame = is_framed && (index == 0 || index == last);
        let is_cell = last > 0 && !is_outside_frame;
        if is_cell && field.trim().is_empty() {
            marked += BLANK;
        } else {
            marked += field.trim_matches(['"', ' ']);
        }
    }
    marked
}

/// Returns the longest sequences of each line, in order. A line with only unknown characters gives
/// an empty sequence.
pub fn cell_sequences(text: &str, legend: &Legend) -> Vec<CellSequence> {
    let separator = usual_separator(text, legend);
    let mut all = Vec::new();
    let mut cells = Vec::new();
    for (number, (_, line)) in (1..).zip(lines(text)) {
        legend.find_cells(line, &mut cells);
        let mut sequences: Vec<Item<Vec<Meaning>>> = Vec::new();
        for_each_sequence(line, &cells, separator, |sequence| {
            sequences
                .push(Item::new(span(sequence), sequence.iter().map(|cell| cell.value).collect()));
        });
        let longest = sequences.iter().map(|sequence| sequence.value.len()).max().unwrap_or(0);
        let first_longest = sequences.iter().find(|sequence| sequence.value.len() == longest);
        let row_start = first_longest.map_or(0, |sequence| sequence.start as usize);
        let unknown_text = unknown_characters(line, &sequences, row_start);
        let is_row = is_meant_as_row(line, &cells, longest, &unknown_text);
        let unknown = unknown_text.chars().next();

        if sequences.is_empty() && unknown.is_some() {
            all.push(CellSequence { line: number, cells: Vec::new(), unknown, is_row });
        }
        for sequence in sequences {
            if sequence.value.len() == longest {
                all.push(CellSequence { line: number, cells: sequence.value, unknown, is_row });
            }
        }
    }
    all
}

fn usual_separator(text: &str, legend: &Legend) -> Separator {
    let mut cells = Vec::new();
    let mut separators = Vec::new();
    for (_, line) in lines(text).take(LINES_SAMPLED) {
        legend.find_cells(line, &mut cells);
        separators.extend(gaps(line, &cells).take(GAPS_SAMPLED).map(Separator::of));
    }
    usual(separators.into_iter()).unwrap_or_default()
}

/// Returns the characters of `line` that are in none of `sequences`, and are no frame, no label before
/// `row_start`, and no number at the end. For `1 | ..z. | 1` that is `z`.
fn unknown_characters<T>(line: &str, sequences: &[Item<T>], row_start: usize) -> String {
    let label_end = if is_label(&line[..row_start]) { row_start } else { 0 };
    let mut outside_sequences = String::new();
    let mut last_end = label_end;
    for Range { start, end } in sequences.iter().map(Item::span) {
        if start >= label_end {
            outside_sequences += &line[last_end..start];
            last_end = end;
        }
    }
    outside_sequences += line[last_end..].trim_end_matches(|c: char| c.is_ascii_digit());
    outside_sequences.replace(|c| FRAMING.contains(c), "")
}

/// A label ends in a colon, as `Row 1:` does, or it is a lone letter or number, as `a ` and `12 |` are.
fn is_label(text: &str) -> bool {
    let shape: Vec<u8> = shape_bytes(text.as_bytes()).collect();
    let is_set_apart = text.ends_with([' ', '\t', ',', ';', '|']);
    shape.ends_with(b":") || (shape.len() <= MAX_LABEL_SHAPE && is_set_apart)
}

/// `..z.` is a row with a mistake, and `Two rooks.` is a title. With no free square, a row must be
/// one sequence and nothing else: `#Q##` is a row, and `# Q ##` and `--Q--` are not.
fn is_meant_as_row(
    line: &str,
    cells: &[Item<Meaning>],
    longest_sequence: usize,
    unknown_text: &str,
) -> bool {
    let has_free_square =
        cells.iter().any(|cell| matches!(cell.value, Meaning::Free | Meaning::Blank));
    if unknown_text.is_empty() {
        let is_one_sequence = cells.len() == longest_sequence;
        let is_one_character = || line.trim().chars().count() == 1;
        return has_free_square
            || (is_one_sequence && (longest_sequence > 1 || is_one_character()));
    }
    let written_cells = cells.iter().filter(|cell| cell.value != Meaning::Blank).count();
    has_free_square
        && written_cells >= MIN_CELLS_BESIDE_UNKNOWN
        && written_cells >= unknown_text.chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_sequence(line: &str) -> CellSequence {
        cell_sequences(&format!("....\n....\n{line}"), &Legend::default()).pop().unwrap()
    }

    #[test]
    fn blank_cells_are_marked_inside_the_frame() {
        assert_eq!(mark_blank_cells(",Q,,"), "\0,Q,\0,\0");
        assert_eq!(mark_blank_cells("|Q| |"), "|Q|\0|");
        assert_eq!(mark_blank_cells("[ ][Q]"), "[\0][Q]");
    }

    #[test]
    fn labels_and_frames_are_not_unknown() {
        assert_eq!(last_sequence("1 | ..z. | 1").unknown, Some('z'));
        for line in ["Row 1: ....", "a ....", "12 |...."] {
            assert_eq!(last_sequence(line).unknown, None, "{line}");
        }
    }

    #[test]
    fn rows_are_told_from_titles() {
        for line in ["..z.", "#Q##", "Q"] {
            assert!(last_sequence(line).is_row, "{line}");
        }
        for line in ["Two rooks.", "A.", "# Q ##", "--Q--"] {
            assert!(!last_sequence(line).is_row, "{line}");
        }
    }
}
