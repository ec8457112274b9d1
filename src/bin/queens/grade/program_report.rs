//! Turns the runs of one program into its report: a verdict for each size, and one hint.

use super::all_sizes::Runs;
use super::assessment::{Assessment, RunFigures, describe_totals};
use super::judge::{Judge, JudgedRun, Size};
use super::program_text::{Failure, ProgramText};
use super::report::Report;
use crate::check::findings::Findings;
use crate::check::hints::Hint;
use crate::check::report::{Finding, short_findings};
use crate::check::verdict::Verdict;
use crate::text::size_list;

const WANTS_INPUT: &str = "It may want more input";
const LOST_OUTPUT: &str = "Any output that it had not flushed is lost";

const ADVICE_FOR_INPUT: &str = r#"Say what to type with --stdin, as in --stdin "1\n{n}\n0""#;
const ADVICE_FOR_A_COUNT: &str = "To check only the total, give --total and leave out --all";

const HOW_TO_FIND_ANY_BUG: &str = "To find the bug, print the array at each step for n = 4, \
    and compare that with `queens trace -n 4`";

pub fn of_runs(name: &str, runs: Runs, sizes: &[Size], judge: &Judge) -> Report {
    let (mut runs, is_fixed) = match runs {
        Runs::EachSize(runs) => (runs, false),
        Runs::FixedSize(run) => (vec![*run], true),
    };
    // A search that is stuck repeats itself too, so the hint is found before the repeats are dropped.
    let hint = find_hint(&runs, judge);
    for run in &mut runs {
        // A program that waits for more input prints its answer again and again. That is no
        // mistake in its search.
        if run.is_repeating {
            run.findings.forget_repeats();
        }
    }
    let totals = describe_totals(&outputs_of(&runs));
    let assessments: Vec<Assessment> = if is_fixed {
        sizes.iter().map(|size| assess_fixed_size(&runs[0], size.n)).collect()
    } else {
        runs.iter().map(|run| assess(run, totals.as_deref())).collect()
    };

    // The text is about the smallest size that fails. If all pass, it is about the largest.
    let failed = runs.iter().find(|run| has_failed(run));
    let shown = failed.or(runs.last()).expect("a program has a run");
    let size = if let [only] = sizes { only.n.to_string() } else { "the size".into() };
    let mut input = format!("input: {}", shown.way.in_words(&size));
    let mut is_unusual = shown.way.is_unusual();
    if has_other_size_than_default(shown) {
        input += &format!(", but it printed n = {}", own_sizes(&shown.findings));
        is_unusual = true;
    }
    let unusual_input = if is_unusual { Some(input.clone()) } else { None };
    if is_fixed {
        input += &format!(", but {}", always_uses(&shown.findings));
    }
    let text = ProgramText {
        name,
        input,
        summary: &shown.findings.summary,
        sizes,
        assessments: &assessments,
        failure: failed.map(|run| failure_of(run, is_fixed, totals.as_deref())),
        hint: &hint,
    };
    let text = text.write();
    Report { name: name.into(), assessments, unusual_input, hint, text, error: None }
}

fn outputs_of(runs: &[JudgedRun]) -> Vec<&Findings> {
    runs.iter().map(|run| &run.findings).collect()
}

/// Without `-n` any size passes, even if the program took its size from the wrong input.
fn has_other_size_than_default(run: &JudgedRun) -> bool {
    let has_solutions = run.findings.sections.values().any(|section| section.solutions > 0);
    run.size.is_default && has_solutions && !run.findings.sections.contains_key(&run.size.n)
}

fn has_failed(run: &JudgedRun) -> bool {
    run.run.is_cut_short() || run.findings.verdict() != Verdict::Ok
}

fn find_hint(runs: &[JudgedRun], judge: &Judge) -> Hint {
    let hint = judge.examiner.hint(&outputs_of(runs), judge.overrides);
    let has_no_placement = !runs.iter().any(JudgedRun::has_placement);
    // A right count has no bug, and a program that lacks input may not have begun its search.
    let may_have_bug =
        |run: &JudgedRun| has_failed(run) && !run.answers_its_size() && !run.shows_lack_of_input();
    if hint.is_empty() && has_no_placement && runs.iter().any(may_have_bug) {
        return Hint::of_fact(HOW_TO_FIND_ANY_BUG);
    }
    hint
}

/// Judges one run. `totals` says whether the program's totals are right, if it prints only those.
fn assess(run: &JudgedRun, totals: Option<&str>) -> Assessment {
    let mut assessment = Assessment::of_output(&run.findings);
    if !run.size.is_default {
        assessment.n = Some(run.size.n);
    }
    if let (Verdict::CountOnly, Some(totals)) = (run.findings.verdict(), totals) {
        assessment.finding = Some(totals.into());
        assessment.is_about_all_sizes = true;
    }
    add_ending(&mut assessment, run);
    assessment
}

/// Judges the one output of a program that ignores the size, for the row of size `n`.
fn assess_fixed_size(run: &JudgedRun, n: usize) -> Assessment {
    let findings = &run.findings;
    let mut assessment = Assessment::of_output(findings);
    let are_all_sizes_alike = !findings.wrong_sizes.extra.is_empty() || findings.doubts.count > 0;
    match findings.sections.get(&n) {
        Some(section) if !are_all_sizes_alike => {
            assessment = Assessment::of_section(section, findings);
        }
        Some(section) => assessment.figures = Assessment::of_section(section, findings).figures,
        None => assessment.figures = None,
    }
    assessment.n = Some(n);
    assessment.is_about_all_sizes =
        findings.sections.len() == 1 || !findings.wrong_sizes.is_empty();
    add_ending(&mut assessment, run);
    if assessment.verdict == Some(Verdict::WrongSize) {
        assessment.finding = Some(right_at_own_size(findings));
    } else if let Some(finding) = &mut assessment.finding {
        finding.insert_str(0, &format!("{}; ", always_uses(findings)));
    }
    assessment
}

/// Adds the time and the exit status. A crash or a timeout replaces the verdict of the output.
fn add_ending(assessment: &mut Assessment, run: &JudgedRun) {
    let seconds = run.run.time.as_millis() as f64 / 1000.0;
    assessment.run = Some(RunFigures { seconds, exit: run.run.ending.exit_code() });
    if let Some((verdict, finding)) = bad_ending(run) {
        assessment.fail_with(verdict, finding);
        // The ending explains why there may be no placement.
        assessment.error = None;
    }
}

/// For a run that was cut short, returns its verdict and the finding that explains it.
fn bad_ending(run: &JudgedRun) -> Option<(Verdict, String)> {
    let (verdict, kind) = if run.run.has_crashed() {
        (Verdict::Crashed, "crash")
    } else if run.run.was_stopped() {
        (Verdict::Timeout, "timeout")
    } else {
        return None;
    };
    let mut finding = format!("{kind}: {}", run.run.how_it_ended());
    let figures = Assessment::of_output(&run.findings).figures;
    let has_all_solutions = figures.is_some_and(|figures| figures.missing == Some(0));
    if run.shows_lack_of_input() {
        finding += &format!(". {WANTS_INPUT}");
    } else if !has_all_solutions {
        finding += &format!(". {LOST_OUTPUT}");
    }
    Some((verdict, finding))
}

/// Collects what the text report says about a run that failed.
fn failure_of(run: &JudgedRun, is_fixed: bool, totals: Option<&str>) -> Failure {
    let output = &run.findings;
    let mut n = run.size.n;
    if is_fixed || run.size.is_default {
        let section = output.smallest_failed_size().or(output.sections.values().next());
        n = section.map_or(n, |section| section.problem.n());
    }
    let mut findings = short_findings(output);
    let mut advice = output.unread.as_ref().and_then(|unread| unread.advice);

    if let Some((_, ending)) = bad_ending(run) {
        // A menu that repeats without end can look like one huge placement.
        let may_be_a_menu = run.is_repeating && output.verdict() == Verdict::WrongSize;
        if output.unread.is_some() || may_be_a_menu {
            findings.clear();
        }
        findings.insert(0, Finding::of_file(ending));
        advice = if run.shows_lack_of_input() { Some(ADVICE_FOR_INPUT) } else { None };
    } else if is_fixed && output.verdict() == Verdict::WrongSize {
        let finding = Finding::of_file(right_at_own_size(output));
        return Failure { n: None, findings: vec![finding], advice: None };
    } else if let (Verdict::CountOnly, Some(totals)) = (output.verdict(), totals) {
        findings = vec![Finding::of_file(totals.into())];
        advice = Some(ADVICE_FOR_A_COUNT);
    }
    Failure { n: Some(n), findings, advice }
}

fn own_sizes(findings: &Findings) -> String {
    let sizes: Vec<usize> = findings.sections.keys().copied().collect();
    size_list(&sizes)
}

fn always_uses(findings: &Findings) -> String {
    format!("it always uses n = {}", own_sizes(findings))
}

fn right_at_own_size(findings: &Findings) -> String {
    format!(
        "size: {}, and is right there; {}. Make it read n, or check it with -n {}",
        always_uses(findings),
        findings.wrong_sizes,
        own_sizes(findings)
    )
}
