//! How a count is cut into shards and units.
//!
//! The tasks of a layer form a grid, which is cut into square tiles. A *strip*
//! is one column of a tile.
//!
//! ```text
//!             odd rows                    tiles in scattered order, as long as their cost
//!          +----+----+----+
//!   even   | 0  | 3  | 1  |          |  0  |   1    | 2 |    3    |  4  |  5   |
//!   rows   +----+----+----+          |   shard 1    |   shard 2    |  shard 3  |
//!          | 4  | 2  | 5  |
//!          +----+----+----+
//! ```
//!
//! A shard takes the same stretch of every layer's line, rounded to whole
//! strips, so its balance does not depend on what one layer costs against
//! another. A *unit* is the part of a tile that lies in the shard. Units of all
//! layers are interleaved, so that any first part of a count is a fair sample.

use std::iter::Peekable;
use std::ops::Range;

use super::colour::Parity::{self, Even, Odd};
use super::colour::{Per, Twofold};
use super::layer::{Layer, Split};
use super::shard::Shard;
use crate::board::{LineSet, members};

/// An estimate of work, comparable within one layer.
type Cost = u64;

/// What even or odd rows cost however short their lists are, where the longest
/// list costs 4096. Fitted to the times of the units of n = 20.
fn overhead(rows: Parity) -> Cost {
    match rows {
        Even => 300,
        Odd => 1000,
    }
}

/// A layer with its tiles and their costs.
pub struct Grid {
    pub layer: Layer,
    /// The most rows of each parity in a tile. Only a count that stores nothing may change them.
    pub sides: Per<Parity, usize>,
    /// About how many placements the longest list has.
    pub longest: usize,
    /// A task costs the product of its even rows' factor and its odd rows'.
    factors: Per<Parity, Vec<Cost>>,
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
    /// Where it starts on its layer's line.
    start: Cost,
}

/// Roughly the share of the ways to put queens on `lines` of a lattice `width`
/// across in which no two share a diagonal. Only exactly rounded operations
/// are used, so that every machine gets the same number.
fn peaceful_share(lines: LineSet, width: usize) -> f64 {
    let mut share = 1.0;
    for first in members(lines) {
        for distance in members(lines >> first).skip(1) {
            let attacking = 2 * width.saturating_sub(distance / 2);
            share *= 1.0 - attacking as f64 / (width * width) as f64;
        }
    }
    share
}

impl Grid {
    pub fn new(layer: Layer, open: &[LineSet]) -> Self {
        let n = layer.n;
        let heavy = layer.heavy;
        let width = n.div_ceil(2);
        let share = |split: &Split| peaceful_share(split.lines[heavy], width);
        let placements = |split: &Split| {
            let choices = members(split.lines[heavy]).enumerate().map(|(placed, row)| {
                (width - placed) as f64 * f64::from(open[row].count_ones()) / n as f64
            });
            choices.product::<f64>() * share(split)
        };
        let mut estimates =
            Per::new(|p: Parity| layer.rows[p].iter().map(placements).collect::<Vec<_>>());
        let largest = |values: &[f64]| values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);

        // Long lists make long tasks, which need less of a tile to repay the listing.
        // From n = 20 on, there are also enough tiles for 64 threads.
        let longest = largest(&estimates[Even]).max(largest(&estimates[Odd])) as usize + 1;
        let widest = match n {
            // Wider tiles would leave one of two threads idle for a sixth of the time.
            18 => 22,
            ..20 => 32,
            20 => 12,
            _ => 16,
        };
        let side = (2_000_000 / longest).clamp(4, widest);

        // Symmetry spares the columns whose key is above that of the even rows.
        for parity in Parity::BOTH {
            let columns = &layer.columns[parity];
            let shares: Vec<_> = columns.iter().map(share).collect();
            let all = shares.iter().sum::<f64>() + f64::MIN_POSITIVE;
            let mut next = 0;
            let mut needed = 0.0;
            for (rows, estimate) in layer.rows[Even].iter().zip(&mut estimates[Even]) {
                while next < columns.len() && !layer.is_past(rows, parity, &columns[next]) {
                    needed += shares[next]
                        * f64::from(u8::from(
                            layer.column_weight(rows, parity, &columns[next]) > 0,
                        ));
                    next += 1;
                }
                *estimate *= needed / all;
            }
        }
        let steps = Per::new(|parity: Parity| largest(&estimates[parity]) / 4096.0);
        let factors = Per::new(|p| {
            estimates[p].iter().map(|e| (e / steps[p]) as Cost + overhead(p)).collect()
        });
        let mut grid = Self {
            layer,
            sides: Per::new(|_| side),
            longest,
            factors,
            total: 0,
            pairs_per_cost: steps[Even] * steps[Odd],
        };
        grid.total = grid.tiles().flat_map(|(evens, odds)| grid.strips(evens, odds)).sum();
        grid
    }

    /// The even rows and odd rows of each tile. Steps of the golden ratio times
    /// the number of tiles scatter them evenly.
    fn tiles(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + '_ {
        let bands = Per::new(|p: Parity| self.layer.rows[p].len().div_ceil(self.sides[p]) as u64);
        let across = bands[Odd];
        let tiles = bands[Even] * across;
        let mut step = tiles * 618_034 / 1_000_000;
        while gcd(step, tiles) > 1 {
            step += 1;
        }
        let band = move |parity: Parity, index: u64| {
            let edge =
                |index| index as usize * self.layer.rows[parity].len() / bands[parity] as usize;
            edge(index)..edge(index + 1)
        };
        (0..tiles)
            .map(move |i| i * step % tiles)
            .map(move |t| (band(Even, t / across), band(Odd, t % across)))
    }

    /// The cost of each strip of a tile: 0 if and only if it has no task.
    fn strips(&self, evens: Range<usize>, odds: Range<usize>) -> impl Iterator<Item = Cost> + '_ {
        let rows = &self.layer.rows;
        odds.map(move |odd| {
            let is_task =
                |&even: &usize| self.layer.task_weight(&rows[Even][even], &rows[Odd][odd]) > 0;
            evens.clone().filter(is_task).map(|even| self.factors[Even][even]).sum::<Cost>()
                * self.factors[Odd][odd]
        })
    }

    /// This layer's units in `shard`: the strips whose middles lie in its stretch.
    fn units(&self, shard: Shard) -> impl Iterator<Item = Unit<'_>> {
        let boundary = |shards: u32| {
            (u128::from(self.total) * u128::from(shards) / u128::from(shard.total())) as Cost
        };
        let stretch = boundary(shard.index() - 1)..boundary(shard.index());
        let mut position = 0;
        let units = self.tiles().map_while(move |(evens, odds)| {
            let start = position;
            let mut taken = None::<Range<usize>>;
            let mut cost = 0;
            for (odd, strip) in odds.clone().zip(self.strips(evens.clone(), odds)) {
                if strip > 0 && stretch.contains(&(position + strip / 2)) {
                    taken.get_or_insert(odd..odd).end = odd + 1;
                    cost += strip;
                }
                position += strip;
            }
            let rows = &self.layer.rows;
            let unit = |odds| Unit {
                grid: self,
                even_rows: &rows[Even][evens],
                odd_rows: &rows[Odd][odds],
                cost,
                start,
            };
            (start < stretch.end).then(|| taken.map(unit))
        });
        units.flatten()
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The units of `shard`, in the order in which they are counted: next comes
/// the layer that is least far along its line, the more balanced on a tie.
pub fn units(grids: &[Grid], shard: Shard) -> impl Iterator<Item = Unit<'_>> {
    let mut layers: Vec<Peekable<_>> =
        grids.iter().map(|grid| grid.units(shard).peekable()).collect();
    std::iter::from_fn(move || {
        let order = |unit: &Unit| {
            let along = (u128::from(unit.start) << 64) / u128::from(unit.grid.total);
            (along, unit.grid.layer.heavy_queens)
        };
        let waiting = layers.iter_mut().filter_map(|units| Some((order(units.peek()?), units)));
        waiting.min_by_key(|(order, _)| *order)?.1.next()
    })
}
