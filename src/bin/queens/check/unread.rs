//! What is said of text that has nothing to judge.

use std::fmt;

use super::findings::Verdict;
use crate::reader::found::{Placement, Summary, quoted};
use crate::reader::text::Source;

#[derive(Debug)]
pub struct Unread {
    pub verdict: Verdict,
    pub words: String,
    pub hint: Option<String>,
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no placement was found{}", self.words)?;
        self.hint.as_ref().map_or(Ok(()), |hint| write!(f, ". Hint: {hint}"))
    }
}

fn filled_lines(summary: &Summary) -> impl Iterator<Item = &str> + Clone {
    summary.opening.lines().map(str::trim).filter(|line| !line.is_empty())
}

impl Unread {
    pub fn of(summary: &Summary) -> Self {
        let Some(first) = filled_lines(summary).next() else {
            return Self {
                verdict: Verdict::NoOutput,
                words: if summary.source == Source::StoppedProgram {
                    ""
                } else {
                    ": the program printed nothing"
                }
                .into(),
                hint: None,
            };
        };
        let lines = Vec::from_iter(filled_lines(summary).take(10).map(String::from));
        let is_count = lines.len() < 10
            && (!super::total::stated(&lines, 0, false, false, true).is_empty()
                || first.parse::<u128>().is_ok());
        let (verdict, advice) = match is_count {
            true => (
                Verdict::CountOnly,
                "For a program that prints only the count, use `check --total` with -n; for a board of one square, give -n 1",
            ),
            false => (
                Verdict::Unreadable,
                "Expected lists of columns, (row,column) pairs, chess squares or boards (-n, --input-queen, --input-empty and --encoding can help)",
            ),
        };
        Self {
            verdict,
            words: format!("; its first line is {}. {advice}", quoted(first, 60)),
            hint: None,
        }
    }
}

/// The fault in printing, if there is one, that left a file with no solution in it.
/// One in the line ends is named only if the text `passes` once they are mended.
pub fn misprinted(
    summary: &Summary,
    n: Option<usize>,
    passes: &dyn Fn(&[Placement]) -> bool,
) -> Option<Unread> {
    let signs = |line: &str| Vec::from_iter(line.chars().filter(|c| !c.is_whitespace()));
    let lines = Vec::from_iter(filled_lines(summary).map(signs));
    let is_two_signs = |line: &&Vec<char>| {
        let other = line.iter().find(|&c| *c != line[0]);
        line.iter().all(|c| *c == line[0] || Some(c) == other)
    };
    let cells = Vec::from_iter(lines.iter().filter(is_two_signs).flatten().copied());
    let cells = if is_two_signs(&&cells) { cells } else { Vec::new() };
    let digits = Vec::from_iter(
        lines.iter().filter(|line| line.len() > 9).flatten().map_while(|c| c.to_digit(10)),
    );
    let is_mended = |n: usize| {
        // Of the first row's cells, the queen is the one that differs.
        let queen = cells
            .iter()
            .take(n)
            .find(|&c| cells.iter().take(n).filter(|&other| other == c).count() == 1);
        let from_cells = cells.chunks(n).map(|row| {
            row.iter().position(|c| Some(c) == queen).map_or(-1, |column| column as i32)
        });
        let least = digits.iter().min().map_or(0, |&least| least as i32);
        let from_digits = digits.iter().map(|&digit| digit as i32 - least);
        let lists = [Vec::from_iter(from_cells), Vec::from_iter(from_digits)];
        lists.iter().any(|columns| {
            passes(&Vec::from_iter(
                columns.chunks(n).map(|list| Placement::of_columns(list.iter().copied())),
            ))
        })
    };
    let longest =
        lines.iter().filter(is_two_signs).map(Vec::len).max().unwrap_or(0).max(digits.len());
    let is_marks = |line: &&Vec<char>| line.len() >= 4 && line.iter().all(|&c| c == '?');
    let hint = match n.map_or(4..=16, |n| n..=n).find(|&n| n >= 4 && is_mended(n)) {
        _ if lines.iter().filter(is_marks).count() >= 4 => summary.source.question_marks(),
        Some(n) if longest >= n * n || digits.len() > n => {
            "the rows have no line ends. Print one after each row's loop"
        }
        Some(n)
            if lines.iter().any(|line| line.len() == 1)
                && lines.iter().filter(|line| line.len() == n).count() < lines.len() / 2 =>
        {
            "a line end is printed inside the row's loop. Print it once, after that loop"
        }
        _ => return None,
    };
    let words = format!("; its first line is {}", quoted(filled_lines(summary).next()?, 60));
    Some(Unread { verdict: Verdict::Unreadable, words, hint: Some(hint.into()) })
}
