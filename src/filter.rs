//! Observers that wrap the caller's observer, and pass on only some of the solutions.

use crate::board::{Column, Packed, symmetry};
use crate::error::Error;
use crate::observer::{CONTINUE, Flow, Method, Observer, Progress, Step, unpack};

/// Applies `unique` and then a skip to a listing. Steps and progress are passed on unchanged.
pub struct Filter<'a, O> {
    pub observer: &'a mut O,
    /// Whether to drop each solution that has a rotation or reflection earlier in the list.
    pub unique: bool,
    /// How many more solutions to drop. Those that `unique` drops are not counted here.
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
            let unique: Vec<_> =
                solutions.iter().copied().filter(|solution| solution.is_least(n)).collect();
            return self.observer.solutions(n, &unique);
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

/// Keeps the first solution of a listing, and then stops the listing.
pub struct First<'a, O> {
    observer: &'a mut O,
    result: Result<Option<Vec<Column>>, Error>,
}

impl<'a, O> First<'a, O> {
    pub fn new(observer: &'a mut O) -> Self {
        Self { observer, result: Ok(None) }
    }

    /// Returns the first solution, or `None` if there is none. Fails if the caller's observer stopped the listing.
    pub fn result(self) -> Result<Option<Vec<Column>>, Error> {
        self.result
    }

    /// Returns `flow`, the answer of the caller's observer, and remembers if it was to stop.
    fn remember_stop(&mut self, flow: Flow) -> Flow {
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
        self.remember_stop(flow)
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        let flow = self.observer.progress(progress);
        self.remember_stop(flow)
    }

    fn method(&mut self, method: Method) {
        self.observer.method(method);
    }
}
