//! Placements to findings.
//!
//! ```text
//!   reader --> collector --> a section for each size --> missing solutions, total --> hints --> report
//! ```
//!
//! examiner.rs runs these steps, so start there. findings.rs has the types of the result.
//!
//! The attack test in faults.rs shares no code with the solvers, so that one mistake cannot make
//! both agree. The solvers are asked only how many solutions exist, and which are missing.

pub mod activity;
mod closing;
mod collector;
mod copies;
mod drawing;
pub mod examiner;
pub mod faults;
pub mod findings;
mod fingerprint;
mod grouped;
pub mod hints;
mod missing;
pub mod report;
mod seen;
mod total;
mod total_words;
pub mod unread;
pub mod verdict;
mod wording;

#[cfg(test)]
mod generated_files;
#[cfg(test)]
mod tests;
