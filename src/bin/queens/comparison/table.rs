//! A row for each run.

use serde::Serialize;

/// A figure that does not apply, or was not reached, is `None`.
#[derive(Serialize)]
pub struct Measurement {
    pub n: usize,
    pub algorithm: String,
    pub solutions: Option<u128>,
    pub squares_tried: Option<u64>,
    pub queens_placed: Option<u64>,
    /// Of the fastest run.
    pub seconds: Option<f64>,
    /// The effort, as a multiple of that at n - 1.
    pub growth: Option<f64>,
    /// The limit at which it was stopped, if it was.
    pub time_limit: Option<f64>,
}

const HEADINGS: [&str; 7] =
    ["n", "algorithm", "solutions", "squares_tried", "queens_placed", "seconds", "growth"];
/// The one column of words, which is aligned to the left.
const ALGORITHM: usize = 1;

type Cells = [String; HEADINGS.len()];

impl Measurement {
    pub fn set_growth(&mut self, earlier: &[Self]) {
        let effort =
            |row: &Self| row.squares_tried.or(row.queens_placed).filter(|&effort| effort > 0);
        let before = earlier.iter().rfind(|row| row.algorithm == self.algorithm).and_then(effort);
        self.growth = effort(self)
            .zip(before)
            .map(|(now, before)| (100.0 * now as f64 / before as f64).round() / 100.0);
    }

    fn cells(&self) -> Cells {
        let over = self.time_limit.map(|limit| format!(">{limit}"));
        [
            Some(self.n.to_string()),
            Some(self.algorithm.clone()),
            self.solutions.map(|number| number.to_string()),
            self.squares_tried.map(|number| number.to_string()),
            self.queens_placed.map(|number| number.to_string()),
            self.seconds.map(|seconds| format!("{seconds:.8}")).or(over),
            self.growth.map(|growth| format!("{growth:.2}")),
        ]
        .map(Option::unwrap_or_default)
    }
}

fn with_headings(rows: &[Measurement]) -> impl Iterator<Item = Cells> {
    [HEADINGS.map(String::from)].into_iter().chain(rows.iter().map(Measurement::cells))
}

fn padded(rows: &[Measurement]) -> Vec<Cells> {
    let mut lines: Vec<_> = with_headings(rows).collect();
    for column in 0..HEADINGS.len() {
        let width = lines.iter().map(|cells| cells[column].len()).fold(2, usize::max);
        for cell in lines.iter_mut().map(|cells| &mut cells[column]) {
            *cell = if column == ALGORITHM {
                format!("{cell:width$}")
            } else {
                format!("{cell:>width$}")
            };
        }
    }
    lines
}

pub fn aligned(rows: &[Measurement]) -> String {
    padded(rows).iter().map(|cells| cells.join("  ").trim_end().to_string() + "\n").collect()
}

pub fn markdown(rows: &[Measurement]) -> String {
    let mut lines = padded(rows);
    let rule = |column: usize| {
        "-".repeat(lines[0][column].len() - 1) + if column == ALGORITHM { "-" } else { ":" }
    };
    lines.insert(1, std::array::from_fn(rule));
    lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}
