//! The two questions that `draw.rs` and `trial.rs` ask of an exhaustive search, on a board of any size:
//! what are all the solutions, and is there one that avoids some squares of a row?

use crate::board::Column;
use crate::error::Error;
use crate::rng::Rng;
use crate::solver::budget::{Budget, Work};
use crate::solver::find::remainder::{Rank, Remainder};
use crate::solver::find::wide::{self, Ending, Wide};
use crate::solver::find::{Finder, SmallBoard};

/// Solutions, each as the rank of the column in each free row.
pub type List = Vec<Vec<Rank>>;

/// The most memory for a list.
const MOST_LIST_BYTES: usize = 150_000_000;

/// The memory that each solution in a list takes, apart from its ranks.
const BYTES_PER_SOLUTION: usize = 40;

/// The estimated size of a search can be this many times too high.
const MOST_OVERESTIMATE: f64 = 100.0;

/// The work, for each square of the free rows and columns, to set up a search of more than 64 rows.
const WIDE_SQUARE_WORK: Work = 50;

pub struct Exhaustive<'a> {
    finder: &'a Finder<'a>,
    /// The search for more than 64 free rows. It is costly, and so is built on first use.
    wide: Option<Wide<'a>>,
}

impl<'a> Exhaustive<'a> {
    pub fn new(finder: &'a Finder<'a>) -> Self {
        Self { finder, wide: None }
    }

    /// Every solution. `None` if they are too many to hold, or clearly too many for the `budget`.
    pub fn list(&mut self, budget: &mut Budget) -> Result<Option<List>, Error> {
        let rows = self.finder.remainder.rows.len();
        if rows == 0 {
            // The given queens are the one solution.
            return Ok(Some(vec![Vec::new()]));
        }
        let most = MOST_LIST_BYTES / (BYTES_PER_SOLUTION + rows * size_of::<Rank>());
        match &self.finder.small {
            Some(small) => list_small(small, most, budget),
            None => self.list_wide(most, budget),
        }
    }

    /// [`list`](Self::list) for more than 64 free rows. `most` solutions can be held.
    fn list_wide(&mut self, most: usize, budget: &mut Budget) -> Result<Option<List>, Error> {
        let remainder = &self.finder.remainder;
        let squares = (remainder.rows.len() as Work).pow(2);
        let work = WIDE_SQUARE_WORK.saturating_mul(squares);
        if work > budget.left() || !has_tight_line(remainder) {
            return Ok(None);
        }
        let wide = self.wide(budget)?;
        if !wide.has_every_row() {
            return Ok(None);
        }
        if !wide.rooks_fit() {
            return Ok(Some(List::new()));
        }
        budget.run(wide.work_per_report(), |report_progress| wide.all(most, report_progress))
    }

    /// A solution whose queen in the free row `rank` is in none of the `forbidden`
    /// columns, or `None` if there is provably no such solution.
    pub fn find_without(
        &mut self,
        rank: usize,
        forbidden: &[Column],
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Column>>, Error> {
        let remainder = &self.finder.remainder;
        if remainder.open_columns(rank).all(|column| forbidden.contains(&column)) {
            return Ok(None);
        }
        if let Some(small) = &self.finder.small {
            let mut open = small.open.clone();
            for (bit, &column) in remainder.columns.iter().enumerate() {
                if forbidden.contains(&(column as Column)) {
                    open[rank] &= !(1 << bit);
                }
            }
            let mut search = small.search();
            let work = search.work_per_report();
            let ranks = budget
                .run(work, |report_progress| search.find(&open, rng, false, report_progress))?;
            return Ok(ranks.map(|ranks| remainder.solution_by_rank(ranks)));
        }
        let wide = self.wide(budget)?;
        let work = wide.work_per_report();
        let ending = budget.run(work, |report_progress| {
            wide.search_without(rank, forbidden, rng, report_progress)
        })?;
        match ending {
            Ending::Impossible => Ok(None),
            Ending::Solved(queens) if queens.len() == remainder.rows.len() => {
                let full_board = Remainder::after(remainder.problem, &queens);
                Ok(Some(full_board.solution([])))
            }
            // Queens for only the tight lines of a huge board are neither a solution nor a proof.
            Ending::Solved(_) | Ending::Unfinished => Err(Error::NoFairDraw),
        }
    }

    /// The search for more than 64 free rows. The first call builds it, and spends that work.
    fn wide(&mut self, budget: &mut Budget) -> Result<&mut Wide<'a>, Error> {
        let is_new = self.wide.is_none();
        let remainder = &self.finder.remainder;
        let most_squares = wide::most_squares_per_line(remainder.rows.len(), wide::MAX_ROWS);
        let wide = self.wide.get_or_insert_with(|| Wide::new(remainder, most_squares));
        if is_new {
            budget.spend(wide.work_to_build())?;
        }
        Ok(wide)
    }
}

/// [`Exhaustive::list`] for up to 64 free rows. `most` solutions can be held.
fn list_small(small: &SmallBoard, most: usize, budget: &mut Budget) -> Result<Option<List>, Error> {
    let mut search = small.search();
    // The estimate runs on a search of its own, because it changes the weights.
    let steps = small.search().tree_size(&small.open);
    let work = steps * search.work_per_step() as f64;
    if work > MOST_OVERESTIMATE * budget.left() as f64 {
        return Ok(None);
    }
    budget.run(search.work_per_report(), |report_progress| {
        search.all(&small.open, most, report_progress)
    })
}

/// Whether some row or column has at most 64 open squares. If none has, a search cannot
/// finish: a queen closes at most three squares of a line, so it has 65 × 62 × 59 ... branches.
fn has_tight_line(remainder: &Remainder) -> bool {
    Wide::new(remainder, wide::ALWAYS_TIGHT).tight_lines() > 0
}
