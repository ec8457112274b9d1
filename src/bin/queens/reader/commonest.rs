//! Finds the values that come most often.

use std::hash::Hash;

use rustc_hash::FxHashMap;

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
