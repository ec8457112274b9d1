//! A file's findings in words, in the file's own numbering.

use std::fmt::Write;

use super::checker::{Checker, Folded, Total};
use super::faults::{Direction, FIRST_FEW, Fault, square_of};
use super::file::Findings;
use crate::reader::found::{Form, Misshape, Placement, Reading, Spot};
use crate::text::{counted, digits};

/// How the file was read, the hint, the findings, and last the verdict.
pub fn report(file: &str, findings: &Findings) -> String {
    let mut lines = vec![format!("{file}: read {}", findings.summary)];
    let is_mixed = findings.sizes.len() > 1;
    let name = |n: usize| {
        if is_mixed { format!("{file}: n = {n}") } else { file.into() }
    };
    for (&n, checker) in &findings.sizes {
        lines.extend(checker.hint().map(|hint| format!("{}: hint: {hint}.", name(n))));
    }
    lines.extend(folded(file, "doubt", "in doubt", &findings.doubts, |doubt| doubt.to_string()));
    for (&n, checker) in &findings.sizes {
        let reading = Reading { n, ..findings.summary.reading.clone() };
        lines.extend(describe(file, checker, &reading));
        lines.push(format!(
            "{}: {}",
            name(n),
            verdict(checker, if is_mixed { 0 } else { findings.doubts.count })
        ));
    }
    if is_mixed {
        let word = if findings.passed() { "ok" } else { "FAILED" };
        lines.push(format!(
            "{file}: {word}: {}{}",
            counted(findings.sizes.len(), "size"),
            doubts(findings.doubts.count)
        ));
    }
    lines.join("\n") + "\n"
}

fn folded<T>(
    file: &str,
    kind: &str,
    rest: &str,
    findings: &Folded<T>,
    words: impl Fn(&T) -> String,
) -> Vec<String> {
    let mut left = findings.count;
    let mut lines = Vec::new();
    for (finding, numbers) in &findings.kinds {
        let others: Vec<_> = numbers[1..].iter().take(3).map(ToString::to_string).collect();
        let also = match numbers.len() - 1 {
            0 => String::new(),
            1 => format!(" (also on line {})", others[0]),
            2 | 3 => format!(" (also on lines {})", others.join(", ")),
            more => format!(" (also on lines {} and {} more)", others.join(", "), more - 3),
        };
        lines.push(format!("{file}:{}: {kind}: {}{also}", numbers[0], words(finding)));
        left -= numbers.len() as u64;
    }
    lines.extend((left > 0).then(|| format!("{file}: ... and {left} more {rest}")));
    lines
}

fn describe(file: &str, checker: &Checker, reading: &Reading) -> Vec<String> {
    let n = reading.n;
    let mut lines = Vec::new();
    if checker.invalid() > 0 && matches!(n, 2 | 3) {
        lines.push(format!("{file}: n = {n} has no solution, so there should be no placement"));
    }
    let others: Vec<_> = checker.other_sizes.keys().take(10).map(|n| format!("n = {n}")).collect();
    let others = others.join(" and ");
    if checker.other_sizes.values().sum::<u64>() == checker.placements && checker.placements > 0 {
        lines.push(format!("{file}: size: this file holds {others}, not n = {n}"));
    } else if !others.is_empty() {
        lines.push(format!("{file}: size: this file holds {others} as well as n = {n}; --mixed judges each size on its own"));
    }

    let mut invalid = folded(file, "invalid", "invalid", &checker.invalid, |faults| {
        let mut words: Vec<_> =
            faults.iter().take(FIRST_FEW).map(|&fault| in_words(fault, reading)).collect();
        words.extend((faults.len() > FIRST_FEW).then(|| "and more".into()));
        words.join("; ")
    });
    if let (Some(first), Some((faults, ..))) =
        (&checker.first_invalid, checker.invalid.kinds.first())
    {
        invalid.insert(1, drawing(first, faults, reading));
    }
    lines.extend(invalid);
    let same = if checker.seen.by_class { "class" } else { "placement" };
    lines.extend(folded(file, "repeat", "repeated", &checker.repeats, |earlier| {
        format!("the same {same} as line {earlier}")
    }));
    if let Some(missing) = checker.missing.as_ref().filter(|missing| !missing.examples.is_empty()) {
        lines.extend(
            missing
                .examples
                .iter()
                .map(|queens| format!("{file}: missing: {}", as_list(queens, reading))),
        );
        let left = missing.count - missing.examples.len() as u128;
        lines.extend((left > 0).then(|| format!("{file}: ... and {left} more missing")));
    }
    lines.extend(match checker.total {
        Some(Total { stated: None, right }) => Some(format!(
            "{file}: total: none is stated after the placements; it should be {right}"
        )),
        Some(Total { stated: Some(stated), right }) if stated != right => {
            Some(format!("{file}: total: it says {stated}, and there are {right}"))
        }
        _ => None,
    });
    lines
}

fn doubts(count: u64) -> String {
    if count > 0 { format!(", {}", counted(count, "doubt")) } else { String::new() }
}

fn verdict(checker: &Checker, doubted: u64) -> String {
    let placements = counted(checker.placements, "placement");
    let noun = if checker.seen.by_class { "class" } else { "solution" };
    let total = match &checker.total {
        Some(total) if total.stated == Some(total.right) => ", and the total is right",
        Some(_) => ", and the total is not right",
        None => "",
    };
    match &checker.missing {
        missing if !checker.passed() || doubted > 0 => {
            let missing = missing
                .as_ref()
                .map(|m| format!(", {} of {} missing", m.count, counted(m.of, noun)));
            let (invalid, repeats) = (checker.invalid(), counted(checker.repeats.count, "repeat"));
            format!(
                "FAILED: {placements}, {invalid} invalid, {repeats}{}{}{total}",
                doubts(doubted),
                missing.unwrap_or_default()
            )
        }
        _ if checker.placements == 0 && checker.total.is_some() => {
            format!("ok: no placements{total}")
        }
        _ if checker.placements == 0 => "ok: no placements, and the problem has no solution".into(),
        Some(missing) => format!(
            "ok: {} of {}, all valid, no repeats{total}",
            checker.placements,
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

fn as_list(queens: &[Spot], reading: &Reading) -> String {
    let mut queens = queens.to_vec();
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
