//! Which runs are placements: those of the main layout, whole or damaged, and those of any second
//! form in what it leaves. One in a second form echoes its neighbour, or it counts.

use std::borrow::Cow;

use anyhow::Result;

use super::affixes::{Affixes, UsualAffixes};
use super::cells::Symbol;
use super::commonest::usual;
use super::found::{Form, Misshape, Overrides, Placement, Reading};
use super::guess::samples::Samples;
use super::guess::score::Fit;
use super::layout::{Layout, Syntax};
use super::likeness::{Likeness, counts_up, is_near};
use super::markers::TAKEN;
use super::mask::filled;
use super::origin::Origin;
use super::second_form::{is_second, is_second_form, merged};

const MAX_FORMS: usize = 4;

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
        runs.retain(|run| self.is_placement(text, run, reading.n, origin));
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
    fn is_placement(&self, text: &str, run: &Placement, n: usize, origin: Origin) -> bool {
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
