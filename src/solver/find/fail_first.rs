//! A constraint search for up to 64 rows and columns.
//!
//! Every row *and* every column needs a queen, so it branches on whichever of
//! them has the fewest open squares, favouring those that have often run empty
//! (the dom/wdeg rule of Boussemart, Hemery, Lecoutre and Sais).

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

/// Why [`FailFirst::advance`] came back.
#[derive(PartialEq)]
enum Halt {
    Solution,
    Exhausted,
    OutOfSteps,
}

/// Queens placed between two reports.
const STEPS_PER_REPORT: u64 = 1 << 14;

#[derive(Clone)]
pub struct FailFirst {
    n: usize,
    geometry: Geometry,
    backend: Backend,
    stack: Vec<Position>,
    depth: usize,
    weights: Box<Weights>,
}

impl FailFirst {
    pub fn new(n: usize, backend: Backend) -> Self {
        Self::with_geometry(n, Geometry::Straight, backend)
    }

    pub(super) fn with_geometry(n: usize, geometry: Geometry, backend: Backend) -> Self {
        let stack = vec![Position::new(&[0]); n + 1];
        Self { n, geometry, backend, stack, depth: 0, weights: Box::new(Weights::new()) }
    }

    fn start(&mut self, open: &[LineSet]) {
        (self.stack[0], self.depth) = (Position::new(open), 0);
    }

    /// Searches on, at the cost of one of `steps` for each queen placed. Squares
    /// are tried in random order with `rng`, and from the lowest without.
    fn advance(&mut self, steps: &mut u64, mut rng: Option<&mut Rng>) -> Halt {
        let Self { n, geometry, stack, depth, weights, .. } = self;
        dispatch!(self.backend.level, simd => loop {
            while stack[*depth].untried == 0 {
                if *depth == 0 {
                    return Halt::Exhausted;
                }
                *depth -= 1;
            }
            if *steps == 0 {
                return Halt::OutOfSteps;
            }
            *steps -= 1;
            let [parent, child] = &mut stack[*depth..*depth + 2] else { unreachable!() };
            parent.try_square(match &mut rng {
                Some(rng) => rng.member(parent.untried),
                None => parent.untried.trailing_zeros() as usize,
            });
            if *depth + 1 == *n {
                return Halt::Solution;
            }
            child.follow(simd, *n, geometry, parent, weights);
            if child.untried == 0 {
                weights.blame(child.line);
            } else {
                *depth += 1;
            }
        })
    }

    /// A solution on the `open` squares, or `None` once none is proved to exist.
    ///
    /// An early wrong choice can cost more than all the rest, so the search
    /// starts again and again, each time with more steps and better weights.
    pub fn find(
        &mut self,
        open: &[LineSet],
        rng: &mut Rng,
        shuffled: bool,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Option<Vec<Column>>> {
        let mut budget = 4 * self.n as u64;
        for attempt in 0.. {
            self.start(open);
            let mut left = budget;
            while left > 0 {
                let mut steps = left.min(STEPS_PER_REPORT);
                left -= steps;
                let rng = (shuffled || attempt > 0).then_some(&mut *rng);
                match self.advance(&mut steps, rng) {
                    Halt::Solution => return ControlFlow::Continue(Some(self.solution())),
                    Halt::Exhausted => return ControlFlow::Continue(None),
                    Halt::OutOfSteps => report_progress(0.0)?,
                }
            }
            budget = budget.saturating_mul(6);
        }
        unreachable!("the budget outgrows any search")
    }

    fn solution(&self) -> Vec<Column> {
        let mut columns = vec![0; self.n];
        self.stack[..self.n].iter().for_each(|p| columns[p.queen.row] = p.queen.column);
        columns
    }

    /// Every solution on the `open` squares, or `None` if there are more than `most`.
    pub fn all(
        &mut self,
        open: &[LineSet],
        most: usize,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Option<Vec<Vec<Rank>>>> {
        self.start(open);
        let mut solutions = Vec::new();
        let mut steps = STEPS_PER_REPORT;
        while solutions.len() <= most {
            match self.advance(&mut steps, None) {
                Halt::Solution => {
                    solutions.push(self.solution().iter().map(|&column| column as Rank).collect());
                }
                Halt::Exhausted => return ControlFlow::Continue(Some(solutions)),
                Halt::OutOfSteps => {
                    report_progress(0.0)?;
                    steps = STEPS_PER_REPORT;
                }
            }
        }
        ControlFlow::Continue(None)
    }

    /// The work to place one queen. It grows with the lines to score, of which few fill no vector.
    pub fn work_per_step(&self) -> Work {
        const WORK_PER_ROW: Work = 3;
        const FEWEST_ROWS: usize = 12;
        WORK_PER_ROW * self.n.max(FEWEST_ROWS) as Work
    }

    /// The most work between two calls of the progress callback.
    pub fn work_per_report(&self) -> Work {
        STEPS_PER_REPORT * self.work_per_step()
    }

    /// Knuth's estimate of how many queens a count would place: the mean, over
    /// random dives, of the number of nodes that each dive stands for.
    pub fn tree_size(&mut self, open: &[LineSet]) -> f64 {
        const DIVES: usize = 200;
        let root = Position::new(open);
        let mut rng = Rng::new(0);
        let mut nodes = 0.0;
        for _ in 0..DIVES {
            self.stack[0] = root.clone();
            self.depth = 0;
            let mut width = 1.0;
            for depth in 0..open.len() {
                if self.depth != depth {
                    break;
                }
                width *= f64::from(self.stack[depth].untried.count_ones());
                nodes += width;
                self.advance(&mut 1, Some(&mut rng));
            }
        }
        nodes / DIVES as f64
    }

    /// The number of solutions on the `open` squares. The reports add up to 1.
    fn count(
        &mut self,
        open: &[LineSet],
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), u128> {
        self.start(open);
        let mut solutions = 0;
        let mut steps = STEPS_PER_REPORT;
        let mut reported = 0.0;
        loop {
            match self.advance(&mut steps, None) {
                Halt::Solution => solutions += 1,
                Halt::Exhausted => {
                    return report_progress(1.0 - reported).map_continue(|()| solutions);
                }
                Halt::OutOfSteps => {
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
        let mut width = 1.0;
        for position in &self.stack[..self.depth] {
            let choices = position.open[position.line / 64][position.line % 64].count_ones();
            width /= f64::from(choices);
            done += width * f64::from(choices - position.untried.count_ones() - 1);
        }
        done
    }
}

/// The subproblems of one branching.
fn branches(open: &[LineSet]) -> Vec<Vec<LineSet>> {
    let undecided = (0..open.len()).filter(|&row| open[row].count_ones() != 1);
    let Some(row) = undecided.min_by_key(|&row| open[row].count_ones()) else {
        return vec![open.to_vec()];
    };
    let branch = |column| {
        let mut open = open.to_vec();
        Problem::settle(&mut open, Square::new(row, column));
        open
    };
    members(open[row]).map(branch).collect()
}

/// Counts the solutions on the `open` squares, telling `progress` the share done.
pub fn count(
    open: &[LineSet],
    threads: usize,
    backend: Backend,
    progress: &mut dyn FnMut(f64) -> Flow,
) -> ControlFlow<(), u128> {
    const UNITS: usize = 2000;
    let mut units = vec![open.to_vec()];
    if FailFirst::new(open.len(), backend).tree_size(open) > 50.0 * UNITS as f64 {
        for _ in 0..open.len() {
            if units.len() < UNITS {
                units = units.iter().flat_map(|open| branches(open)).collect();
            }
        }
        // In random order, the units that are done are a fair sample of the rest.
        Rng::new(0).shuffle(&mut units);
    }
    let count = |open: Vec<LineSet>, report_progress: ProgressCallback| {
        FailFirst::new(open.len(), backend).count(&open, report_progress)
    };
    parallel::sum(threads, units, count, progress)
}
