//! The screen, which results and messages share with one line of progress.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

/// When to show colour or progress. `Auto` is only on a terminal. With `Always`, progress is plain lines.
#[derive(Clone, Copy, PartialEq)]
pub enum When {
    Auto,
    Always,
    Never,
}

struct Screen {
    bar: Option<ProgressBar>,
    /// Whether results were printed since the last call of [`draw`].
    has_new_results: bool,
    /// Whether the last results left the cursor in the middle of a line.
    is_mid_line: bool,
}

fn screen() -> MutexGuard<'static, Screen> {
    static SCREEN: Mutex<Screen> =
        Mutex::new(Screen { bar: None, has_new_results: false, is_mid_line: false });
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the progress line off the screen.
pub fn erase() {
    if let Some(bar) = screen().bar.take() {
        bar.finish_and_clear();
    }
}

/// Prints a line on stderr. A failure is ignored, because there is no other place to report it.
pub fn note(text: impl Display) {
    erase();
    let _ = writeln!(io::stderr(), "{text}");
}

/// Erases the progress line, because `results` are about to be printed on the screen.
pub fn make_way_for(results: &[u8]) {
    erase();
    let mut screen = screen();
    screen.has_new_results = true;
    screen.is_mid_line = !results.ends_with(b"\n");
}

/// Draws the progress line. It does nothing if results were printed since the last call, so a
/// running listing is not interrupted.
pub fn draw(fraction: Option<f64>, text: String) {
    /// The bar counts in whole steps, and this many make 100%.
    const STEPS: f64 = 1000.0;
    let mut screen = screen();
    let has_new_results = screen.has_new_results;
    screen.has_new_results = false;
    if has_new_results || screen.is_mid_line {
        return;
    }
    let template = if fraction.is_some() { "[{bar:20}] {wide_msg}" } else { "{wide_msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = screen.bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
    bar.set_style(style.progress_chars("#-"));
    bar.set_message(text);
    bar.set_position((fraction.unwrap_or(0.0) * STEPS) as u64);
}
