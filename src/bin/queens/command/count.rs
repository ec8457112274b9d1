//! `--count`: of one size or several, whole or as a shard, and with or without a checkpoint.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use queens::{Flow, Problem, Progress, Search, Shard, Tally};
use serde::Serialize;

use crate::format::{Format, FormatSet};
use crate::output::Output;
use crate::printer::rows::{RowFormat, Rows};
use crate::progress::watch::{CONTINUE, Job, Watch};
use crate::record::checkpoint::Checkpoint;
use crate::record::json::{Purpose, Record};

pub const FORMATS: FormatSet<(Format, RowFormat)> = FormatSet {
    result: "a count",
    default: (Format::Columns, RowFormat::Spaces),
    choices: &[
        (Format::Columns, RowFormat::Spaces),
        (Format::Tsv, RowFormat::Tsv),
        (Format::Csv, RowFormat::Csv),
        (Format::Jsonl, RowFormat::JsonLines),
        (Format::Json, RowFormat::JsonArray),
    ],
};

/// The observer of a count. It saves the progress if there is a checkpoint.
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

/// Prints a table with one row for each of `searches`. Each comes with its board's size.
pub fn each(
    searches: &[(usize, Search)],
    format: RowFormat,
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
        let solutions = watch.run(|watch| search.count(watch))?;
        rows.write(out, &Count { n, solutions })?;
    }
    rows.finish(out)
}

/// A count with `--checkpoint`, `--shard` or both.
pub struct LongCount {
    pub checkpoint: Option<PathBuf>,
    pub shard: Option<Shard>,
    pub unique: bool,
}

impl LongCount {
    /// Counts, and prints the shard's record. Without `--shard`, it prints the number.
    pub fn run(
        &self,
        problem: &Problem,
        search: Search,
        watch: &mut Counting,
        out: &mut Output,
    ) -> Result<()> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        if let Some(path) = &self.checkpoint {
            out.refuse_to_replace(Some(path))?;
            watch.job = Some(Checkpoint::open(path, problem, shard)?);
        }
        let tally = finish_shard(search, shard, watch)?;

        // If saving fails, the answer is still printed. The error is reported after it.
        let mut checkpoint = watch.job.take();
        let saved_classes = checkpoint.as_ref().and_then(Checkpoint::classes);
        let mut save_result = save_finished(&mut checkpoint, tally, None);
        let mut answer = tally.subtotal;
        if self.unique {
            answer = match saved_classes {
                Some(classes) => classes,
                None => watch.run(|watch| search.classes(tally.subtotal, watch))?,
            };
            if save_result.is_ok() {
                save_result = save_finished(&mut checkpoint, tally, Some(answer));
            }
        }
        self.print(problem, answer, out)?;
        if save_result.is_err() {
            // After an error, the file of `-o` is kept only if it was finished.
            out.finish()?;
        }
        save_result
    }

    fn print(&self, problem: &Problem, answer: u128, out: &mut Output) -> Result<()> {
        match self.shard {
            Some(shard) => {
                let record = Record::new(Purpose::Shard, problem, shard, answer);
                write!(out, "{}", record.to_line())?;
            }
            None => writeln!(out, "{answer}")?,
        }
        Ok(())
    }
}

/// Counts all solutions of `shard`, even with `--unique`. It resumes from the checkpoint, if `watch` has one.
fn finish_shard(search: Search, shard: Shard, watch: &mut Counting) -> Result<Tally> {
    let start = match &watch.job {
        Some(checkpoint) if checkpoint.is_finished() => return Ok(checkpoint.tally()),
        Some(checkpoint) => checkpoint.tally(),
        None => Tally::default(),
    };
    watch.run(|watch| search.unique(false).count_shard(shard, start, watch))
}

/// Saves a finished count in `checkpoint`, if there is one.
fn save_finished(
    checkpoint: &mut Option<Checkpoint>,
    tally: Tally,
    classes: Option<u128>,
) -> Result<()> {
    let is_finished = true;
    match checkpoint {
        Some(checkpoint) => checkpoint.save(tally, is_finished, classes),
        None => Ok(()),
    }
}
