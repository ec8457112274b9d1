//! The command's observer. A [`Monitor`] shows progress and keeps statistics, and a
//! [`Job`] does what one kind of request needs: printing, saving or giving up.

use anyhow::Result;
use queens::{Column, Flow, Method, Observer, Progress, Step};

use crate::progress::Meter;
use crate::terminal::When;

pub const GO_ON: Flow = Flow::Continue(());

pub fn stop_if(condition: bool) -> Flow {
    if condition { Flow::Break(()) } else { GO_ON }
}

/// An observer that can fail.
pub trait Job {
    fn solution(&mut self, _: &[Column]) -> Result<Flow> {
        Ok(GO_ON)
    }

    fn progress(&mut self, _: Progress) -> Result<Flow> {
        Ok(GO_ON)
    }

    /// Words to show instead of the search's share done, for a job that may stop it early.
    fn status(&self) -> Option<String> {
        None
    }
}

impl Job for () {}

#[derive(Clone, Copy, Default)]
pub struct Statistics {
    pub method: Option<Method>,
    pub squares_tried: u64,
    pub queens_placed: u64,
}

pub struct Monitor {
    pub meter: Meter,
    pub statistics: Statistics,
}

impl Monitor {
    pub fn new(progress: When) -> Self {
        Self { meter: Meter::new(progress), statistics: Statistics::default() }
    }

    /// Runs `search` for `job`. If the job fails, that is the error.
    pub fn watch<'a, J: Job, T>(
        &'a mut self,
        job: &'a mut J,
        search: impl FnOnce(&mut Watcher<'a, J>) -> Result<T, queens::Error>,
    ) -> Result<T> {
        let mut watcher = Watcher { monitor: self, job, failure: None };
        let result = search(&mut watcher);
        watcher.failure.map_or(result.map_err(Into::into), Err)
    }
}

pub struct Watcher<'a, J> {
    monitor: &'a mut Monitor,
    job: &'a mut J,
    failure: Option<anyhow::Error>,
}

impl<J> Watcher<'_, J> {
    #[inline]
    fn heed(&mut self, answer: Result<Flow>) -> Flow {
        answer.unwrap_or_else(|error| {
            self.failure = Some(error);
            Flow::Break(())
        })
    }
}

impl<J: Job> Observer for Watcher<'_, J> {
    #[inline]
    fn solution(&mut self, columns: &[Column]) -> Flow {
        let answer = self.job.solution(columns);
        self.heed(answer)
    }

    #[inline]
    fn step(&mut self, step: Step) -> Flow {
        let statistics = &mut self.monitor.statistics;
        statistics.squares_tried += u64::from(!matches!(step, Step::Backtrack(_)));
        statistics.queens_placed += u64::from(matches!(step, Step::Place(_)));
        GO_ON
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        let answer = self.job.progress(progress);
        match self.job.status() {
            Some(status) => self.monitor.meter.update(Progress::default(), || status),
            None => self.monitor.meter.update(progress, || "searching".into()),
        }
        self.heed(answer)
    }

    fn method(&mut self, method: Method) {
        self.monitor.statistics.method = Some(method);
    }
}
