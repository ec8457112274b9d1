//! Finds the cells of a board in a text.

use super::items::Item;
use super::numbers::number_at;

/// How a cell is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    /// This text. The empty text is never found.
    Text(String),
    /// This number in any spelling, such as `1` or `1.0`.
    Number(i32),
    /// Any number, perhaps after a capital letter, such as `3` or `Q3`.
    AnyNumber,
}

/// Symbols, each with its meaning. Where several fit, the first is taken.
#[derive(Clone)]
pub struct Alphabet<T> {
    symbols: Vec<(Symbol, T)>,
    /// Has an entry for each byte, so that most bytes of a text need only one look-up.
    first_bytes: [FirstByte<T>; 256],
}

/// What a byte can be the start of.
#[derive(Clone, Copy)]
enum FirstByte<T> {
    Nothing,
    /// The byte is a whole symbol, with this meaning.
    Whole(T),
    /// The bytes around it decide.
    Possible,
}

impl<T: Copy> Alphabet<T> {
    pub fn new(symbols: Vec<(Symbol, T)>) -> Self {
        let mut first_bytes = [FirstByte::Nothing; 256];
        let mut set = |byte: u8, entry| first_bytes[usize::from(byte)] = entry;
        // Backwards, so that an earlier symbol overwrites a later one.
        for (symbol, meaning) in symbols.iter().rev() {
            match symbol {
                Symbol::Text(text) => match *text.as_bytes() {
                    [] => {}
                    [byte] if !byte.is_ascii_digit() => set(byte, FirstByte::Whole(*meaning)),
                    [byte, ..] => set(byte, FirstByte::Possible),
                },
                Symbol::Number(_) => {
                    for byte in b'0'..=b'9' {
                        set(byte, FirstByte::Possible);
                    }
                }
                Symbol::AnyNumber => {
                    for byte in (b'0'..=b'9').chain(b'A'..=b'Z') {
                        set(byte, FirstByte::Possible);
                    }
                }
            }
        }
        Self { symbols, first_bytes }
    }

    /// Replaces the contents of `cells` with the cells of `text`.
    #[inline(never)]
    pub fn find_cells(&self, text: &str, cells: &mut Vec<Item<T>>) {
        let bytes = text.as_bytes();
        cells.clear();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match self.first_bytes[usize::from(byte)] {
                FirstByte::Nothing => {}
                FirstByte::Whole(meaning) => cells.push(Item::new(at..at + 1, meaning)),
                FirstByte::Possible => {
                    if let Some(cell) = self.cell_at(bytes, at) {
                        cells.push(cell);
                        at = cell.end as usize;
                        continue;
                    }
                }
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn cell_at(&self, bytes: &[u8], at: usize) -> Option<Item<T>> {
        // The `1` of `-1` is no cell, but the whole `-1` may be one.
        if let Some(number) = self.negative_number_at(bytes, at) {
            let wanted = Symbol::Number(number.value);
            let (_, meaning) = self.symbols.iter().find(|(symbol, _)| *symbol == wanted)?;
            return Some(Item::new(number.span(), *meaning));
        }
        for (symbol, meaning) in &self.symbols {
            if let Some(end) = symbol.end(bytes, at) {
                return Some(Item::new(at..end, *meaning));
            }
        }
        None
    }

    /// Returns the negative number whose first digit is `at` that byte. There is none if `-` starts
    /// a symbol.
    #[inline(always)]
    fn negative_number_at(&self, bytes: &[u8], at: usize) -> Option<Item<i32>> {
        let minus_is_a_sign = matches!(self.first_bytes[usize::from(b'-')], FirstByte::Nothing);
        if at == 0 || bytes[at - 1] != b'-' || !minus_is_a_sign {
            return None;
        }
        let number = number_starting_at(bytes, at)?;
        let includes_the_sign = number.start < at as u32;
        if includes_the_sign { Some(number) } else { None }
    }
}

impl Symbol {
    /// Returns where this symbol ends, if it starts `at` that byte.
    #[inline(always)]
    fn end(&self, bytes: &[u8], at: usize) -> Option<usize> {
        match self {
            Self::Text(text) => {
                let starts_alike = text.as_bytes().first() == Some(&bytes[at]);
                if starts_alike && (text.len() == 1 || bytes[at..].starts_with(text.as_bytes())) {
                    Some(at + text.len())
                } else {
                    None
                }
            }
            Self::Number(value) => match number_starting_at(bytes, at) {
                Some(number) if number.value == *value => Some(number.end as usize),
                _ => None,
            },
            Self::AnyNumber => {
                let first_digit = if bytes[at].is_ascii_uppercase() { at + 1 } else { at };
                Some(number_starting_at(bytes, first_digit)?.end as usize)
            }
        }
    }
}

/// Returns the number whose first digit is `at` that byte. No number starts in the middle of
/// digits, so a million digits are read once, and not again from each digit.
#[inline(always)]
fn number_starting_at(bytes: &[u8], at: usize) -> Option<Item<i32>> {
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    if !is_digit(at) || is_digit(at.wrapping_sub(1)) {
        return None;
    }
    let (_, number) = number_at(bytes, at);
    number
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(symbol: Symbol, text: &str) -> Vec<&str> {
        let mut cells = Vec::new();
        Alphabet::new(vec![(symbol, ())]).find_cells(text, &mut cells);
        cells.iter().map(|cell| &text[cell.span()]).collect()
    }

    #[test]
    fn numbers_are_found_in_any_spelling_and_with_their_sign() {
        assert_eq!(found(Symbol::Number(1), "1 1.0 -1 11"), ["1", "1.0"]);
        assert_eq!(found(Symbol::Number(-1), "1 -1"), ["-1"]);
        assert_eq!(found(Symbol::AnyNumber, "3 . Q3 Q"), ["3", "Q3"]);
    }
}
