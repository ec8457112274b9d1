//! The library's front door: checks a request, and picks the method for it.

use std::num::NonZeroUsize;

use crate::board::symmetry::{self, Symmetry};
use crate::count::{self, Plan};
use crate::error::{stopped, within_limit};
use crate::observer::GO_ON;
use crate::solver::rng::Rng;
use crate::solver::textbook::Hook;
use crate::solver::{
    self, construction, fail_first, iterative, listing, one, recursive, symmetric,
};
use crate::{Backend, Column, Error, Flow, Observer, Problem, Progress, Shard, Step, Tally};

/// How to list or count. All give the same solutions in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest method for the request.
    #[default]
    Auto,
    /// The textbook loop over an array `A[i]`.
    Iterative,
    /// The textbook recursion `check(k)`.
    Recursive,
}

/// A problem, with the settings for solving it. By default it uses
/// [`Algorithm::Auto`], one thread and the fastest back end.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    problem: &'a Problem,
    algorithm: Algorithm,
    threads: usize,
    backend: Backend,
    unique: bool,
}

impl<'a> Search<'a> {
    /// A search with the default settings.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            algorithm: Algorithm::Auto,
            threads: 1,
            backend: Backend::default(),
            unique: false,
        }
    }

    /// Sets the algorithm of [`list`](Self::list) and [`count`](Self::count).
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the most threads to use. Results do not depend on it.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: threads.get().min(1 << 16),
            ..self
        }
    }

    /// Sets the instruction set. Results do not depend on it.
    #[must_use]
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Makes [`list`](Self::list) and [`count`](Self::count) take only the
    /// lexicographically least solution of each class under rotation and
    /// reflection. The board must be open.
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Hands `observer` every solution, in lexicographic order, for n up to 64.
    /// The observer may stop it, which is no error.
    pub fn list(&self, observer: &mut impl Observer) -> Result<(), Error> {
        self.check_list()?;
        let _ = self.visit(&mut Sieve {
            observer,
            unique: self.unique,
            counted: None,
        });
        Ok(())
    }

    /// Whether [`list`](Self::list) takes this problem, without listing.
    pub fn check_list(&self) -> Result<(), Error> {
        self.check(solver::MAX_N, "listing")
    }

    /// The number of solutions, for n up to 29; with constraints or a textbook
    /// algorithm, up to 64. [`Observer::solution`] is not called.
    pub fn count(&self, observer: &mut impl Observer) -> Result<u128, Error> {
        if self.algorithm == Algorithm::Auto && self.problem.is_open() {
            let total = self
                .count_shard(Shard::WHOLE, Tally::default(), observer)?
                .subtotal;
            return if self.unique {
                self.classes(total, observer)
            } else {
                Ok(total)
            };
        }
        self.check(solver::MAX_N, "this kind of count")?;
        if self.algorithm != Algorithm::Auto {
            let mut sieve = Sieve {
                observer,
                unique: self.unique,
                counted: Some(0),
            };
            stopped(self.visit(&mut sieve))?;
            return Ok(sieve.counted.unwrap_or(0));
        }
        if let Some(plan) = self.plan_if_faster() {
            return Ok(plan
                .count(
                    Shard::WHOLE,
                    Tally::default(),
                    self.threads,
                    self.backend,
                    observer,
                )?
                .subtotal);
        }
        if !one::rooks_fit(self.problem) {
            return Ok(0);
        }
        let progress = |fraction| observer.progress(Progress::at(fraction));
        stopped(fail_first::count(
            &self.problem.open_squares(),
            self.threads,
            self.backend,
            progress,
        ))
    }

    /// The name of the method that [`count`](Self::count) picks under
    /// [`Algorithm::Auto`]. It is for people, and may change.
    pub fn count_method(&self) -> &'static str {
        let split = self.problem.is_open() || self.plan_if_faster().is_some();
        if split {
            "colour split"
        } else {
            "constraint search"
        }
    }

    /// Counts one shard with the colour split, for n up to 29, going on from
    /// `tally`. The subtotals of all shards add up to the number of solutions.
    pub fn count_shard(
        &self,
        shard: Shard,
        tally: Tally,
        observer: &mut impl Observer,
    ) -> Result<Tally, Error> {
        self.check_shard()?;
        Plan::new(self.problem).count(shard, tally, self.threads, self.backend, observer)
    }

    /// Whether [`count_shard`](Self::count_shard) takes this problem, without counting.
    pub fn check_shard(&self) -> Result<(), Error> {
        self.check(count::MAX_N, "counting by the colour split")
    }

    /// The number of classes under rotation and reflection of an open board
    /// that has `total` solutions, for n up to 29.
    pub fn classes(&self, total: u128, observer: &mut impl Observer) -> Result<u128, Error> {
        self.unique(true).check(count::MAX_N, "counting classes")?;
        let n = self.problem.n();
        if n == 1 {
            return Ok(total);
        }
        // No reflection fixes a solution, and the two quarter turns fix the same ones.
        let progress = |fraction| observer.progress(Progress::at(fraction));
        let quarter = stopped(symmetric::fixed_by(Symmetry::QUARTER_TURN, n, 1, |_| GO_ON))?;
        let half = stopped(symmetric::fixed_by(
            Symmetry::HALF_TURN,
            n,
            self.threads,
            progress,
        ))?;
        let fixed = total
            .checked_add(half + 2 * quarter)
            .filter(|fixed| fixed % 8 == 0);
        fixed
            .map(|fixed| fixed / 8)
            .ok_or(Error::ImpossibleTotal { n, total })
    }

    /// One solution, as its columns row by row, or `None` if there is provably
    /// none. It is the same each time, but may change between releases.
    ///
    /// An open board's comes from a formula, in constant memory. With
    /// constraints, n may be up to 100,000,000.
    pub fn any<O: Observer>(
        &self,
        observer: &mut O,
    ) -> Result<Option<impl ExactSizeIterator<Item = Column> + use<O>>, Error> {
        let n = self.problem.n();
        let mut searched = Vec::new();
        if n <= 3 || !self.problem.is_open() {
            let pulse = &mut |_| observer.progress(Progress::default());
            match one::find(self.problem, &mut Rng::new(0), false, self.backend, pulse)? {
                Some(solution) => searched = solution,
                None => return Ok(None),
            }
        }
        Ok(Some((0..n).map(move |row| {
            searched
                .get(row)
                .copied()
                .unwrap_or_else(|| construction::column(n, row))
        })))
    }

    /// Hands `observer` independent random solutions until it stops, for n up to
    /// 100,000,000. If there is provably no solution, it returns without any.
    ///
    /// The draws are not uniform. They depend on the problem and the seed
    /// alone, but may change between releases.
    pub fn random(&self, seed: u64, observer: &mut impl Observer) -> Result<(), Error> {
        let mut rng = Rng::new(seed);
        loop {
            let pulse = &mut |_| observer.progress(Progress::default());
            match one::find(self.problem, &mut rng, true, self.backend, pulse) {
                Ok(Some(solution))
                    if observer.solution(&solution).is_continue()
                        && observer.progress(Progress::default()).is_continue() => {}
                Ok(_) | Err(Error::Stopped) => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }

    fn check(&self, limit: usize, task: &'static str) -> Result<(), Error> {
        if self.unique && !self.problem.is_open() {
            return Err(Error::UniqueNeedsOpenBoard);
        }
        within_limit(self.problem.n(), limit, task)
    }

    fn visit(&self, observer: &mut impl Observer) -> Flow {
        let (problem, n) = (self.problem, self.problem.n());
        match self.algorithm {
            Algorithm::Iterative => iterative::solve(n, &mut Hook::new(problem, observer)),
            Algorithm::Recursive => recursive::solve(n, &mut Hook::new(problem, observer)),
            Algorithm::Auto if !one::rooks_fit(problem) => GO_ON,
            Algorithm::Auto => {
                let mut open = problem.open_squares();
                if self.unique {
                    // The mirror image of a solution that starts further right is less.
                    open[0] = crate::board::all_lines(n.div_ceil(2));
                }
                listing::list(open, self.threads, self.backend, observer)
            }
        }
    }

    /// The colour split's plan for a constrained board, if it looks faster than
    /// the constraint search.
    fn plan_if_faster(&self) -> Option<Plan> {
        const NANOSECONDS_A_NODE: f64 = 20.0;
        let n = self.problem.n();
        if n > count::MAX_N {
            return None;
        }
        let search =
            NANOSECONDS_A_NODE * fail_first::tree_size(&self.problem.open_squares(), self.backend);
        // Merely planning the split takes about a nanosecond for each set of rows.
        (search > f64::from(1 << n))
            .then(|| Plan::new(self.problem))
            .filter(|plan| plan.effort() < search)
    }
}

/// Stands between a search and its observer, to drop solutions that are not the
/// least of their class, and to count solutions instead of passing them on.
struct Sieve<'a, O> {
    observer: &'a mut O,
    unique: bool,
    counted: Option<u128>,
}

impl<O: Observer> Observer for Sieve<'_, O> {
    fn solution(&mut self, columns: &[Column]) -> Flow {
        match &mut self.counted {
            _ if self.unique && !symmetry::is_least(columns) => {}
            Some(count) => *count += 1,
            None => return self.observer.solution(columns),
        }
        GO_ON
    }

    fn step(&mut self, step: Step) -> Flow {
        self.observer.step(step)
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        self.observer.progress(progress)
    }
}
