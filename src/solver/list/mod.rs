//! The fast listing, in lexicographic order on any number of threads.
//!
//! ```text
//!   first rows    walked in order; a prefix that cannot be completed is skipped
//!   last rows     a unit of work: swept with vectors, then sorted
//! ```
//!
//! On a large board nearly all early prefixes are dead ends, and backtracking
//! spends its time in them. Asking the constraint search first avoids that.

mod bitmask;
pub mod images;
pub mod prefix;
pub mod skip;
pub mod solutions;
mod sweep;
mod units;

use self::prefix::Prefix;
use self::units::{Batch, Units};
use crate::backend::Backend;
use crate::observer::{CONTINUE, Flow, Observer, Progress};
use crate::parallel::{Event, Outlet, Pool};

/// How many units may wait for the observer, unless there are more threads than this.
const UNITS_AHEAD: usize = 128;

/// Sends the solutions that start with `prefix`, in order.
fn complete(prefix: Prefix, backend: Backend, outlet: &mut dyn Outlet<Batch>) -> Flow {
    match Batch::of(prefix, backend) {
        Ok(batch) if batch.paths.is_empty() => CONTINUE,
        Ok(batch) => outlet.send(batch),
        Err(too_large) => {
            too_large.extensions().try_for_each(|prefix| complete(prefix, backend, outlet))
        }
    }
}

/// Gives `observer` every solution that starts with a prefix of the `waiting` stack.
pub fn list(
    n: usize,
    waiting: Vec<Prefix>,
    threads: usize,
    backend: Backend,
    observer: &mut impl Observer,
) -> Flow {
    list_in_units(n, waiting, units::rows_per_unit(n), threads, backend, observer)
}

/// The same as [`list`], with units of `rows_left` rows.
fn list_in_units(
    n: usize,
    waiting: Vec<Prefix>,
    rows_left: usize,
    threads: usize,
    backend: Backend,
    observer: &mut impl Observer,
) -> Flow {
    let is_one_unit = n <= rows_left;
    let threads = if is_one_unit { 1 } else { threads };
    let mut units = Units::new(n, waiting, rows_left, backend);
    Pool { threads, units_ahead: threads.max(UNITS_AHEAD) }.run(
        |report_progress| units.next(report_progress),
        |prefix, outlet| complete(prefix, backend, outlet),
        |event| match event {
            Event::Message(batch) => batch.report(observer),
            Event::Progress(_) => observer.progress(Progress::default()),
        },
    )
}

#[cfg(test)]
mod tests;
