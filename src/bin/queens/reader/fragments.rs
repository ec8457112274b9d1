//! Finds the parts of a placement that damage has split. Each is a doubt: a candidate that
//! is only part of a list is no placement of the file.

use std::ops::Range;

use super::affixes::{Affixes, UsualAffixes};
use super::found::{Form, Placement};
use super::likeness::Likeness;
use super::lines::{is_hole, line_start};
use super::origin::Origin;

/// What may stand between two cells of a list.
const SEPARATORS: [char; 7] = [' ', '\t', ',', ';', '|', '\'', '"'];

/// No cell is longer than this many characters. `undefined` has nine.
const MAX_CELL: usize = 12;

/// Whether `list` is only part of a list. Most placements have size `n`.
#[inline]
pub fn is_fragment(text: &str, list: &Placement, n: usize, usual: &UsualAffixes) -> bool {
    if list.form == Form::Board {
        return false;
    }
    let (before, after) = (&text[..list.span.start], &text[list.span.end..]);
    // Even a solution is then only the start of a longer list that was not filled.
    if starts_with_a_hole(after) {
        return true;
    }
    let looks_broken_off = if list.n < n {
        is_written_unusually(text, list, usual)
    } else {
        usual.are_from_one_placement && touches_another_cell(before, after, list.form)
    };
    looks_broken_off && !Likeness::of(list, Origin::default()).is_valid
}

/// Whether a hole follows the list, as in `1 3 5 0 2 None`. A hole before the numbers is not
/// enough: `[None, 2, 4, 1, 3]` counts from 1.
#[inline]
fn starts_with_a_hole(after: &str) -> bool {
    is_hole(first_cell(after.chars()).as_str())
}

/// Whether `list` has other text around it than most, as `3 5 0 2 4` has in `NaN,3,5,0,2,4`, where
/// the other lists start their lines.
fn is_written_unusually(text: &str, list: &Placement, usual: &UsualAffixes) -> bool {
    let affixes = Affixes::of(text, list);
    !affixes.are_like(&usual.affixes) && !affixes.are_square_brackets()
}

/// For a file's only list, which has no other to be compared with: `16314` in `057-16314`, or
/// `3 5 0 2 4` in `? 3 5 0 2 4`.
fn touches_another_cell(before: &str, after: &str, form: Form) -> bool {
    if form == Form::Digits {
        return has_digit_after_a_sign(before.chars().rev())
            || has_digit_after_a_sign(after.chars());
    }
    let previous: String = first_cell(before.chars().rev()).chars().rev().collect();
    let next = first_cell(after.chars());
    let is_next_a_word = !next.is_empty() && next.chars().all(char::is_alphabetic);
    is_hole(&previous) || is_next_a_word
}

/// Whether `text` starts as `-16314` does.
fn has_digit_after_a_sign(mut text: impl Iterator<Item = char>) -> bool {
    text.next().is_some_and(|sign| !sign.is_whitespace())
        && text.next().is_some_and(|digit| digit.is_ascii_digit())
}

/// Returns the word `None` of `, None]`. The result is empty if no cell comes before the end of the list.
#[inline]
fn first_cell(text: impl Iterator<Item = char>) -> String {
    let is_in_cell = |c: &char| !SEPARATORS.contains(c) && !"\n[](){}".contains(*c);
    text.skip_while(|c| SEPARATORS.contains(c)).take_while(is_in_cell).take(MAX_CELL).collect()
}

/// Whether `line` is the row at which a board broke off: it comes right after that board, and is
/// as long as the board's last line. An example is `OX?O` after two rows such as `OXOO`.
pub fn is_broken_row(text: &str, line: Range<usize>, short_board_end: usize) -> bool {
    let mut line_ends = text[short_board_end..line.start].matches('\n');
    let is_next_line = line_ends.next().is_some() && line_ends.next().is_none();
    if !is_next_line {
        return false;
    }
    let above = &text[line_start(text, short_board_end)..line.start - 1];
    above.chars().count() == text[line].chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::testing::{columns, last_candidate};

    fn is_part(separator: &str, text: &str, n: usize, are_from_one_placement: bool) -> bool {
        let usual = UsualAffixes { are_from_one_placement, ..UsualAffixes::default() };
        is_fragment(text, &last_candidate(&columns(separator), text), n, &usual)
    }

    #[test]
    fn a_list_beside_a_hole_or_another_cell_is_a_fragment() {
        assert!(is_part(" ", "1 3 5 0 2 None", 5, false));
        assert!(is_part(",", "NaN,3,5,0,2,4", 6, false));
        assert!(is_part(" ", "? 3 5 0 2 4", 5, true));
        assert!(is_part("", "057-16314", 5, true));
        assert!(!is_part(",", "[None, 2, 4, 1, 3]", 4, false));
    }

    #[test]
    fn a_broken_row_comes_right_after_the_board() {
        assert!(is_broken_row("OXOO\nOX?O", 5..9, 4));
        assert!(!is_broken_row("OXOO\n\nOX?O", 6..10, 4));
        assert!(!is_broken_row("OXOO\nDone.", 5..10, 4));
    }
}
