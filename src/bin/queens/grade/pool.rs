//! Does jobs on several threads, and delivers their results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

/// How often progress is reported while no job ends.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Calls `work` on each of `jobs`, and passes the results to `deliver` in the order of the jobs.
/// `show_progress` gets the number of finished jobs. If `deliver` fails, the other jobs are dropped.
pub fn run<Job: Sync, T: Send>(
    threads: NonZeroUsize,
    jobs: &[Job],
    work: impl Fn(&Job) -> T + Sync,
    show_progress: impl FnMut(usize),
    deliver: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let next_job = &AtomicUsize::new(0);
    let work = &work;
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..threads.get().min(jobs.len()) {
            let sender = sender.clone();
            let worker = move || {
                loop {
                    let index = next_job.fetch_add(1, Ordering::Relaxed);
                    let Some(job) = jobs.get(index) else { return };
                    if sender.send((index, work(job))).is_err() {
                        return;
                    }
                }
            };
            let started = thread::Builder::new().spawn_scoped(scope, worker);
            started.context("cannot start a thread; give a smaller -j")?;
        }
        drop(sender);
        deliver_in_order(results, show_progress, deliver)
    })
}

fn deliver_in_order<T>(
    results: Receiver<(usize, T)>,
    mut show_progress: impl FnMut(usize),
    mut deliver: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut waiting = BTreeMap::new();
    let mut delivered = 0;
    loop {
        match results.recv_timeout(PROGRESS_INTERVAL) {
            Ok((index, result)) => {
                waiting.insert(index, result);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        show_progress(delivered + waiting.len());
        while let Some(result) = waiting.remove(&delivered) {
            deliver(result)?;
            delivered += 1;
        }
    }
}
