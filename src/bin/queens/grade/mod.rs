//! Programs to grades: runs them, and makes the grade sheet.

pub mod class;
pub mod program;
pub mod sheet;
