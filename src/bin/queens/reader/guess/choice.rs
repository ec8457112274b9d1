//! Reads a sample with every layout that it suggests, and takes the best.

use super::board_layouts::{boards_to_try, is_lenient, lacks_evidence};
use super::list_layouts::lists_to_try;
use super::masks::masks_to_try;
use super::score::Fit;
use crate::reader::found::{Overrides, Placement};
use crate::reader::layout::{Layout, Syntax};

/// A layout, and how well it explains a sample.
#[derive(Clone)]
pub struct Choice {
    pub layout: Layout,
    pub fit: Fit,
}

/// Says whether a syntax may be chosen, given the masked sample and the runs that it found there.
pub type LayoutTest<'a> = &'a dyn Fn(&Syntax, &str, &[Placement]) -> bool;

/// Returns the choice with the higher score. Of two equals it returns the `earlier`. Simple layouts are tried first.
pub fn better(earlier: Option<Choice>, later: Option<Choice>) -> Option<Choice> {
    match (earlier, later) {
        (Some(earlier), Some(later)) if later.fit.score > earlier.fit.score => Some(later),
        (earlier, later) => earlier.or(later),
    }
}

/// Returns the allowed layout whose runs look most like queens.
pub fn choose(sample: &str, given: &Overrides, is_allowed: LayoutTest) -> Option<Choice> {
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
fn scored_layouts(sample: &str, given: &Overrides, is_allowed: LayoutTest) -> Vec<Choice> {
    let mut choices = Vec::new();
    for mask in masks_to_try(sample, given.n) {
        let text = mask.apply(sample, given.n);
        let lists = lists_to_try(&text).into_iter().map(Syntax::Lists);
        let boards = boards_to_try(&text, given).into_iter().map(Box::new).map(Syntax::Boards);
        for syntax in lists.chain(boards) {
            let runs = syntax.find(&text, given.n);
            if let Syntax::Boards(boards) = &syntax
                && lacks_evidence(boards, &runs)
            {
                continue;
            }
            let fit = Fit::of(&text, &runs, given);
            if fit.score > 0.0 && is_allowed(&syntax, &text, &runs) {
                choices.push(Choice { layout: Layout { mask: mask.clone(), syntax }, fit });
            }
        }
    }
    choices
}

/// A lenient layout would pass a board with a damaged row, such as `.Q.` among rows of 4. So it
/// gives way to a strict layout that sees the same queens, whatever their scores.
fn gives_way_to(choice: &Choice, other: &Choice) -> bool {
    match (&choice.layout.syntax, &other.layout.syntax) {
        (Syntax::Boards(boards), Syntax::Boards(other_boards)) => {
            is_lenient(boards)
                && !is_lenient(other_boards)
                && sees_same_queens(&choice.fit, &other.fit)
        }
        _ => false,
    }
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
        matches!(choice.layout.syntax, Syntax::Boards(boards) if is_lenient(&boards))
    }

    #[test]
    fn a_lenient_layout_gives_way_where_a_strict_one_sees_the_queens() {
        assert!(!is_read_leniently(".Q.\n...Q\nQ...\n..Q.\n"));
        assert!(is_read_leniently(" Q\n   Q\nQ\n  Q\n"));
    }
}
