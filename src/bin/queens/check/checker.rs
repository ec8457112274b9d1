//! The findings for one board size in one file.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use queens::{Column, Problem, Search};

use super::faults::{self, Fault, Inspector};
use super::hints::Evidence;
use super::seen::Seen;
use super::{total, wrong_programs};
use crate::reader::found::LineNumber;
use crate::reader::found::{Placement, Spot};
use crate::watch::stop_if;

/// How many findings of one kind are described.
pub const EXAMPLES: usize = 10;

/// The most different placements in one file. Each takes 20 to 60 bytes.
const MAX_PLACEMENTS: usize = 100_000_000;

/// The largest board that is drawn with its attack.
const MAX_DRAWN: usize = 40;

/// Findings of which those that are alike are folded into one.
pub struct Folded<T> {
    pub count: u64,
    /// Each finding with the lines that have it.
    pub kinds: Vec<(T, Vec<LineNumber>)>,
}

impl<T: PartialEq> Folded<T> {
    /// Past this many, a finding is not worth describing to see whether it is like another.
    const MOST_COMPARED: u64 = 10_000;

    pub fn new() -> Self {
        Self { count: 0, kinds: Vec::new() }
    }

    pub fn add(&mut self, line: LineNumber, describe: impl FnOnce() -> T) {
        self.count += 1;
        if self.count <= Self::MOST_COMPARED {
            let finding = describe();
            let has_room = self.kinds.len() < EXAMPLES;
            match self.kinds.iter_mut().find(|(kind, ..)| *kind == finding) {
                Some((_, lines)) => lines.push(line),
                None => self.kinds.extend(has_room.then_some((finding, vec![line]))),
            }
        }
    }
}

pub struct Missing {
    pub count: u128,
    /// How many there are in all.
    pub of: u128,
    /// The first few, in lexicographic order.
    pub examples: Vec<Vec<Spot>>,
}

/// What `--total` found.
pub struct Total {
    pub stated: Option<u128>,
    pub right: u128,
}

pub struct Checker {
    pub problem: Problem,
    inspector: Inspector,
    pub seen: Seen,
    evidence: Evidence,
    pub placements: u64,
    /// Different solutions, or different classes.
    found: u64,
    pub invalid: Folded<Vec<Fault>>,
    /// The first invalid placement, to be drawn.
    pub first_invalid: Option<Placement>,
    /// Each with the line that it repeats.
    pub repeats: Folded<LineNumber>,
    /// How many answers there are for each other size.
    pub other_sizes: BTreeMap<usize, u64>,
    pub missing: Option<Missing>,
    /// The text after the last placement, in which `--total` looks.
    pub closing: Vec<String>,
    pub total: Option<Total>,
}

impl Checker {
    /// With `unique`, solutions of one symmetry class count as the same.
    pub fn new(problem: Problem, unique: bool) -> Self {
        Self {
            problem,
            inspector: Inspector::default(),
            seen: Seen::new(unique),
            evidence: Evidence::default(),
            placements: 0,
            found: 0,
            invalid: Folded::new(),
            first_invalid: None,
            repeats: Folded::new(),
            other_sizes: BTreeMap::new(),
            missing: None,
            closing: Vec::new(),
            total: None,
        }
    }

    /// `usual_n` is the size of most of the file's placements.
    pub fn add(&mut self, placement: &Placement, usual_n: usize) -> Result<()> {
        let Placement { line, n, ref queens, .. } = *placement;
        self.placements += 1;
        let is_valid = self.inspector.solves(&self.problem, placement);
        if n != self.problem.n() && (n == usual_n || n >= 4 && self.inspector.is_sound(placement)) {
            *self.other_sizes.entry(n).or_default() += 1;
            self.evidence.add(placement, false, false, &mut self.inspector);
            return Ok(());
        }
        let earlier = self.seen.insert(queens, is_valid, line);
        ensure!(
            self.seen.len() <= MAX_PLACEMENTS,
            "it has more than {MAX_PLACEMENTS} different placements; check it in parts"
        );
        self.evidence.add(placement, is_valid, earlier.is_some(), &mut self.inspector);
        if !is_valid {
            self.invalid
                .add(line, || faults::describe(&self.problem, placement, faults::FIRST_FEW));
            if self.invalid.count == 1 && self.problem.n() <= MAX_DRAWN {
                self.first_invalid = Some(placement.clone());
            }
        }
        match earlier {
            None => self.found += u64::from(is_valid),
            Some(earlier) => self.repeats.add(line, || earlier),
        }
        Ok(())
    }

    /// Notes what is missing of the `total` solutions or classes that `search` lists.
    pub fn require_all(&mut self, total: u128, search: Search) -> Result<()> {
        let count = total.checked_sub(self.found.into());
        let count = count
            .context("the file has more solutions than were counted; please report this bug")?;
        // Where every placement is of another size, examples would only bury that.
        let wanted =
            if self.placements > 0 && self.seen.len() == 0 { 0 } else { count.min(5) as usize };
        let mut examples = Vec::new();
        if wanted > 0 {
            search.list(&mut |columns: &[Column]| {
                let queens: Vec<_> = (0..)
                    .zip(columns)
                    .map(|(row, &column)| Spot { row, column: column as i32 })
                    .collect();
                examples.extend((!self.seen.has(&queens, true)).then_some(queens));
                stop_if(examples.len() == wanted)
            })?;
        }
        self.missing = Some(Missing { count, of: total, examples });
        Ok(())
    }

    pub fn require_total(&mut self, right: u128) {
        self.total = Some(Total { stated: total::stated(&self.closing, self.problem.n()), right });
    }

    /// Those of another size are no solutions of this board.
    pub fn invalid(&self) -> u64 {
        self.invalid.count + self.other_sizes.values().sum::<u64>()
    }

    pub fn passed(&self) -> bool {
        self.invalid() + self.repeats.count == 0
            && self.missing.as_ref().is_none_or(|missing| missing.count == 0)
            && self.total.as_ref().is_none_or(|total| total.stated == Some(total.right))
    }

    /// The mistake that would print this very file, if one is known.
    pub fn hint(&self) -> Option<String> {
        let n = self.problem.n();
        let reproduced = || {
            let is_candidate =
                self.invalid.count > 0 && self.problem.is_open() && self.other_sizes.is_empty();
            is_candidate.then(|| wrong_programs::reproduce(n, &self.seen, self.placements))?
        };
        let printing = || self.evidence.hint(n).map(String::from);
        (!self.passed()).then(|| reproduced().or_else(printing))?
    }
}
