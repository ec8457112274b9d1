//! The searches that visit solutions. Start with `iterative.rs` and `recursive.rs`.

pub mod bitmask;
pub mod construction;
pub mod fail_first;
pub mod iterative;
pub mod listing;
pub mod local;
pub mod one;
pub mod recursive;
pub mod remainder;
pub mod rng;
pub mod sweep;
pub mod symmetric;
pub mod textbook;
pub mod wide;

/// The largest n for the searches that keep a row in one word.
pub const MAX_N: usize = 64;

#[cfg(test)]
mod tests;
