//! Observers that stand between a search and its caller's observer.

use std::ops::ControlFlow;

use crate::board::{Column, Packed, symmetry};
use crate::observer::{Flow, GO_ON, Method, Observer, Progress, Step, unpack};

/// Drops the solutions that are not the
/// least of their class, and then the first so many. A count skips them all.
pub struct Filter<'a, O> {
    pub observer: &'a mut O,
    pub unique: bool,
    pub to_skip: u128,
}

impl<O: Observer> Observer for Filter<'_, O> {
    fn solution(&mut self, columns: &[Column]) -> Flow {
        match self.to_skip {
            _ if self.unique && !symmetry::is_least(columns) => {}
            0 => return self.observer.solution(columns),
            _ => self.to_skip -= 1,
        }
        GO_ON
    }

    fn solutions(&mut self, n: usize, solutions: &[Packed]) -> Flow {
        if self.to_skip > 0 {
            return unpack(n, solutions, |columns| self.solution(columns));
        } else if self.unique {
            return self.observer.solutions(
                n,
                &Vec::from_iter(solutions.iter().copied().filter(|solution| solution.is_least(n))),
            );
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
    pub observer: &'a mut O,
    /// `Break` if the observer stopped the listing before there was one.
    pub solution: Option<ControlFlow<(), Option<Vec<Column>>>>,
}

impl<O: Observer> Observer for First<'_, O> {
    fn solution(&mut self, columns: &[Column]) -> Flow {
        self.solution = Some(ControlFlow::Continue(Some(columns.to_vec())));
        Flow::Break(())
    }

    fn step(&mut self, step: Step) -> Flow {
        self.observer.step(step).map_break(|()| self.solution = Some(ControlFlow::Break(())))
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        self.observer
            .progress(progress)
            .map_break(|()| self.solution = Some(ControlFlow::Break(())))
    }
}
