//! Sets of rows or columns, as the bits of a word.

use super::square::Column;

/// A set of up to 64 rows or columns: bit i stands for line i.
pub(crate) type LineSet = u64;

/// The largest n for the searches that keep a row in one [`LineSet`].
pub(crate) const MAX_LINES: usize = LineSet::BITS as usize;

/// The set of lines 0 to n - 1, for n from 1 to 64.
pub(crate) fn all_lines(n: usize) -> LineSet {
    LineSet::MAX >> (64 - n)
}

/// The positions of the set bits, in rising order.
#[inline(always)]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = if set == 0 { None } else { Some(set.trailing_zeros() as usize) };
        // This clears the lowest set bit.
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The columns that a queen in `column` attacks, `distance` rows away.
pub(crate) fn attacked_columns(column: Column, distance: usize) -> LineSet {
    let queen: LineSet = 1 << column;
    queen | queen << distance | queen >> distance
}

/// The same lines of a board of size `n`, counted from its other edge.
pub fn mirrored(lines: LineSet, n: usize) -> LineSet {
    lines.reverse_bits() >> (MAX_LINES - n)
}
