//! Placements to findings.
//!
//! The attack test here shares no code with the solvers, so that one mistake
//! cannot make both agree. They are asked only how many solutions exist, and
//! for examples of the missing ones.

pub mod checker;
pub mod faults;
pub mod file;
pub mod hints;
pub mod report;
mod seen;
pub mod sheet;
mod total;
mod wrong_programs;
