//! The screen, which results and messages share with one line of progress.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum When {
    Auto,
    Always,
    Never,
}

struct Screen {
    bar: Option<ProgressBar>,
    /// Whether results have reached it since the last try to draw.
    busy: bool,
    /// Whether they left the cursor in mid-line.
    mid_line: bool,
}

fn screen() -> MutexGuard<'static, Screen> {
    static SCREEN: Mutex<Screen> = Mutex::new(Screen { bar: None, busy: false, mid_line: false });
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the progress line off the screen.
pub fn erase() {
    if let Some(bar) = screen().bar.take() {
        bar.finish_and_clear();
    }
}

/// A line on standard error. If that is closed too, there is nobody left to tell.
pub fn note(text: impl Display) {
    erase();
    let _ = writeln!(io::stderr(), "{text}");
}

/// To be called before results are written to the screen.
pub fn make_way_for(results: &[u8]) {
    erase();
    let mut screen = screen();
    screen.busy = true;
    screen.mid_line = !results.ends_with(b"\n");
}

/// Draws the progress line, unless results are flowing.
pub fn draw(fraction: Option<f64>, text: String) {
    const STEPS: f64 = 1000.0;
    let mut screen = screen();
    if std::mem::take(&mut screen.busy) || screen.mid_line {
        return;
    }
    let template = if fraction.is_some() { "[{bar:20}] {wide_msg}" } else { "{wide_msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    let bar = screen.bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
    bar.set_style(style.progress_chars("#-"));
    bar.set_message(text);
    bar.set_position((fraction.unwrap_or(0.0) * STEPS) as u64);
}
