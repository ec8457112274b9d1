//! Runs the lab's loop with each bug, and then with each pair of bugs, to see which prints the
//! same placements as the file. Their order is not compared.

use std::hash::BuildHasher;

use queens::Flow;

use super::causes::Cause;
use super::lab_bugs::{BUGS, Bug};
use super::lab_loop::{End, MAX_N, Program};
use crate::check::findings::Section;
use crate::reader::found::{Form, Placement, Spot, WrongShape};

/// Smaller boards have too few placements to tell the bugs apart.
const MIN_N: usize = 4;

/// No run prints more lists than this.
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

/// Returns each bug that prints just the placements of `section`, or else the first pair that does.
pub fn causes(section: &Section, is_base_given: bool) -> Vec<Cause> {
    let mut causes = Vec::new();
    if !(MIN_N..=MAX_N).contains(&section.problem.n()) {
        return causes;
    }
    // If no list is a solution, the reader may have guessed wrongly whether they count from 0 or 1.
    let may_have_wrong_base = !is_base_given && !has_boards(section) && section.solutions == 0;
    let mut runner = Runner { section, may_have_wrong_base, steps: 0 };
    for bug in BUGS {
        if runner.prints_the_file(&[bug], MAX_STEPS_PER_LIST) {
            causes.push(Cause::BugInLoop { bug: bug.words.into(), fix: bug.fix.into() });
        }
    }
    // A bug that can be made in two ways has two entries in the table.
    causes.dedup();
    // For a single placement, some pair of bugs would nearly always fit by chance.
    if causes.is_empty() && section.seen.len() > 1 {
        causes.extend(runner.first_pair());
    }
    causes
}

/// Runs programs with bugs, and compares what they print with a section.
struct Runner<'a> {
    section: &'a Section,
    may_have_wrong_base: bool,
    /// The steps of all runs so far.
    steps: u64,
}

impl Runner<'_> {
    fn first_pair(&mut self) -> Option<Cause> {
        let n = self.section.problem.n() as u64;
        let max_steps_per_list =
            PAIR_STEPS_PER_SQUARE * n * n + PAIR_STEPS_PER_PLACEMENT * self.section.placements;
        for (index, later) in BUGS.iter().enumerate() {
            for earlier in &BUGS[..index] {
                if self.prints_the_file(&[earlier, later], max_steps_per_list) {
                    return Some(Cause::BugInLoop {
                        bug: format!("{}, and {}", later.words, earlier.words),
                        fix: format!("{}. Also, {}", later.fix, earlier.fix),
                    });
                }
            }
        }
        None
    }

    fn prints_the_file(&mut self, bugs: &[&Bug], max_steps_per_list: u64) -> bool {
        let section = self.section;
        let mut program = Program::without_bugs(section.problem.n() as i32);
        for bug in bugs {
            (bug.apply)(&mut program);
        }
        if program.drawn_shift != 0 && !has_boards(section) {
            return false;
        }
        if has_boards(section) && !has_shape(&section.kept[0], program.rows_printed()) {
            return false;
        }
        let Some(run) = self.run_while_in_file(&program, max_steps_per_list) else { return false };
        if run.end == End::Finished {
            // Different lists can give the same board, if they have queens that are off it.
            return run.lists == section.placements && run.different_lists >= section.seen.len();
        }
        // The file may be the start of an endless output, if it has some repeats.
        let is_endless = run.lists >= max_lists(section);
        is_endless && section.repeats.count > 1 && run.different_lists == section.seen.len()
    }

    /// Runs `program`. Returns `None` as soon as it prints a placement that is not in the file.
    fn run_while_in_file(&mut self, program: &Program, max_steps_per_list: u64) -> Option<Run> {
        let section = self.section;
        let mut mappings = possible_mappings(program, self.may_have_wrong_base);
        let mut hashes = Vec::new();
        let mut queens = Vec::new();
        let end = program.run(max_steps_per_list, &mut self.steps, |columns| {
            mappings.retain(|mapping| {
                mapping.fill(&mut queens, columns, section);
                section.seen.has_placement(&queens)
            });
            hashes.push(rustc_hash::FxBuildHasher.hash_one(columns));
            if mappings.is_empty() || hashes.len() as u64 >= max_lists(section) {
                return Flow::Break(());
            }
            Flow::Continue(())
        });
        if mappings.is_empty() {
            return None;
        }
        let lists = hashes.len() as u64;
        hashes.sort_unstable();
        hashes.dedup();
        Some(Run { end, lists, different_lists: hashes.len() })
    }
}

/// What a program printed.
struct Run {
    end: End,
    lists: u64,
    different_lists: usize,
}

/// Returns the number of lists at which a run is stopped, and is taken to be endless.
fn max_lists(section: &Section) -> u64 {
    MAX_LISTS.min(section.placements + EXTRA_LISTS_OF_AN_ENDLESS_LOOP)
}

fn has_boards(section: &Section) -> bool {
    section.kept.first().is_some_and(|first| first.form == Form::Board)
}

/// Whether `board` has this many `rows`, and n cells in each. Only the queens are compared later,
/// and they do not show the difference between an empty row and one that was not printed.
fn has_shape(board: &Placement, rows: usize) -> bool {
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
