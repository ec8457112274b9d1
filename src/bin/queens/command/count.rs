//! `--count` with a checkpoint or a shard.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use queens::{Problem, Search, Shard, Tally};

use crate::output::Output;
use crate::record::checkpoint::Checkpoint;
use crate::record::format::{Kind, Record};
use crate::terminal::When;
use crate::watch::Watch;

pub struct Long<'a> {
    pub problem: &'a Problem,
    pub search: Search<'a>,
    pub unique: bool,
    pub shard: Option<Shard>,
}

impl Long<'_> {
    pub fn run(
        &self,
        checkpoint: Option<&Path>,
        progress: When,
        watch: &mut Watch<()>,
        out: &mut Output,
    ) -> Result<()> {
        // A request that cannot be met must not leave a new file behind.
        self.search.check_shard()?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let Some(path) = checkpoint else {
            let tally =
                watch.run(|watch| self.search.count_shard(shard, Tally::default(), watch))?;
            return self.print(tally.subtotal, out);
        };
        out.spare(Some(path))?;
        let mut saving = Watch::new(Checkpoint::open(path, self.problem, shard)?, progress);
        let mut tally = saving.job.tally();
        if !saving.job.is_finished() {
            tally = saving.run(|watch| self.search.count_shard(shard, tally, watch))?;
        }
        watch.statistics = saving.statistics;
        let mut checkpoint = saving.job;
        let mut saved = checkpoint.save(tally, true, None);
        let mut answer = tally.subtotal;
        if self.unique {
            let count = || watch.run(|watch| self.search.classes(tally.subtotal, watch));
            answer = checkpoint.classes().map_or_else(count, Ok)?;
            saved = saved.and_then(|()| checkpoint.save(tally, true, Some(answer)));
        }
        // The answer is worth printing even if the last save failed.
        self.print(answer, out)?;
        saved.or_else(|error| out.finish().map_err(Into::into).and(Err(error)))
    }

    fn print(&self, answer: u128, out: &mut Output) -> Result<()> {
        let line = match self.shard {
            Some(shard) => Record::new(Kind::Shard, self.problem, shard, answer).to_line(),
            None => format!("{answer}\n"),
        };
        Ok(out.write_all(line.as_bytes())?)
    }
}
