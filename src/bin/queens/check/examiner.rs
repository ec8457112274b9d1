//! Checks one text: first its placements, and then what the rules ask for beyond them.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use queens::{Backend, Error, Problem, Search};

use super::activity::{ProgressCallback, SearchObserver, TIME_LIMIT};
use super::collector::Collector;
use super::findings::{Findings, Missing, Rules, Section, Total};
use super::hints::{Case, Hint};
use super::unread::{self, Unread};
use super::verdict::Verdict;
use super::{hints, missing, total};
use crate::input::decoding::Text;
use crate::reader;
use crate::reader::found::{Overrides, Placement};
use crate::text::solutions;

/// Up to this n, `--all` and `--total` count the solutions of any board. A larger board must have
/// constraints, and its count has a time limit.
const MAX_N_ALWAYS_COUNTED: usize = 20;

/// The largest board with constraints that the solver can count.
const MAX_N_WITH_CONSTRAINTS: usize = 64;

/// Up to this n, a count is so quick that it is made just for a message or a hint.
const MAX_N_QUICKLY_COUNTED: usize = 16;

/// How many missing solutions a report shows.
const MISSING_EXAMPLES: u128 = 5;

pub struct Examiner<'a> {
    pub rules: Rules,
    /// Returns the problem for a board size, with the user's given queens and blocked squares.
    pub problem: &'a (dyn Fn(usize) -> Result<Problem> + Sync),
    pub threads: NonZeroUsize,
    pub backend: Backend,
    /// Is called at the start of each step that may take long.
    pub new_progress_callback: &'a (dyn Fn() -> ProgressCallback + Sync),
    /// The counts for each n that has been counted.
    pub counts: Mutex<HashMap<usize, Counts>>,
}

#[derive(Clone, Copy)]
pub struct Counts {
    solutions: u128,
    /// The number of classes under rotation and reflection. Only an open board has them.
    classes: Option<u128>,
}

impl Examiner<'_> {
    /// Returns the findings for a saved output, with their hint.
    /// If there is a list of `sizes`, the output must have exactly those.
    pub fn examine_with_hint(
        &self,
        text: Text,
        given: &Overrides,
        sizes: Option<&[usize]>,
    ) -> Result<Findings> {
        let mut findings;
        if let Some(sizes) = sizes {
            findings = self.examine_each_size(text, given)?;
            self.require_sizes(&mut findings, sizes)?;
        } else {
            findings = self.examine(text, given)?;
        }
        findings.hint = self.hint(&[&findings], given);
        Ok(findings)
    }

    /// Returns the findings for `text`, without a hint.
    pub fn examine(&self, text: Text, given: &Overrides) -> Result<Findings> {
        let mut findings = self.check_placements(text, given, self.rules)?;
        if self.rules.all {
            self.add_absent_sizes(&mut findings)?;
        }
        self.check_whole_output(&mut findings, self.rules)?;
        Ok(findings)
    }

    /// Like [`Self::examine`], for a text that may have any sizes. Each is checked separately.
    /// No size is required: see [`Self::require_sizes`].
    pub fn examine_each_size(&self, text: Text, given: &Overrides) -> Result<Findings> {
        let rules = Rules { mixed: true, ..self.rules };
        let mut findings = self.check_placements(text, given, rules)?;
        self.check_whole_output(&mut findings, rules)?;
        Ok(findings)
    }

    /// Notes in `findings` how their sizes differ from `sizes`.
    pub fn require_sizes(&self, findings: &mut Findings, sizes: &[usize]) -> Result<()> {
        for &n in sizes {
            if !findings.sections.contains_key(&n) && self.has_solution(&(self.problem)(n)?)? {
                findings.wrong_sizes.absent.push(n);
            }
        }
        for &n in findings.sections.keys() {
            if !sizes.contains(&n) {
                findings.wrong_sizes.extra.push(n);
            }
        }
        Ok(())
    }

    /// Returns an empty section for size n. Fails if n is too large for the rules.
    pub fn section(&self, n: usize) -> Result<Section> {
        let problem = (self.problem)(n)?;
        let max_n = if problem.is_open() { MAX_N_ALWAYS_COUNTED } else { MAX_N_WITH_CONSTRAINTS };
        if let Some(flag) = self.flag_that_needs_count()
            && n > max_n
        {
            bail!(
                "{flag} goes up to n = {max_n}, and n is {n}; \
                 leave out {flag} to check only that the placements are valid"
            );
        }
        Ok(Section::new(problem, self.rules.unique))
    }

    /// Returns the number of solutions, or of classes with `--unique`.
    pub fn count(&self, problem: &Problem) -> Result<u128> {
        let counts = self.counts_of(problem)?;
        if self.rules.unique {
            return counts.classes.context(Error::UniqueNeedsOpenBoard);
        }
        Ok(counts.solutions)
    }

    /// Each size is counted only once.
    fn counts_of(&self, problem: &Problem) -> Result<Counts> {
        let mut known = self.counts.lock().expect("a count does not panic");
        if let Some(&counts) = known.get(&problem.n()) {
            return Ok(counts);
        }
        let mut observer = if problem.n() > MAX_N_ALWAYS_COUNTED {
            SearchObserver::with_time_limit((self.new_progress_callback)())
        } else {
            SearchObserver::without_time_limit((self.new_progress_callback)())
        };
        let search = self.search(problem).unique(false);
        let result = search.count(&mut observer);
        if let Err(Error::Stopped) = result {
            let flag = self.flag_that_needs_count().unwrap_or_default();
            bail!(
                "{flag} must count the solutions, and on this board that takes more than {} s; \
                 leave out {flag}",
                TIME_LIMIT.as_secs()
            );
        }
        let mut counts = Counts { solutions: result?, classes: None };
        if problem.is_open() {
            counts.classes = Some(search.classes(counts.solutions, &mut observer)?);
        }
        known.insert(problem.n(), counts);
        Ok(counts)
    }

    fn flag_that_needs_count(&self) -> Option<&'static str> {
        if self.rules.all {
            Some("--all")
        } else if self.rules.total {
            Some("--total")
        } else {
            None
        }
    }

    fn search<'p>(&self, problem: &'p Problem) -> Search<'p> {
        Search::new(problem).threads(self.threads).backend(self.backend).unique(self.rules.unique)
    }

    /// Reads `text`, and finds its invalid placements, repeats and doubts.
    fn check_placements(&self, text: Text, given: &Overrides, rules: Rules) -> Result<Findings> {
        let new_section = |n| self.section(n);
        let on_progress = (self.new_progress_callback)();
        let mut collector = Collector::new(rules, given.n, &new_section, on_progress);
        let summary = reader::read(text, given, &mut collector)?;
        Ok(Findings { asked_n: given.n, ..collector.finish(summary)? })
    }

    /// Finds what is missing, judges the total, and notices an output with nothing to check.
    fn check_whole_output(&self, findings: &mut Findings, rules: Rules) -> Result<()> {
        let is_cut_short = findings.is_cut_short();
        let is_total_asked_for = rules.all || rules.total;
        for section in findings.sections.values_mut() {
            if rules.all {
                self.find_missing(section, is_cut_short)?;
            }
            // A stopped program may not have printed its total yet, or only the first digits of it.
            if is_total_asked_for && !is_cut_short {
                self.check_total(section, rules)?;
            }
        }
        findings.unread = self.why_unread(findings)?;
        // If a total is all that there is, the report says if it is right, even if no flag asks for that.
        if !is_total_asked_for && !is_cut_short && findings.verdict() == Verdict::CountOnly {
            for section in findings.sections.values_mut() {
                if section.problem.n() <= MAX_N_QUICKLY_COUNTED {
                    self.check_total(section, rules)?;
                }
            }
        }
        Ok(())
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

    fn find_missing(&self, section: &mut Section, is_cut_short: bool) -> Result<()> {
        let out_of = self.count(&section.problem)?;
        let count = out_of
            .checked_sub(section.solutions.into())
            .context("the file has more solutions than were counted; please report this bug")?;
        let mut examples = Vec::new();
        // Examples would blame a stopped program for lost output. Beside a wrong size, or with no
        // placement at all, they would not help.
        if !is_cut_short && section.has_placement_of_own_size() {
            let wanted = count.min(MISSING_EXAMPLES) as usize;
            examples = missing::first(section, self.search(&section.problem), wanted);
        }
        section.missing = Some(Missing { count, out_of, examples });
        Ok(())
    }

    fn check_total(&self, section: &mut Section, rules: Rules) -> Result<()> {
        // If the file has other sizes too, its total may be for one of those.
        if !section.other_sizes.is_empty() && !rules.total {
            return Ok(());
        }
        let right = self.count(&section.problem)?;
        if section.placements == 0 {
            // Among several sizes, one with no solution has no placements that a total could follow.
            if rules.mixed && right == 0 {
                return Ok(());
            }
            section.closing_lines.retain(|line| !total::is_heading_or_prompt(&line.text));
        }
        let counts = self.counts_of(&section.problem)?;
        let expected = total::Expected {
            n: section.problem.n(),
            right: right as i128,
            solutions: counts.solutions as i128,
            classes: counts.classes.map(|classes| classes as i128),
        };
        let stated = if rules.mixed {
            total::stated_among_sizes(&section.closing_lines, expected, section.next_n)
        } else if section.placements == 0 {
            total::stated_without_placements(&section.closing_lines, expected)
        } else {
            total::stated(&section.closing_lines, expected)
        };
        let total = Total {
            stated: stated.map(|number| number.value),
            quote: stated.map(|number| number.line.clone()),
            right,
        };
        section.states_right_total = total.is_right();
        let is_wrong = stated.is_some() && !total.is_right();
        let is_only_output = stated.is_some() && section.placements == 0;
        if rules.total || is_wrong || is_only_output {
            section.total = Some(total);
        }
        Ok(())
    }

    /// Returns why the file has nothing to check, or `None` if it has something. It needs no
    /// placement if the problem has no solution, or if it has a total that was checked.
    fn why_unread(&self, findings: &Findings) -> Result<Option<Unread>> {
        if findings.has_solution() {
            return Ok(None);
        }
        let sections = || findings.sections.values();
        let n = findings.asked_n;
        let would_pass = |placements: &[Placement]| self.would_pass(placements, n);
        if let Some(unread) = unread::with_printing_bug(&findings.summary, n, &would_pass) {
            return Ok(Some(unread));
        }
        let states_total = sections().any(|section| section.stated_total().is_some());
        if !findings.summary.is_empty() || findings.doubts.count > 0 || states_total {
            return Ok(None);
        }
        let mut unread = Unread::of(&findings.summary);
        // A file without placements has a section only if the user gave n.
        let Some(Section { problem, .. }) = sections().next() else { return Ok(Some(unread)) };
        if !self.has_solution(problem)? {
            return Ok(None);
        }
        let is_count_quick = problem.n() <= MAX_N_QUICKLY_COUNTED || self.rules.all;
        if unread.verdict == Verdict::NoOutput && !findings.is_cut_short() && is_count_quick {
            let total = solutions(self.count(problem)?, self.rules.unique);
            unread.finding += &format!(", and n = {} has {total}", problem.n());
        }
        Ok(Some(unread))
    }

    pub fn has_solution(&self, problem: &Problem) -> Result<bool> {
        let mut observer = SearchObserver::without_time_limit((self.new_progress_callback)());
        Ok(self.search(problem).unique(false).any(&mut observer)?.is_some())
    }

    /// Returns the causes that fit all `outputs` of one program, at all their sizes.
    pub fn hint(&self, outputs: &[&Findings], given: &Overrides) -> Hint {
        let mut cases = Vec::new();
        for findings in outputs {
            if findings.sections.is_empty() {
                // Without a size there is nothing to test, but the text may show its own cause.
                let fact = findings.unread.as_ref().and_then(|unread| unread.hint);
                return fact.map(Hint::of_fact).unwrap_or_default();
            }
            for section in findings.sections.values() {
                cases.push(Case { findings, section, search: self.search(&section.problem) });
            }
        }
        let context = hints::Context {
            rules: self.rules,
            is_base_given: given.base.is_some(),
            would_pass: &|placements, n| self.would_pass(placements, n),
            quick_count: &|problem| self.quick_count(problem),
        };
        hints::find(&cases, &context)
    }

    fn quick_count(&self, problem: &Problem) -> Option<u128> {
        if problem.n() > MAX_N_QUICKLY_COUNTED {
            return None;
        }
        self.count(problem).ok()
    }

    /// Whether a file of just these `placements` would pass, apart from its total. If they cannot
    /// be checked, the answer is no.
    fn would_pass(&self, placements: &[Placement], n: Option<usize>) -> bool {
        self.try_would_pass(placements, n).unwrap_or(false)
    }

    fn try_would_pass(&self, placements: &[Placement], n: Option<usize>) -> Result<bool> {
        let Some(first) = placements.first() else { return Ok(false) };
        let mut section = self.section(n.unwrap_or(first.n))?;
        for placement in placements {
            section.add(placement, first.n)?;
        }
        section.find_repeats()?;
        if section.verdict() != Verdict::Ok {
            return Ok(false);
        }
        if self.rules.all {
            return Ok(self.count(&section.problem)? == section.solutions.into());
        }
        Ok(true)
    }
}
