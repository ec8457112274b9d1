//! A permutation that wanders by Metropolis swaps.

use crate::rng::Rng;

/// A power of two, so that indices need no test.
const ROOM: usize = 2048;

/// A permutation that wanders.
pub struct Chain {
    n: usize,
    columns: [u16; ROOM],
    /// How many queens each rising and each falling diagonal has.
    queens: [[u8; ROOM]; 2],
    /// The pairs on a diagonal: E.
    clashes: i64,
    rng: Rng,
}

/// Means over the swaps that were tried at one q.
pub struct Means {
    pub clashes: f64,
    pub solved: f64,
}

impl Chain {
    pub fn new(n: usize, mut rng: Rng) -> Self {
        let mut columns = std::array::from_fn(|row| row as u16);
        rng.shuffle(&mut columns[..n]);
        let mut queens = [[0; ROOM]; 2];
        let mut clashes = 0;
        for (row, &column) in columns[..n].iter().enumerate() {
            for (queens, diagonal) in queens.iter_mut().zip(diagonals(row, column.into())) {
                clashes += i64::from(queens[diagonal]);
                queens[diagonal] += 1;
            }
        }
        Self { n, columns, queens, clashes, rng }
    }

    /// Tries so many swaps. One that adds d clashes is made with probability q^d.
    pub fn wander(&mut self, q: f64, swaps: u64) -> Means {
        let mut chances = [1_u64 << 32; 32];
        for added in 1..chances.len() {
            chances[added] = (chances[added - 1] as f64 * q) as u64;
        }
        let Self { n, columns, queens: [rising, falling], .. } = self;
        let mut rng = self.rng.clone();
        let mut clashes = self.clashes;
        let mut sum = 0;
        let mut solved = 0;
        for _ in 0..swaps {
            // One random word gives two different rows, and the dice.
            let word = rng.word();
            let i = ((word as u16 as usize * *n) >> 16) % ROOM;
            let j = ((word >> 16) as u16 as usize * (*n - 1)) >> 16;
            let j = (j + usize::from(j >= i)) % ROOM;
            let (a, b) = (usize::from(columns[i]), usize::from(columns[j]));
            let old = [diagonals(i, a), diagonals(j, b)];
            let new = [diagonals(i, b), diagonals(j, a)];
            let on = |[up, down]: [usize; 2]| i64::from(rising[up]) + i64::from(falling[down]);
            // The old counts include the two queens themselves. And if these share a
            // diagonal they will again, while the old counts have that pair twice.
            let shared = old[0][0] == old[1][0] || old[0][1] == old[1][1];
            let added =
                on(new[0]) + on(new[1]) - on(old[0]) - on(old[1]) + 4 + 2 * i64::from(shared);
            if word >> 32 < chances[added.clamp(0, 31) as usize] {
                for ([up, down], change) in [(old[0], -1), (old[1], -1), (new[0], 1), (new[1], 1)] {
                    rising[up] = rising[up].wrapping_add_signed(change);
                    falling[down] = falling[down].wrapping_add_signed(change);
                }
                columns.swap(i, j);
                clashes += added;
            }
            sum += clashes;
            solved += u64::from(clashes == 0);
        }
        (self.rng, self.clashes) = (rng, clashes);
        Means { clashes: sum as f64 / swaps as f64, solved: solved as f64 / swaps as f64 }
    }
}

#[inline(always)]
fn diagonals(row: usize, column: usize) -> [usize; 2] {
    [(row + column) % ROOM, row.wrapping_sub(column) % ROOM]
}

#[test]
fn a_chain_keeps_count_of_its_clashes() {
    let mut chain = Chain::new(9, Rng::new(1));
    for _ in 0..2000 {
        chain.wander(0.6, 1);
        let columns = &chain.columns[..9];
        let clash = |i: usize, j: usize| usize::from(columns[i].abs_diff(columns[j])) == i - j;
        let pairs = (0..9).map(|i| (0..i).filter(|&j| clash(i, j)).count());
        assert_eq!(chain.clashes, pairs.sum::<usize>() as i64);
    }
}
