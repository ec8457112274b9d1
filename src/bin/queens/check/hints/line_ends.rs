//! Line ends that are missing or misplaced, so that no placement was read. The text is read again
//! without them, and the bug is named only if the placements then pass.

use std::ops::RangeInclusive;

use crate::reader::found::Placement;

/// The sizes that are tried when none is given.
const SIZES: RangeInclusive<usize> = 4..=16;

/// A line with more digits than this is not one packed list, such as `15863724`.
const MAX_PACKED_LIST: usize = 9;

const MISSING: &str =
    "The placements are right, but the rows have no line ends. Print one after each row's loop";
const MISPLACED: &str = "The placements are right, but a line end is printed inside the row's loop. Print it once, after that loop";

/// A line's characters, without its spaces.
type Signs = Vec<char>;

/// Returns the bug in the line ends of `text`, if it has one.
pub fn bug(
    text: &str,
    n: Option<usize>,
    passes: &dyn Fn(&[Placement]) -> bool,
) -> Option<&'static str> {
    let mut lines: Vec<Signs> =
        text.lines().map(|line| line.chars().filter(|c| !c.is_whitespace()).collect()).collect();
    lines.retain(|line| !line.is_empty());
    let drawn: Vec<&Signs> = lines.iter().filter(|line| has_two_symbols_at_most(line)).collect();
    let cells: Signs = drawn.iter().copied().flatten().copied().collect();
    let digits = run_together_digits(&lines);

    for n in SIZES.filter(|&size| n.is_none_or(|n| n == size)) {
        let make_solutions =
            |columns: &[i32]| columns.len() >= n && passes(&placements(columns, n));
        if make_solutions(&digits) {
            return Some(MISSING);
        }
        if !has_two_symbols_at_most(&cells) || !make_solutions(&columns_of_cells(&cells, n)) {
            continue;
        }
        if drawn.iter().any(|line| line.len() >= n * n) {
            return Some(MISSING);
        }
        let has_lone_cell = drawn.iter().any(|line| line.len() == 1);
        let whole_rows = drawn.iter().filter(|line| line.len() == n).count();
        if has_lone_cell && 2 * whole_rows < drawn.len() {
            return Some(MISPLACED);
        }
    }
    None
}

/// `OXOO` has, and a heading has not.
fn has_two_symbols_at_most(signs: &[char]) -> bool {
    let mut others = signs.iter().filter(|&sign| *sign != signs[0]);
    let second = others.next();
    others.all(|sign| Some(sign) == second)
}

/// Returns the digits of lines such as `135024251403`, counted from 0.
fn run_together_digits(lines: &[Signs]) -> Vec<i32> {
    let signs = lines.iter().filter(|line| line.len() > MAX_PACKED_LIST).flatten();
    let digits: Vec<u32> = signs.map_while(|sign| sign.to_digit(10)).collect();
    let base = digits.iter().copied().min().unwrap_or(0);
    digits.iter().map(|digit| (digit - base) as i32).collect()
}

/// Cuts `cells` into rows of n, and returns the column of each row's queen, or -1 for a row
/// that has none or several.
fn columns_of_cells(cells: &[char], n: usize) -> Vec<i32> {
    let comes_once =
        |row: &[char], symbol: char| row.iter().filter(|&&cell| cell == symbol).count() == 1;
    let first_row = &cells[..n.min(cells.len())];
    let Some(&queen) = first_row.iter().find(|&&cell| comes_once(first_row, cell)) else {
        return Vec::new();
    };
    let column = |row: &[char]| match row.iter().position(|&cell| cell == queen) {
        Some(column) if comes_once(row, queen) => column as i32,
        _ => -1,
    };
    cells.chunks(n).map(column).collect()
}

fn placements(columns: &[i32], n: usize) -> Vec<Placement> {
    columns.chunks(n).map(|list| Placement::of_columns(list.iter().copied())).collect()
}
