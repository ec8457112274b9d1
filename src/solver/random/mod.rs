//! Random solutions (start with `draw.rs`) and estimates (`estimate.rs`).
//! Both use the random swaps of `chain.rs`.

mod chain;
pub mod draw;
pub mod estimate;
mod exhaustive;
mod trial;
mod walk;

#[cfg(test)]
mod tests;
