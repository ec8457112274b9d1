//! Fair draws: from the list of all solutions, or from a [`Chain`], whichever is ready first.
//!
//! Seen only on the steps that it spends on solutions, the chain is symmetric, so it tends to the
//! uniform law. A draw is its K-th such step. K is set beforehand by a trial, as a multiple of the
//! time in which every queen that can move has moved. A draw that waited for a move itself would
//! favour the solutions that are easy to reach.

use super::chain::{self, Chain};
use crate::board::Column;
use crate::error::{Error, stopped};
use crate::observer::{Method, Observer, Progress};
use crate::rng::Rng;
use crate::solver::find::Finder;

/// The work, in swaps, of the first round. Each round has four times as much.
const FIRST_ROUND: u64 = 2_000_000;
const ROUNDS: u32 = 6;

/// How many solutions are found by search, to see which queens can move.
const STARTS: usize = 6;

const SWAPS_A_PULSE: u64 = 1 << 21;

enum Source {
    /// Every solution, as the place of each free row's column among the free ones.
    List(Vec<Vec<u8>>),
    Chain {
        chain: Chain,
        q: f64,
        stride: u64,
    },
    /// Past the chain's limit, draws are what a shuffled search finds.
    Search,
}

pub struct Drawer<'a> {
    finder: Finder<'a>,
    source: Source,
}

impl<'a> Drawer<'a> {
    /// `list_work` is what a list of all solutions is worth, before the chain is tried.
    pub fn new(
        mut finder: Finder<'a>,
        list_work: u64,
        rng: &mut Rng,
        observer: &mut dyn Observer,
    ) -> Result<Self, Error> {
        let problem = finder.remainder.problem;
        let mut starts = Vec::new();
        for round in 0..ROUNDS {
            let swaps = FIRST_ROUND << (2 * round);
            if let Some(all) =
                finder.all(if round == 0 { list_work } else { 16 * swaps }, observer)?
            {
                return Ok(Self { finder, source: Source::List(all) });
            } else if problem.n() > chain::MAX_N {
                return Ok(Self { finder, source: Source::Search });
            }
            while starts.len() < STARTS {
                let Some(start) = finder.find(rng, true, observer)? else {
                    return Ok(Self { finder, source: Source::List(Vec::new()) });
                };
                starts.push(start);
            }
            let rows = &finder.remainder.rows;
            let can_move = Vec::from_iter(rows.iter().map(|&row| {
                starts.iter().any(|start| start[row as usize] != starts[0][row as usize])
            }));
            // Where the searches agree, only a list could show more. A board too wide for one is taken to have no more.
            if !can_move.contains(&true) && finder.small.is_some() {
                continue;
            }
            // At this weight the chain has about one clash. A tight board may need a colder or a hotter one.
            let m = rows.len() as f64;
            for q in [1.0, 0.2, 3.0].map(|factor| (factor * (0.4 / m + 28.0 / (m * m))).min(0.3)) {
                let mut chain = Chain::new(problem, &starts[0], Rng::new(rng.word()));
                if let Some(stride) =
                    stride(&mut chain, q, &can_move, swaps.max(4000 * rows.len() as u64), observer)?
                {
                    return Ok(Self { finder, source: Source::Chain { chain, q, stride } });
                }
            }
        }
        Err(Error::NoFairDraw)
    }

    /// `None` if there is no solution.
    pub fn draw(
        &mut self,
        rng: &mut Rng,
        observer: &mut dyn Observer,
    ) -> Result<Option<Vec<Column>>, Error> {
        let remainder = &self.finder.remainder;
        match &mut self.source {
            Source::List(all) => {
                observer.method(Method::UniformDraw);
                let ranks = (!all.is_empty()).then(|| &all[rng.below(all.len())]);
                Ok(ranks
                    .map(|ranks| remainder.solution_by_rank(ranks.iter().map(|&rank| rank.into()))))
            }
            Source::Chain { chain, q, stride } => {
                observer.method(Method::Wandering);
                advance(chain, *q, *stride, &mut { u64::MAX }, observer)?;
                Ok(Some(remainder.solution(chain.columns().iter().map(|&column| column.into()))))
            }
            Source::Search => self.finder.find(rng, true, observer),
        }
    }
}

/// Goes on to the `steps`-th step that is spent on a solution. False if the `swaps` run out first.
fn advance(
    chain: &mut Chain,
    q: f64,
    mut steps: u64,
    swaps: &mut u64,
    observer: &mut dyn Observer,
) -> Result<bool, Error> {
    while steps > 0 && *swaps > 0 {
        let walked = chain.wander(q, SWAPS_A_PULSE.min(*swaps), steps);
        if walked.swaps == SWAPS_A_PULSE {
            stopped(observer.progress(Progress::default()))?;
        }
        steps -= walked.solved;
        *swaps -= walked.swaps;
    }
    Ok(steps == 0)
}

/// K, from the longest of some trials. `None` if they take more than so many `swaps`.
fn stride(
    chain: &mut Chain,
    q: f64,
    can_move: &[bool],
    mut swaps: u64,
    observer: &mut dyn Observer,
) -> Result<Option<u64>, Error> {
    // On a large board, one trial is much like the next.
    let trials = (400 / can_move.len()).clamp(1, 16);
    let mut longest = 1;
    for _ in 0..trials {
        let mut unmoved = Vec::from_iter(
            chain.columns().iter().copied().enumerate().filter(|&(row, _)| can_move[row]),
        );
        let mut steps = 0;
        while !unmoved.is_empty() {
            let more = steps / 8 + 4;
            if !advance(chain, q, more, &mut swaps, observer)? {
                return Ok(None);
            }
            stopped(observer.progress(Progress::default()))?;
            steps += more;
            unmoved.retain(|&(row, column)| chain.columns()[row] == column);
        }
        longest = longest.max(steps);
    }
    Ok(Some(2 * longest))
}
