//! The searches that visit solutions. Start with `iterative.rs` and `recursive.rs`.

pub mod iterative;
pub mod recursive;

pub mod forward_checking;
pub mod min_conflicts;
pub mod permutations;
pub mod textbook;

pub mod budget;
pub mod find;
pub mod list;
pub mod random;

#[cfg(test)]
mod tests;
