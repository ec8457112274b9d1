//! Runs one program once, and judges what it printed.

use std::collections::{BTreeSet, TryReserveError};
use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};

use super::builder::Builder;
use super::languages;
use super::run::limits::{Limits, ends_in_repetition};
use super::run::temporary::TemporaryFolder;
use super::run::{Run, run};
use super::runnable::Runnable;
use super::way::Way;
use crate::check::examiner::Examiner;
use crate::check::findings::Findings;
use crate::input::decoding::{Source, Text};
use crate::reader::found::{Overrides, Spot};

/// One size that a program is given.
#[derive(Clone, Copy)]
pub struct Size {
    pub n: usize,
    /// Whether the user gave no size. Then the placements may have any size.
    pub is_default: bool,
    pub has_solution: bool,
    /// The number of solutions, if it was counted.
    pub solutions: Option<u128>,
    pub limits: Limits,
}

/// One run of a program: how it ended, and what was found in its output.
pub struct JudgedRun {
    pub size: Size,
    pub way: Way,
    pub run: Run,
    pub findings: Findings,
    /// If the output does not fit `size`, the findings for the sizes that it has.
    pub at_printed_size: Option<Findings>,
    /// Whether the program was cut short while it printed the same things again and again.
    pub is_repeating: bool,
}

pub struct Judge<'a> {
    pub examiner: &'a Examiner<'a>,
    pub overrides: &'a Overrides,
    pub encoding: Option<&'static Encoding>,
    pub temporary: &'a TemporaryFolder,
    pub builder: &'a Builder<'a>,
}

impl Judge<'_> {
    /// An error is a fault of this machine, and never of the program.
    pub fn run(&self, program: &Runnable, way: &Way, size: Size) -> Result<JudgedRun> {
        let folder = self.temporary.subfolder()?;
        let mut command = program.command(size.n, folder.path())?;
        if *way == Way::Argument {
            command.arg(size.n.to_string());
        }
        languages::set_environment(&mut command, self.encoding.unwrap_or(UTF_8));
        let typed = way.typed(size.n);
        let mut run = run(command, &typed, size.limits, folder.path(), &languages::error_styles())?;
        if let Runnable::Built { built, source } = program {
            run.stderr.hide_folder(&built.source_folder());
            if !run.ending.is_success() {
                // The cause may be on this machine, such as a missing DLL.
                self.builder.require_working(source.main.language)?;
            }
        }
        let output = RunOutput { judge: self, run: &run, size };
        let findings = output.findings()?;
        let at_printed_size = output.read_at_printed_size(&findings)?;
        let repeats_list = at_printed_size.as_ref().unwrap_or(&findings).repeats_whole_list();
        let is_repeating = run.is_cut_short() && (repeats_list || ends_in_repetition(&run.stdout)?);
        Ok(JudgedRun { size, way: way.clone(), run, findings, at_printed_size, is_repeating })
    }
}

/// What one run printed. It can be read several times, with different sizes in mind.
struct RunOutput<'a> {
    judge: &'a Judge<'a>,
    run: &'a Run,
    size: Size,
}

impl RunOutput<'_> {
    /// Without `-n`, placements are judged at their own size, and a total alone at the size given.
    fn findings(&self) -> Result<Findings> {
        if self.size.is_default {
            let findings = self.examine(None)?;
            if !findings.summary.is_empty() {
                return Ok(findings);
            }
        }
        self.examine(Some(self.size.n))
    }

    /// Reads the output again with no size given, unless `findings` show that it fits its size.
    fn read_at_printed_size(&self, findings: &Findings) -> Result<Option<Findings>> {
        let has_no_placement = findings.summary.is_empty() && findings.doubts.count == 0;
        let fits_size = findings.has_solution() && !has_other_sizes(findings);
        if self.size.is_default || has_no_placement || fits_size {
            return Ok(None);
        }
        let at_one_size = self.examine(None)?;
        if !has_other_sizes(&at_one_size) {
            return Ok(Some(at_one_size));
        }
        // The output has several sizes, as a lab for 6 and 8 queens does.
        let given = Overrides { n: None, ..self.judge.overrides.clone() };
        catch_fault_of_output(self.judge.examiner.examine_each_size(self.text()?, &given)).map(Some)
    }

    fn examine(&self, n: Option<usize>) -> Result<Findings> {
        let given = Overrides { n, ..self.judge.overrides.clone() };
        catch_fault_of_output(self.judge.examiner.examine(self.text()?, &given))
    }

    fn text(&self) -> Result<Text<'static>> {
        let file = File::open(&self.run.stdout).context("cannot read the program's output")?;
        let bytes = file.take(self.size.limits.bytes_to_judge(self.run.ending));
        let source =
            if self.run.is_cut_short() { Source::StoppedProgram } else { Source::EndedProgram };
        Ok(Text::new(bytes, self.judge.encoding)?.coming_from(source))
    }
}

fn has_other_sizes(findings: &Findings) -> bool {
    findings.sections.values().any(|section| !section.other_sizes.is_empty())
}

/// Turns an error such as "it holds binary data" into findings. A fault of this machine stays an error.
fn catch_fault_of_output(examined: Result<Findings>) -> Result<Findings> {
    match examined {
        Ok(findings) => Ok(findings),
        Err(error) if error.is::<io::Error>() || error.is::<TryReserveError>() => Err(error),
        Err(error) => Ok(Findings::of_error(&error)),
    }
}

impl JudgedRun {
    /// Whether it ended by itself, and printed a placement of its size or the right total.
    /// For a size with no solution, it is enough to print no placement.
    pub fn answers_its_size(&self) -> bool {
        if self.run.is_cut_short() {
            return false;
        }
        if !self.size.has_solution {
            return !self.has_placement();
        }
        let Some(section) = self.findings.sections.get(&self.size.n) else { return false };
        section.has_placement_of_own_size() || section.states_right_total
    }

    pub fn has_placement(&self) -> bool {
        !self.findings.summary.is_empty()
    }

    pub fn has_placement_or_total(&self) -> bool {
        let mut sections = self.findings.sections.values();
        self.has_placement() || sections.any(|section| section.stated_total().is_some())
    }

    /// Whether its output or its stderr shows that it asked for more input than it got.
    pub fn shows_lack_of_input(&self) -> bool {
        self.is_repeating || (self.run.has_crashed() && self.run.stderr.shows_end_of_input())
    }

    /// Returns the findings for the sizes that the output has, whatever size was given.
    pub fn findings_at_printed_size(&self) -> &Findings {
        self.at_printed_size.as_ref().unwrap_or(&self.findings)
    }

    pub fn has_same_placements_as(&self, other: &Self) -> bool {
        let placements = self.first_placements();
        !placements.is_empty() && placements == other.first_placements()
    }

    /// Returns the queens of the placements that were kept for hints. Those are enough to compare.
    fn first_placements(&self) -> BTreeSet<&[Spot]> {
        let kept =
            self.findings_at_printed_size().sections.values().flat_map(|section| &section.kept);
        kept.map(|placement| placement.queens.as_slice()).collect()
    }
}
