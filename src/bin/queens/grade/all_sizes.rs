//! Finds out once how a program takes its size, and then runs it at every size.
//!
//! ```text
//!   first size     try the ways in order, and keep the best
//!   second size    the same placements again? Then try the later ways, or else stop here
//!   other sizes    one run each
//! ```
//!
//! A size is run again only in another way, so a program that fails only sometimes gets no second chance.

use std::num::NonZeroUsize;

use anyhow::Result;

use super::judge::{Judge, JudgedRun, Size};
use super::pool;
use super::runnable::Runnable;
use super::way::Way;

pub enum Runs {
    /// One run for each size, from the smallest.
    EachSize(Vec<JudgedRun>),
    /// The program ignores the size. The findings of this one run stand for all sizes.
    FixedSize(Box<JudgedRun>),
}

pub struct AllSizes<'a> {
    pub judge: &'a Judge<'a>,
    pub program: &'a Runnable<'a>,
    /// How many sizes may run at once.
    pub threads: NonZeroUsize,
}

impl AllSizes<'_> {
    /// If `first_way` is the default, [`Way::Typed`], the later ways may be tried too. Any other
    /// `first_way` is the user's choice, so only that one is tried.
    pub fn run(&self, first_way: &Way, sizes: &[Size]) -> Result<Runs> {
        // A size with no solution cannot show whether a way works, so it comes last.
        let mut order = sizes.to_vec();
        order.sort_by_key(|size| !size.has_solution);

        let first = self.try_later_ways(self.judge.run(self.program, first_way, order[0])?)?;
        let Some(&second_size) = order.get(1) else { return Ok(Runs::EachSize(vec![first])) };
        let second = self.judge.run(self.program, &first.way, second_size)?;
        if !second.has_same_placements_as(&first) {
            return self.run_other_sizes(vec![first, second], sizes);
        }
        // The program may take its size as an argument, and use a default size without one.
        let second = self.try_later_ways(second)?;
        if second.answers_its_size() && !second.has_same_placements_as(&first) {
            return self.run_other_sizes(vec![second], sizes);
        }
        // A crash or a timeout in either run counts.
        let judged = if second.run.is_cut_short() { second } else { first };
        self.as_fixed_size(judged, sizes)
    }

    /// Tries the ways after that of `first`, at the same size, and returns the best run. The best is
    /// the first that answers the size. If none does, it is usually the first that printed a
    /// placement or a total. The exceptions are in [`is_better_with_quit`],
    /// [`is_better_with_argument`] and [`Self::crashes_for_lack_of_argument`].
    fn try_later_ways(&self, first: JudgedRun) -> Result<JudgedRun> {
        let mut best = first;
        let may_want_more_input = best.run.was_stopped() || best.shows_lack_of_input();
        if best.way == Way::Typed && may_want_more_input {
            let with_quit = self.judge.run(self.program, &Way::TypedThenQuit, best.size)?;
            if is_better_with_quit(&with_quit, &best) {
                best = with_quit;
            }
        }
        let is_typed = matches!(best.way, Way::Typed | Way::TypedThenQuit);
        if is_typed && !best.answers_its_size() && self.program.may_take_size_as_argument() {
            let with_argument = self.judge.run(self.program, &Way::Argument, best.size)?;
            if is_better_with_argument(&with_argument, &best)
                || self.crashes_for_lack_of_argument(&best, &with_argument)?
            {
                best = with_argument;
            }
        }
        Ok(best)
    }

    /// Whether the `typed` run crashed only because it had no argument. Then the program ends by
    /// itself with its argument, and also crashes in one more run, with no argument and no input.
    fn crashes_for_lack_of_argument(
        &self,
        typed: &JudgedRun,
        with_argument: &JudgedRun,
    ) -> Result<bool> {
        let crashed_at_once = typed.run.has_crashed() && !typed.has_placement_or_total();
        if !crashed_at_once || with_argument.run.is_cut_short() {
            return Ok(false);
        }
        let nothing_typed = Way::Stdin(String::new());
        let with_neither = self.judge.run(self.program, &nothing_typed, typed.size)?;
        Ok(with_neither.run.has_crashed())
    }

    /// Adds a run for each size that `runs` lack, in the way of those runs.
    fn run_other_sizes(&self, mut runs: Vec<JudgedRun>, sizes: &[Size]) -> Result<Runs> {
        let way = runs[0].way.clone();
        let mut others = sizes.to_vec();
        others.retain(|size| runs.iter().all(|run| run.size.n != size.n));
        pool::run(
            self.threads,
            &others,
            |&size| self.judge.run(self.program, &way, size),
            |_| {},
            |run| {
                runs.push(run?);
                Ok(())
            },
        )?;
        runs.sort_by_key(|run| run.size.n);
        Ok(Runs::EachSize(runs))
    }

    /// For a program that ignores the size. Judges the sizes that it printed, and compares those with `sizes`.
    fn as_fixed_size(&self, mut judged: JudgedRun, sizes: &[Size]) -> Result<Runs> {
        if let Some(findings) = judged.at_printed_size.take() {
            judged.findings = findings;
        }
        let asked: Vec<usize> = sizes.iter().map(|size| size.n).collect();
        self.judge.examiner.require_sizes(&mut judged.findings, &asked)?;
        Ok(Runs::FixedSize(Box::new(judged)))
    }
}

fn is_better_with_quit(with_quit: &JudgedRun, without_quit: &JudgedRun) -> bool {
    // Some programs print their answer again for each line of input, and without end when the input
    // has ended. Typing `0` only shortens that, and the repeats are no fault of the search. So
    // `without_quit` is kept.
    let findings = with_quit.findings_at_printed_size();
    let printed_more_without_quit =
        without_quit.findings_at_printed_size().placements() > findings.placements();
    let reprints_for_each_line = findings.repeats_whole_list() && printed_more_without_quit;
    if reprints_for_each_line || !with_quit.has_placement_or_total() {
        return false;
    }
    !with_quit.run.is_cut_short() || !without_quit.has_placement_or_total()
}

fn is_better_with_argument(with_argument: &JudgedRun, typed: &JudgedRun) -> bool {
    if with_argument.answers_its_size() {
        return true;
    }
    if typed.has_placement_or_total() {
        return false;
    }
    // A program that reads its size may go on with n = 0 when nothing is typed, and print a total.
    // That total must not hide that it hangs or is killed when the size is typed.
    if typed.run.was_stopped() || typed.run.ending.is_signal_or_exception() {
        return with_argument.has_placement();
    }
    with_argument.has_placement_or_total()
}
