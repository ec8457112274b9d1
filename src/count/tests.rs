//! Each kernel, on each back end, against plain backtracking.

use std::collections::HashMap;

use proptest::prelude::*;

use super::layer::Split;
use super::*;
use crate::Square;
use crate::board::members;
use crate::solver::rng::Rng;
use crate::testing::{board, seeded, small_boards, textbook};

/// How many ways there are to put queens of one colour on `rows`, by their columns.
fn plain_colour(
    open: &[LineSet],
    colour: usize,
    rows: LineSet,
    held: [u64; 3],
    ways: &mut HashMap<LineSet, u128>,
) {
    let Some(row) = members(rows).next() else {
        return *ways.entry(held[0]).or_default() += 1;
    };
    let (last, of_colour) = (
        open.len() - 1,
        0x5555_5555_5555_5555 << ((row + colour) % 2),
    );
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
    for (even, odd) in tile
        .even_rows
        .iter()
        .flat_map(|even| tile.odd_rows.iter().map(move |odd| (even, odd)))
    {
        let ways = [0, 1].map(|colour| {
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
        let weight = |parity: usize, columns: LineSet| {
            let is_it =
                |split: &&Split| split.lines[0] == columns & 0x5555_5555_5555_5555 << parity;
            layer.columns[parity]
                .iter()
                .find(is_it)
                .map_or(0, |split| layer.column_weight(even, parity, split))
        };
        for (&columns, first) in &ways[0] {
            if let Some(second) = ways[1].get(&(crate::board::all_lines(layer.n) ^ columns)) {
                let weight =
                    layer.task_weight(even, odd) * weight(0, columns).min(weight(1, columns));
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
        for kernel in [Kernel::Packed, Kernel::Sparse] {
            (tile.kernel, tile.most_held) = (kernel, 1 + tile.most_held % 5);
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

/// Compares one task of the layer with this many heavy queens, among the most spread out.
fn compare_one_task(problem: &Problem, heavy_queens: usize, ceiling: u16) -> u128 {
    let open = problem.open_squares();
    let layer = &Layer::all(problem)
        .into_iter()
        .find(|layer| layer.heavy_queens == heavy_queens)
        .unwrap();
    let mut rng = Rng::new(7);
    let mut pick = |parity: usize| {
        let rows = &layer.rows[parity];
        std::slice::from_ref(&rows[rows.len() - 1 - rng.below(rows.len().div_ceil(4))])
    };
    let mut tasks = std::iter::repeat_with(|| (pick(0), pick(1)));
    let (even_rows, odd_rows) = tasks
        .find(|(even, odd)| layer.task_weight(&even[0], &odd[0]) > 0)
        .unwrap();
    compare(Tile {
        open: &open,
        layer,
        even_rows,
        odd_rows,
        kernel: Kernel::Packed,
        ceiling,
        most_held: 1,
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn subtotals_match_plain_backtracking(problem in small_boards()) {
        let plan = Plan::new(&problem);
        let subtotals = partition::units(&plan.grids, Shard::WHOLE).map(|unit| compare(plan.tile(&unit, Kernel::Packed)));
        prop_assert_eq!(subtotals.sum::<u128>(), textbook(&problem).len() as u128);
    }

    #[test]
    fn shards_add_up(problem in small_boards(), total in 1..40_u32) {
        let plan = Plan::new(&problem);
        let count = |index| plan.count(Shard::new(index, total).unwrap(), Tally::default(), 2, Backend::default(), &mut ());
        let sum: u128 = (1..=total).map(|index| count(index).unwrap().subtotal).sum();
        prop_assert_eq!(sum, textbook(&problem).len() as u128);
    }
}

#[test]
fn full_sized_tasks_match() {
    // Between them: grouping by none, one and two queens, and several runs a slot.
    for (n, heavy_queens) in [(16, 8), (19, 11), (20, 10), (20, 12), (21, 13), (22, 14)] {
        assert!(
            compare_one_task(&Problem::new(n).unwrap(), heavy_queens, u16::MAX) > 0,
            "n = {n}"
        );
    }
}

#[test]
fn clustering_keeps_every_piece_of_a_long_list() {
    let open = Problem::new(26).unwrap().open_squares();
    let lattice = lattice::Lattice {
        open: &open,
        rows: vec![0, 4, 10, 14, 20, 24],
        parity: 0,
    };
    dispatch!(Backend::default().level, simd => {
        let pieces = lattice.pieces(simd, &[0; 1 << 13], &mut planes::Positions::new());
        let mut clustered = Vec::new();
        cluster::cluster(simd, &pieces, 0, &mut |block| clustered.extend(block.iter().map(|piece| piece.queens)));
        let mut queens: Vec<_> = pieces.iter().map(|piece| piece.queens).collect();
        queens.sort_unstable();
        clustered.sort_unstable();
        assert!(queens.len() > cluster::LARGEST_POOL && clustered == queens);
    });
}

#[test]
fn the_widest_lattices_match() {
    for (n, heavy_queens, percent) in [(28, 14, 55), (29, 15, 55), (29, 17, 55)] {
        assert!(
            compare_one_task(&board(n, percent, 0, 3), heavy_queens, u16::MAX) > 0,
            "n = {n}"
        );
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
        let first_colour = (0..29).filter(|row| (row + columns[*row]) % 2 == 0).count();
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
        let first_colour: LineSet = (0..29)
            .map(|row| LineSet::from((row + solution[row]) % 2 == 0) << row)
            .sum();
        let layers = Layer::all(&problem);
        let is_it = |layer: &&Layer| {
            layer.heavy_queens == heavy_queens
                && (layer.heavy == 0) == (first_colour.count_ones() > 14)
        };
        let layer = layers.iter().find(is_it).unwrap();
        let [even_rows, odd_rows] = [0, 1].map(|parity| {
            let wanted = first_colour & 0x5555_5555_5555_5555 << parity;
            let rows = &layer.rows[parity];
            std::slice::from_ref(rows.iter().find(|split| split.lines[0] == wanted).unwrap())
        });
        let subtotal = compare(Tile {
            open: &problem.open_squares(),
            layer,
            even_rows,
            odd_rows,
            kernel: Kernel::Packed,
            ceiling: u16::MAX,
            most_held: 1,
        });
        assert!(subtotal > 0);
    }
}

#[test]
fn a_table_that_would_overflow_is_done_in_parts() {
    for (n, heavy_queens) in [(16, 8), (19, 10)] {
        let problem = Problem::new(n).unwrap();
        assert_eq!(
            compare_one_task(&problem, heavy_queens, 40),
            compare_one_task(&problem, heavy_queens, u16::MAX)
        );
    }
}

#[test]
fn no_lattice_outgrows_its_word() {
    for n in 1..=MAX_N {
        let problem = Problem::with_constraints(n, Vec::new(), vec![Square::new(0, 0)]).unwrap();
        assert!(
            Layer::all(&problem)
                .iter()
                .all(|layer| layer.heavy_queens.div_ceil(2) <= lattice::MAX_QUEENS)
        );
    }
}

#[test]
fn a_count_resumes_from_every_tally() {
    struct Tallies(Vec<Tally>);
    impl Observer for Tallies {
        fn progress(&mut self, progress: Progress) -> crate::Flow {
            self.0
                .extend(progress.tally.filter(|tally| self.0.last() != Some(tally)));
            GO_ON
        }
    }
    let (plan, mut tallies) = (Plan::new(&Problem::new(15).unwrap()), Tallies(Vec::new()));
    let whole = plan
        .count(
            Shard::WHOLE,
            Tally::default(),
            1,
            Backend::default(),
            &mut tallies,
        )
        .unwrap();
    assert!(tallies.0.len() > 3);
    for tally in tallies.0 {
        assert_eq!(
            plan.count(Shard::WHOLE, tally, 3, Backend::default(), &mut ()),
            Ok(whole)
        );
    }
    let foreign = Tally {
        units: whole.units + 1,
        ..whole
    };
    assert_eq!(
        plan.count(Shard::WHOLE, foreign, 1, Backend::default(), &mut ()),
        Err(Error::ForeignTally)
    );
}

/// Stored records rely on every one of these units. If this fails, the scheme has changed.
#[test]
fn the_partition_is_frozen() {
    let fingerprint = |problem: Problem, index, total| {
        let plan = Plan::new(&problem);
        let units = partition::units(&plan.grids, Shard::new(index, total).unwrap());
        let mix =
            |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(23);
        units.fold(0, |hash, unit| {
            unit.even_rows
                .iter()
                .chain(unit.odd_rows)
                .fold(mix(hash, 1), |h, split| mix(h, split.lines[0]))
        })
    };
    let open = (1..=26)
        .map(|n| fingerprint(Problem::new(n).unwrap(), 1, 1))
        .fold(0, u64::wrapping_add);
    let large = [27, 28, 29].map(|n| fingerprint(Problem::new(n).unwrap(), 77, 1000));
    let constrained = fingerprint(board(21, 10, 2, 5), 3, 7);
    assert_eq!(
        (Shard::SCHEME, open, large, constrained),
        (
            "colour-split-1",
            2663498324242888870,
            [
                13456524141670640986,
                450693661885712174,
                3401981520043846967
            ],
            5423982130121012036
        )
    );
}
