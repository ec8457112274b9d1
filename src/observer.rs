//! How a search reports solutions, steps and progress to its caller.

use std::fmt;
use std::ops::ControlFlow;

use crate::board::{Column, Line, Packed, Square};
use crate::count::scheme::shard::Tally;

/// An observer's answer: `Continue(())` to go on, `Break(())` to stop.
pub type Flow = ControlFlow<()>;

pub(crate) const CONTINUE: Flow = Flow::Continue(());

/// Receives what a search finds and does, always on the calling thread.
///
/// Each method does nothing by default, and then costs nothing. `()` observes
/// nothing, and a closure `|columns: &[Column]| -> Flow` observes solutions.
#[allow(unused_variables)]
pub trait Observer {
    /// A listing found a solution: `columns[i]` is the column of row i's queen.
    fn solution(&mut self, columns: &[Column]) -> Flow {
        CONTINUE
    }

    /// The fast listing found the next `solutions` of a board of size `n`, which is at most 16.
    /// By default, each is passed to [`solution`](Self::solution). An observer that gets millions of
    /// solutions can save time by handling them here, still packed.
    fn solutions(&mut self, n: usize, solutions: &[Packed]) -> Flow {
        unpack(n, solutions, |columns| self.solution(columns))
    }

    /// A textbook algorithm took a step.
    fn step(&mut self, step: Step) -> Flow {
        CONTINUE
    }

    /// The search is still running. This is called many times a second. Use it to
    /// flush output, draw a progress bar, save a tally or stop the search.
    fn progress(&mut self, progress: Progress) -> Flow {
        CONTINUE
    }

    /// The search starts to use `method`. If this is called more than once, the last method gave the answer.
    fn method(&mut self, method: Method) {}
}

/// Calls `each` with the columns of every one of `solutions`, until it returns `Break`.
pub(crate) fn unpack(
    n: usize,
    solutions: &[Packed],
    mut each: impl FnMut(&[Column]) -> Flow,
) -> Flow {
    let mut columns = [0; Packed::MAX_N];
    for solution in solutions {
        // Unpacking all 16 rows, whatever n is, lets the compiler unroll the loop.
        for (slot, column) in columns.iter_mut().zip(solution.columns(Packed::MAX_N)) {
            *slot = column;
        }
        each(&columns[..n])?;
    }
    CONTINUE
}

impl Observer for () {}

impl<F: FnMut(&[Column]) -> Flow> Observer for F {
    fn solution(&mut self, columns: &[Column]) -> Flow {
        self(columns)
    }
}

/// One step of a textbook algorithm. Each square tried is one `Place`, one
/// `Conflict` or one `Blocked`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The square is safe, and a queen goes on it.
    Place(Square),
    /// The square is attacked.
    Conflict {
        /// The square tried.
        square: Square,
        /// The topmost attacking queen of the earlier rows, or else a given queen.
        attacker: Square,
        /// The line that the two share.
        line: Line,
    },
    /// The square is blocked.
    Blocked(Square),
    /// The row below has no square left to try, so this queen is taken back.
    Backtrack(Square),
}

/// The method of a search, which is passed to [`Observer::method`]. The method that is chosen for
/// a request may change between releases, and so may its displayed name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The textbook algorithm that was asked for.
    Textbook,
    /// The fast listing.
    VectorSearch,
    /// Counting the queens on white squares and those on black squares separately.
    ColourSplit,
    /// Backtracking on the line with the fewest open squares.
    ConstraintSearch,
    /// A formula.
    Construction,
    /// A greedy start, repaired by swaps.
    LocalSearch,
    /// A random choice from the list of all solutions. Each is equally likely.
    UniformDraw,
    /// A draw by random swaps of queens. It is nearly uniform: the swaps have passed a test, which is not a proof.
    RandomSwaps,
    /// An estimate by simulated annealing: random swaps at falling and rising temperatures.
    Annealing,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Textbook => "textbook",
            Self::VectorSearch => "ordered vector search",
            Self::ColourSplit => "colour split",
            Self::ConstraintSearch => "constraint search",
            Self::Construction => "construction",
            Self::LocalSearch => "local search",
            Self::UniformDraw => "uniform draw from all solutions",
            Self::RandomSwaps => "random swaps",
            Self::Annealing => "annealing",
        })
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The estimated share of the work that is done, where there is an estimate.
    pub fraction: Option<f64>,
    /// A point from which [`Search::count_shard`](crate::Search::count_shard) can resume.
    pub tally: Option<Tally>,
    /// A guess at the whole run's time, made before it began. It can be wrong by a factor
    /// of two. Use it until `fraction` has grown enough to measure the real speed.
    pub forecast: Option<std::time::Duration>,
}

impl Progress {
    pub(crate) fn at(fraction: f64) -> Self {
        Self { fraction: Some(fraction.min(1.0)), ..Self::default() }
    }
}

/// A function that an inner search calls regularly. Its argument is the share of the whole job
/// that was done since the last call. It returns `Break` to stop the search.
pub(crate) type ProgressCallback<'a> = &'a mut dyn FnMut(f64) -> Flow;
