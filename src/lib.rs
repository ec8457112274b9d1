//! List, count and complete solutions of the N-queens problem: n queens on an
//! n by n board, no two in the same row, column or diagonal.
//!
//! ```
//! let eight = queens::Problem::new(8)?;
//! assert_eq!(eight.count()?, 92);
//! for columns in eight.solutions()?.take(3) {
//!     assert!(eight.is_solution(&columns));
//! }
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! A solution is the column of each row's queen, counted from 0. A [`Problem`] may also
//! have given queens and blocked squares. Nauck's puzzle of 1850 gives two queens:
//!
//! ```
//! use queens::{Problem, Square};
//!
//! let given = vec![Square::new(4, 1), Square::new(3, 3)];
//! let puzzle = Problem::with_constraints(8, given, Vec::new())?;
//! let completions: Vec<_> = puzzle.solutions()?.collect();
//! assert_eq!(completions, [[4, 0, 7, 3, 1, 6, 2, 5], [4, 6, 0, 3, 1, 7, 5, 2]]);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! A [`Search`] does the rest: threads, the textbook algorithms, one solution of a huge board,
//! random solutions, estimates and puzzles. It reports its progress to an [`Observer`], and the
//! observer can stop it. Pass `&mut ()` to observe nothing.
//!
//! ```
//! use queens::{Problem, Search};
//!
//! let problem = Problem::new(100)?;
//! for columns in Search::new(&problem).draws(1850)?.take(2) {
//!     assert!(problem.is_solution(&columns?));
//! }
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! A [`Symmetry`] rotates or mirrors a solution.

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
mod shortcuts;
mod solver;

pub use backend::Backend;
pub use board::{Column, Line, Packed, Problem, Square, Symmetry};
pub use count::scheme::shard::{Shard, Tally};
pub use error::Error;
pub use observer::{Flow, Method, Observer, Progress, Step};
pub use search::{Algorithm, Search};
pub use solver::find::puzzle::Clues;
pub use solver::list::solutions::Solutions;
pub use solver::random::draw::Draws;
pub use solver::random::estimate::Estimate;

#[cfg(test)]
mod testing;
