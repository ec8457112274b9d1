//! The results of `queens compare`, as tables and as a plot.

pub mod plot;
pub mod table;
