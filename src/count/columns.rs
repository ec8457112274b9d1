//! The choices of columns that a tile needs, and their slots.

use super::piece::{Slot, UNUSED};
use super::scheme::colour::Parity::{self, Even, Odd};
use super::scheme::colour::{Colour, Per, TwoValued};
use super::scheme::layer::{Layer, Split};
use crate::board::members;

/// The splits of the columns of one parity that a tile needs.
pub struct Columns {
    /// In the layer's order, from the least spread out. A split's index is its slot.
    splits: Vec<Split>,
    /// See [`Columns::slots`].
    slots: Per<Colour, Vec<Slot>>,
}

impl Columns {
    /// For each parity, the splits that can add to the count of a task with any of these rows.
    pub fn needed(layer: &Layer, even_rows: &[Split], odd_rows: &[Split]) -> Per<Parity, Self> {
        let mut splits = Per::new(|parity| splits_with_weight(layer, even_rows, parity));
        let row_spread = largest_spread(even_rows, odd_rows);
        for parity in [Even, Odd] {
            // Keep a split if some split of the other parity gives the heavy colour room with it.
            // The last ones are the most spread out, so they are tried first.
            let mut own = std::mem::take(&mut splits[parity]);
            let others = &splits[parity.other()];
            own.retain(|split| {
                let suits = |other| layer.has_room(row_spread + split.heavy_spread_with(other));
                others.iter().rev().any(suits)
            });
            splits[parity] = own;
        }
        Per::new(|parity| Self::new(layer.n, std::mem::take(&mut splits[parity])))
    }

    fn new(n: usize, splits: Vec<Split>) -> Self {
        let lattice_width = n.div_ceil(2);
        let slots = Per::new(|colour| {
            let mut slots = vec![UNUSED; 1 << lattice_width];
            for (slot, split) in splits.iter().enumerate() {
                let lattice_columns: usize =
                    members(split.lines[colour]).map(|column| 1 << (column / 2)).sum();
                slots[lattice_columns] = slot as Slot;
            }
            slots
        });
        Self { splits, slots }
    }

    /// The number of slots.
    pub fn len(&self) -> Slot {
        self.splits.len() as Slot
    }

    pub fn is_empty(&self) -> bool {
        self.splits.is_empty()
    }

    /// For each set of lattice columns, the slot of the split that gives that set to `colour`.
    /// A set that no split gives has [`UNUSED`].
    pub fn slots(&self, colour: Colour) -> &[Slot] {
        &self.slots[colour]
    }

    /// The weight of each slot in tasks with these even rows. The list may end early:
    /// the slots after it have weight 0.
    pub fn weights(&self, layer: &Layer, even_rows: &Split, parity: Parity) -> Vec<u16> {
        let splits = self
            .splits
            .iter()
            .take_while(|split| !layer.is_past_last_weight(even_rows, parity, split));
        splits.map(|split| layer.column_weight(even_rows, parity, split)).collect()
    }
}

/// The layer's splits of the columns of `parity` that have a weight with any of `even_rows`.
#[inline(always)]
fn splits_with_weight(layer: &Layer, even_rows: &[Split], parity: Parity) -> Vec<Split> {
    // The last even rows have the greatest key, so they give a weight to the most columns.
    let Some(last_rows) = even_rows.last() else {
        return Vec::new();
    };
    let has_weight = |split: &Split| layer.column_weight(last_rows, parity, split) > 0;
    layer.columns[parity].iter().copied().filter(has_weight).collect()
}

/// The largest spread of the heavy colour's rows in any task with these rows.
#[inline(always)]
fn largest_spread(even_rows: &[Split], odd_rows: &[Split]) -> i32 {
    let mut largest = 0;
    for even in even_rows {
        for odd in odd_rows {
            largest = largest.max(even.heavy_spread_with(odd));
        }
    }
    largest
}
