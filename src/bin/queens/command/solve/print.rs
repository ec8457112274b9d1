//! Prints the solutions that the main command picks, as the search finds them.

use std::time::{Duration, Instant};

use anyhow::Result;
use queens::{Column, Flow, Packed, Problem, Progress, Search};

use crate::command::mode::Pick;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::printer::formats::Document;
use crate::printer::style::Style;
use crate::printer::{Ending, Printer};
use crate::progress::terminal::{When, note};
use crate::progress::watch::{CONTINUE, Job, Statistics, Watch, stop_if};
use crate::text::{counted, solutions};

/// The longest that a solution waits in the buffer.
const FLUSH_EVERY: Duration = Duration::from_millis(30);

/// Which solutions to print, and how.
pub struct Print {
    pub pick: Pick,
    pub style: Style,
    pub unique: bool,
}

impl Print {
    pub fn run(
        self,
        problem: &Problem,
        search: Search,
        progress: When,
        out: &mut Output,
    ) -> Result<(Outcome, Statistics)> {
        let Self { pick, style, unique } = self;
        let is_json_array = style.format.document == Document::JsonArray;
        let job = Printing {
            printer: Printer::for_solutions(out, style, problem, pick.skip())?,
            limit: pick.limit(),
            last_flush: Instant::now(),
            status_while_waiting: status_while_waiting(pick),
        };
        let mut watch = Watch::new(job, progress);
        let skipped = find(pick, search, &mut watch)?;
        let Watch { job, statistics, .. } = watch;

        // `queens -n 3` prints `0 solutions` and succeeds. With `--skip`, `--any` or `--random`,
        // printing nothing is a negative answer.
        let is_whole_list = matches!(pick, Pick::InOrder { skip: 0, .. });
        if job.printer.printed() > 0 || is_whole_list {
            let partial = pick.skip() > 0 || job.is_at_limit();
            job.printer.finish(Ending { unique, partial })?;
            return Ok((Outcome::Success, statistics));
        }
        if skipped == 0 {
            note("there is no solution");
        } else {
            let (skip, all) = (pick.skip(), solutions(skipped, unique));
            note(format_args!("nothing is left after --skip {skip}: the board has {all}"));
        }
        // The output must still be valid JSON: `[]`.
        if is_json_array {
            job.printer.finish(Ending::default())?;
        }
        Ok((Outcome::Negative, statistics))
    }
}

/// Returns what the progress line says until the first solution is printed.
fn status_while_waiting(pick: Pick) -> &'static str {
    match pick {
        Pick::InOrder { skip: 0, .. } => "no solution yet; --any finds one much sooner",
        Pick::InOrder { .. } => "skipping",
        Pick::Any | Pick::MinConflicts { .. } | Pick::Random { .. } => "searching",
    }
}

/// Runs the search that `pick` needs. Returns how many solutions it skipped.
fn find(pick: Pick, search: Search, watch: &mut Watch<Printing>) -> Result<u128> {
    match pick {
        Pick::InOrder { skip, .. } => return watch.run(|watch| search.list_after(skip, watch)),
        Pick::Random { seed, .. } | Pick::MinConflicts { seed } => {
            watch.run(|watch| search.random(seed, watch))?;
        }
        Pick::Any => {
            if let Some(columns) = watch.run(|watch| search.any(watch))? {
                watch.job.printer.solution(columns)?;
            }
        }
    }
    Ok(0)
}

/// Hands solutions to the printer, up to a limit.
struct Printing<'a> {
    printer: Printer<&'a mut Output>,
    limit: Option<u64>,
    last_flush: Instant,
    status_while_waiting: &'static str,
}

impl Printing<'_> {
    #[inline]
    fn is_at_limit(&self) -> bool {
        Some(self.printer.printed()) == self.limit
    }
}

impl Job for Printing<'_> {
    #[inline]
    fn solution(&mut self, columns: &[Column]) -> Result<Flow> {
        self.printer.solution(columns.iter().copied())?;
        Ok(stop_if(self.is_at_limit()))
    }

    fn solutions(&mut self, _: usize, solutions: &[Packed]) -> Result<Flow> {
        let mut wanted = solutions.len() as u64;
        if let Some(limit) = self.limit {
            wanted = wanted.min(limit - self.printer.printed());
        }
        self.printer.solutions(&solutions[..wanted as usize])?;
        Ok(stop_if(self.is_at_limit()))
    }

    fn progress(&mut self, _: Progress) -> Result<Flow> {
        if self.last_flush.elapsed() >= FLUSH_EVERY {
            self.printer.flush()?;
            self.last_flush = Instant::now();
        }
        Ok(CONTINUE)
    }

    fn status(&self) -> Option<String> {
        Some(match self.printer.printed() {
            0 => self.status_while_waiting.into(),
            printed => format!("{} so far", counted(printed, "solution")),
        })
    }
}
