//! How a long check tells its caller what it is doing, and stops a count that would take too long.
//! Only the caller shows progress to the user.

use std::time::{Duration, Instant};

use queens::{Flow, Observer, Progress};

pub const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A count that would need this long at its speed so far is stopped before the time limit.
const HOPELESS_TIME: Duration = Duration::from_secs(100);

/// Before this time, the speed of a count is not known well enough.
const TIME_TO_MEASURE_SPEED: Duration = Duration::from_secs(1);

pub enum Activity {
    /// This many placements have been read so far.
    Reading(u64),
    /// The solver is counting the solutions, or looking for one.
    Searching(Progress),
}

/// Is called often during one step of a check, and is dropped when that step ends.
pub type ProgressCallback = Box<dyn FnMut(Activity)>;

/// The observer of the searches that a check needs.
pub struct SearchObserver {
    on_progress: ProgressCallback,
    /// When the search began, or `None` if it has no time limit.
    started: Option<Instant>,
}

impl SearchObserver {
    pub fn without_time_limit(on_progress: ProgressCallback) -> Self {
        Self { on_progress, started: None }
    }

    pub fn with_time_limit(on_progress: ProgressCallback) -> Self {
        Self { on_progress, started: Some(Instant::now()) }
    }
}

impl Observer for SearchObserver {
    fn progress(&mut self, progress: Progress) -> Flow {
        (self.on_progress)(Activity::Searching(progress));
        match self.started {
            Some(started) if is_too_slow(started.elapsed(), progress.fraction) => Flow::Break(()),
            _ => Flow::Continue(()),
        }
    }
}

fn is_too_slow(elapsed: Duration, fraction_done: Option<f64>) -> bool {
    if elapsed > TIME_LIMIT {
        return true;
    }
    let Some(fraction) = fraction_done else { return false };
    elapsed > TIME_TO_MEASURE_SPEED
        && elapsed.as_secs_f64() > fraction * HOPELESS_TIME.as_secs_f64()
}

#[test]
fn a_count_is_stopped_at_the_time_limit_or_when_it_is_hopeless() {
    let stops = |seconds, fraction| is_too_slow(Duration::from_secs(seconds), fraction);
    assert!(!stops(0, Some(0.0)));
    assert!(!stops(2, Some(0.5)));
    assert!(!stops(9, None));
    assert!(stops(2, Some(0.001)));
    assert!(stops(11, Some(0.9)));
    assert!(stops(11, None));
}
