//! Source files to grades.
//!
//! ```text
//!   programs     submission/     build/         run/          judge      report     sheet
//!   what to run  its files  -->  a command -->  its output -> a run's -> one for -> text, CSV
//!                and its mains                  in a file     findings   a program  or JSON
//! ```
//!
//! `grader` takes a class through these steps. Files of output that were saved earlier go
//! straight from `saved_output` to `report`.

mod assessment;
mod build;
mod fields;
pub mod grader;
mod judge;
mod language;
mod pool;
pub mod programs;
mod report;
mod row;
pub mod run;
mod runnable;
pub mod saved_output;
pub mod sheet;
mod submission;
