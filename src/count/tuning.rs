//! Every number of the count that was fitted to measurements. They decide how fast
//! it runs and what it says of its progress. No stored result depends on them.

use super::piece::Slot;
use super::planes::BLOCK_LEN;
use super::scheme::colour::Parity::{self, Even, Odd};
use super::scheme::partition::Unit;

/// A thread holds lists for as many row sets as stay under this, and for at least one.
pub const MOST_HELD_PIECES: usize = 16_000_000;

/// How many row sets of one parity make a tile, where the scheme does not say. The even rows
/// decide which columns are needed, so a tile wastes more on a wide range of those.
pub fn wide_side(rows: Parity, longest: usize, tasks: usize, threads: usize) -> usize {
    const MOST_PIECES: usize = 4_000_000;
    const TILES_A_THREAD: usize = 32;
    let even =
        if threads == 1 { 32 } else { (tasks / threads / TILES_A_THREAD / 4).isqrt().min(32) };
    (if rows == Even { even } else { 4 * even }).min(MOST_PIECES / longest)
}

/// Starting threads takes longer than a count of fewer nanoseconds does.
pub const LEAST_THREADED_EFFORT: f64 = 3e6;

/// How many of a tile's scalar pieces stand for all of their colour.
pub const SCALARS_SAMPLED: usize = 256;

/// One lane piece in this many is tried against them, to choose a kernel.
pub const LANES_FOR_ONE_TRIED: usize = 64;

/// How many lane pieces choose a branch's diagonal.
pub const LANES_SAMPLED: usize = 400;

/// A branch is tried if the sample promises it this many pieces.
pub const FEWEST_HOLDERS: usize = BLOCK_LEN * 7 / 8;

/// A filter that drops a smaller share of the scalar pieces costs more than it saves.
pub const LEAST_SHARE_FILTERED: f32 = 0.22;

/// A branch stops branching when this share of its pieces is left.
pub const SHARE_LEFT_BY_A_BRANCH: f64 = 0.3;

/// It also stops after this many branches of its own could not fill a block.
pub const MOST_FAILED_BRANCHES: u32 = 2;

/// Whether the sparse kernel suits a heavy list of so many `pieces`, when this share of the pairs fit.
/// The sparse kernel pays for each fit. The packed one pays for each pair that its
/// tree lets through, and a longer list lets fewer through.
pub fn is_sparse(share_fitting: f64, pieces: usize) -> bool {
    share_fitting * (pieces as f64).sqrt() < 0.025
}

/// How many lists of so many `slots` and `pieces` share a tree. More of them filter
/// better, but push the table out of the cache, which a long list can afford. The table's rows must fit a [`Slot`].
pub fn largest_group(sparse: bool, slots: Slot, pieces: usize) -> usize {
    const MOST_PIECES: usize = 1_000_000;
    let table_rows = if sparse { 4000 } else { (pieces / 10).clamp(1000, 4000) };
    (table_rows / usize::from(slots)).min(MOST_PIECES / pieces.max(1)).max(1)
}

/// A rough time for a unit on one thread, in nanoseconds. It is fitted to AVX2 at
/// n = 19 to 28, where it was within 35% for every n.
pub fn effort(unit: &Unit) -> f64 {
    let layer = &unit.grid.layer;
    let tasks = (unit.even_rows.len() * unit.odd_rows.len()) as f64;
    let pairs = unit.cost as f64 * unit.grid.pairs_per_cost / tasks;
    // Longer lists filter deeper, and so do pieces with more queens. An odd board's
    // lists are shorter than the scheme expects.
    let surplus = (2 * layer.heavy_queens - layer.n) as i32;
    let meeting = 0.244 * pairs.powf(0.794) * 0.694_f64.powi(surplus) / (1 + layer.n % 2) as f64;
    let table = 3000 + layer.columns[Even].len() * layer.columns[Odd].len() / 32;
    tasks * (meeting + table as f64)
}

/// An open board, and the seconds that it takes at the pace of [`effort`].
pub const PROBE: (usize, f64) = (17, 0.135);

/// A shorter count is not worth the probe's time.
pub const LEAST_PROBED_SECONDS: f64 = 40.0;
