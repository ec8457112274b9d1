//! Adds up the shard records of one run.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use queens::{Problem, Square};

use super::json::{Purpose, Record};

/// A file's name and a line number.
pub type Provenance = (Rc<str>, u64);

#[derive(Default)]
pub struct Merge {
    /// Every later record must be of the same run as this one.
    first: Option<(Record, Provenance)>,
    subtotals: BTreeMap<u32, (u128, Provenance)>,
}

pub enum Merged {
    Total(Problem, u128),
    /// How many shards are missing, of how many, and which in Slurm's array syntax.
    Missing {
        count: u32,
        of: u32,
        list: String,
    },
}

impl Merge {
    pub fn add(&mut self, line: &str, origin: Provenance) -> Result<()> {
        let record = Record::parse(line.as_bytes(), Purpose::Shard)?;
        let (first, (file, line)) =
            self.first.get_or_insert_with(|| (record.clone(), origin.clone()));
        if let Some(difference) = record.other_run(first) {
            bail!(
                "this record is from another run than {file}:{line}: {difference}; merge each run's records apart"
            );
        }
        let (subtotal, (file, line)) =
            self.subtotals.entry(record.shard).or_insert((record.subtotal.0, origin));
        ensure!(
            *subtotal == record.subtotal.0,
            "shard {} has subtotal {} here, but {subtotal} at {file}:{line}; count that shard again",
            record.shard,
            record.subtotal.0
        );
        Ok(())
    }

    pub fn finish(self) -> Result<Merged> {
        let (first, _) = self
            .first
            .context("there are no shard records; make them with --count --shard I/TOTAL")?;
        let (mut gaps, mut next) = (Vec::new(), 1);
        for present in self.subtotals.keys().copied().chain([first.shards + 1]) {
            match present - next {
                0 => {}
                1 => gaps.push(next.to_string()),
                _ => gaps.push(format!("{next}-{}", present - 1)),
            }
            next = present + 1;
        }
        if !gaps.is_empty() {
            let count = first.shards - self.subtotals.len() as u32;
            return Ok(Merged::Missing { count, of: first.shards, list: gaps.join(",") });
        }
        let total = self
            .subtotals
            .values()
            .try_fold(0_u128, |sum, (subtotal, _)| sum.checked_add(*subtotal));
        let squares = |stored: &[[usize; 2]]| {
            stored.iter().map(|&[row, column]| Square::new(row, column)).collect()
        };
        let stored = first.problem;
        let problem =
            Problem::with_constraints(stored.n, squares(&stored.queens), squares(&stored.blocked))?;
        Ok(Merged::Total(
            problem,
            total.ok_or_else(|| anyhow!("the subtotals are too large to be real"))?,
        ))
    }
}
