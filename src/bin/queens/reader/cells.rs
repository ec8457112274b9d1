//! Finds the cells of a board in a text.

use super::items::Item;
use super::numbers::number_at;

/// How a cell is written.
#[derive(Clone, PartialEq)]
pub enum Symbol {
    Text(String),
    /// This number in any spelling, such as 1.0.
    Number(i32),
    /// Any number, perhaps after a capital, as in Q3.
    Numbered,
}

/// Symbols with their meanings. The first that fits is taken.
#[derive(Clone)]
pub struct Alphabet<T> {
    symbols: Vec<(Symbol, T)>,
    first_bytes: [FirstByte<T>; 256],
}

/// What a byte can be the start of.
#[derive(Clone, Copy)]
pub enum FirstByte<T> {
    Nothing,
    /// It is a whole symbol, with this meaning.
    Cell(T),
    Something,
}

impl<T: Copy> Alphabet<T> {
    pub fn new(symbols: Vec<(Symbol, T)>) -> Self {
        let mut first_bytes = [FirstByte::Nothing; 256];
        for (symbol, meaning) in symbols.iter().rev() {
            match symbol {
                Symbol::Text(text) => match *text.as_bytes() {
                    [] => {}
                    [byte] if !byte.is_ascii_digit() => {
                        first_bytes[usize::from(byte)] = FirstByte::Cell(*meaning)
                    }
                    [byte, ..] => first_bytes[usize::from(byte)] = FirstByte::Something,
                },
                Symbol::Number(_) | Symbol::Numbered => {
                    let capitals = (b'A'..=b'Z').filter(|_| *symbol == Symbol::Numbered);
                    capitals
                        .chain(b'0'..=b'9')
                        .for_each(|byte| first_bytes[usize::from(byte)] = FirstByte::Something);
                }
            }
        }
        Self { symbols, first_bytes }
    }

    /// Fills `items` with the cells of `text`.
    #[inline(never)]
    pub fn cells(&self, text: &str, items: &mut Vec<Item<T>>) {
        let bytes = text.as_bytes();
        items.clear();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match self.first_bytes[usize::from(byte)] {
                FirstByte::Nothing => {}
                FirstByte::Cell(meaning) => items.push(Item::new(at..at + 1, meaning)),
                FirstByte::Something => {
                    if let Some(cell) = self.cell_at(bytes, at) {
                        items.push(cell);
                        at = cell.end as usize - 1;
                    }
                }
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn cell_at(&self, bytes: &[u8], at: usize) -> Option<Item<T>> {
        let minus_is_no_cell = matches!(self.first_bytes[usize::from(b'-')], FirstByte::Nothing);
        if at > 0
            && bytes[at - 1] == b'-'
            && minus_is_no_cell
            && let Some(number) = number_starting_at(bytes, at)
            && number.start < at as u32
        {
            // The `1` of `-1` is no cell, but the whole of it may be.
            let (_, meaning) =
                self.symbols.iter().find(|(symbol, _)| *symbol == Symbol::Number(number.value))?;
            return Some(Item { start: number.start, end: number.end, value: *meaning });
        }
        self.symbols
            .iter()
            .find_map(|(symbol, meaning)| Some(Item::new(at..symbol.end(bytes, at)?, *meaning)))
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
            Self::Numbered => {
                let first_digit = if bytes[at].is_ascii_uppercase() { at + 1 } else { at };
                Some(number_starting_at(bytes, first_digit)?.end as usize)
            }
        }
    }
}

/// Returns the number whose first digit is `at` that byte. No number starts inside a run of
/// digits, so a long run is read once, and not again from each digit.
#[inline(always)]
pub fn number_starting_at(bytes: &[u8], at: usize) -> Option<Item<i32>> {
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    if is_digit(at) && !is_digit(at.wrapping_sub(1)) { number_at(bytes, at).1 } else { None }
}
