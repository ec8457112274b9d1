//! A permutation that wanders by Metropolis swaps, for estimates and for fair draws.
//!
//! Its energy E is the number of pairs of queens on a diagonal, plus the queens on blocked squares.
//! A swap of two rows' columns that adds d to E is made with probability q^d. So in the long run each
//! permutation has the weight q^E, and all solutions have the same.

use crate::board::{Column, Problem, Square};
use crate::rng::Rng;

pub const MAX_N: usize = 10_000;

/// A power of two, so that indices need no test.
const ROOM: usize = (2 * MAX_N).next_power_of_two();

struct Board {
    /// The rows without a given queen, and the column of each.
    rows: [u16; ROOM],
    columns: [u16; ROOM],
    /// How many queens each rising and each falling diagonal has.
    queens: [[u8; ROOM]; 2],
}

pub struct Chain {
    n: usize,
    free_rows: usize,
    board: Box<Board>,
    /// A bit for each square, or nothing if none is blocked.
    blocked: Vec<u64>,
    energy: i64,
    rng: Rng,
}

/// Sums over the swaps that were tried.
#[derive(Default)]
pub struct Walked {
    pub swaps: u64,
    pub energy: i64,
    /// After how many of them the chain stood on a solution.
    pub solved: u64,
}

impl Chain {
    /// It starts from `columns`, a permutation that has the given queens. Two rows or more must be free.
    pub fn new(problem: &Problem, columns: &[Column], rng: Rng) -> Self {
        let n = problem.n();
        let mut board = Box::new(Board { rows: [0; _], columns: [0; _], queens: [[0; _]; 2] });
        let mut blocked =
            vec![0; if problem.blocked().is_empty() { 0 } else { (n * n).div_ceil(64) }];
        for at in problem.blocked().iter().map(|square| square.row * n + square.column) {
            blocked[at / 64] |= 1 << (at % 64);
        }
        let mut free_rows = 0;
        let mut energy = 0;
        for (row, &column) in columns.iter().enumerate() {
            let queen = Square::new(row, column);
            if problem.queens().binary_search(&queen).is_err() {
                (board.rows[free_rows], board.columns[free_rows]) = (row as u16, column as u16);
                free_rows += 1;
            }
            energy += i64::from(problem.is_blocked(queen));
            for (queens, diagonal) in board.queens.iter_mut().zip(diagonals(row, column)) {
                energy += i64::from(queens[diagonal]);
                queens[diagonal] += 1;
            }
        }
        Self { n, free_rows, board, blocked, energy, rng }
    }

    /// The column of each row without a given queen.
    pub fn columns(&self) -> &[u16] {
        &self.board.columns[..self.free_rows]
    }

    /// Tries so many `swaps`, or fewer if `most_solved` of them end on a solution.
    pub fn wander(&mut self, q: f64, swaps: u64, most_solved: u64) -> Walked {
        let mut chances = [1_u64 << 32; 32];
        for added in 1..chances.len() {
            chances[added] = (chances[added - 1] as f64 * q) as u64;
        }
        let Self { n, free_rows, ref blocked, mut energy, .. } = *self;
        let Board { rows, columns, queens: [rising, falling] } = &mut *self.board;
        let mut rng = self.rng.clone();
        let mut walked = Walked::default();
        while walked.swaps < swaps && walked.solved < most_solved {
            // One random word gives two different rows, and the dice.
            let word = rng.word();
            let i = ((word as u16 as usize * free_rows) >> 16) % ROOM;
            let j = ((word >> 16) as u16 as usize * (free_rows - 1)) >> 16;
            let j = (j + usize::from(j >= i)) % ROOM;
            let [r, s, a, b] = [rows[i], rows[j], columns[i], columns[j]].map(usize::from);
            let old = [diagonals(r, a), diagonals(s, b)];
            let new = [diagonals(r, b), diagonals(s, a)];
            let on = |[up, down]: [usize; 2]| i64::from(rising[up]) + i64::from(falling[down]);
            // The old counts include the two queens themselves. And if these share a
            // diagonal they will again, while the old counts have that pair twice.
            let shared = old[0][0] == old[1][0] || old[0][1] == old[1][1];
            let mut added =
                on(new[0]) + on(new[1]) - on(old[0]) - on(old[1]) + 4 + 2 * i64::from(shared);
            if !blocked.is_empty() {
                let bit = |at: usize| (blocked[at / 64] >> (at % 64) & 1) as i64;
                added += bit(r * n + b) + bit(s * n + a) - bit(r * n + a) - bit(s * n + b);
            }
            if word >> 32 < chances[added.clamp(0, 31) as usize] {
                for ([up, down], change) in [(old[0], -1), (old[1], -1), (new[0], 1), (new[1], 1)] {
                    rising[up] = rising[up].wrapping_add_signed(change);
                    falling[down] = falling[down].wrapping_add_signed(change);
                }
                columns.swap(i, j);
                energy += added;
            }
            walked.swaps += 1;
            walked.energy += energy;
            walked.solved += u64::from(energy == 0);
        }
        self.rng = rng;
        self.energy = energy;
        walked
    }
}

#[inline(always)]
fn diagonals(row: usize, column: usize) -> [usize; 2] {
    [(row + column) % ROOM, row.wrapping_sub(column) % ROOM]
}

#[test]
fn a_chain_keeps_count_of_its_energy() {
    let blocked = crate::testing::board(9, 20, 0, 1)
        .blocked()
        .iter()
        .copied()
        .filter(|square| square.row > 0)
        .collect();
    let problem = Problem::with_constraints(9, vec![Square::new(0, 0)], blocked).unwrap();
    let mut chain = Chain::new(&problem, &Vec::from_iter(0..9), Rng::new(1));
    for _ in 0..2000 {
        chain.wander(0.6, 1, 1);
        let columns =
            Vec::from_iter([0].iter().chain(chain.columns()).map(|&column| Column::from(column)));
        let clashes =
            |i: usize| (0..i).filter(|&j| columns[i].abs_diff(columns[j]) == i - j).count();
        let energy = (0..9)
            .map(|i| clashes(i) + usize::from(problem.is_blocked(Square::new(i, columns[i]))));
        assert_eq!(chain.energy, energy.sum::<usize>() as i64);
    }
}
