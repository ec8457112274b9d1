//! The command's observer: it hands solutions to the printer, and keeps the
//! limit, the statistics, the progress line and the checkpoint.

use std::time::{Duration, Instant};

use anyhow::Result;
use queens::{Column, Flow, Observer, Progress, Step};

use super::io::Stdout;
use super::options::When;
use super::progress::Meter;
use crate::printer::Printer;
use crate::record::checkpoint::Checkpoint;
use crate::text::counted;

/// The longest that a solution waits in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(30);

pub struct Watcher<'a> {
    pub printer: Option<Printer<'a, Stdout>>,
    pub limit: Option<u64>,
    pub checkpoint: Option<Checkpoint>,
    /// Whether a slow search should point to `--any`.
    pub suggest_any: bool,
    pub squares_tried: u64,
    pub queens_placed: u64,
    meter: Meter,
    flushed: Instant,
    /// Why the search was stopped, if not by the limit.
    failure: Option<anyhow::Error>,
}

impl Watcher<'_> {
    pub fn new(progress: When) -> Self {
        Self {
            printer: None,
            limit: None,
            checkpoint: None,
            suggest_any: false,
            squares_tried: 0,
            queens_placed: 0,
            meter: Meter::new(progress),
            flushed: Instant::now(),
            failure: None,
        }
    }

    /// A search's result, or the reason why this watcher stopped it.
    pub fn outcome<T>(&mut self, result: Result<T, queens::Error>) -> Result<T> {
        self.failure.take().map_or(result.map_err(Into::into), Err)
    }

    fn go_on_unless(&mut self, result: Result<()>) -> Flow {
        result.map_or_else(
            |error| {
                self.failure = Some(error);
                Flow::Break(())
            },
            Flow::Continue,
        )
    }
}

impl Observer for Watcher<'_> {
    #[inline]
    fn solution(&mut self, columns: &[Column]) -> Flow {
        let Some(printer) = &mut self.printer else {
            return Flow::Continue(());
        };
        let result = printer.columns(columns.iter().copied());
        let enough = Some(printer.printed()) == self.limit;
        self.go_on_unless(result)?;
        if enough {
            Flow::Break(())
        } else {
            Flow::Continue(())
        }
    }

    #[inline]
    fn step(&mut self, step: Step) -> Flow {
        self.squares_tried += u64::from(!matches!(step, Step::Backtrack(_)));
        self.queens_placed += u64::from(matches!(step, Step::Place(_)));
        Flow::Continue(())
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        let mut result = Ok(());
        if let Some(printer) = &mut self.printer
            && self.flushed.elapsed() >= FLUSH_EVERY
        {
            result = printer.flush();
            self.flushed = Instant::now();
        }
        if let (Some(checkpoint), Some(tally)) = (&mut self.checkpoint, progress.tally) {
            result = checkpoint.update(tally);
        }
        let (printed, suggest_any) = (
            self.printer.as_ref().map(Printer::printed),
            self.suggest_any,
        );
        // The share of the whole search says nothing about a listing that may stop early.
        let progress = if printed.is_some() {
            Progress::default()
        } else {
            progress
        };
        self.meter.update(progress, || match printed {
            Some(0) if suggest_any => "no solution yet; --any finds one much sooner".into(),
            Some(printed @ 1..) => format!("{} so far", counted(printed, "solution")),
            _ => "searching".into(),
        });
        self.go_on_unless(result)
    }
}
