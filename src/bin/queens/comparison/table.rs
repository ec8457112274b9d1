//! The results as an aligned table, or as a Markdown one.

use super::measure::Measurement;

const HEADINGS: [&str; 7] =
    ["n", "algorithm", "solutions", "squares_tried", "queens_placed", "seconds", "growth"];
/// The one column of words, which is aligned to the left.
const ALGORITHM: usize = 1;

type Cells = [String; HEADINGS.len()];

fn cells(row: &Measurement) -> Cells {
    let seconds = match row.time_limit {
        Some(limit) => Some(format!(">{limit}")),
        None => row.seconds.map(|seconds| format!("{seconds:.8}")),
    };
    [
        row.n.to_string(),
        row.algorithm.clone(),
        or_blank(row.solutions),
        or_blank(row.squares_tried),
        or_blank(row.queens_placed),
        or_blank(seconds),
        or_blank(row.growth.map(|growth| format!("{growth:.2}"))),
    ]
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn with_headings(rows: &[Measurement]) -> impl Iterator<Item = Cells> {
    [HEADINGS.map(String::from)].into_iter().chain(rows.iter().map(cells))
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
    // Under the headings comes a line of dashes. A colon after them aligns a column to the right.
    let rule = |column: usize| {
        let end = if column == ALGORITHM { "-" } else { ":" };
        "-".repeat(lines[0][column].len() - 1) + end
    };
    lines.insert(1, std::array::from_fn(rule));
    lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}
