//! Finds the values that come most often.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Returns up to `how_many` of the commonest values, each with its count. Of two values that are
/// equally common, the earlier comes first.
pub fn commonest<T: Copy + Eq + Hash>(
    values: impl Iterator<Item = T>,
    how_many: usize,
) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    let mut index_of = FxHashMap::default();
    let mut index = 0;
    for value in values {
        // Most values repeat the one before, and need no look-up.
        let is_repeat = counts.get(index).is_some_and(|&(previous, _)| previous == value);
        if !is_repeat {
            index = *index_of.entry(value).or_insert(counts.len());
            if index == counts.len() {
                counts.push((value, 0));
            }
        }
        counts[index].1 += 1;
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(how_many);
    counts
}

/// Returns the commonest value.
pub fn usual<T: Copy + Eq + Hash>(values: impl Iterator<Item = T>) -> Option<T> {
    commonest(values, 1).pop().map(|(value, _)| value)
}
