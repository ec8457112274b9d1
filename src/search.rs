//! The library's main type, [`Search`]. It checks a request, and chooses the method for it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use crate::backend::Backend;
use crate::board::symmetry::Symmetry;
use crate::board::{Column, LineSet, MAX_LINES, Problem};
use crate::count::scheme::shard::{Shard, Tally};
use crate::count::{self, Plan, symmetric};
use crate::error::{Error, stopped, within_limit};
use crate::filter::{Filter, First};
use crate::observer::{CONTINUE, Flow, Method, Observer, Progress};
use crate::planning;
use crate::solver::find::fail_first;
use crate::solver::find::puzzle::{self, Clues};
use crate::solver::find::{self, columns::Columns};
use crate::solver::list::prefix::Prefix;
use crate::solver::list::{self, images, skip};
use crate::solver::random::draw::{Draws, Wanted};
use crate::solver::random::estimate::{self, Estimate};
use crate::solver::textbook::Hook;
use crate::solver::{forward_checking, iterative, min_conflicts, permutations, recursive};

/// No machine has more threads than this. There is a limit because a search's queues grow with the number of threads.
const MAX_THREADS: usize = 1 << 16;

/// How to search. All algorithms that can list give the same solutions in the same order.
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
    /// Generate every permutation, and test its diagonals.
    Permutations,
    /// Strike out the attacked squares of the later rows.
    ForwardChecking,
    /// Move attacked queens. It works only with [`Search::any`], [`Search::draws`] and
    /// [`Search::random`], for n up to 20,000. It gives up after 10,000 + 20n moves. Its steps are all [`Step::Place`](crate::Step::Place).
    MinConflicts,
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
    /// The largest n of [`draws`](Self::draws), and of [`any`](Self::any) on a board with constraints.
    pub const MAX_SEARCHED_N: usize = find::MAX_SEARCHED_N;

    /// A search with the default settings.
    ///
    /// ```
    /// use queens::{Problem, Search};
    ///
    /// let problem = Problem::new(8)?;
    /// assert_eq!(Search::new(&problem).count(&mut ())?, 92);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            algorithm: Algorithm::Auto,
            threads: 1,
            backend: Backend::default(),
            unique: false,
        }
    }

    /// Sets the algorithm of [`list`](Self::list), [`count`](Self::count) and [`any`](Self::any).
    /// Other methods fail with [`Error::Unsupported`] if they cannot use this setting. The same is
    /// true of [`unique`](Self::unique).
    ///
    /// ```
    /// # use queens::{Algorithm, Problem, Search};
    /// let problem = Problem::new(6)?;
    /// let textbook = Search::new(&problem).algorithm(Algorithm::Recursive);
    /// assert_eq!(textbook.count(&mut ())?, 4);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets the maximum number of threads. Results do not depend on it.
    ///
    /// ```
    /// # use queens::{Problem, Search};
    /// let problem = Problem::new(12)?;
    /// let cores = std::thread::available_parallelism().unwrap_or(std::num::NonZero::<usize>::MIN);
    /// assert_eq!(Search::new(&problem).threads(cores).count(&mut ())?, 14_200);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: threads.get().min(MAX_THREADS), ..self }
    }

    /// Sets the instruction set. Results do not depend on it.
    ///
    /// ```
    /// # use queens::{Backend, Problem, Search};
    /// let problem = Problem::new(8)?;
    /// for backend in Backend::available() {
    ///     assert_eq!(Search::new(&problem).backend(backend).count(&mut ())?, 92);
    /// }
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Makes [`list`](Self::list) and [`count`](Self::count) leave out rotations and reflections.
    /// A solution with its rotations and reflections is a *class*, and only the first of each class
    /// in lexicographic order is kept. If the board has given queens or blocked squares, they
    /// fail with [`Error::UniqueNeedsOpenBoard`].
    ///
    /// ```
    /// # use queens::{Problem, Search};
    /// let problem = Problem::new(8)?;
    /// assert_eq!(Search::new(&problem).unique(true).count(&mut ())?, 12);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Gives `observer` every solution, in lexicographic order. The observer may stop it, which is
    /// not an error. On one thread and with the default settings, [`Problem::solutions`] is simpler.
    ///
    /// ```
    /// # use queens::{Column, Flow, Problem, Search};
    /// let mut found = Vec::new();
    /// Search::new(&Problem::new(4)?).list(&mut |columns: &[Column]| {
    ///     found.push(columns.to_vec());
    ///     Flow::Continue(())
    /// })?;
    /// assert_eq!(found, [[1, 3, 0, 2], [2, 0, 3, 1]]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 64, [`Error::NotExhaustive`] for min-conflicts, and
    /// [`Error::UniqueNeedsOpenBoard`].
    pub fn list(&self, observer: &mut impl Observer) -> Result<(), Error> {
        self.list_after(0, observer).map(drop)
    }

    /// The same as [`list`](Self::list), without the first `skip` solutions. Up to
    /// n = 29, [`Algorithm::Auto`] counts those instead of visiting them. Returns how
    /// many were skipped, which is less than `skip` if the board has fewer solutions.
    ///
    /// ```
    /// # use queens::{Column, Flow, Problem, Search};
    /// let mut last = Vec::new();
    /// let skipped = Search::new(&Problem::new(8)?).list_after(91, &mut |columns: &[Column]| {
    ///     last = columns.to_vec();
    ///     Flow::Continue(())
    /// })?;
    /// assert_eq!((skipped, last), (91, vec![7, 3, 0, 2, 5, 1, 6, 4]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`list`](Self::list).
    pub fn list_after(&self, skip: u128, observer: &mut impl Observer) -> Result<u128, Error> {
        self.check_list()?;
        let mut filter = Filter { observer, unique: self.unique, to_skip: skip };
        // It is not an error if the observer stops a listing.
        let _ = self.visit(&mut filter);
        Ok(skip - filter.to_skip)
    }

    /// Returns the error that [`list`](Self::list) would return, without searching. Use it before
    /// work that an error would waste, such as creating a file.
    ///
    /// ```
    /// # use queens::{Error, Problem, Search};
    /// let problem = Problem::new(65)?;
    /// assert_eq!(Search::new(&problem).check_list(), Err(Error::TooLarge { n: 65, limit: 64 }));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`list`](Self::list).
    pub fn check_list(&self) -> Result<(), Error> {
        if self.algorithm == Algorithm::MinConflicts {
            return Err(Error::NotExhaustive);
        }
        self.check_board(MAX_LINES)
    }

    /// Returns the error that [`count`](Self::count) would return, without searching.
    ///
    /// ```
    /// # use queens::{Problem, Search};
    /// assert!(Search::new(&Problem::new(29)?).check_count().is_ok());
    /// assert!(Search::new(&Problem::new(30)?).check_count().is_err());
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`count`](Self::count), except [`Error::Stopped`].
    pub fn check_count(&self) -> Result<(), Error> {
        let needs_colour_split = self.algorithm == Algorithm::Auto && self.problem.is_open();
        if needs_colour_split { self.check_board(count::MAX_N) } else { self.check_list() }
    }

    /// Returns the error that [`count_shard`](Self::count_shard) would return for this problem and
    /// these settings, without searching.
    ///
    /// ```
    /// # use queens::{Error, Problem, Search};
    /// let problem = Problem::new(20)?;
    /// assert_eq!(Search::new(&problem).unique(true).check_shard(), Err(Error::Unsupported));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] or [`Error::Unsupported`].
    pub fn check_shard(&self) -> Result<(), Error> {
        self.refuse_settings()?;
        self.check_board(count::MAX_N)
    }

    /// The number of solutions. [`Observer::solution`] is not called.
    ///
    /// ```
    /// # use queens::{Flow, Observer, Problem, Progress, Search};
    /// struct Percent;
    ///
    /// impl Observer for Percent {
    ///     fn progress(&mut self, progress: Progress) -> Flow {
    ///         if let Some(fraction) = progress.fraction {
    ///             eprint!("\r{:.0}%", 100.0 * fraction);
    ///         }
    ///         Flow::Continue(())
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(&Problem::new(12)?).count(&mut Percent)?, 14_200);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 29, or with constraints or a textbook algorithm past n = 64.
    /// [`Error::NotExhaustive`] for min-conflicts, [`Error::UniqueNeedsOpenBoard`], and
    /// [`Error::Stopped`] if the observer stops it.
    pub fn count(&self, observer: &mut impl Observer) -> Result<u128, Error> {
        self.check_count()?;
        if self.algorithm != Algorithm::Auto {
            self.count_by_listing(observer)
        } else if self.problem.is_open() {
            self.count_open_board(observer)
        } else {
            self.count_with_constraints(observer)
        }
    }

    /// Counts one shard (one part of a count), resuming from `tally`. The subtotals of all shards
    /// add up to the number of solutions. For the number of classes, pass that sum to
    /// [`classes`](Self::classes).
    ///
    /// ```
    /// # use queens::{Problem, Search, Shard, Tally};
    /// let problem = Problem::new(12)?;
    /// let search = Search::new(&problem);
    /// let mut total = 0;
    /// for index in 1..=3 {
    ///     total += search.count_shard(Shard::new(index, 3)?, Tally::default(), &mut ())?.subtotal;
    /// }
    /// assert_eq!(total, 14_200);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 29, [`Error::Unsupported`] for an algorithm or `unique`,
    /// [`Error::ForeignTally`] if `tally` has more units than the shard, and [`Error::Stopped`].
    pub fn count_shard(
        &self,
        shard: Shard,
        tally: Tally,
        observer: &mut impl Observer,
    ) -> Result<Tally, Error> {
        self.check_shard()?;
        observer.method(Method::ColourSplit);
        let plan = Plan::new(self.problem.open_squares(), self.problem.is_open(), self.backend);
        plan.count(shard, tally, self.threads, &mut |progress| observer.progress(progress))
    }

    /// The number of classes under rotation and reflection of an open board that has `total` solutions.
    ///
    /// ```
    /// # use queens::{Problem, Search};
    /// assert_eq!(Search::new(&Problem::new(8)?).classes(92, &mut ())?, 12);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 29, [`Error::UniqueNeedsOpenBoard`], and [`Error::Stopped`].
    /// [`Error::ImpossibleTotal`] catches most wrong totals, but not all.
    pub fn classes(&self, total: u128, observer: &mut impl Observer) -> Result<u128, Error> {
        self.unique(true).check_board(count::MAX_N)?;
        let n = self.problem.n();
        if n == 1 {
            return Ok(total);
        }
        // By Burnside's lemma, the number of classes is the mean, over the eight symmetries, of the
        // number of solutions that the symmetry leaves unchanged ("fixes"). The identity fixes all
        // solutions, a reflection fixes none, and the two quarter turns fix the same ones.
        let progress = |fraction| observer.progress(Progress::at(fraction));
        let quarter = stopped(symmetric::fixed_by(Symmetry::QuarterTurn, n, 1, |_| CONTINUE))?;
        let half = stopped(symmetric::fixed_by(Symmetry::HalfTurn, n, self.threads, progress))?;
        match total.checked_add(half + 2 * quarter) {
            Some(fixed) if fixed % 8 == 0 => Ok(fixed / 8),
            _ => Err(Error::ImpossibleTotal { n, total }),
        }
    }

    /// Estimates the number of solutions of an open board, by random swaps of queens.
    /// `swaps` is about how many to try.
    /// Threads do not change the result.
    ///
    /// A sensible number of swaps is 450,000,000 for any n. That takes about five seconds on one
    /// thread, and the interval is then within 2% of the estimate at n = 30, 6% at n = 100, and a factor
    /// of 1.6 at n = 1,000. Four times as many swaps make it half as wide. With fewer than 100,000n
    /// swaps, the interval is not reliable.
    ///
    /// ```
    /// # use queens::{Problem, Search};
    /// let estimate = Search::new(&Problem::new(20)?).estimate(1, 2_000_000, &mut ())?;
    /// let solutions = 10_f64.powf(estimate.log10);
    /// assert!((3e10..5e10).contains(&solutions));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 1,000, [`Error::EstimateNeedsOpenBoard`], [`Error::Unsupported`]
    /// for an algorithm or `unique`, and [`Error::Stopped`].
    pub fn estimate(
        &self,
        seed: u64,
        swaps: u64,
        observer: &mut impl Observer,
    ) -> Result<Estimate, Error> {
        let n = self.problem.n();
        self.refuse_settings()?;
        within_limit(n, Estimate::MAX_N)?;
        if !self.problem.is_open() {
            return Err(Error::EstimateNeedsOpenBoard);
        }
        // A smaller board has one solution or none, so it is counted exactly.
        if n < 4 {
            let total = Self::new(self.problem).count(observer)?;
            return Ok(Estimate::around((total as f64).log10(), 0.0));
        }
        observer.method(Method::Annealing);
        let progress = &mut |fraction| observer.progress(Progress::at(fraction));
        stopped(estimate::estimate(self.problem, seed, swaps, self.threads, progress))
    }

    /// One solution, as its columns row by row, or `None` if it is proved that there is none. It is the same
    /// each time, but may change between releases.
    ///
    /// For an open board it comes from a formula, in constant memory. A textbook algorithm returns
    /// the first solution that it finds.
    ///
    /// ```
    /// # use queens::{Problem, Search};
    /// let problem = Problem::new(1000)?;
    /// let columns = Search::new(&problem).any(&mut ())?.expect("only n = 2 and 3 have none");
    /// assert!(problem.is_solution(&columns.collect::<Vec<_>>()));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With constraints, [`Error::TooLarge`] past n = 100,000,000, [`Error::OutOfMemory`], or
    /// [`Error::Undecided`] if more than 2,000 rows are free and the search gives up. With a textbook
    /// algorithm or `unique`, those of [`list`](Self::list). With min-conflicts, those of
    /// [`draws`](Self::draws). [`Error::Stopped`] if the observer stops it.
    pub fn any<O: Observer>(
        &self,
        observer: &mut O,
    ) -> Result<Option<impl ExactSizeIterator<Item = Column> + Clone + use<O>>, Error> {
        let columns = if self.algorithm == Algorithm::MinConflicts {
            self.prepare_draws(0, observer)?.draw(observer)?.map(Columns::stored)
        } else if self.algorithm != Algorithm::Auto || self.unique {
            // The first solution is the least of its class too.
            let mut first = First::new(observer);
            self.list(&mut first)?;
            first.result()?.map(Columns::stored)
        } else {
            find::any(self.problem, self.backend, observer)?
        };
        Ok(columns.map(Columns::by_row))
    }

    /// Independent random solutions, which may repeat, for n up to 100,000,000.
    ///
    /// If the board has few enough solutions to list, each has exactly the same chance. Otherwise,
    /// up to n = 10,000, each has nearly the same chance; that is tested, but not proved. On larger
    /// boards, and with [`Algorithm::MinConflicts`], some solutions are more likely than others.
    ///
    /// The draws depend on the problem, the algorithm and the `seed` alone, but may change
    /// between releases.
    ///
    /// ```
    /// use queens::{Problem, Search};
    ///
    /// let problem = Problem::new(30)?;
    /// for columns in Search::new(&problem).draws(1850)?.take(3) {
    ///     assert!(problem.is_solution(&columns?));
    /// }
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// This call fails with [`Error::TooLarge`] or [`Error::OutOfMemory`] for too large an n, and with
    /// [`Error::Unsupported`] for `unique` or a textbook algorithm other than min-conflicts. If the
    /// solutions cannot be given nearly the same chance, this call or a draw fails within seconds with
    /// [`Error::NoFairDraw`]. A search for a solution can fail with
    /// [`Error::Undecided`], and min-conflicts with [`Error::OutOfMoves`].
    pub fn draws(&self, seed: u64) -> Result<Draws<'a>, Error> {
        self.prepare_draws(seed, &mut ())
    }

    /// Gives `observer` the same solutions as [`draws`](Self::draws), and reports progress to it.
    ///
    /// **It returns only when the observer stops it**, or if there is no solution. So with
    /// `&mut ()`, which never stops a search, it runs for ever.
    ///
    /// ```
    /// use queens::{Column, Flow, Problem, Search};
    ///
    /// let problem = Problem::new(30)?;
    /// Search::new(&problem).random(1850, &mut |columns: &[Column]| {
    ///     assert!(problem.is_solution(columns));
    ///     Flow::Break(())
    /// })?;
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`draws`](Self::draws). It is not an error if the observer stops it.
    pub fn random(&self, seed: u64, observer: &mut impl Observer) -> Result<(), Error> {
        match self.draw_until_stopped(seed, observer) {
            Err(Error::Stopped) => Ok(()),
            result => result,
        }
    }

    /// Returns this problem with `clues` added, so that it has exactly one solution. Every added clue
    /// is needed for that. Returns `None` if the problem has no solution. The same seed gives the same
    /// puzzle, but that may change between releases.
    ///
    /// ```
    /// # use queens::{Clues, Problem, Search};
    /// let open = Problem::new(8)?;
    /// let puzzle = Search::new(&open).puzzle(Clues::Queens, 1, &mut ())?.expect("n = 8 has solutions");
    /// assert_eq!(puzzle.count()?, 1);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 64 for queens, and past n = 32 for blocks. [`Error::Unsupported`] for
    /// an algorithm or `unique`, [`Error::NoFairDraw`] as for [`draws`](Self::draws), and [`Error::Stopped`].
    pub fn puzzle(
        &self,
        clues: Clues,
        seed: u64,
        observer: &mut impl Observer,
    ) -> Result<Option<Problem>, Error> {
        let problem = self.problem;
        self.refuse_settings()?;
        within_limit(problem.n(), clues.max_n())?;
        let mut draws = Draws::new(problem, Wanted::One, seed, self.backend, observer)?;
        let Some(solution) = draws.draw(observer)? else {
            return Ok(None);
        };
        let rng = &mut draws.into_rng();
        let report_progress = &mut |_| observer.progress(Progress::default());
        let added = stopped(puzzle::clues(
            &problem.open_squares(),
            &solution,
            clues,
            rng,
            self.backend,
            report_progress,
        ))?;
        let mut queens = problem.queens().to_vec();
        let mut blocked = problem.blocked().to_vec();
        match clues {
            Clues::Queens => queens.extend(added),
            Clues::Blocks => blocked.extend(added),
        }
        Problem::with_constraints(problem.n(), queens, blocked).map(Some)
    }

    /// Counts with a textbook algorithm: it skips every solution, and returns how many it skipped.
    fn count_by_listing(&self, observer: &mut impl Observer) -> Result<u128, Error> {
        let mut filter = Filter { observer, unique: self.unique, to_skip: u128::MAX };
        stopped(self.visit(&mut filter))?;
        Ok(u128::MAX - filter.to_skip)
    }

    fn count_open_board(&self, observer: &mut impl Observer) -> Result<u128, Error> {
        observer.method(Method::ColourSplit);
        let is_symmetric = true;
        let plan = Plan::new(self.problem.open_squares(), is_symmetric, self.backend);
        let total = plan.total(self.threads, &mut |progress| observer.progress(progress))?;
        if self.unique { self.classes(total, observer) } else { Ok(total) }
    }

    /// Counts with the colour split or with the constraint search, whichever looks faster.
    fn count_with_constraints(&self, observer: &mut impl Observer) -> Result<u128, Error> {
        if let Some(plan) = planning::for_constraints(self.problem, self.backend) {
            observer.method(Method::ColourSplit);
            return plan.total(self.threads, &mut |progress| observer.progress(progress));
        }
        observer.method(Method::ConstraintSearch);
        if !find::rooks_fit(self.problem) {
            return Ok(0);
        }
        let open = self.problem.open_squares();
        let progress = &mut |fraction| observer.progress(Progress::at(fraction));
        stopped(fail_first::count(&open, self.threads, self.backend, progress))
    }

    fn draw_until_stopped(&self, seed: u64, observer: &mut impl Observer) -> Result<(), Error> {
        let mut draws = self.prepare_draws(seed, observer)?;
        while let Some(solution) = draws.draw(observer)? {
            stopped(observer.solution(&solution))?;
            stopped(observer.progress(Progress::default()))?;
        }
        Ok(())
    }

    fn prepare_draws(&self, seed: u64, observer: &mut impl Observer) -> Result<Draws<'a>, Error> {
        if self.algorithm == Algorithm::MinConflicts {
            if self.unique {
                return Err(Error::Unsupported);
            }
            within_limit(self.problem.n(), min_conflicts::MAX_N)?;
            return Draws::by_min_conflicts(self.problem, seed, self.backend);
        }
        self.refuse_settings()?;
        Draws::new(self.problem, Wanted::Many, seed, self.backend, observer)
    }

    /// Refuses `unique` on a board with constraints, and an n above `limit`.
    fn check_board(&self, limit: usize) -> Result<(), Error> {
        if self.unique && !self.problem.is_open() {
            return Err(Error::UniqueNeedsOpenBoard);
        }
        within_limit(self.problem.n(), limit)
    }

    /// Refuses `algorithm` and `unique`, for the requests that can use neither.
    fn refuse_settings(&self) -> Result<(), Error> {
        if self.unique || self.algorithm != Algorithm::Auto {
            Err(Error::Unsupported)
        } else {
            Ok(())
        }
    }

    /// Lists every solution into `filter`, with the chosen algorithm.
    fn visit(&self, filter: &mut Filter<impl Observer>) -> Flow {
        let n = self.problem.n();
        match self.algorithm {
            Algorithm::Auto => self.visit_fast(filter),
            Algorithm::Iterative => iterative::solve(n, &mut self.start_textbook(filter)),
            Algorithm::Recursive => recursive::solve(n, &mut self.start_textbook(filter)),
            Algorithm::Permutations => permutations::solve(n, &mut self.start_textbook(filter)),
            Algorithm::ForwardChecking => {
                let open = self.problem.open_squares();
                forward_checking::solve(&open, &mut self.start_textbook(filter))
            }
            // It cannot list, and `check_list` has refused it.
            Algorithm::MinConflicts => Flow::Break(()),
        }
    }

    /// Tells `observer` that a textbook algorithm starts, and returns the hook for that algorithm.
    fn start_textbook<'b, O: Observer>(&'b self, observer: &'b mut O) -> Hook<'b, O> {
        observer.method(Method::Textbook);
        Hook::new(self.problem, observer)
    }

    /// The same as [`Self::visit`], for [`Algorithm::Auto`].
    fn visit_fast(&self, filter: &mut Filter<impl Observer>) -> Flow {
        let n = self.problem.n();
        filter.method(Method::VectorSearch);
        if !find::rooks_fit(self.problem) {
            return CONTINUE;
        }

        if self.unique {
            return list::list(n, images::starts(n), self.threads, self.backend, filter);
        }
        if self.problem.is_open() && filter.to_skip == 0 && images::SIZES.contains(&n) {
            return images::list(n, self.threads, self.backend, filter);
        }
        let mut waiting = vec![Prefix::empty(self.problem.open_squares())];
        if n <= count::MAX_N {
            self.skip_by_counting(&mut waiting, filter)?;
        }
        list::list(n, waiting, self.threads, self.backend, filter)
    }

    /// Does as much of the filter's skip as is quicker to count than to list.
    fn skip_by_counting(
        &self,
        waiting: &mut Vec<Prefix>,
        filter: &mut Filter<impl Observer>,
    ) -> Flow {
        let skip = filter.to_skip;
        let count = &mut |open: &[LineSet], to_skip| {
            let Some(plan) = planning::instead_of_listing(open, to_skip, self.backend) else {
                return ControlFlow::Continue(None);
            };
            match plan.total(self.threads, &mut |_| filter.progress(Progress::default())) {
                Ok(total) => ControlFlow::Continue(Some(total)),
                Err(_) => ControlFlow::Break(()),
            }
        };
        let skipped = skip::branches(waiting, skip, count)?;
        filter.to_skip -= skipped;
        CONTINUE
    }
}
