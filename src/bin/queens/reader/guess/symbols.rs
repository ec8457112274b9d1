//! The symbols to try.

use crate::reader::cells::Symbol;
use crate::reader::commonest::commonest;

/// What may be the queen, and what may be an empty square: the commonest signs, and words.
pub fn symbols(sample: &str) -> (Vec<Symbol>, Vec<Symbol>) {
    let chars = || sample.char_indices().filter(|&(_, c)| !c.is_whitespace() && !c.is_control());
    let is_letter = |at: usize| sample.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
    let stands_out = |&(at, c): &(usize, char)| {
        !c.is_ascii_digit()
            && !(is_letter(at) && (is_letter(at.wrapping_sub(1)) || is_letter(at + 1)))
    };
    let signs = commonest(chars().map(|(_, c)| c), 8);
    let lone = commonest(chars().filter(stands_out).map(|(_, c)| c), 7);
    let words = commonest(
        sample
            .split(|c: char| !c.is_ascii_alphabetic())
            .filter(|word| (2..=5).contains(&word.len())),
        3,
    );
    let pick = |most_signs: usize, most_lone: usize, most_words: usize, numbers: &[Symbol]| {
        let mut symbols = Vec::new();
        let signs = signs.iter().take(most_signs).filter(|&&(_, count)| count >= 2);
        for &(c, count) in signs.chain(lone.iter().take(most_lone)) {
            // A sign that always has the same one after it is half of a wide symbol.
            let wide = String::from_iter(sample.chars().skip_while(|&other| other != c).take(2));
            let is_half = sample.matches(&wide).count() * wide.matches(c).count() == count
                && wide.chars().all(|half| sample.matches(half).count() == count);
            symbols.extend(
                (is_half && count >= 2 && !wide.contains(char::is_whitespace))
                    .then_some(Symbol::Text(wide)),
            );
            symbols.push(Symbol::Text(c.into()));
        }
        symbols.extend(
            words
                .iter()
                .take(most_words)
                .filter(|&&(_, count)| count >= 3)
                .map(|&(word, _)| Symbol::Text(word.into())),
        );
        symbols.extend_from_slice(numbers);
        if sample.contains("-1") {
            symbols.push(Symbol::Number(-1));
        }
        let is_first = |&(at, symbol): &(usize, &Symbol)| !symbols[..at].contains(symbol);
        symbols
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, symbol)| symbol.clone())
            .collect::<Vec<_>>()
    };
    let mut queens = pick(8, 7, 3, &[Symbol::Number(1), Symbol::Numbered]);
    // No text has this symbol. It reads boards that have no queen at all.
    queens.insert(0, Symbol::Text(String::new()));
    (queens, pick(4, 3, 2, &[Symbol::Number(0)]))
}
