//! Lists the symbols that may stand for a queen, and those that may stand for an empty square.

use crate::reader::cells::Symbol;
use crate::reader::commonest::commonest;

/// How many of the commonest symbols of each kind are tried.
struct Limits {
    /// Any characters, such as the `O` and `X` of `OXOO`.
    characters: usize,
    /// Characters that are no digit and no part of a word. They find the `Q` of a small board
    /// among much other text.
    lone_characters: usize,
    /// Words, such as `True` and `False`.
    words: usize,
}

/// The queen is rarer than the empty square and the frame, so more symbols are tried for it.
const FOR_QUEEN: Limits = Limits { characters: 8, lone_characters: 7, words: 3 };
const FOR_EMPTY: Limits = Limits { characters: 4, lone_characters: 3, words: 2 };

/// A cell may be a word as short as `no`, or as long as `False`.
const WORD_LENGTHS: std::ops::RangeInclusive<usize> = 2..=5;

/// A word that comes less often is part of a title or a prompt.
const MIN_WORD_COUNT: usize = 3;

/// A character that comes only once is tried only as a lone character.
const MIN_CHARACTER_COUNT: usize = 2;

/// The commonest symbols of a sample, each with its count.
pub struct CommonSymbols<'a> {
    sample: &'a str,
    characters: Vec<(char, usize)>,
    lone_characters: Vec<(char, usize)>,
    words: Vec<(&'a str, usize)>,
}

impl<'a> CommonSymbols<'a> {
    pub fn of(sample: &'a str) -> Self {
        let visible =
            || sample.char_indices().filter(|&(_, c)| !c.is_whitespace() && !c.is_control());
        let lone = visible().filter(|&(at, c)| !c.is_ascii_digit() && !is_in_word(sample, at));
        let words = sample
            .split(|c: char| !c.is_ascii_alphabetic())
            .filter(|word| WORD_LENGTHS.contains(&word.len()));
        let mut common = Self {
            sample,
            characters: commonest(visible().map(|(_, c)| c), FOR_QUEEN.characters),
            lone_characters: commonest(lone.map(|(_, c)| c), FOR_QUEEN.lone_characters),
            words: commonest(words, FOR_QUEEN.words),
        };
        common.characters.retain(|&(_, count)| count >= MIN_CHARACTER_COUNT);
        common.words.retain(|&(_, count)| count >= MIN_WORD_COUNT);
        common
    }

    pub fn queens(&self) -> Vec<Symbol> {
        // The empty string never matches. So this symbol reads boards that have no queen at all.
        let mut symbols = vec![Symbol::Text(String::new())];
        symbols.extend(self.symbols(&FOR_QUEEN, &[Symbol::Number(1), Symbol::AnyNumber]));
        symbols
    }

    pub fn empties(&self) -> Vec<Symbol> {
        self.symbols(&FOR_EMPTY, &[Symbol::Number(0)])
    }

    /// Returns the commonest characters and words, and then `numbers`. Each symbol comes once.
    fn symbols(&self, limits: &Limits, numbers: &[Symbol]) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        let mut add = |symbol: Symbol| {
            if !symbols.contains(&symbol) {
                symbols.push(symbol);
            }
        };
        let characters = self.characters.iter().take(limits.characters);
        let lone_characters = self.lone_characters.iter().take(limits.lone_characters);
        for &(character, count) in characters.chain(lone_characters) {
            if let Some(wide) = wide_symbol(self.sample, character, count) {
                add(Symbol::Text(wide));
            }
            add(Symbol::Text(character.into()));
        }
        for &(word, _) in self.words.iter().take(limits.words) {
            add(Symbol::Text(word.into()));
        }
        for number in numbers {
            add(number.clone());
        }
        if self.sample.contains("-1") {
            add(Symbol::Number(-1));
        }
        symbols
    }
}

/// Whether the byte `at` is an ASCII letter with another beside it.
fn is_in_word(text: &str, at: usize) -> bool {
    let is_letter = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
    is_letter(at) && (is_letter(at.wrapping_sub(1)) || is_letter(at + 1))
}

/// Returns the symbol of two characters that starts with `first`, if those two only come together.
/// `[]<>[][]` has the symbol `[]`. `first` comes `count` times in `sample`.
fn wide_symbol(sample: &str, first: char, count: usize) -> Option<String> {
    let wide: String = sample.chars().skip_while(|&c| c != first).take(2).collect();
    if count < MIN_CHARACTER_COUNT || wide.contains(char::is_whitespace) {
        return None;
    }
    // A symbol such as `..` has its first character twice.
    let count_in_wide_symbols = sample.matches(&wide).count() * wide.matches(first).count();
    let are_equally_common = || wide.chars().all(|half| sample.matches(half).count() == count);
    if count_in_wide_symbols == count && are_equally_common() { Some(wide) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_characters_that_only_come_together_are_one_symbol() {
        assert_eq!(wide_symbol("[]<>[][]", '[', 3).unwrap(), "[]");
        assert_eq!(wide_symbol("..QQ....", '.', 6).unwrap(), "..");
        assert_eq!(wide_symbol("[][Q][]", '[', 3), None);
    }

    #[test]
    fn a_word_must_be_common_and_a_lone_character_need_not() {
        let queens = CommonSymbols::of("Board: False False False Q").queens();
        let is_tried = |text: &str| queens.contains(&Symbol::Text(text.into()));
        assert!(is_tried("False") && is_tried("Q"));
        assert!(!is_tried("Board"));
    }
}
