//! Checks one text: first its placements, and then what the rules ask for beyond them.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use queens::{Backend, Error, Flow, Problem, Progress, Search};

use super::collector::Collector;
use super::findings::{FIRST_FEW, Findings, Missing, Section, Total, Verdict};
use super::hints::{Case, Hint};
use super::rules::Rules;
use super::unread::{self, Unread};
use super::{hints, missing, total};
use crate::input::decoding::Text;
use crate::progress::Meter;
use crate::reader;
use crate::reader::found::{Overrides, Placement};
use crate::terminal::When;
use crate::text::solutions;
use crate::watch::{Job, Watch, stop_if};

/// Up to this n, `--all` and `--total` always count. Past it, only a constrained board
/// that takes no longer than [`PATIENCE`].
const MAX_COUNTED: usize = 20;
const PATIENCE: Duration = Duration::from_secs(10);

/// The largest board with constraints that can be counted at all.
const MAX_CONSTRAINED: usize = 64;

/// Up to this n, a count is quick enough to make only for a message.
const MAX_COUNTED_UNASKED: usize = 16;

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
        if self.rules.all {
            Some("--all")
        } else if self.rules.total {
            Some("--total")
        } else {
            None
        }
    }

    /// An empty section for size n, if that can be checked as asked.
    pub fn section(&self, n: usize) -> Result<Section> {
        let problem = (self.problem)(n)?;
        let most = if problem.is_open() { MAX_COUNTED } else { MAX_CONSTRAINED };
        if let Some(flag) = self.counting_flag()
            && n > most
        {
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
        let started = if problem.n() > MAX_COUNTED { Some(Instant::now()) } else { None };
        let mut watch = Watch::new(Patience(started), self.progress);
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

    /// The findings for `text`. If it has nothing to judge, the error is an [`Unread`].
    pub fn check(&self, text: Text, given: &Overrides) -> Result<Findings> {
        let new_section = |n| self.section(n);
        let mut collector =
            Collector::new(self.rules, given.n, &new_section, Meter::new(self.progress));
        let summary = reader::read(text, given, &mut collector)?;
        let mut findings = collector.finish(summary)?;
        let is_cut_short = findings.is_cut_short();
        if self.rules.all {
            self.add_absent_sizes(&mut findings)?;
            for section in findings.sections.values_mut() {
                self.find_missing(section, is_cut_short)?;
            }
        }
        // A stopped program may not have got to its total, or the total's last digits may be lost.
        if self.counting_flag().is_some() && !is_cut_short {
            for section in findings.sections.values_mut() {
                self.judge_total(section)?;
            }
        }
        self.require_placements(&findings, given.n)?;
        findings.hint = self.hint(&findings, given.n);
        Ok(findings)
    }

    /// Adds an empty section for each size that is left out, such as 6 from 4, 5, 7. Sizes may go
    /// in equal steps, such as 4, 6, 8.
    fn add_absent_sizes(&self, findings: &mut Findings) -> Result<()> {
        let sizes: Vec<usize> = findings.sections.keys().copied().collect();
        let Some(step) = sizes.windows(2).map(|pair| pair[1] - pair[0]).min() else {
            return Ok(());
        };
        for pair in sizes.windows(2) {
            for absent in (pair[0] + step..pair[1]).step_by(step) {
                findings.sections.insert(absent, self.section(absent)?);
            }
        }
        Ok(())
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

    fn find_missing(&self, section: &mut Section, is_cut_short: bool) -> Result<()> {
        let of = self.count(&section.problem)?;
        let count = of
            .checked_sub(section.found.into())
            .context("the file has more solutions than were counted; please report this bug")?;
        let mut examples = Vec::new();
        // Examples would blame a stopped program for lost output, or bury the news of a wrong size.
        if !is_cut_short && !section.has_only_other_sizes() {
            let wanted = count.min(FIRST_FEW as u128) as usize;
            examples = missing::first(section, self.search(&section.problem), wanted);
        }
        section.missing = Some(Missing { count, of, examples });
        Ok(())
    }

    fn judge_total(&self, section: &mut Section) -> Result<()> {
        // The total of a file with other sizes may be about those.
        if !section.other_sizes.is_empty() && !self.rules.total {
            return Ok(());
        }
        let n = section.problem.n();
        let right = self.count(&section.problem)?;
        let stated = if self.rules.mixed {
            total::stated_among_sizes(&section.closing, n, section.next_n, right)
        } else {
            total::stated(&section.closing, n, right)
        };
        let (stated, quote) = stated.unzip();
        let total = Total { stated, quote: quote.cloned(), right };
        section.states_right_total = total.is_right();
        // Unless it is required, a total is reported only if it is wrong, or is all that was printed.
        let is_news = stated.is_some() && (!total.is_right() || section.placements == 0);
        if self.rules.total || is_news {
            section.total = Some(total);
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
            unread::misprinted(&findings.summary, n, &|fixed| self.passes(fixed, n))
        {
            bail!(unread);
        }
        let states_total = sections().any(|section| section.stated_total().is_some());
        if !findings.summary.is_empty() || findings.doubts.count > 0 || states_total {
            return Ok(());
        }
        let mut unread = Unread::of(&findings.summary);
        let Some(Section { problem, .. }) = sections().next() else { bail!(unread) };
        if !self.has_solution(problem)? {
            return Ok(());
        }
        let can_count = problem.n() <= MAX_COUNTED_UNASKED || self.rules.all;
        if unread.verdict == Verdict::NoOutput && !findings.is_cut_short() && can_count {
            let total = solutions(self.count(problem)?, self.rules.unique);
            unread.words += &format!(", and n = {} has {total}", problem.n());
        }
        bail!(unread)
    }

    fn has_solution(&self, problem: &Problem) -> Result<bool> {
        let mut watch = Watch::new((), self.progress);
        Ok(self.search(problem).unique(false).any(&mut watch)?.is_some())
    }

    /// Whether a file of just these `placements` would have no findings about them. An error is no pass.
    fn passes(&self, placements: &[Placement], n: Option<usize>) -> bool {
        self.try_passes(placements, n).unwrap_or(false)
    }

    fn try_passes(&self, placements: &[Placement], n: Option<usize>) -> Result<bool> {
        let Some(first) = placements.first() else { return Ok(false) };
        let mut section = self.section(n.unwrap_or(first.n))?;
        for placement in placements {
            section.add(placement, first.n)?;
        }
        section.catch_up()?;
        if section.verdict() != Verdict::Ok {
            return Ok(false);
        }
        Ok(!self.rules.all || self.count(&section.problem)? == section.found.into())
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
