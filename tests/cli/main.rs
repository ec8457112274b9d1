//! The binary, tested as a user runs it.

mod check;
mod compare;
mod docs;
mod estimate;
mod flags;
mod formats;
mod hints;
mod known;
mod lab;
mod listing;
mod long_counts;
mod output;
mod pipes;
mod puzzles;
mod refusals;
mod released;
mod running;
mod samples;
#[cfg(unix)]
mod signals;
mod templates;
mod trace;

use assert_cmd::Command;
use predicates::str::contains;

const QUEENS: &str = env!("CARGO_BIN_EXE_queens");

/// The command, with its arguments split at spaces.
fn queens(arguments: &str) -> Command {
    let mut command = Command::new(QUEENS);
    command
        .args(arguments.split_whitespace())
        .env_remove("QUEENS_BACKEND")
        .timeout(std::time::Duration::from_secs(120));
    command
}

/// What a successful run prints.
fn output(arguments: &str) -> String {
    printed(&mut queens(arguments), 0)
}

fn printed(command: &mut Command, code: i32) -> String {
    String::from_utf8(command.assert().code(code).get_output().stdout.clone()).unwrap()
}

/// Asserts exit 2 with no output, and a message that has `cause` in it.
fn refused(command: &mut Command, cause: &str) {
    command.assert().code(2).stdout("").stderr(contains(cause));
}

/// The names of everything in `folder`, hidden files too, in order.
fn names_in(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn blocked_squares(figure: &str) -> usize {
    figure.matches(r#"class="blocked""#).count()
}

/// The value of the first attribute with this name: `2` for `x1` in `<line x1="2"/>`.
fn attribute<'a>(svg: &'a str, name: &str) -> &'a str {
    let (_, rest) = svg.split_once(&format!(" {name}=\"")).unwrap();
    rest.split_once('"').unwrap().0
}

/// The size in points of a figure's smallest text, on upright A4 with margins of one inch. A figure
/// that is too large is shrunk to fit, as a word processor does.
fn smallest_text_on_a4(figure: &str) -> f64 {
    const POINTS_PER_PIXEL: f64 = 0.75;
    const PAGE_WIDTH: f64 = 595.3 - 2.0 * 72.0;
    const PAGE_HEIGHT: f64 = 841.9 - 2.0 * 72.0;
    let pixels = |svg: &str, name: &str| attribute(svg, name).parse::<f64>().unwrap();
    let scale = POINTS_PER_PIXEL
        .min(PAGE_WIDTH / pixels(figure, "width"))
        .min(PAGE_HEIGHT / pixels(figure, "height"));
    let sizes =
        figure.match_indices(" font-size=").map(|(at, _)| pixels(&figure[at..], "font-size"));
    scale * sizes.reduce(f64::min).unwrap()
}

/// Whether `has_happened` within half a minute.
#[cfg(unix)]
fn soon(mut has_happened: impl FnMut() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        has_happened()
    })
}
