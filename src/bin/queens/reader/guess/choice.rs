//! Reads a sample with every layout that it suggests, and takes the best.

use super::board_layouts::{boards_to_try, lacks_evidence, leniency};
use super::list_layouts::lists_to_try;
use super::score::Fit;
use crate::reader::found::{Overrides, Placement};
use crate::reader::layout::{Layout, Syntax};
use crate::reader::mask::{Mask, masks_to_try};

/// The numbers that start the lines can be read as rows, or be hidden. They are rows if the first
/// reading has this share of the second's score. Rows with a gap, `1 2 4 5`, reach about a sixth.
/// Line numbers such as `21 22 23 24` reach almost nothing.
const MIN_SHARE_OF_SCORE_WITH_ROWS: f64 = 0.1;

/// A layout, and how well it explains a sample.
#[derive(Clone)]
pub struct Choice {
    pub layout: Layout,
    pub fit: Fit,
}

/// Says whether a syntax may be chosen, given the masked sample and the candidates that it found there.
pub type SyntaxTest<'a> = &'a dyn Fn(&Syntax, &str, &[Placement]) -> bool;

/// Returns the choice with the higher score. Of two equals it returns the `earlier`. Simple layouts
/// are tried first.
pub fn better(earlier: Option<Choice>, later: Option<Choice>) -> Option<Choice> {
    match (earlier, later) {
        (Some(earlier), Some(later)) if later.fit.score > earlier.fit.score => Some(later),
        (earlier, later) => earlier.or(later),
    }
}

/// Returns the allowed layout whose candidates look most like queens.
pub fn choose(sample: &str, given: &Overrides, is_allowed: SyntaxTest) -> Option<Choice> {
    let choices = scored_layouts(sample, given, is_allowed);
    let mut best = None;
    for choice in &choices {
        if !choices.iter().any(|other| gives_way_to(choice, other)) {
            best = better(best, Some(choice.clone()));
        }
    }
    best
}

/// Returns each allowed layout that finds something like a placement in `sample`.
fn scored_layouts(sample: &str, given: &Overrides, is_allowed: SyntaxTest) -> Vec<Choice> {
    let mut choices = Vec::new();
    for mask in masks_to_try(sample, given.n) {
        let text = mask.apply(sample, given.n);
        for syntax in syntaxes_to_try(&mask, &text, given) {
            let candidates = syntax.find(&text, given.n);
            if let Syntax::Boards(boards) = &syntax
                && lacks_evidence(boards, &candidates)
            {
                continue;
            }
            let fit = Fit::of(&text, &candidates, given);
            if fit.score > 0.0 && is_allowed(&syntax, &text, &candidates) {
                choices.push(Choice { layout: Layout { mask: mask.clone(), syntax }, fit });
            }
        }
    }
    choices
}

/// Returns the ways to read `text`, to which `mask` was applied. Lists come first.
fn syntaxes_to_try(mask: &Mask, text: &str, given: &Overrides) -> Vec<Syntax> {
    let mut syntaxes: Vec<Syntax> = lists_to_try(text).into_iter().map(Syntax::Lists).collect();
    // The answer of a puzzle is a list. The blanks before it would make a picture of its brackets.
    if *mask != Mask::AllButAnswers {
        for boards in boards_to_try(text, given) {
            syntaxes.push(Syntax::Boards(Box::new(boards)));
        }
    }
    syntaxes
}

/// Whether `other` must be preferred to `choice`, even if its score is lower.
fn gives_way_to(choice: &Choice, other: &Choice) -> bool {
    is_needlessly_lenient(choice, other) || hides_the_row_numbers(choice, other)
}

/// A lenient layout would pass a board with a damaged row, such as `.Q.` among rows of 4. It is not
/// needed if `other` is stricter and sees the same queens.
fn is_needlessly_lenient(choice: &Choice, other: &Choice) -> bool {
    let Syntax::Boards(boards) = &choice.layout.syntax else { return false };
    let Syntax::Boards(other_boards) = &other.layout.syntax else { return false };
    leniency(boards) > leniency(other_boards) && sees_same_queens(&choice.fit, &other.fit)
}

/// Whether `choice` hides the numbers that `other` reads as rows. It would take `Queen 2: 0` above
/// `Queen 4: 3` for two neighbouring rows, and so move a queen.
fn hides_the_row_numbers(choice: &Choice, other: &Choice) -> bool {
    let Syntax::Lists(lists) = &choice.layout.syntax else { return false };
    let Syntax::Lists(other_lists) = &other.layout.syntax else { return false };
    let hides_a_number_on_each_line = choice.layout.mask == Mask::Ordinals
        && lists.separator.ends_line
        && lists.within_square.is_none();
    let reads_a_square_on_each_line =
        other_lists.separator.ends_line && other_lists.within_square.is_some();
    hides_a_number_on_each_line
        && reads_a_square_on_each_line
        && other.fit.n.abs_diff(choice.fit.n) <= 1
        && other.fit.score >= MIN_SHARE_OF_SCORE_WITH_ROWS * choice.fit.score
}

/// The damage may hide one queen from the strict layout, or show it one more column.
fn sees_same_queens(lenient: &Fit, strict: &Fit) -> bool {
    let has_same_size = strict.n == lenient.n || strict.n == lenient.n + 1;
    has_same_size && (strict.has_solution || strict.queens.abs_diff(lenient.queens) <= 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_read_leniently(sample: &str) -> bool {
        let choice = choose(sample, &Overrides::default(), &|_, _, _| true).unwrap();
        matches!(choice.layout.syntax, Syntax::Boards(boards) if leniency(&boards) > 0)
    }

    #[test]
    fn the_numbers_of_rows_are_not_hidden_but_those_of_lines_are() {
        let hides_numbers = |sample| {
            let choice = choose(sample, &Overrides::default(), &|_, _, _| true).unwrap();
            choice.layout.mask == Mask::Ordinals
        };
        assert!(!hides_numbers("Queen 1: 1\nQueen 2: 3\nQueen 4: 0\nQueen 5: 2\n"));
        assert!(hides_numbers("21: 1\n22: 3\n23: 0\n24: 2\n"));
    }

    #[test]
    fn a_lenient_layout_gives_way_where_a_strict_one_sees_the_queens() {
        assert!(!is_read_leniently(".Q.\n...Q\nQ...\n..Q.\n"));
        assert!(is_read_leniently(" Q\n   Q\nQ\n  Q\n"));
    }
}
