//! Runs a textbook search, and passes each of its steps to a view.

use anyhow::{Result, ensure};
use queens::{Algorithm, Column, Flow, Problem, Search, Step};

use crate::format::Format;
use crate::progress::terminal::When;
use crate::progress::watch::{Job, Watch, stop_if};
use crate::text::Base;

/// What to trace, and how to number its rows and columns.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub problem: &'a Problem,
    /// Whether to trace the recursion instead of the loop.
    pub recursive: bool,
    pub base: Base,
    /// Stop after this many solutions.
    pub limit: Option<u64>,
}

/// What a trace reports: a step of the search, or a solution. Users see both as numbered steps.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Step(Step),
    Solution(&'a [Column]),
}

/// Why the search ended.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// It had nothing left to try.
    Complete,
    /// It had found as many solutions as `--limit` asked for.
    AtLimit,
}

/// Receives the events of a search, and prints or records them.
pub trait View {
    fn event(&mut self, event: Event) -> Result<()>;
    /// Called once, after the last event.
    fn finish(&mut self, end: End) -> Result<()>;
}

/// Runs the requested search, and passes all its events to `view`.
pub fn run(request: Request, view: &mut dyn View) -> Result<()> {
    let algorithm = if request.recursive { Algorithm::Recursive } else { Algorithm::Iterative };
    let search = Search::new(request.problem).algorithm(algorithm);
    let tracer = Tracer { view, solutions: 0, limit: request.limit };
    let show_progress = When::Never;
    let mut watch = Watch::new(tracer, show_progress);
    watch.run(|watch| search.list(watch))?;
    let end = if watch.job.is_at_limit() { End::AtLimit } else { End::Complete };
    watch.job.view.finish(end)
}

/// Passes what the search does to a view, and stops the search at the limit.
struct Tracer<'a> {
    view: &'a mut dyn View,
    solutions: u64,
    limit: Option<u64>,
}

impl Tracer<'_> {
    fn is_at_limit(&self) -> bool {
        self.limit == Some(self.solutions)
    }
}

impl Job for Tracer<'_> {
    fn solution(&mut self, columns: &[Column]) -> Result<Flow> {
        self.solutions += 1;
        self.view.event(Event::Solution(columns))?;
        Ok(stop_if(self.is_at_limit()))
    }

    fn step(&mut self, step: Step) -> Result<Flow> {
        self.view.event(Event::Step(step))?;
        Ok(Flow::Continue(()))
    }
}

/// Refuses a search that is too long for a view which keeps all of it in memory.
pub struct StepLimit {
    format: Format,
    max_steps: usize,
    steps: usize,
}

impl StepLimit {
    pub fn new(format: Format, max_steps: usize) -> Self {
        Self { format, max_steps, steps: 0 }
    }

    pub fn count_step(&mut self) -> Result<()> {
        self.steps += 1;
        ensure!(
            self.steps <= self.max_steps,
            "this search has more than {} steps, the limit of -f {}; stop sooner with --limit, choose a smaller n, or use -f text",
            self.max_steps,
            self.format
        );
        Ok(())
    }
}

/// Columns as the user numbers them: `2 4 1 3` with base 1.
pub fn join_columns(columns: &[Column], base: Base) -> String {
    let numbers: Vec<_> = columns.iter().map(|column| (column + base).to_string()).collect();
    numbers.join(" ")
}
