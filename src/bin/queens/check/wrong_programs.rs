//! The lab's loop with slips in it. A hint names those that print the very file.

use std::hash::BuildHasher;

use super::findings::Section;
use crate::reader::found::{Form, Spot};

/// No wrong program's whole output for a larger board could be checked.
const MAX_N: usize = 16;

/// The squares that all programs together may try.
const MOST_STEPS: u64 = 60_000_000;

/// A program that prints more than this is taken to print for ever.
const MOST_OUTPUTS: u64 = 1_000_000;

/// Whether the queen in an `earlier` row is tested against the one in `row`.
type Tested = fn(i32, i32) -> bool;

/// What the loop does once it has printed a solution.
#[derive(Clone, Copy, PartialEq)]
enum Then {
    MovesOn,
    Stays,
    Stops,
    /// It goes back to row 0, and moves that queen on.
    Restarts,
}

/// The loop of docs/lab.md, with each thing that a student may get wrong set apart.
#[derive(Clone, Copy)]
struct Program {
    /// How many rows are searched, and how many entries of A are printed.
    rows: i32,
    printed: i32,
    /// The columns that row 0 tries, and the one at which the other rows give up.
    first_row: (i32, i32),
    end: i32,
    /// Where the other rows start at first, and after a backtrack. `None` leaves them as they are.
    start: i32,
    reset: Option<i32>,
    /// How far a queen moves after a conflict, and after a backtrack to its row.
    after_conflict: i32,
    after_backtrack: i32,
    then: Then,
    /// Against which rows the columns are tested, and the diagonals.
    columns: Tested,
    diagonals: Tested,
    /// The diagonal test, given how far down and across the later queen is.
    is_diagonal: fn(i32, i32) -> bool,
    tests_itself: bool,
    skips_last_test: bool,
}

struct Slip {
    /// What is wrong, and how to mend it.
    words: &'static str,
    make: fn(&mut Program),
}

const fn slip(words: &'static str, make: fn(&mut Program)) -> Slip {
    Slip { words, make }
}

impl Program {
    fn right(n: i32) -> Self {
        Self {
            rows: n,
            printed: n,
            first_row: (0, n),
            end: n,
            start: 0,
            reset: Some(0),
            after_conflict: 1,
            after_backtrack: 1,
            then: Then::MovesOn,
            columns: |_, _| true,
            diagonals: |_, _| true,
            is_diagonal: |down, across| across.abs() == down,
            tests_itself: false,
            skips_last_test: false,
        }
    }

    fn test_only(&mut self, rows: Tested) {
        (self.columns, self.diagonals) = (rows, rows);
    }

    fn widen(&mut self, by: i32) {
        self.end += by;
        self.first_row.1 += by;
    }
}

/// In the order in which they are made, so that a later one may undo part of an earlier.
#[rustfmt::skip]
const SLIPS: &[Slip] = &[
    slip("only adjacent rows are tested (compare a queen with every earlier row)", |p| p.test_only(|j, i| j + 1 == i)),
    slip("only adjacent rows are tested for diagonals, so a diagonal is tested one square deep (compare |A[i] - A[j]| with i - j)", |p| p.diagonals = |j, i| j + 1 == i),
    slip("only adjacent rows are tested for columns (compare a queen with every earlier row)", |p| p.columns = |j, i| j + 1 == i),
    slip("the adjacent row is never tested (the loop over earlier rows must reach j = i - 1)", |p| p.test_only(|j, i| j + 1 != i)),
    slip("the adjacent row is never tested for diagonals (the walk along a diagonal must start one square away)", |p| p.diagonals = |j, i| j + 1 != i),
    slip("the adjacent row is never tested for columns (the loop over earlier rows must reach j = i - 1)", |p| p.columns = |j, i| j + 1 != i),
    slip("only row 0 is tested (do not call a square safe before the loop over earlier rows has ended)", |p| p.test_only(|j, _| j == 0)),
    slip("row 0 is never tested (the loop over earlier rows must start at the first)", |p| p.test_only(|j, _| j != 0)),
    slip("row 0 is never tested for diagonals (the walk along a diagonal must reach the first row)", |p| p.diagonals = |j, _| j != 0),
    slip("row 0 is never tested for columns (the loop over earlier rows must start at the first)", |p| p.columns = |j, _| j != 0),
    slip("the last row is never tested (test a queen before asking whether the board is full)", |p| p.skips_last_test = true),
    slip("columns are never compared (queens also attack when A[i] == A[j])", |p| p.columns = |_, _| false),
    slip("diagonals are never tested (queens also attack when |A[i] - A[j]| == |i - j|)", |p| p.diagonals = |_, _| false),
    slip("one diagonal direction is never tested (take the absolute value: |A[i] - A[j]| == |i - j|)", |p| p.is_diagonal = |down, across| across == down),
    slip("one diagonal direction is never tested (take the absolute value: |A[i] - A[j]| == |i - j|)", |p| p.is_diagonal = |down, across| across == -down),
    slip("the diagonal test is the wrong way round (|A[i] - A[j]| == |i - j| means an attack)", |p| p.is_diagonal = |down, across| across.abs() != down),
    slip("the diagonal test is off by one (compare |A[i] - A[j]| with i - j itself)", |p| p.is_diagonal = |down, across| across.abs() == down + 1),
    slip("the diagonal test is off by one (compare |A[i] - A[j]| with i - j itself)", |p| p.is_diagonal = |down, across| across.abs() == down - 1),
    slip("a queen is tested against itself, and so is never safe (the loop over earlier rows needs j < i, not j <= i)", |p| p.tests_itself = true),
    slip("a queen is tried one column past the edge (a row has n columns: use <, not <=, when counting from 0)", |p| p.widen(1)),
    slip("the last column is never tried (a row has n columns)", |p| p.widen(-1)),
    slip("the first column is never tried (start each row in its first column)", |p| (p.first_row.0, p.start, p.reset) = (1, 1, Some(1))),
    slip("the last row is never searched (a solution needs a queen in all n rows)", |p| p.rows -= 1),
    slip("one row too many is searched (report when n rows have their queens)", |p| p.rows += 1),
    slip("the last row is not printed (print all n entries of A)", |p| p.printed -= 1),
    slip("after a backtrack the row starts again at its second column (reset it so that the first column is tried next)", |p| p.reset = Some(1)),
    slip("after a backtrack the row starts again one column before the edge (reset it so that the first column is tried next)", |p| p.reset = Some(-1)),
    slip("a row is not reset when the search leaves it (put its queen back in the first column on a backtrack)", |p| p.reset = None),
    slip("each row below row 0 starts at its second column (start it so that the first column is tried next)", |p| (p.start, p.reset) = (1, Some(1))),
    slip("after a conflict the queen moves two columns (move it once)", |p| p.after_conflict = 2),
    slip("after a backtrack the queen moves two columns (move it once)", |p| p.after_backtrack = 2),
    slip("after a backtrack the queen is not moved on (add 1 to A[i] in the row that the search returns to)", |p| p.after_backtrack = 0),
    slip("after a solution the last queen is not moved on (add 1 to A[i] after printing)", |p| p.then = Then::Stays),
    slip("the search ends at its first solution (go on after printing, instead of returning or breaking)", |p| p.then = Then::Stops),
    slip("after a solution the search goes back to row 0, so it finds one for each first column (go on from the last row)", |p| p.then = Then::Restarts),
    slip("the queen of row 0 never moves (the search must go on while i is row 0, and try all its columns)", |p| p.first_row.1 = p.first_row.0 + 1),
    slip("row 0 stops at the middle, and no mirror is printed (try all its columns, or print each mirror image too)", |p| p.first_row.1 /= 2),
    slip("row 0 stops at the middle, and no mirror is printed (try all its columns, or print each mirror image too)", |p| p.first_row.1 = (p.first_row.1 + 1) / 2),
    slip("the search ends before row 0 has tried its last column (end it only when i has left the board)", |p| p.first_row.1 -= 1),
    slip("row 0 starts at its second column (start it in the first)", |p| p.first_row.0 = 1),
];

/// How a run ended.
#[derive(PartialEq)]
enum End {
    Finished,
    /// It printed something that was not wanted, or went on too long without printing.
    Abandoned,
}

impl Program {
    /// Runs for as long as `is_wanted` likes what it prints, and it prints within every so many steps.
    #[allow(non_snake_case, reason = "the lab calls the array A")]
    fn run(
        &self,
        patience: u64,
        steps: &mut u64,
        mut is_wanted: impl FnMut(&[i32]) -> bool,
    ) -> End {
        let mut A = [self.start; MAX_N + 2];
        A[0] = self.first_row.0;
        let last = self.rows - 1;
        let mut i = 0;
        let mut deadline = *steps + patience;
        while i >= 0 {
            *steps += 1;
            if *steps > deadline.min(MOST_STEPS) {
                return End::Abandoned;
            }
            let column = A[i as usize];
            let attacks = |j: i32| {
                let across = column - A[j as usize];
                across == 0 && (self.columns)(j, i)
                    || (self.diagonals)(j, i) && (self.is_diagonal)(i - j, across)
            };
            if column >= if i == 0 { self.first_row.1 } else { self.end } {
                A[i as usize] = self.reset.unwrap_or(column);
                i -= 1;
                A[i.max(0) as usize] += self.after_backtrack;
            } else if !(i == last && self.skips_last_test)
                && (self.tests_itself || (0..i).any(attacks))
            {
                A[i as usize] += self.after_conflict;
            } else if i < last {
                i += 1;
            } else if !is_wanted(&A[..self.printed as usize]) {
                return End::Abandoned;
            } else {
                deadline = *steps + patience;
                match self.then {
                    Then::MovesOn => A[i as usize] += 1,
                    Then::Stays => {}
                    Then::Stops => break,
                    Then::Restarts => {
                        A[1..].fill(self.start);
                        (i, A[0]) = (0, A[0] + 1);
                    }
                }
            }
        }
        End::Finished
    }

    /// Whether it prints the file: by rows or by columns, and with the base as it was read or one off.
    fn prints(&self, section: &Section, patience: u64, steps: &mut u64) -> bool {
        let n = section.problem.n() as i32;
        let is_drawn = section.kept.first().is_some_and(|first| first.form == Form::Board);
        let mut ways = vec![(false, 0), (true, 0)];
        ways.extend(
            [(false, -1), (false, 1)].into_iter().filter(|_| !is_drawn && section.found == 0),
        );
        let mut outputs = Vec::new();
        let mut queens = Vec::new();
        let end = self.run(patience, steps, |columns| {
            ways.retain(|&(by_columns, shift)| {
                let spots =
                    (0..).zip(columns).map(|(row, column)| Spot { row, column: column + shift });
                // A board cannot show a queen that is off it.
                let spots = spots.filter(|spot| !is_drawn || (0..n).contains(&spot.column));
                queens.clear();
                queens.extend(spots.map(|spot| if by_columns { spot.transposed() } else { spot }));
                section.seen.has(&queens, false)
            });
            outputs.push(rustc_hash::FxBuildHasher.hash_one(columns));
            !ways.is_empty() && outputs.len() as u64 <= section.placements.min(MOST_OUTPUTS)
        });
        let printed = outputs.len() as u64;
        outputs.sort_unstable();
        outputs.dedup();
        // A program that prints for ever was stopped somewhere.
        let is_endless = printed > section.placements.min(MOST_OUTPUTS)
            && section.repeats.count > 1
            && outputs.len() == section.seen.len();
        !ways.is_empty()
            && (is_endless
                || end == End::Finished
                    && printed == section.placements
                    && outputs.len() >= section.seen.len())
    }
}

/// The words of each slip that prints just the placements of `section`, or else of the first pair that does.
pub fn reproduce(section: &Section) -> Vec<String> {
    let n = section.problem.n();
    if !(4..=MAX_N).contains(&n) {
        return Vec::new();
    }
    let steps = &mut 0;
    let mut print_it = |slips: &[&Slip], patience: u64| {
        let mut program = Program::right(n as i32);
        slips.iter().for_each(|slip| (slip.make)(&mut program));
        program.prints(section, patience, steps)
    };
    let mut found = Vec::from_iter(
        SLIPS.iter().filter(|slip| print_it(&[slip], 300_000)).map(|slip| slip.words.to_string()),
    );
    found.dedup();
    // Some pair or other would print any one placement.
    if found.is_empty() && section.seen.len() > 1 {
        let mut pairs = SLIPS
            .iter()
            .enumerate()
            .flat_map(|(at, later)| SLIPS[..at].iter().map(move |earlier| [earlier, later]));
        let pair = pairs.find(|pair| print_it(pair, 40 * (n * n) as u64 + 20 * section.placements));
        if let Some([Some((second, its_mend)), Some((first, mend))]) =
            pair.map(|pair| pair.map(|slip| slip.words.split_once(" (")))
        {
            found
                .push(format!("{first}, and {second} ({}; {its_mend}", mend.trim_end_matches(')')));
        }
    }
    found
}
