//! Finds the causes of a failure. A cause is named only if it was verified on the output that failed.

pub(super) mod causes;
mod in_common;
mod lab_bugs;
mod lab_loop;
pub mod line_ends;
mod printing;
mod reproduce;

use queens::Search;

use self::causes::Cause;
pub use self::causes::Hint;
use super::findings::Section;
use super::rules::Rules;
use crate::reader::found::Placement;
use crate::text::Base;

/// Past this n, a count would delay the report by more than a moment.
const MAX_N_COUNTED_FOR_A_HINT: usize = 16;

/// The failed placements of one size, and what is needed to test a cause on them.
pub struct Case<'a> {
    pub section: &'a Section,
    pub rules: Rules,
    pub base: Base,
    /// Whether `base` comes from `--input-base`, and so is not a guess.
    pub is_base_given: bool,
    /// Whether the program was stopped or crashed, so that some of its output may be lost.
    pub is_cut_short: bool,
    pub has_doubts: bool,
    pub search: Search<'a>,
    /// Whether a file of just these placements would pass, by the same rules.
    pub would_pass: &'a dyn Fn(&[Placement]) -> bool,
    /// Returns `None` if they cannot be counted.
    pub count_solutions: &'a dyn Fn() -> Option<u128>,
}

pub fn find(case: Case) -> Hint {
    let section = case.section;
    if section.placements == 0 || case.has_doubts {
        return Hint::default();
    }
    let mut causes = Vec::new();
    if !case.is_cut_short {
        causes.extend(whole_list_again(section));
    }
    if !has_unexplained_total(section) {
        causes.extend(printing::causes(section, case.would_pass));
        causes.extend(stored_without_copy(&case));
    }
    if could_come_from_lab_loop(&case) {
        causes.extend(reproduce::causes(section, case.is_base_given));
    }
    if causes.is_empty() && search_missed_solutions(&case) {
        causes.extend(in_common::cause(section, case.search, case.base));
    }
    Hint::new(causes)
}

/// A lab often runs both algorithms, and each prints all the solutions.
fn whole_list_again(section: &Section) -> Option<Cause> {
    if section.seen.len() < 2 || section.seen.by_class {
        return None;
    }
    let fact = match section.copies.exact_number()? {
        2 => {
            "The whole list is printed twice. If the program runs two algorithms, check one at a time"
        }
        _ => "The whole list is printed several times. Print it once",
    };
    Some(Cause::Fact(fact.into()))
}

/// Whether the total is wrong, and is not the number of printed placements either. Then no bug that
/// only changes the placements explains the output.
fn has_unexplained_total(section: &Section) -> bool {
    match &section.total {
        Some(total) => !total.is_right() && total.stated != Some(section.placements.into()),
        None => false,
    }
}

/// In Python, `solutions.append(A)` stores the same array each time. If the solutions are printed
/// at the end, they all show the last state of A.
fn stored_without_copy(case: &Case) -> Option<Cause> {
    let section = case.section;
    let is_one_repeated = section.seen.len() == 1 && section.repeats.count > 0;
    if !is_one_repeated || section.problem.n() > MAX_N_COUNTED_FOR_A_HINT {
        return None;
    }
    if (case.count_solutions)()? != section.placements.into() {
        return None;
    }
    let fact = "The same placement is printed as many times as there are solutions. \
        If the program saves its array for each solution, save a copy of the array instead";
    Some(Cause::Fact(fact.into()))
}

/// The lab's loop lists all solutions of a board without constraints, and its total is the number
/// that it printed.
fn could_come_from_lab_loop(case: &Case) -> bool {
    let section = case.section;
    let is_plain_listing = section.problem.is_open() && !case.rules.unique && !case.rules.last;
    let counts_more_than_it_prints = section.states_right_total
        && section
            .missing
            .as_ref()
            .is_some_and(|missing| missing.out_of > section.placements.into());
    // A stopped program may lack solutions for that reason alone, unless it repeats itself.
    let may_have_lost_some = case.is_cut_short
        && section.repeats.count == 0
        && section.missing.as_ref().is_none_or(|missing| missing.count > 0);
    is_plain_listing
        && section.other_sizes.is_empty()
        && !has_unexplained_total(section)
        && !counts_more_than_it_prints
        && !may_have_lost_some
}

/// Whether the search itself must have missed the missing solutions. It may not have: an invalid
/// placement may be a solution that was printed badly, and a right total shows that all were found.
fn search_missed_solutions(case: &Case) -> bool {
    let section = case.section;
    section.invalid.count == 0
        && section.other_sizes.is_empty()
        && !section.states_right_total
        && !case.is_cut_short
}
