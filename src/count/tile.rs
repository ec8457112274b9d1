//! Counts a tile: every task that pairs some even rows with some odd rows.
//!
//! A lattice's placements depend on its own rows only, so a tile of t by t
//! tasks lists them for 2t row sets, not 2t² of them. The even rows' lists are
//! held throughout, and the odd rows' are made one at a time.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;

use super::lattice::{BySlot, Lattice, Slot, UNUSED};
use super::layer::{Colour, Layer, Split};
use super::matcher::Matcher;
use super::planes::Positions;
use super::runs::Runs;
use super::table::{Table, Weights};
use super::{dense, packed, sparse};
use crate::board::{LineSet, members};
use crate::observer::Pulse;

/// Which kernel counts the heavy colour. The light one always gets the dense kernel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    Packed,
    Sparse,
}

impl Kernel {
    /// The faster one, as measured: the greater the heavy colour's share of the
    /// queens, the fewer of its pairs survive. Narrow vectors favour the sparse one.
    pub fn for_layer<S: Simd>(_: S, layer: &Layer) -> Self {
        let narrow = usize::from(S::u8s::LEN < 64);
        if 5 * layer.heavy_queens + narrow > 3 * layer.n {
            Self::Sparse
        } else {
            Self::Packed
        }
    }
}

#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub open: &'a [LineSet],
    pub layer: &'a Layer,
    pub even_rows: &'a [Split],
    pub odd_rows: &'a [Split],
    pub kernel: Kernel,
    /// A table with an entry this large is redone in parts. Tests lower it.
    pub ceiling: u16,
    /// The most even rows whose lists are held at once.
    pub most_held: usize,
}

/// One lattice's placements, laid out for a kernel.
enum Side<S: Simd> {
    DenseScalars(dense::Scalars),
    DenseLanes(Vec<dense::LaneBlock<S>>),
    PackedScalars(packed::Scalars<S>),
    PackedLanes(Vec<packed::Group<S>>),
    SparseScalars(sparse::Scalars<S>),
    SparseLanes(Vec<sparse::LaneBlock<S>>),
}

/// The column sets that a tile needs, of one parity.
struct Columns {
    splits: Vec<Split>,
    /// For each colour, the slot of each set of lattice columns.
    slots: [Vec<Slot>; 2],
}

impl Columns {
    fn new(n: usize, splits: Vec<Split>) -> Self {
        let slots = [0, 1].map(|colour| {
            let mut slots = vec![UNUSED; 1 << n.div_ceil(2)];
            for (slot, split) in splits.iter().enumerate() {
                slots[members(split.lines[colour])
                    .map(|c| 1 << (c / 2))
                    .sum::<usize>()] = slot as Slot;
            }
            slots
        });
        Self { splits, slots }
    }
}

impl Tile<'_> {
    /// The weighted number of solutions in this tile. The pulses add up to 1.
    pub fn count<S: Simd>(&self, simd: S, pulse: Pulse) -> ControlFlow<(), u128> {
        let (bands, mut total) = (self.even_rows.chunks(self.most_held), 0);
        let parts = bands.len() as f64;
        for even_rows in bands {
            total +=
                Self { even_rows, ..*self }.count_band(simd, &mut |share| pulse(share / parts))?;
        }
        ControlFlow::Continue(total)
    }

    fn count_band<S: Simd>(&self, simd: S, pulse: Pulse) -> ControlFlow<(), u128> {
        let layer = self.layer;
        let columns = layer
            .columns_for(self.even_rows, self.odd_rows)
            .map(|c| Columns::new(layer.n, c));
        let is_task = |even: &Split, odd: &Split| layer.task_weight(even, odd) > 0;
        let tasks: usize = self
            .odd_rows
            .iter()
            .map(|odd| {
                self.even_rows
                    .iter()
                    .filter(|even| is_task(even, odd))
                    .count()
            })
            .sum();
        if tasks == 0 || columns[0].splits.is_empty() {
            pulse(1.0)?;
            return ControlFlow::Continue(0);
        }

        let mut bench = Workbench {
            matcher: Matcher::new(simd),
            scratch: sparse::Scratch::new(),
            runs: Runs::default(),
            table: Table::new::<S>(columns[0].splits.len(), columns[1].splits.len()),
            ceiling: self.ceiling,
        };
        let mut held: Vec<_> = self.even_rows.iter().map(|_| None).collect();
        let mut total = 0;
        for odd in self.odd_rows {
            let mut odd_sides = None;
            for (even, held) in self
                .even_rows
                .iter()
                .zip(&mut held)
                .filter(|(e, _)| is_task(e, odd))
            {
                pulse(0.0)?;
                let [b, y] = odd_sides.get_or_insert_with(|| self.sides(simd, &columns, odd, 1));
                let ([a, x], weights) = held.get_or_insert_with(|| {
                    (
                        self.sides(simd, &columns, even, 0),
                        self.weights::<S>(&columns, even),
                    )
                });
                let colours = [(&*a, &*b), (&*y, &*x)];
                let (light, heavy) = (colours[1 - layer.heavy], colours[layer.heavy]);
                let subtotal = bench.task(light, heavy, weights, &mut |share| {
                    pulse(share / tasks as f64)
                })?;
                total += subtotal * u128::from(layer.task_weight(even, odd));
            }
        }
        ControlFlow::Continue(total)
    }

    /// The two lattices on the rows of one parity: A and X, or B and Y. Those
    /// on even columns are scalar sides, and those on odd columns lane sides.
    fn sides<S: Simd>(
        &self,
        simd: S,
        columns: &[Columns; 2],
        rows: &Split,
        row_parity: usize,
    ) -> [Side<S>; 2] {
        let mut positions = Positions::new();
        [0, 1].map(|colour: Colour| {
            let parity = (row_parity + colour) % 2;
            let mut rows: Vec<_> = members(rows.lines[colour]).collect();
            // A central queen attacks the most, so it filters best in the sparse kernel.
            rows.sort_by_key(|row| (2 * row + 1).abs_diff(self.layer.n));
            let lattice = Lattice {
                open: self.open,
                rows,
                parity,
            };
            let pieces = lattice.pieces(simd, &columns[parity].slots[colour], &mut positions);
            let slots = columns[parity].splits.len();
            let sorted = || BySlot::new(&pieces, slots);
            match ((colour == self.layer.heavy).then_some(self.kernel), parity) {
                (None, 0) => Side::DenseScalars(dense::Scalars::new(&lattice, &sorted())),
                (None, _) => Side::DenseLanes(dense::lanes(simd, &sorted())),
                (Some(Kernel::Packed), 0) => {
                    Side::PackedScalars(packed::Scalars::new(simd, &lattice, &sorted()))
                }
                (Some(Kernel::Packed), _) => {
                    Side::PackedLanes(packed::lanes(simd, &pieces, lattice.rows.len(), slots))
                }
                (Some(Kernel::Sparse), 0) => {
                    Side::SparseScalars(sparse::Scalars::new(simd, &lattice, sorted()))
                }
                (Some(Kernel::Sparse), _) => Side::SparseLanes(sparse::lanes(simd, &pieces)),
            }
        })
    }

    fn weights<S: Simd>(&self, columns: &[Columns; 2], even_rows: &Split) -> Weights {
        let [mut rows, mut lanes] = [0, 1].map(|parity| -> Vec<u16> {
            let weight = |split| self.layer.column_weight(even_rows, parity, split);
            columns[parity].splits.iter().map(weight).collect()
        });
        rows.truncate(
            rows.iter()
                .rposition(|&weight| weight > 0)
                .map_or(0, |last| last + 1),
        );
        lanes.resize(lanes.len().next_multiple_of(S::u8s::LEN), 0);
        Weights { rows, lanes }
    }
}

/// The scalar side and the lane side of one colour.
type Sides<'a, S> = (&'a Side<S>, &'a Side<S>);

/// The buffers that a tile's tasks share.
struct Workbench<S: Simd> {
    matcher: Matcher<S>,
    scratch: sparse::Scratch,
    runs: Runs,
    table: Table,
    ceiling: u16,
}

impl<S: Simd> Workbench<S> {
    /// The sum, over all column sets, of weight × light pairs × heavy pairs.
    ///
    /// That sum is linear in the light pairs. So where the table's entries
    /// would overflow, those pairs are halved until they fit, and the sums added.
    fn task(
        &mut self,
        light: Sides<S>,
        heavy: Sides<S>,
        weights: &Weights,
        pulse: Pulse,
    ) -> ControlFlow<(), u128> {
        let (Side::DenseScalars(scalars), Side::DenseLanes(lanes)) = light else {
            unreachable!("the light colour is laid out for the dense kernel")
        };
        let Self {
            matcher,
            scratch,
            runs,
            table,
            ceiling,
        } = self;
        let (mut total, mut parts) = (0, vec![(dense::Pairs::all(scalars, lanes), 1.0)]);
        while let Some((part, share)) = parts.pop() {
            if part.is_empty() {
                pulse(share)?;
                continue;
            }
            table.clear(weights.rows.len());
            part.tabulate(matcher, table);
            if !table.weigh(matcher.simd, weights, *ceiling) && !part.is_smallest() {
                parts.extend(part.halves().map(|half| (half, share / 2.0)));
                continue;
            }
            total += match heavy {
                (Side::PackedScalars(scalars), Side::PackedLanes(groups)) => {
                    add_up(groups, share, pulse, |group| {
                        group.sum(scalars, table, matcher, runs)
                    })?
                }
                (Side::SparseScalars(scalars), Side::SparseLanes(blocks)) => {
                    add_up(blocks, share, pulse, |block| {
                        block.sum(scalars, table, matcher, scratch)
                    })?
                }
                _ => unreachable!("both sides of a colour are laid out for the same kernel"),
            };
        }
        ControlFlow::Continue(total)
    }
}

/// Adds up `sum` over `items`. One task of a large board takes seconds, so this
/// pulses on the way, `share` in all.
fn add_up<T>(
    items: &[T],
    share: f64,
    pulse: Pulse,
    mut sum: impl FnMut(&T) -> u64,
) -> ControlFlow<(), u128> {
    const ITEMS_A_PULSE: usize = 32;
    let (mut total, stages) = (0, items.len() / ITEMS_A_PULSE + 1);
    for stage in 0..stages {
        for item in items.iter().skip(stage * ITEMS_A_PULSE).take(ITEMS_A_PULSE) {
            total += u128::from(sum(item));
        }
        pulse(share / stages as f64)?;
    }
    ControlFlow::Continue(total)
}
