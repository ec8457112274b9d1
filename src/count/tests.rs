//! Each kernel, on each back end, against plain backtracking.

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

/// How many ways there are to put queens of one colour on `rows`, by their columns.
fn plain_colour(
    open: &[LineSet],
    colour: Colour,
    rows: LineSet,
    held: [u64; 3],
    ways: &mut HashMap<LineSet, u128>,
) {
    let Some(row) = members(rows).next() else {
        return *ways.entry(held[0]).or_default() += 1;
    };
    let last = open.len() - 1;
    let of_colour = colour.columns_in(Parity::of(row)).lines();
    for column in
        members(open[row] & of_colour & !(held[0] | held[1] >> row | held[2] >> (last - row)))
    {
        let held = [
            held[0] | 1 << column,
            held[1] | 1 << (row + column),
            held[2] | 1 << (last - row + column),
        ];
        plain_colour(open, colour, rows & (rows - 1), held, ways);
    }
}

/// A tile's subtotal, with no pruning, no vectors and no narrow counters.
fn plain_subtotal(tile: &Tile) -> u128 {
    let (layer, mut total) = (tile.layer, 0);
    for (even, odd) in
        tile.even_rows.iter().flat_map(|even| tile.odd_rows.iter().map(move |odd| (even, odd)))
    {
        let ways = Colour::BOTH.map(|colour| {
            let mut ways = HashMap::new();
            plain_colour(
                tile.open,
                colour,
                even.lines[colour] | odd.lines[colour],
                [0; 3],
                &mut ways,
            );
            ways
        });
        let weight = |parity: Parity, columns: LineSet| {
            let is_it = |split: &&Split| split.lines[White] == columns & parity.lines();
            layer.columns[parity]
                .iter()
                .find(is_it)
                .map_or(0, |split| layer.column_weight(even, parity, split))
        };
        for (&columns, first) in &ways[0] {
            if let Some(second) = ways[1].get(&(crate::board::all_lines(layer.n) ^ columns)) {
                let weight =
                    layer.task_weight(even, odd) * weight(Even, columns).min(weight(Odd, columns));
                total += first * second * u128::from(weight);
            }
        }
    }
    total
}

/// Compares every kernel on every back end, and returns the subtotal.
fn compare(mut tile: Tile) -> u128 {
    let expected = plain_subtotal(&tile);
    for backend in Backend::available() {
        for kernel in [Some(Kernel::Packed), Some(Kernel::Sparse), None] {
            tile.kernel = kernel;
            tile.max_row_sets = 1 + tile.max_row_sets % 5;
            let mut pulsed = 0.0;
            let pulse = &mut |share| {
                pulsed += share;
                GO_ON
            };
            let subtotal = dispatch!(backend.level, simd => tile.count(simd, pulse));
            assert_eq!(
                subtotal,
                ControlFlow::Continue(expected),
                "{kernel:?} on {}",
                backend.name()
            );
            assert!((pulsed - 1.0).abs() < 1e-6, "the pulses add up to {pulsed}");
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
        let count = |index| plan.count(Shard::new(index, total).unwrap(), Tally::default(), 2, &mut |_| GO_ON);
        let sum: u128 = (1..=total).map(|index| count(index).unwrap().subtotal).sum();
        prop_assert_eq!(sum, textbook(&problem).len() as u128);
    }
}

#[test]
fn full_sized_tasks_match() {
    // Between them: either colour heavy, groups of lists, deep trees and several bands.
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

/// A solution of n = 29 with `heavy_queens` on one colour, by annealing.
fn lopsided_solution(heavy_queens: usize) -> Vec<usize> {
    let energy = |columns: &[usize]| {
        let held = |line: fn(usize, usize) -> usize| {
            let lines = (0..29).map(|row| 1_u64 << line(row, columns[row]));
            lines.fold(0, |all, line| all | line)
        };
        let (rising, falling) = (held(|r, c| r + c), held(|r, c| 28 + r - c));
        let first_colour = (0..29).filter(|row| (row + columns[*row]).is_multiple_of(2)).count();
        let heavy = first_colour.max(29 - first_colour);
        58 - (rising.count_ones() + falling.count_ones()) as usize + heavy.abs_diff(heavy_queens)
    };
    let mut rng = Rng::new(1);
    let mut columns: Vec<_> = (0..29).collect();
    let mut now = energy(&columns);
    while now > 0 {
        let (i, j) = (rng.below(29), rng.below(29));
        columns.swap(i, j);
        let next = energy(&columns);
        if (now..next).all(|_| rng.below(100) == 0) {
            now = next;
        } else {
            columns.swap(i, j);
        }
    }
    columns
}

/// Layers with five and six tables have hardly any solutions, so each board is built around one.
#[test]
fn the_longest_placements_match() {
    for heavy_queens in [19, 21] {
        let solution = lopsided_solution(heavy_queens);
        let mut blocked = board(29, 68, 0, 3).blocked().to_vec();
        blocked.retain(|square| solution[square.row] != square.column);
        let problem = Problem::with_constraints(29, Vec::new(), blocked).unwrap();
        let first_colour: LineSet =
            (0..29).map(|row| LineSet::from((row + solution[row]).is_multiple_of(2)) << row).sum();
        let layers = layers(&problem);
        let is_it = |layer: &&Layer| {
            layer.heavy_queens == heavy_queens
                && (layer.heavy == White) == (first_colour.count_ones() > 14)
        };
        let layer = layers.iter().find(is_it).unwrap();
        let [even_rows, odd_rows] = Parity::BOTH.map(|parity| {
            let wanted = first_colour & parity.lines();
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
fn no_lattice_outgrows_its_word() {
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
        GO_ON
    };
    let whole = plan.count(Shard::WHOLE, Tally::default(), 1, keep).unwrap();
    tallies.dedup();
    assert!(tallies.len() > 3);
    let resume = |tally| plan.count(Shard::WHOLE, tally, 3, &mut |_| GO_ON);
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

/// Stored records rely on every one of these units. If this fails, the scheme has changed.
#[test]
fn the_partition_is_frozen() {
    let fingerprint = |problem: Problem, index, total| {
        let plan = plan(&problem);
        let units = partition::units(&plan.grids, Shard::new(index, total).unwrap());
        let mix =
            |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(23);
        units.fold(0, |hash, unit| {
            unit.even_rows
                .iter()
                .chain(unit.odd_rows)
                .fold(mix(hash, 1), |h, split| mix(h, split.lines[White]))
        })
    };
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
