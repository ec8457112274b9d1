//! Tests whether a [`Walk`] reaches all solutions of a board, and measures how many steps it needs.
//!
//! Solutions can lie in groups so far apart that no walk crosses from one to another.
//! A walk in one group looks healthy, and never draws from the others. So a trial has two parts:
//!
//! 1. Independent searches find some solutions, the *starts*. These show
//!    which queens can move. The walk must move each of them.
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

/// Part 1 is repeated until its runs together have watched about this many rows, but no more than
/// [`MOST_RUNS`] times. A large board needs only one run, because one is much like the next.
const ROWS_WATCHED: usize = 400;
const MOST_RUNS: usize = 16;

/// How many walks start from each missed solution. One alone could be lucky.
const RETURN_WALKS: usize = 2;

/// How often the walk is looked at, to learn which squares it reaches.
const LOOKS: u64 = 32;

/// With a higher q, a walk on a small board spends too little of its time on solutions.
const HIGHEST_Q: f64 = 0.3;

/// The values of q to try, as multiples of [`q_for_one_clash`]. A tight board may need the second or third.
const Q_FACTORS: [f64; 3] = [1.0, 0.2, 3.0];

/// A draw takes this many times the steps of the slowest walk in the trial.
const SAFETY_FACTOR: u64 = 2;

pub struct Trial<'a> {
    remainder: &'a Remainder<'a>,
    start: &'a [Column],
    /// The rows whose queen is not on the same square in all starts. Like every
    /// `rank` in this file, each is an index among the free rows.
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

    /// Whether part 2 must still look for squares of this row that no walk has reached.
    fn is_in_doubt(&self) -> bool {
        self.reached.len() < ENOUGH_SQUARES_REACHED
    }
}

/// The q at which a walk on an open board with this many `rows` has about one clash at a time.
fn q_for_one_clash(rows: usize) -> f64 {
    const FOR_LARGE_BOARDS: f64 = 0.4;
    const EXTRA_FOR_SMALL_BOARDS: f64 = 28.0;
    let rows = rows as f64;
    FOR_LARGE_BOARDS / rows + EXTRA_FOR_SMALL_BOARDS / (rows * rows)
}

impl<'a> Trial<'a> {
    /// `starts` are solutions that independent searches have found.
    pub fn new(remainder: &'a Remainder, starts: &'a [Vec<Column>]) -> Self {
        // An open board needs no part 2: there, the tests compare the walk with the full list.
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

    /// The values of the chain's q to try, in order.
    pub fn q_values(&self) -> [f64; 3] {
        let q = q_for_one_clash(self.remainder.rows.len());
        Q_FACTORS.map(|factor| (factor * q).min(HIGHEST_Q))
    }

    /// Tests a walk with this `q`. Returns the walk, and its steps for each draw.
    /// A walk that cannot pass goes on until the `budget` is used up, which is an error.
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
        Ok((walk, SAFETY_FACTOR * slowest))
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

    /// The squares that `walk` uses within about this number of `steps`, in each row with few choices.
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
