//! Scores the candidates that a layout found in a sample.
//!
//! ```text
//!   score = the sum, over the candidates of one size, of   items * coverage^3 * weight
//! ```
//!
//! So the layout that explains the most numbers or cells as queens wins. A solution weighs twice
//! as much as a wrong placement and no more, so a file of wrong boards is still read as boards.

use crate::reader::affixes::Affixes;
use crate::reader::commonest::commonest;
use crate::reader::found::{Form, Overrides, Placement, WrongShape};
use crate::reader::likeness::{
    Likeness, MIN_SIZE, counts_up, has_right_shape, height_of_start, is_near_board,
};
use crate::reader::lines::words;
use crate::reader::origin::Origin;

/// How many of the commonest sizes are scored. Short candidates, such as dates, may outnumber the
/// placements.
const SIZES_TRIED: usize = 3;

/// Makes the score fall quickly: a candidate with half the coverage scores an eighth.
const COVERAGE_POWER: i32 = 3;

/// What `-1 -1 -1 -1` gets in place of its coverage of 0, so that it is read if there is nothing better.
const MIN_QUALITY_NEAR_BOARD: f64 = 1e-4;

const WEIGHT_OF_SOLUTION: f64 = 2.0;

/// For `1 2 3 4`, which has full coverage, but more often labels the columns of a board.
const WEIGHT_OF_COUNTING_UP: f64 = 0.01;

/// For the size that the user gave with `-n`.
const WEIGHT_OF_GIVEN_SIZE: f64 = 2.0;

/// A list with this many entries may be only the start of one that is longer than the sample.
const QUEENS_OF_HUGE_LIST: usize = 100;

/// A board of more bytes than this, and with this many queens, may be only the start of a huge one.
const BYTES_OF_HUGE_BOARD: usize = 4096;
const MIN_QUEENS_OF_HUGE_BOARD: usize = 3;

/// The size that best explains what a layout found.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// 0 if nothing looks like a placement.
    pub n: usize,
    pub score: f64,
    pub has_solution: bool,
    /// How many queens the candidates of this size have together.
    pub queens: usize,
}

impl Fit {
    pub fn of(text: &str, candidates: &[Placement], given: &Overrides) -> Self {
        let is_large_enough = |candidate: &&Placement| {
            candidate.n >= MIN_SIZE || is_small_placement(text, candidate, given)
        };
        let sizes = candidates.iter().filter(is_large_enough).map(|candidate| candidate.n);
        let mut best = Self::default();
        for (n, count) in commonest(sizes, SIZES_TRIED) {
            let fit = Self::of_size(text, candidates, n, count, given);
            if fit.score > best.score {
                best = fit;
            }
        }
        best
    }

    /// Scores the candidates of size `n`, of which `count` may be placements.
    fn of_size(
        text: &str,
        candidates: &[Placement],
        n: usize,
        count: usize,
        given: &Overrides,
    ) -> Self {
        let origin = Origin::of(candidates, n, given.base);
        let mut fit = Self { n, ..Self::default() };
        for candidate in candidates.iter().filter(|candidate| candidate.n == n) {
            let (likeness, height) = if may_be_cut_by_sample(candidate) {
                (Likeness::of_start(candidate, origin), height_of_start(candidate))
            } else {
                (Likeness::of(candidate, origin), n)
            };
            let weight = if likeness.is_valid {
                WEIGHT_OF_SOLUTION
            } else if count == 1 && is_likely_a_total(text, candidate, given) {
                0.0
            } else if counts_up(candidate) {
                WEIGHT_OF_COUNTING_UP
            } else {
                1.0
            };
            fit.score += items_explained(candidate, height) as f64
                * quality(candidate, likeness.coverage)
                * weight;
            fit.has_solution |= likeness.is_valid;
            fit.queens += candidate.queens.len();
        }
        if given.n == Some(n) {
            fit.score *= WEIGHT_OF_GIVEN_SIZE;
        }
        fit
    }
}

fn may_be_cut_by_sample(candidate: &Placement) -> bool {
    let queens = candidate.queens.len();
    queens >= QUEENS_OF_HUGE_LIST
        || (candidate.span.len() > BYTES_OF_HUGE_BOARD && queens >= MIN_QUEENS_OF_HUGE_BOARD)
}

/// Returns how many numbers or cells `candidate` explains. A board is expected to have `height` rows.
fn items_explained(candidate: &Placement, height: usize) -> usize {
    match candidate.form {
        Form::Board if has_right_shape(candidate, height) || is_most_of_a_board(candidate) => {
            height * candidate.n
        }
        Form::Board => 0,
        Form::Columns | Form::Digits => candidate.n,
        Form::Pairs | Form::Chess => 2 * candidate.n,
    }
}

/// Whether a drawing that is not square is a damaged board. If it lacks rows, as `.Q..` above
/// `...Q` does, it needs half of them and a queen. If a row has the wrong width, it needs three
/// quarters of its queens.
fn is_most_of_a_board(board: &Placement) -> bool {
    if board.n < MIN_SIZE {
        return false;
    }
    match board.wrong_shape {
        Some(WrongShape::Height(rows)) => 2 * rows >= board.n && !board.queens.is_empty(),
        Some(WrongShape::Width { .. } | WrongShape::Length(_)) | None => {
            4 * board.queens.len() >= 3 * board.n
        }
    }
}

/// Returns what each item of `candidate` is worth, from 0 to 1.
fn quality(candidate: &Placement, coverage: f64) -> f64 {
    let quality = coverage.powi(COVERAGE_POWER);
    if is_near_board(candidate, candidate.n) {
        quality.max(MIN_QUALITY_NEAR_BOARD)
    } else {
        quality
    }
}

/// A file's only long number, as in `Total: 14200`, is more likely a total than a wrong list of
/// digits. With no size given, it is a list if it stands apart. With a size, it must have that many
/// digits, and they must stand apart or be near the board: `Nodes: 2057` is no list of 4.
fn is_likely_a_total(text: &str, candidate: &Placement, given: &Overrides) -> bool {
    if candidate.form != Form::Digits {
        return false;
    }
    match given.n {
        Some(n) if candidate.n != n => true,
        Some(n) => !is_near_board(candidate, n) && !stands_apart(text, candidate),
        None => !stands_apart(text, candidate),
    }
}

/// `1 3 2` alone on its line, or `[1, 3, 2]` after any label.
fn stands_apart(text: &str, list: &Placement) -> bool {
    let affixes = Affixes::of(text, list);
    affixes.are_empty() || affixes.are_square_brackets()
}

/// Whether a candidate of size 2 or 3 is a placement. The user must give such a size, and the
/// candidate must not be part of other text, as it is in `Tried 1 3 2 first`.
fn is_small_placement(text: &str, candidate: &Placement, given: &Overrides) -> bool {
    if candidate.n < 2 || !matches!(given.n, Some(2 | 3)) {
        return false;
    }
    if candidate.form != Form::Board {
        return stands_apart(text, candidate);
    }
    let has_given_symbols = given.queen.is_some() || given.empty.is_some();
    let is_other_text = !has_given_symbols && has_word_or_hole(&text[candidate.span.clone()]);
    !is_other_text && Affixes::of(text, candidate).are_only_a_frame()
}

/// Two lines such as `No`, or such as `0 2 ? ?`, are no board of two rows. `QX` or `oX` may be a row.
fn has_word_or_hole(text: &str) -> bool {
    let is_row_of_letters = |word: &str| word.chars().all(|letter| "QXOqxo".contains(letter));
    text.contains('?') || !words(text).all(is_row_of_letters)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::layout::Syntax;
    use crate::reader::testing::{boards, columns};

    fn score(syntax: Syntax, text: &str, n: Option<usize>) -> f64 {
        Fit::of(text, &syntax.find(text, n), &Overrides { n, ..Overrides::default() }).score
    }

    #[test]
    fn a_score_is_items_times_quality_times_weight() {
        for (text, expected) in [
            ("1 0 3 2", 4.0),
            ("1 3 0 2", 8.0),
            ("1 1 0 0", 0.5),
            ("1 2 3 4", 0.04),
            ("-1 -1 -1 -1", 0.0004),
            ("70 80 90 99", 0.0),
        ] {
            assert_eq!(score(columns(" "), text, None), expected, "{text}");
        }
        assert_eq!(score(columns(" "), "1 3 0 2", Some(4)), 16.0);
    }

    #[test]
    fn one_long_number_is_a_total() {
        assert_eq!(score(columns(""), "Total: 14200", None), 0.0);
        assert!(score(columns(""), "Total: 14200", Some(5)) > 0.0);
        assert!(score(columns(""), "14200", None) > 0.0);
        assert_eq!(score(columns(""), "Nodes: 2057", Some(4)), 0.0);
    }

    #[test]
    fn a_damaged_board_scores_if_most_of_it_is_there() {
        assert!(score(boards(), ".Q..\n...Q", None) > 0.0);
        assert_eq!(score(boards(), ".Q...\n...Q.", None), 0.0);
        assert!(score(boards(), ".Q.\n...Q\nQ...\n....", None) > 0.0);
        assert_eq!(score(boards(), ".Q.\n...Q\n....\n....", None), 0.0);
    }

    #[test]
    fn a_small_size_must_be_given_and_stand_apart() {
        assert!(score(columns(" "), "1 3 2", Some(3)) > 0.0);
        assert_eq!(score(columns(" "), "1 3 2", None), 0.0);
        assert_eq!(score(columns(" "), "Tried 1 3 2 first", Some(3)), 0.0);
    }

    #[test]
    fn words_and_holes_are_no_small_board() {
        assert!(has_word_or_hole("No\nNo") && has_word_or_hole("0 2 ? ?"));
        assert!(!has_word_or_hole("QX\noX"));
    }

    #[test]
    fn a_long_list_may_be_the_start_of_a_longer_one() {
        let start = |length: usize| Placement::of_columns((0..length as i32).map(|row| 2 * row));
        let has_solution =
            |length| Fit::of("", &[start(length)], &Overrides::default()).has_solution;
        assert!(has_solution(100));
        assert!(!has_solution(99));
    }
}
