//! Estimates the number of solutions of an open board that is too large to count.
//!
//! Give each permutation of the columns the weight q^E, where the energy E is its number of
//! pairs of queens on a diagonal. The weights add up to n! at q = 1, and to the number of
//! solutions at q = 0. In between, the logarithm of their sum changes by
//!
//! ```text
//!   (the mean E under these weights) × (the change in ln q)
//! ```
//!
//! and a [`Chain`] measures that mean. A *run* lowers q in stages. At the lowest q it measures how
//! often the chain is on a solution, which is the solutions' share of the sum. Then it raises q again.
//! The chain lags behind q, so the mean is too high on the way down and too low on the way up, and
//! the two errors cancel. The spread of independent runs gives the interval.

use std::f64::consts::LN_10;
use std::ops::ControlFlow;

use super::chain::{Chain, Totals};
use crate::board::{Column, Problem};
use crate::observer::{CONTINUE, Flow, ProgressCallback};
use crate::parallel::{Event, Pool};
use crate::rng::Rng;

const RUNS: usize = 24;

/// Student's t for a two-sided 95% interval from [`RUNS`] runs.
const STUDENTS_T: f64 = 2.069;

/// The stages of a run on the way down, and again on the way up.
const STAGES_EACH_WAY: u64 = 500;
const STAGES_AT_LOWEST_Q: u64 = STAGES_EACH_WAY / 4;
const ALL_STAGES: u64 = 2 * STAGES_EACH_WAY + STAGES_AT_LOWEST_Q;

/// The lowest q is this, divided by n. There the chain has about one clash at a time.
const LOWEST_Q_TIMES_N: f64 = 0.25;

/// The stages take equal steps in the eighth root of q, which spends the swaps where they help most.
/// In this file, `root` is always that root.
const ROOT_DEGREE: i32 = 8;

/// The number of solutions, as its logarithm to base 10, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub log10: f64,
    /// The lower end of the interval.
    pub log10_low: f64,
    /// The upper end of the interval.
    pub log10_high: f64,
}

impl Estimate {
    /// The largest n of [`Search::estimate`](crate::Search::estimate).
    pub const MAX_N: usize = 1000;

    pub(crate) fn around(log10: f64, margin: f64) -> Self {
        Self { log10, log10_low: log10 - margin, log10_high: log10 + margin }
    }

    /// The mean of the runs' results, and its interval.
    fn from_runs(log10s: &[f64]) -> Self {
        let mean = log10s.iter().sum::<f64>() / RUNS as f64;
        let squared_errors = log10s.iter().map(|log10| (log10 - mean).powi(2));
        let variance = squared_errors.sum::<f64>() / (RUNS - 1) as f64;
        let standard_error = (variance / RUNS as f64).sqrt();
        Self::around(mean, STUDENTS_T * standard_error)
    }
}

/// An estimate for an `open` board with n from 4 to [`Estimate::MAX_N`]. It tries about `swaps` swaps in all.
pub fn estimate(
    open: &Problem,
    seed: u64,
    swaps: u64,
    threads: usize,
    progress: &mut dyn FnMut(f64) -> Flow,
) -> ControlFlow<(), Estimate> {
    let mut seeds = Rng::new(seed);
    let mut rngs = (0..RUNS).map(move |_| Rng::new(seeds.word()));
    let swaps_per_run = swaps / RUNS as u64;
    let mut log10s = Vec::new();
    Pool::for_small_results(threads.min(RUNS)).run(
        |_| ControlFlow::Continue(rngs.next()),
        |rng, outlet| {
            let report_progress = &mut |share| outlet.report_progress(share);
            let ln = Run::new(open, swaps_per_run, rng, report_progress).ln_solutions()?;
            outlet.send(ln / LN_10)
        },
        |event| match event {
            Event::Message(log10) => {
                log10s.push(log10);
                CONTINUE
            }
            Event::Progress(runs) => progress(runs / RUNS as f64),
        },
    )?;
    ControlFlow::Continue(Estimate::from_runs(&log10s))
}

/// One of the independent runs. The shares that it reports add up to 1.
struct Run<'a> {
    n: usize,
    chain: Chain,
    swaps_per_stage: u64,
    lowest_root: f64,
    report_progress: ProgressCallback<'a>,
}

impl<'a> Run<'a> {
    fn new(
        open: &Problem,
        swaps: u64,
        mut rng: Rng,
        report_progress: ProgressCallback<'a>,
    ) -> Self {
        let n = open.n();
        let mut columns: Vec<Column> = (0..n).collect();
        rng.shuffle(&mut columns);
        let lowest_q = LOWEST_Q_TIMES_N / n as f64;
        Self {
            n,
            chain: Chain::new(open, &columns, rng),
            swaps_per_stage: swaps.div_ceil(ALL_STAGES).max(1),
            // Unlike `powf`, `sqrt` gives the same result on every machine.
            lowest_root: lowest_q.sqrt().sqrt().sqrt(),
            report_progress,
        }
    }

    /// This run's estimate of the natural logarithm of the number of solutions.
    fn ln_solutions(mut self) -> ControlFlow<(), f64> {
        let ln_factorial: f64 = (1..=self.n).map(|factor| (factor as f64).ln()).sum();
        let mut ln = ln_factorial;
        // Each stage is measured on the way down and on the way up, and each counts half.
        for stage in 0..STAGES_EACH_WAY {
            ln -= self.measure_fall(stage)? / 2.0;
        }
        ln += self.measure_share_of_solutions()?.ln();
        for stage in (0..STAGES_EACH_WAY).rev() {
            ln -= self.measure_fall(stage)? / 2.0;
        }
        ControlFlow::Continue(ln)
    }

    /// How far the logarithm of the sum of the weights falls across `stage`. Stage 0 begins at q = 1.
    fn measure_fall(&mut self, stage: u64) -> ControlFlow<(), f64> {
        let root_step = (1.0 - self.lowest_root) / STAGES_EACH_WAY as f64;
        let middle_root = 1.0 - (stage as f64 + 0.5) * root_step;
        let totals = self.run_stage(middle_root)?;
        let mean_energy = totals.energy as f64 / self.swaps_per_stage as f64;
        // ln q is 8 × ln root, so it changes by 8 × root_step / root.
        ControlFlow::Continue(mean_energy * f64::from(ROOT_DEGREE) * root_step / middle_root)
    }

    /// The share of its time that the chain spends on solutions, at the lowest q.
    fn measure_share_of_solutions(&mut self) -> ControlFlow<(), f64> {
        let mut sum_of_shares = 0.0;
        let mut stages = 0;
        // A share of 0 has no logarithm, so go on until there has been a solution.
        while stages < STAGES_AT_LOWEST_Q || sum_of_shares == 0.0 {
            let totals = self.run_stage(self.lowest_root)?;
            sum_of_shares += totals.solved as f64 / self.swaps_per_stage as f64;
            stages += 1;
        }
        ControlFlow::Continue(sum_of_shares / stages as f64)
    }

    fn run_stage(&mut self, root: f64) -> ControlFlow<(), Totals> {
        (self.report_progress)(1.0 / ALL_STAGES as f64)?;
        let q = root.powi(ROOT_DEGREE);
        ControlFlow::Continue(self.chain.try_swaps(q, self.swaps_per_stage, u64::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each n with its number of solutions, from OEIS A000170.
    const KNOWN: [(usize, f64); 4] =
        [(8, 92.0), (13, 73_712.0), (20, 39_029_188_884.0), (27, 2.349_079_671_541_225e17)];

    #[test]
    fn about_95_of_100_intervals_cover_the_count() {
        let mut covered = 0;
        for seed in 0..100 {
            let (n, count) = KNOWN[seed as usize % KNOWN.len()];
            let open = Problem::new(n).unwrap();
            let result = estimate(&open, seed, 100_000 * n as u64, 2, &mut |_| CONTINUE);
            let Estimate { log10_low, log10_high, .. } = result.continue_value().unwrap();
            assert!(log10_high - log10_low < 0.3);
            if (log10_low..log10_high).contains(&count.log10()) {
                covered += 1;
            }
        }
        assert!((89..=99).contains(&covered), "{covered}");
    }
}
