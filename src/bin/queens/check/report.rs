//! A file's findings in words, in the file's own numbering.

use std::fmt::Write;

use super::Checker;
use super::faults::{Direction, FIRST_FEW, Fault, square_of};
use crate::reader::{Misshape, Placement, Reading, Spot};
use crate::text::{counted, digits};

impl Checker {
    /// Every finding that is shown, the hint, and last the verdict line.
    pub fn report(&self, file: &str) -> String {
        let mut lines = Vec::new();
        let and_more = |lines: &mut Vec<String>, all: u128, shown: usize, what: &str| {
            if all > shown as u128 {
                lines.push(format!(
                    "{file}: ... and {} more {what}",
                    all - shown as u128
                ));
            }
        };
        if let Some(reading) = &self.reading {
            for (i, (line, faults)) in self.invalid_examples.iter().enumerate() {
                let mut words: Vec<_> = faults
                    .iter()
                    .take(FIRST_FEW)
                    .map(|&fault| in_words(fault, reading))
                    .collect();
                words.extend((faults.len() > FIRST_FEW).then(|| "and more".into()));
                lines.push(format!("{file}:{line}: invalid: {}", words.join("; ")));
                lines.extend(
                    self.first_invalid
                        .as_ref()
                        .filter(|_| i == 0)
                        .map(|first| drawing(first, faults, reading)),
                );
            }
        }
        and_more(
            &mut lines,
            self.invalid.into(),
            self.invalid_examples.len(),
            "invalid",
        );
        for [line, earlier] in &self.repeat_examples {
            let same = if self.seen.by_class {
                "the same class as"
            } else {
                "the same placement as"
            };
            lines.push(format!("{file}:{line}: repeat: {same} line {earlier}"));
        }
        and_more(
            &mut lines,
            self.repeats.into(),
            self.repeat_examples.len(),
            "repeated",
        );
        if let Some(missing) = &self.missing {
            lines.extend(
                missing
                    .examples
                    .iter()
                    .map(|queens| format!("{file}: missing: {}", self.as_list(queens))),
            );
            and_more(&mut lines, missing.count, missing.examples.len(), "missing");
        }
        lines.extend(self.hint().map(|hint| format!("{file}: hint: {hint}.")));
        lines.push(format!("{file}: {}\n", self.verdict()));
        lines.join("\n")
    }

    fn as_list(&self, queens: &[Spot]) -> String {
        let (mut queens, base) = (
            queens.to_vec(),
            self.reading.as_ref().map_or(0, |reading| reading.base),
        );
        let chess = self.reading.as_ref().filter(|reading| reading.is_chess());
        if chess.is_some() {
            queens.sort_by_key(|queen| queen.column);
        }
        let name = |&queen: &Spot| {
            chess.map_or_else(
                || (queen.column as usize + base).to_string(),
                |reading| reading.name(queen),
            )
        };
        queens.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    fn verdict(&self) -> String {
        let (placements, noun) = (
            counted(self.placements, "placement"),
            if self.seen.by_class {
                "class"
            } else {
                "solution"
            },
        );
        let missing = self.missing.as_ref();
        match missing {
            _ if !self.passed() => {
                let missing = missing
                    .map(|m| format!(", {} of {} missing", m.count, counted(m.of, noun)))
                    .unwrap_or_default();
                format!(
                    "FAILED: {placements}, {} invalid, {}{missing}",
                    self.invalid,
                    counted(self.repeats, "repeat")
                )
            }
            _ if self.placements == 0 => {
                "ok: no placements, and the problem has no solution".into()
            }
            Some(missing) => format!(
                "ok: {} of {}, all valid, no repeats",
                self.placements,
                counted(missing.of, noun)
            ),
            None => format!("ok: {placements}, all valid, no repeats"),
        }
    }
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
        Fault::Misshape(Misshape::Width { row, cells }) => format!(
            "{} has {}, not {n}",
            row_name(row as i64),
            counted(cells, "cell")
        ),
        Fault::OffBoard(spot) => format!("the queen on {} is off the board", reading.name(spot)),
        Fault::Row { row, queens: 0 } => format!("{} has no queen", row_name(row as i64)),
        Fault::Row { row, queens } => format!("{} has {queens} queens", row_name(row as i64)),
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
    for square in placement
        .queens
        .iter()
        .filter_map(|&queen| square_of(queen, n))
    {
        cells[square.row][square.column] = " Q ";
    }
    if let Some(&Fault::Attack([from, to], direction)) = faults
        .iter()
        .find(|fault| matches!(fault, Fault::Attack(..)))
    {
        for step in 0..=to.row - from.row {
            let cell = &mut cells[(from.row + step) as usize]
                [(from.column + step * (to.column - from.column).signum()) as usize];
            *cell = if *cell == " Q " {
                "[Q]"
            } else {
                [" | ", " / ", " \\ "][direction as usize]
            };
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
        let _ = write!(
            text,
            "\n{:>margin$} {}",
            label(row, true),
            cells.concat().trim_end()
        );
    }
    text + "\n"
}
