//! The kernels on lists that are long enough for deep trees and for full counters.

use fearless_simd::dispatch;
use proptest::prelude::*;

use super::*;
use crate::backend::Backend;
use crate::count::lattice::Lattice;
use crate::count::piece::{BAND, Slot, UNUSED};
use crate::count::scheme::colour::Parity;
use crate::rng::Rng;
use crate::testing::{board, seeded};

fn depth<S: Simd>(tree: &Tree<S>) -> usize {
    tree.branches.iter().map(|(_, branch)| 1 + depth(branch)).max().unwrap_or(0)
}

/// What the table holds, as a function that tells all its cells apart.
fn entry(lane: usize, scalar: usize) -> u16 {
    (1 + 31 * lane + 1009 * scalar) as u16 % table::CEILING
}

fn compare<S: Simd>(simd: S, seed: u64, slots: usize) {
    let open = board(24, 5, 0, seed).open_squares();
    let mut rng = Rng::new(seed);
    let slot_of = Vec::from_iter((0..1 << 12).map(|_| rng.below(slots) as Slot));
    let [(lattice, scalars), (_, lanes)] =
        [(Parity::Even, 3), (Parity::Odd, 5)].map(|(parity, queens)| {
            let mut rows = Vec::from_iter((parity.first_line()..24).step_by(2));
            rng.shuffle(&mut rows);
            rows.truncate(queens);
            let lattice = Lattice { open: &open, rows, parity };
            let of_this_size = |(set, &slot): (u32, _)| {
                if set.count_ones() as usize == queens { slot } else { UNUSED }
            };
            let slot_of = Vec::from_iter((0..).zip(&slot_of).map(of_this_size));
            let mut pieces = Vec::new();
            lattice.add_pieces(simd, &slot_of, 0..slots as Slot, &mut pieces);
            (lattice, pieces)
        });
    let mut fits = vec![[0_u64; BAND]; slots];
    for lane in &lanes {
        for scalar in scalars.iter().filter(|scalar| scalar.diagonals & lane.diagonals == 0) {
            fits[lane.label()][scalar.label()] += 1;
        }
    }
    let cells = || (0..slots).flat_map(|lane| (0..slots).map(move |scalar| (lane, scalar)));
    let mut sample = Sample::new();
    sample.add(&scalars, 1);
    let queens = Vec::from_iter(scalars.iter().map(|piece| piece.queens));
    let mut kernels = Kernels::new(simd);
    kernels.table.start_section(0, slots as Slot, slots);
    for kernel in [Kernel::Dense, Kernel::Packed, Kernel::Sparse] {
        let lanes = kernels.lay_out(kernel, &mut lanes.clone(), &sample);
        assert!(depth(&lanes.tree) >= 1);
        let sum = kernels.meet(&lanes, &Shape::of(&lattice), &queens);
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
            dispatch!(backend.level, simd => compare(simd, seed, slots));
        }
    }
}
