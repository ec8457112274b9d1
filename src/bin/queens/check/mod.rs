//! Placements to findings.
//!
//! The attack test here shares no code with the solvers, so that one mistake
//! cannot make both agree. They are asked only how many solutions exist, and
//! for examples of the missing ones.

pub mod faults;
mod hints;
mod missing;
mod report;
mod seen;

use anyhow::{Result, ensure};
use queens::Problem;

use self::faults::{Fault, Inspector};
use self::hints::Evidence;
pub use self::missing::Missing;
use self::seen::Seen;
use crate::reader::{LineNumber, Placement, Reading};

/// How many invalid placements, and how many repeats, are described.
const EXAMPLES: usize = 10;

/// The most different placements in one file. Each takes 20 to 60 bytes.
const MAX_PLACEMENTS: usize = 100_000_000;

/// The largest board that is drawn with its attack.
const MAX_DRAWN: usize = 40;

/// The findings of one file so far.
pub struct Checker {
    problem: Problem,
    inspector: Inspector,
    seen: Seen,
    evidence: Evidence,
    pub placements: u64,
    pub invalid: u64,
    pub repeats: u64,
    /// Different solutions, or different classes.
    found: u64,
    invalid_examples: Vec<(LineNumber, Vec<Fault>)>,
    /// The first invalid placement, to be drawn.
    first_invalid: Option<Placement>,
    /// Each with the line that it repeats.
    repeat_examples: Vec<[LineNumber; 2]>,
    pub missing: Option<Missing>,
    reading: Option<Reading>,
}

impl Checker {
    /// With `unique`, solutions of one symmetry class count as the same.
    pub fn new(problem: Problem, unique: bool, reading: Option<Reading>) -> Self {
        Self {
            problem,
            inspector: Inspector::default(),
            seen: Seen::new(unique),
            evidence: Evidence::default(),
            placements: 0,
            invalid: 0,
            repeats: 0,
            found: 0,
            invalid_examples: Vec::new(),
            first_invalid: None,
            repeat_examples: Vec::new(),
            missing: None,
            reading,
        }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn add(&mut self, placement: &Placement) -> Result<()> {
        let verdict = self.inspector.inspect(&self.problem, placement);
        let earlier = self
            .seen
            .insert(&placement.queens, verdict.is_valid(), placement.line);
        ensure!(
            self.seen.len() <= MAX_PLACEMENTS,
            "it has more than {MAX_PLACEMENTS} different placements; check it in parts"
        );
        self.evidence
            .add(self.problem.n(), placement, verdict, earlier.is_some());
        self.placements += 1;
        if !verdict.is_valid() {
            self.invalid += 1;
            if self.invalid_examples.len() < EXAMPLES {
                self.invalid_examples.push((
                    placement.line,
                    faults::describe(&self.problem, placement, faults::FIRST_FEW),
                ));
            }
            if self.invalid == 1 && self.problem.n() <= MAX_DRAWN {
                self.first_invalid = Some(placement.clone());
            }
        }
        match earlier {
            None => self.found += u64::from(verdict.is_valid()),
            Some(earlier) => {
                self.repeats += 1;
                if self.repeat_examples.len() < EXAMPLES {
                    self.repeat_examples.push([placement.line, earlier]);
                }
            }
        }
        Ok(())
    }

    pub fn passed(&self) -> bool {
        self.invalid == 0
            && self.repeats == 0
            && self
                .missing
                .as_ref()
                .is_none_or(|missing| missing.count == 0)
    }

    /// The classic mistake that the findings fit, if there is one.
    pub fn hint(&self) -> Option<&'static str> {
        self.evidence.hint(self.problem.n())
    }
}
