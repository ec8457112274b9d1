//! Every number of the count that was fitted to measurements. They decide how fast
//! it runs and what it says of its progress. No stored result depends on them.

use super::piece::Slot;
use super::planes::BLOCK_LEN;
use super::scheme::colour::Parity::{self, Even, Odd};
use super::scheme::partition::Unit;

/// A thread keeps the lists of several row sets in memory, up to about this many pieces.
/// It always keeps those of at least one row set.
pub const MAX_PIECES_IN_MEMORY: usize = 16_000_000;

/// How many row sets of `parity` a tile has, in a count that need not follow the scheme.
/// `longest` is the length of the layer's longest list, and `tasks` is the number in all layers.
pub fn wide_side(parity: Parity, longest: usize, tasks: usize, threads: usize) -> usize {
    /// The most pieces in the lists of one side of a tile.
    const MAX_PIECES: usize = 4_000_000;
    /// With this many tiles each, the threads finish at about the same time.
    const TILES_PER_THREAD: usize = 32;
    const MAX_EVEN_SIDE: usize = 32;
    /// The even rows decide which columns are needed. A tile with a wide range of even
    /// rows wastes work on columns, so its odd side is this many times longer.
    const ODD_PER_EVEN: usize = 4;

    let even_side = if threads == 1 {
        MAX_EVEN_SIDE
    } else {
        let tasks_per_tile = tasks / threads / TILES_PER_THREAD;
        (tasks_per_tile / ODD_PER_EVEN).isqrt().min(MAX_EVEN_SIDE)
    };
    let side = match parity {
        Even => even_side,
        Odd => ODD_PER_EVEN * even_side,
    };
    side.min(MAX_PIECES / longest)
}

/// A count of fewer nanoseconds than this runs on one thread, because starting more takes longer.
pub const MIN_EFFORT_FOR_THREADS: f64 = 3e6;

/// About how many of a tile's scalar pieces are in the sample of each colour.
pub const SCALARS_SAMPLED: usize = 256;

/// How many of a list's `lanes` pieces are tested against that sample, to choose a kernel.
pub fn lanes_sampled_for_kernel(lanes: usize) -> usize {
    (lanes / 64).clamp(8, 4096)
}

/// About how many lane pieces are sampled to choose the diagonal of a tree's branch.
pub const LANES_SAMPLED_FOR_BRANCH: usize = 400;

/// A branch is tried only if the sample predicts at least this many pieces for it.
pub const MIN_BRANCH_PIECES: usize = BLOCK_LEN * 7 / 8;

/// A branch must filter out more than this share of the scalar pieces, or it costs more
/// than it saves.
pub const MIN_SHARE_FILTERED: f32 = 0.22;

/// A branch stops making branches of its own when only this share of its pieces is left.
pub const SHARE_LEFT_BY_A_BRANCH: f64 = 0.3;

/// A branch also stops when this many of its own branches could not fill a block.
pub const MAX_FAILED_BRANCHES: u32 = 2;

/// Whether the sparse kernel is the faster one for a heavy list of this many `pieces`,
/// when `share_fitting` of the pairs fit.
///
/// The sparse kernel takes time for each pair that fits. The packed one takes time for each
/// pair that its tree does not skip, and the tree of a longer list skips more.
pub fn is_sparse(share_fitting: f64, pieces: usize) -> bool {
    const BREAK_EVEN: f64 = 0.025;
    share_fitting * (pieces as f64).sqrt() < BREAK_EVEN
}

/// The most lists that may share a tree, if each has this many `slots` and `pieces`.
///
/// A larger group's tree skips more pairs, but its table may not fit in the cache.
/// That matters less for long lists, and for the sparse kernel.
pub fn largest_group(is_sparse: bool, slots: Slot, pieces: usize) -> usize {
    /// The most pieces in one tree.
    const MAX_PIECES: usize = 1_000_000;
    const MIN_TABLE_ROWS: usize = 1000;
    /// The number of a table row must fit in a [`Slot`].
    const MAX_TABLE_ROWS: usize = 4000;
    const PIECES_PER_TABLE_ROW: usize = 10;

    let table_rows = if is_sparse {
        MAX_TABLE_ROWS
    } else {
        (pieces / PIECES_PER_TABLE_ROW).clamp(MIN_TABLE_ROWS, MAX_TABLE_ROWS)
    };
    let lists_in_table = table_rows / usize::from(slots);
    let lists_in_tree = MAX_PIECES / pieces.max(1);
    lists_in_table.min(lists_in_tree).max(1)
}

/// A rough time for a unit on one thread, in nanoseconds. It is fitted to AVX2 at
/// n = 19 to 28, where it was within 35% for every n.
pub fn effort(unit: &Unit) -> f64 {
    /// Comparing two lists takes `SCALE * pairs ^ EXPONENT`. The exponent is below 1
    /// because the tree of a longer list skips more pairs.
    const SCALE: f64 = 0.244;
    const EXPONENT: f64 = 0.794;
    /// A tree also skips more when its pieces have more queens. This factor applies once
    /// for each queen that the heavy colour has more than the light one.
    const FACTOR_PER_EXTRA_QUEEN: f64 = 0.694;
    const NANOSECONDS_PER_TABLE: usize = 3000;
    const ENTRIES_PER_NANOSECOND: usize = 32;

    let layer = &unit.grid.layer;
    let tasks = (unit.even_rows.len() * unit.odd_rows.len()) as f64;
    let pairs_per_task = unit.cost as f64 * unit.grid.pairs_per_cost / tasks;
    let extra_queens = (2 * layer.heavy_queens - layer.n) as i32;
    let mut list_time =
        SCALE * pairs_per_task.powf(EXPONENT) * FACTOR_PER_EXTRA_QUEEN.powi(extra_queens);
    if layer.n % 2 == 1 {
        // An odd board's lists are shorter than the scheme expects.
        list_time /= 2.0;
    }
    let entries = layer.columns[Even].len() * layer.columns[Odd].len();
    let table_time = NANOSECONDS_PER_TABLE + entries / ENTRIES_PER_NANOSECOND;
    tasks * (list_time + table_time as f64)
}

/// The *probe* is a count of the open board of this size. Its time shows how fast the machine is.
pub const PROBE_N: usize = 17;

/// How long the probe takes on the machine that [`effort`] is fitted to.
pub const PROBE_SECONDS: f64 = 0.135;

/// A count of fewer seconds than this is not worth the probe's time.
pub const MIN_SECONDS_FOR_PROBE: f64 = 40.0;
