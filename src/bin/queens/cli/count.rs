//! `--count`, with its checkpoint and its shard.

use std::path::Path;

use anyhow::Result;
use queens::{Problem, Search, Shard, Tally};

use super::watcher::Watcher;
use super::{Outcome, print};
use crate::record::checkpoint::Checkpoint;
use crate::record::{Kind, Record};

pub struct Job<'a> {
    pub unique: bool,
    pub checkpoint: Option<&'a Path>,
    pub shard: Option<Shard>,
}

impl Job<'_> {
    pub fn run(&self, problem: &Problem, search: Search, watcher: &mut Watcher) -> Result<Outcome> {
        if self.checkpoint.is_none() && self.shard.is_none() {
            let total = search.count(watcher);
            return print(format!("{}\n", watcher.outcome(total)?));
        }
        // A request that cannot be met must not leave a new file behind.
        search.check_shard()?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        watcher.checkpoint = self
            .checkpoint
            .map(|path| Checkpoint::open(path, problem, shard))
            .transpose()?;
        let mut tally = watcher
            .checkpoint
            .as_ref()
            .map_or(Tally::default(), Checkpoint::tally);
        if !watcher
            .checkpoint
            .as_ref()
            .is_some_and(Checkpoint::is_finished)
        {
            let result = search.count_shard(shard, tally, watcher);
            tally = watcher.outcome(result)?;
        }
        let save = |watcher: &mut Watcher, classes| {
            watcher
                .checkpoint
                .as_mut()
                .map_or(Ok(()), |c| c.finish(tally, classes))
        };
        let mut saved = save(watcher, None);
        let answer = if self.shard.is_some() {
            Record::new(Kind::Shard, problem, shard, tally.subtotal).to_line()
        } else if self.unique {
            let known = watcher.checkpoint.as_ref().and_then(Checkpoint::classes);
            let classes = known.map_or_else(|| search.classes(tally.subtotal, watcher), Ok)?;
            saved = saved.and_then(|()| save(watcher, Some(classes)));
            format!("{classes}\n")
        } else {
            format!("{}\n", tally.subtotal)
        };
        // The answer is worth printing even if the last save failed.
        print(answer).and_then(|outcome| saved.map(|()| outcome))
    }
}
