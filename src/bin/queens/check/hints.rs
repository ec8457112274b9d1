//! Recognises mistakes in storing and printing solutions, by what they leave in the output.

use std::collections::HashMap;

use super::faults::Inspector;
use crate::reader::found::{Misshape, Placement, Spot, quoted};

/// What a file's placements have shown so far.
#[derive(Default)]
pub struct Evidence {
    all: u64,
    valid: u64,
    repeats: u64,
    last_is_valid: bool,
    /// Solutions whose first queen is in the middle column, and those whose first column has
    /// its queen in the middle row: how many there are, and how many of them are repeats.
    middle: [(u64, u64); 2],
    /// Those that would be solutions without a cell of each row, or without their first entry.
    too_wide: u64,
    unused_first: u64,
    /// What the first placement has in its first row. An unused entry is the same in all.
    first_entry: Option<Spot>,
}

impl Evidence {
    #[inline]
    pub fn add(
        &mut self,
        placement: &Placement,
        is_valid: bool,
        is_repeat: bool,
        inspector: &mut Inspector,
    ) {
        let Placement { n, ref queens, misshape, .. } = *placement;
        let middle = n as i32 / 2;
        for (count, spot) in self
            .middle
            .iter_mut()
            .zip([Spot { row: 0, column: middle }, Spot { row: middle, column: 0 }])
        {
            if is_valid && n % 2 == 1 && queens[spot.row as usize] == spot {
                *count = (count.0 + 1, count.1 + u64::from(is_repeat));
            }
        }
        let mut solves_when_moved = |queens: &[Spot], down: i32, across: i32| {
            let moved = queens.iter().map(|queen| Spot {
                row: queen.row.saturating_sub(down),
                column: queen.column.saturating_sub(across),
            });
            queens.len() >= 4 && inspector.is_solution(&moved.collect::<Vec<_>>())
        };
        if self.too_wide == self.all
            && misshape.is_some_and(|misshape| {
                misshape == Misshape::Width { row: 0, cells: n + 1 }
                    || misshape == Misshape::Height(n - 1)
            })
        {
            self.too_wide += u64::from((0..=1).any(|across| solves_when_moved(queens, 0, across)));
        }
        if self.unused_first == self.all && n <= 1000 {
            let (first, rest) = queens.split_at(queens.partition_point(|queen| queen.row == 0));
            if self.all == 0 {
                self.first_entry = first.first().copied();
            }
            let is_unused = first == self.first_entry.as_slice()
                && first.iter().all(|queen| queen.column <= 0)
                && rest.len() + 1 == n;
            self.unused_first +=
                u64::from(is_unused && (-1..=1).any(|across| solves_when_moved(rest, 1, across)));
        }
        self.all += 1;
        self.valid += u64::from(is_valid);
        self.repeats += u64::from(is_repeat);
        self.last_is_valid = is_valid;
    }

    pub fn hint(&self, n: usize) -> Option<&'static str> {
        let Self { all, valid, repeats, .. } = *self;
        let is_doubled = |(count, doubles)| {
            valid == all && repeats > 0 && (count, doubles) == (2 * repeats, repeats) && all > count
        };
        Some(match () {
            // Only n = 4 has as few as two solutions to store.
            () if repeats + 1 == all && (repeats > 1 || repeats == 1 && n == 4) => {
                "the same board is stored again and again. Store a copy of the array for each solution, not the array itself"
            }
            () if is_doubled(self.middle[0]) => {
                "the mirror's middle column is doubled. Solutions that start in the middle column are each other's mirror images, so do not mirror them"
            }
            () if is_doubled(self.middle[1]) => {
                "the mirror doubles the middle row. Solutions that start in the middle row are each other's mirror images, so do not mirror them"
            }
            () if all > 0 && self.too_wide == all => {
                "every row has one cell too many. The loop over a row's cells must run n times"
            }
            () if all > 0 && self.unused_first == all && (valid < all || all > 1) => {
                "each list starts with an unused A[0]. Print the array from A[1]"
            }
            () if self.last_is_valid && all > 1 && valid == 1 => {
                "only the last placement is valid. If this is the log of a search, judge it with --last"
            }
            () => return None,
        })
    }
}

/// What is said of a file in which nothing was found, and that starts with `text`.
pub fn no_placement(text: &str) -> String {
    let Some(first) = text.lines().map(str::trim).find(|line| !line.is_empty()) else {
        return "no placement was found: the program printed nothing".into();
    };
    let advice = match printing_fault(text) {
        Some(fault) => format!("Hint: {fault}"),
        None if text.trim().lines().count() == 1 && text.contains(|c: char| c.is_ascii_digit()) => {
            "For a program that prints only the count, use `check --total` with -n; for a board of one square, give -n 1".into()
        }
        None => "Expected lists of columns, (row,column) pairs, chess squares, or boards of up to 5000 rows \
            (-n, --input-queen, --input-empty and --encoding can help)".into(),
    };
    format!("no placement was found; its first line is {}. {advice}", quoted(first))
}

/// The fault in printing that would leave `text`, in which no placement was found.
pub fn printing_fault(text: &str) -> Option<&'static str> {
    let census = |text: &str| {
        let mut symbols = HashMap::new();
        text.chars()
            .filter(|c| !c.is_whitespace())
            .for_each(|c| *symbols.entry(c).or_insert(0_u32) += 1);
        let mut counts: Vec<_> = symbols.into_values().collect();
        counts.sort_unstable_by(|a, b| b.cmp(a));
        counts
    };
    // Empty squares, a few queens, and little else.
    let is_boards = |text: &str| matches!(census(text)[..], [empty, queens, ref rest @ ..] if queens >= 4 && empty >= 3 * queens && rest.iter().sum::<u32>() < queens);
    let is_digits = |line: &str| line.len() > 20 && line.bytes().all(|byte| byte.is_ascii_digit());
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let of_cells: Vec<_> = lines.iter().copied().filter(|line| census(line).len() <= 2).collect();
    if lines.iter().any(|line| is_boards(line) || is_digits(line)) {
        Some("the rows have no line ends. Print one after each row's loop")
    } else if of_cells.len() >= 8 && is_boards(&of_cells.concat()) {
        Some("a line end is printed inside the row's loop. Print it once, after that loop")
    } else {
        None
    }
}
