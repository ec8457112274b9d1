//! What was found in one file: a section for each board size, and the doubts.

use std::collections::BTreeMap;

use anyhow::Result;
use queens::{Problem, Symmetry};
use serde::Serialize;

use super::copies::Copies;
use super::faults::{Fault, Inspector, attacking_pairs};
use super::hints::causes::Hint;
use super::seen::{Seen, Sighting};
use crate::input::decoding::Source;
use crate::reader::found::{Doubt, LineNumber, Placement, Quote, Summary};

/// How many findings of one kind are described, and how many faults of one placement.
const EXAMPLES: usize = 10;
pub const FIRST_FEW: usize = 5;

/// Hints work on the placements themselves, so this many of a small board are kept.
const MOST_KEPT: usize = 20_000;
const MAX_KEPT_N: usize = 40;

/// One word for a file or a run. Of those that apply, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    NoSource,
    BuildFailed,
    Timeout,
    Crashed,
    NoOutput,
    CountOnly,
    WrongSize,
    Invalid,
    Repeats,
    Unreadable,
    FirstOnly,
    Incomplete,
    WrongTotal,
    Ok,
}

/// Findings of which those that are alike are folded into one.
pub struct Folded<T> {
    pub count: u64,
    /// Each finding with the lines that have it.
    pub kinds: Vec<(T, Vec<LineNumber>)>,
}

impl<T> Default for Folded<T> {
    fn default() -> Self {
        Self { count: 0, kinds: Vec::new() }
    }
}

impl<T: PartialEq> Folded<T> {
    /// Past this many, a finding is not worth describing to see whether it is like another.
    const MOST_COMPARED: u64 = 10_000;

    pub fn add(&mut self, line: LineNumber, describe: impl FnOnce() -> T) {
        self.count += 1;
        if self.count <= Self::MOST_COMPARED {
            self.fold_in(describe(), &[line]);
        }
    }

    /// Adds the findings of some later lines.
    pub fn append(&mut self, later: Self) {
        if self.count < Self::MOST_COMPARED {
            for (finding, lines) in later.kinds {
                self.fold_in(finding, &lines);
            }
        }
        self.count += later.count;
    }

    /// Forgets all but the findings on one `line`.
    pub fn keep_only_line(&mut self, line: LineNumber) {
        self.kinds.retain_mut(|(_, lines)| {
            lines.retain(|&other| other == line);
            !lines.is_empty()
        });
        self.count = self.kinds.iter().map(|(_, lines)| lines.len() as u64).sum();
    }

    fn fold_in(&mut self, finding: T, lines: &[LineNumber]) {
        if let Some((_, earlier)) = self.kinds.iter_mut().find(|(kind, _)| *kind == finding) {
            earlier.extend(lines);
        } else if self.kinds.len() < EXAMPLES {
            self.kinds.push((finding, lines.to_vec()));
        }
    }
}

#[derive(PartialEq)]
pub struct Invalid {
    /// The first few, and one more if there are more.
    pub faults: Vec<Fault>,
    pub attacking_pairs: u64,
}

pub struct Missing {
    pub count: u128,
    /// How many there are in all.
    pub of: u128,
    /// The first few, in lexicographic order.
    pub examples: Vec<Placement>,
}

/// A total that is stated, or must be.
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
    pub placements: u64,
    /// Different solutions, or different classes.
    pub found: u64,
    /// The first placements.
    pub kept: Vec<Placement>,
    pub invalid: Folded<Invalid>,
    pub first_invalid: Option<Placement>,
    /// Each with the line that it repeats.
    pub repeats: Folded<(LineNumber, Symmetry)>,
    pub copies: Copies,
    /// How many answers there are for each other size.
    pub other_sizes: BTreeMap<usize, u64>,
    /// The text after the last placement, in which a total may stand.
    pub closing: Vec<Quote>,
    /// Under `--mixed`, the size whose placements come after that text.
    pub next_n: Option<usize>,
    pub missing: Option<Missing>,
    pub total: Option<Total>,
    /// Whether a total was judged and is right, even if none was required.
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
            found: 0,
            kept: Vec::new(),
            invalid: Folded::default(),
            first_invalid: None,
            repeats: Folded::default(),
            copies: Copies::default(),
            other_sizes: BTreeMap::new(),
            closing: Vec::new(),
            next_n: None,
            missing: None,
            total: None,
            states_right_total: false,
        }
    }

    /// `usual_n` is the size of most of the file's placements.
    #[inline]
    pub fn add(&mut self, placement: &Placement, usual_n: usize) -> Result<()> {
        let Placement { line, n, ref queens, .. } = *placement;
        self.placements += 1;
        if self.kept.len() < MOST_KEPT && queens.len() <= MAX_KEPT_N {
            self.kept.push(placement.clone());
        }
        if n != self.problem.n() && (n == usual_n || self.inspector.shows_its_size(placement)) {
            *self.other_sizes.entry(n).or_default() += 1;
            return Ok(());
        }
        let is_valid = self.inspector.is_valid(&self.problem, placement);
        if !is_valid {
            self.invalid.add(line, || Invalid {
                faults: self.inspector.faults(&self.problem, placement, FIRST_FEW + 1).to_vec(),
                attacking_pairs: attacking_pairs(queens),
            });
            if self.invalid.count == 1 && self.problem.n() <= MAX_KEPT_N {
                self.first_invalid = Some(placement.clone());
            }
        }
        self.seen.add(queens, is_valid, line);
        if self.seen.is_due() { self.catch_up() } else { Ok(()) }
    }

    /// Finds the repeats among the last placements. It must follow the last of all.
    pub fn catch_up(&mut self) -> Result<()> {
        for Sighting { line, is_solution, hash, earlier } in self.seen.catch_up()? {
            match earlier {
                None => {
                    self.copies.add_new(hash);
                    if is_solution {
                        self.found += 1;
                    }
                }
                Some(earlier) => {
                    self.copies.add_repeat(hash);
                    self.repeats.add(line, || earlier);
                }
            }
        }
        Ok(())
    }

    pub fn of_other_sizes(&self) -> u64 {
        self.other_sizes.values().sum()
    }

    pub fn has_only_other_sizes(&self) -> bool {
        self.placements > 0 && self.of_other_sizes() == self.placements
    }

    pub fn stated_total(&self) -> Option<i128> {
        self.total.as_ref()?.stated
    }

    /// Placements of another size are not among these.
    pub fn invalid(&self) -> u64 {
        self.invalid.count
    }

    pub fn verdict(&self) -> Verdict {
        let is_short = self.missing.as_ref().is_some_and(|missing| missing.count > 0);
        let stated = self.stated_total();
        let tests = [
            (is_short && self.placements == 0 && stated > Some(0), Verdict::CountOnly),
            (!self.other_sizes.is_empty(), Verdict::WrongSize),
            (self.invalid.count > 0, Verdict::Invalid),
            (self.repeats.count > 0, Verdict::Repeats),
            (is_short && self.placements == 1, Verdict::FirstOnly),
            (is_short, Verdict::Incomplete),
            (self.total.as_ref().is_some_and(|total| !total.is_right()), Verdict::WrongTotal),
        ];
        tests
            .into_iter()
            .find_map(|(applies, verdict)| applies.then_some(verdict))
            .unwrap_or(Verdict::Ok)
    }
}

#[derive(Default)]
pub struct Findings {
    pub summary: Summary,
    pub sections: BTreeMap<usize, Section>,
    pub doubts: Folded<Doubt>,
    pub hint: Hint,
}

impl Findings {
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
            section.repeats = Folded::default();
        }
    }

    pub fn verdict(&self) -> Verdict {
        let own = if self.doubts.count > 0 { Verdict::Unreadable } else { Verdict::Ok };
        self.sections.values().map(Section::verdict).fold(own, Verdict::min)
    }
}
