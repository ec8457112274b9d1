//! Random solutions and estimates. Start with `draw.rs`.

mod chain;
pub mod draw;
pub mod estimate;
