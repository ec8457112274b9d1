//! Runs one program at one size, and judges how it ended and what it printed.
//!
//! A run is "cut short" if the program crashed or `queens` stopped it. Such a program may only have
//! wanted more input, so it gets a second try with answers that end a menu.

use std::collections::TryReserveError;
use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, Error, Result};
use encoding_rs::{Encoding, UTF_8};

use super::assessment::{Assessment, RunFigures, missing_solutions};
use super::build::Builder;
use super::run::limits::{Limits, ends_in_repetition};
use super::run::temporary::TemporaryFolder;
use super::run::typing::Typing;
use super::run::{Run, environment, run};
use super::runnable::Runnable;
use crate::check::examiner::Examiner;
use crate::check::findings::{Findings, Verdict};
use crate::check::hints::Hint;
use crate::check::report::report_without_hint;
use crate::check::unread::Unread;
use crate::input::decoding::{Source, Text};
use crate::outcome::explain;
use crate::reader::found::Overrides;

const WANTS_INPUT: &str = r#"It may want more input; say what to type, as in --stdin "1\n{n}\n0""#;
const WANTS_SIZE: &str = "It may want more input; give -n, or say what to type with --stdin";
const LOST_OUTPUT: &str = "Any output that it had not flushed is lost";

/// One size, with the limits of a run at that size. Without `-n`, there is no size.
#[derive(Clone, Copy)]
pub struct Size {
    pub n: Option<usize>,
    pub limits: Limits,
}

pub struct JudgedRun {
    pub assessment: Assessment,
    /// The findings in words, without the hint.
    pub text: String,
    /// The size of the placements that it printed, if there were any.
    pub printed_size: Option<usize>,
}

pub struct Judge<'a> {
    pub examiner: &'a Examiner<'a>,
    pub overrides: &'a Overrides,
    pub encoding: Option<&'static Encoding>,
    pub typing: &'a Typing,
    pub temporary: &'a TemporaryFolder,
    pub builder: &'a Builder<'a>,
}

/// One try: how the program ended, and what was found in its output.
struct Attempt {
    run: Run,
    checked: Result<Findings>,
    /// Whether the program was cut short while it printed the same things again and again.
    is_repeating: bool,
}

impl Judge<'_> {
    /// Runs `program` once or twice. Each line of the result's text starts with `label`.
    /// An error is a fault of this machine, and never of the program.
    pub fn judge(&self, program: &Runnable, size: Size, label: &str) -> Result<JudgedRun> {
        let first = self.attempt(program, size, &self.typing.first_try(size.n))?;
        if !first.run.is_cut_short() {
            return Ok(first.judged_by_output(size.n, label));
        }
        let mut ends_with_more_input = false;
        if let Some(typed) = self.typing.second_try(size.n) {
            let second = self.attempt(program, size, &typed)?;
            if second.has_passed() {
                return Ok(second.judged_by_output(size.n, label).with_extra_input(&typed, label));
            }
            ends_with_more_input = !second.run.is_cut_short();
        }
        Ok(first.judged_as_cut_short(size.n, label, ends_with_more_input))
    }

    fn attempt(&self, program: &Runnable, size: Size, typed: &str) -> Result<Attempt> {
        let folder = self.temporary.subfolder()?;
        let mut command = program.command(size.n, folder.path())?;
        environment::set_output(&mut command, self.encoding.unwrap_or(UTF_8));
        let mut run = run(command, typed, size.limits, folder.path())?;
        if let Runnable::Built { built, source } = program {
            run.stderr.hide_folder(&built.source_folder());
            if !run.ending.is_success() {
                // The cause may be on this machine, such as a wrong `PYTHONHOME` or a missing DLL.
                self.builder.require_working(source.main.language)?;
            }
        }
        let checked = match self.check_output(&run, size) {
            Ok(findings) => Ok(findings),
            Err(error) if is_fault_of_machine(&error) => return Err(error),
            Err(fault_of_output) => Err(fault_of_output),
        };
        let has_repeats = checked.as_ref().is_ok_and(Findings::repeats_whole_list);
        let is_repeating = run.is_cut_short() && (has_repeats || ends_in_repetition(&run.stdout)?);
        Ok(Attempt { run, checked, is_repeating })
    }

    fn check_output(&self, run: &Run, size: Size) -> Result<Findings> {
        let file = File::open(&run.stdout).context("cannot read the program's output")?;
        let output = file.take(size.limits.bytes_to_judge(run.ending));
        let source = if run.is_cut_short() { Source::StoppedProgram } else { Source::EndedProgram };
        let text = Text::new(output, self.encoding)?.coming_from(source);
        self.examiner.check(text, &Overrides { n: size.n, ..self.overrides.clone() })
    }
}

fn is_fault_of_machine(error: &Error) -> bool {
    error.is::<io::Error>() || error.is::<TryReserveError>()
}

impl Attempt {
    fn has_passed(&self) -> bool {
        let is_right = |findings: &Findings| findings.verdict() == Verdict::Ok;
        !self.run.is_cut_short() && self.checked.as_ref().is_ok_and(is_right)
    }

    /// Judges only what the program printed.
    fn judged_by_output(mut self, n: Option<usize>, label: &str) -> JudgedRun {
        let mut assessment = Assessment::of_output(&self.checked);
        assessment.n = n.or(assessment.n);
        let seconds = self.run.time.as_millis() as f64 / 1000.0;
        assessment.run = Some(RunFigures { seconds, exit: self.run.ending.exit_code() });

        let mut printed_size = None;
        let text = match &mut self.checked {
            Ok(findings) => {
                if !findings.summary.is_empty() {
                    printed_size = Some(findings.summary.reading.n);
                }
                report_without_hint(label, findings)
            }
            // The crash or the timeout explains why there is no placement, so the error is dropped.
            Err(_) if self.run.is_cut_short() => {
                assessment.error = None;
                format!("{label}: FAILED: no placement was found\n")
            }
            Err(error) => {
                // The hint is given once for all sizes, so it must not be in these words.
                if let Some(unread) = error.downcast_mut::<Unread>() {
                    unread.hint = None;
                }
                assessment.error = Some(explain(error));
                assessment.finding = Some(explain(error));
                format!("{label}: FAILED: {}\n", explain(error))
            }
        };
        JudgedRun { assessment, text, printed_size }
    }

    /// Judges the output, and then puts the crash or the timeout first.
    /// `ends_with_more_input` says that the program ended by itself on its second try.
    fn judged_as_cut_short(
        mut self,
        n: Option<usize>,
        label: &str,
        ends_with_more_input: bool,
    ) -> JudgedRun {
        if self.is_repeating
            && let Ok(findings) = &mut self.checked
        {
            // A program that waits for more input prints its answer again and again, which is no
            // mistake in its search. But a search that is stuck repeats too, and keeps its hint.
            let may_be_stuck =
                !ends_with_more_input && !findings.hint.is_empty() && !has_all_solutions(findings);
            if !may_be_stuck {
                findings.forget_repeats();
                findings.hint = Hint::default();
            }
        }
        let (verdict, words) = self.explain_ending(n);
        let mut judged = self.judged_by_output(n, label);
        judged.text.insert_str(0, &format!("{label}: {words}\n"));
        judged.assessment.fail_with(verdict, words);
        judged
    }

    /// Returns the verdict for a run that was cut short, and the finding that explains it.
    fn explain_ending(&self, n: Option<usize>) -> (Verdict, String) {
        let (verdict, mut words) = if self.run.has_crashed() {
            (Verdict::Crashed, format!("crash: {}", self.run.how_it_ended()))
        } else {
            (Verdict::Timeout, format!("timeout: {}", self.run.how_it_ended()))
        };
        if self.is_repeating || self.run.stderr.shows_end_of_input() {
            let advice = if n.is_some() { WANTS_INPUT } else { WANTS_SIZE };
            words += &format!(". {advice}");
        } else if !self.checked.as_ref().is_ok_and(has_all_solutions) {
            words += &format!(". {LOST_OUTPUT}");
        }
        (verdict, words)
    }
}

/// Returns whether all solutions were required, and all are there.
fn has_all_solutions(findings: &Findings) -> bool {
    missing_solutions(findings) == Some(0)
}

impl JudgedRun {
    fn with_extra_input(mut self, typed: &str, label: &str) -> Self {
        let lines: Vec<&str> = typed.lines().collect();
        let words = format!(
            "input: it passed on a second try, with these lines typed: {}",
            lines.join(", ")
        );
        self.text.insert_str(0, &format!("{label}: {words}\n"));
        self.assessment.extra_input = Some(words);
        self
    }
}
