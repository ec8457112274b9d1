//! The solutions that a file lacks, and what they have in common.

use std::collections::BTreeSet;

use queens::{Column, Search};

use super::findings::Section;
use super::seen::Turn;
use crate::reader::found::{Placement, Spot};
use crate::text::Base;
use crate::watch::stop_if;

/// On a board with more solutions, the missing ones are not compared.
const MOST_COMPARED: u128 = 400_000;

/// Calls `each` with the solutions in order, and whether the file has them, until it returns false.
fn visit(section: &Section, search: Search, mut each: impl FnMut(Placement, bool) -> bool) {
    let listed = search.list(&mut |columns: &[Column]| {
        let solution = Placement::of_columns(columns.iter().map(|&column| column as i32));
        let is_there = section.seen.has(&solution.queens, true);
        stop_if(!each(solution, is_there))
    });
    listed.expect("what was counted can be listed");
}

pub fn first(section: &Section, search: Search, wanted: usize) -> Vec<Placement> {
    let mut examples = Vec::new();
    if wanted > 0 {
        visit(section, search, |solution, is_there| {
            examples.extend((!is_there).then_some(solution));
            examples.len() < wanted
        });
    }
    examples
}

/// What sets the missing solutions apart, the first of them, and the command that traces the way to it.
pub fn in_common(section: &Section, search: Search, base: Base) -> Option<String> {
    let missing = section
        .missing
        .as_ref()
        .filter(|missing| missing.of <= MOST_COMPARED && section.found > 0)?;
    let first = &missing.examples.first()?.queens;
    let n = section.problem.n();
    // The squares that the missing solutions use, and those that the printed ones do.
    let mut used = [BTreeSet::new(), BTreeSet::new()];
    let mut runs: Vec<bool> = Vec::new();
    let mut are_images = section.problem.is_open() && !section.seen.by_class;
    let mut rank = 0;
    visit(section, search, |solution, is_there| {
        used[usize::from(is_there)].extend(solution.queens.iter().copied());
        runs.extend((runs.last() != Some(&is_there)).then_some(is_there));
        rank += usize::from(solution.queens[0] == first[0] && solution.queens <= *first);
        let image =
            |turn: Turn| Vec::from_iter(solution.queens.iter().map(|&queen| turn.apply(n, queen)));
        are_images = are_images
            && (is_there || Turn::all().any(|turn| section.seen.has(&image(turn), true)));
        true
    });
    let [lacking, printed] = &used;
    let name = |line: i32, noun: &str| match line {
        0 => format!("the first {noun}"),
        _ if line == n as i32 - 1 => format!("the last {noun}"),
        _ => format!("{noun} {}", line + base as i32),
    };
    // A row, or a column, whose queen alone tells the missing from the printed.
    let telling = [("row", "column"), ("column", "row")]
        .into_iter()
        .flat_map(|nouns| (0..n as i32).map(move |line| (nouns, line)));
    let telling = telling.filter_map(|((own, across), line)| {
        let turned = |spot: &Spot| if own == "row" { *spot } else { spot.transposed() };
        let squares = Vec::from_iter(lacking.iter().filter(|spot| turned(spot).row == line));
        let places = Vec::from_iter(squares.iter().map(|spot| name(turned(spot).column, across)));
        let words = format!(
            "no solution with the queen of {} in {} was printed, and no other is missing",
            name(line, own),
            places.join(" or ")
        );
        squares.iter().all(|spot| !printed.contains(spot)).then_some((places.len(), words))
    });
    let common = match telling.min_by_key(|&(places, _)| places).filter(|_| missing.count > 1) {
        Some((places, words)) if places <= 2 || runs.len() > 2 => words,
        _ if runs == [true, false] => format!(
            "the search ends early: nothing after its first {} was printed",
            crate::text::counted(section.found, "solution")
        ),
        _ if runs == [false, true] => {
            "the search starts late: all that are missing come before the first that was printed"
                .into()
        }
        _ if are_images && missing.count > 1 => {
            "each missing solution is a turn or a mirror of one that was printed".into()
        }
        _ => "the missing solutions are scattered through the search".into(),
    };
    let columns =
        Vec::from_iter(first.iter().map(|queen| (queen.column + base as i32).to_string()));
    // Queens that are given keep the trace short. With all of them, it needs no other constraint.
    let (given, limit) = if section.problem.is_open() && !section.seen.by_class {
        (&first[..1], rank)
    } else {
        (&first[..], 1)
    };
    let places = String::from_iter(given.iter().map(|queen| {
        format!(" --place {},{}", queen.row + base as i32, queen.column + base as i32)
    }));
    let base = if base == 1 { " --base 1" } else { "" };
    Some(format!(
        "{common}. The first missing one is {}; the right search reaches it at the end of `queens trace -n {n}{base}{places} --limit {limit}`",
        columns.join(" ")
    ))
}
