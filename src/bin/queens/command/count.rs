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
use crate::watch::{GO_ON, Job, Watch};

/// A count saves its progress, if it has a checkpoint.
pub type Counting = Watch<Option<Checkpoint>>;

impl Job for Option<Checkpoint> {
    fn progress(&mut self, progress: Progress) -> Result<Flow> {
        self.as_mut().map_or(Ok(GO_ON), |checkpoint| checkpoint.progress(progress))
    }
}

/// A row for each of `searches`, the largest last.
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

/// A count that is divided as the stored scheme says.
pub fn stored(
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
    let mut checkpoint = watch.job.take();
    let known_classes = checkpoint.as_ref().and_then(Checkpoint::classes);
    let mut save = |classes| {
        checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save(tally, true, classes))
    };
    let mut saved = save(None);
    let mut answer = tally.subtotal;
    if unique {
        answer = known_classes
            .map_or_else(|| watch.run(|watch| search.classes(tally.subtotal, watch)), Ok)?;
        saved = saved.and_then(|()| save(Some(answer)));
    }
    match shard {
        Some(shard) => {
            write!(out, "{}", Record::new(Purpose::Shard, problem, shard, answer).to_line())?
        }
        None => writeln!(out, "{answer}")?,
    }
    // The answer is worth keeping even if the last save failed.
    saved.or_else(|error| out.finish().map_err(Into::into).and(Err(error)))
}
