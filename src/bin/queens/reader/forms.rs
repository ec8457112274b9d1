//! Which runs are placements: those of the main layout, whole or damaged, and those of any second
//! form in what it leaves. One in a second form echoes its neighbour, or it counts.

use std::borrow::Cow;

use anyhow::{Result, ensure};

use super::affixes::{Affixes, UsualAffixes};
use super::found::{Form, Misshape, Overrides, Placement, Reading, Spot};
use super::items::{Symbol, usual};
use super::layout::{Fit, Layout, Likeness, Origin, Syntax, choose, counts_up, is_near};
use super::lines::line_start;
use super::lists::TAKEN;
use super::mask::filled;
use super::rest::{ShapeCounts, leftovers, novelties};
use crate::text::start;

/// A sample has so many bytes, or more if that is needed for some rows of a large board.
const SAMPLE: usize = 16 << 10;
const LINES_SAMPLED: usize = 12;
const MAX_SAMPLE: usize = 128 << 10;

/// The most text that is searched for layouts, as each byte meets a hundred of them.
const MAX_SAMPLED: usize = 2 << 20;

const MAX_FORMS: usize = 4;

/// Looks for layouts in text that is new.
#[derive(Default)]
pub struct Samples {
    seen: ShapeCounts,
    sampled: usize,
}

impl Samples {
    /// The best layout for what `taken` leave of `text`. The first sample with a solution ends the search.
    pub fn choose(
        &mut self,
        text: &str,
        taken: &[&Placement],
        given: &Overrides,
        is_allowed: impl Fn(&Syntax, &str, &[Placement]) -> bool + Copy,
    ) -> Result<Option<(Layout, Fit)>> {
        let novel = novelties(text, &leftovers(text, taken), &mut self.seen);
        let mut rest = &novel[..];
        let mut best: Option<(Layout, Fit)> = None;
        while !rest.is_empty() && !best.as_ref().is_some_and(|(_, fit)| fit.has_solution) {
            let some_lines =
                rest.split_inclusive('\n').take(LINES_SAMPLED).map(str::len).sum::<usize>();
            let mut sample = start(rest, some_lines.clamp(SAMPLE, MAX_SAMPLE));
            if let end @ 1.. = line_start(sample, sample.len())
                && sample.len() < rest.len()
            {
                sample = &sample[..end];
            }
            rest = &rest[sample.len()..];
            self.sampled += sample.len();
            if self.sampled > MAX_SAMPLED && best.is_some() {
                break;
            }
            ensure!(
                self.sampled <= MAX_SAMPLED + MAX_SAMPLE,
                "it has over {} MiB of varied text that is no solution; print less beside the placements",
                MAX_SAMPLED >> 20
            );
            best = [choose(sample, given, is_allowed), best]
                .into_iter()
                .flatten()
                .max_by(|a, b| a.1.score.total_cmp(&b.1.score));
        }
        Ok(best)
    }
}

pub struct Forms<'a> {
    given: &'a Overrides,
    main: Layout,
    /// These are known once a whole placement has been read.
    origin: Option<Origin>,
    pub usual: UsualAffixes,
    pub main_form: Form,
    seconds: Vec<Layout>,
    samples: Samples,
}

impl<'a> Forms<'a> {
    pub fn new(main: Layout, given: &'a Overrides) -> Self {
        Self {
            given,
            main,
            origin: None,
            usual: UsualAffixes::default(),
            main_form: Form::default(),
            seconds: Vec::new(),
            samples: Samples::default(),
        }
    }

    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.main.mask.apply(text, self.given.n)
    }

    pub fn runs(&self, text: &str) -> Vec<Placement> {
        self.main.syntax.find(text, self.given.n)
    }

    /// The placements of `text` in order, each with whether it is an echo. `None` until the
    /// first `done` bytes have one to tell the size by.
    pub fn placements(
        &mut self,
        text: &str,
        mut runs: Vec<Placement>,
        done: usize,
        reading: &mut Reading,
    ) -> Result<Option<Vec<(Placement, bool)>>> {
        if self.origin.is_none() {
            let whole = &runs[..runs.partition_point(|run| run.span.start < done)];
            let fit = Fit::of(text, whole, self.given);
            if fit.n == 0 && done < text.len() {
                return Ok(None);
            }
            let origin = Origin::of(whole, fit.n, self.given.base);
            let mut models =
                Vec::from_iter(whole.iter().rev().filter(|run| run.n == fit.n).take(100));
            if models.iter().any(|run| is_near(run, fit.n)) {
                models.retain(|run| is_near(run, fit.n));
            }
            let affixes: Vec<_> = models.iter().map(|run| Affixes::of(text, run)).collect();
            self.usual = UsualAffixes {
                affixes: usual(affixes.iter()).cloned().unwrap_or_default(),
                are_of_one: models.len() == 1,
            };
            self.main_form = models.first().map(|run| run.form).unwrap_or_default();
            self.origin = Some(origin);
            reading.n = fit.n;
            reading.describe(&self.main.syntax, whole.iter().find(|run| run.n == fit.n), origin);
        }
        let origin = self.origin.unwrap_or_default();
        runs.retain(|run| self.is_claimed(text, run, reading.n, origin));
        runs.iter_mut().for_each(|run| origin.shift(run));
        let mut found = Vec::from_iter(runs.into_iter().map(|run| (run, false)));
        if done == 0 {
            return Ok(Some(found));
        }
        let mut sizes = Vec::from_iter(found.iter().map(|(run, _)| run.n).chain([reading.n]));
        sizes.dedup();
        for form in 0..MAX_FORMS {
            if form == self.seconds.len() && !self.seek_form(&text[..done], &found, &sizes)? {
                break;
            }
            let Layout { mask, syntax } = &self.seconds[form];
            let rest =
                filled(text, found.iter().map(|(placement, _)| placement.span.clone()), TAKEN);
            let rest = mask.apply(&rest, self.given.n);
            let mut more = syntax.find(&rest, self.given.n);
            more.retain(|run| {
                is_second(&rest, run, &sizes) && !rest[run.span.clone()].contains(char::from(TAKEN))
            });
            let origin = Origin::of(&more, more.first().map_or(0, |run| run.n), self.given.base);
            more.iter_mut().for_each(|run| origin.shift(run));
            reading.describe(syntax, more.first(), origin);
            found = merged(found, more);
        }
        Ok(Some(found))
    }

    /// Whether a run of the main layout is a placement, whole or damaged. The others are left in the text.
    #[inline]
    fn is_claimed(&self, text: &str, run: &Placement, n: usize, origin: Origin) -> bool {
        let usual = &self.usual.affixes;
        let has_usual_affixes = || {
            let affixes = Affixes::of(text, run);
            // The only whole placement may itself stand after a prompt.
            affixes.are_like(usual) || self.usual.are_of_one && usual.end_with(&affixes)
        };
        match run.form {
            Form::Board => {
                run.n >= 4.min(n)
                    && !matches!(run.misshape, Some(Misshape::Height(1)) if run.n != n || run.queens.is_empty())
            }
            Form::Pairs | Form::Chess if run.n < 3.min(n) => {
                is_near(run, n) && has_usual_affixes() && (run.n > 1 || !usual.prefix.is_empty())
            }
            _ if run.n < 3.min(n) => {
                run.n == 2
                    && self.main.syntax.is_downwards()
                    && is_near(run, n)
                    && has_usual_affixes()
            }
            // `0 1 2 3` is a placement, unless it heads a table whose rows have another prefix.
            _ if counts_up(run) => {
                let affixes = Affixes::of(text, run);
                affixes.are_like(usual) || run.n == n && affixes.end_with(usual)
            }
            Form::Digits if run.n != n => {
                run.n + 1 >= n && has_usual_affixes()
                    || run.n >= 4 && Likeness::of(run, origin, false).is_valid
            }
            _ => {
                run.n + 1 >= n && is_near(run, n.max(run.n))
                    || has_usual_affixes()
                    || run.n >= 4
                        && Likeness::of(run, origin, false).share
                            > if run.n == n { 0.5 } else { 0.99 }
            }
        }
    }

    /// Adds a second form, if the new text among what is left has one.
    fn seek_form(
        &mut self,
        text: &str,
        found: &[(Placement, bool)],
        sizes: &[usize],
    ) -> Result<bool> {
        let taken = Vec::from_iter(
            found
                .iter()
                .map(|(placement, _)| placement)
                .take_while(|placement| placement.span.start < text.len()),
        );
        let is_allowed = |syntax: &Syntax, text: &str, runs: &[Placement]| {
            is_second_form(syntax, text, runs, sizes)
        };
        let given = Overrides { queen: None, empty: None, ..self.given.clone() };
        // The census is kept only by a search that finds nothing, for the next must see the same text.
        let before = self.samples.seen.clone();
        let Some((layout, _)) = self.samples.choose(text, &taken, &given, is_allowed)? else {
            return Ok(false);
        };
        self.samples.seen = before;
        self.seconds.push(layout);
        Ok(true)
    }
}

/// One number a line is a list only if this share of its rows and columns have a queen. Below
/// that it is a column of other figures.
const MIN_SHARE_DOWNWARDS: f64 = 0.7;

/// Whether the `runs` that `syntax` found in left-over text show a second form of placement.
fn is_second_form(syntax: &Syntax, text: &str, runs: &[Placement], sizes: &[usize]) -> bool {
    if matches!(syntax, Syntax::Lists(lists) if lists.run_together) {
        return false;
    }
    let mut like_placements = 0;
    let mut others = 0;
    for run in runs {
        if is_second(text, run, sizes) && is_like_queens(syntax, text, run) {
            like_placements += 1;
        } else if run.n >= 3 && !counts_up(run) {
            others += 1;
        }
    }
    // Runs of every length are a log.
    like_placements > 0 && like_placements >= others
}

/// Tells a list from other figures, in the forms that such figures often have.
fn is_like_queens(syntax: &Syntax, text: &str, run: &Placement) -> bool {
    let likeness = || Likeness::of(run, Origin::of(std::slice::from_ref(run), run.n, None), false);
    if syntax.is_downwards() {
        return likeness().share > MIN_SHARE_DOWNWARDS;
    }
    // The year in `Lab 3, 2021` is no list of four.
    run.form != Form::Digits || likeness().is_valid || Affixes::of(text, run) == Affixes::default()
}

/// Whether a run of a second form is a placement, beside ones of these `sizes`.
fn is_second(text: &str, run: &Placement, sizes: &[usize]) -> bool {
    let is_of_size = sizes.contains(&run.n);
    match run.form {
        Form::Board if is_of_size => {
            run.n >= 4 && (run.n / 2 + 1..2 * run.n).contains(&run.queens.len())
        }
        // The frame `+---+---+---+---+---+---+` has 25 signs, but is no board of 5 with 7 queens.
        Form::Board => run.n >= 4 && run.misshape.is_none() && run.queens.len() == run.n,
        // A list that counts up is a ruler, unless it has brackets.
        _ => {
            is_of_size
                && is_near(run, run.n)
                && (!counts_up(run) || Affixes::of(text, run).prefix.ends_with(b"["))
        }
    }
}

/// Both lists in order. Each of `found` can have one of `more` for its echo.
fn merged(found: Vec<(Placement, bool)>, more: Vec<Placement>) -> Vec<(Placement, bool)> {
    let originals = Vec::from_iter(
        found.iter().filter(|(_, is_echo)| !is_echo).map(|(placement, _)| placement),
    );
    let mut unechoed = 0;
    let mut all = Vec::from_iter(more.into_iter().map(|second| {
        let next = originals.partition_point(|original| original.span.start < second.span.start);
        let mut around = next.saturating_sub(1).max(unechoed)..originals.len().min(next + 1);
        let echoed = around.find(|&at| is_echo(originals[at], &second));
        unechoed = echoed.map_or(unechoed, |at| at + 1);
        (second, echoed.is_some())
    }));
    all.extend(found);
    all.sort_by_key(|(placement, _)| placement.span.start);
    all
}

/// A list may give each column's row, and ranks may be counted from either edge.
fn is_echo(one: &Placement, other: &Placement) -> bool {
    let last = one.n as i32 - 1;
    let matches = |turn: &dyn Fn(Spot) -> Spot| {
        let mut turned = Vec::from_iter(other.queens.iter().copied().map(turn));
        turned.sort_unstable();
        turned == one.queens
    };
    let is_chess = one.form == Form::Chess || other.form == Form::Chess;
    (one.n, one.misshape) == (other.n, other.misshape)
        && (one.queens == other.queens
            || matches(&Spot::transposed)
            || is_chess && matches(&|spot| Spot { row: last - spot.row, ..spot }))
}

impl Reading {
    /// Takes note of a form of which `example` was found. The first of each kind stands.
    fn describe(&mut self, syntax: &Syntax, example: Option<&Placement>, origin: Origin) {
        match (syntax, example) {
            (Syntax::Boards(boards), Some(_)) if self.queen.is_none() => {
                self.queen = Some(match &boards.queen {
                    Symbol::Text(text) if text.is_empty() => "nothing".into(),
                    Symbol::Text(text) => text.clone(),
                    Symbol::Number(value) => value.to_string(),
                    Symbol::Numbered => "a number".into(),
                });
            }
            (Syntax::Lists(_), Some(list)) if self.lists.is_none() => {
                self.lists = Some(list.form);
                self.base = origin.column;
                self.base_is_assumed = origin.is_tied;
            }
            _ => {}
        }
    }
}
