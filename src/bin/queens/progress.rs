//! What to say of a run's progress, and when: on a terminal, or as plain lines for a log.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use queens::Progress;

use crate::terminal::{self, When};

/// Work that is quicker than this shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);
/// A shorter count soon shows its own pace, and needs no forecast.
const LONG: f64 = 120.0;
const YEAR: f64 = 365.25 * 86_400.0;

pub struct Meter {
    when: When,
    started: Instant,
    /// When the next line is due, counted from `started`.
    due: Duration,
    /// Where and when this stage began. A resumed count starts part of the way.
    origin: Option<(f64, Duration)>,
    /// The library's guess at the seconds for the rest of this stage, if they are many.
    forecast: Option<f64>,
}

impl Meter {
    pub fn new(when: When) -> Self {
        let is_unseen = when == When::Auto && !io::stderr().is_terminal();
        Self {
            when: if is_unseen { When::Never } else { when },
            started: Instant::now(),
            due: if when == When::Always { Duration::ZERO } else { QUIET },
            origin: None,
            forecast: None,
        }
    }

    /// Forgets the pace, because other work begins.
    pub fn restart(&mut self) {
        (self.origin, self.forecast) = (None, None);
    }

    /// Shows the share that is done if it is known, and `status` otherwise.
    pub fn update(&mut self, progress: Progress, status: impl FnOnce() -> String) {
        if self.when == When::Never {
            return;
        }
        let elapsed = self.started.elapsed();
        // Falling back means that another stage has begun.
        if let Some(fraction) = progress.fraction
            && (progress.forecast.is_some() && self.forecast.is_none()
                || self.origin.is_none_or(|(first, _)| fraction < first))
        {
            self.origin = Some((fraction, elapsed));
            self.forecast = progress.forecast.map(|time| time.as_secs_f64());
            if self.forecast > Some(LONG) {
                // The first step of such a count takes seconds, so do not wait for it.
                self.due = Duration::ZERO;
            }
        }
        if elapsed < self.due {
            return;
        }
        let spent = format!("{} elapsed", span(elapsed.as_secs_f64()));
        let text = match progress.fraction {
            Some(fraction) => {
                format!("{}, {spent}{}", self.percent(fraction), self.left(fraction, elapsed))
            }
            None => format!("{spent}, {}", status()),
        };
        if self.when == When::Always {
            // Every second at first, and in the end every ten minutes.
            self.due = elapsed + (elapsed / 10).clamp(QUIET, 600 * QUIET);
            terminal::note(format_args!("progress: {text}"));
        } else {
            self.due = elapsed + REDRAW;
            terminal::draw(progress.fraction, text);
        }
    }

    /// With enough digits that the last one moves every second or so.
    fn percent(&self, fraction: f64) -> String {
        let decimals = (self.forecast.unwrap_or(1.0) / 100.0).log10().ceil().clamp(1.0, 9.0);
        let scale = 10_f64.powf(decimals);
        format!("{:.*}%", decimals as usize, (100.0 * fraction * scale).floor() / scale)
    }

    fn left(&self, fraction: f64, elapsed: Duration) -> String {
        let (first, since) = self.origin.unwrap_or_default();
        let spent = (elapsed - since).as_secs_f64();
        let done = (fraction - first) / (1.0 - first);
        let (word, whole) = match self.forecast {
            // The forecast weighs as much as a hundredth of the run, or an hour of it.
            Some(forecast) if forecast > LONG => {
                let weight = (forecast / 100.0).min(3600.0);
                let word = if spent < weight { "roughly" } else { "about" };
                (word, (spent + weight) / (done + weight / forecast))
            }
            _ if done > 0.0 && spent > REDRAW.as_secs_f64() => ("about", spent / done),
            _ => return String::new(),
        };
        format!(", {word} {} left", span(whole * (1.0 - done)))
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        terminal::erase();
    }
}

/// A time in the unit that suits it.
fn span(seconds: f64) -> String {
    match seconds {
        ..10.0 => format!("{seconds:.1} s"),
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        ..172_800.0 => format!("{:.1} hours", seconds / 3600.0),
        ..YEAR => format!("{:.0} days", seconds / 86_400.0),
        _ if seconds < 1e6 * YEAR => format!("{:.1} years", seconds / YEAR),
        _ => format!("{:.0e} years", seconds / YEAR),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_count_estimates_from_its_own_pace() {
        let mut meter = Meter::new(When::Never);
        meter.origin = Some((0.5, QUIET));
        assert_eq!(meter.left(0.6, 11 * QUIET), ", about 40 s left");
        assert_eq!(meter.left(0.5 + 1e-8, 3 * QUIET), ", about 3.2 years left");
        assert_eq!(meter.left(0.5, 3 * QUIET), "");
    }

    #[test]
    fn a_long_count_moves_at_once_and_its_pace_overrules_the_forecast() {
        let mut meter = Meter::new(When::Never);
        meter.forecast = Some(36_000.0);
        assert_eq!(meter.percent(1.0 / 36_000.0), "0.002%");
        assert_eq!(meter.left(0.0, Duration::ZERO), ", roughly 10.0 hours left");
        assert_eq!(meter.left(0.5, 36_000 * QUIET), ", about 9.9 hours left");
    }
}
