//! How evenly, and at what cost, a count divides.
//!
//! A shared machine's pace drifts by more than the cost to be measured. So one
//! whole count runs in this process, and pauses after each hundredth for a shard.

use std::time::Instant;

use anyhow::{Result, ensure};
use queens::{Flow, Observer, Problem, Progress, Search};

use crate::known;
use crate::timing::{command, largest, medians, table, timed};

const N: usize = 20;
const SHARDS: usize = 100;

/// Seconds, and a subtotal.
fn shard(index: usize) -> Result<(f64, u128)> {
    let (time, output) =
        timed(&mut command(&format!("queens -n {N} --count -j 1 --shard {index}/{SHARDS}")))?;
    let record: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok((time.cpu, record["subtotal"].as_str().unwrap_or_default().parse()?))
}

struct Turns {
    /// The seconds that each finished unit of the whole count took.
    units: Vec<f64>,
    resumed: Instant,
    shards: Vec<Result<(f64, u128)>>,
}

impl Turns {
    fn run_shards_up_to(&mut self, last: usize) {
        self.shards.extend((self.shards.len() + 1..=last).map(shard));
    }
}

impl Observer for Turns {
    fn progress(&mut self, progress: Progress) -> Flow {
        if progress.tally.is_some_and(|tally| tally.units as usize > self.units.len()) {
            self.units.push(self.resumed.elapsed().as_secs_f64());
            self.run_shards_up_to((progress.fraction.unwrap_or(0.0) * SHARDS as f64) as usize);
            self.resumed = Instant::now();
        }
        Flow::Continue(())
    }
}

/// Each shard's time over their mean; their sum over the whole count; the largest unit's share; the units.
fn round() -> Result<[f64; SHARDS + 3]> {
    let mut turns = Turns { units: Vec::new(), resumed: Instant::now(), shards: Vec::new() };
    let total = Search::new(&Problem::new(N)?).count(&mut turns)?;
    turns.units.push(turns.resumed.elapsed().as_secs_f64());
    turns.run_shards_up_to(SHARDS);
    let (times, subtotals): (Vec<_>, Vec<_>) = turns.shards.into_iter().collect::<Result<_>>()?;
    ensure!(
        total.to_string() == known(N)[0] && subtotals.iter().sum::<u128>() == total,
        "a total is wrong"
    );
    let (sum, whole) = (times.iter().sum::<f64>(), turns.units.iter().sum::<f64>());
    let mut figures: Vec<_> = times.iter().map(|time| time * SHARDS as f64 / sum).collect();
    figures.extend([sum / whole, largest(&turns.units) / whole, turns.units.len() as f64]);
    Ok(std::array::from_fn(|i| figures[i]))
}

pub fn run() -> Result<()> {
    let [shards @ .., cost, share, units] = medians(9, round)?;
    table(&format!("Dividing n = {N}"), &["Measure", "Value"]);
    println!("| Slowest of {SHARDS} shards over their mean | {:.2} |", largest(&shards));
    println!("| All {SHARDS} shards over one whole count | {cost:.2} |");
    println!("| The largest of {units} units, as a share of the count | {:.2}% |", 100.0 * share);
    Ok(())
}
