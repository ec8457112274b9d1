//! Finds the numbers in a text.

use super::items::Item;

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
            // In 1.3.0.2 the points are separators.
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
