//! What users store: shard records and checkpoints.

pub mod checkpoint;
pub mod json;
mod lock;
pub mod merge;

// The old path, until command/count.rs imports `json`.
#[allow(unused_imports)]
pub use self::json as format;
