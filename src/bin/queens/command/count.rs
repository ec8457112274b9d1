//! `--count`: of one size or several, whole or as a shard, and with or without a checkpoint.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use queens::{Flow, Problem, Progress, Search, Shard, Tally};
use serde::Serialize;

use crate::format::Format;
use crate::output::Output;
use crate::printer::rows::Rows;
use crate::record::checkpoint::Checkpoint;
use crate::record::json::{Purpose, Record};
use crate::watch::{CONTINUE, Job, Watch};

/// A count saves its progress, if it has a checkpoint.
pub type Counting = Watch<Option<Checkpoint>>;

impl Job for Option<Checkpoint> {
    fn progress(&mut self, progress: Progress) -> Result<Flow> {
        match self {
            Some(checkpoint) => checkpoint.progress(progress),
            None => Ok(CONTINUE),
        }
    }
}

/// Prints the count of one board.
pub fn one(search: Search, watch: &mut Counting, out: &mut Output) -> Result<()> {
    let solutions = watch.run(|watch| search.count(watch))?;
    Ok(writeln!(out, "{solutions}")?)
}

/// Prints a row for each of `searches`, the largest last.
pub fn each(
    searches: &[(usize, Search)],
    format: Format,
    watch: &mut Counting,
    out: &mut Output,
) -> Result<()> {
    #[derive(Serialize)]
    struct Count {
        n: usize,
        solutions: u128,
    }
    let mut rows = Rows::new(format);
    for &(n, search) in searches {
        watch.meter.restart();
        rows.write(out, &Count { n, solutions: watch.run(|watch| search.count(watch))? })?;
    }
    rows.finish(out)
}

/// Counts a shard, or with a checkpoint, or both. Prints the shard's record, or else the count.
pub fn long(
    problem: &Problem,
    search: Search,
    unique: bool,
    checkpoint: Option<&Path>,
    shard: Option<Shard>,
    watch: &mut Counting,
    out: &mut Output,
) -> Result<()> {
    let part = shard.unwrap_or(Shard::WHOLE);
    if let Some(path) = checkpoint {
        out.spare(Some(path))?;
        watch.job = Some(Checkpoint::open(path, problem, part)?);
    }
    let mut tally = watch.job.as_ref().map_or(Tally::default(), Checkpoint::tally);
    if !watch.job.as_ref().is_some_and(Checkpoint::is_finished) {
        tally = watch.run(|watch| search.unique(false).count_shard(part, tally, watch))?;
    }

    // A failed save is reported last, for the answer is worth printing without it.
    let mut checkpoint = watch.job.take();
    let known_classes = checkpoint.as_ref().and_then(Checkpoint::classes);
    let mut saved = save_finished(&mut checkpoint, tally, None);
    let mut answer = tally.subtotal;
    if unique {
        answer = match known_classes {
            Some(classes) => classes,
            None => watch.run(|watch| search.classes(tally.subtotal, watch))?,
        };
        if saved.is_ok() {
            saved = save_finished(&mut checkpoint, tally, Some(answer));
        }
    }
    if let Some(shard) = shard {
        write!(out, "{}", Record::new(Purpose::Shard, problem, shard, answer).to_line())?;
    } else {
        writeln!(out, "{answer}")?;
    }
    if saved.is_err() {
        out.finish()?;
    }
    saved
}

fn save_finished(
    checkpoint: &mut Option<Checkpoint>,
    tally: Tally,
    classes: Option<u128>,
) -> Result<()> {
    match checkpoint {
        Some(checkpoint) => checkpoint.save(tally, true, classes),
        None => Ok(()),
    }
}
