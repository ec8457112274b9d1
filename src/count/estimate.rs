//! Estimates the number of solutions of an open board that is too large to count.
//!
//! Give each permutation of the columns the weight q^E, where E is its number of
//! pairs on a diagonal. The weights add up to n! at q = 1, and to the number of
//! solutions at q = 0. In between, the logarithm of their sum changes by
//!
//! ```text
//!   (the mean E under these weights) × (the change in ln q)
//! ```
//!
//! and Metropolis swaps measure that mean. A *run* lowers q in stages, measures at the
//! bottom how often it stands on a solution, and raises q again. It lags behind q both
//! ways, and the two errors cancel. Independent runs give the interval.

use std::f64::consts::LN_10;
use std::ops::ControlFlow;

use crate::observer::{Flow, GO_ON, Pulse};
use crate::parallel::{Event, Pool};
use crate::rng::Rng;

pub const MAX_N: usize = 1000;

const RUNS: usize = 24;
/// Student's t for a two-sided 95% interval from that many runs.
const T: f64 = 2.069;

/// On the way down, and again on the way up.
const STAGES: u64 = 500;

/// The number of solutions, as its logarithm to base 10, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub log10: f64,
    /// The lower end of the interval.
    pub log10_low: f64,
    /// The upper end.
    pub log10_high: f64,
}

impl Estimate {
    pub(crate) fn around(log10: f64, margin: f64) -> Self {
        Self { log10, log10_low: log10 - margin, log10_high: log10 + margin }
    }
}

/// A power of two, so that indices need no test.
const ROOM: usize = 2048;

/// A permutation that wanders.
struct Chain {
    n: usize,
    columns: [u16; ROOM],
    /// How many queens each rising and each falling diagonal has.
    queens: [[u8; ROOM]; 2],
    /// The pairs on a diagonal: E.
    clashes: i64,
    rng: Rng,
}

/// Means over the swaps that were tried at one q.
struct Means {
    clashes: f64,
    solved: f64,
}

impl Chain {
    fn new(n: usize, mut rng: Rng) -> Self {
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
    fn wander(&mut self, q: f64, swaps: u64) -> Means {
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

/// One estimate of the natural logarithm. The pulses add up to 1.
fn run(n: usize, swaps: u64, rng: Rng, pulse: Pulse) -> ControlFlow<(), f64> {
    let mut chain = Chain::new(n, rng);
    let stages_at_the_bottom = STAGES / 4;
    let all_stages = 2 * STAGES + stages_at_the_bottom;
    let swaps = swaps.div_ceil(all_stages).max(1);
    // Even steps in the eighth root of q spend the swaps where they help most. At the
    // bottom there is about one clash.
    let bottom = (0.25 / n as f64).sqrt().sqrt().sqrt();
    let step = (1.0 - bottom) / STAGES as f64;
    let mut wander = |root: f64| {
        pulse(1.0 / all_stages as f64).map_continue(|()| chain.wander(root.powi(8), swaps))
    };
    let roots = (0..STAGES).map(|stage| 1.0 - (stage as f64 + 0.5) * step);

    let mut log = (1..=n).map(|factor| (factor as f64).ln()).sum::<f64>();
    for root in roots.clone() {
        log -= wander(root)?.clashes * 8.0 * step / root / 2.0;
    }
    let mut solved = 0.0;
    let mut stages = 0;
    while stages < stages_at_the_bottom || solved == 0.0 {
        solved += wander(bottom)?.solved;
        stages += 1;
    }
    log += (solved / stages as f64).ln();
    for root in roots.rev() {
        log -= wander(root)?.clashes * 8.0 * step / root / 2.0;
    }
    ControlFlow::Continue(log)
}

/// For n from 4 to [`MAX_N`], trying about so many `swaps` in all.
pub fn estimate(
    n: usize,
    seed: u64,
    swaps: u64,
    threads: usize,
    progress: &mut dyn FnMut(f64) -> Flow,
) -> ControlFlow<(), Estimate> {
    let mut seeds = Rng::new(seed);
    let mut rngs = (0..RUNS).map(move |_| Rng::new(seeds.word()));
    let mut logs = Vec::new();
    Pool::unhindered(threads.min(RUNS)).run(
        |_| ControlFlow::Continue(rngs.next()),
        |rng, outlet| {
            let log = run(n, swaps / RUNS as u64, rng, &mut |share| outlet.pulse(share))?;
            outlet.send(log / LN_10)
        },
        |event| match event {
            Event::Message(log) => {
                logs.push(log);
                GO_ON
            }
            Event::Done(runs) => progress(runs / RUNS as f64),
        },
    )?;
    let mean = logs.iter().sum::<f64>() / RUNS as f64;
    let variance = logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / (RUNS - 1) as f64;
    ControlFlow::Continue(Estimate::around(mean, T * (variance / RUNS as f64).sqrt()))
}

#[cfg(test)]
mod tests {
    use super::*;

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

    /// The counts are those of OEIS A000170.
    #[test]
    fn about_95_of_100_intervals_cover_the_count() {
        let known =
            [(8, 92.0), (13, 73_712.0), (20, 39_029_188_884.0), (27, 2.349_079_671_541_225e17_f64)];
        let mut covered = 0;
        for (seed, (n, count)) in (0..100).zip(known.into_iter().cycle()) {
            let estimate =
                estimate(n, seed, 100_000 * n as u64, 2, &mut |_| GO_ON).continue_value().unwrap();
            assert!(estimate.log10_high - estimate.log10_low < 0.3);
            covered +=
                usize::from((estimate.log10_low..estimate.log10_high).contains(&count.log10()));
        }
        assert!((89..=99).contains(&covered), "{covered}");
    }
}
