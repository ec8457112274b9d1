//! Finds the rows of boards in which only the queens can be recognised.
//!
//! ```text
//!   |   | Q |   |   |      The queens stand 6, 14, 2 and 10 characters from the left.
//!   |   |   |   | Q |      So the first column is at 2, and a column is 4 wide.
//!   | Q |   |   |   |
//!   |   |   | Q |   |
//! ```

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::rows::{Cell, Rows};
use crate::reader::cells::Alphabet;
use crate::reader::items::Item;
use crate::reader::lines::{LABEL_ENDS, has_word, lines};
use crate::reader::markers::TAKEN;

/// A wrong row may have two queens. A line with more, such as `* * * *`, is decoration.
const MAX_QUEENS_IN_A_ROW: usize = 2;

/// A line that has a queen. An *offset* is a distance from the start of the line, on a screen.
struct DrawnLine {
    span: Range<usize>,
    /// In order, and not empty.
    queen_offsets: Vec<usize>,
    /// The offset at which the last cell ends.
    end_offset: usize,
}

/// Where the columns are on a screen.
struct Columns {
    first_offset: usize,
    width: usize,
    /// How many columns are needed to hold every queen.
    count: usize,
}

impl Columns {
    /// Returns the widest columns that fit all the queens, or `None` if all are at one offset.
    fn of(drawn: &[DrawnLine]) -> Option<Self> {
        let offsets = || drawn.iter().flat_map(|line| &line.queen_offsets).copied();
        let (first_offset, last_offset) = (offsets().min()?, offsets().max()?);
        if first_offset == last_offset {
            return None;
        }
        let width = offsets().map(|offset| offset - first_offset).fold(0, gcd);
        Some(Self { first_offset, width, count: (last_offset - first_offset) / width + 1 })
    }

    fn at(&self, offset: usize) -> usize {
        (offset - self.first_offset) / self.width
    }

    /// Returns how many columns `line` shows.
    fn count_on(&self, line: &DrawnLine) -> usize {
        let last_queen = line.queen_offsets[line.queen_offsets.len() - 1];
        self.at(last_queen.max(line.end_offset.saturating_sub(1))) + 1
    }
}

/// Returns the rows of `text`. `queen` has only the queen's symbol.
pub fn rows_of_picture(text: &str, queen: &Alphabet<Cell>) -> Rows {
    let drawn = drawn_lines(text, queen);
    let mut rows = Rows::default();
    let Some(columns) = Columns::of(&drawn) else { return rows };
    let lines_show_width = mostly_end_alike(&drawn);
    for line in drawn {
        let width = if lines_show_width { columns.count_on(&line) } else { columns.count };
        let queens = line.queen_offsets.iter().map(|&offset| (columns.at(offset), Cell::Queen));
        rows.add(line.span, width, queens);
    }
    rows
}

/// Whether most lines end where the line above does, as framed rows do. Then a line's length tells
/// its row's width. It does not where empty squares are spaces, and each line ends at its queen.
fn mostly_end_alike(drawn: &[DrawnLine]) -> bool {
    let alike = drawn.windows(2).filter(|pair| pair[0].end_offset == pair[1].end_offset).count();
    2 * alike > drawn.len()
}

fn drawn_lines(text: &str, queen: &Alphabet<Cell>) -> Vec<DrawnLine> {
    let mut drawn = Vec::new();
    let mut queens = Vec::new();
    let mut all_lines = lines(text).peekable();
    while let Some((mut start, mut line)) = all_lines.next() {
        if drawn.is_empty() {
            let next_line = all_lines.peek().map_or("", |&(_, next)| next);
            let prompt = prompt_length(line, next_line);
            start += prompt;
            line = &line[prompt..];
        }
        queen.find_cells(line, &mut queens);
        if could_be_a_row(line, &queens) {
            drawn.push(DrawnLine {
                span: start..start + line.len(),
                queen_offsets: queens
                    .iter()
                    .map(|queen| line[..queen.start as usize].width())
                    .collect(),
                end_offset: without_right_margin(line).width(),
            });
        }
    }
    drawn
}

/// Returns how many bytes of `line` are a prompt, as in `Size? | |Q| | |`. The row after the prompt
/// is taken to be as long as the next line.
fn prompt_length(line: &str, next_line: &str) -> usize {
    if !line.contains(LABEL_ENDS) {
        return 0;
    }
    let row_length = next_line.chars().count().max(1);
    line.char_indices().nth_back(row_length - 1).map_or(0, |(row_start, _)| row_start)
}

/// Whether `line` has a queen or two, and no word or other placement. `Queens: 4` is no row.
fn could_be_a_row(line: &str, queens: &[Item<Cell>]) -> bool {
    if queens.is_empty() || queens.len() > MAX_QUEENS_IN_A_ROW {
        return false;
    }
    let is_other_text = |text: &str| text.contains(char::from(TAKEN)) || has_word(text);
    let Range { start, end } = queens[0].span();
    !is_other_text(&line[..start]) && !is_other_text(&line[end..])
}

/// Drops the row's number and the frame from the end of `| |Q| | | 4`.
fn without_right_margin(line: &str) -> &str {
    let line = line.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit());
    line.strip_suffix('|').unwrap_or(line)
}

/// The greatest common divisor.
fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::cells::Symbol;

    fn widths(text: &str) -> Vec<u32> {
        let queen = Alphabet::new(vec![(Symbol::Text("Q".into()), Cell::Queen)]);
        rows_of_picture(text, &queen).items.iter().map(|row| row.value.width).collect()
    }

    #[test]
    fn framed_rows_show_their_width_and_others_do_not() {
        assert_eq!(widths("| |Q| | | 4\n|Q| | | | 3\n| | |Q| | 2\n"), [4, 4, 4]);
        assert_eq!(widths("  Q\nQ\n    Q\n"), [3, 3, 3]);
    }

    #[test]
    fn words_and_decoration_are_no_rows() {
        assert_eq!(widths("  Q\nQueens: 4\nQ Q Q Q\nQ\n"), [2, 2]);
    }

    #[test]
    fn the_row_after_a_prompt_is_as_long_as_the_next() {
        assert_eq!(prompt_length("Size? | |Q| | |", "| | | |Q|"), "Size? ".len());
        assert_eq!(prompt_length("  | |Q| | |", "| | | |Q|"), 0);
    }
}
