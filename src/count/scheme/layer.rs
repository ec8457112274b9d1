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

use super::colour::Colour::{self, Black, White};
use super::colour::Parity::{self, Even, Odd};
use super::colour::{Per, Twofold};
use crate::board::{LineSet, all_lines, members, mirrored};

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
    pub lines: Per<Colour, LineSet>,
    key: Key,
    /// Of the lines that the heavy colour has.
    heavy: Moments,
    /// s(mirrored set, set), on the masks.
    mirror_weight: u16,
}

impl Split {
    /// How spread out the heavy colour's lines are, with those of the other parity.
    pub fn heavy_spread_with(&self, other: &Self) -> i32 {
        self.heavy.spread_with(other.heavy)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Weighting {
    Constrained,
    Odd,
    Uneven,
    Balanced,
}

pub struct Layer {
    pub n: usize,
    weighting: Weighting,
    /// The colour with more queens.
    pub heavy: Colour,
    /// How many queens it has.
    pub heavy_queens: usize,
    /// The splits of the even rows and of the odd rows, in key order.
    pub rows: Per<Parity, Vec<Split>>,
    /// The same for columns.
    pub columns: Per<Parity, Vec<Split>>,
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
    /// The layers that have work in them. `symmetric` says that the board is open.
    pub fn all(open: &[LineSet], symmetric: bool) -> Vec<Self> {
        (0..=open.len() / 2).filter_map(|k| Self::new(open, symmetric, k)).collect()
    }

    fn new(open: &[LineSet], symmetric: bool, k: usize) -> Option<Self> {
        let n = open.len();
        let weighting = match (4 * k).cmp(&n) {
            _ if !symmetric => Weighting::Constrained,
            _ if n % 2 == 1 => Weighting::Odd,
            std::cmp::Ordering::Less => return None,
            std::cmp::Ordering::Equal => Weighting::Balanced,
            std::cmp::Ordering::Greater => Weighting::Uneven,
        };
        let white_lines = Per::new(|parity| if parity == Even { k + n % 2 } else { k });
        let white_queens = white_lines[Even] + white_lines[Odd];
        let heavy = if 2 * white_queens < n { Black } else { White };
        let heavy_queens = white_queens.max(n - white_queens);
        // Lines are spread most when they are the outermost ones.
        let middle = ((1 << (n - heavy_queens)) - 1) << (heavy_queens / 2);
        let widest_columns = Moments::of(all_lines(n) ^ middle).spread();
        let mut layer = Self {
            n,
            weighting,
            heavy,
            heavy_queens,
            rows: Per::new(|_| Vec::new()),
            columns: Per::new(|_| Vec::new()),
            widest_columns,
        };
        if !layer.can_hold(2 * widest_columns) {
            return None;
        }

        // The rows and the columns on which each colour has a usable square.
        let mut usable_rows = Per::new(|_| 0);
        let mut usable_columns = Per::new(|_| 0);
        for (row, squares) in open.iter().enumerate() {
            for colour in Colour::BOTH {
                let squares = squares & colour.columns_in(Parity::of(row)).lines();
                usable_rows[colour] |= LineSet::from(squares != 0) << row;
                usable_columns[colour] |= squares;
            }
        }
        for parity in Parity::BOTH {
            let lines = all_lines(n) & parity.lines();
            let share = |set| Per::new(|colour| if colour == White { set } else { lines ^ set });
            let mut splits: Vec<_> =
                subsets(lines, white_lines[parity]).map(|set| layer.split(share(set))).collect();
            splits.sort_by_key(|split| (split.key, split.lines[White]));
            let within = |usable: Per<Colour, LineSet>| {
                let fits =
                    |split: &&Split| Colour::BOTH.iter().all(|&c| split.lines[c] & !usable[c] == 0);
                splits.iter().filter(fits).copied().collect()
            };
            layer.rows[parity] = within(usable_rows);
            layer.columns[parity] = within(usable_columns);
        }
        layer.rows[Even].retain(|even| weighting.even_rows_weight(even) > 0);
        Some(layer)
    }

    fn split(&self, lines: Per<Colour, LineSet>) -> Split {
        let mirrored = Per::new(|colour: Colour| mirrored(lines[colour], self.n));
        let key = |colour: Colour| Key {
            spread: Moments::of(lines[colour]).spread(),
            least_image: lines[colour].min(mirrored[colour]),
        };
        Split {
            lines,
            key: match self.weighting {
                Weighting::Balanced => key(White).max(key(Black)),
                _ => key(self.heavy),
            },
            heavy: Moments::of(lines[self.heavy]),
            mirror_weight: s(mirrored[White], lines[White]),
        }
    }

    /// Whether rows and columns with this much spread between them can hold the
    /// heavy colour. Its m diagonals of each direction are distinct and two
    /// apart, so Var(rows) + Var(columns) >= (m² - 1) / 3.
    pub fn can_hold(&self, spread: i32) -> bool {
        let m = self.heavy_queens as i32;
        3 * spread >= m * m * (m * m - 1)
    }

    /// The weight of the task with these even and odd rows; 0 if it is skipped.
    pub fn task_weight(&self, even: &Split, odd: &Split) -> u16 {
        if !self.can_hold(even.heavy_spread_with(odd) + self.widest_columns) {
            return 0;
        }
        self.weighting.even_rows_weight(even)
            * match self.weighting {
                Weighting::Constrained | Weighting::Odd => 1,
                Weighting::Uneven | Weighting::Balanced => s(even.key, odd.key),
            }
    }

    /// The weight of a split of the columns of one parity, in tasks with these
    /// even rows. A cell has the lesser of its two columns' weights.
    pub fn column_weight(&self, even_rows: &Split, parity: Parity, columns: &Split) -> u16 {
        match (self.weighting, parity) {
            (Weighting::Constrained, _) => 1,
            (Weighting::Odd, Even) => columns.mirror_weight * s(even_rows.key, columns.key),
            (Weighting::Odd, Odd) => u16::MAX,
            (Weighting::Uneven | Weighting::Balanced, _) => s(even_rows.key, columns.key),
        }
    }

    /// Whether these columns, and all with a greater key, have no weight.
    pub fn is_past(&self, even_rows: &Split, parity: Parity, columns: &Split) -> bool {
        let unbounded =
            matches!((self.weighting, parity), (Weighting::Constrained, _) | (Weighting::Odd, Odd));
        !unbounded && columns.key > even_rows.key
    }
}

impl Weighting {
    /// The factor of a task's weight that depends on its even rows alone.
    fn even_rows_weight(self, even: &Split) -> u16 {
        match self {
            Self::Constrained => 1,
            Self::Odd => even.mirror_weight,
            Self::Uneven => 2,
            Self::Balanced => s(even.lines[White], even.lines[Black]),
        }
    }
}
