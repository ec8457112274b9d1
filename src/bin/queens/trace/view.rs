//! Hands a view the steps of the solver itself, through its observer.

use anyhow::Result;
use queens::{Algorithm, Column, Flow, Problem, Search, Step};

use crate::terminal::When;
use crate::text::Base;
use crate::watch::{GO_ON, Job, Watch, stop_if};

#[derive(Clone, Copy)]
pub enum Moment<'a> {
    Step(Step),
    Solution(&'a [Column]),
}

/// What is traced, and how it is numbered.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub problem: &'a Problem,
    /// The recursion, or else the loop.
    pub recursive: bool,
    pub base: Base,
    /// The solutions after which to stop.
    pub limit: Option<u64>,
}

pub trait View {
    fn event(&mut self, event: Moment) -> Result<()>;
    /// The search has ended: by itself if `complete`, else at the limit.
    fn finish(&mut self, complete: bool) -> Result<()>;
}

struct Tracer<'a> {
    view: &'a mut dyn View,
    solutions_left: Option<u64>,
}

impl Job for Tracer<'_> {
    fn solution(&mut self, columns: &[Column]) -> Result<Flow> {
        self.solutions_left = self.solutions_left.map(|left| left - 1);
        self.view.event(Moment::Solution(columns))?;
        Ok(stop_if(self.solutions_left == Some(0)))
    }

    fn step(&mut self, step: Step) -> Result<Flow> {
        self.view.event(Moment::Step(step)).map(|()| GO_ON)
    }
}

pub fn run(subject: Subject, view: &mut dyn View) -> Result<()> {
    let algorithm = if subject.recursive { Algorithm::Recursive } else { Algorithm::Iterative };
    let mut watch = Watch::new(Tracer { view, solutions_left: subject.limit }, When::Never);
    watch.run(|watch| Search::new(subject.problem).algorithm(algorithm).list(watch))?;
    watch.job.view.finish(watch.job.solutions_left != Some(0))
}

/// Counts the steps of a view that is written only at the end.
pub struct Budget {
    view: &'static str,
    most: usize,
    used: usize,
}

impl Budget {
    pub fn new(view: &'static str, most: usize) -> Self {
        Self { view, most, used: 0 }
    }

    pub fn spend(&mut self) -> Result<()> {
        self.used += 1;
        let Self { view, most, used } = *self;
        anyhow::ensure!(
            used <= most,
            "this search has more than {most} steps, the limit of -f {view}; stop sooner with --limit, take a smaller n, or use -f text"
        );
        Ok(())
    }
}

/// Columns in the user's numbering, with `separator` between them.
pub fn joined(columns: &[Column], base: Base, separator: &str) -> String {
    columns.iter().map(|column| (column + base).to_string()).collect::<Vec<_>>().join(separator)
}
