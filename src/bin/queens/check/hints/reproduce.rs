//! Runs the lab's loop with each bug, and then with each pair of bugs, to see which prints the
//! same placements as the student's program, at every size. Their order is not compared.

use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use queens::Flow;

use super::causes::Cause;
use super::lab_bugs::{BUGS, Bug};
use super::lab_loop::{End, MAX_N, Program};
use crate::check::findings::Section;
use crate::reader::found::{Form, Placement, Spot, WrongShape};

/// The sizes that are compared. Smaller boards have too few placements to tell the bugs apart.
pub const SIZES: RangeInclusive<usize> = 4..=MAX_N;

/// No simulation prints more lists than this.
const MAX_LISTS: u64 = 1_000_000;

/// A loop is taken to be endless if it prints this many lists more than the file has, and all of
/// them are in the file. A loop that only prints each solution a few times has ended by then.
const EXTRA_LISTS_OF_AN_ENDLESS_LOOP: u64 = 10_000;

/// How many steps a loop with one bug may take from one list to the next.
const MAX_STEPS_PER_LIST: u64 = 300_000;

/// There are hundreds of pairs of bugs, so each gets far fewer steps from one list to the next:
/// this many for each square of the board, and this many for each placement in the file.
const PAIR_STEPS_PER_SQUARE: u64 = 40;
const PAIR_STEPS_PER_PLACEMENT: u64 = 20;

/// What the student's program printed at one size.
pub struct Printed<'a> {
    pub section: &'a Section,
    pub has_failed: bool,
    /// Whether the program was stopped or crashed, and would have printed more.
    pub is_only_the_start: bool,
}

/// Returns each bug that prints just what was printed at all `sizes`, or else the first pair that does.
pub fn causes(sizes: &[Printed], is_base_given: bool) -> Vec<Cause> {
    let mut causes = Vec::new();
    let whole_outputs = || sizes.iter().filter(|size| !size.is_only_the_start);
    let different_placements: usize = whole_outputs().map(|size| size.section.seen.len()).sum();
    // Many bugs print nothing, and some print a right output at a few sizes.
    if different_placements == 0 || !whole_outputs().any(|size| size.has_failed) {
        return causes;
    }
    let mut simulators: Vec<Simulator> =
        sizes.iter().map(|printed| Simulator::new(printed, is_base_given)).collect();
    for bug in BUGS {
        if simulators.iter_mut().all(|simulator| simulator.prints_the_same(&[bug])) {
            causes.push(Cause::BugInLoop { bug: bug.words.into(), fix: bug.fix.into() });
        }
    }
    // A bug that can be made in two ways has two entries in the table.
    causes.dedup();
    // For a single placement, some pair of bugs would nearly always fit by chance.
    if causes.is_empty() && different_placements > 1 {
        causes.extend(first_pair(&mut simulators));
    }
    causes
}

fn first_pair(simulators: &mut [Simulator]) -> Option<Cause> {
    for (index, later) in BUGS.iter().enumerate() {
        for earlier in &BUGS[..index] {
            if simulators.iter_mut().all(|simulator| simulator.prints_the_same(&[earlier, later])) {
                return Some(Cause::BugInLoop {
                    bug: format!("{}, and {}", later.words, earlier.words),
                    fix: format!("{}. Also, {}", later.fix, earlier.fix),
                });
            }
        }
    }
    None
}

/// Runs the loop with bugs at one size, and compares its lists with the student's placements.
struct Simulator<'a> {
    section: &'a Section,
    is_only_the_start: bool,
    may_have_wrong_base: bool,
    /// The steps of all simulations so far. They share one limit.
    steps: u64,
}

impl<'a> Simulator<'a> {
    fn new(printed: &Printed<'a>, is_base_given: bool) -> Self {
        let Printed { section, is_only_the_start, .. } = *printed;
        // If no list is a solution, the reader may have guessed wrongly whether they count from 0 or 1.
        let may_have_wrong_base = !is_base_given && !has_boards(section) && section.solutions == 0;
        Self { section, is_only_the_start, may_have_wrong_base, steps: 0 }
    }

    fn prints_the_same(&mut self, bugs: &[&Bug]) -> bool {
        let section = self.section;
        if self.is_only_the_start && section.placements == 0 {
            return true;
        }
        let mut program = Program::without_bugs(section.problem.n() as i32);
        for bug in bugs {
            (bug.apply)(&mut program);
        }
        if !fits_the_form(&program, section) {
            return false;
        }
        let max_steps = self.max_steps_per_list(bugs);
        let Some(lists) = self.run_while_in_file(&program, max_steps) else { return false };
        let reached_max_lists = lists.count >= self.max_lists();
        if self.is_only_the_start {
            return reached_max_lists;
        }
        if lists.end == End::Finished {
            // Different lists can give the same board, if they have queens that are off it.
            return lists.count == section.placements && lists.different >= section.seen.len();
        }
        // The file may be the start of an endless output, if it has several repeats. One may be a typo.
        reached_max_lists && section.repeats.count > 1 && lists.different == section.seen.len()
    }

    fn max_steps_per_list(&self, bugs: &[&Bug]) -> u64 {
        if bugs.len() == 1 {
            return MAX_STEPS_PER_LIST;
        }
        let n = self.section.problem.n() as u64;
        PAIR_STEPS_PER_SQUARE * n * n + PAIR_STEPS_PER_PLACEMENT * self.section.placements
    }

    /// Returns the number of lists at which the simulation stops.
    fn max_lists(&self) -> u64 {
        let extra = if self.is_only_the_start { 0 } else { EXTRA_LISTS_OF_AN_ENDLESS_LOOP };
        MAX_LISTS.min(self.section.placements + extra)
    }

    /// Runs `program`. Returns `None` as soon as it prints a placement that is not in the file.
    fn run_while_in_file(
        &mut self,
        program: &Program,
        max_steps_per_list: u64,
    ) -> Option<LoopOutput> {
        let section = self.section;
        let max_lists = self.max_lists();
        let mut mappings = possible_mappings(program, self.may_have_wrong_base);
        let mut hashes = Vec::new();
        let mut queens = Vec::new();
        let end = program.run(max_steps_per_list, &mut self.steps, |columns| {
            mappings.retain(|mapping| {
                mapping.fill(&mut queens, columns, section);
                section.seen.has_placement(&queens)
            });
            hashes.push(rustc_hash::FxBuildHasher.hash_one(columns));
            if mappings.is_empty() || hashes.len() as u64 >= max_lists {
                return Flow::Break(());
            }
            Flow::Continue(())
        });
        if mappings.is_empty() {
            return None;
        }
        let count = hashes.len() as u64;
        hashes.sort_unstable();
        hashes.dedup();
        Some(LoopOutput { end, count, different: hashes.len() })
    }
}

/// What the loop printed.
struct LoopOutput {
    end: End,
    count: u64,
    different: usize,
}

/// Whether `program` can print the kind of placement that `section` has. A bug in drawing needs boards.
fn fits_the_form(program: &Program, section: &Section) -> bool {
    let Some(first) = section.kept.first() else { return true };
    if has_boards(section) {
        return has_dimensions(first, program.rows_printed());
    }
    program.drawn_shift == 0
}

fn has_boards(section: &Section) -> bool {
    section.kept.first().is_some_and(|first| first.form == Form::Board)
}

/// Whether `board` has this many `rows`, and n cells in each. Only the queens are compared later,
/// and they do not show the difference between an empty row and one that was not printed.
fn has_dimensions(board: &Placement, rows: usize) -> bool {
    match board.wrong_shape {
        None => board.n == rows,
        Some(WrongShape::Height(height)) => height == rows,
        Some(WrongShape::Width { .. } | WrongShape::Length(_)) => false,
    }
}

/// How the entries of A become the queens that the reader finds.
#[derive(Clone, Copy)]
struct Mapping {
    /// Whether A gives the row of each column's queen.
    is_transposed: bool,
    /// What is added to each entry.
    shift: i32,
}

fn possible_mappings(program: &Program, may_have_wrong_base: bool) -> Vec<Mapping> {
    let shift = program.drawn_shift;
    let mut mappings =
        vec![Mapping { is_transposed: false, shift }, Mapping { is_transposed: true, shift }];
    if may_have_wrong_base {
        mappings.push(Mapping { is_transposed: false, shift: -1 });
        mappings.push(Mapping { is_transposed: false, shift: 1 });
    }
    mappings
}

impl Mapping {
    /// Fills `queens` with what the reader would have found for `columns`.
    fn fill(self, queens: &mut Vec<Spot>, columns: &[i32], section: &Section) {
        let on_board = 0..section.problem.n() as i32;
        queens.clear();
        for (row, column) in (0..).zip(columns) {
            let queen = Spot { row, column: column + self.shift };
            // A board cannot show a queen that is off it.
            if has_boards(section) && !on_board.contains(&queen.column) {
                continue;
            }
            queens.push(if self.is_transposed { queen.transposed() } else { queen });
        }
    }
}
