//! `--estimate`: about how many solutions a board has, when it is too large to count.

use std::io::Write;

use anyhow::{Result, ensure};
use queens::{Error, Estimate, Problem, Search};
use serde::Serialize;

use super::count::Counting;
use crate::format::{Format, FormatSet};
use crate::output::Output;
use crate::printer::rows::{RowFormat, Rows};
use crate::text::counted;

/// Up to this n, the exact count is printed. It takes a tenth of the estimate's time, or less.
const MAX_EXACT: usize = 18;

/// These take about five seconds. A time limit would make the same seed give different output.
const SWAPS: u64 = 450_000_000;

/// How the estimate is printed.
#[derive(Clone, Copy)]
pub enum View {
    Sentence,
    Row(RowFormat),
}

/// The default is not among the choices: `--estimate` uses the main command's `-f`, which accepts
/// only the formats of placements.
pub const FORMATS: FormatSet<(Format, View)> = FormatSet {
    result: "an estimate",
    default: (Format::Text, View::Sentence),
    choices: &[
        (Format::Tsv, View::Row(RowFormat::Tsv)),
        (Format::Csv, View::Row(RowFormat::Csv)),
        (Format::Jsonl, View::Row(RowFormat::JsonLines)),
        // There is only one row, so JSON gets an object and not an array.
        (Format::Json, View::Row(RowFormat::JsonLines)),
    ],
};

/// A row of JSON, CSV or TSV. It has logarithms, because the numbers can be too large for a reader's
/// floating point. If there is no solution they are `None`, because 0 has no logarithm.
#[derive(Serialize)]
struct Row {
    n: usize,
    log10: Option<f64>,
    log10_low: Option<f64>,
    log10_high: Option<f64>,
}

pub fn run(
    problem: &Problem,
    search: Search,
    seed: u64,
    view: View,
    watch: &mut Counting,
    out: &mut Output,
) -> Result<()> {
    ensure!(problem.is_open(), Error::EstimateNeedsOpenBoard);
    let n = problem.n();
    let (row, sentence) = if n <= MAX_EXACT {
        let total = watch.run(|watch| search.count(watch))?;
        describe_count(n, total)
    } else {
        let estimate = watch.run(|watch| search.estimate(seed, SWAPS, watch))?;
        describe_estimate(n, &estimate)
    };
    match view {
        View::Sentence => Ok(writeln!(out, "{sentence}")?),
        View::Row(format) => Rows::new(format).write(out, &row),
    }
}

/// Returns an exact count as a row, and as a sentence such as `92 solutions (exact)`.
fn describe_count(n: usize, total: u128) -> (Row, String) {
    let log10 = finite((total as f64).log10());
    let row = Row { n, log10, log10_low: log10, log10_high: log10 };
    (row, format!("{} (exact)", counted(total, "solution")))
}

/// Returns an estimate as a row, and as a sentence such as `about 2.21e15 solutions (95% interval: ...)`.
fn describe_estimate(n: usize, estimate: &Estimate) -> (Row, String) {
    let row = Row {
        n,
        log10: finite(estimate.log10),
        log10_low: finite(estimate.log10_low),
        log10_high: finite(estimate.log10_high),
    };
    let middle = scientific(estimate.log10);
    let low = scientific(estimate.log10_low);
    let high = scientific(estimate.log10_high);
    (row, format!("about {middle} solutions (95% interval: {low} to {high})"))
}

fn finite(number: f64) -> Option<f64> {
    if number.is_finite() { Some(number) } else { None }
}

/// Writes a number such as `2.41e117`, given its logarithm. The number may be far too large for `f64`.
fn scientific(log10: f64) -> String {
    let exponent = log10.trunc();
    let digits = format!("{:.2}", 10_f64.powf(log10.fract()));
    // 9.999 is rounded up to 10.00.
    if digits == "10.00" {
        return format!("1.00e{}", exponent + 1.0);
    }
    format!("{digits}e{exponent}")
}

#[test]
fn logarithms_are_written_out() {
    let written = [2.0, 117.38, 2_157.999_99].map(scientific);
    assert_eq!(written, ["1.00e2", "2.40e117", "1.00e2158"]);
}
