//! Bugs in storing or printing the solutions. The effect of each is undone, and the bug is named if
//! the placements then pass.

use super::causes::Cause;
use crate::check::faults::Inspector;
use crate::check::findings::Section;
use crate::reader::found::{Form, Placement, Spot};

/// If fewer queens are left after a row is removed, they may be a solution by chance.
const MIN_QUEENS_LEFT: usize = 4;

struct Bug {
    words: &'static str,
    /// Returns the placements as they would be without the bug, if they show it.
    undo: fn(&[Placement]) -> Option<Vec<Placement>>,
}

const BUGS: [Bug; 6] = [
    Bug {
        words: "Only the solutions that start in the middle column are printed twice. \
            If the program prints mirror images, leave them out for those solutions",
        undo: |all| without_second_copies(all, |middle| Spot { row: 0, column: middle }),
    },
    Bug {
        words: "Only the solutions that start in the middle row are printed twice. \
            If the program prints mirror images, leave them out for those solutions",
        undo: |all| without_second_copies(all, |middle| Spot { row: middle, column: 0 }),
    },
    Bug {
        words: "Every row has one cell too many, and the boards are right without it. Print n cells in each row",
        undo: without_extra_cell,
    },
    Bug {
        words: "The lists are right without their first number, which looks like an unused A[0]. Print the array from A[1]",
        undo: without_first_entry,
    },
    Bug {
        words: "The boards are right without their first row and column, which are empty. Print from row 1 and column 1",
        undo: without_first_row,
    },
    Bug {
        words: "Only the last placement is valid. If the program prints each step of its search, check it with --last",
        undo: only_the_last,
    },
];

pub fn causes(section: &Section, would_pass: &dyn Fn(&[Placement]) -> bool) -> Vec<Cause> {
    let mut causes = Vec::new();
    let are_all_kept = section.kept.len() as u64 == section.placements;
    if !are_all_kept {
        return causes;
    }
    for bug in &BUGS {
        if (bug.undo)(&section.kept).is_some_and(|fixed| would_pass(&fixed)) {
            causes.push(Cause::Fact(bug.words.into()));
        }
    }
    causes
}

/// `middle` returns the middle square of an edge, given n / 2. This bug needs two copies of each
/// placement with a queen there, and some other placements too.
fn without_second_copies(all: &[Placement], middle: fn(i32) -> Spot) -> Option<Vec<Placement>> {
    let has_middle_queen = |placement: &Placement| {
        placement.n % 2 == 1 && placement.queens.contains(&middle(placement.n as i32 / 2))
    };
    let (mut doubled, mut fixed): (Vec<_>, Vec<_>) =
        all.iter().cloned().partition(has_middle_queen);
    if doubled.is_empty() || fixed.is_empty() {
        return None;
    }
    doubled.sort_by(|a, b| a.queens.cmp(&b.queens));
    for copies in doubled.chunk_by(|a, b| a.queens == b.queens) {
        let [first, _second] = copies else { return None };
        fixed.push(first.clone());
    }
    Some(fixed)
}

/// For boards whose rows are too long, such as `.Q...` for n = 4.
fn without_extra_cell(all: &[Placement]) -> Option<Vec<Placement>> {
    let is_misshapen = |board: &Placement| board.form == Form::Board && board.wrong_shape.is_some();
    if all.iter().all(is_misshapen) { without_top_rows(all, 0) } else { None }
}

/// For lists such as `0 2 4 1 3`, which all start with the same 0 or -1.
fn without_first_entry(all: &[Placement]) -> Option<Vec<Placement>> {
    let unused = all.first()?.queens.first()?;
    let starts_with_unused =
        |list: &Placement| list.form != Form::Board && list.queens.first() == Some(unused);
    if unused.column <= 0 && all.iter().all(starts_with_unused) {
        without_top_rows(all, 1)
    } else {
        None
    }
}

/// For boards whose first row has no queen.
fn without_first_row(all: &[Placement]) -> Option<Vec<Placement>> {
    let starts_empty = |board: &Placement| {
        board.form == Form::Board && board.queens.iter().all(|queen| queen.row > 0)
    };
    if all.iter().all(starts_empty) { without_top_rows(all, 1) } else { None }
}

/// For the log of a search such as hill climbing, in which no placement before the last is a solution.
fn only_the_last(all: &[Placement]) -> Option<Vec<Placement>> {
    let (last, earlier) = all.split_last()?;
    let mut inspector = Inspector::default();
    if earlier.is_empty() || earlier.iter().any(|placement| inspector.solves_own_size(placement)) {
        return None;
    }
    Some(vec![last.clone()])
}

/// Returns the placements without their first `top` rows, and without the columns on the left that
/// are then empty in all of them. Each new placement is square, with one row for each queen.
fn without_top_rows(all: &[Placement], top: i32) -> Option<Vec<Placement>> {
    let is_kept = |queen: &&Spot| queen.row >= top;
    let every_queen = all.iter().flat_map(|placement| &placement.queens);
    let left = every_queen.filter(is_kept).map(|queen| queen.column).min()?;
    let moved = |queen: &Spot| Spot { row: queen.row - top, column: queen.column - left };
    let mut cropped = Vec::new();
    for placement in all {
        let queens: Vec<Spot> = placement.queens.iter().filter(is_kept).map(moved).collect();
        if queens.len() < MIN_QUEENS_LEFT {
            return None;
        }
        cropped.push(Placement::new(placement.form, queens.len(), queens));
    }
    Some(cropped)
}
