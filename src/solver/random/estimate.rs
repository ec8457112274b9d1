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

use super::chain::Chain;
use crate::board::Problem;
use crate::observer::{CONTINUE, Flow, ProgressCallback};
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

/// One estimate of the natural logarithm. The reports add up to 1.
fn run(
    open: &Problem,
    swaps: u64,
    mut rng: Rng,
    report_progress: ProgressCallback,
) -> ControlFlow<(), f64> {
    let n = open.n();
    let mut columns = Vec::from_iter(0..n);
    rng.shuffle(&mut columns);
    let mut chain = Chain::new(open, &columns, rng);
    let stages_at_the_bottom = STAGES / 4;
    let all_stages = 2 * STAGES + stages_at_the_bottom;
    let swaps = swaps.div_ceil(all_stages).max(1);
    // Even steps in the eighth root of q spend the swaps where they help most. At the
    // bottom there is about one clash.
    let bottom = (0.25 / n as f64).sqrt().sqrt().sqrt();
    let step = (1.0 - bottom) / STAGES as f64;
    let mut wander = |root: f64| {
        report_progress(1.0 / all_stages as f64)
            .map_continue(|()| chain.wander(root.powi(8), swaps, u64::MAX))
    };
    let roots = (0..STAGES).map(|stage| 1.0 - (stage as f64 + 0.5) * step);

    let mut log = (1..=n).map(|factor| (factor as f64).ln()).sum::<f64>();
    for root in roots.clone() {
        log -= wander(root)?.energy as f64 / swaps as f64 * 8.0 * step / root / 2.0;
    }
    let mut solved = 0.0;
    let mut stages = 0;
    while stages < stages_at_the_bottom || solved == 0.0 {
        solved += wander(bottom)?.solved as f64 / swaps as f64;
        stages += 1;
    }
    log += (solved / stages as f64).ln();
    for root in roots.rev() {
        log -= wander(root)?.energy as f64 / swaps as f64 * 8.0 * step / root / 2.0;
    }
    ControlFlow::Continue(log)
}

/// For n from 4 to [`MAX_N`], trying about so many `swaps` in all.
pub fn estimate(
    open: &Problem,
    seed: u64,
    swaps: u64,
    threads: usize,
    progress: &mut dyn FnMut(f64) -> Flow,
) -> ControlFlow<(), Estimate> {
    let mut seeds = Rng::new(seed);
    let mut rngs = (0..RUNS).map(move |_| Rng::new(seeds.word()));
    let mut logs = Vec::new();
    Pool::for_small_results(threads.min(RUNS)).run(
        |_| ControlFlow::Continue(rngs.next()),
        |rng, outlet| {
            let log =
                run(open, swaps / RUNS as u64, rng, &mut |share| outlet.report_progress(share))?;
            outlet.send(log / LN_10)
        },
        |event| match event {
            Event::Message(log) => {
                logs.push(log);
                CONTINUE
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

    /// The counts are those of OEIS A000170.
    #[test]
    fn about_95_of_100_intervals_cover_the_count() {
        let known =
            [(8, 92.0), (13, 73_712.0), (20, 39_029_188_884.0), (27, 2.349_079_671_541_225e17_f64)];
        let mut covered = 0;
        for (seed, (n, count)) in (0..100).zip(known.into_iter().cycle()) {
            let estimate =
                estimate(&Problem::new(n).unwrap(), seed, 100_000 * n as u64, 2, &mut |_| CONTINUE)
                    .continue_value()
                    .unwrap();
            assert!(estimate.log10_high - estimate.log10_low < 0.3);
            covered +=
                usize::from((estimate.log10_low..estimate.log10_high).contains(&count.log10()));
        }
        assert!((89..=99).contains(&covered), "{covered}");
    }
}
