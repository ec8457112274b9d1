//! Counting without visiting solutions: the colour split.
//!
//! Queens on light squares share no diagonal with queens on dark ones. Parity
//! of row and column cuts the board into four lattices:
//!
//! ```text
//!                even columns           odd columns
//!   even rows    A: rows Re,  Ce        X: rows Re', Co'
//!   odd rows     Y: rows Ro', Ce'       B: rows Ro,  Co
//! ```
//!
//! where a prime marks the remaining lines of that parity. Once the four sets
//! are chosen, only diagonals can clash: A with B, and X with Y. The count is
//! the sum, over all choices, of (peaceful A-B pairs) × (peaceful X-Y pairs).
//! A *task* is one choice of rows with all its choices of columns.
//!
//! The colour split is the idea of peterallenwebb/pnqueens. Matching against
//! bit-transposed lists is also in EvgenyKluev/N-Queens-Count-Sol.
//! docs/counting.md tells the whole story.

mod cluster;
mod dense;
mod lattice;
mod layer;
mod matcher;
mod packed;
mod partition;
mod planes;
mod runs;
mod sparse;
mod table;
mod tile;

use std::ops::ControlFlow;
use std::time::Duration;

use fearless_simd::dispatch;

use self::layer::Layer;
pub use self::partition::Shard;
use self::partition::{Grid, Unit};
use self::tile::{Kernel, Tile};
use crate::board::LineSet;
use crate::error::stopped;
use crate::observer::GO_ON;
use crate::parallel::{Crew, Event};
use crate::{Backend, Error, Observer, Problem, Progress};

/// The largest n. A lattice must have at most 15 columns and 12 queens.
pub(crate) const MAX_N: usize = 29;

/// A thread holds lists for as many even rows as stay under this, at least one.
const MOST_HELD_PLACEMENTS: usize = 16_000_000;

/// How much of a count, or of one shard of it, is finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many units of work are done, in the order of [`Shard::SCHEME`].
    pub units: u64,
    /// What they add up to.
    pub subtotal: u128,
}

/// A problem, cut into layers and tiles.
pub(crate) struct Plan {
    open: Vec<LineSet>,
    grids: Vec<Grid>,
}

impl Plan {
    pub fn new(problem: &Problem) -> Self {
        let open = problem.open_squares();
        let grids = Layer::all(problem)
            .into_iter()
            .map(|layer| Grid::new(layer, &open))
            .collect();
        Self { open, grids }
    }

    /// A rough time for the whole count on one thread, in nanoseconds.
    pub fn effort(&self) -> f64 {
        partition::units(&self.grids, Shard::WHOLE)
            .map(|unit| effort(&unit))
            .sum()
    }

    fn tile<'a>(&'a self, unit: &Unit<'a>, kernel: Kernel) -> Tile<'a> {
        let (layer, even_rows, odd_rows) = (&unit.grid.layer, unit.even_rows, unit.odd_rows);
        Tile {
            open: &self.open,
            layer,
            even_rows,
            odd_rows,
            kernel,
            ceiling: u16::MAX,
            most_held: (MOST_HELD_PLACEMENTS / unit.grid.longest).max(1),
        }
    }

    /// Counts what `tally` has left of `shard`.
    pub fn count(
        &self,
        shard: Shard,
        mut tally: Tally,
        threads: usize,
        backend: Backend,
        observer: &mut impl Observer,
    ) -> Result<Tally, Error> {
        let (mut units, mut done, mut whole) = (0, 0.0, f64::MIN_POSITIVE);
        for unit in partition::units(&self.grids, shard) {
            units += 1;
            whole += effort(&unit);
            done = if units <= tally.units { whole } else { done };
        }
        let left = units.checked_sub(tally.units).ok_or(Error::ForeignTally)?;
        let mut units = partition::units(&self.grids, shard).skip(tally.units as usize);
        // Starting threads would take longer than a small count does.
        let threads = if whole < 1e6 {
            1
        } else {
            threads.min(left as usize).max(1)
        };
        let forecast = Duration::try_from_secs_f64((whole - done) / 1e9 / threads as f64).ok();
        let flow = Crew::unhindered(threads).run(
            |_| ControlFlow::Continue(units.next()),
            |unit, outlet| {
                let weight = effort(&unit);
                let pulse = &mut |share| outlet.pulse(share * weight);
                let subtotal = dispatch!(backend.level, simd => {
                    self.tile(&unit, Kernel::for_layer(simd, &unit.grid.layer)).count(simd, pulse)
                })?;
                outlet.send(subtotal)
            },
            |event| match event {
                Event::Message(subtotal) => {
                    tally = Tally {
                        units: tally.units + 1,
                        subtotal: tally.subtotal + subtotal,
                    };
                    GO_ON
                }
                Event::Done(more) => observer.progress(Progress {
                    tally: Some(tally),
                    forecast,
                    ..Progress::at((done + more) / whole)
                }),
            },
        );
        stopped(flow).map(|()| tally)
    }
}

/// A rough time for a unit, in nanoseconds, fitted to AVX-512 at n = 18 to 22.
/// It weighs progress and picks methods; no result depends on it.
fn effort(unit: &Unit) -> f64 {
    let layer = &unit.grid.layer;
    // Each further heavy queen lets the filters skip about half of the pairs,
    // and an odd board's lists are shorter than the estimate.
    let pairs_a_nanosecond = 420 * (1 + layer.n % 2) * (1 << layer.heavy_queens.saturating_sub(10));
    let table = layer.columns[0].len() * layer.columns[1].len();
    let tables = unit.even_rows.len() * unit.odd_rows.len() * (1000 + table / 32);
    unit.cost as f64 * unit.grid.pairs_per_cost / pairs_a_nanosecond as f64 + tables as f64
}

#[cfg(test)]
mod tests;
