//! Classic backtracking with a bit for each column. It fills the last rows where
//! the vector sweep cannot, and is the plain search that the sweep is tested against.

use super::sweep::{MAX_ROWS, Path};
use crate::board::LineSet;

/// The same as [`Sweep::paths`](super::sweep::Sweep::paths), for n up to 64.
pub fn paths(rows: &[LineSet], free: LineSet, max_paths: usize) -> Option<Vec<Path>> {
    let mut search =
        Backtracking { rows, free, max_paths, queens: [0; MAX_ROWS], paths: Vec::new() };
    search.extend(0, rows[0], 0, 0, 0);
    if search.paths.len() > max_paths {
        return None;
    }
    Some(search.paths)
}

struct Backtracking<'a> {
    rows: &'a [LineSet],
    free: LineSet,
    max_paths: usize,
    /// For each row, the bit of its queen's column.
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
        while safe != 0 && self.paths.len() <= self.max_paths {
            // The lowest set bit is the leftmost square.
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            self.queens[row] = queen;
            let Some(open_below) = self.rows.get(row + 1) else {
                self.record_path();
                continue;
            };
            let columns = columns | queen;
            let left = (left | queen) >> 1;
            let right = (right | queen) << 1;
            let safe_below = open_below & !(columns | left | right);
            if safe_below != 0 {
                self.extend(row + 1, safe_below, columns, left, right);
            }
        }
    }

    fn record_path(&mut self) {
        let mut path = 0;
        for (row, queen) in self.queens[..self.rows.len()].iter().enumerate() {
            let rank = (self.free & (queen - 1)).count_ones();
            path |= Path::from(rank) << (60 - 4 * row);
        }
        self.paths.push(path);
    }
}
