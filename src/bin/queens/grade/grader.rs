//! Builds every program, runs each at every size, and delivers their reports in order.

use std::time::Duration;

use anyhow::{Result, anyhow};
use encoding_rs::{Encoding, UTF_8};
use queens::Progress;

use super::build::Builder;
use super::judge::{Judge, JudgedRun, Size};
use super::pool;
use super::programs::{Kind, Program};
use super::report::{Report, label_of_run};
use super::run::limits::Limits;
use super::run::require_file_descriptors;
use super::run::temporary::TemporaryFolder;
use super::run::typing::Typing;
use super::runnable::Runnable;
use crate::check::examiner::Examiner;
use crate::check::findings::Verdict;
use crate::outcome::explain;
use crate::progress::Meter;
use crate::reader::found::Overrides;

/// The limit on output has room for all solutions, which must be counted for that. Up to this size
/// counting is quick, so it is done even if no flag needs the count.
const MAX_QUICK_COUNT: usize = 14;

pub struct Grader<'a> {
    pub examiner: &'a Examiner<'a>,
    pub overrides: &'a Overrides,
    pub encoding: Option<&'static Encoding>,
    /// The sizes to run. Without `-n`, the only item is `None`.
    pub sizes: &'a [Option<usize>],
    pub typing: &'a Typing,
    pub timeout: Duration,
}

/// A program after its build.
enum Prepared<'a> {
    Ready(Runnable<'a>),
    /// The submission has no source or does not build, for this reason.
    Failed(Verdict, String),
    /// This machine could not read or build the submission, for this reason.
    NotChecked(String),
}

impl Grader<'_> {
    pub fn grade(
        &self,
        programs: &[Program],
        meter: &mut Meter,
        deliver: impl FnMut(Report) -> Result<()>,
    ) -> Result<()> {
        let sizes: Vec<Size> =
            self.sizes.iter().map(|&n| self.size_with_limits(n)).collect::<Result<_>>()?;
        let temporary = TemporaryFolder::new()?;
        require_file_descriptors(temporary.path())?;
        let builder = Builder::new(&temporary, self.encoding.unwrap_or(UTF_8));
        let prepared = self.build_all(programs, &builder, meter)?;
        let judge = Judge {
            examiner: self.examiner,
            overrides: self.overrides,
            encoding: self.encoding,
            typing: self.typing,
            temporary: &temporary,
            builder: &builder,
        };
        self.run_all(&prepared, &sizes, &judge, meter, deliver)
    }

    fn size_with_limits(&self, n: Option<usize>) -> Result<Size> {
        let mut limits = Limits::new(self.timeout);
        if let Some(n) = n {
            let rules = self.examiner.rules;
            let boards = if rules.all || rules.total || n <= MAX_QUICK_COUNT {
                let problem = (self.examiner.problem)(n)?;
                self.examiner.count(&problem)?
            } else {
                1
            };
            limits = limits.with_room_for(boards, n);
        }
        Ok(Size { n, limits })
    }

    fn build_all<'p>(
        &self,
        programs: &'p [Program],
        builder: &Builder,
        meter: &mut Meter,
    ) -> Result<Vec<(&'p str, Prepared<'p>)>> {
        let jobs: Vec<&Program> = programs.iter().collect();
        let mut prepared = Vec::new();
        pool::run(
            self.examiner.threads,
            &jobs,
            |&program| (program.name.as_str(), prepare(program, builder)),
            |done| show_progress(meter, done, jobs.len(), "programs built"),
            |program| {
                prepared.push(program);
                Ok(())
            },
        )?;
        Ok(prepared)
    }

    fn run_all(
        &self,
        programs: &[(&str, Prepared)],
        sizes: &[Size],
        judge: &Judge,
        meter: &mut Meter,
        mut deliver: impl FnMut(Report) -> Result<()>,
    ) -> Result<()> {
        let mut jobs = Vec::new();
        for (name, prepared) in programs {
            for &size in sizes {
                jobs.push((*name, prepared, size));
            }
        }
        // Results come in the order of the jobs, so a program is complete after its last size.
        let mut runs_of_program = Vec::new();
        pool::run(
            self.examiner.threads,
            &jobs,
            |&(name, prepared, size)| {
                let run = self.run_if_ready(name, prepared, size, judge);
                (name, prepared, size, run)
            },
            |done| show_progress(meter, done, jobs.len(), "runs done"),
            |(name, prepared, size, run)| {
                if let Some(run) = run {
                    runs_of_program.push(run);
                }
                let is_last_size = self.sizes.last() == Some(&size.n);
                if is_last_size {
                    let runs = std::mem::take(&mut runs_of_program);
                    deliver(self.report(name.into(), prepared, runs))?;
                }
                Ok(())
            },
        )
    }

    /// Returns `None` for a program that could not be built.
    fn run_if_ready(
        &self,
        name: &str,
        prepared: &Prepared,
        size: Size,
        judge: &Judge,
    ) -> Option<Result<JudgedRun>> {
        let Prepared::Ready(program) = prepared else { return None };
        let label = label_of_run(name, size.n, self.sizes);
        Some(judge.judge(program, size, &label))
    }

    fn report(&self, name: String, prepared: &Prepared, runs: Vec<Result<JudgedRun>>) -> Report {
        match prepared {
            Prepared::Ready(_) => Report::of_runs(name, self.sizes, runs),
            Prepared::Failed(verdict, reason) => {
                Report::of_program_not_run(name, self.sizes, *verdict, reason)
            }
            Prepared::NotChecked(reason) => {
                Report::of_program_not_checked(name, self.sizes, anyhow!("{reason}"))
            }
        }
    }
}

fn prepare<'a>(program: &'a Program, builder: &Builder) -> Prepared<'a> {
    match &program.kind {
        Kind::Command { words, file } => {
            Prepared::Ready(Runnable::Command { words, file: file.as_deref() })
        }
        Kind::Source(source) => match builder.build(&source.submission, source.main) {
            Ok(Ok(built)) => Prepared::Ready(Runnable::Built { built, source }),
            Ok(Err(error)) => Prepared::Failed(Verdict::BuildFailed, error.to_string()),
            Err(error) => Prepared::NotChecked(explain(&error)),
        },
        Kind::NoSource(reason) => Prepared::Failed(Verdict::NoSource, reason.clone()),
        Kind::Unreadable(reason) => Prepared::NotChecked(reason.clone()),
    }
}

fn show_progress(meter: &mut Meter, done: usize, all: usize, what: &str) {
    meter.update(Progress::default(), || format!("{done} of {all} {what}"));
}
