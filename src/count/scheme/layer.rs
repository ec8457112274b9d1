//! A layer is all the solutions with k queens on lattice B. This file says
//! which of its row sets and column sets are counted, and with what weight, so
//! that each of the board's eight symmetries saves work.
//!
//! Re, Ro, Ce and Co are white's even rows, odd rows, even columns and odd columns, and Re' is
//! black's even rows. Let s(x, y) be 2 if x > y, 1 if x = y, and 0 if x < y. It compares the
//! sets' [`Key`]s, except that a factor followed by \* compares their bit masks. A solution's
//! weight is the product of its two weights here:
//!
//! | Board          | Weight of (Re, Ro)        | Weight of (Ce, Co)             |
//! |----------------|---------------------------|--------------------------------|
//! | constrained    | 1                         | 1                              |
//! | n odd          | s(mirrored Re, Re) \*     | s(mirrored Ce, Ce) \* s(Re, Ce) |
//! | n even, 4k < n | 0                         |                                |
//! | n even, 4k > n | 2 s(Re, Ro)               | s(Re, max(Ce, Co))             |
//! | n even, 4k = n | s(Re, Re') \* s(Re, Ro)   | s(Re, max(Ce, Co))             |
//!
//! # Why the total is right
//!
//! The weights of any solution's eight images add up to 8, so the mean weight is 1. This
//! follows from s(x, y) + s(y, x) = 2: where a symmetry swaps x and y, the solution and its
//! image have 2 between them.
//!
//! **n odd.** Every symmetry keeps the colours, and a flip changes no key. Each factor has a
//! symmetry that swaps its x and y, so the sum is 2 × 2 × 2:
//!
//! - flipping top and bottom swaps Re with mirrored Re;
//! - flipping left and right swaps Ce with mirrored Ce;
//! - transposing swaps Re with Ce.
//!
//! **n even.** Four symmetries keep the colours. They give the keys of (Re, Ro, Ce, Co) these
//! orders, where R = max(a, b) and C = max(c, d):
//!
//! ```text
//!                    keys        s(Re, Ro) s(Re, max(Ce, Co))    sum of the two
//!   unchanged        a b c d     s(a, b) s(a, C)
//!   half turn        b a d c     s(b, a) s(b, C)                 2 s(R, C)
//!   transposed       c d a b     s(c, d) s(c, R)
//!   both             d c b a     s(d, c) s(d, R)                 2 s(C, R)
//! ```
//!
//! These add up to 4, and the remaining factor makes that 8. The other four images are these
//! with left and right flipped, which swaps the colours and turns k into n/2 - k:
//!
//! - If 4k is not n, the four images with 4k > n have the factor 2, and the others have 0.
//! - If 4k = n, the flip swaps Re with Re', so s(Re, Re') adds up to 2 for each pair. The other
//!   factors stay the same, because a key is then the greater of the two colours' keys.

use std::cmp::Ordering;

use super::colour::Colour::{self, Black, White};
use super::colour::Parity::{self, Even, Odd};
use super::colour::{Per, TwoValued};
use crate::board::{LineSet, all_lines, members, mirrored};

/// The number, sum and sum of squares of some lines' positions. A *line* is a row or a column.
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

    /// The spread of the lines of `self` and `other` together.
    fn spread_with(self, other: Self) -> i32 {
        (self.count + other.count) * (self.squares + other.squares) - (self.sum + other.sum).pow(2)
    }

    /// The *spread* of some lines is their variance times their number squared, a whole number.
    fn spread(self) -> i32 {
        self.count * self.squares - self.sum.pow(2)
    }
}

/// Orders sets of lines by how spread out they are. A set and its mirror image have the same
/// key. Neighbours in this order have about equally many placements.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    spread: i32,
    /// The smaller of the set's mask and its mirror image's.
    least_image: LineSet,
}

/// A way to share the lines of one parity between the two colours.
#[derive(Clone, Copy)]
pub struct Split {
    /// The lines that each colour gets.
    pub lines: Per<Colour, LineSet>,
    /// The key of the heavy colour's lines. If neither colour has more queens and symmetry is
    /// used, it is the greater of the two colours' keys.
    key: Key,
    /// The moments of the heavy colour's lines.
    heavy: Moments,
    /// s(mirrored lines, lines) for white's lines, compared as bit masks.
    mirror_weight: u16,
}

impl Split {
    /// The spread of the heavy colour's lines in this split and in `other`, which is a
    /// split of the other parity.
    pub fn heavy_spread_with(&self, other: &Self) -> i32 {
        self.heavy.spread_with(other.heavy)
    }
}

/// Which row of the table at the top of this file applies.
#[derive(Clone, Copy, PartialEq)]
enum Weighting {
    /// Some squares are not open, so no symmetry is used.
    Constrained,
    /// n is odd.
    OddBoard,
    /// n is even, and white has more queens than black.
    Unbalanced,
    /// n is even, and the colours have equally many queens.
    Balanced,
}

/// All the solutions with the same number of queens on lattice B.
pub struct Layer {
    pub n: usize,
    weighting: Weighting,
    /// The colour with more queens.
    pub heavy: Colour,
    /// How many queens the heavy colour has.
    pub heavy_queens: usize,
    /// The splits of the even rows and of the odd rows, in key order.
    pub rows: Per<Parity, Vec<Split>>,
    /// The splits of the even columns and of the odd columns, in key order.
    pub columns: Per<Parity, Vec<Split>>,
    /// The largest spread that the heavy colour's rows, or its columns, can have.
    max_spread: i32,
}

/// The function s(x, y) of the table at the top of this file.
fn order_weight<T: Ord>(x: T, y: T) -> u16 {
    match x.cmp(&y) {
        Ordering::Greater => 2,
        Ordering::Equal => 1,
        Ordering::Less => 0,
    }
}

/// Every subset of `lines` with `size` members.
fn subsets(lines: LineSet, size: usize) -> impl Iterator<Item = LineSet> {
    // Counts upwards in the bits of `lines` only: 0b101 gives 0b000, 0b001, 0b100, 0b101.
    let next = move |&set: &LineSet| {
        if set == lines {
            return None;
        }
        Some(set.wrapping_sub(lines) & lines)
    };
    let all_subsets = std::iter::successors(Some(0), next);
    all_subsets.filter(move |set| set.count_ones() as usize == size)
}

/// The largest spread of `count` out of `n` lines. The outermost lines have it.
fn max_spread(n: usize, count: usize) -> i32 {
    let middle_lines = ((1 << (n - count)) - 1) << (count / 2);
    Moments::of(all_lines(n) ^ middle_lines).spread()
}

/// The rows, and the columns, in which each colour has an open square.
fn usable_lines(open: &[LineSet]) -> (Per<Colour, LineSet>, Per<Colour, LineSet>) {
    let mut rows = Per::new(|_| 0);
    let mut columns = Per::new(|_| 0);
    for (row, open_squares) in open.iter().enumerate() {
        for colour in Colour::BOTH {
            let squares = open_squares & colour.columns_in(Parity::of(row)).lines();
            if squares != 0 {
                rows[colour] |= 1 << row;
                columns[colour] |= squares;
            }
        }
    }
    (rows, columns)
}

/// The `splits` that give each colour only lines that are `usable` for it.
fn usable_splits(splits: &[Split], usable: Per<Colour, LineSet>) -> Vec<Split> {
    let is_usable = |split: &Split| {
        Colour::BOTH.iter().all(|&colour| split.lines[colour] & !usable[colour] == 0)
    };
    splits.iter().copied().filter(is_usable).collect()
}

impl Layer {
    /// The layers that have work in them. `symmetric` says that every square is open.
    pub fn all(open: &[LineSet], symmetric: bool) -> Vec<Self> {
        (0..=open.len() / 2).filter_map(|k| Self::new(open, symmetric, k)).collect()
    }

    /// The layer with `k` queens on lattice B, or `None` if it has nothing to count.
    fn new(open: &[LineSet], symmetric: bool, k: usize) -> Option<Self> {
        let n = open.len();
        let weighting = Weighting::of_layer(n, symmetric, k)?;
        // White's even lines are those of lattice A, and its odd lines are those of B.
        let white_lines = Per::new(|parity| match parity {
            Even => k + n % 2,
            Odd => k,
        });
        let white_queens = white_lines[Even] + white_lines[Odd];
        let heavy = if 2 * white_queens < n { Black } else { White };
        let heavy_queens = white_queens.max(n - white_queens);
        let max_spread = max_spread(n, heavy_queens);
        let mut layer = Self {
            n,
            weighting,
            heavy,
            heavy_queens,
            rows: Per::new(|_| Vec::new()),
            columns: Per::new(|_| Vec::new()),
            max_spread,
        };
        // Give up if even the outermost rows and columns leave no room.
        if !layer.has_room(2 * max_spread) {
            return None;
        }

        let (usable_rows, usable_columns) = usable_lines(open);
        for parity in Parity::BOTH {
            let splits = layer.all_splits(parity, white_lines[parity]);
            layer.rows[parity] = usable_splits(&splits, usable_rows);
            layer.columns[parity] = usable_splits(&splits, usable_columns);
        }
        layer.rows[Even].retain(|even| weighting.even_rows_weight(even) > 0);
        Some(layer)
    }

    /// Every split that gives white `white_count` of the lines of `parity`, in key order.
    fn all_splits(&self, parity: Parity, white_count: usize) -> Vec<Split> {
        let lines = all_lines(self.n) & parity.lines();
        let mut splits = Vec::new();
        for white_lines in subsets(lines, white_count) {
            splits.push(self.split(Per::new(|colour| match colour {
                White => white_lines,
                Black => lines ^ white_lines,
            })));
        }
        splits.sort_by_key(|split| (split.key, split.lines[White]));
        splits
    }

    /// The split that gives each colour these `lines`.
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
            mirror_weight: order_weight(mirrored[White], lines[White]),
        }
    }

    /// Whether the heavy colour has room, if the spreads of its rows and of its columns add
    /// up to `spread`. Its m diagonals of each direction are distinct and two apart, so
    /// Var(rows) + Var(columns) >= (m² - 1) / 3. A spread is a variance times m².
    pub fn has_room(&self, spread: i32) -> bool {
        let m = self.heavy_queens as i32;
        3 * spread >= m * m * (m * m - 1)
    }

    /// The weight of the task with these even and odd rows; 0 if it is skipped.
    pub fn task_weight(&self, even: &Split, odd: &Split) -> u16 {
        if !self.has_room(even.heavy_spread_with(odd) + self.max_spread) {
            return 0;
        }
        let pair_weight = match self.weighting {
            Weighting::Constrained | Weighting::OddBoard => 1,
            Weighting::Unbalanced | Weighting::Balanced => order_weight(even.key, odd.key),
        };
        self.weighting.even_rows_weight(even) * pair_weight
    }

    /// The weight of a split of the columns of one parity, in tasks with these
    /// even rows. A choice of columns has the smaller of its two splits' weights,
    /// because s(Re, max(Ce, Co)) is the smaller of s(Re, Ce) and s(Re, Co).
    pub fn column_weight(&self, even_rows: &Split, parity: Parity, columns: &Split) -> u16 {
        match (self.weighting, parity) {
            (Weighting::Constrained, _) => 1,
            (Weighting::OddBoard, Even) => {
                columns.mirror_weight * order_weight(even_rows.key, columns.key)
            }
            // The even columns alone decide, so this must never be the smaller weight.
            (Weighting::OddBoard, Odd) => u16::MAX,
            (Weighting::Unbalanced | Weighting::Balanced, _) => {
                order_weight(even_rows.key, columns.key)
            }
        }
    }

    /// Whether these columns, and all with a greater key, have weight 0 with these even rows.
    pub fn is_past_last_weight(&self, even_rows: &Split, parity: Parity, columns: &Split) -> bool {
        match (self.weighting, parity) {
            (Weighting::Constrained, _) | (Weighting::OddBoard, Odd) => false,
            _ => columns.key > even_rows.key,
        }
    }
}

impl Weighting {
    /// The weighting of the layer with `k` queens on lattice B, or `None` if its weight is 0.
    fn of_layer(n: usize, symmetric: bool, k: usize) -> Option<Self> {
        if !symmetric {
            return Some(Self::Constrained);
        }
        if n % 2 == 1 {
            return Some(Self::OddBoard);
        }
        match (4 * k).cmp(&n) {
            // These solutions are mirror images of those in which white has more queens.
            Ordering::Less => None,
            Ordering::Equal => Some(Self::Balanced),
            Ordering::Greater => Some(Self::Unbalanced),
        }
    }

    /// The factor of a task's weight that depends on its even rows alone.
    fn even_rows_weight(self, even: &Split) -> u16 {
        match self {
            Self::Constrained => 1,
            Self::OddBoard => even.mirror_weight,
            Self::Unbalanced => 2,
            Self::Balanced => order_weight(even.lines[White], even.lines[Black]),
        }
    }
}
