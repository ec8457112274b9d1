//! A file may show placements in a second layout, such as a list under each board. This decides
//! which candidates of such a layout are placements, and which of those only show their neighbour again.

use super::affixes::Affixes;
use super::found::{Form, Placement, Spot};
use super::likeness::{MIN_SIZE, counts_up, is_near_board};

/// A placement of any layout.
pub struct Found {
    pub placement: Placement,
    /// Whether it only shows the placement before or after it in a second layout.
    pub is_shown_again: bool,
}

/// Whether a candidate of a second layout is a placement. The main layout has placements of these
/// `sizes`.
pub fn is_second_placement(text: &str, candidate: &Placement, sizes: &[usize]) -> bool {
    let has_known_size = sizes.contains(&candidate.n);
    match candidate.form {
        Form::Board if candidate.n < MIN_SIZE => false,
        Form::Board if has_known_size => has_about_n_queens(candidate),
        // The frame `+---+---+---+---+---+---+` has 25 signs, but is no board of 5 with 7 queens.
        Form::Board => candidate.wrong_shape.is_none() && candidate.queens.len() == candidate.n,
        Form::Columns | Form::Pairs | Form::Chess | Form::Digits => {
            has_known_size
                && is_near_board(candidate, candidate.n)
                && !is_column_labels(text, candidate)
        }
    }
}

/// More than half of n, and less than twice n.
fn has_about_n_queens(board: &Placement) -> bool {
    let queens = board.queens.len();
    2 * queens > board.n && queens < 2 * board.n
}

/// `0 1 2 3` labels the columns of a board. `[0, 1, 2, 3]` is a list.
fn is_column_labels(text: &str, candidate: &Placement) -> bool {
    counts_up(candidate) && !Affixes::of(text, candidate).prefix.ends_with(b"[")
}

/// Returns `found` and `seconds` together, in the order of the text. Each of `found` can be shown
/// again by only one of `seconds`.
pub fn merge(found: Vec<Found>, seconds: Vec<Placement>) -> Vec<Found> {
    let originals: Vec<&Placement> =
        found.iter().filter(|one| !one.is_shown_again).map(|one| &one.placement).collect();
    let mut merged = Vec::with_capacity(found.len() + seconds.len());
    let mut first_unmatched = 0;
    let can_match = !are_in_separate_parts(&originals, &seconds);
    for placement in seconds {
        let next = originals.partition_point(|original| original.span.start < placement.span.start);
        let previous = next.saturating_sub(1);
        let mut neighbours = previous.max(first_unmatched)..originals.len().min(next + 1);
        let is_same = |&index: &usize| is_same_placement(originals[index], &placement);
        let matched = if can_match { neighbours.find(is_same) } else { None };
        if let Some(index) = matched {
            first_unmatched = index + 1;
        }
        merged.push(Found { placement, is_shown_again: matched.is_some() });
    }
    merged.extend(found);
    merged.sort_by_key(|one| one.placement.span.start);
    merged
}

/// Whether several placements of one layout come first, and then several of the other. Where a file
/// has all its lists and then all its boards, the first board does not belong to the last list.
fn are_in_separate_parts(originals: &[&Placement], seconds: &[Placement]) -> bool {
    let ([first, .., last], [first_second, .., last_second]) = (originals, seconds) else {
        return false;
    };
    last.span.end <= first_second.span.start || last_second.span.end <= first.span.start
}

/// A list may give the row of each column, so `2 0 3 1` may show the board of `1 3 0 2`. Chess
/// squares may count the rows from the top.
fn is_same_placement(one: &Placement, other: &Placement) -> bool {
    if one.n != other.n || one.wrong_shape != other.wrong_shape {
        return false;
    }
    let is_same_after = |change: &dyn Fn(Spot) -> Spot| {
        let mut changed: Vec<Spot> = other.queens.iter().copied().map(change).collect();
        changed.sort_unstable();
        changed == one.queens
    };
    let upside_down = |spot: Spot| Spot { row: one.n as i32 - 1 - spot.row, ..spot };
    let is_chess = one.form == Form::Chess || other.form == Form::Chess;
    one.queens == other.queens
        || is_same_after(&Spot::transposed)
        || (is_chess && is_same_after(&upside_down))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::testing::{boards, columns, last_candidate};

    #[test]
    fn column_labels_are_no_placement() {
        let is_placement =
            |text| is_second_placement(text, &last_candidate(&columns(","), text), &[4]);
        assert!(is_placement("[0, 1, 2, 3]"));
        assert!(!is_placement("0, 1, 2, 3"));
    }

    #[test]
    fn a_board_of_a_new_size_needs_exactly_n_queens() {
        let text = ".Q..\n...Q\nQ...\n....";
        let board = last_candidate(&boards(), text);
        assert!(is_second_placement(text, &board, &[4]));
        assert!(!is_second_placement(text, &board, &[6]));
    }

    #[test]
    fn a_list_may_give_the_row_of_each_column() {
        let one = Placement::of_columns([1, 3, 0, 2]);
        assert!(is_same_placement(&one, &Placement::of_columns([2, 0, 3, 1])));
        assert!(!is_same_placement(&one, &Placement::of_columns([2, 0, 1, 3])));
    }
}
