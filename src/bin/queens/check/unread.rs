//! The error for a text in which no placement was found.

use std::fmt;

use super::findings::Verdict;
use super::hints::line_ends;
use super::total::looks_like_a_total;
use crate::input::decoding::Source;
use crate::reader::found::{Placement, QUOTE_LENGTH, Summary};
use crate::text::quoted;

/// A program that only counts prints a prompt, a total, a time and little else: at most this many lines.
const MAX_LINES_OF_A_COUNT: usize = 9;

/// The smallest board that a program is likely to draw has this n.
const MIN_DRAWN_N: usize = 4;

const ADVICE_FOR_A_NUMBER: &str = "If the program prints only the number of solutions, \
    use `check --total` with -n. If the board has only one square, give -n 1";

const ADVICE_FOR_OTHER_TEXT: &str = "Print each solution as a board, or as a list such as `1 3 0 2`. \
    If the program does that, try -n, --input-queen, --input-empty or --encoding";

#[derive(Debug)]
pub struct Unread {
    pub verdict: Verdict,
    /// The text that follows "no placement was found", with its first punctuation mark.
    pub details: String,
    pub hint: Option<String>,
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no placement was found{}", self.details)?;
        if let Some(hint) = &self.hint {
            write!(f, ". Hint: {hint}")?;
        }
        Ok(())
    }
}

impl Unread {
    pub fn of(summary: &Summary) -> Self {
        let Some(first_line) = quote_first_line(summary) else {
            return Self::of_empty_output(summary.source);
        };
        let (verdict, advice) = if has_only_a_total(summary) {
            (Verdict::CountOnly, ADVICE_FOR_A_NUMBER)
        } else {
            (Verdict::Unreadable, ADVICE_FOR_OTHER_TEXT)
        };
        Self { verdict, details: format!("{first_line}. {advice}"), hint: None }
    }

    fn of_empty_output(source: Source) -> Self {
        // A stopped program may have printed something, and not flushed it.
        let details =
            if source == Source::StoppedProgram { "" } else { ": the program printed nothing" };
        Self { verdict: Verdict::NoOutput, details: details.into(), hint: None }
    }
}

/// Returns an error with a hint, if wrong line ends or a wrong encoding made the solutions
/// unreadable. `would_pass` says whether a file of some placements would pass the check.
pub fn with_printing_bug(
    summary: &Summary,
    n: Option<usize>,
    would_pass: &dyn Fn(&[Placement]) -> bool,
) -> Option<Unread> {
    let hint = if has_board_of_question_marks(summary) {
        summary.source.advice_for_question_marks()
    } else {
        line_ends::bug(&summary.opening, n, would_pass)?
    };
    Some(Unread {
        verdict: Verdict::Unreadable,
        details: quote_first_line(summary)?,
        hint: Some(hint.into()),
    })
}

/// Whether the text is short, and has a line such as `92` or `Total: 92`.
fn has_only_a_total(summary: &Summary) -> bool {
    non_blank_lines(summary).count() <= MAX_LINES_OF_A_COUNT
        && non_blank_lines(summary).any(looks_like_a_total)
}

/// Whether the text has enough lines such as `? ? ? ?` for a board.
fn has_board_of_question_marks(summary: &Summary) -> bool {
    let is_row = |line: &&str| {
        line.matches('?').count() >= MIN_DRAWN_N
            && line.chars().all(|c| c == '?' || c.is_whitespace())
    };
    non_blank_lines(summary).filter(is_row).count() >= MIN_DRAWN_N
}

fn quote_first_line(summary: &Summary) -> Option<String> {
    let line = non_blank_lines(summary).next()?;
    Some(format!("; the first line is {}", quoted(line, QUOTE_LENGTH)))
}

fn non_blank_lines(summary: &Summary) -> impl Iterator<Item = &str> {
    summary.opening.lines().map(str::trim).filter(|line| !line.is_empty())
}
