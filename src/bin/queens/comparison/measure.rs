//! Measures the effort and the time of one algorithm on one board.

use std::time::{Duration, Instant};

use anyhow::Result;
use queens::{Backend, Column, Error, Flow, Problem, Progress, Search};
use serde::Serialize;

use crate::algorithm::{AlgorithmName, Kind};
use crate::progress::terminal::When;
use crate::progress::watch::{Job, Statistics, Watch, stop_if};

/// A quick run is repeated until this much time has passed, and the fastest run counts.
const MIN_TOTAL_TIME: Duration = Duration::from_millis(20);

/// One row of the results. A field is `None` if the algorithm does not report it, or if the run was
/// stopped.
#[derive(Default, Serialize)]
pub struct Measurement {
    pub n: usize,
    pub algorithm: AlgorithmName,
    pub solutions: Option<u128>,
    pub squares_tried: Option<u64>,
    pub queens_placed: Option<u64>,
    /// The time of the fastest run.
    pub seconds: Option<f64>,
    /// The effort, as a multiple of the effort at n - 1.
    pub growth: Option<f64>,
    /// The limit in seconds, if the run was stopped at it.
    pub time_limit: Option<f64>,
}

impl Measurement {
    pub fn was_stopped(&self) -> bool {
        self.time_limit.is_some()
    }

    /// Sets `growth` if one of the `earlier` rows has the same algorithm at n - 1.
    pub fn set_growth(&mut self, earlier: &[Self]) {
        let is_previous = |row: &&Self| row.algorithm == self.algorithm && row.n + 1 == self.n;
        let Some(previous) = earlier.iter().rfind(is_previous) else {
            return;
        };
        let (Some(now), Some(before)) = (self.effort(), previous.effort()) else {
            return;
        };
        if now > 0 && before > 0 {
            // The ratio is rounded to two decimals.
            let hundredths = 100.0 * now as f64 / before as f64;
            self.growth = Some(hundredths.round() / 100.0);
        }
    }

    /// How much work the run did: the squares tried. min-conflicts tries no squares, so for it this
    /// is the queens placed.
    fn effort(&self) -> Option<u64> {
        self.squares_tried.or(self.queens_placed)
    }
}

/// What is the same for all the runs of a comparison.
pub struct Settings {
    /// Whether a run ends at its first solution, instead of counting them all.
    pub first_only: bool,
    /// The seed of min-conflicts.
    pub seed: u64,
    pub time_limit: Duration,
    pub backend: Backend,
}

/// Runs the algorithms of a comparison, and names the current run in the progress line.
pub struct Runner {
    settings: Settings,
    watch: Watch<StopRule>,
}

impl Runner {
    pub fn new(settings: Settings, progress: When) -> Self {
        let stop_rule =
            StopRule { label: String::new(), deadline: Instant::now(), has_solution: false };
        Self { settings, watch: Watch::new(stop_rule, progress) }
    }

    /// Measures `algorithm`. It runs on one thread, because the textbook algorithms cannot use more.
    pub fn measure(&mut self, n: usize, algorithm: AlgorithmName) -> Result<Measurement> {
        let problem = Problem::new(n)?;
        let label = format!("{algorithm} at n = {n}");
        self.watch.meter.update(Progress::default(), || label.clone());
        self.watch.job.label = label;

        let mut row = Measurement { n, algorithm, ..Measurement::default() };
        let mut fastest = Duration::MAX;
        let started = Instant::now();
        loop {
            let (solutions, time) = self.run_once(&problem, algorithm)?;
            if time > self.settings.time_limit {
                // This run does not count. If an earlier run finished in time, its result is kept:
                // this one was slow only because the machine was busy.
                break;
            }
            fastest = fastest.min(time);
            row.seconds = Some(rounded_seconds(fastest));
            row.solutions = solutions;
            set_effort(&mut row, algorithm, self.watch.statistics);
            if started.elapsed() >= MIN_TOTAL_TIME {
                break;
            }
        }
        let no_run_finished = row.seconds.is_none();
        if no_run_finished {
            row.time_limit = Some(self.settings.time_limit.as_secs_f64());
        }
        Ok(row)
    }

    /// Runs the search once. Returns the number of solutions (`None` if the search gave up), and the
    /// time that it took.
    fn run_once(
        &mut self,
        problem: &Problem,
        algorithm: AlgorithmName,
    ) -> Result<(Option<u128>, Duration)> {
        let Self { settings, watch } = self;
        let search =
            Search::new(problem).algorithm(algorithm.algorithm()).backend(settings.backend);
        let started = Instant::now();
        watch.job.deadline = started + settings.time_limit;
        watch.job.has_solution = false;
        watch.statistics = Statistics::default();
        let result = watch.run(|watch| {
            if !settings.first_only {
                return search.count(watch);
            }
            match algorithm.kind() {
                Kind::LocalSearch => search.random(settings.seed, watch)?,
                Kind::Fastest | Kind::Backtracking => search.list(watch)?,
            }
            Ok(if watch.job.has_solution { 1 } else { 0 })
        });
        let time = started.elapsed();
        match result {
            Ok(solutions) => Ok((Some(solutions), time)),
            Err(error) if gave_up(&error) => Ok((None, time)),
            Err(error) => Err(error),
        }
    }
}

/// Whether the search ran out of time or of moves.
fn gave_up(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Stopped | Error::OutOfMoves { .. }))
}

/// Copies into `row` those `statistics` that the algorithm reports.
fn set_effort(row: &mut Measurement, algorithm: AlgorithmName, statistics: Statistics) {
    match algorithm.kind() {
        Kind::Fastest => {}
        Kind::LocalSearch => row.queens_placed = Some(statistics.queens_placed),
        Kind::Backtracking => {
            row.squares_tried = Some(statistics.squares_tried);
            row.queens_placed = Some(statistics.queens_placed);
        }
    }
}

/// Seconds with eight decimals. The result is never 0, which a log scale could not show.
fn rounded_seconds(time: Duration) -> f64 {
    let tens_of_nanoseconds = (time.as_nanos() as f64 / 10.0).round();
    tens_of_nanoseconds.max(1.0) / 1e8
}

/// Stops a search at its deadline, and a listing at its first solution.
struct StopRule {
    /// What the progress line says.
    label: String,
    deadline: Instant,
    has_solution: bool,
}

impl Job for StopRule {
    fn solution(&mut self, _: &[Column]) -> Result<Flow> {
        self.has_solution = true;
        Ok(Flow::Break(()))
    }

    fn progress(&mut self, _: Progress) -> Result<Flow> {
        Ok(stop_if(Instant::now() > self.deadline))
    }

    fn status(&self) -> Option<String> {
        Some(self.label.clone())
    }
}
