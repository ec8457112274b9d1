//! Counts the lines that were skipped by their kind, so that a report can show what it did not judge.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::shape::Shape;
use crate::text::{counted, first_bytes, quoted};

/// How many of the commonest kinds are shown, beside the kind of the last line.
const KINDS_SHOWN: usize = 3;

/// How many characters of an example are shown, so that all fit in a line or two.
const EXAMPLE_LENGTH: usize = 32;

/// Enough for more characters than are shown, in any script.
const BYTES_KEPT: usize = 4 * EXAMPLE_LENGTH + 4;

/// Lines of one shape, such as `Solution 1` and `Solution 92`.
struct Kind {
    count: u64,
    /// How many lines were skipped before the first of this kind.
    lines_before: u64,
    first: String,
}

#[derive(Default)]
pub struct Skipped {
    pub count: u64,
    kinds: FxHashMap<Shape, Kind>,
    last_shape: Shape,
    last: String,
}

impl Skipped {
    pub fn add(&mut self, shape: Shape, line: &str) {
        let line = first_bytes(line.trim_ascii(), BYTES_KEPT);
        let new_kind = || Kind { count: 0, lines_before: self.count, first: line.into() };
        self.kinds.entry(shape).or_insert_with(new_kind).count += 1;
        self.count += 1;
        self.last_shape = shape;
        self.last.clear();
        self.last += line;
    }

    /// For example "92 lines like `Solution 1`, and last 1 line `Total: 92`".
    pub fn in_words(&self) -> Option<String> {
        let last = describe(self.kinds.get(&self.last_shape)?.count, &self.last);
        let mut others: Vec<_> = self.kinds.iter().collect();
        others.retain(|(shape, _)| **shape != self.last_shape);
        if others.is_empty() {
            return Some(last);
        }
        others.sort_by_key(|(_, kind)| (Reverse(kind.count), kind.lines_before));
        let not_shown = others.split_off(KINDS_SHOWN.min(others.len()));
        let mut parts: Vec<_> =
            others.iter().map(|(_, kind)| describe(kind.count, &kind.first)).collect();
        if !not_shown.is_empty() {
            let lines: u64 = not_shown.iter().map(|(_, kind)| kind.count).sum();
            parts.push(counted(lines, "other"));
        }
        Some(format!("{}, and last {last}", parts.join(", ")))
    }
}

fn describe(count: u64, example: &str) -> String {
    let like = if count > 1 { " like" } else { "" };
    format!("{}{like} {}", counted(count, "line"), quoted(example, EXAMPLE_LENGTH))
}

#[test]
fn the_commonest_kinds_and_the_last_are_shown() {
    let in_words = |text: &str| {
        let mut skipped = Skipped::default();
        text.lines().for_each(|line| skipped.add(Shape::of(line), line));
        skipped.in_words()
    };
    assert_eq!(in_words(""), None);
    assert_eq!(in_words("No. 1\nNo. 2").unwrap(), "2 lines like `No. 2`");
    assert_eq!(
        in_words("Title\n--\nNo. 1\nNo. 2\nNo. 3\n--\nDone\nBye\nTotal: 3").unwrap(),
        "3 lines like `No. 1`, 2 lines like `--`, 1 line `Title`, 2 others, and last 1 line `Total: 3`"
    );
}
