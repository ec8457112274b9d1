//! The *shape* of a text is what stays the same in all that one print statement prints.
//!
//! Spaces are dropped, each number becomes `0`, and each lone letter becomes `a`:
//!
//! ```text
//!   Solution 12: [b, 3]      has the shape      Solution0:[a,0]
//! ```

use super::markers::{HIDDEN, WRAP};

/// Returns the shape of `text`.
#[inline]
pub fn shape_bytes(text: &[u8]) -> impl Iterator<Item = u8> {
    (0..text.len()).filter_map(move |at| shape_byte(text, at))
}

/// Returns what the byte `at` adds to the shape of `text`.
#[inline(always)]
fn shape_byte(text: &[u8], at: usize) -> Option<u8> {
    let byte_or_space = |at: usize| text.get(at).copied().unwrap_or(b' ');
    let before = byte_or_space(at.wrapping_sub(1));
    match text[at] {
        b' ' | b'\t' | WRAP => None,
        b'0'..=b'9' | HIDDEN if matches!(before, b'0'..=b'9' | HIDDEN) => None,
        b'0'..=b'9' | HIDDEN => Some(b'0'),
        letter if letter.is_ascii_alphabetic() => {
            let after = byte_or_space(at + 1);
            let is_in_word = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
            Some(if is_in_word { letter } else { b'a' })
        }
        other => Some(other),
    }
}

/// The shape of the text between two items, as a hash. The default is no text at all.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Separator {
    hash: u64,
    pub ends_line: bool,
    pub has_word: bool,
    /// Tells `1 3` from `13`, though spaces have no shape.
    is_spaces: bool,
}

impl Separator {
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        if let b"" | b" " = text {
            return Self { is_spaces: !text.is_empty(), ..Self::default() };
        }
        let mut separator = Self { is_spaces: true, ..Self::default() };
        shape_bytes(text).for_each(
            #[inline(always)]
            |byte| {
                separator.hash = add_to_hash(separator.hash, byte);
                separator.ends_line |= byte == b'\n';
                separator.has_word |= byte.is_ascii_alphabetic() && byte != b'a';
                separator.is_spaces = false;
            },
        );
        separator
    }
}

#[inline(always)]
fn add_to_hash(hash: u64, byte: u8) -> u64 {
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    // Without the last step, zero bytes at the start would leave the hash at 0.
    (hash.rotate_left(5) ^ u64::from(byte)).wrapping_mul(FNV_PRIME) ^ 1
}

/// The shape of a line, as a hash. `Solution 1` and `Solution 92` have the same shape.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape(u64);

impl Shape {
    #[inline]
    pub fn of(line: &str) -> Self {
        Self(Separator::of(line.as_bytes()).hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_has_no_spaces_and_no_values() {
        let shape: Vec<u8> = shape_bytes(b"Solution 12: [b, 3]").collect();
        assert_eq!(shape, b"Solution0:[a,0]");
    }

    #[test]
    fn any_spaces_are_one_separator_and_no_text_is_another() {
        assert!(Separator::of(b" ") == Separator::of(b"  \t"));
        assert!(Separator::of(b" ") != Separator::of(b""));
    }
}
