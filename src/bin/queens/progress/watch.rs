//! The command's observer. A [`Watch`] shows progress and keeps statistics, and its
//! [`Job`] does what one kind of request needs: print solutions, save a checkpoint or stop the search.

use anyhow::Result;
use queens::{Column, Flow, Method, Observer, Packed, Progress, Step};

use super::meter::Meter;
use super::terminal::When;

pub const CONTINUE: Flow = Flow::Continue(());

pub fn stop_if(condition: bool) -> Flow {
    if condition { Flow::Break(()) } else { CONTINUE }
}

/// The same as [`Observer`], except that each method can fail, for example on a full disk.
pub trait Job {
    fn solution(&mut self, _: &[Column]) -> Result<Flow> {
        Ok(CONTINUE)
    }

    fn solutions(&mut self, n: usize, solutions: &[Packed]) -> Result<Flow> {
        for solution in solutions {
            let columns: Vec<_> = solution.columns(n).collect();
            if self.solution(&columns)?.is_break() {
                return Ok(Flow::Break(()));
            }
        }
        Ok(CONTINUE)
    }

    fn step(&mut self, _: Step) -> Result<Flow> {
        Ok(CONTINUE)
    }

    fn progress(&mut self, _: Progress) -> Result<Flow> {
        Ok(CONTINUE)
    }

    /// Returns a text such as `12 solutions so far`, to show instead of a percentage. A job that
    /// may stop the search early needs this, because the percentage is of the whole search.
    fn status(&self) -> Option<String> {
        None
    }
}

impl Job for () {}

/// What `--stats` prints. Only the textbook algorithms report squares and queens.
#[derive(Clone, Copy, Default)]
pub struct Statistics {
    pub method: Option<Method>,
    pub squares_tried: u64,
    pub queens_placed: u64,
}

impl Statistics {
    #[inline]
    pub fn add(&mut self, step: Step) {
        match step {
            Step::Place(_) => {
                self.squares_tried += 1;
                self.queens_placed += 1;
            }
            Step::Conflict { .. } | Step::Blocked(_) => self.squares_tried += 1,
            Step::Backtrack(_) => {}
        }
    }
}

/// The observer that a command gives to the library. It passes every call on to its `job`.
pub struct Watch<J> {
    pub job: J,
    pub meter: Meter,
    pub statistics: Statistics,
    /// The job's error. An [`Observer`] cannot return one, so it is kept here until the search has stopped.
    failure: Option<anyhow::Error>,
}

impl<J: Job> Watch<J> {
    pub fn new(job: J, progress: When) -> Self {
        Self { job, meter: Meter::new(progress), statistics: Statistics::default(), failure: None }
    }

    /// Calls `search` with this watch as its observer. If the job fails, it returns the job's error.
    pub fn run<T>(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<T, queens::Error>,
    ) -> Result<T> {
        let result = search(self);
        match self.failure.take() {
            Some(failure) => Err(failure),
            None => Ok(result?),
        }
    }

    /// Returns the job's answer. If the job failed, it keeps the error and returns `Break`.
    #[inline]
    fn stop_on_failure(&mut self, answer: Result<Flow>) -> Flow {
        answer.unwrap_or_else(|error| {
            self.failure = Some(error);
            Flow::Break(())
        })
    }
}

impl<J: Job> Observer for Watch<J> {
    #[inline]
    fn solution(&mut self, columns: &[Column]) -> Flow {
        let answer = self.job.solution(columns);
        self.stop_on_failure(answer)
    }

    fn solutions(&mut self, n: usize, solutions: &[Packed]) -> Flow {
        let answer = self.job.solutions(n, solutions);
        self.stop_on_failure(answer)
    }

    #[inline]
    fn step(&mut self, step: Step) -> Flow {
        self.statistics.add(step);
        let answer = self.job.step(step);
        self.stop_on_failure(answer)
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        let answer = self.job.progress(progress);
        match self.job.status() {
            Some(status) => self.meter.update(Progress::default(), || status),
            None => self.meter.update(progress, || "searching".into()),
        }
        self.stop_on_failure(answer)
    }

    fn method(&mut self, method: Method) {
        self.statistics.method = Some(method);
    }
}
