//! Text to items, and items to runs.
//!
//! One print statement makes every item of a row, so the same text stands between each two.
//!
//! ```text
//!   Size? [1, 3, 0, 2]        items 1 3 0 2, joint `,`; `Size? [` and `]` are dress
//! ```

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lines::WRAP;

/// Stands for a digit that no lexer is to see.
pub const HIDDEN: u8 = 0x1f;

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

/// `text` without its spaces, with `0` for each number and `a` for each lone letter.
#[inline]
pub fn skeleton(text: &[u8]) -> impl Iterator<Item = u8> {
    let beside = |at: usize| text.get(at).copied().unwrap_or(b' ');
    (0..text.len()).filter_map(move |at| match (beside(at.wrapping_sub(1)), text[at]) {
        (_, b' ' | b'\t' | WRAP) | (b'0'..=b'9' | HIDDEN, b'0'..=b'9' | HIDDEN) => None,
        (_, b'0'..=b'9' | HIDDEN) => Some(b'0'),
        (before, byte) if byte.is_ascii_alphabetic() => {
            let is_in_word = before.is_ascii_alphabetic() || beside(at + 1).is_ascii_alphabetic();
            Some(if is_in_word { byte } else { b'a' })
        }
        (_, byte) => Some(byte),
    })
}

/// The skeleton of the text between two items, as a hash.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Joint {
    hash: u64,
    pub ends_line: bool,
    pub has_word: bool,
    /// A joint that is only spaces differs from none at all.
    is_spaces: bool,
}

impl Joint {
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        if let b"" | b" " = text {
            return Self { is_spaces: !text.is_empty(), ..Self::default() };
        }
        let mut joint = Self { is_spaces: true, ..Self::default() };
        skeleton(text).for_each(
            #[inline(always)]
            |byte| {
                joint.hash =
                    (joint.hash.rotate_left(5) ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3) ^ 1;
                joint.ends_line |= byte == b'\n';
                joint.has_word |= byte.is_ascii_alphabetic() && byte != b'a';
                joint.is_spaces = false;
            },
        );
        joint
    }
}

/// A line without its spaces and the values of its numbers, as a hash. `Solution 1` and
/// `Solution 92` have the same shape.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape(u64);

impl Shape {
    #[inline]
    pub fn of(line: &str) -> Self {
        Self(Joint::of(line.as_bytes()).hash)
    }
}

#[inline]
pub fn between<'a, T>(text: &'a str, one: &Item<T>, next: &Item<T>) -> &'a [u8] {
    &text.as_bytes()[one.end as usize..next.start as usize]
}

pub fn joints<T>(text: &str, items: &[Item<T>]) -> impl Iterator<Item = Joint> {
    items.windows(2).map(move |pair| Joint::of(between(text, &pair[0], &pair[1])))
}

/// Calls `each` with every run of `items` that have `glue` between them.
#[inline]
pub fn runs<T>(text: &str, items: &[Item<T>], glue: Joint, mut each: impl FnMut(&[Item<T>])) {
    // Most joints are the very bytes of the last one, and need no skeleton.
    let mut known = None;
    let is_joined = |one: &Item<T>, next: &Item<T>| {
        if one.end == next.start {
            return glue == Joint::default();
        }
        let bytes = between(text, one, next);
        if !known.is_some_and(|known: &[u8]| known.iter().eq(bytes)) {
            if Joint::of(bytes) != glue {
                return false;
            }
            known = Some(bytes);
        }
        true
    };
    items.chunk_by(is_joined).for_each(&mut each);
}

/// The `most` commonest values, with their counts. Of two as common, the earlier comes first.
pub fn commonest<T: Copy + Eq + Hash>(
    values: impl Iterator<Item = T>,
    most: usize,
) -> Vec<(T, usize)> {
    let mut places = FxHashMap::default();
    let mut counts: Vec<(T, usize)> = Vec::new();
    let mut place = 0;
    for value in values {
        if counts.get(place).is_none_or(|&(last, _)| last != value) {
            place = *places.entry(value).or_insert(counts.len());
            counts.resize(places.len(), (value, 0));
        }
        counts[place].1 += 1;
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.truncate(most);
    counts
}

pub fn usual<T: Copy + Eq + Hash>(values: impl Iterator<Item = T>) -> Option<T> {
    commonest(values, 1).pop().map(|(value, _)| value)
}

/// The value of a number such as 1.5. It is far off any board.
pub const NOT_WHOLE: i32 = -(1 << 30);

/// What is taken for a row or a column.
#[derive(Clone, Copy, PartialEq)]
pub enum Lexer {
    Numbers,
    /// Each digit on its own.
    Digits,
    /// Numbers, and lone letters with `a` for 1.
    Coordinates,
}

impl Lexer {
    pub fn items(self, text: &str) -> Vec<Item<i32>> {
        let bytes = text.as_bytes();
        let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
        let mut items = Vec::new();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii_digit() {
                let (end, number) = number_at(bytes, at);
                match number {
                    Some(item)
                        if self != Self::Digits || item.end - item.start != (end - at) as u32 =>
                    {
                        items.push(item)
                    }
                    Some(item) if bytes[at..end].contains(&b'.') => items.push(item),
                    Some(_) => items.extend(
                        (at..end).map(|at| Item::new(at..at + 1, i32::from(bytes[at] & 15))),
                    ),
                    None => {}
                }
                at = end;
                continue;
            }
            if self == Self::Coordinates && is_letter(at) && !is_letter(at + 1) {
                // Chess may name the piece first, as in Qb4.
                let first = at - usize::from(at > 0 && bytes[at - 1] == b'Q');
                if !is_letter(first.wrapping_sub(1)) {
                    items.push(Item::new(first..at + 1, i32::from(byte & 31)));
                }
            }
            at += 1;
        }
        items
    }
}

/// Where the figure that has its first digit at `start` ends, and its number. A date or a time has none.
#[inline(always)]
pub fn number_at(bytes: &[u8], start: usize) -> (usize, Option<Item<i32>>) {
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(b' ');
    let digits_end = |from: usize| (from..).find(|&at| !byte(at).is_ascii_digit()).unwrap_or(from);
    let (mut end, mut value) = (start, 0_i64);
    while byte(end).is_ascii_digit() {
        value = (10 * value + i64::from(byte(end) & 15)).min(1 << 30);
        end += 1;
    }
    let [before, earlier] = [1, 2].map(|back| byte(start.wrapping_sub(back)));
    match byte(end) {
        mark @ (b':' | b'-' | b'/') => {
            let has_field = |at: usize| byte(at) == mark && digits_end(at + 1) == at + 3;
            if has_field(end) && has_field(end + 3) && before != mark && byte(end + 6) != mark {
                let has_fraction = matches!(byte(end + 6), b'.' | b',');
                return (if has_fraction { digits_end(end + 7) } else { end + 6 }, None);
            }
        }
        b'.' | b'e' | b'E' => {
            let whole_end = end;
            // In 1.3.0.2 the points are joints.
            let fraction_end = digits_end(end + 1);
            let has_more_points = before == b'.' && earlier.is_ascii_digit()
                || byte(fraction_end) == b'.' && byte(fraction_end + 1).is_ascii_digit();
            if byte(end) == b'.' && fraction_end > end + 1 && !has_more_points {
                end = fraction_end;
            }
            if let (b'e' | b'E', b'+' | b'-', b'0'..=b'9') =
                (byte(end), byte(end + 1), byte(end + 2))
            {
                end = digits_end(end + 2);
            }
            if end > whole_end {
                let real = str::from_utf8(&bytes[start..end])
                    .ok()
                    .and_then(|text| text.parse::<f64>().ok());
                value = real.filter(|real| real.fract() == 0.0).map_or(1 << 30, |real| real as i64);
            }
        }
        _ => {}
    }
    let is_negative = before == b'-' && !earlier.is_ascii_alphanumeric() && earlier != b'-';
    let value = if value >= 1 << 30 {
        NOT_WHOLE
    } else if is_negative {
        -value as i32
    } else {
        value as i32
    };
    (end, Some(Item::new(start - usize::from(is_negative)..end, value)))
}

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
    openings: [Opening<T>; 256],
}

/// What a byte can be the start of.
#[derive(Clone, Copy)]
enum Opening<T> {
    Nothing,
    /// It is a whole symbol, with this meaning.
    Cell(T),
    Something,
}

impl<T: Copy> Alphabet<T> {
    pub fn new(symbols: Vec<(Symbol, T)>) -> Self {
        let mut openings = [Opening::Nothing; 256];
        for (symbol, meaning) in symbols.iter().rev() {
            match symbol {
                Symbol::Text(text) => match *text.as_bytes() {
                    [] => {}
                    [byte] if !byte.is_ascii_digit() => {
                        openings[usize::from(byte)] = Opening::Cell(*meaning)
                    }
                    [byte, ..] => openings[usize::from(byte)] = Opening::Something,
                },
                Symbol::Number(_) | Symbol::Numbered => {
                    let capitals = (b'A'..=b'Z').filter(|_| *symbol == Symbol::Numbered);
                    capitals
                        .chain(b'0'..=b'9')
                        .for_each(|byte| openings[usize::from(byte)] = Opening::Something);
                }
            }
        }
        Self { symbols, openings }
    }

    /// Fills `items` with the cells of `text`.
    #[inline(never)]
    pub fn cells(&self, text: &str, items: &mut Vec<Item<T>>) {
        let bytes = text.as_bytes();
        items.clear();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match self.openings[usize::from(byte)] {
                Opening::Nothing => {}
                Opening::Cell(meaning) => items.push(Item::new(at..at + 1, meaning)),
                Opening::Something => {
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
        let minus_is_no_cell = matches!(self.openings[usize::from(b'-')], Opening::Nothing);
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
fn number_starting_at(bytes: &[u8], at: usize) -> Option<Item<i32>> {
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    if is_digit(at) && !is_digit(at.wrapping_sub(1)) { number_at(bytes, at).1 } else { None }
}

/// If a lexer read the run again from each digit, this test would take hours.
#[test]
fn each_lexer_reads_a_long_run_of_digits_once() {
    let text = "13502".repeat(600_000);
    let counts =
        [Lexer::Numbers, Lexer::Digits, Lexer::Coordinates].map(|lexer| lexer.items(&text).len());
    assert_eq!(counts, [1, text.len(), 1]);
    let mut cells = Vec::new();
    for (symbol, count) in
        [(Symbol::Number(0), 0), (Symbol::Numbered, 1), (Symbol::Text("0".into()), 600_000)]
    {
        Alphabet::new(vec![(symbol, ())]).cells(&text, &mut cells);
        assert_eq!(cells.len(), count);
    }
}
