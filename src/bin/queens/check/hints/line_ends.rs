//! Line ends that are missing or misplaced, so that no placement was read. The text is read again
//! with its line ends ignored, and the bug is named only if the placements then pass.

use std::ops::RangeInclusive;

use crate::reader::found::Placement;

/// The sizes that are tried when none is given.
const SIZES: RangeInclusive<usize> = 4..=16;

/// A line with more digits than this is more than one list such as `15863724`.
const MAX_DIGITS_IN_A_LIST: usize = 9;

const MISSING: &str =
    "The placements are right, but the rows have no line ends. Print a line end after each row";
const MISPLACED: &str = "The placements are right, but a line end is printed inside the loop that prints a row. Print it once, after that loop";

/// The column for a row that has no queen, or several. It is off the board, so it never passes.
const NO_COLUMN: i32 = -1;

/// A line's characters, without its spaces.
type Line = Vec<char>;

/// Returns the bug in the line ends of `text`, if it has one.
pub fn bug(
    text: &str,
    n: Option<usize>,
    would_pass: &dyn Fn(&[Placement]) -> bool,
) -> Option<&'static str> {
    let lines = lines_without_spaces(text);
    let digits = run_together_digits(&lines);
    let board_lines: Vec<&Line> =
        lines.iter().filter(|line| has_two_symbols_at_most(line)).collect();
    let cells: Vec<char> = board_lines.iter().copied().flatten().copied().collect();

    for size in SIZES {
        if n.is_some_and(|n| n != size) {
            continue;
        }
        let are_solutions =
            |columns: &[i32]| columns.len() >= size && would_pass(&placements(columns, size));
        if are_solutions(&digits) {
            return Some(MISSING);
        }
        if has_two_symbols_at_most(&cells) && are_solutions(&columns_of_cells(&cells, size)) {
            if has_board_on_one_line(&board_lines, size) {
                return Some(MISSING);
            }
            if has_rows_split_into_cells(&board_lines, size) {
                return Some(MISPLACED);
            }
        }
    }
    None
}

/// Returns the lines of `text` that are not blank.
fn lines_without_spaces(text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let characters: Line = line.chars().filter(|c| !c.is_whitespace()).collect();
        if !characters.is_empty() {
            lines.push(characters);
        }
    }
    lines
}

/// True for a row such as `OXOO`, and false for a heading.
fn has_two_symbols_at_most(characters: &[char]) -> bool {
    let Some(first) = characters.first() else { return true };
    let mut others = characters.iter().filter(|&c| c != first);
    let second = others.next();
    others.all(|c| Some(c) == second)
}

/// Whether a line is long enough for a whole board, such as `OXOOOOOXXOOOOOXO` for n = 4.
fn has_board_on_one_line(lines: &[&Line], n: usize) -> bool {
    lines.iter().any(|line| line.len() >= n * n)
}

/// Whether some line is a single cell, and fewer than half of the lines are whole rows.
fn has_rows_split_into_cells(lines: &[&Line], n: usize) -> bool {
    let has_single_cell = lines.iter().any(|line| line.len() == 1);
    let whole_rows = lines.iter().filter(|line| line.len() == n).count();
    has_single_cell && 2 * whole_rows < lines.len()
}

/// Returns the digits of long lines such as `135024251403`, up to the first other character.
/// The least digit is taken for the first column, and becomes 0.
fn run_together_digits(lines: &[Line]) -> Vec<i32> {
    let long_lines = lines.iter().filter(|line| line.len() > MAX_DIGITS_IN_A_LIST);
    let digits: Vec<u32> = long_lines.flatten().map_while(|c| c.to_digit(10)).collect();
    let base = digits.iter().copied().min().unwrap_or(0);
    digits.iter().map(|digit| (digit - base) as i32).collect()
}

/// Cuts `cells` into rows of n, and returns the column of each row's queen. The queen is the symbol
/// that comes once in the first row.
fn columns_of_cells(cells: &[char], n: usize) -> Vec<i32> {
    let comes_once =
        |row: &[char], symbol: char| row.iter().filter(|&&cell| cell == symbol).count() == 1;
    let first_row = &cells[..n.min(cells.len())];
    let Some(&queen) = first_row.iter().find(|&&cell| comes_once(first_row, cell)) else {
        return Vec::new();
    };
    let column = |row: &[char]| match row.iter().position(|&cell| cell == queen) {
        Some(column) if comes_once(row, queen) => column as i32,
        _ => NO_COLUMN,
    };
    cells.chunks(n).map(column).collect()
}

fn placements(columns: &[i32], n: usize) -> Vec<Placement> {
    columns.chunks(n).map(|list| Placement::of_columns(list.iter().copied())).collect()
}
