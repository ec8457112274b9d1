//! Tests each kernel, on each back end, against plain backtracking.

use std::collections::HashMap;

use proptest::prelude::*;

use super::kernel::Kernel;
use super::kernel::table::CEILING;
use super::scheme::colour::Colour::{self, White};
use super::scheme::colour::Parity::{self, Even, Odd};
use super::scheme::colour::TwoValued;
use super::scheme::layer::Split;
use super::*;
use crate::board::{Problem, Square, members};
use crate::rng::Rng;
use crate::testing::{board, seeded, small_boards, textbook};

fn plan(problem: &Problem) -> Plan {
    Plan::new(problem.open_squares(), problem.is_open(), Backend::default())
}

fn layers(problem: &Problem) -> Vec<Layer> {
    Layer::all(&problem.open_squares(), problem.is_open())
}

/// The columns and diagonals that have a queen, a bit for each.
#[derive(Clone, Copy, Default)]
struct Taken {
    columns: LineSet,
    rising: u64,
    falling: u64,
}

/// Tries every way to put a queen of `colour` on each of `rows`, and counts them in `ways`
/// by their set of columns.
fn backtrack(
    open: &[LineSet],
    colour: Colour,
    rows: LineSet,
    taken: Taken,
    ways: &mut HashMap<LineSet, u128>,
) {
    let Some(row) = members(rows).next() else {
        *ways.entry(taken.columns).or_default() += 1;
        return;
    };
    let rows_below = open.len() - 1 - row;
    let of_colour = colour.columns_in(Parity::of(row)).lines();
    let attacked = taken.columns | (taken.rising >> row) | (taken.falling >> rows_below);
    for column in members(open[row] & of_colour & !attacked) {
        let taken = Taken {
            columns: taken.columns | (1 << column),
            rising: taken.rising | (1 << (row + column)),
            falling: taken.falling | (1 << (rows_below + column)),
        };
        backtrack(open, colour, rows & !(1 << row), taken, ways);
    }
}

/// One task's weighted count, with no pruning, no vectors and no narrow counters.
fn plain_task(tile: &Tile, even: &Split, odd: &Split) -> u128 {
    let layer = tile.layer;
    let [white_ways, black_ways] = Colour::BOTH.map(|colour| {
        let mut ways = HashMap::new();
        let rows = even.lines[colour] | odd.lines[colour];
        backtrack(tile.open, colour, rows, Taken::default(), &mut ways);
        ways
    });
    let split_weight = |parity: Parity, white_columns: LineSet| {
        let wanted = white_columns & parity.lines();
        match layer.columns[parity].iter().find(|split| split.lines[White] == wanted) {
            Some(split) => layer.column_weight(even, parity, split),
            None => 0,
        }
    };
    let mut total = 0;
    for (&white_columns, white) in &white_ways {
        let black_columns = all_lines(layer.n) ^ white_columns;
        if let Some(black) = black_ways.get(&black_columns) {
            let weight = split_weight(Even, white_columns).min(split_weight(Odd, white_columns));
            total += white * black * u128::from(layer.task_weight(even, odd) * weight);
        }
    }
    total
}

fn plain_subtotal(tile: &Tile) -> u128 {
    let mut total = 0;
    for even in tile.even_rows {
        for odd in tile.odd_rows {
            total += plain_task(tile, even, odd);
        }
    }
    total
}

/// Checks every kernel on every back end against [`plain_subtotal`], and returns the subtotal.
fn compare(mut tile: Tile) -> u128 {
    let expected = plain_subtotal(&tile);
    for backend in Backend::available() {
        for kernel in [Some(Kernel::Packed), Some(Kernel::Sparse), None] {
            tile.kernel = kernel;
            // Each run cuts the tile differently, into parts of 1 to 5 row sets.
            tile.max_row_sets = 1 + tile.max_row_sets % 5;
            let mut reported = 0.0;
            let progress = &mut |share| {
                reported += share;
                CONTINUE
            };
            let subtotal = dispatch!(backend.level, simd => tile.count(simd, progress));
            assert_eq!(
                subtotal,
                ControlFlow::Continue(expected),
                "{kernel:?} on {}",
                backend.name()
            );
            assert!((reported - 1.0).abs() < 1e-6, "the shares of progress add up to {reported}");
        }
    }
    expected
}

/// Compares a tile of `side` by `side` tasks, among the most spread out of the layer
/// with this many heavy queens.
fn compare_tile(problem: &Problem, heavy_queens: usize, side: usize, ceiling: u16) -> u128 {
    let layers = layers(problem);
    let layer = layers.iter().find(|layer| layer.heavy_queens == heavy_queens).unwrap();
    let mut rng = Rng::new(7);
    let mut pick = |parity: Parity| {
        let rows = &layer.rows[parity];
        &rows[rows.len() - side - rng.below(rows.len().div_ceil(4))..][..side]
    };
    let mut tiles = std::iter::repeat_with(|| (pick(Even), pick(Odd)));
    let (even_rows, odd_rows) =
        tiles.find(|(even, odd)| layer.task_weight(&even[0], &odd[0]) > 0).unwrap();
    compare(Tile {
        open: &problem.open_squares(),
        layer,
        even_rows,
        odd_rows,
        kernel: None,
        ceiling,
        max_row_sets: 1,
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn subtotals_match_plain_backtracking(problem in small_boards()) {
        let plan = plan(&problem);
        let subtotals = partition::units(&plan.grids, Shard::WHOLE).map(|unit| compare(plan.tile(&unit)));
        prop_assert_eq!(subtotals.sum::<u128>(), textbook(&problem).len() as u128);
    }

    #[test]
    fn shards_add_up(problem in small_boards(), total in 1..40_u32) {
        let plan = plan(&problem);
        let count = |index| plan.count(Shard::new(index, total).unwrap(), Tally::default(), 2, &mut |_| CONTINUE);
        let sum: u128 = (1..=total).map(|index| count(index).unwrap().subtotal).sum();
        prop_assert_eq!(sum, textbook(&problem).len() as u128);
    }
}

#[test]
fn full_sized_tasks_match() {
    // Together these cases cover either colour heavy, groups of lists, deep trees and
    // several bands.
    for (n, heavy_queens, side) in [
        (16, 8, 4),
        (19, 10, 3),
        (19, 11, 3),
        (20, 10, 2),
        (20, 12, 2),
        (21, 11, 1),
        (21, 13, 1),
        (22, 14, 1),
    ] {
        let subtotal = compare_tile(&Problem::new(n).unwrap(), heavy_queens, side, CEILING);
        assert!(subtotal > 0, "n = {n}");
    }
}

#[test]
fn the_widest_lattices_match() {
    for (n, heavy_queens, percent) in [(28, 14, 55), (29, 15, 55), (29, 17, 55)] {
        assert!(compare_tile(&board(n, percent, 0, 3), heavy_queens, 1, CEILING) > 0, "n = {n}");
    }
}

/// How far `columns` is from a solution with `heavy_queens` on one colour. It is 0 for such
/// a solution.
fn distance_from_goal(columns: &[usize], heavy_queens: usize) -> usize {
    let n = columns.len();
    let mut rising = 0_u64;
    let mut falling = 0_u64;
    let mut white_queens = 0;
    for (row, &column) in columns.iter().enumerate() {
        rising |= 1 << (row + column);
        falling |= 1 << (n - 1 + row - column);
        if (row + column).is_multiple_of(2) {
            white_queens += 1;
        }
    }
    let clashes = 2 * n - (rising.count_ones() + falling.count_ones()) as usize;
    clashes + heavy_queens.abs_diff(usize::max(white_queens, n - white_queens))
}

/// A solution of n = 29 with `heavy_queens` on one colour, found by random swaps.
fn unbalanced_solution(heavy_queens: usize) -> Vec<usize> {
    let mut rng = Rng::new(1);
    let mut columns: Vec<_> = (0..29).collect();
    let mut distance = distance_from_goal(&columns, heavy_queens);
    while distance > 0 {
        let (i, j) = (rng.below(29), rng.below(29));
        columns.swap(i, j);
        let new_distance = distance_from_goal(&columns, heavy_queens);
        // A swap that adds d to the distance is kept with a chance of 1 in 100^d.
        let keep_swap = (distance..new_distance).all(|_| rng.below(100) == 0);
        if keep_swap {
            distance = new_distance;
        } else {
            columns.swap(i, j);
        }
    }
    columns
}

/// These layers' pieces need five and six of the matcher's tables. They have hardly any
/// solutions, so each board is built around one.
#[test]
fn the_longest_placements_match() {
    for heavy_queens in [19, 21] {
        let solution = unbalanced_solution(heavy_queens);
        let mut blocked = board(29, 68, 0, 3).blocked().to_vec();
        blocked.retain(|square| solution[square.row] != square.column);
        let problem = Problem::with_constraints(29, Vec::new(), blocked).unwrap();
        let is_white = |&row: &usize| (row + solution[row]).is_multiple_of(2);
        let white_rows: LineSet = (0..29).filter(is_white).map(|row| 1 << row).sum();
        let white_is_heavy = white_rows.count_ones() as usize == heavy_queens;
        let layers = layers(&problem);
        let has_the_solution = |layer: &&Layer| {
            layer.heavy_queens == heavy_queens && (layer.heavy == White) == white_is_heavy
        };
        let layer = layers.iter().find(has_the_solution).unwrap();
        let [even_rows, odd_rows] = Parity::BOTH.map(|parity| {
            let wanted = white_rows & parity.lines();
            let rows = &layer.rows[parity];
            std::slice::from_ref(rows.iter().find(|split| split.lines[White] == wanted).unwrap())
        });
        let subtotal = compare(Tile {
            open: &problem.open_squares(),
            layer,
            even_rows,
            odd_rows,
            kernel: None,
            ceiling: CEILING,
            max_row_sets: 1,
        });
        assert!(subtotal > 0);
    }
}

#[test]
fn a_table_that_would_overflow_is_done_in_parts() {
    for (n, heavy_queens) in [(16, 8), (19, 10)] {
        let problem = Problem::new(n).unwrap();
        assert_eq!(
            compare_tile(&problem, heavy_queens, 2, 40),
            compare_tile(&problem, heavy_queens, 2, CEILING)
        );
    }
}

#[test]
fn no_lattice_has_too_many_queens() {
    for n in 1..=MAX_N {
        let problem = Problem::with_constraints(n, Vec::new(), vec![Square::new(0, 0)]).unwrap();
        assert!(
            layers(&problem)
                .iter()
                .all(|layer| layer.heavy_queens.div_ceil(2) <= lattice::MAX_QUEENS)
        );
    }
}

#[test]
fn a_count_resumes_from_every_tally() {
    let plan = plan(&Problem::new(15).unwrap());
    let mut tallies = Vec::new();
    let keep = &mut |progress: Progress| {
        tallies.extend(progress.tally);
        CONTINUE
    };
    let whole = plan.count(Shard::WHOLE, Tally::default(), 1, keep).unwrap();
    tallies.dedup();
    assert!(tallies.len() > 3);
    let resume = |tally| plan.count(Shard::WHOLE, tally, 3, &mut |_| CONTINUE);
    for tally in tallies {
        assert_eq!(resume(tally), Ok(whole));
    }
    let foreign = Tally { units: whole.units + 1, ..whole };
    assert_eq!(resume(foreign), Err(Error::ForeignTally));
}

/// The seconds were sampled on an AMD Zen 3, with AVX2. The probe scales them to other machines.
#[test]
fn the_forecast_is_within_a_factor_of_two() {
    for (n, seconds) in [(23, 3.3e3), (24, 1.6e4), (25, 1.6e5), (26, 7.8e5), (27, 6.2e6)] {
        let plan = plan(&Problem::new(n).unwrap());
        let forecast = plan.effort() / 1e9;
        assert!((0.5..2.0).contains(&(forecast / seconds)), "n = {n}: {forecast}");
    }
}

/// A hash of the row sets of each unit of shard `index` of `total`, in order.
fn fingerprint(problem: Problem, index: u32, total: u32) -> u64 {
    let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(23);
    let plan = plan(&problem);
    let mut hash = 0;
    for unit in partition::units(&plan.grids, Shard::new(index, total).unwrap()) {
        hash = mix(hash, 1);
        for split in unit.even_rows.iter().chain(unit.odd_rows) {
            hash = mix(hash, split.lines[White]);
        }
    }
    hash
}

/// Stored records rely on every one of these units. If this fails, the scheme has changed.
#[test]
fn the_partition_is_frozen() {
    let open =
        (1..=26).map(|n| fingerprint(Problem::new(n).unwrap(), 1, 1)).fold(0, u64::wrapping_add);
    let large = [27, 28, 29].map(|n| fingerprint(Problem::new(n).unwrap(), 77, 1000));
    let constrained = fingerprint(board(21, 10, 2, 5), 3, 7);
    assert_eq!(
        (Shard::SCHEME, open, large, constrained),
        (
            "colour-split-1",
            2663498324242888870,
            [13456524141670640986, 450693661885712174, 3401981520043846967],
            5423982130121012036
        )
    );
}
