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

const SHORTEST_NAP: Duration = Duration::from_micros(100);
/// The longest that the consumer goes without an event.
const LONGEST_NAP: Duration = Duration::from_millis(20);

/// What the consumer sees.
pub(crate) enum Event<M> {
    /// The next result, in the order of the units.
    Message(M),
    /// The sum of all shares that were reported so far.
    Done(f64),
}

/// Where a unit of work sends its results.
pub(crate) trait Outlet<M> {
    fn send(&mut self, message: M) -> Flow;
    /// See [`ProgressCallback`].
    fn report_progress(&mut self, share: f64) -> Flow;
}

/// How many threads work, and how far they may run ahead of the consumer.
#[derive(Clone, Copy)]
pub(crate) struct Pool {
    pub threads: usize,
    pub units_ahead: usize,
}

impl Pool {
    /// For units whose results are small: one slow unit holds up nobody.
    pub fn for_small_results(threads: usize) -> Self {
        Self { threads, units_ahead: threads * 64 }
    }

    /// Does `work` on each unit that `next` gives, until it gives `None` or
    /// `consume` breaks. With one thread, all of it runs on the caller's.
    pub fn run<U, M: Send>(
        self,
        next: impl FnMut(ProgressCallback) -> ControlFlow<(), Option<U>> + Send,
        work: impl Fn(U, &mut dyn Outlet<M>) -> Flow + Sync,
        mut consume: impl FnMut(Event<M>) -> Flow,
    ) -> Flow {
        let shared = Shared::default();
        let (queue, channels) = sync_channel(self.units_ahead);
        let source = Mutex::new((next, Some(queue)));
        let worker = || {
            loop {
                let Ok(mut source) = source.lock() else {
                    return Flow::Break(());
                };
                let (next, queue) = &mut *source;
                // Taking the queue closes it, unless it is put back below.
                let Some(open_queue) = queue.take() else {
                    return CONTINUE;
                };
                let Some(unit) = next(&mut |share| shared.report_progress(share))? else {
                    return CONTINUE;
                };
                let (sender, receiver) = sync_channel(1);
                sent(open_queue.send(receiver))?;
                *queue = Some(open_queue);
                drop(source);
                work(unit, &mut Remote { sender, shared: &shared })?;
            }
        };
        let threaded = thread::scope(|scope| {
            // A system that refuses more threads gets the job done with fewer.
            let spawn = |_: &usize| thread::Builder::new().spawn_scoped(scope, worker).is_ok();
            if self.threads == 1 || (0..self.threads).take_while(spawn).count() == 0 {
                return None;
            }
            let flow = shared.deliver(&channels, &mut consume);
            shared.stopped.store(true, Relaxed);
            drop(channels);
            Some(flow)
        });
        threaded.unwrap_or_else(|| {
            let next = &mut source.lock().expect("no worker ever ran").0;
            let mut outlet = Local { consume, done: 0.0 };
            while let Some(unit) = next(&mut |share| outlet.report_progress(share))? {
                work(unit, &mut outlet)?;
            }
            CONTINUE
        })
    }
}

fn sent<E>(result: Result<(), E>) -> Flow {
    result.map_or(Flow::Break(()), Flow::Continue)
}

#[derive(Default)]
struct Shared {
    stopped: AtomicBool,
    /// The bits of an `f64`.
    done: AtomicU64,
}

impl Shared {
    fn report_progress(&self, share: f64) -> Flow {
        if share > 0.0 {
            let add = |bits| Some((f64::from_bits(bits) + share).to_bits());
            let _ = self.done.fetch_update(Relaxed, Relaxed, add);
        }
        if self.stopped.load(Relaxed) { Flow::Break(()) } else { CONTINUE }
    }

    fn deliver<M>(
        &self,
        channels: &Receiver<Receiver<M>>,
        consume: &mut impl FnMut(Event<M>) -> Flow,
    ) -> Flow {
        while let Some(channel) = self.wait(channels, consume)? {
            while let Some(message) = self.wait(&channel, consume)? {
                consume(Event::Message(message))?;
            }
        }
        CONTINUE
    }

    /// The next item of `channel`, with heartbeats while there is none. It naps
    /// instead of blocking: to be woken for every small unit would cost the
    /// workers a quarter of their time.
    fn wait<T, M>(
        &self,
        channel: &Receiver<T>,
        consume: &mut impl FnMut(Event<M>) -> Flow,
    ) -> ControlFlow<(), Option<T>> {
        let mut waited = Duration::ZERO;
        loop {
            consume(Event::Done(f64::from_bits(self.done.load(Relaxed))))?;
            match channel.try_recv() {
                Err(TryRecvError::Empty) => {
                    let nap = (waited / 16).clamp(SHORTEST_NAP, LONGEST_NAP);
                    thread::sleep(nap);
                    waited += nap;
                }
                item => return ControlFlow::Continue(item.ok()),
            }
        }
    }
}

/// A worker thread's outlet.
struct Remote<'a, M> {
    sender: SyncSender<M>,
    shared: &'a Shared,
}

impl<M> Outlet<M> for Remote<'_, M> {
    fn send(&mut self, message: M) -> Flow {
        sent(self.sender.send(message))
    }

    fn report_progress(&mut self, share: f64) -> Flow {
        self.shared.report_progress(share)
    }
}

/// The outlet for work on the consumer's own thread.
struct Local<C> {
    consume: C,
    done: f64,
}

impl<M, C: FnMut(Event<M>) -> Flow> Outlet<M> for Local<C> {
    fn send(&mut self, message: M) -> Flow {
        (self.consume)(Event::Message(message))
    }

    fn report_progress(&mut self, share: f64) -> Flow {
        self.done += share;
        (self.consume)(Event::Done(self.done))
    }
}

/// Adds up `count` over units of about equal cost, telling `progress` the
/// share that is done. Each unit reports shares of itself, which add up to 1.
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
            Event::Done(fraction) => progress(fraction),
        },
    )?;
    ControlFlow::Continue(total)
}
