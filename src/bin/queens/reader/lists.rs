//! Placements that are written with numbers: a column for each row, or a square for each queen.

use super::found::{Form, Placement, Spot};
use super::items::{Item, runs, span};
use super::numbers::{Lexer, NOT_WHOLE};
use super::shape::Separator;

#[derive(Clone, Copy, PartialEq)]
pub struct Lists {
    pub lexer: Lexer,
    /// What stands between a square's row and its column, if the items are squares.
    pub inner: Option<Separator>,
    pub separator: Separator,
    /// Whether one run holds many placements, with nothing to part them.
    pub run_together: bool,
}

impl Lists {
    /// Every run, in the file's own numbering.
    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        let items = self.lexer.items(text);
        let mut found = Vec::new();
        let Some(inner) = self.inner else {
            let form = if self.lexer == Lexer::Digits { Form::Digits } else { Form::Columns };
            runs(text, &items, self.separator, |run| {
                for list in run.chunks(self.size(run, n, |&column| column)) {
                    let queens =
                        (0..).zip(list).map(|(row, item)| Spot { row, column: item.value });
                    found.push(placement(text, list, form, queens.collect()));
                }
            });
            return found;
        };
        runs(text, &squares(text, &items, inner), self.separator, |run| {
            for list in run.chunks(self.size(run, n, |spot| spot.row)) {
                let mut queens = Vec::from_iter(list.iter().map(|item| item.value));
                let is_chess = text.as_bytes()[list[0].start as usize].is_ascii_alphabetic();
                for queen in queens.iter_mut().filter(|_| is_chess) {
                    *queen = Spot { row: list.len() as i32 - queen.column, column: queen.row - 1 };
                }
                queens.sort_unstable();
                found.push(placement(
                    text,
                    list,
                    if is_chess { Form::Chess } else { Form::Pairs },
                    queens,
                ));
            }
        });
        found
    }

    /// How many items each placement of `run` has. Its last number may be a total.
    fn size<T>(&self, run: &[Item<T>], n: Option<usize>, line: impl Fn(&T) -> i32) -> usize {
        let lines = || run[..run.len() - 1].iter().map(|item| line(&item.value));
        let spread = || Some(lines().max()?.abs_diff(lines().min()?) as usize + 1);
        let size = self.run_together.then(|| n.or_else(spread)).flatten();
        size.filter(|&size| size >= 4 && run.len() >= 2 * size - 1).unwrap_or(run.len())
    }
}

/// Each two items that have `inner` between them.
pub fn squares(text: &str, items: &[Item<i32>], inner: Separator) -> Vec<Item<Spot>> {
    let mut squares = Vec::new();
    runs(text, items, inner, |run| {
        for pair in run.chunks_exact(2) {
            squares.push(Item::new(span(pair), Spot { row: pair[0].value, column: pair[1].value }));
        }
    });
    squares
}

#[inline]
fn placement<T>(text: &str, list: &[Item<T>], form: Form, queens: Vec<Spot>) -> Placement {
    let span = span(list);
    let bad_entry =
        queens.iter().any(|queen| queen.row.min(queen.column) == NOT_WHOLE).then(|| {
            let text = &text[span.clone()];
            let flawed =
                Lexer::Numbers.items(text).into_iter().find(|item| item.value == NOT_WHOLE);
            flawed.map_or(text, |item| &text[item.start as usize..item.end as usize]).into()
        });
    Placement { span, bad_entry, form, n: list.len(), queens, ..Placement::default() }
}
