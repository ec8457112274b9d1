//! A count's progress, kept in a file.
//!
//! Each save writes a whole, true state to a new file and renames it into
//! place, so neither a crash nor a second run can leave anything else there.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use queens::{Flow, Problem, Progress, Shard, Tally};

use super::json::{Decimal, MAX_BYTES, Purpose, Record, State, checksum};
use super::lock::Lock;
use crate::replacement::Replacement;
use crate::watch::{GO_ON, Job};

/// The first save comes soon, so that even runs that are killed again and again
/// get on. The pause then doubles, up to the longest.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

pub struct Checkpoint {
    /// With links resolved, so that a save replaces the file and not a link to it.
    path: PathBuf,
    record: Record,
    /// A finished count needs none, and so opens in a folder that cannot be written.
    lock: Option<Lock>,
    saved_at: Instant,
    pause: Duration,
}

impl Checkpoint {
    /// Opens or creates the file. One that is refused is left as it was.
    pub fn open(path: &Path, problem: &Problem, shard: Shard) -> Result<Self> {
        let open = || {
            match fs::metadata(path) {
                Ok(metadata) => ensure!(metadata.is_file(), "it is not a regular file"),
                Err(_) => drop(File::options().append(true).create(true).open(path)?),
            }
            let mut checkpoint = Self {
                path: fs::canonicalize(path)?,
                record: Record::new(Purpose::Checkpoint, problem, shard, 0),
                lock: None,
                saved_at: Instant::now(),
                pause: FIRST_PAUSE,
            };
            checkpoint.load()?;
            if !checkpoint.is_finished() {
                let name = checkpoint.hidden_name() + ".lock";
                checkpoint.lock = Some(Lock::take(checkpoint.path.with_file_name(name))?);
                // The lock's last holder may have saved in between.
                checkpoint.load()?;
                // Without locks, such a file may be another run's save.
                if checkpoint.lock.as_ref().is_some_and(|lock| lock.is_exclusive) {
                    checkpoint.remove_leftovers()?;
                }
                // Better to learn now than in an hour that it cannot be written.
                checkpoint.replace()?;
            }
            Ok(checkpoint)
        };
        open().with_context(|| format!("cannot use the checkpoint {}", path.display()))
    }

    fn load(&mut self) -> Result<()> {
        let mut text = Vec::new();
        File::open(&self.path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
        if text.is_empty() {
            return Ok(());
        }
        let mend = "give another file name, or remove the file to start afresh";
        let stored = Record::parse(&text, Purpose::Checkpoint)
            .map_err(|cause| anyhow!("{cause:#}; {mend}"))?;
        let other_shard = (stored.shard != self.record.shard)
            .then(|| format!("it is for shard {}/{}", stored.shard, stored.shards));
        if let Some(difference) = stored.other_run(&self.record).or(other_shard) {
            bail!("it belongs to another problem: {difference}; {mend}");
        }
        self.record = stored;
        Ok(())
    }

    fn state(&self) -> State {
        self.record.state.clone().unwrap_or_default()
    }

    pub fn tally(&self) -> Tally {
        Tally { units: self.state().units, subtotal: self.record.subtotal.0 }
    }

    pub fn is_finished(&self) -> bool {
        self.state().finished
    }

    pub fn classes(&self) -> Option<u128> {
        self.state().classes.map(|classes| classes.0)
    }

    /// Saves `tally` if it is news, and the number of classes if that is known.
    pub fn save(&mut self, tally: Tally, finished: bool, classes: Option<u128>) -> Result<()> {
        let classes = classes.or(self.classes()).map(Decimal);
        let state = State { units: tally.units, finished, classes };
        if state == self.state() {
            return Ok(());
        }
        self.record.subtotal = Decimal(tally.subtotal);
        self.record.state = Some(state);
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
        self.replace().with_context(|| {
            let path = self.path.display();
            format!("cannot save the checkpoint {path} (its last state stands, so run again once this is mended)")
        })
    }

    /// How the names of this checkpoint's lock and temporary files start.
    fn hidden_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        format!(".queens-{}", checksum(&name.to_string_lossy()))
    }

    fn folder(&self) -> &Path {
        self.path.parent().expect("a file's full path has a folder")
    }

    fn replace(&mut self) -> io::Result<()> {
        let mut replacement = Replacement::new(&self.path, &(self.hidden_name() + "-"))?;
        replacement.file.write_all(self.record.to_line().as_bytes())?;
        replacement.commit()?;
        self.saved_at = Instant::now();
        Ok(())
    }

    /// Removes the temporary files of runs that were killed in mid-save.
    fn remove_leftovers(&self) -> io::Result<()> {
        let prefix = self.hidden_name() + "-";
        for entry in fs::read_dir(self.folder())?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }
}

impl Job for Checkpoint {
    fn progress(&mut self, progress: Progress) -> Result<Flow> {
        if let Some(tally) = progress.tally.filter(|_| self.saved_at.elapsed() >= self.pause) {
            self.save(tally, false, None)?;
        }
        Ok(GO_ON)
    }
}
