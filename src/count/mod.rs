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

mod columns;

mod kernel;
mod lattice;
mod piece;
mod planes;
pub mod scheme;
pub mod symmetric;
mod tile;
pub mod tuning;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use fearless_simd::dispatch;

use self::scheme::colour::Parity::{Even, Odd};
use self::scheme::colour::Per;
use self::scheme::layer::Layer;
use self::scheme::partition::{self, Grid, Unit};
use self::scheme::shard::{Shard, Tally};
use self::tile::Tile;
use crate::backend::Backend;
use crate::board::{LineSet, all_lines};
use crate::error::{Error, stopped};
use crate::observer::{Flow, GO_ON, Progress};
use crate::parallel::{Event, Pool};

/// The largest n. A lattice must have at most 15 columns and 12 queens.
pub const MAX_N: usize = 29;

/// A board, cut into layers and tiles.
pub struct Plan {
    open: Vec<LineSet>,
    grids: Vec<Grid>,
    backend: Backend,
}

impl Plan {
    /// `symmetric` says that every square is open.
    pub fn new(open: Vec<LineSet>, symmetric: bool, backend: Backend) -> Self {
        let layers = Layer::all(&open, symmetric).into_iter();
        Self { grids: layers.map(|layer| Grid::new(layer, &open)).collect(), open, backend }
    }

    /// A rough time for each unit of `shard` on one thread, in nanoseconds.
    fn efforts(&self, shard: Shard) -> impl Iterator<Item = f64> {
        partition::units(&self.grids, shard).map(|unit| tuning::effort(&unit))
    }

    /// The same for the whole count.
    pub fn effort(&self) -> f64 {
        self.efforts(Shard::WHOLE).sum()
    }

    /// The whole count. It leaves no tally to resume from, and so it need not keep to the
    /// scheme's tiles: wider ones make each list fewer times.
    pub fn total(
        mut self,
        threads: usize,
        progress: &mut dyn FnMut(Progress) -> Flow,
    ) -> Result<u128, Error> {
        let tasks = |grid: &Grid| grid.layer.rows[Even].len() * grid.layer.rows[Odd].len();
        let tasks = self.grids.iter().map(tasks).sum();
        for grid in &mut self.grids {
            grid.sides = Per::new(|rows| {
                grid.sides[rows].max(tuning::wide_side(rows, grid.longest, tasks, threads))
            });
        }
        let progress = &mut |now| progress(Progress { tally: None, ..now });
        Ok(self.count(Shard::WHOLE, Tally::default(), threads, progress)?.subtotal)
    }

    fn tile<'a>(&'a self, unit: &Unit<'a>) -> Tile<'a> {
        Tile {
            open: &self.open,
            layer: &unit.grid.layer,
            even_rows: unit.even_rows,
            odd_rows: unit.odd_rows,
            max_row_sets: (tuning::MOST_HELD_PIECES / unit.grid.longest).max(1),
            ceiling: kernel::table::CEILING,
            kernel: None,
        }
    }

    /// How many times longer this machine takes than the efforts say, by timing a small count.
    fn slowness(&self) -> f64 {
        let (n, seconds) = tuning::PROBE;
        let started = Instant::now();
        let probe = Self::new(vec![all_lines(n); n], true, self.backend);
        let _ = probe.count(Shard::WHOLE, Tally::default(), 1, &mut |_| GO_ON);
        started.elapsed().as_secs_f64() / seconds
    }

    /// Counts what `tally` has left of `shard`.
    pub fn count(
        &self,
        shard: Shard,
        mut tally: Tally,
        threads: usize,
        progress: &mut dyn FnMut(Progress) -> Flow,
    ) -> Result<Tally, Error> {
        let mut units = 0;
        let mut done = 0.0;
        let mut whole = f64::MIN_POSITIVE;
        for effort in self.efforts(shard) {
            units += 1;
            whole += effort;
            done = if units <= tally.units { whole } else { done };
        }
        let left = units.checked_sub(tally.units).ok_or(Error::ForeignTally)?;
        let mut units = partition::units(&self.grids, shard).skip(tally.units as usize);
        let threads = if whole < tuning::LEAST_THREADED_EFFORT {
            1
        } else {
            threads.min(left as usize).max(1)
        };
        let mut seconds = (whole - done) / 1e9;
        if seconds > tuning::LEAST_PROBED_SECONDS {
            seconds *= self.slowness();
        }
        let forecast = Duration::try_from_secs_f64(seconds / threads as f64).ok();
        let flow = Pool::unhindered(threads).run(
            |_| ControlFlow::Continue(units.next()),
            |unit, outlet| {
                let effort = tuning::effort(&unit);
                let pulse = &mut |share| outlet.pulse(share * effort);
                let subtotal =
                    dispatch!(self.backend.level, simd => self.tile(&unit).count(simd, pulse))?;
                outlet.send(subtotal)
            },
            |event| match event {
                Event::Message(subtotal) => {
                    tally.units += 1;
                    tally.subtotal += subtotal;
                    GO_ON
                }
                Event::Done(more) => progress(Progress {
                    tally: Some(tally),
                    forecast,
                    ..Progress::at((done + more) / whole)
                }),
            },
        );
        stopped(flow).map(|()| tally)
    }
}

#[cfg(test)]
mod tests;
