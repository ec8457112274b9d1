//! Limits the work of a search. Work is counted and never timed, so that a seed
//! gives the same result on a slow machine as on a fast one.

use std::ops::ControlFlow;

use crate::error::{Error, stopped};
use crate::observer::{CONTINUE, Flow, Method, Observer, Progress, ProgressCallback};

/// An amount of work. One unit takes about a nanosecond on an ordinary CPU.
pub type Work = u64;

pub const MILLISECOND: Work = 1_000_000;

/// The least work between two calls of [`Observer::progress`].
const WORK_PER_REPORT: Work = MILLISECOND / 10;

/// The work that a search may still do, and the observer that is told of its progress.
///
/// Only random draws have a limit, so the error for passing it is [`Error::NoFairDraw`].
pub struct Budget<'a> {
    spent: Work,
    limit: Work,
    spent_at_last_report: Work,
    observer: &'a mut dyn Observer,
}

impl<'a> Budget<'a> {
    pub fn new(limit: Work, observer: &'a mut dyn Observer) -> Self {
        Self { spent: 0, limit, spent_at_last_report: 0, observer }
    }

    pub fn unlimited(observer: &'a mut dyn Observer) -> Self {
        Self::new(Work::MAX, observer)
    }

    pub fn left(&self) -> Work {
        self.limit.saturating_sub(self.spent)
    }

    /// Tells the observer which method is at work.
    pub fn report_method(&mut self, method: Method) {
        self.observer.method(method);
    }

    /// Counts `work` as done. Fails if that passes the limit, or if the observer stops the search.
    pub fn spend(&mut self, work: Work) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(work);
        if self.spent - self.spent_at_last_report >= WORK_PER_REPORT {
            self.spent_at_last_report = self.spent;
            stopped(self.observer.progress(Progress::default()))?;
        }
        if self.spent > self.limit { Err(Error::NoFairDraw) } else { Ok(()) }
    }

    /// Runs `search`, and spends `work_per_call` each time that it calls its progress callback.
    /// The callback stops the search when [`spend`](Self::spend) fails.
    pub fn run<T>(
        &mut self,
        work_per_call: Work,
        search: impl FnOnce(ProgressCallback) -> ControlFlow<(), T>,
    ) -> Result<T, Error> {
        let mut failure = Error::Stopped;
        let result = search(&mut |_| match self.spend(work_per_call) {
            Ok(()) => CONTINUE,
            Err(error) => {
                failure = error;
                Flow::Break(())
            }
        });
        result.continue_value().ok_or(failure)
    }

    /// Runs `task` with at most `work` of this budget. Returns `None` if that was too little.
    /// It is an error only if the whole budget is used up.
    pub fn attempt<T>(
        &mut self,
        work: Work,
        task: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let whole_limit = self.limit;
        self.limit = whole_limit.min(self.spent.saturating_add(work));
        let result = task(self);
        self.limit = whole_limit;
        match result {
            Err(Error::NoFairDraw) if self.left() > 0 => Ok(None),
            result => result.map(Some),
        }
    }
}
