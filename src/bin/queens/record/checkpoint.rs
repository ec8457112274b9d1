//! A count's progress, kept in a file.
//!
//! Each save writes a whole, true state to a new file and renames it into
//! place, so neither a crash nor a second run can leave anything else there. A
//! lock on top of that tells a second run that it would be wasting its time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use queens::{Problem, Shard, Tally};

use super::{Decimal, Kind, MAX_BYTES, Record, State};

/// The first save comes soon, so that even runs that are killed again and again
/// get on. The pause then doubles, up to the longest.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

pub struct Checkpoint {
    /// With links resolved, so that a save replaces the file and not a link to it.
    path: PathBuf,
    record: Record,
    /// The open file, which holds the lock.
    file: File,
    saved_at: Instant,
    pause: Duration,
}

impl Checkpoint {
    /// Opens or creates the file. One that is refused is left as it was.
    pub fn open(path: &Path, problem: &Problem, shard: Shard) -> Result<Self> {
        Self::try_open(path, problem, shard)
            .with_context(|| format!("cannot use the checkpoint {}", path.display()))
    }

    fn try_open(path: &Path, problem: &Problem, shard: Shard) -> Result<Self> {
        match fs::metadata(path) {
            Ok(metadata) => ensure!(metadata.is_file(), "it is not a regular file"),
            Err(_) => drop(File::options().append(true).create(true).open(path)?),
        }
        let file = File::open(path)?;
        let mut text = Vec::new();
        (&file).take(MAX_BYTES as u64 + 1).read_to_end(&mut text)?;

        let mut record = Record::new(Kind::Checkpoint, problem, shard, 0);
        if !text.is_empty() {
            let mend = "give another file name, or remove the file to start afresh";
            let stored = Record::parse(&text, Kind::Checkpoint)
                .map_err(|cause| anyhow::anyhow!("{cause:#}; {mend}"))?;
            let other_shard = (stored.shard != record.shard)
                .then(|| format!("it is for shard {}/{}", stored.shard, stored.shards));
            if let Some(difference) = stored.other_run(&record).or(other_shard) {
                bail!("it belongs to another problem: {difference}; {mend}");
            }
            record = stored;
        }
        let mut checkpoint = Self {
            path: fs::canonicalize(path)?,
            record,
            file,
            saved_at: Instant::now(),
            pause: FIRST_PAUSE,
        };
        if !checkpoint.is_finished() {
            match checkpoint.file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    bail!("another run is using it; wait for that run, or stop it")
                }
                Ok(()) => checkpoint.remove_leftovers(),
                // Some network file systems have no locks. Saving is safe without.
                Err(TryLockError::Error(_)) => {}
            }
            // Better to learn now than in an hour that it cannot be written.
            checkpoint.replace()?;
        }
        Ok(checkpoint)
    }

    fn state(&self) -> State {
        self.record.state.clone().unwrap_or_default()
    }

    pub fn tally(&self) -> Tally {
        Tally {
            units: self.state().units,
            subtotal: self.record.subtotal.0,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.state().finished
    }

    pub fn classes(&self) -> Option<u128> {
        self.state().classes.map(|classes| classes.0)
    }

    /// Saves `tally` if it is new and the last save is a while ago.
    pub fn update(&mut self, tally: Tally) -> Result<()> {
        if tally.units == self.state().units || self.saved_at.elapsed() < self.pause {
            return Ok(());
        }
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
        self.save(
            tally,
            State {
                units: tally.units,
                finished: false,
                classes: None,
            },
        )
    }

    /// Saves the final tally, and the number of classes if that is known.
    pub fn finish(&mut self, tally: Tally, classes: Option<u128>) -> Result<()> {
        let state = State {
            units: tally.units,
            finished: true,
            classes: classes.or(self.classes()).map(Decimal),
        };
        if state == self.state() {
            Ok(())
        } else {
            self.save(tally, state)
        }
    }

    fn save(&mut self, tally: Tally, state: State) -> Result<()> {
        (self.record.subtotal, self.record.state) = (Decimal(tally.subtotal), Some(state));
        self.replace().with_context(|| {
            format!("cannot save the checkpoint {} (its last state stands, so run again once this is mended)", self.path.display())
        })
    }

    /// How the names of this checkpoint's temporary files start.
    fn temporary_prefix(&self) -> String {
        format!(
            ".queens-{}-",
            super::checksum(&self.path.file_name().unwrap_or_default().to_string_lossy())
        )
    }

    fn replace(&mut self) -> io::Result<()> {
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos();
        let temporary = self.path.with_file_name(format!(
            "{}{}-{now}.tmp",
            self.temporary_prefix(),
            std::process::id()
        ));
        let mut file = File::create_new(&temporary)?;
        let mut fill = || {
            // Best effort: not every file system has locks or permissions.
            let _ = file.try_lock();
            let _ = file.set_permissions(self.file.metadata()?.permissions());
            file.write_all(self.record.to_line().as_bytes())?;
            file.sync_all()?;
            fs::rename(&temporary, &self.path)
        };
        fill().inspect_err(|_| drop(fs::remove_file(&temporary)))?;
        (self.file, self.saved_at) = (file, Instant::now());
        Ok(())
    }

    /// Removes the temporary files of runs that were killed in mid-save.
    fn remove_leftovers(&self) {
        let (prefix, folder) = (
            self.temporary_prefix(),
            self.path.parent().map(fs::read_dir),
        );
        for entry in folder.into_iter().flatten().flatten().flatten() {
            let abandoned = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
            if entry.file_name().to_string_lossy().starts_with(&prefix) && abandoned() {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
