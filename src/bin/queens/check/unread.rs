//! What is said of text that has nothing to judge.

use std::fmt;

use super::findings::Verdict;
use super::hints::line_ends;
use super::total::looks_like_a_total;
use crate::input::decoding::Source;
use crate::reader::found::{Placement, QUOTE_LENGTH, Summary};
use crate::text::quoted;

/// An output with more lines has more than a prompt, a total and a time.
const MOST_LINES_OF_A_COUNT: usize = 9;

/// The rows, and the cells in each, of the smallest board that a program is likely to draw.
const MIN_BOARD: usize = 4;

/// The error for a text in which no placement was found.
#[derive(Debug)]
pub struct Unread {
    pub verdict: Verdict,
    /// What follows "no placement was found".
    pub words: String,
    pub hint: Option<String>,
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no placement was found{}", self.words)?;
        if let Some(hint) = &self.hint {
            write!(f, ". Hint: {hint}")?;
        }
        Ok(())
    }
}

impl Unread {
    pub fn of(summary: &Summary) -> Self {
        let Some(first_line) = first_line(summary) else {
            // A stopped program may have printed something, and not flushed it.
            let words = if summary.source == Source::StoppedProgram {
                ""
            } else {
                ": the program printed nothing"
            };
            return Self { verdict: Verdict::NoOutput, words: words.into(), hint: None };
        };
        let is_short = filled_lines(summary).nth(MOST_LINES_OF_A_COUNT).is_none();
        let (verdict, advice) = if is_short && filled_lines(summary).any(looks_like_a_total) {
            (
                Verdict::CountOnly,
                "For a program that prints only the count, use `check --total` with -n; for a board of one square, give -n 1",
            )
        } else {
            (
                Verdict::Unreadable,
                "Expected lists of columns, (row,column) pairs, chess squares or boards (-n, --input-queen, --input-empty and --encoding can help)",
            )
        };
        Self { verdict, words: format!("{first_line}. {advice}"), hint: None }
    }
}

/// Returns the error for a text whose solutions were lost to a fault in printing, if it is one.
/// `passes` says whether some placements would pass.
pub fn misprinted(
    summary: &Summary,
    n: Option<usize>,
    passes: &dyn Fn(&[Placement]) -> bool,
) -> Option<Unread> {
    let hint = if has_board_of_question_marks(summary) {
        summary.source.question_marks()
    } else {
        line_ends::bug(&summary.opening, n, passes)?
    };
    Some(Unread {
        verdict: Verdict::Unreadable,
        words: first_line(summary)?,
        hint: Some(hint.into()),
    })
}

/// Four lines such as `? ? ? ?`
fn has_board_of_question_marks(summary: &Summary) -> bool {
    let is_row = |line: &&str| {
        line.matches('?').count() >= MIN_BOARD
            && line.chars().all(|c| c == '?' || c.is_whitespace())
    };
    filled_lines(summary).filter(is_row).count() >= MIN_BOARD
}

fn first_line(summary: &Summary) -> Option<String> {
    let line = filled_lines(summary).next()?;
    Some(format!("; its first line is {}", quoted(line, QUOTE_LENGTH)))
}

fn filled_lines(summary: &Summary) -> impl Iterator<Item = &str> {
    summary.opening.lines().map(str::trim).filter(|line| !line.is_empty())
}
