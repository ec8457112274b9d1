//! Counts a tile: every task that pairs some even rows with some odd rows.
//!
//! A lattice's pieces depend on its own rows only, so a tile of t by t tasks
//! lists them for 2t row sets, not 2t² of them. Each row set has two lists:
//!
//! ```text
//!                 scalars: even columns     lanes: odd columns
//!   outer rows    heavy                     light
//!   inner rows    light                     heavy
//! ```
//!
//! The outer rows are the even ones if white is heavy, and else the odd ones. A task
//! is one outer row set with one inner row set. It is counted in two steps:
//!
//! 1. Count the light colour's pairs for each choice of columns. This fills the table.
//! 2. For each of the heavy colour's pairs, add the table's entry for its columns.
//!
//! The heavy lanes of a *group* of inner row sets share one tree, because the tree
//! of a longer list skips more pairs. The table then has a section for each row set.

use std::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::kernel::matcher::DiagonalMap;
use super::kernel::sample::Sample;
use super::kernel::table::CEILING;
use super::kernel::{Kernel, Kernels, Lanes};
use super::lattice::Lattice;
use super::piece::{BAND, Piece, Queens, Slot, in_bands};
use super::scheme::colour::Colour::{self, Black, White};
use super::scheme::colour::Parity::{self, Even, Odd};
use super::scheme::colour::{Per, TwoValued};
use super::scheme::layer::{Layer, Split};
use super::tuning;
use crate::board::{LineSet, members};
use crate::observer::ProgressCallback;

/// Some tasks of one layer: each of `even_rows` with each of `odd_rows`.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    /// For each row of the board, the squares where a queen may stand.
    pub open: &'a [LineSet],
    pub layer: &'a Layer,
    pub even_rows: &'a [Split],
    pub odd_rows: &'a [Split],
    /// The most row sets of one parity whose lists are in memory at once.
    pub max_row_sets: usize,
    /// A table with an entry this large is filled again, in parts. Tests lower it.
    pub ceiling: u16,
    /// Tests set the heavy colour's kernel. Otherwise each list gets the one that suits it.
    pub kernel: Option<Kernel>,
}

/// A split of the even rows or of the odd rows.
struct RowSet<'a> {
    split: &'a Split,
    /// The weight of each slot in this row set's tasks. The weights depend on the
    /// even rows alone, so odd rows have `None`.
    slot_weights: Option<Per<Parity, Vec<u16>>>,
}

/// A list of scalar pieces, sorted into bands.
struct Scalars {
    diagonal_map: DiagonalMap,
    bands: Vec<Vec<Queens>>,
}

/// An outer row set with its two lists.
struct Outer<'a, S: Simd> {
    rows: RowSet<'a>,
    heavy_scalars: Scalars,
    light_lanes: Lanes<S>,
}

/// An inner row set with its light list. Its heavy list is in its [`Group`].
struct Inner<'a> {
    rows: RowSet<'a>,
    light_scalars: Scalars,
}

/// Inner row sets whose heavy lanes share one tree. Member i has section i of the table.
struct Group<'a, S: Simd> {
    members: &'a [Inner<'a>],
    heavy_lanes: Lanes<S>,
}

/// Makes a tile's lists, and runs the kernels on them.
struct Counter<'a, S: Simd> {
    simd: S,
    tile: Tile<'a>,
    columns: &'a Per<Parity, Columns>,
    /// For each colour, a sample of all its scalar lists.
    samples: Per<Colour, Sample>,
    kernels: Kernels<S>,
    /// The list that is being made. All lists reuse this memory.
    pieces: Vec<Piece>,
}

impl<'a> Tile<'a> {
    /// Returns the weighted number of solutions in this tile. The shares that are
    /// reported to `progress` add up to 1.
    pub fn count<S: Simd>(&self, simd: S, progress: ProgressCallback) -> ControlFlow<(), u128> {
        let tasks = self.task_count();
        if tasks == 0 {
            progress(1.0)?;
            return ControlFlow::Continue(0);
        }
        // Let the caller stop before the lists are made, which can take long.
        progress(0.0)?;
        let mut report_tasks = |tasks_done: f64| progress(tasks_done / tasks as f64);
        let mut total = 0;
        for even_rows in self.even_rows.chunks(self.max_row_sets) {
            for odd_rows in self.odd_rows.chunks(self.max_row_sets) {
                let part = Self { even_rows, odd_rows, ..*self };
                total += part.count_in_memory(simd, &mut report_tasks)?;
            }
        }
        ControlFlow::Continue(total)
    }

    /// Counts a tile whose lists all fit in memory. The amounts that are reported to
    /// `progress` add up to the number of tasks.
    fn count_in_memory<S: Simd>(
        self,
        simd: S,
        progress: ProgressCallback,
    ) -> ControlFlow<(), u128> {
        let tasks = self.task_count();
        let columns = Columns::needed(self.layer, self.even_rows, self.odd_rows);
        if tasks == 0 || columns[Even].is_empty() {
            progress(tasks as f64)?;
            return ControlFlow::Continue(0);
        }
        let (outer_rows, inner_rows) = self.outer_and_inner_rows(&columns);

        // The order matters: a colour's lanes are laid out to suit the sample of its scalars.
        let mut counter = Counter::new(simd, self, &columns);
        let inners = counter.inner_lists(inner_rows);
        let outers = counter.outer_lists(outer_rows);

        let mut total = 0;
        let mut remaining = &inners[..];
        while !remaining.is_empty() {
            let group = counter.next_group(remaining);
            for outer in &outers {
                total += counter.count_tasks(outer, &group, progress)?;
            }
            remaining = &remaining[group.members.len()..];
        }
        ControlFlow::Continue(total)
    }

    /// How many of the tile's tasks have a weight. The others are skipped.
    fn task_count(&self) -> usize {
        let mut tasks = 0;
        for even in self.even_rows {
            for odd in self.odd_rows {
                if self.layer.task_weight(even, odd) > 0 {
                    tasks += 1;
                }
            }
        }
        tasks
    }

    /// The outer and the inner row sets, without those whose tasks are all skipped.
    #[inline(always)]
    fn outer_and_inner_rows(
        &self,
        columns: &Per<Parity, Columns>,
    ) -> (Vec<RowSet<'a>>, Vec<RowSet<'a>>) {
        let even_row_set = |split| {
            let weights = Per::new(|parity| columns[parity].weights(self.layer, split, parity));
            RowSet { split, slot_weights: Some(weights) }
        };
        let odd_row_set = |split| RowSet { split, slot_weights: None };
        let evens: Vec<_> = self.even_rows.iter().map(even_row_set).collect();
        let odds: Vec<_> = self.odd_rows.iter().map(odd_row_set).collect();
        let (mut outers, mut inners) = match self.layer.heavy {
            White => (evens, odds),
            Black => (odds, evens),
        };
        outers.retain(|outer| inners.iter().any(|inner| self.is_task(outer, inner)));
        inners.retain(|inner| outers.iter().any(|outer| self.is_task(outer, inner)));
        (outers, inners)
    }

    /// Whether the task of these two row sets has a weight, and so must be counted.
    #[inline(always)]
    fn is_task(&self, outer: &RowSet, inner: &RowSet) -> bool {
        let (task_weight, _) = self.weights(outer, inner);
        task_weight > 0
    }

    /// The weight of the task of these two row sets, and the weights of its slots.
    fn weights<'r>(
        &self,
        outer: &'r RowSet,
        inner: &'r RowSet,
    ) -> (u16, &'r Per<Parity, Vec<u16>>) {
        let (even, odd) = match self.layer.heavy {
            White => (outer, inner),
            Black => (inner, outer),
        };
        let slot_weights = even.slot_weights.as_ref().expect("even rows have slot weights");
        (self.layer.task_weight(even.split, odd.split), slot_weights)
    }
}

/// Making the lists.
impl<'a, S: Simd> Counter<'a, S> {
    #[inline(always)]
    fn new(simd: S, tile: Tile<'a>, columns: &'a Per<Parity, Columns>) -> Self {
        Self {
            simd,
            tile,
            columns,
            samples: Per::new(|_| Sample::new()),
            kernels: Kernels::new(simd),
            pieces: Vec::new(),
        }
    }

    /// Lists the light scalars of each inner row set.
    #[inline(always)]
    fn inner_lists(&mut self, row_sets: Vec<RowSet<'a>>) -> Vec<Inner<'a>> {
        let light = self.tile.layer.heavy.other();
        let list_count = row_sets.len();
        let mut inners = Vec::with_capacity(list_count);
        for rows in row_sets {
            let light_scalars = self.scalars(&rows, light, list_count);
            inners.push(Inner { rows, light_scalars });
        }
        inners
    }

    /// Lists the heavy scalars and the light lanes of each outer row set.
    #[inline(always)]
    fn outer_lists(&mut self, row_sets: Vec<RowSet<'a>>) -> Vec<Outer<'a, S>> {
        let heavy = self.tile.layer.heavy;
        let list_count = row_sets.len();
        let mut outers = Vec::with_capacity(list_count);
        for rows in row_sets {
            let heavy_scalars = self.scalars(&rows, heavy, list_count);
            let light_lanes = self.light_lanes(&rows);
            outers.push(Outer { rows, heavy_scalars, light_lanes });
        }
        outers
    }

    /// Lists the pieces of `colour` on `rows` and the even columns. Adds a few of them to
    /// that colour's sample, which is drawn from `list_count` lists in all.
    fn scalars(&mut self, rows: &RowSet, colour: Colour, list_count: usize) -> Scalars {
        self.pieces.clear();
        self.add_pieces(rows, colour, Even, 0);
        self.samples[colour].add(&self.pieces, list_count);
        let bands = in_bands(&self.pieces, self.columns[Even].len());
        let diagonal_map = DiagonalMap::of(&self.lattice(rows, colour, Even));
        Scalars { diagonal_map, bands }
    }

    /// Lists the light colour's pieces on `rows` and the odd columns.
    #[inline(always)]
    fn light_lanes(&mut self, rows: &RowSet) -> Lanes<S> {
        let light = self.tile.layer.heavy.other();
        self.pieces.clear();
        self.add_pieces(rows, light, Odd, 0);
        self.kernels.lay_out(Kernel::Dense, &mut self.pieces, &self.samples[light])
    }

    /// Makes a group of the first few of `remaining`. The first one's list decides
    /// the kernel and the size of the group.
    fn next_group<'g>(&mut self, remaining: &'g [Inner<'g>]) -> Group<'g, S> {
        let heavy = self.tile.layer.heavy;
        self.pieces.clear();
        self.add_pieces(&remaining[0].rows, heavy, Odd, 0);
        let kernel = self.heavy_kernel();
        let is_sparse = kernel == Kernel::Sparse;
        let max_size = tuning::largest_group(is_sparse, self.columns[Odd].len(), self.pieces.len());

        // Make the groups about equal: 10 row sets with a limit of 8 give 5 and 5.
        let group_count = remaining.len().div_ceil(max_size);
        let members = &remaining[..remaining.len().div_ceil(group_count)];
        for (section, inner) in members.iter().enumerate().skip(1) {
            self.add_pieces(&inner.rows, heavy, Odd, section as Slot);
        }
        let heavy_lanes = self.kernels.lay_out(kernel, &mut self.pieces, &self.samples[heavy]);
        Group { members, heavy_lanes }
    }

    /// Chooses the kernel for the heavy lanes that are in `self.pieces`.
    #[inline(always)]
    fn heavy_kernel(&self) -> Kernel {
        if let Some(kernel) = self.tile.kernel {
            return kernel;
        }
        let share_fitting = self.samples[self.tile.layer.heavy].share_fitting(&self.pieces);
        if tuning::is_sparse(share_fitting, self.pieces.len()) {
            Kernel::Sparse
        } else {
            Kernel::Packed
        }
    }

    /// Adds to `self.pieces` the pieces of `colour` on `rows` and the columns of `parity`.
    /// Each is labelled with its slot, counted from the start of this `section` of the table.
    fn add_pieces(&mut self, rows: &RowSet, colour: Colour, parity: Parity, section: Slot) {
        let columns = &self.columns[parity];
        // The slots after the last weight add nothing, so their pieces are left out.
        let slot_count = match &rows.slot_weights {
            Some(weights) => weights[parity].len() as Slot,
            None => columns.len(),
        };
        let first_label = section * columns.len();
        let labels = first_label..first_label + slot_count;
        let lattice = self.lattice(rows, colour, parity);
        lattice.add_pieces(self.simd, columns.slots(colour), labels, &mut self.pieces);
    }

    /// The lattice of the rows that `rows` gives to `colour`, and all columns of `parity`.
    fn lattice(&self, rows: &RowSet, colour: Colour, parity: Parity) -> Lattice<'a> {
        Lattice { open: self.tile.open, rows: members(rows.split.lines[colour]).collect(), parity }
    }
}

/// Counting with the lists.
impl<S: Simd> Counter<'_, S> {
    /// Counts the tasks of `outer` with each member of `group`. Returns the sum, over
    /// those tasks and all choices of columns, of weight × light pairs × heavy pairs.
    fn count_tasks(
        &mut self,
        outer: &Outer<S>,
        group: &Group<S>,
        progress: ProgressCallback,
    ) -> ControlFlow<(), u128> {
        let is_task = |inner: &&Inner| self.tile.is_task(&outer.rows, &inner.rows);
        let tasks = group.members.iter().filter(is_task).count();
        let band_count = outer.heavy_scalars.bands.len();
        let mut total = 0;
        for band in 0..band_count {
            if tasks > 0 {
                total += self.count_band(outer, group, band);
            }
            progress(tasks as f64 / band_count as f64)?;
        }
        ControlFlow::Continue(total)
    }

    /// The part of [`Self::count_tasks`] whose even columns have their slots in `band`.
    ///
    /// Usually the table is filled once, from all the light scalars. If an entry gets too
    /// large, each half of them is counted separately. The two results add up to the
    /// right one, because each light pair is in exactly one half.
    #[inline(always)]
    fn count_band(&mut self, outer: &Outer<S>, group: &Group<S>, band: usize) -> u128 {
        let lengths = group.members.iter().map(|inner| inner.light_scalars.bands[band].len());
        let all_scalars = 0..lengths.max().unwrap_or(0);
        let mut parts = vec![all_scalars];
        let mut total = 0;
        while let Some(part) = parts.pop() {
            let entry_bound = self.fill_table(outer, group, band, &part);
            if entry_bound >= self.tile.ceiling && part.len() > 1 {
                let middle = part.start.midpoint(part.end);
                parts.push(part.start..middle);
                parts.push(middle..part.end);
            } else if entry_bound > 0 {
                assert!(entry_bound < CEILING, "one scalar piece cannot overflow an entry");
                let Scalars { diagonal_map, bands } = &outer.heavy_scalars;
                total += self.kernels.compare(&group.heavy_lanes, diagonal_map, &bands[band]);
            }
        }
        total
    }

    /// Fills the table with the weighted numbers of light pairs, a section for each member
    /// of `group`. Of each member's light scalars in `band`, it uses those at the indices
    /// `part`. Returns an upper bound on the entries, which is 0 if there is nothing to count.
    #[inline(always)]
    fn fill_table(
        &mut self,
        outer: &Outer<S>,
        group: &Group<S>,
        band: usize,
        part: &Range<usize>,
    ) -> u16 {
        let first_slot = band * BAND;
        let width = BAND.min(usize::from(self.columns[Even].len()) - first_slot);
        let mut entry_bound = 0;
        for (section, inner) in group.members.iter().enumerate() {
            // The section of a skipped task stays all zeros.
            self.kernels.table.start_section(section, self.columns[Odd].len(), width);
            let (task_weight, slot_weights) = self.tile.weights(&outer.rows, &inner.rows);
            if task_weight == 0 {
                continue;
            }
            let Scalars { diagonal_map, bands } = &inner.light_scalars;
            self.kernels.compare(&outer.light_lanes, diagonal_map, clamped(&bands[band], part));

            let scalar_weights = clamped(&slot_weights[Even], &(first_slot..first_slot + width));
            let lane_weights = &slot_weights[Odd];
            let section_bound = self.kernels.table.apply_weights(
                self.simd,
                task_weight,
                scalar_weights,
                lane_weights,
            );
            entry_bound = entry_bound.max(section_bound);
        }
        entry_bound
    }
}

/// `list[range]`, without the indices that are past the end of `list`.
#[inline(always)]
fn clamped<'a, T>(list: &'a [T], range: &Range<usize>) -> &'a [T] {
    let start = range.start.min(list.len());
    let end = range.end.min(list.len());
    &list[start..end]
}
