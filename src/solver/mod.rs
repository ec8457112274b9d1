//! The searches that visit solutions. Start with `iterative.rs` and `recursive.rs`.

pub mod iterative;
pub mod recursive;

pub mod forward_checking;
pub mod min_conflicts;
pub mod permutations;
pub mod textbook;

pub mod chain;
pub mod find;
pub mod list;

#[cfg(test)]
mod tests;
