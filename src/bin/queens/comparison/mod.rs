//! What `queens compare` measures, and its results as tables and as a plot.

pub mod measure;
pub mod plot;
pub mod table;
