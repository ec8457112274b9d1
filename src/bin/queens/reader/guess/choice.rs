//! Tries every layout on a sample.

use super::score::Fit;
use crate::reader::boards::Boards;
use crate::reader::found::{Overrides, Placement};
use crate::reader::layout::{Layout, Syntax};
use crate::reader::lists::Lists;
use crate::reader::mask::Mask;

/// The layout whose own output looks most like queens, of those that `is_allowed` lets by.
pub fn choose(
    sample: &str,
    given: &Overrides,
    is_allowed: impl Fn(&Syntax, &str, &[Placement]) -> bool,
) -> Option<(Layout, Fit)> {
    let mut scored = Vec::new();
    for mask in Mask::candidates(sample, given.n) {
        let text = mask.apply(sample, given.n);
        let lists = Lists::candidates(&text).into_iter().map(Syntax::Lists);
        let boards = Boards::candidates(&text, given)
            .into_iter()
            .map(|boards| Syntax::Boards(boards.into()));
        for syntax in lists.chain(boards) {
            let found = syntax.find(&text, given.n);
            let fit = Fit::of(&text, &found, given);
            let is_called_for =
                !matches!(&syntax, Syntax::Boards(boards) if !boards.is_called_for(&found));
            if fit.score > 0.0 && is_called_for && is_allowed(&syntax, &text, &found) {
                scored.push((Layout { mask: mask.clone(), syntax }, fit));
            }
        }
    }
    // A lenient layout would pass a damaged board, so it yields to a strict one that sees those queens.
    let is_lenient = |layout: &Layout| match &layout.syntax {
        Syntax::Boards(boards) => Some(boards.is_lenient()),
        Syntax::Lists(_) => None,
    };
    let yields = |(layout, fit): &(Layout, Fit)| {
        let sees_them = |(other, own): &(Layout, Fit)| {
            let has_them = own.has_solution || own.queens.abs_diff(fit.queens) <= 1;
            is_lenient(other) == Some(false) && (fit.n..fit.n + 2).contains(&own.n) && has_them
        };
        is_lenient(layout) == Some(true) && scored.iter().any(sees_them)
    };
    // Of equals, the first and plainest wins.
    scored
        .iter()
        .filter(|choice| !yields(choice))
        .rev()
        .max_by(|a, b| a.1.score.total_cmp(&b.1.score))
        .cloned()
}
