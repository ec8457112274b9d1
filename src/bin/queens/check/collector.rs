//! Takes what the reader finds, and hands each placement to the section of its size.

use anyhow::Result;
use queens::Progress;

use super::closing::Closing;
use super::findings::{Findings, Folded, Section};
use super::rules::Rules;
use crate::input::decoding::Source;
use crate::progress::Meter;
use crate::reader::found::{
    Doubt, DoubtKind, LineNumber, Placement, Reading, Remark, Sink, Summary,
};
use crate::text::counted;

/// How many placements are read between two looks at the progress meter.
const PLACEMENTS_A_TICK: u64 = 4096;

pub struct Collector<'a> {
    rules: Rules,
    /// The size that was asked for.
    asked_n: Option<usize>,
    new_section: &'a dyn Fn(usize) -> Result<Section>,
    meter: Meter,
    findings: Findings,
    placements: u64,
    /// The size of the section that got the last placement.
    current_n: Option<usize>,
    /// The last placement, if it may yet be set aside: by a later one under `--last`, or
    /// because a program was stopped while printing it.
    held: Option<Placement>,
    /// The doubts since the last placement, which may be set aside in the same way.
    held_doubts: Folded<Doubt>,
    closing: Closing,
}

impl<'a> Collector<'a> {
    pub fn new(
        rules: Rules,
        asked_n: Option<usize>,
        new_section: &'a dyn Fn(usize) -> Result<Section>,
        meter: Meter,
    ) -> Self {
        Self {
            rules,
            asked_n,
            new_section,
            meter,
            findings: Findings::default(),
            placements: 0,
            current_n: None,
            held: None,
            held_doubts: Folded::default(),
            closing: Closing::default(),
        }
    }

    /// Returns the findings about the placements themselves, once the whole text is read.
    pub fn finish(mut self, summary: Summary) -> Result<Findings> {
        let usual_n = summary.reading.n;
        if summary.source == Source::StoppedProgram {
            self.held_doubts = Folded::default();
            self.held.take_if(|last| is_odd(last, usual_n));
        }
        self.judge_held(usual_n)?;
        if let Some(n) = self.asked_n.or(self.current_n) {
            self.section(n)?.closing = self.closing.take();
        }
        for section in self.findings.sections.values_mut() {
            section.catch_up()?;
        }
        Ok(Findings { summary, ..self.findings })
    }

    #[inline]
    fn section(&mut self, n: usize) -> Result<&mut Section> {
        if self.current_n != Some(n) && !self.findings.sections.contains_key(&n) {
            self.findings.sections.insert(n, (self.new_section)(n)?);
        }
        Ok(self.findings.sections.get_mut(&n).expect("it was made above"))
    }

    #[inline]
    fn judge(&mut self, placement: &Placement, usual_n: usize) -> Result<()> {
        let n = if self.rules.mixed { placement.n } else { self.asked_n.unwrap_or(usual_n) };
        self.section(n)?.add(placement, usual_n)?;
        self.current_n = Some(n);
        Ok(())
    }

    #[inline]
    fn judge_held(&mut self, usual_n: usize) -> Result<()> {
        if self.held_doubts.count > 0 {
            self.findings.doubts.append(std::mem::take(&mut self.held_doubts));
        }
        match self.held.take() {
            Some(held) => self.judge(&held, usual_n),
            None => Ok(()),
        }
    }

    /// Deals with the lines since the last placement, now that one of size `n` has come.
    #[inline]
    fn end_closing_lines(&mut self, n: usize) -> Result<()> {
        match self.current_n {
            Some(earlier_n) if self.rules.mixed && earlier_n != n => {
                let closing = self.closing.take();
                let section = self.section(earlier_n)?;
                section.closing = closing;
                section.next_n = Some(n);
            }
            // The sizes 2 and 3 may have come first, and closed with `0 solutions`.
            None if self.rules.mixed => self.closing.rule_out(has_lone_zero),
            // A program may print the size that it was given, and its total as a bare number too.
            None => self.closing.rule_out(|line| line == n.to_string()),
            Some(_) => self.closing.rule_out(|_| false),
        }
        Ok(())
    }
}

/// Whether `placement` differs in size or shape from the usual ones.
fn is_odd(placement: &Placement, usual_n: usize) -> bool {
    placement.n != usual_n || placement.misshape.is_some()
}

fn has_lone_zero(line: &str) -> bool {
    line.split(|c: char| !c.is_ascii_digit()).any(|number| number == "0")
}

impl Sink for Collector<'_> {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        self.placements += 1;
        if self.placements.is_multiple_of(PLACEMENTS_A_TICK) {
            let status = || format!("{} read", counted(self.placements, "placement"));
            self.meter.update(Progress::default(), status);
        }
        self.end_closing_lines(placement.n)?;
        if self.rules.last {
            self.held_doubts.keep_only_line(placement.line);
            self.held = Some(placement.clone());
            return Ok(());
        }
        self.judge_held(reading.n)?;
        if is_odd(placement, reading.n) && !self.rules.mixed {
            self.held = Some(placement.clone());
            return Ok(());
        }
        self.judge(placement, reading.n)
    }

    fn doubt(&mut self, line: LineNumber, doubt: Doubt) {
        // Among several sizes, n = 2 and 3 have nothing to list.
        let is_before_n_4 = self.current_n.is_none_or(|n| n == 1);
        if self.rules.mixed && doubt.kind == DoubtKind::EmptyList && is_before_n_4 {
            return;
        }
        self.held_doubts.add(line, || doubt);
    }

    fn remark(&mut self, remark: Remark) {
        self.closing.add(remark);
    }
}
