//! Progress on standard error: a line that is redrawn on a terminal, or plain
//! lines for a log.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use queens::Progress;

use super::io::note;
use super::options::When;

/// Work that is quicker than this shows nothing.
const QUIET: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(200);
/// How long a count of hours runs before its own pace says more than a forecast.
const WARM_UP: Duration = Duration::from_secs(60);
const BAR_WIDTH: usize = 20;
const YEAR: f64 = 365.25 * 86_400.0;

// There is one screen, which results and messages share with the progress line.
/// How many characters of a progress line are on it.
static DRAWN: AtomicUsize = AtomicUsize::new(0);
/// Whether results have reached it since the last look.
static BUSY: AtomicBool = AtomicBool::new(false);
/// Whether those results left the cursor in mid-line.
static MID_LINE: AtomicBool = AtomicBool::new(false);

/// Takes the progress line off the screen.
pub fn erase() {
    let width = DRAWN.swap(0, Relaxed);
    if width > 0 {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
}

/// To be called before results are written.
pub fn make_way_for(results: &[u8]) {
    static ON_SCREEN: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    if *ON_SCREEN && let Some(&last) = results.last() {
        erase();
        BUSY.store(true, Relaxed);
        MID_LINE.store(last != b'\n', Relaxed);
    }
}

pub struct Meter {
    when: When,
    started: Instant,
    /// When the next line is due, counted from `started`.
    due: Duration,
    /// The first estimate, and when it came. A resumed count starts part of the way.
    origin: Option<(f64, Duration)>,
    /// The library's guess at the time, for long counts only.
    forecast: Option<Duration>,
}

impl Meter {
    pub fn new(when: When) -> Self {
        let when = if when == When::Auto && !io::stderr().is_terminal() {
            When::Never
        } else {
            when
        };
        Self {
            when,
            started: Instant::now(),
            due: if when == When::Always {
                Duration::ZERO
            } else {
                QUIET
            },
            origin: None,
            forecast: None,
        }
    }

    /// Shows the share that is done if it is known, and `status` otherwise.
    pub fn update(&mut self, progress: Progress, status: impl FnOnce() -> String) {
        if self.when == When::Never {
            return;
        }
        let (elapsed, fraction) = (self.started.elapsed(), progress.fraction);
        if self.forecast.is_none() && progress.forecast > Some(3600 * QUIET) {
            // The first step of such a count takes seconds, so do not wait for it.
            (self.forecast, self.due) = (progress.forecast, Duration::ZERO);
        }
        // Falling back means that a second stage has begun.
        if let Some(fraction) = fraction
            && self.origin.is_none_or(|(first, _)| fraction < first)
        {
            self.origin = Some((fraction, elapsed));
        }
        if elapsed < self.due {
            return;
        }
        if self.when == When::Auto && (BUSY.swap(false, Relaxed) || MID_LINE.load(Relaxed)) {
            self.due = elapsed + QUIET;
            return;
        }
        let spent = format!("{} elapsed", span(elapsed.as_secs_f64()));
        let text = match fraction {
            Some(fraction) => format!(
                "{:.1}%, {spent}{}",
                (1000.0 * fraction).floor() / 10.0,
                self.estimate(fraction, elapsed)
            ),
            None => format!("{spent}, {}", status()),
        };
        if self.when == When::Always {
            // Every second at first, and in the end every ten minutes.
            self.due = elapsed + (elapsed / 10).clamp(QUIET, 600 * QUIET);
            note(format_args!("progress: {text}"));
        } else {
            self.due = elapsed + REDRAW;
            draw(fraction, &text);
        }
    }

    fn estimate(&self, fraction: f64, elapsed: Duration) -> String {
        if let Some(forecast) = self.forecast
            && elapsed < WARM_UP
        {
            return format!(", very roughly {} left", span(forecast.as_secs_f64()));
        }
        match self.origin {
            Some((first, since)) if fraction > first && elapsed - since > REDRAW => {
                format!(
                    ", about {} left",
                    span((elapsed - since).as_secs_f64() * (1.0 - fraction) / (fraction - first))
                )
            }
            _ => String::new(),
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        erase();
    }
}

fn draw(fraction: Option<f64>, text: &str) {
    let room = terminal_size::terminal_size_of(io::stderr())
        .map_or(80, |(width, _)| usize::from(width.0))
        .saturating_sub(1);
    let filled = |fraction| (fraction * BAR_WIDTH as f64) as usize;
    let bar = fraction
        .filter(|_| text.len() + BAR_WIDTH + 3 <= room)
        .map(|f| format!("[{:-<BAR_WIDTH$}] ", "#".repeat(filled(f))));
    let line = bar.unwrap_or_default() + text;
    let width = line.len().max(DRAWN.load(Relaxed)).min(room);
    DRAWN.store(width, Relaxed);
    let _ = io::stderr().write_all(format!("\r{line:width$.width$}").as_bytes());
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
        meter.origin = Some((0.5, Duration::from_secs(1)));
        assert_eq!(
            meter.estimate(0.6, Duration::from_secs(11)),
            ", about 40 s left"
        );
        assert_eq!(
            meter.estimate(0.5 + 1e-8, Duration::from_secs(3)),
            ", about 3.2 years left"
        );
        assert_eq!(meter.estimate(0.5, Duration::from_secs(3)), "");
    }
}
