//! What every language uses to build a program: a folder, a time limit, and its compiler.

pub mod compilers;
pub mod job;
pub mod once;
