//! An *item* is a number or a cell in the text. Items make a *sequence* if the same
//! separator stands between each two.
//!
//! ```text
//!   Size? [1, 3, 0, 2]      a sequence: items 1 3 0 2, separator `,`, prefix `Size? [`, suffix `]`
//! ```

use std::ops::Range;

use super::shape::Separator;

/// A part of the text, and what it says. A sequence can be an item too: a row is an item of a board.
#[derive(Clone, Copy)]
pub struct Item<T> {
    pub start: u32,
    pub end: u32,
    pub value: T,
}

impl<T> Item<T> {
    pub fn new(span: Range<usize>, value: T) -> Self {
        Self { start: span.start as u32, end: span.end as u32, value }
    }

    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Returns the bytes from the start of the first item to the end of the last.
pub fn span<T>(sequence: &[Item<T>]) -> Range<usize> {
    sequence[0].start as usize..sequence[sequence.len() - 1].end as usize
}

#[inline]
fn between<'a, T>(text: &'a str, one: &Item<T>, next: &Item<T>) -> &'a [u8] {
    &text.as_bytes()[one.end as usize..next.start as usize]
}

/// Returns the text between each item and the next.
pub fn gaps<'a, T>(text: &'a str, items: &[Item<T>]) -> impl Iterator<Item = &'a [u8]> {
    items.windows(2).map(move |pair| between(text, &pair[0], &pair[1]))
}

/// Calls `each` with every sequence of `items` that have `separator` between them. A sequence may
/// have one item.
#[inline]
pub fn for_each_sequence<T>(
    text: &str,
    items: &[Item<T>],
    separator: Separator,
    mut each: impl FnMut(&[Item<T>]),
) {
    // Most gaps have exactly the bytes of the last separator, so their shape is not needed.
    let mut last_separator: Option<&[u8]> = None;
    let are_joined = |one: &Item<T>, next: &Item<T>| {
        if one.end == next.start {
            return separator == Separator::default();
        }
        let gap = between(text, one, next);
        if last_separator.is_some_and(|last| last.iter().eq(gap)) {
            return true;
        }
        if Separator::of(gap) != separator {
            return false;
        }
        last_separator = Some(gap);
        true
    };
    items.chunk_by(are_joined).for_each(&mut each);
}
