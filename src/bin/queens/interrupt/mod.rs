//! Cleans up when Ctrl-C or a signal ends `queens`, and pauses its programs on Ctrl-Z.
//!
//! A signal ends the process without running any `Drop`. So each thing that must not be left
//! behind, such as a temporary file or a running program, is put on a list by a [`Guard`].
//! A thread waits for signals and goes through that list.
//!
//! No signal is caught until the first guard is made. Most commands make none.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io};

/// Something that must not be left behind when `queens` is interrupted.
///
/// These methods run on the signal thread. They must not make or drop a [`Guard`], and they
/// must not read a [`Stopwatch`]: the signal thread holds the lock that those need.
pub trait Resource: Send + Sync {
    /// Removes or ends the resource. The process ends next.
    fn clean_up(&self);

    /// Called just before Ctrl-Z suspends `queens`.
    #[cfg(unix)]
    fn pause(&self) {}

    /// Called when `queens` continues after Ctrl-Z.
    #[cfg(unix)]
    fn resume(&self) {}
}

/// The path of a file that an interrupt removes.
pub struct TemporaryFile(pub PathBuf);

impl Resource for TemporaryFile {
    fn clean_up(&self) {
        let _ = fs::remove_file(&self.0);
    }
}

struct State {
    is_catching_signals: bool,
    /// The guarded resources. A newer one has a larger key.
    resources: BTreeMap<u64, Arc<dyn Resource>>,
    /// How long `queens` has been suspended, in total.
    time_suspended: Duration,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State {
        is_catching_signals: false,
        resources: BTreeMap::new(),
        time_suspended: Duration::ZERO,
    });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Cleans up every resource, and then calls `end_process`.
fn clean_up_and_end(end_process: &dyn Fn()) {
    // The lock is kept to the end, so that no other thread can make a new resource.
    let state = state();
    // The newest goes first: a program must end before its folder is removed.
    for resource in state.resources.values().rev() {
        resource.clean_up();
    }
    crate::progress::terminal::erase();
    end_process();
}

/// Pauses every resource while `suspend_process` runs. That returns when `queens` is continued.
#[cfg(unix)]
fn pause_during(suspend_process: &dyn Fn()) {
    // The lock is kept to the end, so that no stopwatch is read before it is corrected.
    let mut state = state();
    let paused_at = Instant::now();
    for resource in state.resources.values() {
        resource.pause();
    }
    crate::progress::terminal::erase();
    suspend_process();
    for resource in state.resources.values() {
        resource.resume();
    }
    state.time_suspended += paused_at.elapsed();
}

/// While a guard lives, an interrupt cleans up its resource. Dropping the guard does not clean up.
pub struct Guard {
    key: u64,
}

impl Guard {
    /// Makes a resource and guards it, so that no interrupt can come between the two.
    ///
    /// `make` returns a value for the caller, such as an open file, and the resource that cleans up
    /// after it, such as that file's path. The caller gets the value and the guard.
    /// `make` runs under the lock, so it must not use a `Guard` or a [`Stopwatch`].
    pub fn new<T>(
        make: impl FnOnce() -> io::Result<(T, Arc<dyn Resource>)>,
    ) -> io::Result<(T, Self)> {
        let mut state = state();
        if !state.is_catching_signals {
            #[cfg(unix)]
            unix::catch_signals(clean_up_and_end, pause_during)?;
            #[cfg(windows)]
            windows::catch_signals(clean_up_and_end)?;
            state.is_catching_signals = true;
        }
        let (value, resource) = make()?;
        let key = match state.resources.last_key_value() {
            Some((newest, _)) => newest + 1,
            None => 0,
        };
        state.resources.insert(key, resource);
        Ok((value, Self { key }))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let resource = state().resources.remove(&self.key);
        // The lock is free again here, in case the resource holds a guard of its own.
        drop(resource);
    }
}

/// Measures time, but not the time in which Ctrl-Z had suspended `queens`.
pub struct Stopwatch {
    started: Instant,
    suspended_before_start: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        let state = state();
        Self { started: Instant::now(), suspended_before_start: state.time_suspended }
    }

    pub fn elapsed(&self) -> Duration {
        let state = state();
        let suspended = state.time_suspended - self.suspended_before_start;
        self.started.elapsed().saturating_sub(suspended)
    }
}
