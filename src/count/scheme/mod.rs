//! The scheme `colour-split-1`: what each shard and unit of a count holds.
//!
//! **This folder is a stored format, and is frozen**, including its tuned numbers.
//! Shard records and checkpoints rely on it, under the name
//! [`Shard::SCHEME`](shard::Shard::SCHEME). A different division of the work needs a
//! new name, with this one kept. It imports nothing from the rest of `count`.

pub mod colour;
pub mod layer;
pub mod partition;
pub mod shard;
