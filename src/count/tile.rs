//! Counts a tile: every task that pairs some even rows with some odd rows.
//!
//! A lattice's pieces depend on its own rows only, so a tile of t by t tasks
//! lists them for 2t row sets, not 2t² of them.
//!
//! ```text
//!                 scalars: even columns     lanes: odd columns
//!   outer rows    heavy                     light
//!   inner rows    light                     heavy
//! ```
//!
//! The outer rows are the even ones if white is heavy, and else the odd ones. The
//! heavy lanes of a *group* of inner row sets share one tree, for a longer list
//! filters deeper. The table then has a section for each of them.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::kernel::matcher::Shape;
use super::kernel::sample::Sample;
use super::kernel::table::CEILING;
use super::kernel::{Kernel, Kernels, Lanes};
use super::lattice::Lattice;
use super::piece::{BAND, Piece, Queens, Slot, in_bands};
use super::scheme::colour::Colour::{self, Black};
use super::scheme::colour::Parity::{self, Even, Odd};
use super::scheme::colour::{Per, Twofold};
use super::scheme::layer::{Layer, Split};
use super::tuning;
use crate::board::{LineSet, members};
use crate::observer::Pulse;

#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub open: &'a [LineSet],
    pub layer: &'a Layer,
    pub even_rows: &'a [Split],
    pub odd_rows: &'a [Split],
    /// The most row sets of one parity whose lists are held at once.
    pub most_held: usize,
    /// A table with an entry this large is redone in parts. Tests lower it.
    pub ceiling: u16,
    /// Tests set the heavy colour's kernel. Otherwise each list gets the one that suits it.
    pub kernel: Option<Kernel>,
}

/// The pieces of a lattice on even columns.
struct Scalars {
    shape: Shape,
    bands: Vec<Vec<Queens>>,
}

/// A row set, with the weight of each slot in its tasks if it is of the even rows.
struct RowSet<'a> {
    split: &'a Split,
    weights: Option<Per<Parity, Vec<u16>>>,
}

/// Makes a tile's lists, and meets them.
struct Counter<'a, S: Simd> {
    simd: S,
    tile: Tile<'a>,
    columns: &'a Per<Parity, Columns>,
    /// Of each colour's scalar lists.
    samples: Per<Colour, Sample>,
    kernels: Kernels<S>,
}

impl Tile<'_> {
    /// The weighted number of solutions in this tile. The pulses add up to 1.
    pub fn count<S: Simd>(&self, simd: S, pulse: Pulse) -> ControlFlow<(), u128> {
        let tasks = self.tasks();
        let mut total = 0;
        pulse(if tasks == 0 { 1.0 } else { 0.0 })?;
        for even_rows in self.even_rows.chunks(self.most_held) {
            for odd_rows in self.odd_rows.chunks(self.most_held) {
                let part = Self { even_rows, odd_rows, ..*self };
                total += part.count_held(simd, &mut |done| pulse(done / tasks.max(1) as f64))?;
            }
        }
        ControlFlow::Continue(total)
    }

    fn tasks(&self) -> usize {
        let pairs =
            self.even_rows.iter().flat_map(|even| self.odd_rows.iter().map(move |odd| (even, odd)));
        pairs.filter(|(even, odd)| self.layer.task_weight(even, odd) > 0).count()
    }

    /// The weight of a task, and of its slots.
    fn weights<'r>(&self, one: &'r RowSet, other: &'r RowSet) -> (u16, &'r Per<Parity, Vec<u16>>) {
        match &one.weights {
            Some(weights) => (self.layer.task_weight(one.split, other.split), weights),
            None => self.weights(other, one),
        }
    }

    /// Here the pulses add up to the number of tasks.
    fn count_held<S: Simd>(self, simd: S, pulse: Pulse) -> ControlFlow<(), u128> {
        let (heavy, light) = (self.layer.heavy, self.layer.heavy.other());
        let columns = Columns::needed(self.layer, self.even_rows, self.odd_rows);
        if self.tasks() == 0 || columns[Even].is_empty() {
            return pulse(self.tasks() as f64).map_continue(|()| 0);
        }
        let even = |split| RowSet {
            split,
            weights: Some(Per::new(|parity| columns[parity].weights(self.layer, split, parity))),
        };
        let odd = |split| RowSet { split, weights: None };
        let mut outer = Vec::from_iter(self.even_rows.iter().map(even));
        let mut inner = Vec::from_iter(self.odd_rows.iter().map(odd));
        if heavy == Black {
            std::mem::swap(&mut outer, &mut inner);
        }
        outer.retain(|own| inner.iter().any(|other| self.weights(own, other).0 > 0));
        inner.retain(|own| outer.iter().any(|other| self.weights(own, other).0 > 0));

        let mut counter = Counter {
            simd,
            tile: self,
            columns: &columns,
            samples: Per::new(|_| Sample::new()),
            kernels: Kernels::new(simd),
        };
        let pieces = &mut Vec::new();
        let heavy_scalars = counter.scalars(&outer, heavy, pieces);
        let light_scalars = counter.scalars(&inner, light, pieces);
        let light_lanes = Vec::from_iter(outer.iter().map(|rows| {
            pieces.clear();
            counter.add_pieces(rows, (light, Odd), 0, pieces);
            counter.kernels.lay_out(Kernel::Dense, pieces, &counter.samples[light])
        }));
        let mut total = 0;
        let mut done = 0;
        while done < inner.len() {
            let (len, heavy_lanes) = counter.group(&inner[done..], pieces);
            let group = Vec::from_iter(inner.iter().zip(&light_scalars).skip(done).take(len));
            for ((rows, scalars), lanes) in outer.iter().zip(&heavy_scalars).zip(&light_lanes) {
                total += counter.tasks(rows, (scalars, &heavy_lanes), lanes, &group, pulse)?;
            }
            done += len;
        }
        ControlFlow::Continue(total)
    }
}

impl<'a, S: Simd> Counter<'a, S> {
    fn lattice(&self, rows: &RowSet, colour: Colour, parity: Parity) -> Lattice<'a> {
        Lattice { open: self.tile.open, rows: members(rows.split.lines[colour]).collect(), parity }
    }

    /// Adds the pieces whose slots can have a weight, for this `section` of the table.
    fn add_pieces(
        &self,
        rows: &RowSet,
        (colour, parity): (Colour, Parity),
        section: Slot,
        pieces: &mut Vec<Piece>,
    ) {
        let columns = &self.columns[parity];
        let slots =
            rows.weights.as_ref().map_or(columns.len(), |weights| weights[parity].len() as Slot);
        let first = section * columns.len();
        self.lattice(rows, colour, parity).add_pieces(
            self.simd,
            columns.slots(colour),
            first..first + slots,
            pieces,
        );
    }

    fn scalars(
        &mut self,
        all_rows: &[RowSet],
        colour: Colour,
        pieces: &mut Vec<Piece>,
    ) -> Vec<Scalars> {
        let list = |rows| {
            pieces.clear();
            self.add_pieces(rows, (colour, Even), 0, pieces);
            self.samples[colour].add(pieces, all_rows.len());
            let bands = in_bands(pieces, self.columns[Even].len());
            let shape = Shape::of(&self.lattice(rows, colour, Even));
            Scalars { shape, bands }
        };
        all_rows.iter().map(list).collect()
    }

    /// The heavy lanes of the first few of `inner`, and how many those are.
    fn group(&mut self, inner: &[RowSet], pieces: &mut Vec<Piece>) -> (usize, Lanes<S>) {
        let heavy = self.tile.layer.heavy;
        let slots = self.columns[Odd].len();
        pieces.clear();
        self.add_pieces(&inner[0], (heavy, Odd), 0, pieces);
        let sparse = tuning::is_sparse(self.samples[heavy].share_fitting(pieces), pieces.len());
        let kernel =
            self.tile.kernel.unwrap_or(if sparse { Kernel::Sparse } else { Kernel::Packed });
        let most = tuning::largest_group(kernel == Kernel::Sparse, slots, pieces.len());
        let len = inner.len().div_ceil(inner.len().div_ceil(most));

        for (section, rows) in (1..).zip(&inner[1..len]) {
            self.add_pieces(rows, (heavy, Odd), section, pieces);
        }
        (len, self.kernels.lay_out(kernel, pieces, &self.samples[heavy]))
    }

    /// For one outer row set with a group of inner ones: the sum, over all column
    /// sets, of weight × light pairs × heavy pairs.
    ///
    /// That sum is linear in the light pairs. So where the table's entries would
    /// overflow, the light scalars are taken in parts, and the sums added.
    fn tasks(
        &mut self,
        outer: &RowSet,
        (heavy_scalars, heavy_lanes): (&Scalars, &Lanes<S>),
        light_lanes: &Lanes<S>,
        group: &[(&RowSet, &Scalars)],
        pulse: Pulse,
    ) -> ControlFlow<(), u128> {
        let kernels = &mut self.kernels;
        let tasks = group.iter().filter(|(inner, _)| self.tile.weights(outer, inner).0 > 0).count();
        let mut total = 0;
        for (band, scalars) in heavy_scalars.bands.iter().enumerate() {
            let width = (usize::from(self.columns[Even].len()) - band * BAND).min(BAND);
            let longest = group.iter().map(|(_, light)| light.bands[band].len()).max();
            let mut parts = Vec::from_iter(longest.map(|longest| 0..longest));
            while let Some(part) = parts.pop()
                && tasks > 0
            {
                let mut largest = 0;
                for (section, (inner, light)) in group.iter().enumerate() {
                    kernels.table.start_section(section, self.columns[Odd].len(), width);
                    let (weight, slots) = self.tile.weights(outer, inner);
                    if weight > 0 {
                        let list = &light.bands[band];
                        kernels.meet(
                            light_lanes,
                            &light.shape,
                            &list[part.start.min(list.len())..part.end.min(list.len())],
                        );
                        let scalar_slots = slots[Even].get(band * BAND..).unwrap_or_default();
                        largest = largest.max(kernels.table.weigh(
                            self.simd,
                            weight,
                            scalar_slots,
                            &slots[Odd],
                        ));
                    }
                }
                if largest >= self.tile.ceiling && part.len() > 1 {
                    let middle = part.start.midpoint(part.end);
                    parts.extend([part.start..middle, middle..part.end]);
                } else if largest > 0 {
                    assert!(largest < CEILING, "one piece fits too few others of a slot");
                    total += kernels.meet(heavy_lanes, &heavy_scalars.shape, scalars);
                }
            }
            pulse(tasks as f64 / heavy_scalars.bands.len() as f64)?;
        }
        ControlFlow::Continue(total)
    }
}
