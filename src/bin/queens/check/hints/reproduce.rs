//! Runs the lab's loop with each bug, and then with each pair, to see which prints the very same placements.

use std::hash::BuildHasher;

use super::causes::Cause;
use super::lab_bugs::{BUGS, Bug};
use super::lab_loop::{End, MAX_N, Program};
use crate::check::findings::Section;
use crate::reader::found::{Form, Spot};

/// Smaller boards have too few placements to tell the bugs apart.
const MIN_N: usize = 4;

/// A program that prints more than this is taken to print for ever.
const MOST_OUTPUTS: u64 = 1_000_000;

/// How many steps a loop with one bug may take to its next placement.
const PATIENCE: u64 = 300_000;

/// Returns each bug that prints just the placements of `section`, or else the first pair that does.
pub fn causes(section: &Section) -> Vec<Cause> {
    let mut causes = Vec::new();
    if !(MIN_N..=MAX_N).contains(&section.problem.n()) {
        return causes;
    }
    let mut trials = Trials { section, steps: 0 };
    for bug in BUGS {
        if trials.prints_the_file(&[bug], PATIENCE) {
            causes.push(Cause::BugInLoop(format!("{} ({})", bug.words, bug.fix)));
        }
    }
    // A bug that can be made in two ways has two rows in the table.
    causes.dedup();
    // Some pair or other would print any one placement.
    if causes.is_empty() && section.seen.len() > 1 {
        causes.extend(trials.first_pair());
    }
    causes
}

/// How the entries of A may have become the queens that were read.
#[derive(Clone, Copy)]
struct View {
    /// Whether A gives the row of each column's queen.
    is_transposed: bool,
    /// What was added to each entry.
    shift: i32,
}

struct Trials<'a> {
    section: &'a Section,
    steps: u64,
}

impl Trials<'_> {
    fn first_pair(&mut self) -> Option<Cause> {
        // There are hundreds of pairs, so each gets far fewer steps than a single bug.
        let n = self.section.problem.n() as u64;
        let patience = 40 * n * n + 20 * self.section.placements;
        for (at, later) in BUGS.iter().enumerate() {
            for earlier in &BUGS[..at] {
                if self.prints_the_file(&[earlier, later], patience) {
                    let both = format!("{}, and {}", later.words, earlier.words);
                    let fixes = format!("{}; {}", later.fix, earlier.fix);
                    return Some(Cause::BugInLoop(format!("{both} ({fixes})")));
                }
            }
        }
        None
    }

    fn prints_the_file(&mut self, bugs: &[&Bug], patience: u64) -> bool {
        let section = self.section;
        let mut program = Program::right(section.problem.n() as i32);
        for bug in bugs {
            (bug.make)(&mut program);
        }
        if program.drawn_shift != 0 && !is_drawn(section) {
            return false;
        }
        let most_outputs = section.placements.min(MOST_OUTPUTS);
        let mut views = views(section, &program);
        let mut hashes = Vec::new();
        let mut queens = Vec::new();
        let end = program.run(patience, &mut self.steps, |columns| {
            views.retain(|view| {
                view.fill(&mut queens, columns, section);
                section.seen.has(&queens, false)
            });
            hashes.push(rustc_hash::FxBuildHasher.hash_one(columns));
            !views.is_empty() && hashes.len() as u64 <= most_outputs
        });
        if views.is_empty() {
            return false;
        }
        let printed = hashes.len() as u64;
        hashes.sort_unstable();
        hashes.dedup();
        let different = hashes.len();
        if end == End::Finished {
            return printed == section.placements && different >= section.seen.len();
        }
        // A program that prints for ever was stopped somewhere.
        printed > most_outputs && section.repeats.count > 1 && different == section.seen.len()
    }
}

fn is_drawn(section: &Section) -> bool {
    section.kept.first().is_some_and(|first| first.form == Form::Board)
}

fn views(section: &Section, program: &Program) -> Vec<View> {
    let shift = program.drawn_shift;
    let mut views = vec![View { is_transposed: false, shift }, View { is_transposed: true, shift }];
    // Lists with no solution among them may have been read with the wrong base.
    if !is_drawn(section) && section.found == 0 {
        views.extend([-1, 1].map(|shift| View { is_transposed: false, shift }));
    }
    views
}

impl View {
    /// Fills `queens` with what the reader would have found for `columns`.
    fn fill(self, queens: &mut Vec<Spot>, columns: &[i32], section: &Section) {
        let on_board = 0..section.problem.n() as i32;
        queens.clear();
        for (row, column) in (0..).zip(columns) {
            let queen = Spot { row, column: column + self.shift };
            // A board cannot show a queen that is off it.
            if is_drawn(section) && !on_board.contains(&queen.column) {
                continue;
            }
            queens.push(if self.is_transposed { queen.transposed() } else { queen });
        }
    }
}
