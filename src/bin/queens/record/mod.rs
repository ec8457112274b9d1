//! What users store: shard records and checkpoints.

pub mod checkpoint;
pub mod format;
mod lock;
pub mod merge;
