//! Tests whether a [`Walk`] gets around among all solutions of a board, and measures how soon.
//!
//! Solutions can lie in groups so far apart that no walk crosses from one to another.
//! A walk in one group looks healthy, and never draws from the others. So a trial has two parts:
//!
//! 1. Searches show which queens can move. The walk must move each of them.
//! 2. Take a row with few choices, forbid the squares on which the walk had its queen, and search
//!    again. Either the search proves that the row has no other choice, or it finds a solution
//!    that the walk has missed. A second walk starts there, and must find its way to the squares
//!    of the first. Swaps can be undone, so a way in one direction is a way in both.
//!
//! A draw takes twice as many steps as the slowest of all these walks.

use super::exhaustive::Exhaustive;
use super::walk::Walk;
use crate::board::Column;
use crate::error::Error;
use crate::rng::Rng;
use crate::solver::budget::Budget;
use crate::solver::find::remainder::Remainder;

/// A row has few choices if it has at most this many open squares.
const FEW_SQUARES: usize = 8;

/// A row also has few choices if all the starts together use at most this many of its squares.
const FEW_SQUARES_USED: usize = 3;

/// Part 2 is done with a row once walks have reached this many of its squares. Groups of
/// solutions are kept apart by queens that can hardly move, and this one moves freely.
const ENOUGH_SQUARES_REACHED: usize = 5;

/// Part 1 is repeated until it has watched about this many rows, within these bounds.
/// On a large board, one run is much like the next.
const ROWS_WATCHED: usize = 400;
const MOST_RUNS: usize = 16;

/// How many walks start from each missed solution. One alone could be lucky.
const RETURN_WALKS: usize = 2;

/// How often the walk is looked at, to learn which squares it reaches.
const LOOKS: u64 = 32;

/// A higher weight for a clash lets a small board stray from its solutions for too long.
const MOST_WEIGHT: f64 = 0.3;

pub struct Trial<'a> {
    remainder: &'a Remainder<'a>,
    start: &'a [Column],
    /// The rows whose queen is not on the same square in all starts. Like every
    /// `rank` in this file, each is a place among the free rows.
    movable_rows: Vec<usize>,
    rows_with_few_choices: Vec<usize>,
}

/// What is known of a row with few choices.
struct Choices {
    rank: usize,
    /// The columns in which the first walk had its queen, and those from
    /// which another walk has found its way to one of them.
    reached: Vec<Column>,
}

impl Choices {
    fn add(&mut self, column: Column) {
        if !self.reached.contains(&column) {
            self.reached.push(column);
        }
    }

    fn is_in_doubt(&self) -> bool {
        self.reached.len() < ENOUGH_SQUARES_REACHED
    }
}

impl<'a> Trial<'a> {
    /// `starts` are solutions that independent searches have found.
    pub fn new(remainder: &'a Remainder, starts: &'a [Vec<Column>]) -> Self {
        // The tests compare the walk with the full list on open boards. They need no part 2.
        let is_constrained = !remainder.problem.is_open();
        let mut movable_rows = Vec::new();
        let mut rows_with_few_choices = Vec::new();
        for (rank, &row) in remainder.rows.iter().enumerate() {
            let mut used: Vec<Column> = starts.iter().map(|start| start[row as usize]).collect();
            used.sort_unstable();
            used.dedup();
            if used.len() > 1 {
                movable_rows.push(rank);
            }
            let has_few_squares = || remainder.open_columns(rank).nth(FEW_SQUARES).is_none();
            if is_constrained && (used.len() <= FEW_SQUARES_USED || has_few_squares()) {
                rows_with_few_choices.push(rank);
            }
        }
        Self { remainder, start: &starts[0], movable_rows, rows_with_few_choices }
    }

    /// Weights for a clash. With the first, a walk on an open board has about one clash
    /// at a time. A tight board may need a lower or a higher one.
    pub fn weights_to_try(&self) -> [f64; 3] {
        let rows = self.remainder.rows.len() as f64;
        let one_clash = 0.4 / rows + 28.0 / (rows * rows);
        [1.0, 0.2, 3.0].map(|factor| (factor * one_clash).min(MOST_WEIGHT))
    }

    /// A walk with the weight `q`, and its steps for each draw. A walk that does not
    /// get around uses up the `budget`.
    pub fn run(
        &self,
        q: f64,
        exhaustive: &mut Exhaustive,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<(Walk, u64), Error> {
        let mut walk = Walk::new(self.remainder.problem, self.start, q, rng, budget)?;
        let mut slowest = self.steps_to_move_every_queen(&mut walk, budget)?;
        let mut rows = self.squares_reached(&mut walk, slowest, budget)?;
        for index in 0..rows.len() {
            while rows[index].is_in_doubt() {
                let Choices { rank, reached } = &rows[index];
                let Some(missed) = exhaustive.find_without(*rank, reached, rng, budget)? else {
                    break;
                };
                slowest = slowest.max(self.steps_to_return(&missed, &rows, q, rng, budget)?);
                for row in &mut rows {
                    row.add(missed[self.remainder.rows[row.rank] as usize]);
                }
            }
        }
        Ok((walk, 2 * slowest))
    }

    /// The most steps, in several runs, until each movable queen has left its square.
    fn steps_to_move_every_queen(
        &self,
        walk: &mut Walk,
        budget: &mut Budget,
    ) -> Result<u64, Error> {
        let runs = (ROWS_WATCHED / self.remainder.rows.len()).clamp(1, MOST_RUNS);
        let mut slowest = 1;
        for _ in 0..runs {
            let queens = self.movable_rows.iter().map(|&rank| (rank, walk.columns()[rank]));
            let has_moved = |&(rank, column): &(usize, u16), now: &[u16]| now[rank] != column;
            slowest = slowest.max(walk.steps_to_meet(queens.collect(), has_moved, budget)?);
        }
        Ok(slowest)
    }

    /// The squares that `walk` uses within about so many `steps`, in each row with few choices.
    fn squares_reached(
        &self,
        walk: &mut Walk,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Choices>, Error> {
        let unknown = |&rank| Choices { rank, reached: Vec::new() };
        let mut rows: Vec<Choices> = self.rows_with_few_choices.iter().map(unknown).collect();
        if rows.is_empty() {
            return Ok(rows);
        }
        for _ in 0..LOOKS {
            walk.advance(steps.div_ceil(LOOKS), budget)?;
            for row in &mut rows {
                row.add(walk.columns()[row.rank].into());
            }
        }
        Ok(rows)
    }

    /// The most steps, in several walks from the solution `missed`, until each
    /// row in doubt has had its queen on a square that was reached before.
    fn steps_to_return(
        &self,
        missed: &[Column],
        rows: &[Choices],
        q: f64,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<u64, Error> {
        let is_back = |row: &&Choices, now: &[u16]| row.reached.contains(&now[row.rank].into());
        let mut slowest = 1;
        for _ in 0..RETURN_WALKS {
            let mut walk = Walk::new(self.remainder.problem, missed, q, rng, budget)?;
            let in_doubt = rows.iter().filter(|row| row.is_in_doubt());
            slowest = slowest.max(walk.steps_to_meet(in_doubt.collect(), is_back, budget)?);
        }
        Ok(slowest)
    }
}
