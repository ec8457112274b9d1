//! The bugs that students put into the lab's loop.

use super::lab_loop::{Program, Then};

pub struct Bug {
    /// Ends the sentence "This is exactly what the lab's loop prints when".
    pub words: &'static str,
    pub fix: &'static str,
    pub make: fn(&mut Program),
}

const fn bug(words: &'static str, fix: &'static str, make: fn(&mut Program)) -> Bug {
    Bug { words, fix, make }
}

/// A hint shows the first few that fit. Two bugs are made in this order too, so the later one may
/// undo part of the earlier.
#[rustfmt::skip]
pub const BUGS: &[Bug] = &[
    bug("only adjacent rows are tested", "compare a queen with every earlier row", |p| p.test_only(|j, i| j + 1 == i)),
    bug("only adjacent rows are tested for diagonals, so a diagonal is tested one square deep", "compare |A[i] - A[j]| with i - j", |p| p.diagonals = |j, i| j + 1 == i),
    bug("only adjacent rows are tested for columns", "compare a queen with every earlier row", |p| p.columns = |j, i| j + 1 == i),
    bug("the adjacent row is never tested", "the loop over earlier rows must reach j = i - 1", |p| p.test_only(|j, i| j + 1 != i)),
    bug("the adjacent row is never tested for diagonals", "the walk along a diagonal must start one square away", |p| p.diagonals = |j, i| j + 1 != i),
    bug("the adjacent row is never tested for columns", "the loop over earlier rows must reach j = i - 1", |p| p.columns = |j, i| j + 1 != i),
    bug("only row 0 is tested", "do not call a square safe before the loop over earlier rows has ended", |p| p.test_only(|j, _| j == 0)),
    bug("row 0 is never tested", "the loop over earlier rows must start at the first", |p| p.test_only(|j, _| j != 0)),
    bug("row 0 is never tested for diagonals", "the walk along a diagonal must reach the first row", |p| p.diagonals = |j, _| j != 0),
    bug("row 0 is never tested for columns", "the loop over earlier rows must start at the first", |p| p.columns = |j, _| j != 0),
    bug("the last row is never tested", "test a queen before asking whether the board is full", |p| p.skips_last_test = true),
    bug("columns are never compared", "queens also attack when A[i] == A[j]", |p| p.columns = |_, _| false),
    bug("diagonals are never tested", "queens also attack when |A[i] - A[j]| == |i - j|", |p| p.diagonals = |_, _| false),
    bug("one diagonal direction is never tested", "take the absolute value: |A[i] - A[j]| == |i - j|", |p| p.is_diagonal = |down, across| across == down),
    bug("one diagonal direction is never tested", "take the absolute value: |A[i] - A[j]| == |i - j|", |p| p.is_diagonal = |down, across| across == -down),
    bug("the diagonal test is the wrong way round", "|A[i] - A[j]| == |i - j| means an attack", |p| p.is_diagonal = |down, across| across.abs() != down),
    bug("the diagonal test is off by one", "compare |A[i] - A[j]| with i - j itself", |p| p.is_diagonal = |down, across| across.abs() == down + 1),
    bug("the diagonal test is off by one", "compare |A[i] - A[j]| with i - j itself", |p| p.is_diagonal = |down, across| across.abs() == down - 1),
    bug("a queen is tested against itself, and so is never safe", "the loop over earlier rows needs j < i, not j <= i", |p| p.tests_itself = true),
    bug("a queen is tried one column past the edge", "a row has n columns: use <, not <=, when counting from 0", |p| p.widen(1)),
    bug("the last column is never tried", "a row has n columns", |p| p.widen(-1)),
    bug("the first column is never tried", "start each row in its first column", |p| (p.first_row.0, p.start, p.reset) = (1, 1, Some(1))),
    bug("the last row is never searched", "a solution needs a queen in all n rows", |p| p.rows -= 1),
    bug("one row too many is searched", "report when n rows have their queens", |p| p.rows += 1),
    bug("the last row is not printed", "print all n entries of A", |p| p.printed -= 1),
    bug("the columns count from 1, but each row is drawn from column 0", "draw columns 1 to n", |p| p.drawn_shift = 1),
    bug("the columns count from 0, but each row is drawn from column 1", "draw columns 0 to n - 1", |p| p.drawn_shift = -1),
    bug("after a backtrack the row starts again at its second column", "reset it so that the first column is tried next", |p| p.reset = Some(1)),
    bug("after a backtrack the row starts again one column before the edge", "reset it so that the first column is tried next", |p| p.reset = Some(-1)),
    bug("a row is not reset when the search leaves it", "put its queen back in the first column on a backtrack", |p| p.reset = None),
    bug("after a conflict the queen moves two columns", "move it once", |p| p.after_conflict = 2),
    bug("after a backtrack the queen moves two columns", "move it once", |p| p.after_backtrack = 2),
    bug("after a backtrack the queen is not moved on", "add 1 to A[i] in the row that the search returns to", |p| p.after_backtrack = 0),
    bug("after a solution the last queen is not moved on", "add 1 to A[i] after printing", |p| p.then = Then::Stays),
    bug("the search ends at its first solution", "go on after printing, instead of returning or breaking", |p| p.then = Then::Stops),
    bug("after a solution the search goes back to row 0, so it finds one for each first column", "go on from the last row", |p| p.then = Then::Restarts),
    bug("the queen of row 0 never moves", "the search must go on while i is row 0, and try all its columns", |p| p.first_row.1 = p.first_row.0 + 1),
    bug("row 0 stops at the middle, and no mirror is printed", "try all its columns, or print each mirror image too", |p| p.first_row.1 /= 2),
    bug("row 0 stops at the middle, and no mirror is printed", "try all its columns, or print each mirror image too", |p| p.first_row.1 = (p.first_row.1 + 1) / 2),
    bug("the search ends before row 0 has tried its last column", "end it only when i has left the board", |p| p.first_row.1 -= 1),
    bug("row 0 starts at its second column", "start it in the first", |p| p.first_row.0 = 1),
    bug("each row below row 0 starts at its second column", "start it so that the first column is tried next", |p| (p.start, p.reset) = (1, Some(1))),
];
