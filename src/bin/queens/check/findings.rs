//! The rules for one file, and what was found in it: a section for each board size, and the doubts.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Error, Result};
use queens::Problem;

use super::copies::Copies;
use super::faults::{Fault, Inspector, attacking_pairs};
use super::grouped::Grouped;
use super::hints::causes::Hint;
use super::seen::{Occurrence, Repeat, Seen};
use super::unread::Unread;
use super::verdict::Verdict;
use crate::input::decoding::Source;
use crate::reader::found::{Doubt, Placement, Quote, Summary};
use crate::text::size_list;

/// How many faults of one placement a report names.
pub const FAULTS_NAMED: usize = 5;

/// Hints need the placements themselves, so this many are kept if they are small.
const MAX_KEPT: usize = 20_000;

/// A larger placement is not kept for hints, and is not drawn in a report.
const MAX_KEPT_N: usize = 40;

/// What a file must have, beyond valid placements. Each field is a flag of `queens check`.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// Every solution must be there.
    pub all: bool,
    /// Rotations and reflections count as the same solution.
    pub unique: bool,
    /// The right number of solutions must be printed.
    pub total: bool,
    /// Only the last placement is checked.
    pub last: bool,
    /// The file may have several board sizes, and each is checked separately.
    pub mixed: bool,
}

/// Why a placement is invalid.
#[derive(PartialEq)]
pub struct Invalid {
    /// The first [`FAULTS_NAMED`], and one more if there are more.
    pub faults: Vec<Fault>,
    pub attacking_pairs: u64,
}

/// The solutions that are not in the file.
pub struct Missing {
    pub count: u128,
    /// How many solutions the problem has.
    pub out_of: u128,
    /// The first few, in lexicographic order.
    pub examples: Vec<Placement>,
}

/// The number of solutions that the file states, and the right one.
pub struct Total {
    pub stated: Option<i128>,
    /// The line that states it.
    pub quote: Option<Quote>,
    pub right: u128,
}

impl Total {
    pub fn is_right(&self) -> bool {
        self.stated == Some(self.right as i128)
    }
}

/// The findings for one board size.
pub struct Section {
    pub problem: Problem,
    inspector: Inspector,
    pub seen: Seen,
    /// All placements, including the invalid ones, the repeats and those of other sizes.
    pub placements: u64,
    /// The different valid placements. With `--unique`, the different classes.
    pub solutions: u64,
    /// The first placements, for hints.
    pub kept: Vec<Placement>,
    pub invalid: Grouped<Invalid>,
    /// The placement that the report draws.
    pub first_invalid: Option<Placement>,
    pub repeats: Grouped<Repeat>,
    pub copies: Copies,
    /// For each size other than n, how many placements have it.
    pub other_sizes: BTreeMap<usize, u64>,
    /// The lines after the last placement, where a total may be.
    pub closing_lines: Vec<Quote>,
    /// Under `--mixed`, the size whose placements come after those lines.
    pub next_n: Option<usize>,
    /// `None` without `--all`.
    pub missing: Option<Missing>,
    /// The total for the report. Without `--total`, it is `None` unless a total is wrong, or is
    /// all that was printed.
    pub total: Option<Total>,
    /// Whether the right total was found, even if `total` is `None`.
    pub states_right_total: bool,
}

impl Section {
    /// With `unique`, solutions of one symmetry class count as the same.
    pub fn new(problem: Problem, unique: bool) -> Self {
        Self {
            problem,
            inspector: Inspector::default(),
            seen: Seen::new(unique),
            placements: 0,
            solutions: 0,
            kept: Vec::new(),
            invalid: Grouped::default(),
            first_invalid: None,
            repeats: Grouped::default(),
            copies: Copies::default(),
            other_sizes: BTreeMap::new(),
            closing_lines: Vec::new(),
            next_n: None,
            missing: None,
            total: None,
            states_right_total: false,
        }
    }

    /// Checks one placement. `usual_n` is the size of most of the file's placements.
    #[inline]
    pub fn add(&mut self, placement: &Placement, usual_n: usize) -> Result<()> {
        let Placement { line, n, ref queens, .. } = *placement;
        self.placements += 1;
        if self.kept.len() < MAX_KEPT && queens.len() <= MAX_KEPT_N {
            self.kept.push(placement.clone());
        }
        // Another size is a wrong size if it is the file's usual one, or if the placement solves its
        // own board. Otherwise the placement is damaged, and so is invalid.
        if n != self.problem.n() && (n == usual_n || self.inspector.proves_own_size(placement)) {
            *self.other_sizes.entry(n).or_default() += 1;
            return Ok(());
        }
        let is_valid = self.inspector.is_valid(&self.problem, placement);
        if !is_valid {
            self.invalid.add(line, || Invalid {
                faults: self.inspector.faults(&self.problem, placement, FAULTS_NAMED + 1).to_vec(),
                attacking_pairs: attacking_pairs(queens),
            });
            if self.invalid.count == 1 && self.problem.n() <= MAX_KEPT_N {
                self.first_invalid = Some(placement.clone());
            }
        }
        self.seen.add(queens, is_valid, line);
        if self.seen.is_batch_full() {
            self.find_repeats()?;
        }
        Ok(())
    }

    /// Finds the repeats among the placements that were added since the last call.
    /// Call it once more after the last placement.
    pub fn find_repeats(&mut self) -> Result<()> {
        for Occurrence { line, is_solution, hash, repeat } in self.seen.look_up_batch()? {
            match repeat {
                None => {
                    self.copies.add_new(hash);
                    if is_solution {
                        self.solutions += 1;
                    }
                }
                Some(repeat) => {
                    self.copies.add_repeat(hash);
                    self.repeats.add(line, || repeat);
                }
            }
        }
        Ok(())
    }

    pub fn placements_of_other_sizes(&self) -> u64 {
        self.other_sizes.values().sum()
    }

    pub fn has_placement_of_own_size(&self) -> bool {
        self.placements > self.placements_of_other_sizes()
    }

    pub fn has_only_other_sizes(&self) -> bool {
        self.placements > 0 && self.placements_of_other_sizes() == self.placements
    }

    pub fn stated_total(&self) -> Option<i128> {
        self.total.as_ref()?.stated
    }

    /// Returns the total, if the output has that and no placement.
    pub fn total_alone(&self) -> Option<&Total> {
        if self.placements == 0 && self.stated_total().is_some() {
            self.total.as_ref()
        } else {
            None
        }
    }

    pub fn verdict(&self) -> Verdict {
        let is_incomplete = self.missing.as_ref().is_some_and(|missing| missing.count > 0);
        let states_some_solutions = self.stated_total().is_some_and(|total| total > 0);
        if is_incomplete && self.placements == 0 && states_some_solutions {
            Verdict::CountOnly
        } else if !self.other_sizes.is_empty() {
            Verdict::WrongSize
        } else if self.invalid.count > 0 {
            Verdict::Invalid
        } else if self.repeats.count > 0 {
            Verdict::Repeats
        } else if is_incomplete && self.placements == 1 {
            Verdict::FirstOnly
        } else if is_incomplete {
            Verdict::Incomplete
        } else if self.total.as_ref().is_some_and(|total| !total.is_right()) {
            Verdict::WrongTotal
        } else {
            Verdict::Ok
        }
    }
}

/// How the sizes in one output differ from a list such as `-n 6,8`.
#[derive(Default)]
pub struct WrongSizes {
    /// The sizes of the list that have solutions, and are not in the output.
    pub absent: Vec<usize>,
    /// The sizes in the output that are not in the list.
    pub extra: Vec<usize>,
}

impl WrongSizes {
    pub fn is_empty(&self) -> bool {
        self.absent.is_empty() && self.extra.is_empty()
    }
}

impl fmt::Display for WrongSizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if !self.absent.is_empty() {
            parts.push(format!("n = {} is missing", size_list(&self.absent)));
        }
        if !self.extra.is_empty() {
            parts.push(format!("n = {} was not asked for", size_list(&self.extra)));
        }
        write!(f, "{}", parts.join(", and "))
    }
}

#[derive(Default)]
pub struct Findings {
    pub summary: Summary,
    /// The one size that the output should have, if that was given.
    pub asked_n: Option<usize>,
    /// The key is n. There are several only with `--mixed`, or with several sizes after `-n`.
    pub sections: BTreeMap<usize, Section>,
    pub doubts: Grouped<Doubt>,
    pub wrong_sizes: WrongSizes,
    /// Why there was nothing to check, if that is so.
    pub unread: Option<Unread>,
    pub hint: Hint,
}

impl Findings {
    /// For an output that could not be read to its end.
    pub fn of_error(error: &Error) -> Self {
        Self { unread: Some(Unread::of_error(error)), ..Self::default() }
    }

    /// The number of placements of all sizes, right or wrong.
    pub fn placements(&self) -> u64 {
        self.sections.values().map(|section| section.placements).sum()
    }

    /// Whether any placement, of any size, is a solution.
    pub fn has_solution(&self) -> bool {
        self.sections.values().any(|section| section.solutions > 0)
    }

    /// Whether the program was stopped or crashed, so that some of its output may be lost.
    pub fn is_cut_short(&self) -> bool {
        self.summary.source == Source::StoppedProgram
    }

    /// Whether all the placements came again, as when a program asks for another size and gets no answer.
    pub fn repeats_whole_list(&self) -> bool {
        self.sections.values().any(|section| section.copies.exist())
    }

    /// Leaves the repeats out of the report and the verdict.
    pub fn forget_repeats(&mut self) {
        for section in self.sections.values_mut() {
            section.placements -= section.repeats.count;
            section.repeats = Grouped::default();
        }
    }

    /// An output is `wrong-size` for its list of sizes only if nothing else is wrong with it.
    pub fn verdict(&self) -> Verdict {
        if let Some(unread) = &self.unread {
            return unread.verdict;
        }
        let mut worst = if self.doubts.count > 0 { Verdict::Unreadable } else { Verdict::Ok };
        for section in self.sections.values() {
            worst = worst.min(section.verdict());
        }
        if worst == Verdict::Ok && !self.wrong_sizes.is_empty() {
            return Verdict::WrongSize;
        }
        worst
    }

    pub fn smallest_failed_size(&self) -> Option<&Section> {
        self.sections.values().find(|section| section.verdict() != Verdict::Ok)
    }
}
