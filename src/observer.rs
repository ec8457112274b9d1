//! How a search talks to its caller.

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

    /// The fast listing found the next `solutions` of a board of size `n`, up to 16. By default each
    /// goes to [`solution`](Self::solution). An observer of millions can save time by taking them whole.
    fn solutions(&mut self, n: usize, solutions: &[Packed]) -> Flow {
        unpack(n, solutions, |columns| self.solution(columns))
    }

    /// A textbook algorithm took a step.
    fn step(&mut self, step: Step) -> Flow {
        CONTINUE
    }

    /// The search is still running. Called many times a second, so it is the
    /// place to flush output, draw a bar, save a tally or give up.
    fn progress(&mut self, progress: Progress) -> Flow {
        CONTINUE
    }

    /// The search says how it works. If it changes its method, the last one gave the answer.
    fn method(&mut self, method: Method) {}
}

pub(crate) fn unpack(
    n: usize,
    solutions: &[Packed],
    mut each: impl FnMut(&[Column]) -> Flow,
) -> Flow {
    let mut columns = [0; Packed::MAX_N];
    solutions.iter().try_for_each(|solution| {
        columns
            .iter_mut()
            .zip(solution.columns(Packed::MAX_N))
            .for_each(|(slot, column)| *slot = column);
        each(&columns[..n])
    })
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

/// How a search works, as [`Observer::method`] is told. Which method a request gets may change
/// between releases, and so may the name that is displayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The textbook algorithm that was asked for.
    Textbook,
    /// The fast listing.
    VectorSearch,
    /// Counting each colour's queens apart.
    ColourSplit,
    /// Backtracking on the line with the fewest open squares.
    ConstraintSearch,
    /// A formula.
    Construction,
    /// A greedy start, repaired by swaps.
    LocalSearch,
    /// A fair draw from the list of all solutions.
    UniformDraw,
    /// A fair draw by random swaps.
    Wandering,
    /// Random swaps at falling and rising temperatures.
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
            Self::Wandering => "uniform draw by random swaps",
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
    /// A point from which [`Search::count_shard`](crate::Search::count_shard) can go on.
    pub tally: Option<Tally>,
    /// A guess at the whole run's time, made before it began. It can be off by a factor
    /// of two, and serves until `fraction` has moved enough to measure the pace.
    pub forecast: Option<std::time::Duration>,
}

impl Progress {
    pub(crate) fn at(fraction: f64) -> Self {
        Self { fraction: Some(fraction.min(1.0)), ..Self::default() }
    }
}

/// What an inner search calls every so often, with the share of the whole job
/// that it has done since the last call. The answer says whether to go on.
pub(crate) type ProgressCallback<'a> = &'a mut dyn FnMut(f64) -> Flow;
