//! The findings for one file: a checker for each board size, and the doubts.

use std::collections::BTreeMap;

use anyhow::Result;
use queens::{Problem, Progress};

use super::checker::{Checker, Folded};
use crate::progress::Meter;
use crate::reader::found::LineNumber;
use crate::reader::found::{Doubt, Placement, Reading, Sink, Summary};
use crate::text::{counted, start};

/// How many lines after the last placement `--total` looks at, and how much of each.
const CLOSING_LINES: usize = 1000;
const CLOSING_BYTES: usize = 1000;

/// What a file is held to.
#[derive(Clone, Copy, clap::Args)]
pub struct Rules {
    /// Also require every solution, in any order; for open boards up to n = 20
    #[arg(long)]
    pub all: bool,
    /// Treat rotations and reflections as the same: --all then requires one of each class
    #[arg(short, long)]
    pub unique: bool,
    /// Also require the right number of solutions, after the placements; with -n, that alone will do
    #[arg(long)]
    pub total: bool,
    /// Judge only the last placement, as for the log of a hill climber
    #[arg(long, conflicts_with_all = ["all", "mixed"])]
    pub last: bool,
    /// Judge each board size on its own
    #[arg(long, conflicts_with_all = ["n", "board"])]
    pub mixed: bool,
}

pub struct Findings {
    pub summary: Summary,
    pub sizes: BTreeMap<usize, Checker>,
    pub doubts: Folded<Doubt>,
}

impl Findings {
    pub fn passed(&self) -> bool {
        self.doubts.count == 0 && self.sizes.values().all(Checker::passed)
    }
}

/// Hands each placement to the checker of its size.
pub struct Judge<'a> {
    rules: Rules,
    /// The size that was asked for.
    n: Option<usize>,
    problem: &'a dyn Fn(usize) -> Result<Problem>,
    meter: &'a mut Meter,
    findings: Findings,
    placements: u64,
    /// The size of the last placement's checker, and the text since that placement.
    current: Option<usize>,
    closing: Vec<String>,
    /// With `--last`: the last placement so far, and the doubts from its line on.
    held: Option<Placement>,
    held_doubts: Vec<(LineNumber, Doubt)>,
}

impl<'a> Judge<'a> {
    pub fn new(
        rules: Rules,
        n: Option<usize>,
        problem: &'a dyn Fn(usize) -> Result<Problem>,
        meter: &'a mut Meter,
    ) -> Self {
        let findings =
            Findings { summary: Summary::default(), sizes: BTreeMap::new(), doubts: Folded::new() };
        let (closing, held_doubts) = Default::default();
        Self {
            rules,
            n,
            problem,
            meter,
            findings,
            placements: 0,
            current: None,
            closing,
            held: None,
            held_doubts,
        }
    }

    /// Leaves the text so far with the last checker, and turns to the one for size `n`.
    fn checker(&mut self, n: usize) -> Result<&mut Checker> {
        if self.current != Some(n) {
            self.close();
            if !self.findings.sizes.contains_key(&n) {
                self.findings.sizes.insert(n, Checker::new((self.problem)(n)?, self.rules.unique));
            }
            self.current = Some(n);
        }
        Ok(self.findings.sizes.get_mut(&n).expect("it was made above"))
    }

    fn close(&mut self) {
        if let Some(checker) = self.current.and_then(|n| self.findings.sizes.get_mut(&n)) {
            checker.closing = std::mem::take(&mut self.closing);
        }
    }

    fn judge(&mut self, placement: &Placement, usual_n: usize) -> Result<()> {
        let n = if self.rules.mixed { placement.n } else { self.n.unwrap_or(usual_n) };
        self.checker(n)?.add(placement, usual_n)
    }

    /// A file without placements has a checker only if a size was asked for.
    pub fn finish(mut self, summary: Summary) -> Result<Findings> {
        if let Some(last) = self.held.take() {
            self.judge(&last, summary.reading.n)?;
        }
        for (line, doubt) in std::mem::take(&mut self.held_doubts) {
            self.findings.doubts.add(line, || doubt);
        }
        if let Some(n) = self.n {
            self.checker(n)?;
        }
        self.close();
        Ok(Findings { summary, ..self.findings })
    }
}

impl Sink for Judge<'_> {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        self.placements += 1;
        if self.placements.is_multiple_of(4096) {
            self.meter.update(Progress::default(), || {
                format!("{} read", counted(self.placements, "placement"))
            });
        }
        if self.rules.last {
            self.held = Some(placement.clone());
            self.held_doubts.retain(|&(line, _)| line >= placement.line);
        } else {
            self.judge(placement, reading.n)?;
        }
        self.closing.clear();
        Ok(())
    }

    fn doubt(&mut self, line: LineNumber, doubt: Doubt) {
        match &self.held {
            // Among several sizes, n = 2 and 3 have nothing to list.
            _ if self.rules.mixed && doubt == Doubt::EmptyList => {}
            Some(last) if line < last.line => {}
            _ if self.rules.last => {
                self.held_doubts.truncate(CLOSING_LINES);
                self.held_doubts.push((line, doubt));
            }
            _ => self.findings.doubts.add(line, || doubt),
        }
    }

    fn remark(&mut self, text: &str) {
        if self.rules.total {
            if self.closing.len() == 2 * CLOSING_LINES {
                self.closing.drain(..CLOSING_LINES);
            }
            self.closing.push(start(text, CLOSING_BYTES).into());
        }
    }
}
