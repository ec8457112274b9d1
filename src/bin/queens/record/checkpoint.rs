//! A count's progress, kept in a file.
//!
//! Each save writes a complete and correct state to a new file, and renames that over the
//! checkpoint. So neither a crash nor a second run can leave a damaged or wrong checkpoint.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use queens::{Flow, Problem, Progress, Shard, Tally};

use super::json::{Decimal, MAX_BYTES, Purpose, Record, State, checksum};
use super::lock::Lock;
use crate::output::links;
use crate::output::replacement::Replacement;
use crate::progress::watch::{CONTINUE, Job};

/// The time until the first save. It is short, so that a count makes progress even if it is
/// killed again and again. The interval then doubles with each save, up to the longest.
const FIRST_INTERVAL: Duration = Duration::from_millis(100);
const LONGEST_INTERVAL: Duration = Duration::from_secs(2);

/// What the user can do about a file that is refused.
const ADVICE: &str = "give another file name, or remove the file to start from the beginning";

/// A checkpoint file that this run is using.
pub struct Checkpoint {
    /// The file's full path. Symbolic links are followed, so that a save replaces the file
    /// and not a link to it.
    path: PathBuf,
    /// The state that was last loaded or saved.
    record: Record,
    /// `None` for a finished count, so that its file also opens in a folder that is read-only.
    lock: Option<Lock>,
    saved_at: Instant,
    /// How long after `saved_at` the next save is due.
    interval: Duration,
}

impl Checkpoint {
    /// Opens or creates the checkpoint for `shard` of `problem`. A file that is refused is
    /// not changed.
    pub fn open(path: &Path, problem: &Problem, shard: Shard) -> Result<Self> {
        let new_record = Record::new(Purpose::Checkpoint, problem, shard, 0);
        Self::open_with(path, new_record)
            .with_context(|| format!("cannot use the checkpoint {}", path.display()))
    }

    /// Opens the file, which must be for the same count as `new_record`. If the file is
    /// missing or empty, the count starts from `new_record`.
    fn open_with(path: &Path, new_record: Record) -> Result<Self> {
        if let Ok(metadata) = fs::metadata(path) {
            ensure!(metadata.is_file(), "it is not a regular file");
        } else {
            // Appending does not empty a file that another run has just created.
            File::options().append(true).create(true).open(path)?;
        }
        let mut checkpoint = Self {
            path: links::follow(path)?,
            record: new_record,
            lock: None,
            saved_at: Instant::now(),
            interval: FIRST_INTERVAL,
        };
        checkpoint.load()?;
        if !checkpoint.is_finished() {
            checkpoint.prepare_for_saving()?;
        }
        Ok(checkpoint)
    }

    /// Takes the lock, cleans up after killed runs, and checks that saving works.
    fn prepare_for_saving(&mut self) -> Result<()> {
        let lock_path = self.path.with_file_name(self.hidden_name() + ".lock");
        let lock = Lock::take(lock_path)?;
        let is_only_run = lock.is_exclusive;
        self.lock = Some(lock);
        // The run that had the lock before may have saved since the file was loaded.
        self.load()?;
        // If another run may be active, a temporary file may be one that it is writing.
        if is_only_run {
            self.remove_temporary_files()?;
        }
        // If the file cannot be written, fail now and not after an hour of work.
        self.write_file()?;
        Ok(())
    }

    /// Replaces `self.record` with the file's record, unless the file is empty.
    /// Fails if the file is not a checkpoint of the same count.
    fn load(&mut self) -> Result<()> {
        let mut text = Vec::new();
        // One byte over the limit is enough to see that a file is too long.
        File::open(&self.path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;
        if text.is_empty() {
            return Ok(());
        }
        let stored = Record::parse(&text, Purpose::Checkpoint)
            .map_err(|cause| anyhow!("{cause:#}; {ADVICE}"))?;
        if let Some(difference) = self.difference_from(&stored) {
            bail!("it belongs to another problem: {difference}; {ADVICE}");
        }
        self.record = stored;
        Ok(())
    }

    /// Says why `stored` is not for this count, or returns `None` if it is.
    fn difference_from(&self, stored: &Record) -> Option<String> {
        if let Some(difference) = stored.run_difference(&self.record) {
            return Some(difference);
        }
        if stored.shard != self.record.shard {
            return Some(format!("it is for shard {}/{}", stored.shard, stored.shards));
        }
        None
    }

    fn state(&self) -> State {
        self.record.state.clone().unwrap_or_default()
    }

    /// The work that is done, from which the count can continue.
    pub fn tally(&self) -> Tally {
        Tally { units: self.state().units, subtotal: self.record.subtotal.0 }
    }

    pub fn is_finished(&self) -> bool {
        self.state().finished
    }

    /// The answer to `--unique`, if a run has saved it.
    pub fn classes(&self) -> Option<u128> {
        self.state().classes.map(|classes| classes.0)
    }

    /// Saves the state of the count, unless it is the same as the last one.
    /// If `classes` is `None`, a number of classes that was saved before is kept.
    pub fn save(&mut self, tally: Tally, finished: bool, classes: Option<u128>) -> Result<()> {
        let classes = classes.or(self.classes()).map(Decimal);
        let state = State { units: tally.units, finished, classes };
        if state == self.state() {
            return Ok(());
        }
        self.record.subtotal = Decimal(tally.subtotal);
        self.record.state = Some(state);
        self.interval = LONGEST_INTERVAL.min(2 * self.interval);
        self.write_file().with_context(|| {
            format!(
                "cannot save the checkpoint {} (the last save is kept; fix the cause and run again)",
                self.path.display()
            )
        })
    }

    /// The start of the names of this checkpoint's lock and temporary files: `.queens-` and a
    /// checksum of the checkpoint's name.
    fn hidden_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        format!(".queens-{}", checksum(&name.to_string_lossy()))
    }

    /// The start of the names of this checkpoint's temporary files.
    fn temporary_prefix(&self) -> String {
        self.hidden_name() + "-"
    }

    fn folder(&self) -> &Path {
        self.path.parent().expect("a file's full path has a folder")
    }

    /// Replaces the file with `self.record`, in one step.
    fn write_file(&mut self) -> io::Result<()> {
        let mut replacement = Replacement::new(&self.path, &self.temporary_prefix())?;
        replacement.file.write_all(self.record.to_line().as_bytes())?;
        replacement.commit()?;
        self.saved_at = Instant::now();
        Ok(())
    }

    /// Removes the temporary files of runs that were killed during a save.
    fn remove_temporary_files(&self) -> io::Result<()> {
        let prefix = self.temporary_prefix();
        for entry in fs::read_dir(self.folder())?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }
}

impl Job for Checkpoint {
    /// Saves the count's progress, if a save is due.
    fn progress(&mut self, progress: Progress) -> Result<Flow> {
        if let Some(tally) = progress.tally
            && self.saved_at.elapsed() >= self.interval
        {
            self.save(tally, false, None)?;
        }
        Ok(CONTINUE)
    }
}
