//! Builds and runs students' programs, and writes their verdicts as a sheet.
//!
//! ```text
//!   programs     submission/     builder        all_sizes, judge, run/    program_report    sheet
//!   what to run  its files  -->  a command -->  the judged runs      -->  a report     -->  text, CSV
//!                                                                                           or JSON
//! ```
//!
//! All that is particular to a language is in its file in languages/.
//!
//! `grader` takes all programs through these steps. Files of output that were saved earlier go
//! straight from `saved_output` to a report.
//!
//! A submission is what one student handed in, and may hold several programs. In a *flat export*
//! from a course's website, its files lie among those of the others. A run is one start of a
//! program; it is "cut short" if the program crashed or `queens` stopped it. An `Assessment` is
//! the result of one program at one size. A `Report` has all assessments of one program.

mod all_sizes;
mod assessment;
mod build;
mod builder;
mod fields;
pub mod grader;
mod judge;
mod language;
pub mod languages;
mod pool;
mod program_report;
mod program_text;
pub mod programs;
mod report;
mod row;
pub mod run;
mod runnable;
pub mod saved_output;
pub mod sheet;
mod startable;
mod submission;
pub mod way;
