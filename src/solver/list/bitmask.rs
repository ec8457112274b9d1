//! Classic backtracking with a bit for each column. It fills the last rows where
//! the vector sweep cannot, and is the plain search that the sweep is tested against.

use super::sweep::{MAX_ROWS, Path};
use crate::board::LineSet;

/// The same as [`Sweep::paths`](super::sweep::Sweep::paths), for n up to 64.
pub fn paths(rows: &[LineSet], free: LineSet, most: usize) -> Option<Vec<Path>> {
    let mut search = Backtracking { rows, free, most, queens: [0; MAX_ROWS], paths: Vec::new() };
    search.extend(0, rows[0], 0, 0, 0);
    (search.paths.len() <= most).then_some(search.paths)
}

struct Backtracking<'a> {
    rows: &'a [LineSet],
    free: LineSet,
    most: usize,
    queens: [LineSet; MAX_ROWS],
    paths: Vec<Path>,
}

impl Backtracking<'_> {
    /// Tries the `safe` squares of `row`. The other sets are the squares of that
    /// row that are attacked along a column and along either diagonal.
    fn extend(
        &mut self,
        row: usize,
        mut safe: LineSet,
        columns: LineSet,
        left: LineSet,
        right: LineSet,
    ) {
        while safe != 0 && self.paths.len() <= self.most {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            self.queens[row] = queen;
            let (columns, left, right) =
                (columns | queen, (left | queen) >> 1, (right | queen) << 1);
            match self.rows.get(row + 1).map(|open| open & !(columns | left | right)) {
                Some(0) => {}
                Some(safe) => self.extend(row + 1, safe, columns, left, right),
                None => self.record(),
            }
        }
    }

    fn record(&mut self) {
        let ranks = self.queens[..self.rows.len()]
            .iter()
            .map(|queen| (self.free & (queen - 1)).count_ones());
        self.paths
            .push(ranks.enumerate().map(|(row, rank)| Path::from(rank) << (60 - 4 * row)).sum());
    }
}
