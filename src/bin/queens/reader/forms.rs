//! Finds the placements of a block: those of the main layout, and then those of each second form
//! in the text that is left.

use std::borrow::Cow;

use anyhow::Result;

use super::found::{Overrides, Placement, Reading};
use super::guess::learning::guess_main_form;
use super::guess::samples::Sampler;
use super::guess::second_layout::find_second_layout;
use super::layout::{Layout, Syntax};
use super::main_form::MainForm;
use super::markers::{TAKEN, overwrite};
use super::origin::Origin;
use super::second_form::{Found, is_second_placement, merge};

/// How many forms a file may have beside its main one.
const MAX_SECOND_FORMS: usize = 4;

pub struct Forms<'a> {
    given: &'a Overrides,
    main_layout: Layout,
    /// Has default values until `is_main_known`.
    pub main: MainForm,
    is_main_known: bool,
    second_layouts: Vec<Layout>,
    sampler: Sampler,
}

impl<'a> Forms<'a> {
    pub fn new(main_layout: Layout, given: &'a Overrides) -> Self {
        Self {
            given,
            main_layout,
            main: MainForm::default(),
            is_main_known: false,
            second_layouts: Vec::new(),
            sampler: Sampler::default(),
        }
    }

    /// Applies the main layout's mask. The other methods take the text that this returns.
    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.main_layout.mask.apply(text, self.given.n)
    }

    /// Returns every run of the main layout.
    pub fn runs(&self, text: &str) -> Vec<Placement> {
        self.main_layout.syntax.find(text, self.given.n)
    }

    /// Learns the main form from the `runs` that start in the first `settled` bytes, unless it is
    /// known already. Returns false if that needs more text.
    pub fn learn_main(
        &mut self,
        text: &str,
        runs: &[Placement],
        settled: usize,
        reading: &mut Reading,
    ) -> bool {
        if self.is_main_known {
            return true;
        }
        let syntax = &self.main_layout.syntax;
        let whole_runs = &runs[..runs.partition_point(|run| run.span.start < settled)];
        let main = guess_main_form(text, whole_runs, syntax, self.given);
        if main.n == 0 && settled < text.len() {
            return false;
        }
        reading.n = main.n;
        if let Some(example) = whole_runs.iter().find(|run| run.n == main.n) {
            note_form(reading, syntax, example, main.origin);
        }
        self.main = main;
        self.is_main_known = true;
        true
    }

    /// Returns the placements of every form that start in the first `settled` bytes of `text`. They
    /// are in order, and count from 0. `runs` are those of the main layout.
    pub fn placements(
        &mut self,
        text: &str,
        runs: Vec<Placement>,
        settled: usize,
        reading: &mut Reading,
    ) -> Result<Vec<Found>> {
        if settled == 0 {
            return Ok(Vec::new());
        }
        let mut found = self.main_placements(text, runs);
        let mut sizes: Vec<usize> =
            found.iter().map(|one| one.placement.n).chain([self.main.n]).collect();
        sizes.dedup();
        // Each form reads what those before it leave. After the known ones, a new one is sought.
        for index in 0..MAX_SECOND_FORMS {
            if index == self.second_layouts.len() {
                let taken = starting_before(settled, &found);
                let has_boards = reading.queen.is_some();
                let layout = find_second_layout(
                    &mut self.sampler,
                    &text[..settled],
                    &taken,
                    &sizes,
                    self.given,
                    has_boards,
                )?;
                let Some(layout) = layout else { break };
                self.second_layouts.push(layout);
            }
            let layout = &self.second_layouts[index];
            let seconds = self.second_placements(layout, text, &found, &sizes, reading);
            found = merge(found, seconds);
        }
        found.truncate(found.partition_point(|one| one.placement.span.start < settled));
        Ok(found)
    }

    fn main_placements(&self, text: &str, mut runs: Vec<Placement>) -> Vec<Found> {
        runs.retain(|run| self.main.is_placement(text, run));
        for run in &mut runs {
            self.main.origin.shift(run);
        }
        runs.into_iter().map(|placement| Found { placement, is_shown_again: false }).collect()
    }

    /// Returns the placements that `layout` finds in what `found` leaves of `text`.
    fn second_placements(
        &self,
        layout: &Layout,
        text: &str,
        found: &[Found],
        sizes: &[usize],
        reading: &mut Reading,
    ) -> Vec<Placement> {
        let rest = overwrite(text, found.iter().map(|one| one.placement.span.clone()), TAKEN);
        let rest = layout.mask.apply(&rest, self.given.n);
        let overlaps_another = |run: &Placement| rest[run.span.clone()].contains(char::from(TAKEN));
        let mut runs = layout.syntax.find(&rest, self.given.n);
        runs.retain(|run| is_second_placement(&rest, run, sizes) && !overlaps_another(run));
        if let Some(first) = runs.first() {
            let origin = Origin::of(&runs, first.n, self.given.base);
            note_form(reading, &layout.syntax, first, origin);
            for run in &mut runs {
                origin.shift(run);
            }
        }
        runs
    }
}

fn starting_before(end: usize, found: &[Found]) -> Vec<&Placement> {
    found
        .iter()
        .map(|one| &one.placement)
        .take_while(|placement| placement.span.start < end)
        .collect()
}

/// Notes how `example` is written, if it is the file's first board or its first list.
fn note_form(reading: &mut Reading, syntax: &Syntax, example: &Placement, origin: Origin) {
    match syntax {
        Syntax::Boards(boards) if reading.queen.is_none() => {
            reading.queen = Some(boards.queen.clone())
        }
        Syntax::Lists(_) if reading.lists.is_none() => {
            reading.lists = Some(example.form);
            reading.base = origin.column;
            reading.base_is_assumed = origin.is_tied;
        }
        _ => {}
    }
}
