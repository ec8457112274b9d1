//! A file's findings in words, in the file's own numbering.

use std::fmt::Write;

use super::faults::{Direction, Fault, square_of};
use super::findings::{FIRST_FEW, Findings, Folded, Section, Total, Verdict};
use super::hint::{Cause, Hint};
use super::unread::Unread;
use crate::reader::found::{Form, LineNumber, Misshape, Placement, Reading, Spot};
use crate::text::{counted, digits};

/// One finding in words, with any drawing of it.
struct Finding {
    line: Option<LineNumber>,
    words: String,
    drawing: Option<String>,
}

impl Finding {
    fn of_file(words: String) -> Self {
        Self { line: None, words, drawing: None }
    }

    fn in_file(&self, file: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{file}{line}: {}\n{}", self.words, self.drawing.as_deref().unwrap_or_default())
    }
}

/// How the file was read, the findings, the verdict, and last the hint. It may have `failed` in another way.
pub fn report(file: &str, findings: &Findings, failed: bool) -> String {
    report_without_hint(file, findings, failed) + &findings.hint.lines(file)
}

/// Returns the hint of some findings, or of an output with no placement.
#[allow(dead_code, reason = "for grade/")]
pub fn hint_of(checked: &anyhow::Result<Findings>) -> Hint {
    match checked {
        Ok(findings) => findings.hint.clone(),
        Err(error) => {
            let fact = error.downcast_ref().and_then(|unread: &Unread| unread.hint.clone());
            Hint::new(fact.into_iter().map(Cause::Fact).collect())
        }
    }
}

pub fn report_without_hint(file: &str, findings: &Findings, failed: bool) -> String {
    let mut text = format!("{file}: read {}\n", findings.summary);
    let is_mixed = findings.sections.len() > 1;
    let name = |n: usize| if is_mixed { format!("{file}: n = {n}") } else { file.into() };
    text.extend(doubts(findings).iter().map(|doubt| doubt.in_file(file)));
    let doubted = if findings.doubts.count > 0 {
        format!(", {}", counted(findings.doubts.count, "doubt"))
    } else {
        String::new()
    };
    for (&n, section) in &findings.sections {
        text.extend(describe(section, findings).iter().map(|finding| finding.in_file(file)));
        text += &format!(
            "{}: {}\n",
            name(n),
            verdict(section, if is_mixed { "" } else { &doubted }, failed)
        );
    }
    if findings.sections.len() != 1 {
        let word = if findings.verdict() == Verdict::Ok && !failed { "ok" } else { "FAILED" };
        text += &format!("{file}: {word}: {}{doubted}\n", counted(findings.sections.len(), "size"));
    }
    text
}

/// The first finding of the kind that gives the verdict.
pub fn first_finding(findings: &Findings) -> Option<String> {
    let mut sections = findings.sections.values();
    let first = match sections.find(|section| section.verdict() == findings.verdict()) {
        Some(section)
            if matches!(
                section.verdict(),
                Verdict::CountOnly | Verdict::FirstOnly | Verdict::Incomplete
            ) =>
        {
            let missing = section.missing.as_ref()?;
            let example = as_list(
                missing.examples.first()?,
                &Reading { n: section.problem.n(), ..findings.summary.reading.clone() },
            );
            Finding::of_file(format!(
                "missing: {} of {}; the first is {example}",
                missing.count, missing.of
            ))
        }
        Some(section) => describe(section, findings).into_iter().next()?,
        None => doubts(findings).into_iter().next()?,
    };
    Some(first.line.map(|line| format!("line {line}: ")).unwrap_or_default() + &first.words)
}

fn doubts(findings: &Findings) -> Vec<Finding> {
    folded("doubt", "in doubt", &findings.doubts, ToString::to_string)
}

fn folded<T>(
    kind: &str,
    rest: &str,
    findings: &Folded<T>,
    words: impl Fn(&T) -> String,
) -> Vec<Finding> {
    let mut left = findings.count;
    let mut folded = Vec::new();
    for (finding, lines) in &findings.kinds {
        let others = Vec::from_iter(lines[1..].iter().take(3).map(ToString::to_string)).join(", ");
        let also = match lines.len() - 1 {
            0 => String::new(),
            1 => format!(" (also on line {others})"),
            2 | 3 => format!(" (also on lines {others})"),
            more => format!(" (also on lines {others} and {} more)", more - 3),
        };
        folded.push(Finding {
            line: Some(lines[0]),
            ..Finding::of_file(format!("{kind}: {}{also}", words(finding)))
        });
        left -= lines.len() as u64;
    }
    folded.extend((left > 0).then(|| Finding::of_file(format!("... and {left} more {rest}"))));
    folded
}

fn describe(section: &Section, findings: &Findings) -> Vec<Finding> {
    let n = section.problem.n();
    let reading = &Reading { n, ..findings.summary.reading.clone() };
    let mut about_size = Vec::new();
    let others = Vec::from_iter(section.other_sizes.keys().take(10).map(|n| format!("n = {n}")))
        .join(" and ");
    if section.of_other_sizes() == section.placements && section.placements > 0 {
        about_size.push(format!("size: this file holds {others}, not n = {n}"));
    } else if !others.is_empty() {
        about_size.push(format!(
            "size: this file holds {others} as well as n = {n}; --mixed judges each size on its own"
        ));
    }
    if section.invalid() > 0 && matches!(n, 2 | 3) {
        about_size.push(format!("n = {n} has no solution, so there should be no placement"));
    }
    let mut invalid = folded("invalid", "invalid", &section.invalid, |invalid| {
        let mut words = Vec::from_iter(
            invalid.faults.iter().take(FIRST_FEW).map(|&fault| in_words(fault, reading)),
        );
        words.extend((invalid.faults.len() > FIRST_FEW).then(|| "and more".into()));
        format!("{} ({})", words.join("; "), counted(invalid.attacking_pairs, "attacking pair"))
    });
    if let (Some(first), Some((kind, _))) = (&section.first_invalid, section.invalid.kinds.first())
    {
        invalid[0].drawing = Some(drawing(first, &kind.faults, reading) + "\n");
    }
    let repeats =
        folded("repeat", "repeated", &section.repeats, |(earlier, turn)| match turn.name() {
            Some(turn) => format!("the same class as line {earlier}, {turn}"),
            None => format!("the same placement as line {earlier}"),
        });
    let mut closing = Vec::new();
    if let Some(missing) = section.missing.as_ref().filter(|missing| !missing.examples.is_empty()) {
        closing.extend(
            missing
                .examples
                .iter()
                .map(|example| format!("missing: {}", as_list(example, reading))),
        );
        let left = missing.count - missing.examples.len() as u128;
        closing.extend((left > 0).then(|| format!("... and {left} more missing")));
    }
    closing.extend(section.total.as_ref().filter(|total| !total.is_right()).map(
        |Total { stated, right }| match stated {
            None => format!("total: none is stated after the placements; it should be {right}"),
            Some(stated) => format!("total: it says {stated}, and there are {right}"),
        },
    ));
    about_size
        .into_iter()
        .map(Finding::of_file)
        .chain(invalid)
        .chain(repeats)
        .chain(closing.into_iter().map(Finding::of_file))
        .collect()
}

fn verdict(section: &Section, doubted: &str, failed: bool) -> String {
    let placements = counted(section.placements, "placement");
    let noun = if section.seen.by_class { "class" } else { "solution" };
    let total = match &section.total {
        Some(total) if total.is_right() => ", and the total is right",
        Some(_) => ", and the total is not right",
        None => "",
    };
    match &section.missing {
        missing if failed || section.verdict() != Verdict::Ok || !doubted.is_empty() => {
            let missing = missing.as_ref().map(|missing| {
                format!(", {} of {} missing", missing.count, counted(missing.of, noun))
            });
            let repeats = counted(section.repeats.count, "repeat");
            format!(
                "FAILED: {placements}, {} invalid, {repeats}{doubted}{}{total}",
                section.invalid(),
                missing.unwrap_or_default()
            )
        }
        _ if section.placements == 0 && section.total.is_some() => {
            format!("ok: no placements{total}")
        }
        _ if section.placements == 0 => "ok: no placements, and the problem has no solution".into(),
        Some(missing) => format!(
            "ok: {} of {}, all valid, no repeats{total}",
            section.placements,
            counted(missing.of, noun)
        ),
        None => format!("ok: {placements}, all valid, no repeats{total}"),
    }
}

impl Reading {
    fn is_chess(&self) -> bool {
        self.lists == Some(Form::Chess)
    }

    /// A square, as the file would name it.
    fn name(&self, spot: Spot) -> String {
        let (row, column) = (i64::from(spot.row), i64::from(spot.column));
        match u8::try_from(column) {
            Ok(file @ ..26) if self.is_chess() => {
                format!("{}{}", char::from(b'a' + file), self.n as i64 - row)
            }
            _ => format!("({},{})", row + self.base as i64, column + self.base as i64),
        }
    }
}

fn as_list(placement: &Placement, reading: &Reading) -> String {
    let mut queens = placement.queens.clone();
    if reading.is_chess() {
        queens.sort_by_key(|queen| queen.column);
    }
    let name = |&queen: &Spot| {
        if reading.is_chess() {
            reading.name(queen)
        } else {
            (queen.column as usize + reading.base).to_string()
        }
    };
    queens.iter().map(name).collect::<Vec<_>>().join(" ")
}

fn in_words(fault: Fault, reading: &Reading) -> String {
    let (n, base) = (reading.n, reading.base as i64);
    let row_name = |row: i64| {
        if reading.is_chess() {
            format!("rank {}", n as i64 - row)
        } else {
            format!("row {}", row + base)
        }
    };
    match fault {
        Fault::Misshape(Misshape::Length(len)) => {
            format!("the list has {}, not {n}", counted(len, "queen"))
        }
        Fault::Misshape(Misshape::Height(rows)) => {
            format!("the board has {}, not {n}", counted(rows, "row"))
        }
        Fault::Misshape(Misshape::Width { row, cells }) => {
            format!("{} has {}, not {n}", row_name(row as i64), counted(cells, "cell"))
        }
        Fault::OffBoard(spot) => format!("the queen on {} is off the board", reading.name(spot)),
        Fault::Row { row, queens: 0 } => format!("{} has no queen", row_name(row as i64)),
        Fault::Row { row, queens } => format!("{} has {queens} queens", row_name(row as i64)),
        Fault::File { column, queens } => {
            format!("file {} has {queens} queens", char::from(b'a' + column as u8))
        }
        Fault::OnBlocked(spot) => {
            format!("the queen on {} is on a blocked square", reading.name(spot))
        }
        Fault::LacksGiven(spot) => {
            format!("the given queen on {} is not there", reading.name(spot))
        }
        Fault::Attack([first, second], direction) => {
            let (a, b) = (reading.name(first), reading.name(second));
            let rows = format!(
                "rows {} and {}",
                i64::from(first.row) + base,
                i64::from(second.row) + base
            );
            match (direction, reading.is_chess()) {
                (Direction::Column, true) => format!("{a} and {b} share a file"),
                (_, true) => format!("{a} and {b} share a diagonal"),
                (Direction::Column, false) => {
                    format!("{rows} share column {}", i64::from(first.column) + base)
                }
                (_, false) => format!("{rows} share a diagonal, from {a} to {b}"),
            }
        }
    }
}

/// The board, with the first attack's queens in brackets and its line between them.
fn drawing(placement: &Placement, faults: &[Fault], reading: &Reading) -> String {
    let n = reading.n;
    let mut cells = vec![vec![" . "; n]; n];
    for square in placement.queens.iter().filter_map(|&queen| square_of(queen, n)) {
        cells[square.row][square.column] = " Q ";
    }
    if let Some(&Fault::Attack([from, to], direction)) =
        faults.iter().find(|fault| matches!(fault, Fault::Attack(..)))
    {
        for step in 0..=to.row - from.row {
            let cell = &mut cells[(from.row + step) as usize]
                [(from.column + step * (to.column - from.column).signum()) as usize];
            *cell = if *cell == " Q " { "[Q]" } else { [" | ", " / ", " \\ "][direction as usize] };
        }
    }
    let label = |line: usize, is_row: bool| match (reading.is_chess() && n <= 26, is_row) {
        (true, true) => (n - line).to_string(),
        (true, false) => char::from(b'a' + line as u8).to_string(),
        (false, _) => (line + reading.base).to_string(),
    };
    let margin = 4 + digits(n);
    let mut text = format!("\n{:margin$}", "");
    for column in 0..n {
        let _ = write!(text, "{:>3}", label(column, false));
    }
    for (row, cells) in cells.iter().enumerate() {
        let _ = write!(text, "\n{:>margin$} {}", label(row, true), cells.concat().trim_end());
    }
    text + "\n"
}
