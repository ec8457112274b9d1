//! A constraint search for up to 64 rows and columns.
//!
//! Every row *and* every column needs a queen, so it branches on whichever of them has the
//! fewest open squares, favouring those that have often run out of open squares
//! (the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais). `position.rs` makes that choice.
//!
//! A board is given as its `open` squares: one set of columns for each row.
//! A *step* places one queen.

use std::ops::ControlFlow;

use fearless_simd::dispatch;

use super::geometry::Geometry;
use super::position::{Position, Weights};
use super::remainder::Rank;
use crate::backend::Backend;
use crate::board::{Column, LineSet, Problem, Square, members};
use crate::observer::{Flow, ProgressCallback};
use crate::parallel;
use crate::rng::Rng;
use crate::solver::budget::Work;

/// The steps between two calls of the progress callback.
const STEPS_PER_REPORT: u64 = 1 << 14;

/// The steps for each row in the first attempt of [`FailFirst::find`].
const FIRST_STEPS_PER_ROW: u64 = 4;

/// Each attempt has this many times the steps of the one before.
const ATTEMPT_GROWTH: u64 = 6;

/// A large count is split into at least this many units, which the threads share.
const UNITS: usize = 2000;

/// A count is split only if an average unit would take more steps than this.
const FEWEST_STEPS_PER_UNIT: f64 = 50.0;

/// Why [`FailFirst::advance`] returned.
enum Pause {
    Solution,
    /// Every branch has been tried.
    Exhausted,
    OutOfSteps,
}

pub struct FailFirst {
    n: usize,
    geometry: Geometry,
    backend: Backend,
    /// `stack[i]` is the position after i queens. Those past `depth` are out of date.
    stack: Vec<Position>,
    depth: usize,
    weights: Box<Weights>,
}

impl FailFirst {
    pub fn new(n: usize, backend: Backend) -> Self {
        Self::with_geometry(n, Geometry::Straight, backend)
    }

    pub(super) fn with_geometry(n: usize, geometry: Geometry, backend: Backend) -> Self {
        let unused = Position::new(&[0]);
        let stack = vec![unused; n + 1];
        Self { n, geometry, backend, stack, depth: 0, weights: Box::new(Weights::new()) }
    }

    /// Starts again from `root`, and keeps the weights.
    fn restart(&mut self, root: Position) {
        self.stack[0] = root;
        self.depth = 0;
    }

    /// Continues the search, and counts `steps_left` down. With `rng` it tries
    /// the squares of a line in random order, and without it the lowest first.
    fn advance(&mut self, steps_left: &mut u64, mut rng: Option<&mut Rng>) -> Pause {
        let Self { n, geometry, stack, depth, weights, .. } = self;
        dispatch!(self.backend.level, simd => loop {
            while stack[*depth].untried == 0 {
                if *depth == 0 {
                    return Pause::Exhausted;
                }
                *depth -= 1;
            }
            if *steps_left == 0 {
                return Pause::OutOfSteps;
            }
            *steps_left -= 1;
            let [parent, child] = &mut stack[*depth..*depth + 2] else { unreachable!() };
            let bit = match &mut rng {
                Some(rng) => rng.member(parent.untried),
                None => parent.untried.trailing_zeros() as usize,
            };
            parent.try_square(bit);
            if *depth + 1 == *n {
                return Pause::Solution;
            }
            child.become_child_of(simd, parent, *n, geometry, weights);
            if child.untried == 0 {
                weights.add_failure(child.line);
            } else {
                *depth += 1;
            }
        })
    }

    /// A solution on the `open` squares, or `None` if there is provably none.
    ///
    /// An early wrong choice can cost more than all the rest. So the search starts again and
    /// again, with more steps and better weights.
    ///
    /// The first attempt tries squares in random order only if `shuffled`. Later attempts always do.
    pub fn find(
        &mut self,
        open: &[LineSet],
        rng: &mut Rng,
        mut shuffled: bool,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Option<Vec<Column>>> {
        let mut steps_per_attempt = FIRST_STEPS_PER_ROW * self.n as u64;
        loop {
            self.restart(Position::new(open));
            let mut steps_left = steps_per_attempt;
            while steps_left > 0 {
                let mut steps = steps_left.min(STEPS_PER_REPORT);
                steps_left -= steps;
                let rng = if shuffled { Some(&mut *rng) } else { None };
                match self.advance(&mut steps, rng) {
                    Pause::Solution => return ControlFlow::Continue(Some(self.solution())),
                    Pause::Exhausted => return ControlFlow::Continue(None),
                    Pause::OutOfSteps => report_progress(0.0)?,
                }
            }
            steps_per_attempt = steps_per_attempt.saturating_mul(ATTEMPT_GROWTH);
            shuffled = true;
        }
    }

    /// The solution at which [`advance`](Self::advance) has just paused.
    fn solution(&self) -> Vec<Column> {
        let mut columns = vec![0; self.n];
        for position in &self.stack[..self.n] {
            columns[position.queen.row] = position.queen.column;
        }
        columns
    }

    /// Every solution on the `open` squares, or `None` if there are more than `most`.
    pub fn all(
        &mut self,
        open: &[LineSet],
        most: usize,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Option<Vec<Vec<Rank>>>> {
        self.restart(Position::new(open));
        let mut solutions = Vec::new();
        let mut steps = STEPS_PER_REPORT;
        while solutions.len() <= most {
            match self.advance(&mut steps, None) {
                Pause::Solution => {
                    solutions.push(self.solution().iter().map(|&column| column as Rank).collect());
                }
                Pause::Exhausted => return ControlFlow::Continue(Some(solutions)),
                Pause::OutOfSteps => {
                    report_progress(0.0)?;
                    steps = STEPS_PER_REPORT;
                }
            }
        }
        ControlFlow::Continue(None)
    }

    /// The work to place one queen. It grows with the number of lines to score.
    pub fn work_per_step(&self) -> Work {
        const WORK_PER_ROW: Work = 3;
        // A smaller board is no quicker, because it leaves part of each vector unused.
        const FEWEST_ROWS: usize = 12;
        WORK_PER_ROW * self.n.max(FEWEST_ROWS) as Work
    }

    /// The most work between two calls of the progress callback.
    pub fn work_per_report(&self) -> Work {
        STEPS_PER_REPORT * self.work_per_step()
    }

    /// Knuth's estimate of how many steps a count would take. It follows random paths down the
    /// search tree, and assumes that all nodes of a level have as many branches as the path's has.
    pub fn tree_size(&mut self, open: &[LineSet]) -> f64 {
        const PATHS: usize = 200;
        let root = Position::new(open);
        let mut rng = Rng::new(0);
        let mut nodes = 0.0;
        for _ in 0..PATHS {
            self.restart(root.clone());
            let mut nodes_in_level = 1.0;
            for depth in 0..open.len() {
                let is_dead_end = self.depth != depth;
                if is_dead_end {
                    break;
                }
                nodes_in_level *= f64::from(self.stack[depth].untried.count_ones());
                nodes += nodes_in_level;
                let mut one_step = 1;
                self.advance(&mut one_step, Some(&mut rng));
            }
        }
        nodes / PATHS as f64
    }

    /// The number of solutions on the `open` squares. The shares that it reports add up to 1.
    fn count(
        &mut self,
        open: &[LineSet],
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), u128> {
        self.restart(Position::new(open));
        let mut solutions = 0;
        let mut steps = STEPS_PER_REPORT;
        let mut reported = 0.0;
        loop {
            match self.advance(&mut steps, None) {
                Pause::Solution => solutions += 1,
                Pause::Exhausted => {
                    report_progress(1.0 - reported)?;
                    return ControlFlow::Continue(solutions);
                }
                Pause::OutOfSteps => {
                    let done = self.share_done();
                    report_progress(done - reported)?;
                    reported = done;
                    steps = STEPS_PER_REPORT;
                }
            }
        }
    }

    /// The share of the tree that is done, if all branches of a node are equally large.
    fn share_done(&self) -> f64 {
        let mut done = 0.0;
        let mut share_per_branch = 1.0;
        for position in &self.stack[..self.depth] {
            let branches = position.open_squares(position.line).count_ones();
            // One branch is being searched now: it is neither untried nor finished.
            let finished = branches - position.untried.count_ones() - 1;
            share_per_branch /= f64::from(branches);
            done += share_per_branch * f64::from(finished);
        }
        done
    }
}

/// Counts the solutions on the `open` squares, and tells `progress` the share that is done.
pub fn count(
    open: &[LineSet],
    threads: usize,
    backend: Backend,
    progress: &mut dyn FnMut(f64) -> Flow,
) -> ControlFlow<(), u128> {
    let steps = FailFirst::new(open.len(), backend).tree_size(open);
    let is_large = steps > FEWEST_STEPS_PER_UNIT * UNITS as f64;
    let units = if is_large { split_into_units(open) } else { vec![open.to_vec()] };
    let count_unit = |unit: Vec<LineSet>, report_progress: ProgressCallback| {
        FailFirst::new(unit.len(), backend).count(&unit, report_progress)
    };
    parallel::sum(threads, units, count_unit, progress)
}

/// Tighter boards, such that each solution on the `open` squares solves exactly one of them.
fn split_into_units(open: &[LineSet]) -> Vec<Vec<LineSet>> {
    let mut units = vec![open.to_vec()];
    for _ in 0..open.len() {
        if units.len() >= UNITS {
            break;
        }
        units = units.iter().flat_map(|unit| split_on_one_row(unit)).collect();
    }
    // In random order, the time of the finished units predicts the time of the rest.
    Rng::new(0).shuffle(&mut units);
    units
}

/// One board for each open square of the tightest undecided row, with a queen on that square.
/// A row is decided if it has exactly one open square.
fn split_on_one_row(open: &[LineSet]) -> Vec<Vec<LineSet>> {
    let undecided = (0..open.len()).filter(|&row| open[row].count_ones() != 1);
    let Some(row) = undecided.min_by_key(|&row| open[row].count_ones()) else {
        return vec![open.to_vec()];
    };
    let with_queen_in = |column| {
        let mut open = open.to_vec();
        Problem::close_attacked_squares(&mut open, Square::new(row, column));
        open
    };
    members(open[row]).map(with_queen_in).collect()
}
