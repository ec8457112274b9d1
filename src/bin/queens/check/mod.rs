//! Placements to findings.
//!
//! The attack test here shares no code with the solvers, so that one mistake
//! cannot make both agree. They are asked only how many solutions exist, and
//! which are missing.

pub mod examiner;
pub mod faults;
pub mod findings;
mod hints;
mod missing;
pub mod report;
pub mod seen;
mod total;
pub mod unread;
mod wrong_programs;

#[cfg(test)]
mod tests;
