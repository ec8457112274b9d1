//! Finds the causes of a failure. A cause is named only if it was verified at all sizes together.
//!
//! A bug in the search must give what was printed at every size, also where that is right or is
//! nothing. Any other cause must fit every size that failed.
//!
//! *The lab's loop* is the textbook search of docs/lab/loop.rs. Its array A has the column of each
//! row's queen. lab_loop.rs is a copy of it, into which bugs can be put.

pub(super) mod causes;
mod in_common;
mod lab_bugs;
mod lab_loop;
pub mod line_ends;
mod printing;
mod reproduce;

use queens::{Problem, Search};

pub use self::causes::Hint;
use self::causes::{Cause, common};
use self::reproduce::Printed;
use super::findings::{Findings, Rules, Section};
use super::verdict::Verdict;
use crate::reader::found::Placement;

/// What a program printed at one size.
pub struct Case<'a> {
    /// The findings for the whole output that `section` is part of.
    pub findings: &'a Findings,
    pub section: &'a Section,
    pub search: Search<'a>,
}

/// What is needed to test a cause.
pub struct Context<'a> {
    pub rules: Rules,
    /// Whether the numbering comes from `--input-base`, and so is not a guess.
    pub is_base_given: bool,
    /// Whether a file of just these placements would pass, by the same rules and with this `-n`.
    pub would_pass: &'a dyn Fn(&[Placement], Option<usize>) -> bool,
    /// Returns the number of solutions, or of classes with `--unique`, if they can be counted quickly.
    pub quick_count: &'a dyn Fn(&Problem) -> Option<u128>,
}

impl Case<'_> {
    fn has_failed(&self) -> bool {
        self.section.verdict() != Verdict::Ok || self.findings.unread.is_some()
    }
}

pub fn find(cases: &[Case], context: &Context) -> Hint {
    if cases.iter().any(|case| case.findings.doubts.count > 0) {
        return Hint::default();
    }
    let failed = || cases.iter().filter(|case| case.has_failed());
    let mut causes = common(failed().map(|case| bugs_in_printing(case, context)));
    causes.extend(bugs_in_search(cases, context));
    if causes.is_empty() {
        causes = common(failed().map(what_the_missing_have_in_common));
    }
    Hint::new(causes)
}

fn bugs_in_printing(case: &Case, context: &Context) -> Vec<Cause> {
    if let Some(unread) = &case.findings.unread {
        return Vec::from_iter(unread.hint.map(|fact| Cause::Fact(fact.into())));
    }
    let section = case.section;
    let mut causes = Vec::new();
    if !case.findings.is_cut_short() {
        causes.extend(whole_list_again(section));
    }
    if section.placements > 0 && !has_unexplained_total(section) {
        let would_pass = |fixed: &[Placement]| (context.would_pass)(fixed, case.findings.asked_n);
        causes.extend(printing::causes(section, &would_pass));
        causes.extend(stored_without_copy(section, context));
    }
    causes
}

fn bugs_in_search(cases: &[Case], context: &Context) -> Vec<Cause> {
    let mut sizes = Vec::new();
    for case in cases {
        if !reproduce::SIZES.contains(&case.section.problem.n()) {
            continue;
        }
        if !could_come_from_lab_loop(case, context.rules) {
            return Vec::new();
        }
        sizes.push(Printed {
            section: case.section,
            has_failed: case.has_failed(),
            is_only_the_start: may_have_lost_some(case),
        });
    }
    reproduce::causes(&sizes, context.is_base_given)
}

fn what_the_missing_have_in_common(case: &Case) -> Vec<Cause> {
    if !search_missed_solutions(case) {
        return Vec::new();
    }
    Vec::from_iter(in_common::cause(case.section, case.search, case.findings.summary.reading.base))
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
fn stored_without_copy(section: &Section, context: &Context) -> Option<Cause> {
    let is_one_repeated = section.seen.len() == 1 && section.repeats.count > 0;
    if !is_one_repeated || (context.quick_count)(&section.problem)? != section.placements.into() {
        return None;
    }
    let fact = "The same placement is printed as many times as there are solutions. \
        If the program saves its array for each solution, save a copy of the array instead";
    Some(Cause::Fact(fact.into()))
}

/// The lab's loop lists all solutions of a board without constraints, and its total is the number
/// that it printed.
fn could_come_from_lab_loop(case: &Case, rules: Rules) -> bool {
    let section = case.section;
    let is_plain_listing = section.problem.is_open() && !rules.unique && !rules.last;
    let counts_more_than_it_prints = section.states_right_total
        && section
            .missing
            .as_ref()
            .is_some_and(|missing| missing.out_of > section.placements.into());
    let is_misprinted = case.findings.unread.as_ref().is_some_and(|unread| unread.hint.is_some());
    is_plain_listing
        && section.other_sizes.is_empty()
        && !has_unexplained_total(section)
        && !counts_more_than_it_prints
        && !is_misprinted
}

/// A program that was stopped or crashed may lack solutions for that reason alone, unless it
/// repeats itself.
fn may_have_lost_some(case: &Case) -> bool {
    let section = case.section;
    case.findings.is_cut_short()
        && section.repeats.count == 0
        && section.missing.as_ref().is_none_or(|missing| missing.count > 0)
}

/// Whether the search itself must have missed the missing solutions. It may not have: an invalid
/// placement may be a solution that was printed badly, and a right total shows that all were found.
fn search_missed_solutions(case: &Case) -> bool {
    let section = case.section;
    section.invalid.count == 0
        && section.other_sizes.is_empty()
        && !section.states_right_total
        && !case.findings.is_cut_short()
}
