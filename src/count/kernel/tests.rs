//! Tests the kernels on lists that are long enough for deep trees and for full counters.

use fearless_simd::dispatch;
use proptest::prelude::*;

use super::*;
use crate::backend::Backend;
use crate::board::LineSet;
use crate::count::lattice::Lattice;
use crate::count::piece::{BAND, Slot, UNUSED};
use crate::count::scheme::colour::Parity;
use crate::rng::Rng;
use crate::testing::{board, seeded};

/// The size of the test board.
const N: usize = 24;

fn depth<S: Simd>(tree: &Tree<S>) -> usize {
    tree.branches.iter().map(|(_, branch)| 1 + depth(branch)).max().unwrap_or(0)
}

/// An entry for the test's table. It depends on both slots, so reading a wrong one changes the sum.
fn entry(lane: usize, scalar: usize) -> u16 {
    (1 + 31 * lane + 1009 * scalar) as u16 % table::CEILING
}

/// A lattice on `queens` random rows, and its pieces. `slot_of` has a slot for every set of
/// columns.
fn random_lattice<'a, S: Simd>(
    simd: S,
    open: &'a [LineSet],
    parity: Parity,
    queens: usize,
    slot_of: &[Slot],
    rng: &mut Rng,
) -> (Lattice<'a>, Vec<Piece>) {
    let mut rows: Vec<_> = (parity.first_line()..N).step_by(2).collect();
    rng.shuffle(&mut rows);
    rows.truncate(queens);
    let lattice = Lattice { open, rows, parity };
    // Only a set with a column for each queen may have a slot.
    let mut slot_of = slot_of.to_vec();
    for (columns, slot) in slot_of.iter_mut().enumerate() {
        if columns.count_ones() as usize != queens {
            *slot = UNUSED;
        }
    }
    let mut pieces = Vec::new();
    lattice.add_pieces(simd, &slot_of, 0..BAND as Slot, &mut pieces);
    (lattice, pieces)
}

/// Checks each kernel against a test of every pair, on random lists with this many `slots`.
fn check_kernels<S: Simd>(simd: S, seed: u64, slots: usize) {
    let open = board(N, 5, 0, seed).open_squares();
    let mut rng = Rng::new(seed);
    let column_sets = 1 << (N / 2);
    let slot_of: Vec<_> = (0..column_sets).map(|_| rng.below(slots) as Slot).collect();
    let (lattice, scalars) = random_lattice(simd, &open, Parity::Even, 3, &slot_of, &mut rng);
    let (_, lanes) = random_lattice(simd, &open, Parity::Odd, 5, &slot_of, &mut rng);

    let mut fits = vec![[0_u64; BAND]; slots];
    for lane in &lanes {
        for scalar in scalars.iter().filter(|scalar| scalar.diagonals & lane.diagonals == 0) {
            fits[lane.label()][scalar.label()] += 1;
        }
    }
    let cells = || (0..slots).flat_map(|lane| (0..slots).map(move |scalar| (lane, scalar)));
    let mut sample = Sample::new();
    sample.add(&scalars, 1);
    let queens: Vec<_> = scalars.iter().map(|piece| piece.queens).collect();
    let mut kernels = Kernels::new(simd);
    kernels.table.start_section(0, slots as Slot, slots);
    // The dense kernel comes first. Its table is checked, and then replaced for the other two.
    for kernel in [Kernel::Dense, Kernel::Packed, Kernel::Sparse] {
        let lanes = kernels.lay_out(kernel, &mut lanes.clone(), &sample);
        assert!(depth(&lanes.tree) >= 1);
        let sum = kernels.compare(&lanes, &DiagonalMap::of(&lattice), &queens);
        if kernel == Kernel::Dense {
            for (lane, scalar) in cells() {
                let cell = &mut kernels.table.section_row(lane as Slot)[scalar];
                assert_eq!(u64::from(*cell), fits[lane][scalar].min(u16::MAX.into()));
                *cell = entry(lane, scalar);
            }
        } else {
            let products =
                cells().map(|(lane, scalar)| fits[lane][scalar] * u64::from(entry(lane, scalar)));
            assert_eq!(sum, products.map(u128::from).sum(), "{kernel:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// With few slots, a byte's count overflows.
    #[test]
    fn each_kernel_matches_a_test_of_every_pair(seed: u64, slots in prop_oneof![1..4_usize, 4..=BAND]) {
        for backend in Backend::available() {
            dispatch!(backend.level, simd => check_kernels(simd, seed, slots));
        }
    }
}
