//! Builds and runs every program, and delivers their reports in order.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8};
use queens::Progress;

use super::all_sizes::AllSizes;
use super::builder::Builder;
use super::judge::{Judge, Size};
use super::programs::{Kind, Program};
use super::report::Report;
use super::run::limits::Limits;
use super::run::require_file_descriptors;
use super::run::temporary::TemporaryFolder;
use super::runnable::Runnable;
use super::way::Way;
use super::{pool, program_report};
use crate::check::examiner::Examiner;
use crate::check::verdict::Verdict;
use crate::progress::meter::Meter;
use crate::reader::found::Overrides;

/// The size that a program is given without `-n`.
const DEFAULT_N: usize = 8;

/// Up to this size the solutions are always counted, so that the limit on output can fit them all.
const MAX_N_WITH_ROOM_FOR_ALL: usize = 14;

pub struct Grader<'a> {
    pub examiner: &'a Examiner<'a>,
    pub overrides: &'a Overrides,
    pub encoding: Option<&'static Encoding>,
    /// The sizes that the user gave, if any. They are sorted, and all different.
    pub given_sizes: &'a [usize],
    /// The way that each program is given its size first.
    pub first_way: &'a Way,
    pub timeout: Duration,
}

impl Grader<'_> {
    pub fn grade(
        &self,
        programs: &[Program],
        meter: &mut Meter,
        deliver: impl FnMut(Report) -> Result<()>,
    ) -> Result<()> {
        let sizes = self.sizes_to_run()?;
        let temporary = TemporaryFolder::new()?;
        require_file_descriptors(temporary.path())?;
        let builder = Builder::new(&temporary, self.encoding.unwrap_or(UTF_8));
        let judge = Judge {
            examiner: self.examiner,
            overrides: self.overrides,
            encoding: self.encoding,
            temporary: &temporary,
            builder: &builder,
        };
        // If there are more threads than programs, a program can run at several sizes at once.
        let threads = self.examiner.threads;
        let share = threads.get() / programs.len().max(1);
        let threads_each = NonZeroUsize::new(share).unwrap_or(NonZeroUsize::MIN);

        let grade_one = |program: &Program| match self.report(program, &judge, &sizes, threads_each)
        {
            Ok(report) => report,
            Err(error) => Report::of_program_not_checked(&program.name, self.given_sizes, error),
        };
        let show_progress = |done| {
            let status = || format!("{done} of {} programs checked", programs.len());
            meter.update(Progress::default(), status);
        };
        pool::run(threads, programs, grade_one, show_progress, deliver)
    }

    fn sizes_to_run(&self) -> Result<Vec<Size>> {
        if !self.given_sizes.is_empty() {
            return self.given_sizes.iter().map(|&n| self.size(n)).collect();
        }
        let limits = Limits::new(self.timeout);
        Ok(vec![Size {
            n: DEFAULT_N,
            is_default: true,
            has_solution: true,
            solutions: None,
            limits,
        }])
    }

    fn size(&self, n: usize) -> Result<Size> {
        let problem = (self.examiner.problem)(n)?;
        let rules = self.examiner.rules;
        let mut solutions = None;
        if rules.all || rules.total || n <= MAX_N_WITH_ROOM_FOR_ALL {
            solutions = Some(self.examiner.count(&problem)?);
        }
        // A board that is too large to count almost always has a solution.
        let has_solution = solutions != Some(0);
        let limits = Limits::new(self.timeout).with_room_for(solutions.unwrap_or(1), n);
        Ok(Size { n, is_default: false, has_solution, solutions, limits })
    }

    /// Builds and runs one program. An error means that this machine could not check it.
    fn report(
        &self,
        program: &Program,
        judge: &Judge,
        sizes: &[Size],
        threads: NonZeroUsize,
    ) -> Result<Report> {
        let not_run = |verdict, reason: &str| {
            Report::of_program_not_run(&program.name, self.given_sizes, verdict, reason)
        };
        let runnable = match &program.kind {
            Kind::Command { words, file } => Runnable::Command { words, file: file.as_deref() },
            Kind::Source(source) => match judge.builder.build(&source.submission, source.main)? {
                Ok(built) => Runnable::Built { built, source },
                Err(error) => return Ok(not_run(Verdict::BuildFailed, &error.to_string())),
            },
            Kind::NoSource(reason) => return Ok(not_run(Verdict::NoSource, reason)),
            Kind::Unreadable(reason) => bail!("{reason}"),
        };
        let runs = AllSizes { judge, program: &runnable, threads }.run(self.first_way, sizes)?;
        Ok(program_report::of_runs(&program.name, runs, sizes, judge))
    }
}
