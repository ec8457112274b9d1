//! Observers that stand between a search and its caller's observer.

use crate::board::{Column, Packed, symmetry};
use crate::error::Error;
use crate::observer::{CONTINUE, Flow, Method, Observer, Progress, Step, unpack};

/// Drops the solutions that are not the
/// least of their class, and then the first so many. A count skips them all.
pub struct Filter<'a, O> {
    pub observer: &'a mut O,
    pub unique: bool,
    pub to_skip: u128,
}

impl<O: Observer> Observer for Filter<'_, O> {
    fn solution(&mut self, columns: &[Column]) -> Flow {
        if self.unique && !symmetry::is_least(columns) {
            return CONTINUE;
        }
        if self.to_skip > 0 {
            self.to_skip -= 1;
            return CONTINUE;
        }
        self.observer.solution(columns)
    }

    fn solutions(&mut self, n: usize, solutions: &[Packed]) -> Flow {
        if self.to_skip > 0 {
            return unpack(n, solutions, |columns| self.solution(columns));
        }
        if self.unique {
            let least = solutions.iter().copied().filter(|solution| solution.is_least(n));
            return self.observer.solutions(n, &least.collect::<Vec<_>>());
        }
        self.observer.solutions(n, solutions)
    }

    fn step(&mut self, step: Step) -> Flow {
        self.observer.step(step)
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        self.observer.progress(progress)
    }

    fn method(&mut self, method: Method) {
        self.observer.method(method);
    }
}

/// Keeps the first solution of a listing.
pub struct First<'a, O> {
    observer: &'a mut O,
    result: Result<Option<Vec<Column>>, Error>,
}

impl<'a, O> First<'a, O> {
    pub fn new(observer: &'a mut O) -> Self {
        Self { observer, result: Ok(None) }
    }

    /// The solution, if there was one. Fails if the observer stopped the listing before that was known.
    pub fn result(self) -> Result<Option<Vec<Column>>, Error> {
        self.result
    }

    fn note_stop(&mut self, flow: Flow) -> Flow {
        if flow.is_break() {
            self.result = Err(Error::Stopped);
        }
        flow
    }
}

impl<O: Observer> Observer for First<'_, O> {
    fn solution(&mut self, columns: &[Column]) -> Flow {
        self.result = Ok(Some(columns.to_vec()));
        Flow::Break(())
    }

    fn step(&mut self, step: Step) -> Flow {
        let flow = self.observer.step(step);
        self.note_stop(flow)
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        let flow = self.observer.progress(progress);
        self.note_stop(flow)
    }

    fn method(&mut self, method: Method) {
        self.observer.method(method);
    }
}
