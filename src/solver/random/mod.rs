//! Random solutions and estimates. Start with `draw.rs`.

mod chain;
pub mod draw;
pub mod estimate;
mod exhaustive;
mod trial;
mod walk;

#[cfg(test)]
mod tests;
