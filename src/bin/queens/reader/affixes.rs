//! The *affixes* of a placement are its prefix and suffix: what stands before and after it on its line.

use std::ops::Range;

use super::found::Placement;
use super::lines::LABEL_ENDS;
use super::markers::TAKEN;
use super::shape::shape_bytes;

/// How many bytes on each side are looked at. One line may hold a million placements.
const REACH: usize = 100;

/// Both are shapes: `Solution 12: [1, 3, 0, 2]` has the prefix `Solution0:[` and the suffix `]`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Affixes {
    pub prefix: Vec<u8>,
    pub suffix: Vec<u8>,
}

/// Whether `prefix` has more than a number, so that a line can be known by it.
/// The prefix is a shape, in which `0` stands for any number.
pub fn is_distinctive(prefix: &[u8]) -> bool {
    prefix.iter().any(|&byte| byte != b'0')
}

impl Affixes {
    pub fn of(text: &str, placement: &Placement) -> Self {
        let Range { start, end } = placement.span;
        let is_edge = |byte: &u8| matches!(*byte, b'\n' | TAKEN);
        let before = text.as_bytes()[start.saturating_sub(REACH)..start].rsplit(is_edge).next();
        let after = text.as_bytes()[end..text.len().min(end + REACH)].split(is_edge).next();
        Self {
            prefix: shape_bytes(before.unwrap_or_default()).collect(),
            suffix: shape_bytes(after.unwrap_or_default()).collect(),
        }
    }

    pub fn are_empty(&self) -> bool {
        self.prefix.is_empty() && self.suffix.is_empty()
    }

    /// Whether these are the `usual` affixes, with any text before them: `Size? [` ends with `[`.
    pub fn end_with(&self, usual: &Self) -> bool {
        self.suffix == usual.suffix && self.prefix.ends_with(&usual.prefix)
    }

    /// Whether these are the `usual` affixes. A prompt may come before a distinctive prefix, as in
    /// `Enter n: [9, 9, 9, 9]`. Without one, `Time: 9 9 9 9` would pass for a placement.
    pub fn are_like(&self, usual: &Self) -> bool {
        self == usual || (is_distinctive(&usual.prefix) && self.end_with(usual))
    }

    /// Whether there is no more than a frame and a label on each side, after any prompt: `Size? 1 |`.
    pub fn are_only_a_frame(&self) -> bool {
        let is_frame = |affix: &[u8]| {
            let labels = affix.iter().filter(|&&byte| byte == b'0').count();
            labels <= 1 && affix.iter().all(|byte| b"0|[](){},;'\"".contains(byte))
        };
        let after_prompt =
            self.prefix.rsplit(|&byte| LABEL_ENDS.contains(&char::from(byte))).next();
        is_frame(after_prompt.unwrap_or_default()) && is_frame(&self.suffix)
    }

    /// Whether the placement is like `[1, 3, 0, 2]`, whatever stands outside the brackets.
    pub fn are_square_brackets(&self) -> bool {
        self.prefix.ends_with(b"[") && self.suffix.starts_with(b"]")
    }
}

/// The affixes that most of a file's placements have.
#[derive(Default)]
pub struct UsualAffixes {
    pub affixes: Affixes,
    /// Whether they are those of a single placement, whose prefix may start with a prompt.
    pub are_from_one_placement: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The affixes of the `Q` in `text`.
    fn around_q(text: &str) -> Affixes {
        let at = text.find('Q').unwrap();
        Affixes::of(text, &Placement { span: at..at + 1, ..Placement::default() })
    }

    #[test]
    fn a_prompt_may_stand_only_before_a_distinctive_prefix() {
        assert!(around_q("Enter n: [Q]").are_like(&around_q("[Q]")));
        assert!(!around_q("Time: Q").are_like(&around_q("Q")));
    }

    #[test]
    fn a_frame_may_have_a_prompt_and_one_label() {
        assert!(around_q("Size? 1 |Q|").are_only_a_frame());
        assert!(!around_q("1, 2 |Q|").are_only_a_frame());
    }
}
