//! Scores what a layout found.

use crate::reader::affixes::Affixes;
use crate::reader::commonest::commonest;
use crate::reader::found::{Form, Overrides, Placement};
use crate::reader::likeness::{Likeness, counts_up, is_near};
use crate::reader::lines::words;
use crate::reader::origin::Origin;

/// Any text has a few small numbers or signs, so a placement below this size needs more evidence.
pub const MIN_SIZE: usize = 4;

/// `1 3 2` alone on its line, or `[1, 3, 2]` after any label.
pub fn stands_apart(text: &str, list: &Placement) -> bool {
    let affixes = Affixes::of(text, list);
    affixes == Affixes::default() || affixes.are_square_brackets()
}

/// Whether a run of size 2 or 3 is a placement. Such a size must be given, and the run must have
/// a place of its own.
pub fn is_small_placement(text: &str, run: &Placement, given: &Overrides) -> bool {
    if run.n < 2 || !matches!(given.n, Some(2 | 3)) {
        return false;
    }
    if run.form != Form::Board {
        return stands_apart(text, run);
    }
    let has_given_symbols = given.queen.is_some() || given.empty.is_some();
    let is_other_text = !has_given_symbols && has_word_or_hole(&text[run.span.clone()]);
    !is_other_text && Affixes::of(text, run).are_only_a_frame()
}

/// Two lines such as `No`, or such as `0 2 ? ?`, are no board of two rows. `QX` or `oX` may be a row.
pub fn has_word_or_hole(text: &str) -> bool {
    let is_row_of_letters = |word: &str| word.chars().all(|letter| "QXOqxo".contains(letter));
    text.contains('?') || !words(text).all(is_row_of_letters)
}

/// The size that best explains what a layout found.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub n: usize,
    pub score: f64,
    pub has_solution: bool,
    pub queens: usize,
}

impl Fit {
    /// Validity doubles a placement's score and no more, so a file of wrong boards is still read as boards.
    pub fn of(text: &str, found: &[Placement], given: &Overrides) -> Self {
        let is_sized = |placement: &&Placement| {
            placement.n >= MIN_SIZE || is_small_placement(text, placement, given)
        };
        let mut best = Self::default();
        for (n, count) in commonest(found.iter().filter(is_sized).map(|placement| placement.n), 3) {
            let origin = Origin::of(found, n, given.base);
            let mut fit = Self { n, ..Self::default() };
            for placement in found.iter().filter(|placement| placement.n == n) {
                let is_vast = placement.queens.len() >= 100
                    || placement.span.len() > 4096 && placement.queens.len() >= 3;
                let Likeness { share, is_valid, items } = Likeness::of(placement, origin, is_vast);
                let least = if is_near(placement, n) { 1e-4 } else { 0.0 };
                let factor = match placement.form {
                    _ if is_valid => 2.0,
                    // One figure such as 14200 is more likely a total than wrong digits.
                    Form::Digits
                        if count == 1
                            && given.n.map_or(!stands_apart(text, placement), |size| size != n) =>
                    {
                        0.0
                    }
                    _ if counts_up(placement) => 0.01,
                    _ => 1.0,
                };
                fit.score += items as f64 * share.powi(3).max(least) * factor;
                fit.has_solution |= is_valid;
                fit.queens += placement.queens.len();
            }
            fit.score *= if given.n == Some(n) { 2.0 } else { 1.0 };
            best = if fit.score > best.score { fit } else { best };
        }
        best
    }
}
