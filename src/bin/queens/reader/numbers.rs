//! Finds the numbers in a text.

use std::ops::Range;

use super::items::Item;

/// No board has a row or a column with this number, or with a larger one.
const TOO_LARGE: i64 = 1 << 30;

/// The value of a number that is not whole, such as 1.5, or is too large. It is far off any board.
pub const NOT_WHOLE: i32 = -(TOO_LARGE as i32);

/// Says what is taken for the number of a row or a column.
#[derive(Clone, Copy, PartialEq)]
pub enum Lexer {
    /// `13 2` gives 13 and 2.
    Numbers,
    /// `13 2` gives 1, 3 and 2.
    Digits,
    /// Numbers and lone letters: `c13` gives 3 and 13.
    Coordinates,
}

impl Lexer {
    pub fn items(self, text: &str) -> Vec<Item<i32>> {
        let bytes = text.as_bytes();
        let mut items = Vec::new();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii_digit() {
                let (end, number) = number_at(bytes, at);
                match number {
                    Some(number) if self == Self::Digits && can_be_split(bytes, &number) => {
                        items.extend(
                            (at..end).map(|at| Item::new(at..at + 1, digit_value(bytes[at]))),
                        );
                    }
                    Some(number) => items.push(number),
                    None => {}
                }
                at = end;
                continue;
            }
            if self == Self::Coordinates
                && let Some(letter) = lone_letter_at(bytes, at)
            {
                items.push(letter);
            }
            at += 1;
        }
        items
    }
}

/// `1302` may be four columns. `-13`, `1.5` and `1e-05` may not.
#[inline(always)]
fn can_be_split(bytes: &[u8], number: &Item<i32>) -> bool {
    let text = &bytes[number.span()];
    text.iter().all(u8::is_ascii_digit)
}

/// The low four bits of an ASCII digit are its value.
#[inline(always)]
fn digit_value(digit: u8) -> i32 {
    i32::from(digit & 0b1111)
}

/// Returns the `b` of `b4` or `Qb4`, with the value 2. Chess may name the piece before the square.
#[inline(always)]
fn lone_letter_at(bytes: &[u8], at: usize) -> Option<Item<i32>> {
    let is_letter = |at: usize| byte_at(bytes, at).is_ascii_alphabetic();
    if !is_letter(at) || is_letter(at + 1) {
        return None;
    }
    let start = if at > 0 && bytes[at - 1] == b'Q' { at - 1 } else { at };
    if is_letter(start.wrapping_sub(1)) {
        return None;
    }
    let value = bytes[at].to_ascii_lowercase() - b'a' + 1;
    Some(Item::new(start..at + 1, i32::from(value)))
}

/// Reads the number that has its first digit at `start`. Returns where it ends, and the number.
/// A date or a time has an end, but is no number.
#[inline(always)]
pub fn number_at(bytes: &[u8], start: usize) -> (usize, Option<Item<i32>>) {
    let mut end = start;
    let mut value = 0_i64;
    while byte_at(bytes, end).is_ascii_digit() {
        value = (10 * value + i64::from(digit_value(bytes[end]))).min(TOO_LARGE);
        end += 1;
    }
    match byte_at(bytes, end) {
        b':' | b'-' | b'/' => {
            if let Some(end) = end_of_date_or_time(bytes, start..end) {
                return (end, None);
            }
        }
        b'.' | b'e' | b'E' => {
            let real_end = end_of_real(bytes, start..end);
            if real_end > end {
                end = real_end;
                value = whole_value(&bytes[start..end]).unwrap_or(TOO_LARGE);
            }
        }
        _ => {}
    }
    let is_negative = has_minus_sign(bytes, start);
    let value = if value >= TOO_LARGE {
        NOT_WHOLE
    } else if is_negative {
        -value as i32
    } else {
        value as i32
    };
    let start = if is_negative { start - 1 } else { start };
    (end, Some(Item::new(start..end, value)))
}

/// Outside the text, every byte is a space.
#[inline(always)]
fn byte_at(bytes: &[u8], at: usize) -> u8 {
    bytes.get(at).copied().unwrap_or(b' ')
}

#[inline(always)]
fn end_of_digits(bytes: &[u8], from: usize) -> usize {
    let mut end = from;
    while byte_at(bytes, end).is_ascii_digit() {
        end += 1;
    }
    end
}

/// Whether the digits at `start` are negative, as in `-1`. In `3-1` and `--1` the dash is a separator.
#[inline(always)]
fn has_minus_sign(bytes: &[u8], start: usize) -> bool {
    let before_sign = byte_at(bytes, start.wrapping_sub(2));
    byte_at(bytes, start.wrapping_sub(1)) == b'-'
        && !before_sign.is_ascii_alphanumeric()
        && before_sign != b'-'
}

/// Returns the end of `2024-01-31` or `12:30:05.250`, if one starts with `first_field`.
/// `10-12-14-16` has too many fields, and is a list.
#[inline(always)]
fn end_of_date_or_time(bytes: &[u8], first_field: Range<usize>) -> Option<usize> {
    const FIELD: usize = ":30".len();
    let mark = bytes[first_field.end];
    let is_field =
        |at: usize| byte_at(bytes, at) == mark && end_of_digits(bytes, at + 1) == at + FIELD;
    if !is_field(first_field.end) || !is_field(first_field.end + FIELD) {
        return None;
    }
    let end = first_field.end + 2 * FIELD;
    if byte_at(bytes, first_field.start.wrapping_sub(1)) == mark || byte_at(bytes, end) == mark {
        return None;
    }
    let is_time = mark == b':';
    let has_fraction = byte_at(bytes, end) == b'.' || (is_time && is_decimal_comma(bytes, end));
    Some(if has_fraction { end_of_digits(bytes, end + 1) } else { end })
}

/// Whether a fraction of a second starts `at` that byte, as in `12:30:05,25` or `12:30:05,250,1,3`.
/// In `12:30:05,1,3` the comma separates fields.
fn is_decimal_comma(bytes: &[u8], at: usize) -> bool {
    const MILLISECOND_DIGITS: usize = 3;
    let end = end_of_digits(bytes, at + 1);
    let has_milliseconds = end - (at + 1) >= MILLISECOND_DIGITS;
    byte_at(bytes, at) == b',' && (has_milliseconds || byte_at(bytes, end) != b',')
}

/// Returns the end of `3.0` or `3e+00`, given its `whole_part`. In `1.3.0.2` the points are separators.
#[inline(always)]
fn end_of_real(bytes: &[u8], whole_part: Range<usize>) -> usize {
    let byte = |at: usize| byte_at(bytes, at);
    let has_point_and_digit = |at: usize| byte(at) == b'.' && byte(at + 1).is_ascii_digit();
    let Range { start, mut end } = whole_part;
    if has_point_and_digit(end) {
        let fraction_end = end_of_digits(bytes, end + 1);
        let follows_a_point =
            byte(start.wrapping_sub(1)) == b'.' && byte(start.wrapping_sub(2)).is_ascii_digit();
        if !follows_a_point && !has_point_and_digit(fraction_end) {
            end = fraction_end;
        }
    }
    if let (b'e' | b'E', b'+' | b'-', b'0'..=b'9') = (byte(end), byte(end + 1), byte(end + 2)) {
        end = end_of_digits(bytes, end + 2);
    }
    end
}

/// Returns 3 for `3.0`, and `None` for `1.5`.
fn whole_value(real: &[u8]) -> Option<i64> {
    let real: f64 = str::from_utf8(real).ok()?.parse().ok()?;
    if real.fract() == 0.0 { Some(real as i64) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lexer_gives_the_values_of_its_examples() {
        let examples: &[(Lexer, &str, &[i32])] = &[
            (Lexer::Numbers, "13 2", &[13, 2]),
            (Lexer::Numbers, "-1 3-1 --1", &[-1, 3, 1, 1]),
            (Lexer::Numbers, "2024-01-31 12:30:05.250", &[]),
            (Lexer::Numbers, "12:30:05,25 12:30:05,250,1,3", &[1, 3]),
            (Lexer::Numbers, "12:30:05,1,3 2024-01-31,2", &[1, 3, 2]),
            (Lexer::Numbers, "10-12-14-16", &[10, 12, 14, 16]),
            (Lexer::Numbers, "3.0 3e+00 1.5 99999999999", &[3, 3, NOT_WHOLE, NOT_WHOLE]),
            (Lexer::Numbers, "1.3.0.2", &[1, 3, 0, 2]),
            (Lexer::Digits, "1302 -13 1.5 1e-05", &[1, 3, 0, 2, -13, NOT_WHOLE, NOT_WHOLE]),
            (Lexer::Coordinates, "c13 Qb4 row5", &[3, 13, 2, 4, 5]),
        ];
        for &(lexer, text, expected) in examples {
            let values: Vec<i32> = lexer.items(text).iter().map(|item| item.value).collect();
            assert_eq!(values, expected, "{text}");
        }
    }
}
