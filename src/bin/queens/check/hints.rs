//! Names the slips that would print this very file. Each is tried: mending it must end the findings.

use super::examiner::Rules;
use super::findings::Section;
use super::wrong_programs;
use crate::reader::found::{Form, Placement, Spot};

/// A slip in storing or printing, and the placements as they would be without it.
struct Mend {
    words: &'static str,
    apply: fn(&[Placement]) -> Option<Vec<Placement>>,
}

const MENDS: [Mend; 6] = [
    Mend {
        words: "the mirror's middle column is doubled. Solutions that start in the middle column are each other's mirror images, so do not mirror them",
        apply: |all| undoubled(all, |middle| Spot { row: 0, column: middle }),
    },
    Mend {
        words: "the mirror doubles the middle row. Solutions that start in the middle row are each other's mirror images, so do not mirror them",
        apply: |all| undoubled(all, |middle| Spot { row: middle, column: 0 }),
    },
    Mend {
        words: "every row has one cell too many. The loop over a row's cells must run n times",
        apply: |all| {
            all.iter()
                .all(|board| board.form == Form::Board && board.misshape.is_some())
                .then(|| shrunk(all, 0))?
        },
    },
    Mend {
        words: "each list starts with an unused A[0]. Print the array from A[1]",
        apply: |all| {
            let is_unused = |list: &Placement| {
                list.form != Form::Board
                    && list.queens.first()
                        == all[0].queens.first().filter(|first| first.column <= 0)
            };
            all.iter().all(is_unused).then(|| shrunk(all, 1))?
        },
    },
    Mend {
        words: "each board has an unused row 0 and column 0. Print it from row 1 and column 1",
        apply: |all| {
            all.iter()
                .all(|board| {
                    board.form == Form::Board && board.queens.iter().all(|queen| queen.row > 0)
                })
                .then(|| shrunk(all, 1))?
        },
    },
    Mend {
        words: "only the last placement is valid. If this is the log of a search, judge it with --last",
        apply: |all| {
            let (last, earlier) = all.split_last()?;
            let mut inspector = super::faults::Inspector::default();
            (!earlier.is_empty() && !earlier.iter().any(|placement| inspector.is_sound(placement)))
                .then(|| vec![last.clone()])
        },
    },
];

/// Without the second copies, if just those with a queen on the `middle` square come twice, and others once.
fn undoubled(all: &[Placement], middle: fn(i32) -> Spot) -> Option<Vec<Placement>> {
    let has_it = |placement: &&Placement| {
        placement.n % 2 == 1 && placement.queens.contains(&middle(placement.n as i32 / 2))
    };
    let (mut doubled, others): (Vec<_>, Vec<_>) = all.iter().partition(has_it);
    doubled.sort_by_key(|placement| &placement.queens);
    let are_pairs = doubled.chunk_by(|a, b| a.queens == b.queens).all(|copies| copies.len() == 2);
    let once = doubled.iter().step_by(2).chain(&others).map(|&placement| placement.clone());
    (are_pairs && !doubled.is_empty() && !others.is_empty()).then(|| once.collect())
}

/// Without their first `rows` rows, and moved to the left edge of a board that they fill.
fn shrunk(all: &[Placement], rows: i32) -> Option<Vec<Placement>> {
    let below = |placement: &Placement| {
        Vec::from_iter(placement.queens.iter().copied().filter(|queen| queen.row >= rows))
    };
    let left = all.iter().flat_map(below).map(|queen| queen.column).min()?;
    let shrink = |placement: &Placement| {
        let queens = Vec::from_iter(
            below(placement)
                .iter()
                .map(|queen| Spot { row: queen.row - rows, column: queen.column - left }),
        );
        (queens.len() >= 4).then(|| Placement::new(placement.form, queens.len(), queens))
    };
    all.iter().map(shrink).collect()
}

/// Every slip that explains `section`. `passes` judges other placements by the same rules.
pub fn slips(
    section: &Section,
    rules: Rules,
    passes: &dyn Fn(&[Placement]) -> bool,
    count: &dyn Fn() -> Option<u128>,
) -> Option<String> {
    // No slip here mends a total that is not the number printed.
    let counts_them = |stated: Option<i128>| stated == Some(section.placements.into());
    if section.total.as_ref().is_some_and(|total| {
        !total.is_right() && !counts_them(total.stated) && section.placements > 0
    }) {
        return None;
    }
    let mut slips = Vec::new();
    if section.kept.len() as u64 == section.placements && section.placements > 0 {
        let explains =
            |mend: &&Mend| (mend.apply)(&section.kept).is_some_and(|mended| passes(&mended));
        slips.extend(MENDS.iter().filter(explains).map(|mend| mend.words.to_string()));
    }
    if section.seen.len() == 1
        && section.repeats.count > 0
        && section.problem.n() <= 16
        && count() == Some(section.placements.into())
    {
        slips.push("the same board is stored again and again. Store a copy of the array for each solution, not the array itself".into());
    }
    let counts_only = section.placements == 0
        && (rules.mixed || section.total.as_ref().is_some_and(|total| total.stated != Some(0)));
    if section.problem.is_open()
        && section.other_sizes.is_empty()
        && !rules.unique
        && !rules.last
        && !counts_only
    {
        slips.extend(wrong_programs::reproduce(section));
    }
    // A great many wrong programs find nothing, and the table has only some of them.
    let caveat = if section.placements == 0 {
        "no solution at all can have many causes. Perhaps "
    } else {
        ""
    };
    (!slips.is_empty()).then(|| caveat.to_string() + &slips.join(". Or "))
}
