//! A file's findings as text.
//!
//! ```text
//!   mine.txt: read 3 lists, n = 4, counted from 0, 1 other line skipped
//!   mine.txt: skipped: 1 line `Done`
//!   mine.txt:3: repeat: the same placement as line 1
//!   mine.txt: FAILED: 3 placements, 0 invalid, 1 repeat
//! ```

use super::drawing::drawing;
use super::findings::{FAULTS_NAMED, Findings, Invalid, Missing, Section};
use super::grouped::{Group, Grouped};
use super::verdict::Verdict;
use super::wording::{as_list, fault_in_words, repeat_in_words};
use crate::reader::found::{LineNumber, QUOTE_LENGTH, Reading};
use crate::text::{counted, quoted, solutions};

/// A short report shows only this many examples of each kind of finding. A report is short if it
/// has a hint, or is about a program.
const FEW_EXAMPLES: usize = 2;

/// How many of the other lines that have the same finding are named.
const OTHER_LINES_NAMED: usize = 3;

/// How many wrong sizes a finding names.
const OTHER_SIZES_NAMED: usize = 10;

/// Returns how the file was read, the findings, the verdict, and last the hint.
pub fn report(file: &str, findings: &Findings) -> String {
    let mut text = format!("{file}: read {}\n", findings.summary);
    if let Some(skipped) = findings.summary.skipped.in_words() {
        text += &format!("{file}: skipped: {skipped}\n");
    }
    for doubt in doubts(findings, usize::MAX) {
        text += &doubt.in_file(file);
    }
    if let Some(wrong_sizes) = wrong_sizes(findings) {
        text += &wrong_sizes.in_file(file);
    }
    let max_examples = if findings.hint.is_empty() { usize::MAX } else { FEW_EXAMPLES };
    let has_one_size = findings.sections.len() == 1 && findings.wrong_sizes.is_empty();
    for (n, section) in &findings.sections {
        let report = SectionReport::new(section, findings, max_examples);
        for finding in report.findings() {
            text += &finding.in_file(file);
        }
        if has_one_size {
            text += &format!("{file}: {}\n", report.summary_line(findings.doubts.count));
        } else {
            text += &format!("{file}: n = {n}: {}\n", report.summary_line(0));
        }
    }
    if !has_one_size {
        text += &format!("{file}: {}\n", verdict_of_all_sizes(findings));
    }
    for sentence in findings.hint.sentences() {
        text += &format!("{file}: hint: {sentence}\n");
    }
    text
}

/// Returns the first finding that led to the verdict.
pub fn first_finding(findings: &Findings) -> Option<Finding> {
    let verdict = findings.verdict();
    if let Some(unread) = &findings.unread {
        return Some(Finding::of_file(unread.finding.clone()));
    }
    if verdict == Verdict::Ok {
        return None;
    }
    match findings.sections.values().find(|section| section.verdict() == verdict) {
        Some(section) => first_finding_of(section, findings),
        None => doubts(findings, 1).into_iter().next().or(wrong_sizes(findings)),
    }
}

/// Returns the first finding that led to the verdict of one size.
pub fn first_finding_of(section: &Section, findings: &Findings) -> Option<Finding> {
    SectionReport::new(section, findings, 1).short_findings().into_iter().next()
}

/// Returns a few findings of each kind: the doubts, and what is wrong at the smallest size that fails.
pub fn short_findings(findings: &Findings) -> Vec<Finding> {
    if findings.unread.is_some() {
        return Vec::from_iter(first_finding(findings));
    }
    let mut short = doubts(findings, FEW_EXAMPLES);
    if let Some(section) = findings.smallest_failed_size() {
        short.extend(SectionReport::new(section, findings, FEW_EXAMPLES).short_findings());
    }
    short.extend(wrong_sizes(findings));
    short
}

/// One finding in words, with any drawing of it.
pub struct Finding {
    line: Option<LineNumber>,
    words: String,
    /// Whole lines, or nothing.
    pub drawing: String,
}

impl Finding {
    pub fn of_file(words: String) -> Self {
        Self { line: None, words, drawing: String::new() }
    }

    fn on_line(line: LineNumber, words: String) -> Self {
        Self { line: Some(line), ..Self::of_file(words) }
    }

    /// For example `line 3: repeat: the same placement as line 1`.
    pub fn in_words(&self) -> String {
        match self.line {
            Some(line) => format!("line {line}: {}", self.words),
            None => self.words.clone(),
        }
    }

    fn in_file(&self, file: &str) -> String {
        match self.line {
            Some(line) => format!("{file}:{line}: {}\n{}", self.words, self.drawing),
            None => format!("{file}: {}\n{}", self.words, self.drawing),
        }
    }
}

fn doubts(findings: &Findings, limit: usize) -> Vec<Finding> {
    examples(&findings.doubts, limit, "doubts", |doubt| format!("doubt: {doubt}"))
}

fn wrong_sizes(findings: &Findings) -> Option<Finding> {
    if findings.wrong_sizes.is_empty() {
        return None;
    }
    Some(Finding::of_file(format!("size: {}", findings.wrong_sizes)))
}

/// Returns the first `limit` different findings, and a line such as `... and 7 more invalid`.
fn examples<T>(
    findings: &Grouped<T>,
    limit: usize,
    kind: &str,
    describe: impl Fn(&T) -> String,
) -> Vec<Finding> {
    let mut examples = Vec::new();
    let mut not_shown = findings.count;
    for Group { finding, lines } in findings.groups.iter().take(limit) {
        examples.push(Finding::on_line(lines[0], describe(finding) + &also_on(lines)));
        not_shown -= lines.len() as u64;
    }
    if not_shown > 0 {
        examples.push(Finding::of_file(format!("... and {not_shown} more {kind}")));
    }
    examples
}

/// `found_on` has a line number for each time that a finding came. Returns words for all but the
/// first time, such as ` (also on lines 2, 5, 9 and 12 more)`.
fn also_on(found_on: &[LineNumber]) -> String {
    let mut lines = found_on.to_vec();
    lines.dedup();
    lines.remove(0);
    if lines.is_empty() && found_on.len() > 1 {
        return format!(" ({} times on this line)", found_on.len());
    }
    let named: Vec<String> =
        lines.iter().take(OTHER_LINES_NAMED).map(ToString::to_string).collect();
    let named = named.join(", ");
    match lines.len() {
        0 => String::new(),
        1 => format!(" (also on line {named})"),
        2..=OTHER_LINES_NAMED => format!(" (also on lines {named})"),
        all => format!(" (also on lines {named} and {} more)", all - OTHER_LINES_NAMED),
    }
}

fn verdict_of_all_sizes(findings: &Findings) -> String {
    let word = if findings.verdict() == Verdict::Ok { "ok" } else { "FAILED" };
    let mut text = format!("{word}: {}", counted(findings.sections.len(), "size"));
    if findings.doubts.count > 0 {
        text += &format!(", {}", counted(findings.doubts.count, "doubt"));
    }
    text
}

/// The part of a report that is about one size.
struct SectionReport<'a> {
    section: &'a Section,
    /// The findings for the whole file.
    whole_file: &'a Findings,
    /// The file's numbering, on a board of this size.
    reading: Reading,
    max_examples: usize,
}

impl<'a> SectionReport<'a> {
    fn new(section: &'a Section, whole_file: &'a Findings, max_examples: usize) -> Self {
        let reading = Reading { n: section.problem.n(), ..whole_file.summary.reading.clone() };
        Self { section, whole_file, reading, max_examples }
    }

    fn findings(&self) -> Vec<Finding> {
        let mut findings = self.faults_of_placements();
        findings.extend(self.missing());
        findings.extend(self.wrong_total());
        findings
    }

    /// Like [`Self::findings`], with one line for all missing solutions.
    fn short_findings(&self) -> Vec<Finding> {
        let mut findings = self.faults_of_placements();
        findings.extend(self.missing_in_one_line());
        findings.extend(self.wrong_total());
        findings
    }

    fn faults_of_placements(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        findings.extend(self.wrong_size());
        findings.extend(self.no_solution_exists());
        findings.extend(self.invalid());
        findings.extend(self.repeats());
        findings
    }

    fn missing_in_one_line(&self) -> Option<Finding> {
        let Missing { count, out_of, examples } = self.section.missing.as_ref()?;
        if *count == 0 || self.whole_file.is_cut_short() || self.section.has_only_other_sizes() {
            return None;
        }
        let mut words = format!("missing: {count} of {out_of}");
        if let Some(example) = examples.first() {
            words += &format!("; the first is {}", as_list(example, &self.reading));
        }
        Some(Finding::of_file(words))
    }

    fn wrong_size(&self) -> Option<Finding> {
        let n = self.reading.n;
        let sizes = self.section.other_sizes.keys();
        let quotes =
            sizes.clone().filter_map(|size| self.whole_file.summary.first_of_size.get(size));
        let first = quotes.min_by_key(|quote| quote.line)?;
        let others: Vec<_> =
            sizes.take(OTHER_SIZES_NAMED).map(|size| format!("n = {size}")).collect();
        let others = others.join(" and ");
        let example = quoted(&first.text, QUOTE_LENGTH);
        let words = if self.section.has_only_other_sizes() {
            format!("size: the output has {others}, not n = {n}; see {example}")
        } else {
            format!(
                "size: the output has {others} as well as n = {n}; see {example}. \
                 To check each size separately, use --mixed"
            )
        };
        Some(Finding::on_line(first.line, words))
    }

    fn no_solution_exists(&self) -> Option<Finding> {
        let n = self.reading.n;
        if self.section.placements == 0 || !matches!(n, 2 | 3) {
            return None;
        }
        Some(Finding::of_file(format!("n = {n} has no solution, so there should be no placement")))
    }

    fn invalid(&self) -> Vec<Finding> {
        let invalid = &self.section.invalid;
        let mut findings =
            examples(invalid, self.max_examples, "invalid", |invalid| self.describe(invalid));
        if let Some(placement) = &self.section.first_invalid
            && let Some(first) = invalid.groups.first()
        {
            findings[0].drawing = drawing(placement, &first.finding.faults, &self.reading);
        }
        findings
    }

    fn describe(&self, invalid: &Invalid) -> String {
        let faults = invalid.faults.iter().take(FAULTS_NAMED);
        let mut words: Vec<String> =
            faults.map(|&fault| fault_in_words(fault, &self.reading)).collect();
        if invalid.faults.len() > FAULTS_NAMED {
            words.push("and more".into());
        }
        format!(
            "invalid: {} ({})",
            words.join("; "),
            counted(invalid.attacking_pairs, "attacking pair")
        )
    }

    fn repeats(&self) -> Vec<Finding> {
        let describe = |repeat: &_| format!("repeat: {}", repeat_in_words(repeat));
        examples(&self.section.repeats, self.max_examples, "repeats", describe)
    }

    fn missing(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let Some(missing) = &self.section.missing else { return findings };
        for example in missing.examples.iter().take(self.max_examples) {
            let list = as_list(example, &self.reading);
            findings.push(Finding::of_file(format!("missing: {list}")));
        }
        let not_shown = missing.count - findings.len() as u128;
        if not_shown > 0 && !findings.is_empty() {
            findings.push(Finding::of_file(format!("... and {not_shown} more missing")));
        }
        findings
    }

    fn wrong_total(&self) -> Option<Finding> {
        let total = self.section.total.as_ref()?;
        if total.is_right() {
            return None;
        }
        let right = total.right;
        let (Some(stated), Some(quote)) = (total.stated, &total.quote) else {
            let words =
                format!("total: no total was found after the placements; it should be {right}");
            return Some(Finding::of_file(words));
        };
        let line = quoted(&quote.text, QUOTE_LENGTH);
        Some(Finding::on_line(
            quote.line,
            format!("total: it says {stated}, but it should be {right}; see {line}"),
        ))
    }

    /// Returns `ok: ...`, or `FAILED: ...` with the number of findings of each kind.
    fn summary_line(&self, doubts: u64) -> String {
        let total = match &self.section.total {
            Some(total) if total.is_right() => ", and the total is right",
            Some(total) if total.stated.is_none() => ", and no total was found",
            Some(_) => ", and the total is wrong",
            None => "",
        };
        if doubts > 0 || self.section.verdict() != Verdict::Ok {
            format!("FAILED: {}{total}", self.counts(doubts).join(", "))
        } else {
            format!("ok: {}{total}", self.what_passed())
        }
    }

    fn counts(&self, doubts: u64) -> Vec<String> {
        let section = self.section;
        let mut counts = vec![counted(section.placements, "placement")];
        if !section.other_sizes.is_empty() {
            counts.push(format!("{} of another size", section.placements_of_other_sizes()));
        }
        if !section.has_only_other_sizes() {
            counts.push(format!("{} invalid", section.invalid.count));
            counts.push(counted(section.repeats.count, "repeat"));
        }
        if doubts > 0 {
            counts.push(counted(doubts, "doubt"));
        }
        if let Some(missing) = &section.missing {
            counts.push(format!("{} of {} missing", missing.count, self.all_solutions(missing)));
        }
        counts
    }

    fn what_passed(&self) -> String {
        let section = self.section;
        if section.placements == 0 && section.total.is_some() {
            return "no placements".into();
        }
        if section.placements == 0 {
            return "no placements, and the problem has no solution".into();
        }
        let found = match &section.missing {
            Some(missing) => {
                format!("{} of {}", section.placements, self.all_solutions(missing))
            }
            None => counted(section.placements, "placement"),
        };
        format!("{found}, all valid, no repeats")
    }

    /// Returns `92 solutions`, or with `--unique`, `12 unique solutions`.
    fn all_solutions(&self, missing: &Missing) -> String {
        solutions(missing.out_of, self.section.seen.by_class)
    }
}

#[test]
fn each_other_line_is_named_once() {
    assert_eq!(also_on(&[1]), "");
    assert_eq!(also_on(&[1, 1, 1]), " (3 times on this line)");
    assert_eq!(also_on(&[1, 1, 1, 2, 2]), " (also on line 2)");
    assert_eq!(also_on(&[1, 2, 3, 4, 5]), " (also on lines 2, 3, 4 and 1 more)");
}
