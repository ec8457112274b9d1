//! The layouts of lists to try.

use crate::reader::commonest::commonest;
use crate::reader::items::between;
use crate::reader::lists::{Lists, squares};
use crate::reader::markers::TAKEN;
use crate::reader::numbers::Lexer;
use crate::reader::shape::Separator;

impl Lists {
    /// Every layout that the commonest separators of `sample` suggest.
    pub fn candidates(sample: &str) -> Vec<Self> {
        let mut layouts = Vec::new();
        for lexer in [Lexer::Numbers, Lexer::Digits, Lexer::Coordinates] {
            let items = lexer.items(sample);
            let texts = || {
                items
                    .windows(2)
                    .map(|pair| between(sample, &pair[0], &pair[1]))
                    .filter(|text| !text.contains(&TAKEN))
            };
            let mut add = |inner, separator| {
                layouts.extend([false, true].map(|run_together| Self {
                    lexer,
                    inner,
                    separator,
                    run_together,
                }));
            };
            if lexer == Lexer::Digits {
                layouts.push(Self {
                    lexer,
                    inner: None,
                    separator: Separator::of(b""),
                    run_together: false,
                });
                continue;
            }
            // A number that ends a word, as in `row0` or `a2`, is no column.
            let free = texts().filter(|text| {
                lexer == Lexer::Numbers && !text.last().is_some_and(u8::is_ascii_alphabetic)
            });
            commonest(free.map(Separator::of), 3)
                .into_iter()
                .for_each(|(separator, _)| add(None, separator));
            for (inner, _) in
                commonest(texts().map(Separator::of).filter(|separator| !separator.ends_line), 3)
            {
                let squares = squares(sample, &items, inner);
                let texts = squares.windows(2).map(|pair| between(sample, &pair[0], &pair[1]));
                for (separator, _) in
                    commonest(texts.filter(|text| !text.contains(&TAKEN)).map(Separator::of), 2)
                {
                    add(Some(inner), separator);
                }
            }
        }
        layouts
    }
}
