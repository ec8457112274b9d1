//! Searches the text that the known layouts leave for one more layout.

use anyhow::Result;

use super::samples::Sampler;
use crate::reader::affixes::Affixes;
use crate::reader::cells::Symbol;
use crate::reader::found::{Form, Overrides, Placement};
use crate::reader::layout::{Layout, Syntax};
use crate::reader::likeness::{Likeness, MIN_LIST, counts_up};
use crate::reader::origin::Origin;
use crate::reader::second_placements::is_second_placement;

/// One number on each line is a list only above this coverage. Below it, it is a column of other numbers.
const MIN_COVERAGE_DOWNWARDS: f64 = 0.7;

/// Returns a layout for what the placements in `taken` leave of `text`, if that has more placements.
/// The main layout has placements of these `sizes`. `has_boards` says whether a known layout reads
/// boards.
pub fn find_second_layout(
    sampler: &mut Sampler,
    text: &str,
    taken: &[&Placement],
    sizes: &[usize],
    given: &Overrides,
    has_boards: bool,
) -> Result<Option<Layout>> {
    // The symbols that the user gave are those of the first layout that reads boards.
    let mut given = given.clone();
    if has_boards {
        given.queen = None;
        given.empty = None;
    }
    let is_allowed = |syntax: &Syntax, text: &str, candidates: &[Placement]| {
        if given.queen.is_none() && has_list_punctuation_as_queen(syntax) {
            return false;
        }
        is_second_layout(syntax, text, candidates, sizes)
    };
    let counts_before = sampler.shape_counts.clone();
    let Some(choice) = sampler.best_layout(text, taken, &given, &is_allowed)? else {
        return Ok(None);
    };
    // The sampler skips lines of a shape that it has often tried. These lines may need yet another
    // layout, so their counts are put back. The bytes that were sampled still count, to limit the time.
    sampler.shape_counts = counts_before;
    Ok(Some(choice.layout))
}

/// Whether `syntax` reads boards whose queen is one bracket or a comma. Damaged lists such as
/// `[1, None, 0, 2]` would be the rows of such a board, with commas for the empty squares.
fn has_list_punctuation_as_queen(syntax: &Syntax) -> bool {
    let Syntax::Boards(boards) = syntax else { return false };
    let Symbol::Text(queen) = &boards.queen else { return false };
    ["[", "]", "(", ")", "{", "}", ","].contains(&queen.as_str())
}

/// Whether at least half of the `candidates` that `syntax` found are placements. A log of a search, such
/// as `1 3 0`, `1 3 0 2`, `2 0 3`, has candidates of every length, and is no second layout.
fn is_second_layout(
    syntax: &Syntax,
    text: &str,
    candidates: &[Placement],
    sizes: &[usize],
) -> bool {
    if matches!(syntax, Syntax::Lists(lists) if lists.may_hold_many) {
        return false;
    }
    let mut placements = 0;
    let mut others = 0;
    for candidate in candidates {
        if is_second_placement(text, candidate, sizes) && !is_other_numbers(syntax, text, candidate)
        {
            placements += 1;
        } else if candidate.n >= MIN_LIST && !counts_up(candidate) {
            others += 1;
        }
    }
    placements > 0 && placements >= others
}

/// Numbers that are no list often stand one on each line, or have n digits: the year in
/// `Lab 3, 2021` is no list of four.
fn is_other_numbers(syntax: &Syntax, text: &str, candidate: &Placement) -> bool {
    let likeness =
        || Likeness::of(candidate, Origin::of(std::slice::from_ref(candidate), candidate.n, None));
    if syntax.is_downwards() {
        return likeness().coverage <= MIN_COVERAGE_DOWNWARDS;
    }
    candidate.form == Form::Digits
        && !likeness().is_valid
        && !Affixes::of(text, candidate).are_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::testing::columns;

    fn is_layout(separator: &str, text: &str) -> bool {
        let syntax = columns(separator);
        is_second_layout(&syntax, text, &syntax.find(text, None), &[4])
    }

    #[test]
    fn a_log_is_no_second_layout() {
        assert!(is_layout(" ", "1 3 0 2\n2 0 3"));
        assert!(!is_layout(" ", "1 3 0\n1 3 0 2\n2 0 3"));
    }

    #[test]
    fn a_year_and_a_column_of_numbers_are_no_second_layout() {
        assert!(is_layout("", "2021"));
        assert!(!is_layout("", "Lab 3, 2021"));
        assert!(is_layout("\n", "1\n3\n0\n0"));
        assert!(!is_layout("\n", "1\n0\n0\n1"));
    }
}
