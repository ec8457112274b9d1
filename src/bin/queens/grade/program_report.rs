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
        Runs::FixedSize(judged) => (vec![*judged], true),
    };
    // A search that is stuck repeats itself too, so the hint is found before the repeats are dropped.
    let hint = find_hint(&runs, judge);
    for judged in &mut runs {
        // A program that waits for more input prints its answer again and again. That is no
        // mistake in its search.
        if judged.is_repeating {
            judged.findings.forget_repeats();
        }
    }
    let totals_finding = describe_totals(&findings_of(&runs));
    let assessments: Vec<Assessment> = if is_fixed {
        sizes.iter().map(|size| assess_fixed_size(&runs[0], size.n)).collect()
    } else {
        runs.iter().map(|judged| assess(judged, totals_finding.as_deref())).collect()
    };

    // The text is about the smallest size that fails. If all pass, it is about the largest.
    let failed = runs.iter().find(|judged| has_failed(judged));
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
        failure: failed.map(|judged| failure_of(judged, is_fixed, totals_finding.as_deref())),
        hint: &hint,
    };
    let text = text.render();
    Report { name: name.into(), assessments, unusual_input, hint, text, error: None }
}

fn findings_of(runs: &[JudgedRun]) -> Vec<&Findings> {
    runs.iter().map(|judged| &judged.findings).collect()
}

/// Whether, without `-n`, the program solved another size than it was given. That passes, but is reported.
fn has_other_size_than_default(judged: &JudgedRun) -> bool {
    let has_given_size = judged.findings.sections.contains_key(&judged.size.n);
    judged.size.is_default && judged.findings.has_solution() && !has_given_size
}

fn has_failed(judged: &JudgedRun) -> bool {
    judged.run.is_cut_short() || judged.findings.verdict() != Verdict::Ok
}

fn find_hint(runs: &[JudgedRun], judge: &Judge) -> Hint {
    let hint = judge.examiner.hint(&findings_of(runs), judge.overrides);
    let has_no_placement = !runs.iter().any(JudgedRun::has_placement);
    // A right count has no bug, and a program that lacks input may not have begun its search.
    let may_have_bug = |judged: &JudgedRun| {
        has_failed(judged) && !judged.answers_its_size() && !judged.shows_lack_of_input()
    };
    if hint.is_empty() && has_no_placement && runs.iter().any(may_have_bug) {
        return Hint::of_fact(HOW_TO_FIND_ANY_BUG);
    }
    hint
}

/// Judges one run. `totals_finding` says whether the program's totals are right, if it prints only those.
fn assess(judged: &JudgedRun, totals_finding: Option<&str>) -> Assessment {
    let mut assessment = Assessment::of_output(&judged.findings);
    if !judged.size.is_default {
        assessment.n = Some(judged.size.n);
    }
    if let (Verdict::CountOnly, Some(finding)) = (judged.findings.verdict(), totals_finding) {
        assessment.finding = Some(finding.into());
        assessment.is_about_all_sizes = true;
    }
    add_ending(&mut assessment, judged);
    assessment
}

/// Judges the one output of a program that ignores the size, for the row of size `n`.
fn assess_fixed_size(judged: &JudgedRun, n: usize) -> Assessment {
    let findings = &judged.findings;
    let mut assessment = Assessment::of_output(findings);
    // A doubt or a size that was not asked for belongs to no row, so it fails them all.
    let has_one_verdict_for_all_rows =
        !findings.wrong_sizes.extra.is_empty() || findings.doubts.count > 0;
    match findings.sections.get(&n) {
        Some(section) if !has_one_verdict_for_all_rows => {
            assessment = Assessment::of_section(section, findings);
        }
        Some(section) => assessment.figures = Assessment::of_section(section, findings).figures,
        None => assessment.figures = None,
    }
    assessment.n = Some(n);
    // All rows share one finding if the output has one size, or not the sizes that were asked for.
    assessment.is_about_all_sizes =
        findings.sections.len() == 1 || !findings.wrong_sizes.is_empty();
    add_ending(&mut assessment, judged);
    if assessment.verdict == Some(Verdict::WrongSize) {
        assessment.finding = Some(right_at_own_size(findings));
    } else if let Some(finding) = &mut assessment.finding {
        finding.insert_str(0, &format!("{}; ", always_uses(findings)));
    }
    assessment
}

/// Adds the time and the exit status. A crash or a timeout replaces the verdict of the output.
fn add_ending(assessment: &mut Assessment, judged: &JudgedRun) {
    let seconds = judged.run.time.as_millis() as f64 / 1000.0;
    assessment.run = Some(RunFigures { seconds, exit: judged.run.ending.exit_code() });
    if let Some((verdict, finding)) = bad_ending(judged) {
        assessment.fail_with(verdict, finding);
        // The ending explains why there may be no placement.
        assessment.error = None;
    }
}

/// For a run that was cut short, returns its verdict and the finding that explains it.
fn bad_ending(judged: &JudgedRun) -> Option<(Verdict, String)> {
    let (verdict, kind) = if judged.run.has_crashed() {
        (Verdict::Crashed, "crash")
    } else if judged.run.was_stopped() {
        (Verdict::Timeout, "timeout")
    } else {
        return None;
    };
    let mut finding = format!("{kind}: {}", judged.run.how_it_ended());
    let figures = Assessment::of_output(&judged.findings).figures;
    let has_all_solutions = figures.is_some_and(|figures| figures.missing == Some(0));
    if judged.shows_lack_of_input() {
        finding += &format!(". {WANTS_INPUT}");
    } else if !has_all_solutions {
        finding += &format!(". {LOST_OUTPUT}");
    }
    Some((verdict, finding))
}

/// Collects what the text report says about a run that failed.
fn failure_of(judged: &JudgedRun, is_fixed: bool, totals_finding: Option<&str>) -> Failure {
    let output = &judged.findings;
    let mut n = judged.size.n;
    if is_fixed || judged.size.is_default {
        let section = output.smallest_failed_size().or(output.sections.values().next());
        n = section.map_or(n, |section| section.problem.n());
    }
    let mut findings = short_findings(output);
    let mut advice = output.unread.as_ref().and_then(|unread| unread.advice);

    if let Some((_, ending)) = bad_ending(judged) {
        // A menu that repeats without end can look like one huge placement.
        let may_be_a_menu = judged.is_repeating && output.verdict() == Verdict::WrongSize;
        if output.unread.is_some() || may_be_a_menu {
            findings.clear();
        }
        findings.insert(0, Finding::of_file(ending));
        advice = if judged.shows_lack_of_input() { Some(ADVICE_FOR_INPUT) } else { None };
    } else if is_fixed && output.verdict() == Verdict::WrongSize {
        let finding = Finding::of_file(right_at_own_size(output));
        return Failure { n: None, findings: vec![finding], advice: None };
    } else if let (Verdict::CountOnly, Some(totals_finding)) = (output.verdict(), totals_finding) {
        findings = vec![Finding::of_file(totals_finding.into())];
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
