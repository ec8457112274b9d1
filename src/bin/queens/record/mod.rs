//! What users store: shard records and checkpoints.

pub mod checkpoint;
pub mod json;
mod lock;
pub mod merge;
