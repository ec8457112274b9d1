//! Takes what the reader finds, and hands each placement to the section of its size.

use anyhow::Result;

use super::activity::{Activity, ProgressCallback};
use super::closing::ClosingLines;
use super::findings::{Findings, Rules, Section};
use super::grouped::Grouped;
use crate::input::decoding::Source;
use crate::reader::found::{
    Doubt, DoubtKind, LineNumber, Placement, Reading, Remark, Sink, Summary,
};

/// How many placements are read between two calls of the progress callback.
const PROGRESS_INTERVAL: u64 = 4096;

pub struct Collector<'a> {
    rules: Rules,
    /// The size that the user gave.
    asked_n: Option<usize>,
    new_section: &'a dyn Fn(usize) -> Result<Section>,
    on_progress: ProgressCallback,
    findings: Findings,
    placements: u64,
    /// The size of the section that got the last placement.
    current_n: Option<usize>,
    /// The last placement, if it is not checked yet because it may be dropped. With `--last`, a
    /// later placement replaces it. A damaged one is dropped if the program was stopped there.
    pending: Option<Placement>,
    /// The doubts since the last placement, which may be dropped for the same reasons.
    pending_doubts: Grouped<Doubt>,
    /// With `--last`: the latest line that has doubts, and those doubts. They count if the last
    /// placement is on that line too. `pending_doubts` may be too full to tell them apart.
    latest_doubts: Option<(LineNumber, Grouped<Doubt>)>,
    closing_lines: ClosingLines,
}

impl<'a> Collector<'a> {
    pub fn new(
        rules: Rules,
        asked_n: Option<usize>,
        new_section: &'a dyn Fn(usize) -> Result<Section>,
        on_progress: ProgressCallback,
    ) -> Self {
        Self {
            rules,
            asked_n,
            new_section,
            on_progress,
            findings: Findings::default(),
            placements: 0,
            current_n: None,
            pending: None,
            pending_doubts: Grouped::default(),
            latest_doubts: None,
            closing_lines: ClosingLines::default(),
        }
    }

    /// Returns the findings about the placements themselves, once the whole text is read.
    pub fn finish(mut self, summary: Summary) -> Result<Findings> {
        let usual_n = summary.reading.n;
        if summary.source == Source::StoppedProgram {
            self.pending_doubts = Grouped::default();
            self.pending.take_if(|last| is_unusual(last, usual_n));
        }
        self.check_pending(usual_n)?;
        if let Some(n) = self.asked_n.or(self.current_n) {
            self.section(n)?.closing_lines = self.closing_lines.take();
        }
        for section in self.findings.sections.values_mut() {
            section.find_repeats()?;
        }
        Ok(Findings { summary, ..self.findings })
    }

    /// Returns the section for size n, and makes it if there is none.
    #[inline]
    fn section(&mut self, n: usize) -> Result<&mut Section> {
        if self.current_n != Some(n) && !self.findings.sections.contains_key(&n) {
            self.findings.sections.insert(n, (self.new_section)(n)?);
        }
        Ok(self.findings.sections.get_mut(&n).expect("it was made above"))
    }

    #[inline]
    fn check(&mut self, placement: &Placement, usual_n: usize) -> Result<()> {
        let n = if self.rules.mixed { placement.n } else { self.asked_n.unwrap_or(usual_n) };
        self.section(n)?.add(placement, usual_n)?;
        self.current_n = Some(n);
        Ok(())
    }

    #[inline]
    fn check_pending(&mut self, usual_n: usize) -> Result<()> {
        if self.pending_doubts.count > 0 {
            self.findings.doubts.append(std::mem::take(&mut self.pending_doubts));
        }
        match self.pending.take() {
            Some(pending) => self.check(&pending, usual_n),
            None => Ok(()),
        }
    }

    /// A placement of size `n` has come, so the lines since the one before it do not end the
    /// output. With `--mixed`, they may still end the part for another size.
    #[inline]
    fn end_closing_lines(&mut self, n: usize) -> Result<()> {
        // Among several sizes, a total before a placement could be for either size.
        if !self.rules.mixed {
            self.closing_lines.keep_totals();
        }
        match self.current_n {
            Some(earlier_n) if self.rules.mixed && earlier_n != n => {
                let closing_lines = self.closing_lines.take();
                let section = self.section(earlier_n)?;
                section.closing_lines = closing_lines;
                section.next_n = Some(n);
            }
            Some(_) => self.closing_lines.rule_out_shapes(),
            // n = 2 or 3 may have come first. Its `0 solutions` has the shape of the later totals.
            None if self.rules.mixed => self.closing_lines.rule_out_shapes_except(has_number_zero),
            // A program may print n alone on its first line, and the total alone on its last.
            None => self.closing_lines.rule_out_shapes_except(|line| line == n.to_string()),
        }
        Ok(())
    }
}

/// Whether `placement` differs in size or shape from the usual ones.
fn is_unusual(placement: &Placement, usual_n: usize) -> bool {
    placement.n != usual_n || placement.wrong_shape.is_some()
}

/// True for `0 solutions`, and false for `10 solutions`.
fn has_number_zero(line: &str) -> bool {
    line.split(|c: char| !c.is_ascii_digit()).any(|number| number == "0")
}

impl Sink for Collector<'_> {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        self.placements += 1;
        if self.placements.is_multiple_of(PROGRESS_INTERVAL) {
            (self.on_progress)(Activity::Reading(self.placements));
        }
        self.end_closing_lines(placement.n)?;
        if self.rules.last {
            self.pending_doubts = match &self.latest_doubts {
                Some((line, doubts)) if *line >= placement.line => doubts.clone(),
                _ => Grouped::default(),
            };
            self.pending = Some(placement.clone());
            return Ok(());
        }
        self.check_pending(reading.n)?;
        if is_unusual(placement, reading.n) && !self.rules.mixed {
            self.pending = Some(placement.clone());
            return Ok(());
        }
        self.check(placement, reading.n)
    }

    fn doubt(&mut self, line: LineNumber, doubt: Doubt) {
        // In a file of several sizes, `[]` is the right answer for n = 2 and 3.
        let is_before_n_4 = self.current_n.is_none_or(|n| n == 1);
        if self.rules.mixed && doubt.kind == DoubtKind::EmptyList && is_before_n_4 {
            return;
        }
        if self.rules.last {
            let mut doubts = match self.latest_doubts.take() {
                Some((latest_line, doubts)) if latest_line == line => doubts,
                _ => Grouped::default(),
            };
            doubts.add(line, || doubt.clone());
            self.latest_doubts = Some((line, doubts));
        }
        self.pending_doubts.add(line, || doubt);
    }

    fn remark(&mut self, remark: Remark) {
        self.closing_lines.add(remark);
    }
}
