//! A Markov chain of permutations that changes by Metropolis swaps, for estimates and for draws.
//!
//! Each row and each column always has one queen. A *clash* is a pair of queens on a diagonal, or a
//! queen on a blocked square. The *energy* E is the number of clashes, so a solution has E = 0.
//!
//! The chain picks two rows at random, and tries to swap their columns. A swap that adds d > 0 to E
//! is made with probability q^d, where q is from 0 to 1. Any other swap is always made. So in the
//! long run each permutation is visited in proportion to q^E, and all solutions equally often.

use crate::board::{Column, Problem, Square};
use crate::rng::Rng;
use crate::solver::find::remainder::blocked_bits;

pub const MAX_N: usize = 10_000;

/// The length of each array: enough for every diagonal. It is a power of two,
/// so that `index % CAPACITY` is cheap, and lets the compiler leave out the bounds check.
const CAPACITY: usize = (2 * MAX_N).next_power_of_two();

/// A swap that adds more clashes than this is as likely as one that adds this many.
const MOST_ADDED: usize = 31;

/// A probability of 1, on the scale of a random 32-bit number.
const CERTAIN: u64 = 1 << 32;

struct Board {
    /// The rows without a given queen.
    rows: [u16; CAPACITY],
    /// The column of the queen in each of those rows.
    columns: [u16; CAPACITY],
    /// How many queens each `/` diagonal has, and each `\` diagonal.
    rising: [u8; CAPACITY],
    falling: [u8; CAPACITY],
}

/// A square's indices into [`Board::rising`] and [`Board::falling`].
#[derive(Clone, Copy)]
struct Diagonals {
    rising: usize,
    falling: usize,
}

impl Diagonals {
    #[inline(always)]
    fn through(row: usize, column: usize) -> Self {
        Self { rising: (row + column) % CAPACITY, falling: row.wrapping_sub(column) % CAPACITY }
    }
}

impl Board {
    #[inline(always)]
    fn queens_on(&self, diagonals: Diagonals) -> i64 {
        i64::from(self.rising[diagonals.rising]) + i64::from(self.falling[diagonals.falling])
    }

    /// Adds `change` to the number of queens on both `diagonals`.
    #[inline(always)]
    fn add_queens(&mut self, diagonals: Diagonals, change: i8) {
        let Diagonals { rising, falling } = diagonals;
        self.rising[rising] = self.rising[rising].wrapping_add_signed(change);
        self.falling[falling] = self.falling[falling].wrapping_add_signed(change);
    }

    /// How many more pairs of queens share a diagonal, if two queens swap their columns
    /// and so move from the `old` diagonals to the `new`. It is negative if fewer do.
    #[inline(always)]
    fn added_pairs(&self, old: [Diagonals; 2], new: [Diagonals; 2]) -> i64 {
        // Each of the two queens is itself counted on both of its old diagonals.
        const SELF_COUNTS: i64 = 4;
        let gained = self.queens_on(new[0]) + self.queens_on(new[1]);
        let lost = self.queens_on(old[0]) + self.queens_on(old[1]) - SELF_COUNTS;
        // Two queens that share a diagonal also share one after the swap.
        // So that pair is not lost, but `lost` has counted it twice.
        let share_a_diagonal = old[0].rising == old[1].rising || old[0].falling == old[1].falling;
        let wrongly_lost = if share_a_diagonal { 2 } else { 0 };
        gained - lost + wrongly_lost
    }
}

pub struct Chain {
    n: usize,
    /// How many of [`Board::rows`] are in use.
    free_rows: usize,
    board: Box<Board>,
    /// The [`blocked_bits`]. It is empty if no square is blocked.
    blocked: Vec<u64>,
    energy: i64,
    rng: Rng,
}

/// Sums over the swaps that were tried, whether they were made or not.
#[derive(Default)]
pub struct Totals {
    pub swaps: u64,
    /// The sum of the energy after each swap.
    pub energy: i64,
    /// After how many of the swaps the permutation was a solution.
    pub solved: u64,
}

impl Chain {
    /// A chain that starts from `columns`, a permutation that has the given queens.
    /// At least two rows must be without a given queen.
    pub fn new(problem: &Problem, columns: &[Column], rng: Rng) -> Self {
        let mut board =
            Box::new(Board { rows: [0; _], columns: [0; _], rising: [0; _], falling: [0; _] });
        let mut free_rows = 0;
        let mut energy = 0;
        for (row, &column) in columns.iter().enumerate() {
            let queen = Square::new(row, column);
            let is_given = problem.queens().binary_search(&queen).is_ok();
            if !is_given {
                board.rows[free_rows] = row as u16;
                board.columns[free_rows] = column as u16;
                free_rows += 1;
            }
            if problem.is_blocked(queen) {
                energy += 1;
            }
            let diagonals = Diagonals::through(row, column);
            energy += board.queens_on(diagonals);
            board.add_queens(diagonals, 1);
        }
        let blocked = if problem.blocked().is_empty() { Vec::new() } else { blocked_bits(problem) };
        Self { n: problem.n(), free_rows, board, blocked, energy, rng }
    }

    /// The column of each row without a given queen.
    pub fn columns(&self) -> &[u16] {
        &self.board.columns[..self.free_rows]
    }

    /// Tries `most_swaps` swaps, but stops as soon as `most_solved` of them have ended on a solution.
    pub fn try_swaps(&mut self, q: f64, most_swaps: u64, most_solved: u64) -> Totals {
        let chances = chances(q);
        // The loop works on local copies, which can stay in registers.
        let Self { n, free_rows, ref blocked, mut energy, .. } = *self;
        let mut rng = self.rng.clone();
        let board = &mut *self.board;
        let mut totals = Totals::default();
        while totals.swaps < most_swaps && totals.solved < most_solved {
            // The low half of one random word picks the rows. The high half decides on the swap.
            let word = rng.word();
            let (i, j) = two_different_indices(word as u32, free_rows);
            let [row_i, row_j] = [board.rows[i], board.rows[j]].map(usize::from);
            let [column_i, column_j] = [board.columns[i], board.columns[j]].map(usize::from);
            let old = [Diagonals::through(row_i, column_i), Diagonals::through(row_j, column_j)];
            let new = [Diagonals::through(row_i, column_j), Diagonals::through(row_j, column_i)];

            let mut added = board.added_pairs(old, new);
            if !blocked.is_empty() {
                added += bit(blocked, row_i * n + column_j) + bit(blocked, row_j * n + column_i);
                added -= bit(blocked, row_i * n + column_i) + bit(blocked, row_j * n + column_j);
            }

            if word >> 32 < chances[added.clamp(0, MOST_ADDED as i64) as usize] {
                board.add_queens(old[0], -1);
                board.add_queens(old[1], -1);
                board.add_queens(new[0], 1);
                board.add_queens(new[1], 1);
                board.columns.swap(i, j);
                energy += added;
            }
            totals.swaps += 1;
            totals.energy += energy;
            totals.solved += if energy == 0 { 1 } else { 0 };
        }
        self.rng = rng;
        self.energy = energy;
        totals
    }
}

/// Item d is the chance, out of [`CERTAIN`], that a swap which adds d clashes is made.
fn chances(q: f64) -> [u64; MOST_ADDED + 1] {
    let mut chances = [CERTAIN; _];
    for added in 1..=MOST_ADDED {
        chances[added] = (chances[added - 1] as f64 * q) as u64;
    }
    chances
}

/// Two different indices below `len`, each from 16 of the `random` bits.
#[inline(always)]
fn two_different_indices(random: u32, len: usize) -> (usize, usize) {
    let first = scale(random as u16, len) % CAPACITY;
    // The second is one of the other `len - 1` indices: it skips over the first.
    let other = scale((random >> 16) as u16, len - 1);
    let second = if other >= first { other + 1 } else { other };
    (first, second % CAPACITY)
}

/// Turns 16 `random` bits into a number below `bound`, without a division.
#[inline(always)]
fn scale(random: u16, bound: usize) -> usize {
    (usize::from(random) * bound) >> 16
}

/// The bit with this `index`, as 0 or 1.
#[inline(always)]
fn bit(bits: &[u64], index: usize) -> i64 {
    (bits[index / 64] >> (index % 64) & 1) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    /// The energy, straight from its definition.
    fn clashes(problem: &Problem, columns: &[Column]) -> i64 {
        let mut clashes = 0;
        for (row, &column) in columns.iter().enumerate() {
            if problem.is_blocked(Square::new(row, column)) {
                clashes += 1;
            }
            for (earlier_row, &earlier_column) in columns[..row].iter().enumerate() {
                if column.abs_diff(earlier_column) == row - earlier_row {
                    clashes += 1;
                }
            }
        }
        clashes
    }

    #[test]
    fn a_chain_keeps_count_of_its_energy() {
        // The first row has a given queen, in column 0, and no blocked square.
        let mut blocked = board(9, 20, 0, 1).blocked().to_vec();
        blocked.retain(|square| square.row > 0);
        let problem = Problem::with_constraints(9, vec![Square::new(0, 0)], blocked).unwrap();
        let start: Vec<Column> = (0..9).collect();
        let mut chain = Chain::new(&problem, &start, Rng::new(1));
        for _ in 0..2000 {
            chain.try_swaps(0.6, 1, 1);
            let mut columns = vec![0];
            columns.extend(chain.columns().iter().map(|&column| Column::from(column)));
            assert_eq!(chain.energy, clashes(&problem, &columns));
        }
    }
}
