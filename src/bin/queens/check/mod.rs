//! Placements to findings.
//!
//! The attack test here shares no code with the solvers, so that one mistake
//! cannot make both agree. They are asked only how many solutions exist, and
//! which are missing.

mod closing;
mod collector;
mod copies;
mod drawing;
pub mod examiner;
pub mod faults;
pub mod findings;
pub mod hints;
mod missing;
pub mod report;
pub mod rules;
pub mod seen;
mod total;
mod total_words;
pub mod unread;
mod wording;

#[cfg(test)]
mod tests;
