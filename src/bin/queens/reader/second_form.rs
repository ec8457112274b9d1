//! Placements in a second form.

use super::affixes::Affixes;
use super::found::{Form, Placement, Spot};
use super::layout::Syntax;
use super::likeness::{Likeness, counts_up, is_near};
use super::origin::Origin;

/// One number a line is a list only if this share of its rows and columns have a queen. Below
/// that it is a column of other figures.
pub const MIN_SHARE_DOWNWARDS: f64 = 0.7;

/// Whether the `runs` that `syntax` found in left-over text show a second form of placement.
pub fn is_second_form(syntax: &Syntax, text: &str, runs: &[Placement], sizes: &[usize]) -> bool {
    if matches!(syntax, Syntax::Lists(lists) if lists.run_together) {
        return false;
    }
    let mut like_placements = 0;
    let mut others = 0;
    for run in runs {
        if is_second(text, run, sizes) && is_like_queens(syntax, text, run) {
            like_placements += 1;
        } else if run.n >= 3 && !counts_up(run) {
            others += 1;
        }
    }
    // Runs of every length are a log.
    like_placements > 0 && like_placements >= others
}

/// Tells a list from other figures, in the forms that such figures often have.
pub fn is_like_queens(syntax: &Syntax, text: &str, run: &Placement) -> bool {
    let likeness = || Likeness::of(run, Origin::of(std::slice::from_ref(run), run.n, None), false);
    if syntax.is_downwards() {
        return likeness().share > MIN_SHARE_DOWNWARDS;
    }
    // The year in `Lab 3, 2021` is no list of four.
    run.form != Form::Digits || likeness().is_valid || Affixes::of(text, run) == Affixes::default()
}

/// Whether a run of a second form is a placement, beside ones of these `sizes`.
pub fn is_second(text: &str, run: &Placement, sizes: &[usize]) -> bool {
    let is_of_size = sizes.contains(&run.n);
    match run.form {
        Form::Board if is_of_size => {
            run.n >= 4 && (run.n / 2 + 1..2 * run.n).contains(&run.queens.len())
        }
        // The frame `+---+---+---+---+---+---+` has 25 signs, but is no board of 5 with 7 queens.
        Form::Board => run.n >= 4 && run.misshape.is_none() && run.queens.len() == run.n,
        // A list that counts up is a ruler, unless it has brackets.
        _ => {
            is_of_size
                && is_near(run, run.n)
                && (!counts_up(run) || Affixes::of(text, run).prefix.ends_with(b"["))
        }
    }
}

/// Both lists in order. Each of `found` can have one of `more` for its echo.
pub fn merged(found: Vec<(Placement, bool)>, more: Vec<Placement>) -> Vec<(Placement, bool)> {
    let originals = Vec::from_iter(
        found.iter().filter(|(_, is_echo)| !is_echo).map(|(placement, _)| placement),
    );
    let mut unechoed = 0;
    let mut all = Vec::from_iter(more.into_iter().map(|second| {
        let next = originals.partition_point(|original| original.span.start < second.span.start);
        let mut around = next.saturating_sub(1).max(unechoed)..originals.len().min(next + 1);
        let echoed = around.find(|&at| is_same_placement(originals[at], &second));
        unechoed = echoed.map_or(unechoed, |at| at + 1);
        (second, echoed.is_some())
    }));
    all.extend(found);
    all.sort_by_key(|(placement, _)| placement.span.start);
    all
}

/// A list may give each column's row, and ranks may be counted from either edge.
pub fn is_same_placement(one: &Placement, other: &Placement) -> bool {
    let last = one.n as i32 - 1;
    let matches = |turn: &dyn Fn(Spot) -> Spot| {
        let mut turned = Vec::from_iter(other.queens.iter().copied().map(turn));
        turned.sort_unstable();
        turned == one.queens
    };
    let is_chess = one.form == Form::Chess || other.form == Form::Chess;
    (one.n, one.misshape) == (other.n, other.misshape)
        && (one.queens == other.queens
            || matches(&Spot::transposed)
            || is_chess && matches(&|spot| Spot { row: last - spot.row, ..spot }))
}
