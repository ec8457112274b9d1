//! What is being solved: squares, problems, and the symmetries of the board.

mod lines;
mod packed;
mod problem;
pub(crate) mod square;
pub(crate) mod symmetry;

pub(crate) use lines::{LineSet, MAX_LINES, all_lines, attacked_columns, members, mirrored};
pub use packed::Packed;
pub use problem::Problem;
pub use square::{Column, Line, Square};
pub use symmetry::Symmetry;
