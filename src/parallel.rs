//! Runs units of work on many threads and delivers their results in order.
//!
//! ```text
//!   next() --unit--> worker --messages--> the unit's own channel --+
//!   next() --unit--> worker --messages--> the unit's own channel --+--> consume()
//!                    a bounded queue holds the channels, in order
//! ```
//!
//! Both the channels and the queue are bounded, so a slow consumer makes the
//! workers wait, and memory stays bounded.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread;
use std::time::Duration;

use crate::observer::{CONTINUE, Flow, ProgressCallback};

/// A waiting consumer sleeps for a sixteenth of the time that it has waited so far.
const WAIT_PER_SLEEP: u32 = 16;
const MIN_SLEEP: Duration = Duration::from_micros(100);
/// This is also the longest time between two events.
const MAX_SLEEP: Duration = Duration::from_millis(20);

/// Small results cost little memory, so each thread may finish this many units early.
const SMALL_UNITS_AHEAD: usize = 64;

/// What the consumer sees.
pub(crate) enum Event<M> {
    /// The next result, in the order of the units.
    Message(M),
    /// The fraction of the whole job that is done: the sum of all shares reported so far.
    Progress(f64),
}

/// Where a unit of work sends its results.
pub(crate) trait Outlet<M> {
    /// Sends one result. `Break` means that the consumer has stopped.
    fn send(&mut self, message: M) -> Flow;
    /// Reports the `share` of the whole job that was done since the last call. `Break` means stop.
    fn report_progress(&mut self, share: f64) -> Flow;
}

/// How many threads work, and how far they may run ahead of the consumer.
#[derive(Clone, Copy)]
pub(crate) struct Pool {
    pub threads: usize,
    pub units_ahead: usize,
}

impl Pool {
    /// Returns a pool for units with small results. Its workers may run far ahead, so that one
    /// slow unit does not make the other threads wait.
    pub fn for_small_results(threads: usize) -> Self {
        Self { threads, units_ahead: threads * SMALL_UNITS_AHEAD }
    }

    /// Does `work` on each unit that `next` returns, until `next` returns `None` or `consume`
    /// returns `Break`. `consume` always runs on the calling thread. With one thread, everything does.
    pub fn run<U, M: Send>(
        self,
        mut next: impl FnMut(ProgressCallback) -> ControlFlow<(), Option<U>> + Send,
        work: impl Fn(U, &mut dyn Outlet<M>) -> Flow + Sync,
        mut consume: impl FnMut(Event<M>) -> Flow,
    ) -> Flow {
        if self.threads > 1
            && let Some(flow) = self.run_on_workers(&mut next, &work, &mut consume)
        {
            return flow;
        }
        let mut outlet = DirectOutlet { consume, done: 0.0 };
        while let Some(unit) = next(&mut |share| outlet.report_progress(share))? {
            work(unit, &mut outlet)?;
        }
        CONTINUE
    }

    /// Runs the job on worker threads. Returns `None`, with nothing done, if no thread can be started.
    fn run_on_workers<U, M: Send>(
        self,
        next: impl FnMut(ProgressCallback) -> ControlFlow<(), Option<U>> + Send,
        work: &(impl Fn(U, &mut dyn Outlet<M>) -> Flow + Sync),
        consume: &mut impl FnMut(Event<M>) -> Flow,
    ) -> Option<Flow> {
        let shared = Shared::default();
        let (queue, channels) = sync_channel(self.units_ahead);
        let source = Mutex::new(Source { next, queue: Some(queue) });
        let worker = || {
            while let Some((unit, sender)) = take_unit(&source, &shared)? {
                work(unit, &mut ChannelOutlet { sender, shared: &shared })?;
            }
            CONTINUE
        };
        thread::scope(|scope| {
            let mut workers = 0;
            for _ in 0..self.threads {
                // If the system refuses another thread, the job is done with fewer.
                if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                    break;
                }
                workers += 1;
            }
            if workers == 0 {
                return None;
            }
            let flow = shared.deliver(&channels, consume);
            // The flag stops the workers that are busy. Closing the channels stops those that wait to send.
            shared.stopped.store(true, Relaxed);
            drop(channels);
            Some(flow)
        })
    }
}

/// Where the workers get their units. One lock covers both fields, so that the channels are
/// queued in the order of the units.
struct Source<N, M> {
    next: N,
    /// The queue of the units' channels. It is `None` when there will be no more units.
    queue: Option<SyncSender<Receiver<M>>>,
}

/// Takes the next unit, and queues a new channel for its results. Returns the unit and the
/// sending end of that channel, or `None` after the last unit.
fn take_unit<U, M>(
    source: &Mutex<Source<impl FnMut(ProgressCallback) -> ControlFlow<(), Option<U>>, M>>,
    shared: &Shared,
) -> ControlFlow<(), Option<(U, SyncSender<M>)>> {
    let Ok(mut source) = source.lock() else {
        // Another worker panicked.
        return ControlFlow::Break(());
    };
    // Every early return below drops the queue. That tells the consumer that no more units come.
    let Some(queue) = source.queue.take() else {
        return ControlFlow::Continue(None);
    };
    let Some(unit) = (source.next)(&mut |share| shared.report_progress(share))? else {
        return ControlFlow::Continue(None);
    };
    let (sender, receiver) = sync_channel(1);
    send_or_stop(&queue, receiver)?;
    source.queue = Some(queue);
    ControlFlow::Continue(Some((unit, sender)))
}

/// Sends `item`. Returns `Break` if the consumer has closed the channel.
fn send_or_stop<T>(sender: &SyncSender<T>, item: T) -> Flow {
    match sender.send(item) {
        Ok(()) => CONTINUE,
        Err(_) => Flow::Break(()),
    }
}

/// What the workers and the consumer tell each other, apart from results.
#[derive(Default)]
struct Shared {
    /// Whether the consumer has stopped.
    stopped: AtomicBool,
    /// The fraction of the job that is done, as the bits of an `f64`.
    done: AtomicU64,
}

impl Shared {
    /// Adds a worker's `share` to what is done. Returns `Break` if the consumer has stopped.
    fn report_progress(&self, share: f64) -> Flow {
        if share > 0.0 {
            let add = |bits| Some((f64::from_bits(bits) + share).to_bits());
            let _ = self.done.fetch_update(Relaxed, Relaxed, add);
        }
        if self.stopped.load(Relaxed) { Flow::Break(()) } else { CONTINUE }
    }

    /// Gives `consume` all messages of the first unit, then all of the second, and so on.
    fn deliver<M>(
        &self,
        channels: &Receiver<Receiver<M>>,
        consume: &mut impl FnMut(Event<M>) -> Flow,
    ) -> Flow {
        while let Some(channel) = self.receive(channels, consume)? {
            while let Some(message) = self.receive(&channel, consume)? {
                consume(Event::Message(message))?;
            }
        }
        CONTINUE
    }

    /// Returns the next item of `channel`, or `None` when it is closed. While it waits, it keeps
    /// sending [`Event::Progress`] to `consume`.
    ///
    /// It polls and does not block: waking the consumer for every small unit would cost the
    /// workers a quarter of their time.
    fn receive<T, M>(
        &self,
        channel: &Receiver<T>,
        consume: &mut impl FnMut(Event<M>) -> Flow,
    ) -> ControlFlow<(), Option<T>> {
        let mut waited = Duration::ZERO;
        loop {
            consume(Event::Progress(f64::from_bits(self.done.load(Relaxed))))?;
            match channel.try_recv() {
                Ok(item) => return ControlFlow::Continue(Some(item)),
                Err(TryRecvError::Disconnected) => return ControlFlow::Continue(None),
                Err(TryRecvError::Empty) => {
                    let sleep = (waited / WAIT_PER_SLEEP).clamp(MIN_SLEEP, MAX_SLEEP);
                    thread::sleep(sleep);
                    waited += sleep;
                }
            }
        }
    }
}

/// A worker thread's outlet.
struct ChannelOutlet<'a, M> {
    sender: SyncSender<M>,
    shared: &'a Shared,
}

impl<M> Outlet<M> for ChannelOutlet<'_, M> {
    fn send(&mut self, message: M) -> Flow {
        send_or_stop(&self.sender, message)
    }

    fn report_progress(&mut self, share: f64) -> Flow {
        self.shared.report_progress(share)
    }
}

/// The outlet for work on the consumer's own thread.
struct DirectOutlet<C> {
    consume: C,
    done: f64,
}

impl<M, C: FnMut(Event<M>) -> Flow> Outlet<M> for DirectOutlet<C> {
    fn send(&mut self, message: M) -> Flow {
        (self.consume)(Event::Message(message))
    }

    fn report_progress(&mut self, share: f64) -> Flow {
        self.done += share;
        (self.consume)(Event::Progress(self.done))
    }
}

/// Returns the sum of `count` over `units`, which should cost about the same. `count` reports
/// shares of its own unit, which add up to 1. `progress` gets the fraction of all units that is done.
pub(crate) fn sum<U: Send>(
    threads: usize,
    units: Vec<U>,
    count: impl Fn(U, ProgressCallback) -> ControlFlow<(), u128> + Sync,
    mut progress: impl FnMut(f64) -> Flow,
) -> ControlFlow<(), u128> {
    let mut total = 0;
    let weight = 1.0 / units.len() as f64;
    let pool = Pool::for_small_results(threads.min(units.len()).max(1));
    let mut units = units.into_iter();
    pool.run(
        |_| ControlFlow::Continue(units.next()),
        |unit, outlet| {
            let subtotal = count(unit, &mut |share| outlet.report_progress(share * weight))?;
            outlet.send(subtotal)
        },
        |event| match event {
            Event::Message(subtotal) => {
                total += subtotal;
                CONTINUE
            }
            Event::Progress(fraction) => progress(fraction),
        },
    )?;
    ControlFlow::Continue(total)
}
