//! Text to items, and items to runs.
//!
//! One print statement makes every item of a row, so the same text stands between each two.
//!
//! ```text
//!   Size? [1, 3, 0, 2]        items 1 3 0 2, separator `,`; `Size? [` and `]` are dress
//! ```

use std::ops::Range;

use super::shape::Separator;

/// A stretch of the text, and what it says. A run of items can be an item too.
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
}

/// From the first item's start to the last one's end.
pub fn span<T>(run: &[Item<T>]) -> Range<usize> {
    run[0].start as usize..run[run.len() - 1].end as usize
}

#[inline]
pub fn between<'a, T>(text: &'a str, one: &Item<T>, next: &Item<T>) -> &'a [u8] {
    &text.as_bytes()[one.end as usize..next.start as usize]
}

pub fn separators<T>(text: &str, items: &[Item<T>]) -> impl Iterator<Item = Separator> {
    items.windows(2).map(move |pair| Separator::of(between(text, &pair[0], &pair[1])))
}

/// Calls `each` with every run of `items` that have `separator` between them.
#[inline]
pub fn runs<T>(
    text: &str,
    items: &[Item<T>],
    separator: Separator,
    mut each: impl FnMut(&[Item<T>]),
) {
    // Most separators are the very bytes of the last one, and need no shape.
    let mut known = None;
    let is_joined = |one: &Item<T>, next: &Item<T>| {
        if one.end == next.start {
            return separator == Separator::default();
        }
        let bytes = between(text, one, next);
        if !known.is_some_and(|known: &[u8]| known.iter().eq(bytes)) {
            if Separator::of(bytes) != separator {
                return false;
            }
            known = Some(bytes);
        }
        true
    };
    items.chunk_by(is_joined).for_each(&mut each);
}
