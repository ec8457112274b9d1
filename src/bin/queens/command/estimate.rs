//! `--estimate`

use std::io::Write;

use anyhow::{Result, ensure};
use queens::{Error, Problem, Search};
use serde::Serialize;

use super::count::Counting;
use crate::format::Format;
use crate::output::Output;
use crate::printer::rows::Rows;
use crate::text::counted;

/// Up to here the exact count takes a tenth of the estimate's time, or less.
const MAX_EXACT: usize = 18;

/// About five seconds' worth. It is not a time, so that a seed fixes the output.
const SWAPS: u64 = 450_000_000;

pub fn run(
    problem: &Problem,
    search: Search,
    seed: u64,
    format: Format,
    watch: &mut Counting,
    out: &mut Output,
) -> Result<()> {
    ensure!(problem.is_open(), Error::EstimateNeedsOpenBoard);
    let n = problem.n();
    let ([log10, low, high], words) = if n <= MAX_EXACT {
        let total = watch.run(|watch| search.count(watch))?;
        ([(total as f64).log10(); 3], format!("{} (exact)", counted(total, "solution")))
    } else {
        let estimate = watch.run(|watch| search.estimate(seed, SWAPS, watch))?;
        let logarithms = [estimate.log10, estimate.log10_low, estimate.log10_high];
        let [middle, low, high] = logarithms.map(scientific);
        (logarithms, format!("about {middle} solutions (95% interval: {low} to {high})"))
    };
    #[derive(Serialize)]
    struct Logarithms {
        n: usize,
        log10: Option<f64>,
        log10_low: Option<f64>,
        log10_high: Option<f64>,
    }
    let [log10, log10_low, log10_high] =
        [log10, low, high].map(|log: f64| log.is_finite().then_some(log));
    let row = Logarithms { n, log10, log10_low, log10_high };
    match format {
        Format::Text => Ok(writeln!(out, "{words}")?),
        Format::Json => Rows::new(Format::Jsonl).write(out, &row),
        _ => Rows::new(format).write(out, &row),
    }
}

/// A number such as `2.41e117`, from its logarithm. It may be far past the range of `f64`.
fn scientific(log10: f64) -> String {
    match format!("{:.2}", 10_f64.powf(log10.fract())).as_str() {
        "10.00" => format!("1.00e{}", log10.trunc() + 1.0),
        digits => format!("{digits}e{}", log10.trunc()),
    }
}

#[test]
fn logarithms_are_written_out() {
    let written = [2.0, 117.38, 2_157.999_99].map(scientific);
    assert_eq!(written, ["1.00e2", "2.40e117", "1.00e2158"]);
}
