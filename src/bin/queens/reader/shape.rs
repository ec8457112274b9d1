//! The shape of a text.

use super::markers::{HIDDEN, WRAP};

/// `text` without its spaces, with `0` for each number and `a` for each lone letter.
#[inline]
pub fn shape_bytes(text: &[u8]) -> impl Iterator<Item = u8> {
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

/// The shape of the text between two items, as a hash.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Separator {
    hash: u64,
    pub ends_line: bool,
    pub has_word: bool,
    /// A separator that is only spaces differs from none at all.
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
                separator.hash = (separator.hash.rotate_left(5) ^ u64::from(byte))
                    .wrapping_mul(0x100_0000_01b3)
                    ^ 1;
                separator.ends_line |= byte == b'\n';
                separator.has_word |= byte.is_ascii_alphabetic() && byte != b'a';
                separator.is_spaces = false;
            },
        );
        separator
    }
}

/// A line without its spaces and the values of its numbers, as a hash. `Solution 1` and
/// `Solution 92` have the same shape.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape(u64);

impl Shape {
    #[inline]
    pub fn of(line: &str) -> Self {
        Self(Separator::of(line.as_bytes()).hash)
    }
}
