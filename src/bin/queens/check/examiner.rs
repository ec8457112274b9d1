//! One walk over a file, and then what the rules ask for beyond its placements.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use queens::{Backend, Error, Flow, Problem, Progress, Search};

use super::findings::{Findings, Missing, Section, Total, Verdict};
use super::hints::{Case, Hint};
pub use super::rules::Rules;
use super::unread::{self, Unread};
use super::{hints, missing, total};
use crate::progress::Meter;
use crate::reader::found::{Doubt, LineNumber, Overrides, Placement, Reading, Sink};
use crate::reader::{
    self,
    text::{Source, Text},
};
use crate::terminal::When;
use crate::text::{counted, start};
use crate::watch::{Job, Watch, stop_if};

/// Up to this n, `--all` and `--total` always count. Past it, only a constrained board
/// that takes no longer than [`PATIENCE`].
const MAX_COUNTED: usize = 20;
const PATIENCE: Duration = Duration::from_secs(10);

/// How many lines after the last placement are looked at, and how much of each.
const CLOSING_LINES: usize = 1000;
const CLOSING_BYTES: usize = 1000;

pub struct Examiner<'a> {
    pub rules: Rules,
    /// The problem of each size.
    pub problem: &'a (dyn Fn(usize) -> Result<Problem> + Sync),
    pub threads: NonZeroUsize,
    pub backend: Backend,
    pub progress: When,
    /// The number of solutions for each n that has been counted.
    pub totals: Mutex<HashMap<usize, u128>>,
}

impl Examiner<'_> {
    /// The flag that needs a count, if one is given.
    fn counting_flag(&self) -> Option<&'static str> {
        self.rules.all.then_some("--all").or(self.rules.total.then_some("--total"))
    }

    /// An empty section for size n, if that can be checked as asked.
    pub fn section(&self, n: usize) -> Result<Section> {
        let problem = (self.problem)(n)?;
        let most = if problem.is_open() { MAX_COUNTED } else { 64 };
        if let Some(flag) = self.counting_flag().filter(|_| n > most) {
            bail!(
                "{flag} goes up to n = {most}, and n is {n}; leave out {flag} to check the placements themselves"
            );
        }
        Ok(Section::new(problem, self.rules.unique))
    }

    fn search<'p>(&self, problem: &'p Problem) -> Search<'p> {
        Search::new(problem).threads(self.threads).backend(self.backend).unique(self.rules.unique)
    }

    pub fn count(&self, problem: &Problem) -> Result<u128> {
        let mut totals = self.totals.lock().expect("a count does not panic");
        if let Some(&total) = totals.get(&problem.n()) {
            return Ok(total);
        }
        let mut watch =
            Watch::new(Patience((problem.n() > MAX_COUNTED).then(Instant::now)), self.progress);
        let total = match self.search(problem).count(&mut watch) {
            Err(Error::Stopped) => {
                let flag = self.counting_flag().unwrap_or_default();
                bail!(
                    "{flag} needs a count, and this board's would take over {} s; leave out {flag}",
                    PATIENCE.as_secs()
                )
            }
            total => total?,
        };
        totals.insert(problem.n(), total);
        Ok(total)
    }

    /// [`Self::check`], for a caller that learns only now whether the program was stopped.
    pub fn examine(
        &self,
        text: Text,
        given: &Overrides,
        was_stopped: impl Fn() -> bool,
    ) -> Result<Findings> {
        let text = if was_stopped() { text.coming_from(Source::StoppedProgram) } else { text };
        let mut findings = self.check(text, given)?;
        for section in findings.sections.values_mut() {
            section.hint = findings.hint.in_one_line();
        }
        Ok(findings)
    }

    /// The findings for `text`. If it has nothing to judge, the error is an [`Unread`].
    pub fn check(&self, text: Text, given: &Overrides) -> Result<Findings> {
        let is_cut_short = text.source == Source::StoppedProgram;
        let mut walk = Walk {
            examiner: self,
            n: given.n,
            meter: Meter::new(self.progress),
            findings: Findings::default(),
            placements: 0,
            current: None,
            held: None,
            doubts: Vec::new(),
            remarks: Vec::new(),
            is_total_first: false,
        };
        let summary = reader::read(text, given, &mut walk)?;
        if is_cut_short {
            walk.doubts.clear();
            walk.held.take_if(|last| last.n != summary.reading.n || last.misshape.is_some());
        }
        walk.release(summary.reading.n)?;
        walk.turn_to(given.n.or(walk.current))?;
        walk.turn_to(None)?;
        let mut findings = Findings { summary, ..walk.findings };
        let sizes = Vec::from_iter(findings.sections.keys().copied());
        // The sizes may go in steps, such as 4, 6, 8.
        let step = sizes.windows(2).map(|pair| pair[1] - pair[0]).min().filter(|_| self.rules.all);
        for absent in step.iter().flat_map(|&step| {
            sizes.windows(2).flat_map(move |pair| (pair[0]..pair[1]).step_by(step).skip(1))
        }) {
            findings.sections.insert(absent, self.section(absent)?);
        }
        for section in findings.sections.values_mut() {
            section.catch_up()?;
            self.require_all(section, is_cut_short)?;
            if !is_cut_short {
                self.require_total(section, walk.is_total_first)?;
            }
        }
        self.require_placements(&findings, given.n)?;
        findings.hint = self.hint(&findings, given.n);
        Ok(findings)
    }

    /// Returns the causes that fit every size that failed.
    fn hint(&self, findings: &Findings, n: Option<usize>) -> Hint {
        let failed = findings.sections.values().filter(|section| section.verdict() != Verdict::Ok);
        Hint::common(failed.map(|section| {
            hints::find(Case {
                section,
                rules: self.rules,
                base: findings.summary.reading.base,
                is_cut_short: findings.is_cut_short(),
                has_doubts: findings.doubts.count > 0,
                search: self.search(&section.problem),
                passes: &|fixed| self.passes(fixed, n),
                count: &|| self.count(&section.problem).ok(),
            })
        }))
    }

    fn require_all(&self, section: &mut Section, is_cut_short: bool) -> Result<()> {
        if self.rules.all {
            let of = self.count(&section.problem)?;
            let count = of
                .checked_sub(section.found.into())
                .context("the file has more solutions than were counted; please report this bug")?;
            // Where every placement is of another size, examples would only bury that.
            let wanted = if is_cut_short || section.placements > 0 && section.seen.len() == 0 {
                0
            } else {
                count.min(5)
            };
            let examples = missing::first(section, self.search(&section.problem), wanted as usize);
            section.missing = Some(Missing { count, of, examples });
        }
        Ok(())
    }

    fn require_total(&self, section: &mut Section, is_total_first: bool) -> Result<()> {
        let Rules { all, total, mixed, unique, .. } = self.rules;
        let mut stated = total::stated(
            &section.closing,
            section.problem.n(),
            unique,
            total,
            section.placements == 0,
        );
        // Among several sizes, any later figure is about another. So is the first, if totals head their lists.
        stated.truncate(if mixed { usize::from(total || !is_total_first) } else { usize::MAX });
        if total || all && !stated.is_empty() && section.other_sizes.is_empty() {
            let right = self.count(&section.problem)?;
            let stated =
                stated.iter().find(|&&stated| stated != right as i128).or(stated.first()).copied();
            section.states_right_total = stated == Some(right as i128);
            section.total = Some(Total { stated, right })
                .filter(|found| total || !found.is_right() || section.placements == 0);
        }
        Ok(())
    }

    /// A file may have no placement if there is no solution, or if it states a total that is judged.
    fn require_placements(&self, findings: &Findings, n: Option<usize>) -> Result<()> {
        let sections = || findings.sections.values();
        if sections().any(|section| section.found > 0) {
            return Ok(());
        }
        if let Some(unread) =
            unread::misprinted(&findings.summary, n, &|mended| self.passes(mended, n))
        {
            bail!(unread);
        }
        let states_total = sections()
            .any(|section| section.total.as_ref().is_some_and(|total| total.stated.is_some()));
        if !findings.summary.is_empty() || findings.doubts.count > 0 || states_total {
            return Ok(());
        }
        let mut unread = Unread::of(&findings.summary);
        if let Some(section) = sections().next() {
            if self
                .search(&section.problem)
                .unique(false)
                .any(&mut Watch::new((), self.progress))?
                .is_none()
            {
                return Ok(());
            }
            if unread.verdict == Verdict::NoOutput
                && !findings.is_cut_short()
                && (section.problem.n() <= 16 || self.rules.all)
            {
                let total = self.count(&section.problem)?;
                unread.words += &format!(
                    ", and n = {} has {}",
                    section.problem.n(),
                    crate::text::solutions(total, self.rules.unique)
                );
            }
        }
        bail!(unread)
    }

    /// Whether a file of just these `placements` would have no findings about them.
    fn passes(&self, placements: &[Placement], n: Option<usize>) -> bool {
        let judge = || {
            let size = placements.first().context("there are none")?.n;
            let mut section = self.section(n.unwrap_or(size))?;
            placements.iter().try_for_each(|placement| section.add(placement, size))?;
            section.catch_up()?;
            let is_sound = section.verdict() == Verdict::Ok;
            anyhow::Ok(
                is_sound
                    && (!self.rules.all || self.count(&section.problem)? == section.found.into()),
            )
        };
        judge().unwrap_or(false)
    }
}

/// Hands each placement to the section of its size.
struct Walk<'a> {
    examiner: &'a Examiner<'a>,
    /// The size that was asked for.
    n: Option<usize>,
    meter: Meter,
    findings: Findings,
    placements: u64,
    /// The size of the last placement's section.
    current: Option<usize>,
    /// The last placement, if what follows may yet set it aside; and the doubts and remarks since.
    held: Option<Placement>,
    doubts: Vec<(LineNumber, Doubt)>,
    remarks: Vec<String>,
    is_total_first: bool,
}

impl Walk<'_> {
    /// Leaves the remarks with the current section, and turns to the one for size `n`.
    fn turn_to(&mut self, n: Option<usize>) -> Result<()> {
        if let Some(section) = self
            .current
            .filter(|_| self.current != n)
            .and_then(|n| self.findings.sections.get_mut(&n))
        {
            section.closing = std::mem::take(&mut self.remarks);
        }
        if let Some(n) = n.filter(|n| !self.findings.sections.contains_key(n)) {
            self.findings.sections.insert(n, self.examiner.section(n)?);
        }
        self.current = n;
        Ok(())
    }

    #[inline]
    fn judge(&mut self, placement: &Placement, usual_n: usize) -> Result<()> {
        let n = if self.examiner.rules.mixed { placement.n } else { self.n.unwrap_or(usual_n) };
        if self.current != Some(n) {
            self.turn_to(Some(n))?;
        }
        self.findings.sections.get_mut(&n).expect("it was made above").add(placement, usual_n)
    }

    /// Judges what was held back.
    #[inline]
    fn release(&mut self, usual_n: usize) -> Result<()> {
        for (line, doubt) in self.doubts.drain(..) {
            self.findings.doubts.add(line, || doubt);
        }
        self.held.take().map_or(Ok(()), |held| self.judge(&held, usual_n))
    }
}

impl Sink for Walk<'_> {
    fn placement(&mut self, reading: &Reading, placement: &Placement) -> Result<()> {
        let rules = self.examiner.rules;
        self.placements += 1;
        if self.placements == 1 && rules.mixed {
            self.is_total_first =
                total::stated(&self.remarks, placement.n, rules.unique, false, false)
                    .iter()
                    .any(|&total| total > 1);
        } else if self.placements.is_multiple_of(4096) {
            self.meter.update(Progress::default(), || {
                format!("{} read", counted(self.placements, "placement"))
            });
        }
        if rules.last {
            self.doubts.retain(|&(line, _)| line >= placement.line);
        } else {
            self.release(reading.n)?;
        }
        if rules.last || !rules.mixed && (placement.n != reading.n || placement.misshape.is_some())
        {
            self.held = Some(placement.clone());
        } else {
            self.judge(placement, reading.n)?;
        }
        self.remarks.clear();
        Ok(())
    }

    fn doubt(&mut self, line: LineNumber, doubt: Doubt) {
        // Among several sizes, n = 2 and 3 have nothing to list.
        if !(self.examiner.rules.mixed && doubt == Doubt::EmptyList && self.placements == 0) {
            self.findings.doubts.count +=
                u64::from(self.doubts.len() == CLOSING_LINES && !self.examiner.rules.last);
            self.doubts.extend((self.doubts.len() < CLOSING_LINES).then_some((line, doubt)));
        }
    }

    fn remark(&mut self, text: &str) {
        if self.remarks.len() == 2 * CLOSING_LINES {
            self.remarks.drain(..CLOSING_LINES);
        }
        self.remarks.push(start(text, CLOSING_BYTES).into());
    }
}

/// Gives up on a count, started at this time, that is clearly too long.
struct Patience(Option<Instant>);

impl Job for Patience {
    fn progress(&mut self, progress: Progress) -> Result<Flow> {
        let elapsed = self.0.map_or(Duration::ZERO, |started| started.elapsed());
        let allowed = PATIENCE.mul_f64((10.0 * progress.fraction.unwrap_or(1.0)).clamp(0.1, 1.0));
        Ok(stop_if(elapsed > allowed))
    }
}

#[test]
fn patience_ends_a_count_that_is_slow_for_its_share() {
    let stops = |seconds: u64, fraction: f64| {
        let mut progress = Progress::default();
        progress.fraction = Some(fraction);
        let started = Instant::now().checked_sub(Duration::from_secs(seconds));
        Patience(started).progress(progress).unwrap().is_break()
    };
    assert_eq!(
        [stops(0, 0.0), stops(2, 0.001), stops(2, 0.5), stops(11, 0.9)],
        [false, true, false, true]
    );
}
