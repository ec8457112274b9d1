//! The choices of columns that a tile needs, and their slots.

use super::piece::{Slot, UNUSED};
use super::scheme::colour::Parity::{self, Even, Odd};
use super::scheme::colour::{Colour, Per, TwoValued};
use super::scheme::layer::{Layer, Split};
use crate::board::members;

/// Splits of the columns of one parity, in key order. A split's place is its slot.
pub struct Columns {
    splits: Vec<Split>,
    slots: Per<Colour, Vec<Slot>>,
}

impl Columns {
    /// The splits that can matter to a task with any of these rows.
    pub fn needed(layer: &Layer, even_rows: &[Split], odd_rows: &[Split]) -> Per<Parity, Self> {
        let spreads = even_rows
            .iter()
            .flat_map(|even| odd_rows.iter().map(|odd| even.heavy_spread_with(odd)));
        let rows = spreads.max().unwrap_or(0);
        let mut columns = Per::new(|parity| {
            let weighty = |split: &&Split| {
                even_rows.last().is_some_and(|last| layer.column_weight(last, parity, split) > 0)
            };
            Vec::from_iter(layer.columns[parity].iter().filter(weighty).copied())
        });
        for parity in [Even, Odd] {
            let others = std::mem::take(&mut columns[parity.other()]);
            let has_room = |own: &Split, other| layer.has_room(rows + own.heavy_spread_with(other));
            columns[parity].retain(|own| others.iter().rev().any(|other| has_room(own, other)));
            columns[parity.other()] = others;
        }
        Per::new(|parity| Self::new(layer.n, std::mem::take(&mut columns[parity])))
    }

    fn new(n: usize, splits: Vec<Split>) -> Self {
        let slots = Per::new(|colour| {
            let mut slots = vec![UNUSED; 1 << n.div_ceil(2)];
            for (slot, split) in (0..).zip(&splits) {
                let set: usize = members(split.lines[colour]).map(|c| 1 << (c / 2)).sum();
                slots[set] = slot;
            }
            slots
        });
        Self { splits, slots }
    }

    pub fn len(&self) -> Slot {
        self.splits.len() as Slot
    }

    pub fn is_empty(&self) -> bool {
        self.splits.is_empty()
    }

    /// For each set of lattice columns, the slot of the split that gives it to `colour`.
    pub fn slots(&self, colour: Colour) -> &[Slot] {
        &self.slots[colour]
    }

    /// The weight of each slot in tasks with these even rows, up to the last that has one.
    pub fn weights(&self, layer: &Layer, even_rows: &Split, parity: Parity) -> Vec<u16> {
        let splits = self
            .splits
            .iter()
            .take_while(|split| !layer.is_past_last_weight(even_rows, parity, split));
        splits.map(|split| layer.column_weight(even_rows, parity, split)).collect()
    }
}
