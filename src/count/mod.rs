//! Counting without visiting solutions: the colour split.
//!
//! Queens on white squares share no diagonal with queens on black ones. Parity
//! of row and column cuts the board into four lattices:
//!
//! ```text
//!                even columns           odd columns
//!   even rows    A: rows Re,  Ce        X: rows Re', Co'
//!   odd rows     Y: rows Ro', Ce'       B: rows Ro,  Co
//! ```
//!
//! Re and Ro are sets of even and odd rows, and Ce and Co are sets of columns.
//! A prime marks the remaining lines of that parity. Once the four sets are chosen, only
//! diagonals can clash: A with B, and X with Y. The count is the sum, over all choices, of
//! (A-B pairs that fit) × (X-Y pairs that fit). Two placements *fit* if they share no
//! diagonal. A *task* is one choice of rows with all its choices of columns.
//!
//! The colour split is the idea of peterallenwebb/pnqueens. Matching against
//! bit-transposed lists is also in EvgenyKluev/N-Queens-Count-Sol.
//! docs/counting.md explains the method and defines its terms.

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
use self::scheme::layer::Layer;
use self::scheme::partition::{self, Grid, Unit};
use self::scheme::shard::{Shard, Tally};
use self::tile::Tile;
use crate::backend::Backend;
use crate::board::{LineSet, all_lines};
use crate::error::{Error, stopped};
use crate::observer::{CONTINUE, Flow, Progress};
use crate::parallel::{Event, Pool};

/// The largest n. A lattice must have at most 15 columns and 12 queens.
pub const MAX_N: usize = 29;

const NANOSECONDS_PER_SECOND: f64 = 1e9;

/// A board, cut into layers and tiles.
pub struct Plan {
    /// For each row, the squares where a queen may stand.
    open: Vec<LineSet>,
    /// The tasks of each layer, cut into tiles.
    grids: Vec<Grid>,
    backend: Backend,
}

/// How much work a shard has, and how much of it an earlier run has done.
/// An *effort* is a rough time on one thread, in nanoseconds.
struct Workload {
    units_left: u64,
    effort_done: f64,
    total_effort: f64,
}

impl Workload {
    /// How many of the `available` threads are worth starting.
    fn useful_threads(&self, available: usize) -> usize {
        if self.total_effort < tuning::MIN_EFFORT_FOR_THREADS {
            return 1;
        }
        available.min(self.units_left as usize).max(1)
    }
}

impl Plan {
    /// `symmetric` says that every square is open.
    pub fn new(open: Vec<LineSet>, symmetric: bool, backend: Backend) -> Self {
        let layers = Layer::all(&open, symmetric);
        let grids = layers.into_iter().map(|layer| Grid::new(layer, &open)).collect();
        Self { open, grids, backend }
    }

    /// A rough time for the whole count on one thread, in nanoseconds.
    pub fn effort(&self) -> f64 {
        partition::units(&self.grids, Shard::WHOLE).map(|unit| tuning::effort(&unit)).sum()
    }

    /// Counts the whole board. This count cannot be resumed, so it may use wider tiles than
    /// those of the stored [`scheme`]. With wider tiles, each list is made fewer times.
    pub fn total(
        mut self,
        threads: usize,
        progress: &mut dyn FnMut(Progress) -> Flow,
    ) -> Result<u128, Error> {
        self.widen_tiles(threads);
        let mut without_tally = |now| progress(Progress { tally: None, ..now });
        let tally = self.count(Shard::WHOLE, Tally::default(), threads, &mut without_tally)?;
        Ok(tally.subtotal)
    }

    /// Counts the units of `shard` that `tally` does not include yet, and returns the final tally.
    pub fn count(
        &self,
        shard: Shard,
        mut tally: Tally,
        threads: usize,
        progress: &mut dyn FnMut(Progress) -> Flow,
    ) -> Result<Tally, Error> {
        let workload = self.workload(shard, tally)?;
        let threads = workload.useful_threads(threads);
        let forecast = self.forecast(&workload, threads);
        let mut units = partition::units(&self.grids, shard).skip(tally.units as usize);
        let flow = Pool::for_small_results(threads).run(
            |_| ControlFlow::Continue(units.next()),
            |unit, outlet| {
                let effort = tuning::effort(&unit);
                let report = &mut |share| outlet.report_progress(share * effort);
                let subtotal =
                    dispatch!(self.backend.level, simd => self.tile(&unit).count(simd, report))?;
                outlet.send(subtotal)
            },
            |event| match event {
                Event::Message(subtotal) => {
                    tally.units += 1;
                    tally.subtotal += subtotal;
                    CONTINUE
                }
                Event::Progress(effort_of_this_run) => {
                    let effort_done = workload.effort_done + effort_of_this_run;
                    let fraction = effort_done / workload.total_effort;
                    progress(Progress { tally: Some(tally), forecast, ..Progress::at(fraction) })
                }
            },
        );
        stopped(flow)?;
        Ok(tally)
    }

    /// Widens the tiles to the size that is fastest. The units are then no longer the scheme's.
    fn widen_tiles(&mut self, threads: usize) {
        let tasks_of = |grid: &Grid| grid.layer.rows[Even].len() * grid.layer.rows[Odd].len();
        let tasks = self.grids.iter().map(tasks_of).sum();
        for grid in &mut self.grids {
            for parity in [Even, Odd] {
                let wide_side = tuning::wide_side(parity, grid.longest, tasks, threads);
                grid.sides[parity] = grid.sides[parity].max(wide_side);
            }
        }
    }

    /// Measures the work of `shard`. Refuses a `tally` with more units than the shard has.
    fn workload(&self, shard: Shard, tally: Tally) -> Result<Workload, Error> {
        let mut units = 0;
        let mut effort_done = 0.0;
        // The total is a divisor, so it stays above 0 even for a shard with no units.
        let mut total_effort = f64::MIN_POSITIVE;
        for unit in partition::units(&self.grids, shard) {
            units += 1;
            total_effort += tuning::effort(&unit);
            if units <= tally.units {
                effort_done = total_effort;
            }
        }
        if tally.units > units {
            return Err(Error::ForeignTally);
        }
        Ok(Workload { units_left: units - tally.units, effort_done, total_effort })
    }

    /// Estimates how long the rest of `workload` will take on this machine.
    fn forecast(&self, workload: &Workload, threads: usize) -> Option<Duration> {
        let mut seconds = (workload.total_effort - workload.effort_done) / NANOSECONDS_PER_SECOND;
        if seconds > tuning::MIN_SECONDS_FOR_PROBE {
            seconds *= self.measure_slowdown();
        }
        Duration::try_from_secs_f64(seconds / threads as f64).ok()
    }

    /// Times a small count, and returns how many times longer it took than its effort says.
    fn measure_slowdown(&self) -> f64 {
        let n = tuning::PROBE_N;
        let started = Instant::now();
        let probe = Self::new(vec![all_lines(n); n], true, self.backend);
        let _ = probe.count(Shard::WHOLE, Tally::default(), 1, &mut |_| CONTINUE);
        started.elapsed().as_secs_f64() / tuning::PROBE_SECONDS
    }

    /// The tasks of `unit`, with the settings for counting them.
    fn tile<'a>(&'a self, unit: &Unit<'a>) -> Tile<'a> {
        Tile {
            open: &self.open,
            layer: &unit.grid.layer,
            even_rows: unit.even_rows,
            odd_rows: unit.odd_rows,
            max_row_sets: (tuning::MAX_PIECES_IN_MEMORY / unit.grid.longest).max(1),
            ceiling: kernel::table::CEILING,
            kernel: None,
        }
    }
}

#[cfg(test)]
mod tests;
