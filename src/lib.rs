//! List, count and complete solutions of the N-queens problem: n queens on an
//! n by n board, no two in the same row, column or diagonal.
//!
//! A [`Problem`] says what to solve and a [`Search`] solves it, telling an
//! [`Observer`] what it finds. A solution is a slice of columns, one for each row.
//!
//! ```
//! use queens::{Column, Flow, Problem, Search, Square};
//!
//! let open = Problem::new(8)?;
//! assert_eq!(Search::new(&open).count(&mut ())?, 92);
//!
//! // Nauck's puzzle of 1850: two queens are given.
//! let given = vec![Square::new(4, 1), Square::new(3, 3)];
//! let puzzle = Problem::with_constraints(8, given, Vec::new())?;
//! let mut completions = Vec::new();
//! Search::new(&puzzle).list(&mut |columns: &[Column]| {
//!     completions.push(columns.to_vec());
//!     Flow::Continue(())
//! })?;
//! assert_eq!(completions, [[4, 0, 7, 3, 1, 6, 2, 5], [4, 6, 0, 3, 1, 7, 5, 2]]);
//! # Ok::<(), queens::Error>(())
//! ```

#![warn(missing_docs)]

mod backend;
mod board;
mod count;
mod error;
mod filter;
mod observer;
mod parallel;
mod planning;
mod rng;
mod search;
mod solver;

pub use backend::Backend;
pub use board::{Column, Line, Packed, Problem, Square, Symmetry};
pub use count::scheme::shard::{Shard, Tally};
pub use error::Error;
pub use observer::{Flow, Method, Observer, Progress, Step};
pub use search::{Algorithm, Search};
pub use solver::find::puzzle::Clues;
pub use solver::random::draw::Draws;
pub use solver::random::estimate::Estimate;

#[cfg(test)]
mod testing;
