//! A layer is all the solutions with k queens on lattice B. This file says
//! which of its row sets and column sets are counted, and with what weight, so
//! that each of the board's eight symmetries saves work.
//!
//! With s(x, y) = 2, 1, 0 for x >, =, < y, and sets compared by their keys:
//!
//! | Board          | Weight of (Re, Ro)        | Weight of (Ce, Co)             |
//! |----------------|---------------------------|--------------------------------|
//! | constrained    | 1                         | 1                              |
//! | n odd          | s(mirrored Re, Re) \*     | s(mirrored Ce, Ce) \* s(Re, Ce) |
//! | n even, 4k < n | 0                         |                                |
//! | n even, 4k > n | 2 s(Re, Ro)               | s(Re, max(Ce, Co))             |
//! | n even, 4k = n | s(Re, Re') \* s(Re, Ro)   | s(Re, max(Ce, Co))             |
//!
//! The starred factors compare the masks as numbers. Over the eight images of
//! any solution, the weights add up to 8.
//!
//! Subtotals depend on all of this, so it is part of [`Shard::SCHEME`](super::Shard::SCHEME).

use crate::Problem;
use crate::board::{LineSet, all_lines, members};

/// The lines of each parity.
const PARITY: [LineSet; 2] = [0x5555_5555_5555_5555, 0xaaaa_aaaa_aaaa_aaaa];

/// The number, sum and sum of squares of some lines' positions.
#[derive(Clone, Copy)]
struct Moments {
    count: i32,
    sum: i32,
    squares: i32,
}

impl Moments {
    fn of(lines: LineSet) -> Self {
        let positions = members(lines).map(|line| line as i32);
        Self {
            count: lines.count_ones() as i32,
            sum: positions.clone().sum(),
            squares: positions.map(|line| line * line).sum(),
        }
    }

    /// The variance of the lines of both, times their number squared.
    fn spread_with(self, other: Self) -> i32 {
        (self.count + other.count) * (self.squares + other.squares) - (self.sum + other.sum).pow(2)
    }

    fn spread(self) -> i32 {
        self.count * self.squares - self.sum.pow(2)
    }
}

/// Orders sets by how spread out they are. Sets that a symmetry maps to each
/// other tie. Neighbours in this order have about equally many placements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    spread: i32,
    least_image: LineSet,
}

/// A way to share the lines of one parity between the two colours.
#[derive(Clone, Copy)]
pub struct Split {
    /// The lines of lattice A or B, then the remaining ones.
    pub lines: [LineSet; 2],
    key: Key,
    /// Of the lines that the heavy colour has.
    heavy: Moments,
    /// s(mirrored set, set), on the masks.
    mirror_weight: u16,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Constrained,
    Odd,
    Uneven,
    Balanced,
}

/// Which colour: 0 has lattices A and B, 1 has X and Y.
pub type Colour = usize;

pub struct Layer {
    pub n: usize,
    kind: Kind,
    /// The colour with more queens.
    pub heavy: Colour,
    /// How many queens it has.
    pub heavy_queens: usize,
    /// The splits of the even rows, then of the odd rows, in key order.
    pub rows: [Vec<Split>; 2],
    /// The same for columns.
    pub columns: [Vec<Split>; 2],
    /// No choice of columns spreads the heavy colour more than this.
    widest_columns: i32,
}

fn s<T: Ord>(x: T, y: T) -> u16 {
    (x.cmp(&y) as i16 + 1) as u16
}

/// Every subset of `lines` with `size` members.
fn subsets(lines: LineSet, size: usize) -> impl Iterator<Item = LineSet> {
    let next = move |&set: &LineSet| (set != lines).then(|| set.wrapping_sub(lines) & lines);
    std::iter::successors(Some(0), next).filter(move |set| set.count_ones() as usize == size)
}

impl Layer {
    /// The layers that have work in them.
    pub fn all(problem: &Problem) -> Vec<Self> {
        let open = problem.open_squares();
        (0..=problem.n() / 2)
            .filter_map(|k| Self::new(&open, problem.is_open(), k))
            .collect()
    }

    fn new(open: &[LineSet], symmetric: bool, k: usize) -> Option<Self> {
        let n = open.len();
        let kind = match (4 * k).cmp(&n) {
            _ if !symmetric => Kind::Constrained,
            _ if n % 2 == 1 => Kind::Odd,
            std::cmp::Ordering::Less => return None,
            std::cmp::Ordering::Equal => Kind::Balanced,
            std::cmp::Ordering::Greater => Kind::Uneven,
        };
        let sizes = [k + n % 2, k];
        let first_colour = sizes[0] + sizes[1];
        let heavy = usize::from(2 * first_colour < n);
        let heavy_queens = first_colour.max(n - first_colour);
        // Lines are spread most when they are the outermost ones.
        let middle = ((1 << (n - heavy_queens)) - 1) << (heavy_queens / 2);
        let widest_columns = Moments::of(all_lines(n) ^ middle).spread();
        let (rows, columns) = Default::default();
        let mut layer = Self {
            n,
            kind,
            heavy,
            heavy_queens,
            rows,
            columns,
            widest_columns,
        };
        if !layer.can_hold(2 * widest_columns) {
            return None;
        }

        // The rows and the columns on which each colour has a usable square.
        let (mut usable_rows, mut usable_columns) = ([0; 2], [0; 2]);
        for (row, colour) in (0..n).flat_map(|row| [(row, 0), (row, 1)]) {
            let squares = open[row] & PARITY[(row + colour) % 2];
            usable_rows[colour] |= LineSet::from(squares != 0) << row;
            usable_columns[colour] |= squares;
        }
        for parity in 0..2 {
            let lines = all_lines(n) & PARITY[parity];
            let mut splits: Vec<_> = subsets(lines, sizes[parity])
                .map(|set| layer.split([set, lines ^ set]))
                .collect();
            splits.sort_by_key(|split| (split.key, split.lines));
            let within = |usable: [LineSet; 2]| {
                let fits = |split: &&Split| (0..2).all(|c| split.lines[c] & !usable[c] == 0);
                splits.iter().filter(fits).copied().collect()
            };
            (layer.rows[parity], layer.columns[parity]) =
                (within(usable_rows), within(usable_columns));
        }
        layer.rows[0].retain(|even| kind.even_rows_weight(even) > 0);
        Some(layer)
    }

    fn split(&self, lines: [LineSet; 2]) -> Split {
        let mirrored = lines.map(|set| set.reverse_bits() >> (64 - self.n));
        let keys = [0, 1].map(|colour| Key {
            spread: Moments::of(lines[colour]).spread(),
            least_image: lines[colour].min(mirrored[colour]),
        });
        let key = if self.kind == Kind::Balanced {
            keys[0].max(keys[1])
        } else {
            keys[self.heavy]
        };
        let heavy = Moments::of(lines[self.heavy]);
        Split {
            lines,
            key,
            heavy,
            mirror_weight: s(mirrored[0], lines[0]),
        }
    }

    /// Whether rows and columns with this much spread between them can hold the
    /// heavy colour. Its m diagonals of each direction are distinct and two
    /// apart, so Var(rows) + Var(columns) >= (m² - 1) / 3.
    fn can_hold(&self, spread: i32) -> bool {
        let m = self.heavy_queens as i32;
        3 * spread >= m * m * (m * m - 1)
    }

    /// The weight of the task with these even and odd rows; 0 if it is skipped.
    pub fn task_weight(&self, even: &Split, odd: &Split) -> u16 {
        if !self.can_hold(even.heavy.spread_with(odd.heavy) + self.widest_columns) {
            return 0;
        }
        self.kind.even_rows_weight(even)
            * match self.kind {
                Kind::Constrained | Kind::Odd => 1,
                Kind::Uneven | Kind::Balanced => s(even.key, odd.key),
            }
    }

    /// The weight of a split of the columns of one parity, in tasks with these
    /// even rows. A cell has the lesser of its two columns' weights.
    pub fn column_weight(&self, even_rows: &Split, parity: usize, columns: &Split) -> u16 {
        match (self.kind, parity) {
            (Kind::Constrained, _) => 1,
            (Kind::Odd, 0) => columns.mirror_weight * s(even_rows.key, columns.key),
            (Kind::Odd, _) => u16::MAX,
            (Kind::Uneven | Kind::Balanced, _) => s(even_rows.key, columns.key),
        }
    }

    /// Whether these columns, and all with a greater key, have no weight.
    pub fn is_past(&self, even_rows: &Split, parity: usize, columns: &Split) -> bool {
        let unbounded = matches!((self.kind, parity), (Kind::Constrained, _) | (Kind::Odd, 1));
        !unbounded && columns.key > even_rows.key
    }

    /// The splits of the even columns and of the odd columns that can matter
    /// to a task with any of these rows. The even ones stay in key order.
    pub fn columns_for(&self, even_rows: &[Split], odd_rows: &[Split]) -> [Vec<Split>; 2] {
        let spreads = even_rows
            .iter()
            .flat_map(|e| odd_rows.iter().map(|o| e.heavy.spread_with(o.heavy)));
        let (Some(rows), Some(last)) = (spreads.max(), even_rows.last()) else {
            return Default::default();
        };
        let mut columns = [0, 1].map(|parity| {
            let weighty = |split: &&Split| self.column_weight(last, parity, split) > 0;
            self.columns[parity]
                .iter()
                .filter(weighty)
                .copied()
                .collect::<Vec<_>>()
        });
        for parity in 0..2 {
            let others = std::mem::take(&mut columns[1 - parity]);
            columns[parity].retain(|own| {
                others
                    .iter()
                    .rev()
                    .any(|other| self.can_hold(rows + own.heavy.spread_with(other.heavy)))
            });
            columns[1 - parity] = others;
        }
        // Sets that share a vector should be about equally full in the dense kernel.
        columns[1].sort_by_cached_key(|split| Moments::of(split.lines[1 - self.heavy]).spread());
        columns
    }
}

impl Kind {
    /// The factor of a task's weight that depends on its even rows alone.
    fn even_rows_weight(self, even: &Split) -> u16 {
        match self {
            Self::Constrained => 1,
            Self::Odd => even.mirror_weight,
            Self::Uneven => 2,
            Self::Balanced => s(even.lines[0], even.lines[1]),
        }
    }
}
