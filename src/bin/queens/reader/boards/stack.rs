//! Cuts a stack of rows into boards. A stack may hold many boards with nothing between them.

use std::ops::Range;

use super::rows::{Row, Rows};
use crate::reader::found::{Placement, WrongShape};
use crate::reader::items::Item;
use crate::reader::likeness::MIN_SIZE;

const ALL_COLUMNS: Range<u32> = 0..u32::MAX;

/// Adds the boards of `stack`, which is a part of `rows`, to `found`.
pub fn cut_into_boards(
    rows: &Rows,
    mut stack: &[Item<Row>],
    given_n: Option<usize>,
    found: &mut Vec<Placement>,
) {
    while !stack.is_empty() {
        let width = width_at_top(stack);
        let has_heading = starts_with_heading(stack, width);
        // A heading is cut off as a board of one row, so that the board below it stays whole.
        let height = if has_heading { 1 } else { width.min(stack.len()) };
        let (top, rest) = stack.split_at(height);
        stack = rest;

        if are_side_by_side(top, width) {
            for left in (0..width as u32).step_by(height) {
                found.push(rows.board(top, left..left + height as u32, height));
            }
            continue;
        }
        let n = if has_one_column_too_many(height, width, given_n) {
            height
        } else if has_heading {
            width_of(&top[0])
        } else {
            width
        };
        let mut board = rows.board(top, ALL_COLUMNS, n);
        board.wrong_shape = wrong_shape(top, n);
        found.push(board);
    }
}

fn width_of(row: &Item<Row>) -> usize {
    row.value.width as usize
}

/// Returns the median width of the first three rows, so that one damaged row does not set the size.
/// In a shorter stack, the first row counts again.
fn width_at_top(stack: &[Item<Row>]) -> usize {
    let mut widths = [0, 1, 2].map(|row| width_of(&stack[row % stack.len()]));
    widths.sort_unstable();
    widths[1]
}

/// Whether `row` has this width and a queen.
fn is_regular(row: &Item<Row>, width: usize) -> bool {
    width_of(row) == width && row.value.queens > 0
}

/// Whether the first row is not regular, and a whole board of regular rows follows it. An example
/// is a line `....` above `.Q..`, `...Q`, `Q...` and `..Q.`.
fn starts_with_heading(stack: &[Item<Row>], width: usize) -> bool {
    if is_regular(&stack[0], width) {
        return false;
    }
    let Some(below) = stack.get(1..=width) else { return false };
    below.iter().all(|row| is_regular(row, width))
}

/// Whether `rows` are several square boards side by side, such as four rows like `.Q....Q.`.
fn are_side_by_side(rows: &[Item<Row>], width: usize) -> bool {
    let height = rows.len();
    height >= MIN_SIZE
        && width > height
        && width.is_multiple_of(height)
        && rows.iter().all(|row| width_of(row) == width && row.value.queens > 1)
}

/// With `-n 4`, four rows like `.Q...` are a board of 4 that is too wide. Without it, they are a
/// board of 5 that lacks a row.
fn has_one_column_too_many(height: usize, width: usize, given_n: Option<usize>) -> bool {
    given_n == Some(height) && width == height + 1
}

/// Returns how `rows` differ from a board of n by n.
fn wrong_shape(rows: &[Item<Row>], n: usize) -> Option<WrongShape> {
    let height = rows.len();
    // A board that is cut off may end in the middle of a row.
    let whole_rows = if height < n { &rows[..height - 1] } else { rows };
    if let Some(row) = whole_rows.iter().position(|row| width_of(row) != n) {
        return Some(WrongShape::Width { row, cells: width_of(&rows[row]) });
    }
    if height == n { None } else { Some(WrongShape::Height(height)) }
}

#[cfg(test)]
mod tests {
    use super::WrongShape::{Height, Width};
    use super::*;

    /// The size of each board, and how it differs from a square.
    fn boards(text: &str, given_n: Option<usize>) -> Vec<(usize, Option<WrongShape>)> {
        let rows = Rows::drawn(text);
        let mut found = Vec::new();
        cut_into_boards(&rows, &rows.items, given_n, &mut found);
        found.iter().map(|board| (board.n, board.wrong_shape)).collect()
    }

    #[test]
    fn one_damaged_row_does_not_set_the_size() {
        assert_eq!(boards(".Q. ...Q Q... ..Q.", None), [(4, Some(Width { row: 0, cells: 3 }))]);
    }

    #[test]
    fn a_heading_is_cut_off() {
        assert_eq!(boards(".... .Q.. ...Q Q... ..Q.", None), [(4, Some(Height(1))), (4, None)]);
    }

    #[test]
    fn boards_side_by_side_have_several_queens_on_each_line() {
        assert_eq!(boards(".Q....Q. ...QQ... Q......Q ..Q..Q..", None), [(4, None), (4, None)]);
        assert_eq!(boards(".Q...... ...Q.... Q....... ..Q.....", None), [(8, Some(Height(4)))]);
    }

    #[test]
    fn the_given_size_tells_an_extra_column_from_a_missing_row() {
        let text = ".Q... ...Q. Q.... ..Q..";
        assert_eq!(boards(text, Some(4)), [(4, Some(Width { row: 0, cells: 5 }))]);
        assert_eq!(boards(text, None), [(5, Some(Height(4)))]);
    }

    #[test]
    fn a_board_may_be_cut_off_inside_a_row() {
        assert_eq!(boards(".Q.. ...Q Q..", None), [(4, Some(Height(3)))]);
    }
}
