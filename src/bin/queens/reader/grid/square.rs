//! Picks the rows of the grid from among titles, comments and a spreadsheet's margins.

use anyhow::{Result, bail, ensure};

use super::cell_sequences::CellSequence;
use super::legend::Meaning;
use crate::input::decoding::Source;
use crate::reader::commonest::usual;
use crate::text::{MAX_GRID, counted, escape_for_terminal};

/// Returns the `sequences` that make a square grid, or an error that says why there is none.
pub fn rows_of_grid(mut sequences: Vec<CellSequence>, source: Source) -> Result<Vec<CellSequence>> {
    let is_all_question_marks =
        !sequences.is_empty() && sequences.iter().all(|sequence| sequence.unknown == Some('?'));
    ensure!(!is_all_question_marks, "there is no grid. {}", source.advice_for_question_marks());
    let widths =
        sequences.iter().filter(|sequence| sequence.is_row).map(|sequence| sequence.cells.len());
    let Some(mut n) = usual(widths) else {
        bail!(
            "there is no grid; write Q for a queen, . for a free square and # for a blocked one, or use --board-symbols"
        );
    };

    drop_text_above_and_below(&mut sequences);
    let has_comments = sequences.iter().any(|sequence| is_comment(sequence, n));
    let mut rows: Vec<CellSequence> =
        sequences.into_iter().filter(|sequence| !is_comment(sequence, n)).collect();
    check_symbols(&rows, source)?;
    if has_blank_extra_column(&rows, n) {
        n -= 1;
        for row in &mut rows {
            row.cells.truncate(n);
        }
    }
    drop_blank_extra_rows(&mut rows, n, has_comments)?;
    check_square(&rows, n)?;
    Ok(rows)
}

fn drop_text_above_and_below(sequences: &mut Vec<CellSequence>) {
    let above = sequences.iter().take_while(|sequence| !sequence.is_row).count();
    sequences.drain(..above);
    let below = sequences.iter().rev().take_while(|sequence| !sequence.is_row).count();
    sequences.truncate(sequences.len() - below);
}

/// A comment between rows, such as `# top half`, has some cells but too few for a row. A line with no
/// cell at all, such as `abcd`, may be a row in unknown symbols.
fn is_comment(sequence: &CellSequence, n: usize) -> bool {
    !sequence.is_row && !sequence.cells.is_empty() && sequence.cells.len() < n
}

fn check_symbols(rows: &[CellSequence], source: Source) -> Result<()> {
    for row in rows {
        let Some(unknown) = row.unknown else { continue };
        let symbol = escape_for_terminal(&unknown.to_string());
        let cause = if unknown == '?' {
            format!(". {}", source.advice_for_question_marks())
        } else {
            String::new()
        };
        bail!(
            "line {}: {symbol} is not a queen, a free square or a blocked square; correct it, or use --board-symbols{cause}",
            row.line
        );
    }
    Ok(())
}

/// Whether the rows are one cell too wide because each ends in a separator, as `.,Q,` does.
fn has_blank_extra_column(rows: &[CellSequence], width: usize) -> bool {
    let ends_in_blank =
        |row: &CellSequence| row.cells.len() == width && row.cells.last() == Some(&Meaning::Blank);
    width == rows.len() + 1 && rows.iter().all(ends_in_blank)
}

/// Drops blank rows such as `,,,` from the top and the bottom, until n rows are left. It is an
/// error if there is a choice of which to drop.
fn drop_blank_extra_rows(rows: &mut Vec<CellSequence>, n: usize, has_comments: bool) -> Result<()> {
    let is_blank = |row: &&CellSequence| row.cells.iter().all(|&cell| cell == Meaning::Blank);
    let above = rows.iter().take_while(is_blank).count();
    let below = rows[above..].iter().rev().take_while(is_blank).count();
    let extra = rows.len().saturating_sub(n).min(above + below);
    if extra == 0 {
        return Ok(());
    }
    let could_be_at_either_end = above > 0 && below > 0 && extra < above + below;
    ensure!(
        !could_be_at_either_end && !has_comments,
        "it has {} too many, so it is not clear where the grid starts; write . for a free square",
        counted(extra, "empty row")
    );
    let extra_below = extra.min(below);
    rows.truncate(rows.len() - extra_below);
    rows.drain(..extra - extra_below);
    Ok(())
}

fn check_square(rows: &[CellSequence], n: usize) -> Result<()> {
    ensure!(n <= MAX_GRID, "its rows have {n} cells, and the limit is {MAX_GRID}");
    let width = counted(n, "cell");
    for (index, CellSequence { line, cells, .. }) in rows.iter().enumerate() {
        ensure!(
            cells.len() == n,
            "line {line} has {}, but most have {n}; the grid must be square",
            counted(cells.len(), "cell")
        );
        ensure!(
            index < n,
            "line {line} is one row too many for a grid that is {width} wide; give one square grid"
        );
    }
    ensure!(
        rows.len() == n,
        "the grid that starts on line {} has {} of {width}; it must be square",
        rows[0].line,
        counted(rows.len(), "row")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::grid::cell_sequences::{cell_sequences, mark_blank_cells};
    use crate::reader::grid::legend::Legend;

    /// The numbers of the lines that make the grid.
    fn grid_lines(text: &str) -> Option<Vec<usize>> {
        let sequences = cell_sequences(&mark_blank_cells(text), &Legend::default());
        let rows = rows_of_grid(sequences, Source::File).ok()?;
        Some(rows.iter().map(|row| row.line).collect())
    }

    #[test]
    fn titles_and_comments_are_dropped() {
        assert_eq!(grid_lines("Title\n...\n# top half\n...\n...\nEnd").unwrap(), [2, 4, 5]);
        assert_eq!(grid_lines("...\nabcd\n...\n..."), None);
    }

    #[test]
    fn blank_margins_are_dropped_if_there_is_no_choice() {
        assert_eq!(grid_lines(".,Q,\n.,.,").unwrap(), [1, 2]);
        assert_eq!(grid_lines(",\n.,Q\n.,.\n,").unwrap(), [2, 3]);
        assert_eq!(grid_lines(",\n.,Q\n,"), None);
    }
}
