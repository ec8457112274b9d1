//! Adds up the shard records of one run.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use queens::Problem;

use super::json::{Purpose, Record};

/// Where a record was read. It is displayed as `1.record:3`.
#[derive(Clone)]
pub struct Location {
    pub file: Rc<str>,
    /// Counted from 1.
    pub line: u64,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// The shard records that have been read so far.
#[derive(Default)]
pub struct Merge {
    /// Every later record must be from the same run as this one.
    first: Option<(Record, Location)>,
    /// For each shard's number, its subtotal and where that was first read.
    subtotals: BTreeMap<u32, (u128, Location)>,
}

/// The result of a merge.
pub enum Merged {
    /// Every shard has a record. This is the problem and its number of solutions.
    Total(Problem, u128),
    /// `count` of the run's `shards` have no record. `list` names them, as in `3,7-9`.
    Missing { count: u32, shards: u32, list: String },
}

impl Merge {
    /// Adds the record on `line`. A shard may be added again, but only with the same subtotal.
    pub fn add(&mut self, line: &str, location: Location) -> Result<()> {
        let record = Record::parse(line.as_bytes(), Purpose::Shard)?;
        // The first record is stored here, and so is compared with itself.
        let (first, first_location) =
            self.first.get_or_insert_with(|| (record.clone(), location.clone()));
        if let Some(difference) = record.run_difference(first) {
            bail!(
                "this record is from another run than the one at {first_location}: {difference}; \
                 merge the records of each run separately"
            );
        }
        let shard = record.shard;
        let subtotal = record.subtotal.0;
        let (earlier_subtotal, earlier_location) =
            self.subtotals.entry(shard).or_insert((subtotal, location));
        ensure!(
            subtotal == *earlier_subtotal,
            "shard {shard} has subtotal {subtotal} here, but {earlier_subtotal} at \
             {earlier_location}; count that shard again"
        );
        Ok(())
    }

    /// Adds up the subtotals, or says which shards are missing.
    pub fn finish(self) -> Result<Merged> {
        let Some((first, _)) = &self.first else {
            bail!("there are no shard records; make them with --count --shard I/TOTAL");
        };
        let shards = first.shards;
        let missing = shards - self.subtotals.len() as u32;
        if missing > 0 {
            return Ok(Merged::Missing { count: missing, shards, list: self.list_missing(shards) });
        }
        let problem = first.problem.to_problem()?;
        let mut total: u128 = 0;
        for (subtotal, _) in self.subtotals.values() {
            total = total
                .checked_add(*subtotal)
                .context("the subtotals are too large to be correct")?;
        }
        Ok(Merged::Total(problem, total))
    }

    /// The numbers from 1 to `shards` that have no record, as Slurm's `--array` takes them:
    /// `3,7-9`.
    fn list_missing(&self, shards: u32) -> String {
        let mut gaps = Vec::new();
        let mut gap_start = 1;
        // A gap ends before each shard that has a record, and after the last shard.
        for gap_end in self.subtotals.keys().copied().chain([shards + 1]) {
            match gap_end - gap_start {
                0 => {}
                1 => gaps.push(gap_start.to_string()),
                _ => gaps.push(format!("{gap_start}-{}", gap_end - 1)),
            }
            gap_start = gap_end + 1;
        }
        gaps.join(",")
    }
}
