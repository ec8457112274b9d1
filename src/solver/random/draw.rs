//! Random solutions: from the list of all solutions, or from a [`Walk`] of random swaps.
//!
//! A draw from a list is exactly uniform, but only some boards have a short list. A walk is nearly
//! uniform if it reaches all solutions, so it must first pass a [`Trial`]. The two take turns, with
//! more work in each round, until one is ready. If neither is ready after the last round, the board
//! is refused.

use std::fmt;
use std::iter::FusedIterator;

use super::chain;
use super::exhaustive::{Exhaustive, List};
use super::trial::Trial;
use super::walk::Walk;
use crate::backend::Backend;
use crate::board::{Column, Problem};
use crate::error::Error;
use crate::observer::{Method, Observer};
use crate::rng::Rng;
use crate::solver::budget::{Budget, MILLISECOND, Work};
use crate::solver::find::Finder;
use crate::solver::min_conflicts;

/// The work for each trial of a walk, round by round. Most boards need only the first round.
const ROUNDS: [Work; 3] = [24 * MILLISECOND, 150 * MILLISECOND, 900 * MILLISECOND];

/// A trial of a large open board needs up to this much work for each row, in any round.
const TRIAL_WORK_PER_ROW: Work = 60_000;

/// In each round, the list and the search for starts each get the work of this many trials.
const TRIALS_PER_SEARCH: Work = 2;

/// The most work for all rounds, and for one draw of a walk. Together they keep a refusal under ten seconds.
const MOST_WORK_TO_PREPARE: Work = 6000 * MILLISECOND;
const MOST_WORK_PER_DRAW: Work = 2500 * MILLISECOND;

/// The work for the list on a board that is too large for a walk.
const ONLY_LIST_WORK: Work = 2000 * MILLISECOND;

/// How many *starts* a trial needs: solutions found by search, which show the queens that can move.
const STARTS: usize = 6;

/// How many draws are expected. A list costs more than one draw of a walk, and then each draw is free.
#[derive(Clone, Copy)]
pub enum Wanted {
    One,
    Many,
}

impl Wanted {
    /// The work for the list in the first round. For many draws, it is enough for the open 12 × 12 board.
    fn first_list_work(self) -> Work {
        match self {
            Self::One => MILLISECOND,
            Self::Many => 48 * MILLISECOND,
        }
    }
}

/// Where the draws come from.
enum Source {
    List(List),
    Walk {
        walk: Walk,
        steps_per_draw: u64,
    },
    /// What a shuffled search finds, on a board too large for a walk. These draws are not uniform.
    Search,
    /// What min-conflicts finds. These draws are not uniform either.
    MinConflicts,
}

/// Independent random solutions, from [`Search::draws`](crate::Search::draws).
///
/// It is empty if the problem has no solution, and ends after an error. Otherwise it never
/// ends, so [`take`](Iterator::take) as many as you need.
#[must_use = "nothing is drawn until the iterator is used"]
pub struct Draws<'a> {
    finder: Finder<'a>,
    source: Source,
    rng: Rng,
    has_ended: bool,
}

impl<'a> Draws<'a> {
    /// Draws from a list or a walk. Past [`chain::MAX_N`] there is no walk, and a search takes its place.
    pub(crate) fn new(
        problem: &'a Problem,
        wanted: Wanted,
        seed: u64,
        backend: Backend,
        observer: &mut dyn Observer,
    ) -> Result<Self, Error> {
        let finder = Finder::new(problem, backend)?;
        let mut rng = Rng::new(seed);
        let budget = &mut Budget::new(MOST_WORK_TO_PREPARE, observer);
        let source = if problem.n() <= chain::MAX_N {
            list_or_walk(&finder, wanted, &mut rng, budget)?
        } else {
            let list = try_list(&mut Exhaustive::new(&finder), ONLY_LIST_WORK, budget)?;
            list.map_or(Source::Search, Source::List)
        };
        Ok(Self { finder, source, rng, has_ended: false })
    }

    pub(crate) fn by_min_conflicts(
        problem: &'a Problem,
        seed: u64,
        backend: Backend,
    ) -> Result<Self, Error> {
        let finder = Finder::new(problem, backend)?;
        Ok(Self { finder, source: Source::MinConflicts, rng: Rng::new(seed), has_ended: false })
    }

    /// The next draw, or `None` if there is no solution.
    pub(crate) fn draw(
        &mut self,
        observer: &mut impl Observer,
    ) -> Result<Option<Vec<Column>>, Error> {
        let Self { finder, source, rng, .. } = self;
        let remainder = &finder.remainder;
        match source {
            Source::List(list) => {
                observer.method(Method::UniformDraw);
                if list.is_empty() {
                    return Ok(None);
                }
                let ranks = &list[rng.below(list.len())];
                Ok(Some(remainder.solution_by_rank(ranks.iter().map(|&rank| rank.into()))))
            }
            Source::Walk { walk, steps_per_draw } => {
                observer.method(Method::RandomSwaps);
                walk.advance(*steps_per_draw, &mut Budget::new(MOST_WORK_PER_DRAW, observer))?;
                Ok(Some(remainder.solution(walk.columns().iter().map(|&column| column.into()))))
            }
            Source::Search => finder.find_shuffled(rng, &mut Budget::unlimited(observer)),
            Source::MinConflicts => {
                observer.method(Method::Textbook);
                min_conflicts::solve(remainder.problem, rng, observer).map(Some)
            }
        }
    }

    /// The random numbers that the draws have not used.
    pub(crate) fn into_rng(self) -> Rng {
        self.rng
    }
}

impl Iterator for Draws<'_> {
    type Item = Result<Vec<Column>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let drawn = self.draw(&mut ());
        self.has_ended = !matches!(drawn, Ok(Some(_)));
        drawn.transpose()
    }
}

impl FusedIterator for Draws<'_> {}

impl fmt::Debug for Draws<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draws").finish_non_exhaustive()
    }
}

/// The list or a walk, whichever is ready first.
fn list_or_walk(
    finder: &Finder,
    wanted: Wanted,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Source, Error> {
    let mut exhaustive = Exhaustive::new(finder);
    let mut starts = Vec::new();
    for (round, work) in ROUNDS.into_iter().enumerate() {
        let trial_work = work.max(TRIAL_WORK_PER_ROW * finder.remainder.rows.len() as Work);
        let search_work = TRIALS_PER_SEARCH * trial_work;

        let list_work = if round == 0 { wanted.first_list_work() } else { search_work };
        if let Some(list) = try_list(&mut exhaustive, list_work, budget)? {
            return Ok(Source::List(list));
        }

        let search = |budget: &mut Budget| add_starts(&mut starts, finder, rng, budget);
        match budget.attempt(search_work, search)? {
            Some(Starts::Found) => {}
            Some(Starts::NoSolution) => return Ok(Source::List(List::new())),
            // The searches need the next round's work.
            None => continue,
        }
        // If all starts are the same, a trial has no move to measure. There may still be other solutions.
        if starts.iter().all(|start| *start == starts[0]) {
            continue;
        }

        let trial = Trial::new(&finder.remainder, &starts);
        for q in trial.q_values() {
            let run = |budget: &mut Budget| trial.run(q, &mut exhaustive, rng, budget);
            if let Some((walk, steps_per_draw)) = budget.attempt(trial_work, run)? {
                return Ok(Source::Walk { walk, steps_per_draw });
            }
        }
    }
    Err(Error::NoFairDraw)
}

/// Every solution, or `None` if this much `work` is not enough to list them.
fn try_list(
    exhaustive: &mut Exhaustive,
    work: Work,
    budget: &mut Budget,
) -> Result<Option<List>, Error> {
    Ok(budget.attempt(work, |budget| exhaustive.list(budget))?.flatten())
}

enum Starts {
    Found,
    NoSolution,
}

/// Adds what shuffled searches find to `starts`, until there are [`STARTS`] of them.
fn add_starts(
    starts: &mut Vec<Vec<Column>>,
    finder: &Finder,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Starts, Error> {
    while starts.len() < STARTS {
        match finder.find_shuffled(rng, budget)? {
            Some(solution) => starts.push(solution),
            None => return Ok(Starts::NoSolution),
        }
    }
    Ok(Starts::Found)
}
