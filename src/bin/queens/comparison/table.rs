//! The results as an aligned table, or as a Markdown one.

use super::measure::Measurement;
use crate::text::table::{self, Alignment};

/// Each column's heading and alignment, in the order of [`cells`].
const COLUMNS: [(&str, Alignment); 7] = [
    ("n", Alignment::Right),
    ("algorithm", Alignment::Left),
    ("solutions", Alignment::Right),
    ("squares_tried", Alignment::Right),
    ("queens_placed", Alignment::Right),
    ("seconds", Alignment::Right),
    ("growth", Alignment::Right),
];

/// In Markdown, the column `n` needs room for `-:` under its heading.
const MIN_WIDTH: usize = 2;

pub fn aligned(measurements: &[Measurement]) -> String {
    table::aligned(rows_with_headings(measurements), &alignments())
}

pub fn markdown(measurements: &[Measurement]) -> String {
    let mut rows = rows_with_headings(measurements);
    table::pad(&mut rows, &alignments());
    rows.insert(1, dashes_under(&rows[0]));
    rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
}

/// Returns the second row of a Markdown table: `----` for a column that is aligned to the left,
/// and `---:` for one that is aligned to the right.
fn dashes_under(padded_headings: &[String]) -> Vec<String> {
    let mut row = Vec::new();
    for (heading, alignment) in padded_headings.iter().zip(alignments()) {
        row.push(match alignment {
            Alignment::Left => "-".repeat(heading.len()),
            Alignment::Right => "-".repeat(heading.len() - 1) + ":",
        });
    }
    row
}

fn alignments() -> [Alignment; COLUMNS.len()] {
    COLUMNS.map(|(_, alignment)| alignment)
}

fn rows_with_headings(measurements: &[Measurement]) -> Vec<Vec<String>> {
    let headings = COLUMNS.map(|(heading, _)| format!("{heading:>MIN_WIDTH$}"));
    let mut rows = vec![headings.to_vec()];
    rows.extend(measurements.iter().map(cells));
    rows
}

fn cells(measurement: &Measurement) -> Vec<String> {
    let seconds = match measurement.time_limit {
        Some(limit) => Some(format!(">{limit}")),
        None => measurement.seconds.map(|seconds| format!("{seconds:.8}")),
    };
    vec![
        measurement.n.to_string(),
        measurement.algorithm.to_string(),
        or_blank(measurement.solutions),
        or_blank(measurement.squares_tried),
        or_blank(measurement.queens_placed),
        or_blank(seconds),
        or_blank(measurement.growth.map(|growth| format!("{growth:.2}"))),
    ]
}

fn or_blank(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => String::new(),
    }
}
