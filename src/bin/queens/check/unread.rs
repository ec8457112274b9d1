//! The error for a text in which no placement was found.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::Error;

use super::hints::line_ends;
use super::total::looks_like_a_total;
use super::verdict::Verdict;
use crate::input::decoding::Source;
use crate::outcome::explain;
use crate::reader::found::{Placement, QUOTE_LENGTH, Summary};
use crate::text::{count_numbers, quoted};

/// A program that only counts prints a prompt, a total, a time and little else: at most this many lines.
const MAX_LINES_OF_A_COUNT: usize = 9;

/// The smallest board that a program is likely to draw has this n.
const MIN_DRAWN_N: usize = 4;

const ADVICE_FOR_A_NUMBER: &str = "If the program prints only the number of solutions, \
    use `check --total` with -n. If the board has only one square, give -n 1";

const ADVICE_FOR_OTHER_TEXT: &str = "Print each solution as a board, or as a list such as `1 3 0 2`. \
    If the program does that, try -n, --input-queen, --input-empty or --encoding";

/// A row of a board has at most two different letters: the queen and the empty square.
const MAX_LETTERS_OF_A_ROW: usize = 2;

const NO_PLACEMENT: &str = "no placement was found";

#[derive(Clone, Debug)]
pub struct Unread {
    pub verdict: Verdict,
    /// What is wrong, such as "no placement was found: the program printed nothing".
    pub finding: String,
    /// What the user can try.
    pub advice: Option<&'static str>,
    /// A cause that was verified.
    pub hint: Option<&'static str>,
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.finding)?;
        if let Some(advice) = self.advice {
            write!(f, ". {advice}")?;
        }
        if let Some(hint) = self.hint {
            write!(f, ". Hint: {hint}")?;
        }
        Ok(())
    }
}

impl Unread {
    pub fn of(summary: &Summary) -> Self {
        let Some(finding) = with_first_line(summary) else {
            return Self::of_empty_output(summary.source);
        };
        if has_only_a_total(summary) {
            let advice = Some(ADVICE_FOR_A_NUMBER);
            return Self { advice, ..Self::new(Verdict::CountOnly, finding) };
        }
        let mut unread = Self::new(Verdict::Unreadable, finding);
        // A saved file is meant to have solutions, but a program may simply have found none.
        let is_saved = matches!(summary.source, Source::File | Source::Pipe);
        if is_saved || may_have_placements(summary) {
            unread.advice = Some(ADVICE_FOR_OTHER_TEXT);
        }
        unread
    }

    /// For a text that could not be read to its end, such as binary data.
    pub fn of_error(error: &Error) -> Self {
        Self::new(Verdict::Unreadable, explain(error))
    }

    fn of_empty_output(source: Source) -> Self {
        // A stopped program may have printed something, and not flushed it.
        if source == Source::StoppedProgram {
            return Self::new(Verdict::NoOutput, NO_PLACEMENT.into());
        }
        Self::new(Verdict::NoOutput, format!("{NO_PLACEMENT}: the program printed nothing"))
    }

    fn new(verdict: Verdict, finding: String) -> Self {
        Self { verdict, finding, advice: None, hint: None }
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
    Some(Unread { hint: Some(hint), ..Unread::new(Verdict::Unreadable, with_first_line(summary)?) })
}

/// Whether the text has a line with enough numbers for a list, or enough rows for a board.
fn may_have_placements(summary: &Summary) -> bool {
    non_blank_lines(summary).any(has_numbers_for_a_list)
        || non_blank_lines(summary).filter(|line| may_be_a_row(line)).count() >= MIN_DRAWN_N
}

/// True for `queens at 1;3;0;2`, and false for `Enter n (4 to 10):`.
fn has_numbers_for_a_list(line: &str) -> bool {
    count_numbers(line) >= MIN_DRAWN_N
}

/// True for `Q x . x`, and false for `Good luck`.
fn may_be_a_row(line: &str) -> bool {
    let letters: BTreeSet<char> = line.chars().filter(|c| c.is_alphabetic()).collect();
    line.chars().count() >= MIN_DRAWN_N && letters.len() <= MAX_LETTERS_OF_A_ROW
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

/// Returns the finding for a text that has a line, with a quote of the first one.
fn with_first_line(summary: &Summary) -> Option<String> {
    let line = non_blank_lines(summary).next()?;
    Some(format!("{NO_PLACEMENT}; the first line is {}", quoted(line, QUOTE_LENGTH)))
}

fn non_blank_lines(summary: &Summary) -> impl Iterator<Item = &str> {
    summary.opening.lines().map(str::trim).filter(|line| !line.is_empty())
}
