//! Decides when to show a run's progress and what to say, on a terminal or as plain lines for a log.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use queens::Progress;

use super::terminal::{self, When};

/// On a terminal, work that ends sooner than this shows no progress.
const FIRST_DRAW: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);

/// The pause between two lines of a log is a tenth of the time so far, within these limits.
const MIN_LOG_PAUSE: Duration = Duration::from_secs(1);
const MAX_LOG_PAUSE: Duration = Duration::from_secs(600);

/// A forecast is used only if it is longer than this. A shorter count soon shows its real speed.
const MIN_FORECAST_SECONDS: f64 = 2.0 * MINUTE;

/// The most digits after the point in a percentage.
const MAX_DECIMALS: f64 = 9.0;

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const YEAR: f64 = 365.25 * DAY;

/// Shows the progress of one run. A run may have several stages, and each goes from 0% to 100%.
pub struct Meter {
    when: When,
    started: Instant,
    /// When to show progress next, counted from `started`.
    next_update: Duration,
    stage: Option<Stage>,
    last_fraction: f64,
}

/// How a stage began.
#[derive(Clone, Copy)]
struct Stage {
    /// The fraction that was done already. It is more than 0 for a count that continues from a checkpoint.
    first_fraction: f64,
    /// When it began, counted from the start of the run.
    began: Duration,
    /// How many seconds the library expected the rest of the stage to take.
    forecast: Option<f64>,
}

impl Meter {
    pub fn new(mut when: When) -> Self {
        if when == When::Auto && !io::stderr().is_terminal() {
            when = When::Never;
        }
        let next_update = if when == When::Always { Duration::ZERO } else { FIRST_DRAW };
        Self { when, started: Instant::now(), next_update, stage: None, last_fraction: 0.0 }
    }

    /// Forgets the speed so far, because other work begins.
    pub fn restart(&mut self) {
        self.stage = None;
    }

    /// Shows the fraction that is done if it is known, and `status` otherwise. It is cheap to call often.
    pub fn update(&mut self, progress: Progress, status: impl FnOnce() -> String) {
        if self.when == When::Never {
            return;
        }
        let elapsed = self.started.elapsed();
        if let Some(fraction) = progress.fraction {
            self.notice_new_stage(fraction, progress.forecast, elapsed);
        }
        if elapsed < self.next_update {
            return;
        }
        let spent = time_in_words(elapsed.as_secs_f64());
        let text = match (progress.fraction, self.stage) {
            (Some(fraction), Some(stage)) => {
                let percent = stage.percent(fraction);
                match stage.time_left(fraction, elapsed) {
                    Some(left) => format!("{percent}, {spent} elapsed, {left} left"),
                    None => format!("{percent}, {spent} elapsed"),
                }
            }
            _ => format!("{spent} elapsed, {}", status()),
        };
        if self.when == When::Always {
            self.next_update = elapsed + (elapsed / 10).clamp(MIN_LOG_PAUSE, MAX_LOG_PAUSE);
            terminal::note(format_args!("progress: {text}"));
        } else {
            self.next_update = elapsed + REDRAW;
            terminal::draw(progress.fraction, text);
        }
    }

    /// Begins a new stage if there is none, if the fraction has gone down, or if a first forecast has come.
    /// A stage with a long forecast is shown at once.
    fn notice_new_stage(&mut self, fraction: f64, forecast: Option<Duration>, elapsed: Duration) {
        let has_gone_down = fraction < self.last_fraction;
        self.last_fraction = fraction;
        if let Some(stage) = self.stage {
            let is_first_forecast = forecast.is_some() && stage.forecast.is_none();
            if !has_gone_down && !is_first_forecast {
                return;
            }
        }
        let forecast = forecast.map(|time| time.as_secs_f64());
        self.stage = Some(Stage { first_fraction: fraction, began: elapsed, forecast });
        if forecast.is_some_and(|seconds| seconds > MIN_FORECAST_SECONDS) {
            // The next report of such a long count may be many seconds away, so show this one.
            self.next_update = Duration::ZERO;
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        terminal::erase();
    }
}

impl Stage {
    /// `fraction` as a percentage, rounded down. It has so many digits that the last one changes
    /// about once a second: `12.5%` in a short count, and `0.002%` in a count of ten hours.
    fn percent(&self, fraction: f64) -> String {
        let decimals = match self.forecast {
            Some(seconds) => (seconds / 100.0).log10().ceil().clamp(1.0, MAX_DECIMALS),
            None => 1.0,
        };
        let scale = 10_f64.powf(decimals);
        let percent = (100.0 * fraction * scale).floor() / scale;
        format!("{percent:.*}%", decimals as usize)
    }

    /// Such as `about 40 s`, or `None` if it is too early to say.
    fn time_left(&self, fraction: f64, elapsed: Duration) -> Option<String> {
        let spent = (elapsed - self.began).as_secs_f64();
        let done = (fraction - self.first_fraction) / (1.0 - self.first_fraction);
        let (word, total_seconds) = match self.forecast {
            Some(forecast) if forecast > MIN_FORECAST_SECONDS => {
                // Pretend that the run had already gone on for `head_start` seconds at the forecast
                // speed. So the forecast decides at first, and the measured speed decides later.
                let head_start = (forecast / 100.0).min(HOUR);
                let word = if spent < head_start { "roughly" } else { "about" };
                let done_in_head_start = head_start / forecast;
                (word, (spent + head_start) / (done + done_in_head_start))
            }
            _ if done > 0.0 && spent > REDRAW.as_secs_f64() => ("about", spent / done),
            _ => return None,
        };
        Some(format!("{word} {}", time_in_words(total_seconds * (1.0 - done))))
    }
}

/// A time in the unit that suits it, such as `40 s` or `3.2 years`.
fn time_in_words(seconds: f64) -> String {
    if seconds < 10.0 {
        format!("{seconds:.1} s")
    } else if seconds < 2.0 * MINUTE {
        format!("{seconds:.0} s")
    } else if seconds < 2.0 * HOUR {
        format!("{:.1} min", seconds / MINUTE)
    } else if seconds < 2.0 * DAY {
        format!("{:.1} hours", seconds / HOUR)
    } else if seconds < YEAR {
        format!("{:.0} days", seconds / DAY)
    } else if seconds < 1e6 * YEAR {
        format!("{:.1} years", seconds / YEAR)
    } else {
        format!("{:.0e} years", seconds / YEAR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_resumed_count_estimates_from_its_own_speed() {
        let stage = Stage { first_fraction: 0.5, began: SECOND, forecast: None };
        assert_eq!(stage.time_left(0.6, 11 * SECOND).unwrap(), "about 40 s");
        assert_eq!(stage.time_left(0.5 + 1e-8, 3 * SECOND).unwrap(), "about 3.2 years");
        assert_eq!(stage.time_left(0.5, 3 * SECOND), None);
    }

    #[test]
    fn a_fraction_that_goes_down_begins_a_new_stage() {
        let mut meter = Meter::new(When::Never);
        for (seconds, fraction) in [(0, 0.0), (9, 0.9), (10, 0.1), (11, 0.2)] {
            meter.notice_new_stage(fraction, None, seconds * SECOND);
        }
        assert_eq!(meter.stage.unwrap().began, 10 * SECOND);
    }

    #[test]
    fn a_long_count_moves_at_once_and_its_speed_overrules_the_forecast() {
        let stage = Stage { first_fraction: 0.0, began: Duration::ZERO, forecast: Some(36_000.0) };
        assert_eq!(stage.percent(1.0 / 36_000.0), "0.002%");
        assert_eq!(stage.time_left(0.0, Duration::ZERO).unwrap(), "roughly 10.0 hours");
        assert_eq!(stage.time_left(0.5, 36_000 * SECOND).unwrap(), "about 9.9 hours");
    }
}
