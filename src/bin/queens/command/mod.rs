//! A file for each command, and the flags that they share.

pub mod args;
mod board_flags;
pub mod check;
pub mod compare;
pub mod completions;
mod count;
mod estimate;
mod flags;
mod format_flag;
pub mod manual;
pub mod merge;
mod mode;
mod print_flags;
pub mod puzzle;
pub mod show;
pub mod solve;
mod squares;
pub mod trace;
pub mod usage;
