//! Lists the ways to read a sample as lists, from its commonest separators.

use crate::reader::commonest::commonest;
use crate::reader::items::{Item, gaps};
use crate::reader::lists::{Lists, pair_up};
use crate::reader::markers::TAKEN;
use crate::reader::numbers::Lexer;
use crate::reader::shape::Separator;

/// How many separators are tried between two columns, or between the two numbers of a square.
/// `(0,1) (1,3)` has three: `,`, `) (`, and the text between two lists.
const SEPARATORS_OF_NUMBERS: usize = 3;

/// How many are tried between two squares.
const SEPARATORS_OF_SQUARES: usize = 2;

/// Returns the ways to read `sample`, the simplest first.
pub fn lists_to_try(sample: &str) -> Vec<Lists> {
    let mut all = Vec::new();
    let numbers = Lexer::Numbers.items(sample);
    for separator in column_separators(sample, &numbers) {
        all.extend(apart_and_together(Lexer::Numbers, None, separator));
    }
    all.extend(lists_of_squares(sample, Lexer::Numbers, &numbers));
    all.push(Lists {
        lexer: Lexer::Digits,
        within_square: None,
        separator: Separator::of(b""),
        may_hold_many: false,
    });
    all.extend(lists_of_squares(sample, Lexer::Coordinates, &Lexer::Coordinates.items(sample)));
    all
}

/// Returns the commonest separators of `numbers`. A number that ends a word, as in `row0` or `a2`,
/// is no column.
fn column_separators(sample: &str, numbers: &[Item<i32>]) -> Vec<Separator> {
    let ends_in_letter = |gap: &[u8]| gap.last().is_some_and(u8::is_ascii_alphabetic);
    // The `x` of `6 x 6` has the same shape as the letters of `a2 b4`.
    let lone_letter = Separator::of(b"x");
    let separators = free_gaps(sample, numbers)
        .filter(|gap| !ends_in_letter(gap))
        .map(Separator::of)
        .filter(|separator| *separator != lone_letter);
    commonest(separators, SEPARATORS_OF_NUMBERS)
        .into_iter()
        .map(|(separator, _)| separator)
        .collect()
}

/// Returns the ways to read the `numbers` that `lexer` found as squares. A square stays on one line.
fn lists_of_squares(sample: &str, lexer: Lexer, numbers: &[Item<i32>]) -> Vec<Lists> {
    let mut all = Vec::new();
    let within_lines =
        free_gaps(sample, numbers).map(Separator::of).filter(|within| !within.ends_line);
    for (within, _) in commonest(within_lines, SEPARATORS_OF_NUMBERS) {
        let squares = pair_up(sample, numbers, within);
        let separators = free_gaps(sample, &squares).map(Separator::of);
        for (separator, _) in commonest(separators, SEPARATORS_OF_SQUARES) {
            all.extend(apart_and_together(lexer, Some(within), separator));
        }
    }
    all
}

/// Returns the gaps between `items` that hold no other placement.
fn free_gaps<'a, T>(sample: &'a str, items: &[Item<T>]) -> impl Iterator<Item = &'a [u8]> {
    gaps(sample, items).filter(|gap| !gap.contains(&TAKEN))
}

/// Returns the way in which each sequence is one list, and the way in which it may be many.
fn apart_and_together(
    lexer: Lexer,
    within_square: Option<Separator>,
    separator: Separator,
) -> [Lists; 2] {
    [false, true].map(|may_hold_many| Lists { lexer, within_square, separator, may_hold_many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_ends_a_word_is_no_column() {
        let sample = "row0 row1 row2: 3 x 3";
        assert!(column_separators(sample, &Lexer::Numbers.items(sample)) == [Separator::of(b":")]);
    }
}
