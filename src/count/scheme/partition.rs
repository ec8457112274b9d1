//! How a count is cut into shards and units.
//!
//! The tasks of a layer form a grid, which is cut into square tiles. A *strip*
//! is one column of a tile.
//!
//! ```text
//!             odd rows                    tiles in scattered order; length = cost
//!          +----+----+----+
//!   even   | 0  | 3  | 1  |          |  0  |   1    | 2 |    3    |  4  |  5   |
//!   rows   +----+----+----+          |   shard 1    |   shard 2    |  shard 3  |
//!          | 4  | 2  | 5  |
//!          +----+----+----+
//! ```
//!
//! The tiles are laid end to end on a *line*, as on the right. A shard takes the same share
//! of every layer's line, rounded to whole strips, so its balance does not depend on what
//! one layer costs against another. A *unit* is the part of a tile that lies in the shard.
//! Units of all layers are interleaved, so that any first part of a count is a fair sample.

use std::iter::Peekable;
use std::ops::Range;

use super::colour::Parity::{self, Even, Odd};
use super::colour::{Per, TwoValued};
use super::layer::{Layer, Split};
use super::shard::Shard;
use crate::board::{LineSet, members};

/// An estimate of work, comparable within one layer.
type Cost = u64;

/// A task's cost is the product of its two row sets' *cost factors*. This is the factor of the
/// row set with the longest list, without its [`overhead`].
const LONGEST_LIST_COST: f64 = 4096.0;

/// What is added to the cost factor of every even or odd row set, however short its lists are.
/// Fitted to the times of the units of n = 20.
fn overhead(rows: Parity) -> Cost {
    match rows {
        Even => 300,
        Odd => 1000,
    }
}

/// A layer with its tiles and their costs.
pub struct Grid {
    pub layer: Layer,
    /// The most row sets of each parity in a tile. Only a count that stores nothing may
    /// change them.
    pub sides: Per<Parity, usize>,
    /// About how many placements the longest list has.
    pub longest: usize,
    /// The cost factor of each row set.
    factors: Per<Parity, Vec<Cost>>,
    /// The cost of all tasks, which is the length of the layer's line.
    total: Cost,
    /// About how many pairs of heavy placements one unit of cost stands for.
    pub pairs_per_cost: f64,
}

/// The part of a tile that lies in a shard.
pub struct Unit<'a> {
    pub grid: &'a Grid,
    pub even_rows: &'a [Split],
    pub odd_rows: &'a [Split],
    pub cost: Cost,
    /// Where its tile starts on its layer's line.
    start: Cost,
}

/// Roughly the chance that random queens, one on each of `lines`, share no diagonal. Each line
/// has `width` squares of the lattice. Only exactly rounded operations are used, so that every
/// machine gets the same number.
fn non_attacking_share(lines: LineSet, width: usize) -> f64 {
    let mut share = 1.0;
    for first in members(lines) {
        // The distance to each later line. The first member, 0, is the line itself.
        for distance in members(lines >> first).skip(1) {
            // Of the `width * width` ways to put queens on these two lines, this many clash.
            let attacking = 2 * width.saturating_sub(distance / 2);
            share *= 1.0 - attacking as f64 / (width * width) as f64;
        }
    }
    share
}

/// Roughly how many placements the heavy colour has on the rows that `rows` gives it.
fn estimate_placements(layer: &Layer, rows: &Split, open: &[LineSet]) -> f64 {
    let width = layer.n.div_ceil(2);
    let heavy_rows = rows.lines[layer.heavy];
    let mut placements = 1.0;
    for (placed, row) in members(heavy_rows).enumerate() {
        let free_columns = (width - placed) as f64;
        let open_squares = f64::from(open[row].count_ones());
        placements *= free_columns * open_squares / layer.n as f64;
    }
    placements * non_attacking_share(heavy_rows, width)
}

/// Symmetry skips the columns whose key is above that of the even rows. This multiplies the
/// estimate of each even row set by the share of the columns of `parity` that it still needs.
fn discount_skipped_columns(layer: &Layer, parity: Parity, estimates: &mut [f64]) {
    let width = layer.n.div_ceil(2);
    let columns = &layer.columns[parity];
    let share_of = |split: &Split| non_attacking_share(split.lines[layer.heavy], width);
    let shares: Vec<_> = columns.iter().map(share_of).collect();
    // The sum is a divisor, so it stays above 0.
    let all = shares.iter().sum::<f64>() + f64::MIN_POSITIVE;
    // Both lists are in key order, so each row set needs the columns of the one before, and more.
    let mut next = 0;
    let mut needed = 0.0;
    for (rows, estimate) in layer.rows[Even].iter().zip(estimates) {
        while next < columns.len() && !layer.is_past_last_weight(rows, parity, &columns[next]) {
            if layer.column_weight(rows, parity, &columns[next]) > 0 {
                needed += shares[next];
            }
            next += 1;
        }
        *estimate *= needed / all;
    }
}

/// How many row sets of each parity a tile has, if the longest list has `longest` placements.
fn tile_side(n: usize, longest: usize) -> usize {
    /// Long lists make long tasks, so fewer tasks repay the time for making the lists.
    const PLACEMENTS_PER_SIDE: usize = 2_000_000;
    const MIN_SIDE: usize = 4;
    let max_side = match n {
        // Wider tiles would leave one of two threads idle for a sixth of the time.
        18 => 22,
        ..20 => 32,
        // From n = 20 on, there are enough tiles for 64 threads.
        20 => 12,
        _ => 16,
    };
    (PLACEMENTS_PER_SIDE / longest).clamp(MIN_SIDE, max_side)
}

/// The largest of `values`. It is always above 0, so that it can be a divisor.
fn largest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN_POSITIVE, f64::max)
}

impl Grid {
    /// Estimates the cost of each task of `layer`, and chooses the size of its tiles.
    pub fn new(layer: Layer, open: &[LineSet]) -> Self {
        let mut estimates = Per::new(|parity: Parity| -> Vec<f64> {
            layer.rows[parity].iter().map(|rows| estimate_placements(&layer, rows, open)).collect()
        });
        let longest = largest(&estimates[Even]).max(largest(&estimates[Odd])) as usize + 1;
        let side = tile_side(layer.n, longest);
        for parity in Parity::BOTH {
            discount_skipped_columns(&layer, parity, &mut estimates[Even]);
        }

        let placements_per_cost =
            Per::new(|parity: Parity| largest(&estimates[parity]) / LONGEST_LIST_COST);
        let factors = Per::new(|parity| {
            let factor = |estimate: &f64| {
                (estimate / placements_per_cost[parity]) as Cost + overhead(parity)
            };
            estimates[parity].iter().map(factor).collect()
        });
        let mut grid = Self {
            layer,
            sides: Per::new(|_| side),
            longest,
            factors,
            total: 0,
            pairs_per_cost: placements_per_cost[Even] * placements_per_cost[Odd],
        };
        grid.total = grid.total_cost();
        grid
    }

    fn total_cost(&self) -> Cost {
        let mut total = 0;
        for (evens, odds) in self.tiles() {
            for odd in odds {
                total += self.strip_cost(evens.clone(), odd);
            }
        }
        total
    }

    /// The indices of each tile's even row sets and odd row sets, in the order of the line.
    fn tiles(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + '_ {
        // How many tiles the grid has along each of its sides.
        let tiles_along = Per::new(|parity: Parity| {
            self.layer.rows[parity].len().div_ceil(self.sides[parity]) as u64
        });
        // The row sets of one parity are shared evenly among the tiles along that side.
        let row_sets = move |parity: Parity, index: u64| {
            let len = self.layer.rows[parity].len();
            let edge = |index: u64| index as usize * len / tiles_along[parity] as usize;
            edge(index)..edge(index + 1)
        };
        let tile_count = tiles_along[Even] * tiles_along[Odd];
        let step = scattering_step(tile_count);
        (0..tile_count).map(move |i| {
            let tile = i * step % tile_count;
            (row_sets(Even, tile / tiles_along[Odd]), row_sets(Odd, tile % tiles_along[Odd]))
        })
    }

    /// The cost of the strip with these even row sets and this odd one.
    /// It is 0 if and only if all its tasks are skipped.
    fn strip_cost(&self, evens: Range<usize>, odd: usize) -> Cost {
        let rows = &self.layer.rows;
        let mut even_factors = 0;
        for even in evens {
            if self.layer.task_weight(&rows[Even][even], &rows[Odd][odd]) > 0 {
                even_factors += self.factors[Even][even];
            }
        }
        even_factors * self.factors[Odd][odd]
    }

    /// The part of this layer's line that belongs to `shard`.
    fn range_of(&self, shard: Shard) -> Range<Cost> {
        let end_of = |shards: u32| {
            (u128::from(self.total) * u128::from(shards) / u128::from(shard.total())) as Cost
        };
        end_of(shard.index() - 1)..end_of(shard.index())
    }

    /// This layer's units in `shard`. A strip belongs to the shard in which its middle lies.
    fn units(&self, shard: Shard) -> impl Iterator<Item = Unit<'_>> {
        let range = self.range_of(shard);
        let mut tiles = self.tiles();
        // Where the next strip starts on the line.
        let mut position = 0;
        std::iter::from_fn(move || {
            while position < range.end {
                let (evens, odds) = tiles.next()?;
                let start = position;
                // The tile's strips from the first one in the shard to the last.
                let mut taken: Option<Range<usize>> = None;
                let mut cost = 0;
                for odd in odds {
                    let strip_cost = self.strip_cost(evens.clone(), odd);
                    let middle = position + strip_cost / 2;
                    if strip_cost > 0 && range.contains(&middle) {
                        let first = taken.map_or(odd, |taken| taken.start);
                        taken = Some(first..odd + 1);
                        cost += strip_cost;
                    }
                    position += strip_cost;
                }
                if let Some(taken) = taken {
                    let even_rows = &self.layer.rows[Even][evens];
                    let odd_rows = &self.layer.rows[Odd][taken];
                    return Some(Unit { grid: self, even_rows, odd_rows, cost, start });
                }
            }
            None
        })
    }
}

/// A step that visits each of `tile_count` tiles once, and scatters them evenly. It is about
/// 0.618 (the golden ratio) of `tile_count`, and has no factor in common with it.
fn scattering_step(tile_count: u64) -> u64 {
    let mut step = tile_count * 618_034 / 1_000_000;
    while gcd(step, tile_count) > 1 {
        step += 1;
    }
    step
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Unit<'_> {
    /// Of the layers' next units, the one with the lowest rank is counted first. That is the
    /// one least far along its line. On a tie, it is the one with fewer heavy queens.
    fn rank(&self) -> (u128, usize) {
        // `start / total`, times 2^64 to make it a whole number.
        let share_of_line = (u128::from(self.start) << 64) / u128::from(self.grid.total);
        (share_of_line, self.grid.layer.heavy_queens)
    }
}

/// The units of `shard` from all layers, in the order in which they are counted.
pub fn units(grids: &[Grid], shard: Shard) -> impl Iterator<Item = Unit<'_>> {
    let mut layers: Vec<Peekable<_>> =
        grids.iter().map(|grid| grid.units(shard).peekable()).collect();
    std::iter::from_fn(move || {
        let unfinished = layers.iter_mut().filter_map(|layer| {
            let next_unit = layer.peek()?;
            Some((next_unit.rank(), layer))
        });
        let (_, first_layer) = unfinished.min_by_key(|(rank, _)| *rank)?;
        first_layer.next()
    })
}
