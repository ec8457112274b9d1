//! Finds the rows of boards that have a symbol for every square.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::rows::{Cell, Row, Rows};
use crate::reader::cells::Alphabet;
use crate::reader::items::{Item, for_each_sequence, span};
use crate::reader::likeness::MIN_SIZE;
use crate::reader::shape::Separator;

/// Fewer cells are no row, because two signs come together in any text.
const MIN_WIDTH: usize = 3;

/// The same limit, if the user gave n = 1 or n = 2.
const MIN_WIDTH_OF_TINY_BOARD: usize = 2;

/// Returns the rows of `text`. With a `separator`, each sequence of cells is a row. Without one,
/// each line is.
pub fn rows_of_cells(
    text: &str,
    alphabet: &Alphabet<Cell>,
    separator: Option<Separator>,
    given_n: Option<usize>,
) -> Rows {
    let is_tiny = given_n.is_some_and(|n| n < MIN_WIDTH);
    let min_width = if is_tiny { MIN_WIDTH_OF_TINY_BOARD } else { MIN_WIDTH };
    let mut rows = Rows::default();
    let mut cells = Vec::new();
    let mut known_lines = KnownLines::default();
    let mut next_start = 0;
    while next_start < text.len() {
        let start = next_start;
        let (line, known_row) = known_lines.line_at(text, start);
        next_start += line.text.len() + 1;
        if let Some(row) = known_row {
            rows.items.push(row);
            continue;
        }
        alphabet.find_cells(line.text, &mut cells);
        if cells.len() < min_width {
            continue;
        }
        let rows_before = rows.items.len();
        match separator {
            Some(separator) => for_each_sequence(line.text, &cells, separator, |sequence| {
                let width = side_of_one_line_board(sequence).unwrap_or(sequence.len());
                add_rows(&mut rows, line, sequence, width, min_width);
            }),
            None => add_rows(&mut rows, line, &cells, cells.len(), min_width),
        }
        if let [only_row] = rows.items[rows_before..] {
            known_lines.add(line, only_row);
        }
    }
    rows
}

#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    /// Without the line end.
    text: &'a str,
}

/// A long listing has only n different lines. Each is lexed once, and after that its row is copied.
#[derive(Default)]
struct KnownLines<'a> {
    /// The span of each row is counted from the start of its line.
    rows: FxHashMap<&'a [u8], Item<Row>>,
    /// The length of the last line that was recognised.
    last_length: usize,
}

impl<'a> KnownLines<'a> {
    fn add(&mut self, line: Line<'a>, row: Item<Row>) {
        let Range { start, end } = row.span();
        self.rows.insert(
            line.text.as_bytes(),
            Item::new(start - line.start..end - line.start, row.value),
        );
    }

    /// Returns the line of `text` that begins at `start`, and its row if the line is known.
    #[inline(always)]
    fn line_at(&mut self, text: &'a str, start: usize) -> (Line<'a>, Option<Item<Row>>) {
        let rest = &text.as_bytes()[start..];
        // Most lines are as long as the last. A known line has no line end in it, so a hit
        // spares the search for one.
        let mut length = self.last_length;
        let mut row = None;
        if rest.get(length) == Some(&b'\n') {
            row = self.rows.get(&rest[..length]);
        }
        if row.is_none() {
            length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            row = self.rows.get(&rest[..length]);
        }
        let line = Line { start, text: &text[start..start + length] };
        let Some(row) = row else { return (line, None) };
        self.last_length = length;
        (line, Some(Item::new(start + row.start as usize..start + row.end as usize, row.value)))
    }
}

/// Cuts `sequence`, which is on `line`, into rows of `width` cells.
fn add_rows(rows: &mut Rows, line: Line, sequence: &[Item<Cell>], width: usize, min_width: usize) {
    if width < min_width
        || is_part_of_a_word(line.text, sequence)
        || is_part_of_a_number(line.text, sequence)
    {
        return;
    }
    for row in sequence.chunks(width) {
        let Range { start, end } = span(row);
        let cells = row.iter().map(|cell| cell.value).enumerate();
        rows.add(line.start + start..line.start + end, row.len(), cells);
    }
}

/// Returns 4 for `.Q.....QQ.....Q.`, which is a whole board with no line ends: it has 4 times 4
/// cells, and about 4 queens.
fn side_of_one_line_board(sequence: &[Item<Cell>]) -> Option<usize> {
    let side = sequence.len().isqrt();
    if side < MIN_SIZE || side * side != sequence.len() {
        return None;
    }
    let queens = sequence.iter().filter(|cell| cell.value == Cell::Queen).count();
    let is_off_by_under_half = 2 * queens.abs_diff(side) < side;
    if is_off_by_under_half { Some(side) } else { None }
}

/// Whether a word goes on past either end of `sequence`, in any script: the `не` of `нет` is no pair of
/// cells. The sequence's own separator may be a letter, as when ☆★ in GBK is misread as `ЎоЎп`.
fn is_part_of_a_word(line: &str, sequence: &[Item<Cell>]) -> bool {
    let separator = match sequence {
        [first, second, ..] => &line[first.end as usize..second.start as usize],
        _ => "",
    };
    let Range { start, end } = span(sequence);
    let before = line[..start].strip_suffix(separator).unwrap_or(&line[..start]);
    let after = line[end..].strip_prefix(separator).unwrap_or(&line[end..]);
    let splits_letters = |at: usize| {
        line[..at].ends_with(char::is_alphabetic) && line[at..].starts_with(char::is_alphabetic)
    };
    splits_letters(before.len()) || splits_letters(line.len() - after.len())
}

/// Whether `sequence` was picked out of a longer string of digits. The 0 and 1 of `0246810135` are not
/// cells: other digits stand between them, or on both sides of them.
fn is_part_of_a_number(line: &str, sequence: &[Item<Cell>]) -> bool {
    let Range { start, end } = span(sequence);
    if !line[start..end].bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let has_digits_between = sequence.windows(2).any(|pair| pair[0].end < pair[1].start);
    let is_digit = |c: char| c.is_ascii_digit();
    let has_digits_around = line[..start].ends_with(is_digit) && line[end..].starts_with(is_digit);
    has_digits_between || has_digits_around
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::cells::Symbol;

    fn rows<'a>(text: &'a str, queen: &str, empty: &str, given_n: Option<usize>) -> Vec<&'a str> {
        let symbols = vec![
            (Symbol::Text(queen.into()), Cell::Queen),
            (Symbol::Text(empty.into()), Cell::Empty),
        ];
        let rows =
            rows_of_cells(text, &Alphabet::new(symbols), Some(Separator::default()), given_n);
        rows.items.iter().map(|row| &text[row.span()]).collect()
    }

    #[test]
    fn a_board_on_one_line_has_about_one_queen_for_each_row() {
        assert_eq!(rows(".Q.....QQ.....Q.", "Q", ".", None), [".Q..", "...Q", "Q...", "..Q."]);
        assert_eq!(rows(".Q..............", "Q", ".", None), [".Q.............."]);
    }

    #[test]
    fn part_of_a_word_is_no_row() {
        assert_eq!(rows("нет\nен", "н", "е", Some(2)), ["ен"]);
    }

    #[test]
    fn part_of_a_number_is_no_row() {
        assert_eq!(rows("7910105\n0100", "1", "0", None), ["0100"]);
    }

    #[test]
    fn a_known_line_gives_its_row_again() {
        let text = "|.Q..\n|.Q..\n\nQ..\n|.Q..";
        assert_eq!(rows(text, "Q", ".", None), [".Q..", ".Q..", "Q..", ".Q.."]);
    }
}
