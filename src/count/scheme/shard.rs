//! A part of a count, and how much of it is done.

use crate::error::Error;

/// The most shards that a count can have.
const MAX_SHARDS: u32 = 1_000_000;

/// One of `total` parts of a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    total: u32,
}

impl Shard {
    /// The whole count.
    pub const WHOLE: Self = Self { index: 1, total: 1 };

    /// The name of the way that work is divided and weighted. Subtotals and
    /// tallies can be combined only if they were made under the same name.
    pub const SCHEME: &'static str = "colour-split-1";

    /// Part `index` of `total`, with 1 <= index <= total <= 1,000,000.
    pub fn new(index: u32, total: u32) -> Result<Self, Error> {
        if index == 0 || index > total || total > MAX_SHARDS {
            return Err(Error::NoSuchShard);
        }
        Ok(Self { index, total })
    }

    /// Which part it is, counted from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts there are.
    pub fn total(self) -> u32 {
        self.total
    }
}

/// How much of a count, or of one shard of it, is finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many units of work are done, in the order of [`Shard::SCHEME`].
    pub units: u64,
    /// What they add up to.
    pub subtotal: u128,
}
