//! The spellings of a whole number.

/// Where the digits that start at `from` end.
#[inline]
pub fn digits_end(text: &[u8], from: usize) -> usize {
    from + text[from..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count()
}

/// Too large a value comes out as `i32::MAX`.
#[inline]
pub fn of_digits(digits: &[u8]) -> i32 {
    digits.iter().fold(0_i32, |value, digit| {
        value
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    })
}

/// The value and length of a whole number at the start of `text` that is written as
/// spreadsheets and NumPy write it: `3.0`, `3.000000` or `1.20e+01`. In `2.0.3.1`
/// the points are separators.
pub fn whole_float(text: &[u8]) -> Option<(i32, usize)> {
    let integer = digits_end(text, 0);
    let mut len = integer;
    if let [b'.', b'0'..=b'9', ..] = text[len..] {
        len = digits_end(text, len + 1);
    }
    if let [b'e' | b'E', b'+', b'0'..=b'9', ..] = text[len..] {
        len = digits_end(text, len + 2);
    }
    if integer == 0 || len == integer || matches!(text[len..], [b'.', b'0'..=b'9', ..]) {
        return None;
    }
    let value: f64 = str::from_utf8(&text[..len]).ok()?.parse().ok()?;
    (value == value.trunc()).then_some((value as i32, len))
}
