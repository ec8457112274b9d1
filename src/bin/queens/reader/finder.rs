//! Finds the placements of a block: those of the main layout, and then those of each second layout
//! in the text that is left.

use std::borrow::Cow;

use anyhow::Result;

use super::found::{Overrides, Placement, Reading};
use super::guess::learning::guess_pattern;
use super::guess::samples::Sampler;
use super::guess::second_layout::find_second_layout;
use super::layout::{Layout, Syntax};
use super::main_placements::Pattern;
use super::markers::{TAKEN, overwrite};
use super::origin::Origin;
use super::second_placements::{Found, is_second_placement, merge};

/// How many layouts a file may have beside its main one.
const MAX_SECOND_LAYOUTS: usize = 4;

pub struct Finder<'a> {
    given: &'a Overrides,
    main_layout: Layout,
    /// Has default values until `is_pattern_known`.
    pub pattern: Pattern,
    is_pattern_known: bool,
    second_layouts: Vec<Layout>,
    sampler: Sampler,
}

impl<'a> Finder<'a> {
    pub fn new(main_layout: Layout, given: &'a Overrides) -> Self {
        Self {
            given,
            main_layout,
            pattern: Pattern::default(),
            is_pattern_known: false,
            second_layouts: Vec::new(),
            sampler: Sampler::default(),
        }
    }

    /// Applies the main layout's mask. The other methods take the text that this returns.
    pub fn mask<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.main_layout.mask.apply(text, self.given.n)
    }

    /// Returns every candidate of the main layout.
    pub fn candidates(&self, text: &str) -> Vec<Placement> {
        self.main_layout.syntax.find(text, self.given.n)
    }

    /// Learns the pattern from the `candidates` that start in the first `settled` bytes, unless it is
    /// known already. Returns false if that needs more text.
    pub fn learn_pattern(
        &mut self,
        text: &str,
        candidates: &[Placement],
        settled: usize,
        reading: &mut Reading,
    ) -> bool {
        if self.is_pattern_known {
            return true;
        }
        let syntax = &self.main_layout.syntax;
        let whole_candidates =
            &candidates[..candidates.partition_point(|candidate| candidate.span.start < settled)];
        let pattern = guess_pattern(text, whole_candidates, syntax, self.given);
        if pattern.n == 0 && settled < text.len() {
            return false;
        }
        reading.n = pattern.n;
        if let Some(example) = whole_candidates.iter().find(|candidate| candidate.n == pattern.n) {
            note_first_of_its_kind(reading, syntax, example, pattern.origin);
        }
        self.pattern = pattern;
        self.is_pattern_known = true;
        true
    }

    /// Returns the placements of every layout that start in the first `settled` bytes of `text`. They
    /// are in order, and count from 0. `candidates` are those of the main layout.
    pub fn placements(
        &mut self,
        text: &str,
        candidates: Vec<Placement>,
        settled: usize,
        reading: &mut Reading,
    ) -> Result<Vec<Found>> {
        if settled == 0 {
            return Ok(Vec::new());
        }
        let mut found = self.main_placements(text, candidates);
        let mut sizes: Vec<usize> =
            found.iter().map(|one| one.placement.n).chain([self.pattern.n]).collect();
        sizes.dedup();
        // Each layout reads what those before it leave. After the known ones, a new one is sought.
        for index in 0..MAX_SECOND_LAYOUTS {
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

    fn main_placements(&self, text: &str, mut candidates: Vec<Placement>) -> Vec<Found> {
        candidates.retain(|candidate| self.pattern.is_placement(text, candidate));
        for candidate in &mut candidates {
            self.pattern.origin.shift(candidate);
        }
        candidates.into_iter().map(|placement| Found { placement, is_shown_again: false }).collect()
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
        let overlaps_another =
            |candidate: &Placement| rest[candidate.span.clone()].contains(char::from(TAKEN));
        let mut candidates = layout.syntax.find(&rest, self.given.n);
        candidates.retain(|candidate| {
            is_second_placement(&rest, candidate, sizes) && !overlaps_another(candidate)
        });
        if let Some(first) = candidates.first() {
            let origin = Origin::of(&candidates, first.n, self.given.base);
            note_first_of_its_kind(reading, &layout.syntax, first, origin);
            for candidate in &mut candidates {
                origin.shift(candidate);
            }
        }
        candidates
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
fn note_first_of_its_kind(
    reading: &mut Reading,
    syntax: &Syntax,
    example: &Placement,
    origin: Origin,
) {
    match syntax {
        Syntax::Boards(boards) if reading.queen.is_none() => {
            reading.queen = Some(boards.queen.clone())
        }
        Syntax::Lists(_) if reading.lists.is_none() => {
            reading.lists = Some(example.form);
            reading.base = origin.column;
            reading.base_is_assumed = origin.is_tied;
        }
        Syntax::Boards(_) | Syntax::Lists(_) => {}
    }
}
