//! Decides which candidates of a file's main layout are placements, whole or damaged.
//!
//! A layout finds every candidate, also the `8` of `n = 8`. A candidate that is no placement stays
//! in the text, where a second layout or a doubt may take it.

use super::affixes::{Affixes, UsualAffixes};
use super::found::{Form, Placement, WrongShape};
use super::likeness::{Likeness, MIN_LIST, MIN_SIZE, counts_up, is_near_board};
use super::origin::Origin;

/// A list of the usual size must have more than this coverage, if nothing else speaks for it.
/// `Best: 1 3 0 99` has 9/16.
const COVERAGE_AT_USUAL_SIZE: f64 = 0.5;

/// A list of any other size must have nearly every column, as `Small: 1 0 3 2` has.
const COVERAGE_AT_OTHER_SIZE: f64 = 0.99;

/// What the placements of the main layout are like. It is learnt from the first of them.
#[derive(Default)]
pub struct Pattern {
    /// The usual size.
    pub n: usize,
    pub form: Form,
    pub origin: Origin,
    pub usual: UsualAffixes,
    /// Whether a list has a line for each queen.
    pub is_downwards: bool,
}

impl Pattern {
    /// Whether `candidate`, which is still numbered as in the file, is a placement.
    #[inline]
    pub fn is_placement(&self, text: &str, candidate: &Placement) -> bool {
        // Where the usual size is 2, a candidate of 2 is not tiny.
        let is_tiny = candidate.n < MIN_LIST.min(self.n);
        // The special cases come first. A lone number would also pass `counts_up`.
        match candidate.form {
            Form::Board => self.is_board(candidate),
            Form::Pairs | Form::Chess if is_tiny => self.is_tiny_list_of_squares(text, candidate),
            Form::Columns | Form::Digits if is_tiny => {
                self.is_tiny_list_of_columns(text, candidate)
            }
            Form::Columns | Form::Digits | Form::Pairs if counts_up(candidate) => {
                self.is_list_that_counts_up(text, candidate)
            }
            Form::Digits if candidate.n != self.n => self.is_digits_of_other_size(text, candidate),
            Form::Columns | Form::Digits | Form::Pairs | Form::Chess => {
                self.is_list(text, candidate)
            }
        }
    }

    /// Any drawing that is wide enough is a board. One row alone must have the usual width and a
    /// queen: at n = 4, `.Q..` is a board that is cut off, and `....` is decoration.
    #[inline]
    fn is_board(&self, candidate: &Placement) -> bool {
        if candidate.n < MIN_SIZE.min(self.n) {
            return false;
        }
        if candidate.wrong_shape == Some(WrongShape::Height(1)) {
            return candidate.n == self.n && !candidate.queens.is_empty();
        }
        true
    }

    /// `(0,1) (1,3)` is a list that is cut off, if it is written as the others are. One square
    /// alone must also have a prefix to be known by.
    fn is_tiny_list_of_squares(&self, text: &str, candidate: &Placement) -> bool {
        let has_two_squares_or_a_prefix = candidate.n > 1 || !self.usual.affixes.prefix.is_empty();
        has_two_squares_or_a_prefix
            && is_near_board(candidate, self.n)
            && self.has_usual_affixes(text, candidate)
    }

    /// `1` and `3` on two lines are a list that is cut off, where lists go downwards. On one line,
    /// `1 3` is left for doubts.rs.
    fn is_tiny_list_of_columns(&self, text: &str, candidate: &Placement) -> bool {
        candidate.n == 2
            && self.is_downwards
            && is_near_board(candidate, self.n)
            && self.has_usual_affixes(text, candidate)
    }

    /// `0 1 2 3` is a placement, unless it heads a table whose rows have another prefix.
    fn is_list_that_counts_up(&self, text: &str, candidate: &Placement) -> bool {
        let affixes = Affixes::of(text, candidate);
        let usual = &self.usual.affixes;
        affixes.are_like(usual) || (candidate.n == self.n && affixes.end_with(usual))
    }

    /// Among lists such as `135024`, `13502` lacks a digit, and `1302` is a solution of another
    /// size. `724` is a total.
    fn is_digits_of_other_size(&self, text: &str, candidate: &Placement) -> bool {
        if self.is_at_most_one_too_short(candidate) && self.has_usual_affixes(text, candidate) {
            return true;
        }
        candidate.n >= MIN_SIZE && Likeness::of(candidate, self.origin).is_valid
    }

    /// A list needs one of three things. At n = 4, among lists such as `[1, 3, 0, 2]`:
    /// - enough numbers, all near the board: `Last: 1, 1, 1`
    /// - the usual prefix and suffix: `[70, 80, 90]`
    /// - enough different columns: `Best: 1, 3, 0, 99`
    #[inline]
    fn is_list(&self, text: &str, candidate: &Placement) -> bool {
        if self.is_at_most_one_too_short(candidate)
            && is_near_board(candidate, self.n.max(candidate.n))
        {
            return true;
        }
        self.has_usual_affixes(text, candidate) || self.has_enough_coverage(candidate)
    }

    fn is_at_most_one_too_short(&self, candidate: &Placement) -> bool {
        candidate.n + 1 >= self.n
    }

    fn has_usual_affixes(&self, text: &str, candidate: &Placement) -> bool {
        let affixes = Affixes::of(text, candidate);
        let usual = &self.usual.affixes;
        // The only whole placement may itself stand after a prompt, as in `Size? [1, 3, 0, 2]`.
        // Then it is the usual prefix that has more text before it.
        affixes.are_like(usual) || (self.usual.are_from_one_placement && usual.end_with(&affixes))
    }

    fn has_enough_coverage(&self, candidate: &Placement) -> bool {
        let limit =
            if candidate.n == self.n { COVERAGE_AT_USUAL_SIZE } else { COVERAGE_AT_OTHER_SIZE };
        candidate.n >= MIN_SIZE && Likeness::of(candidate, self.origin).coverage > limit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::layout::Syntax;
    use crate::reader::testing::{boards, columns, last_candidate, pairs};

    /// Returns a test of the last candidate in a text, for a file whose placements are like `model`.
    fn among(syntax: Syntax, model: &str) -> impl Fn(&str) -> bool {
        let candidate = last_candidate(&syntax, model);
        let usual =
            UsualAffixes { affixes: Affixes::of(model, &candidate), are_from_one_placement: false };
        let is_downwards = syntax.is_downwards();
        let pattern = Pattern { n: candidate.n, usual, is_downwards, ..Pattern::default() };
        move |text| pattern.is_placement(text, &last_candidate(&syntax, text))
    }

    #[test]
    fn one_row_is_a_board_if_it_has_the_usual_width_and_a_queen() {
        let is_placement = among(boards(), ".Q..\n...Q\nQ...\n..Q.");
        assert!(is_placement(".Q.."));
        assert!(!is_placement("...."));
        assert!(!is_placement(".Q..."));
    }

    #[test]
    fn two_squares_are_a_list_if_they_are_written_as_the_others_are() {
        let is_placement = among(pairs(), "(0,1) (1,3) (2,0) (3,2)");
        assert!(is_placement("(0,1) (1,3)"));
        assert!(!is_placement("(0,1) (1,3) clash"));
    }

    #[test]
    fn two_columns_are_a_list_only_downwards() {
        assert!(among(columns("\n"), "1\n3\n0\n2")("1\n3"));
        assert!(!among(columns(" "), "1 3 0 2")("1 3"));
    }

    #[test]
    fn the_heading_of_a_table_is_no_list() {
        assert!(among(columns(" "), "1 3 0 2")("0 1 2 3"));
        assert!(!among(columns(" "), "column: 1 3 0 2")("row: 0 1 2 3"));
    }

    #[test]
    fn a_total_is_no_list_of_digits() {
        let is_placement = among(columns(""), "135024");
        assert!(is_placement("13502"));
        assert!(is_placement("1302"));
        assert!(!is_placement("724"));
    }

    #[test]
    fn a_list_needs_small_numbers_or_the_usual_affixes_or_coverage() {
        let is_placement = among(columns(","), "[1, 3, 0, 2]");
        assert!(is_placement("Last: 1, 1, 1"));
        assert!(is_placement("[70, 80, 90]"));
        assert!(is_placement("Best: 1, 3, 0, 99"));
        assert!(!is_placement("Times: 1, 3, 50, 99"));
    }

    #[test]
    fn a_list_of_another_size_needs_every_column() {
        let is_placement = among(columns(" "), "1 3 5 0 2 4");
        assert!(is_placement("Small: 1 0 3 2"));
        assert!(!is_placement("Small: 1 0 3 3"));
    }
}
