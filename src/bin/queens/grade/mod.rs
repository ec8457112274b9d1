//! Builds and runs students' programs, and writes their verdicts as a sheet.
//!
//! ```text
//!   programs     submission/     build/         run/          judge      report     sheet
//!   what to run  its files  -->  a command -->  its output -> a run's -> one for -> text, CSV
//!                and main files                 in a file     findings   a program  or JSON
//! ```
//!
//! `grader` takes all programs through these steps. Files of output that were saved earlier go
//! straight from `saved_output` to `report`.
//!
//! A submission is what one student handed in, and may hold several programs. An `Assessment` is
//! the result of one program at one size. A `Report` has all assessments of one program.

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
