//! A row for each run.

use serde_json::json;

#[derive(Clone, Copy)]
pub enum Time {
    /// The seconds of the fastest run.
    Took(f64),
    /// It was stopped at this limit.
    Over(f64),
}

/// A figure that does not apply, or was not reached, is `None`.
pub struct Row {
    pub n: usize,
    pub algorithm: String,
    pub solutions: Option<u128>,
    pub squares_tried: Option<u64>,
    pub queens_placed: Option<u64>,
    pub time: Time,
}

const HEADINGS: [&str; 6] =
    ["n", "algorithm", "solutions", "squares_tried", "queens_placed", "seconds"];
/// The one column of words, which is aligned to the left.
const ALGORITHM: usize = 1;

type Cells = [String; HEADINGS.len()];

impl Row {
    fn cells(&self) -> Cells {
        let shown =
            |number: Option<u128>| number.map(|number| number.to_string()).unwrap_or_default();
        let seconds = match self.time {
            Time::Took(seconds) => format!("{seconds:.8}"),
            Time::Over(limit) => format!(">{limit}"),
        };
        let [tried, placed] =
            [self.squares_tried, self.queens_placed].map(|number| shown(number.map(Into::into)));
        [self.n.to_string(), self.algorithm.clone(), shown(self.solutions), tried, placed, seconds]
    }
}

fn with_headings(rows: &[Row]) -> impl Iterator<Item = Cells> {
    [HEADINGS.map(String::from)].into_iter().chain(rows.iter().map(Row::cells))
}

fn padded(rows: &[Row]) -> Vec<Cells> {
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

pub fn aligned(rows: &[Row]) -> String {
    padded(rows).iter().map(|cells| cells.join("  ") + "\n").collect()
}

pub fn markdown(rows: &[Row]) -> String {
    let mut lines = padded(rows);
    let rule = |column: usize| {
        "-".repeat(lines[0][column].len() - 1) + if column == ALGORITHM { "-" } else { ":" }
    };
    lines.insert(1, std::array::from_fn(rule));
    lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

pub fn csv(rows: &[Row]) -> String {
    with_headings(rows).map(|cells| cells.join(",") + "\n").collect()
}

/// A run that was stopped has no `seconds`, and gives its `time_limit` instead.
pub fn jsonl(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let mut values = row.cells().map(|cell| if cell.is_empty() { "null".into() } else { cell });
        values[ALGORITHM] = json!(row.algorithm).to_string();
        if let Time::Over(limit) = row.time {
            values[HEADINGS.len() - 1] = format!(r#"null,"time_limit":{limit}"#);
        }
        let fields =
            HEADINGS.iter().zip(values).map(|(name, value)| format!(r#""{name}":{value}"#));
        format!("{{{}}}\n", fields.collect::<Vec<_>>().join(","))
    };
    rows.iter().map(line).collect()
}
