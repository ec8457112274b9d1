//! Text in which no layout was found. It may still be the answer for n = 1, which has no separator
//! to be known by.

use anyhow::Result;

use super::block::LineCounter;
use super::found::{Form, Overrides, Placement, Quote, Remark, Sink, Summary};
use super::leftovers::{Leftover, leftovers};
use super::lines::after_label;
use super::mask::answer_of_puzzle;

/// So many answers are more likely the queens of a larger board that has each cell on its own line.
const TOO_MANY_ANSWERS: usize = 4;

const QUEEN_SYMBOLS: [&str; 5] = ["Q", "X", "*", "♛", "♕"];

/// What may stand around the one queen.
const FRAMING: &str = " \t,|[]()'\"";

/// An answer has at most this many fields, as `(0, 0)` has.
const MAX_FIELDS: usize = 2;

/// Returns the form of `line`, if it is a placement of one queen, such as `Q`, `[0]` or `a1`.
fn answer(line: &str, given: &Overrides) -> Option<Form> {
    let content = match answer_of_puzzle(line) {
        Some(span) => &line[span],
        None => after_label(line),
    };
    let is_bracketed = content.contains(['[', '(']);
    let fields = content.split(|c| FRAMING.contains(c)).filter(|field| !field.is_empty());
    let fields: Vec<&str> = fields.take(MAX_FIELDS + 1).collect();
    let is_queen = |field| {
        let is_symbol = QUEEN_SYMBOLS.contains(&field) || given.queen.as_deref() == Some(field);
        is_symbol && line.matches(field).count() == 1
    };
    match fields[..] {
        // A row may have its number before it.
        [queen] | ["0" | "1", queen] if is_queen(queen) => Some(Form::Board),
        ["a1" | "A1" | "Qa1"] => Some(Form::Chess),
        // A bare 0 or 1 is more likely a total.
        ["0" | "1"] if is_bracketed || given.n == Some(1) => Some(Form::Columns),
        ["0", "0"] | ["1", "1"] if given.n == Some(1) => Some(Form::Pairs),
        _ => None,
    }
}

/// Returns where the answer for n = 1 starts, and its form. A board is preferred to a list.
fn find_answer(text: &str, lines: &[Leftover], given: &Overrides) -> Option<(usize, Form)> {
    let mut answers = Vec::new();
    for line in lines {
        if let Some(form) = answer(&text[line.span.clone()], given) {
            answers.push((line.span.start, form));
        }
        if answers.len() == TOO_MANY_ANSWERS {
            return None;
        }
    }
    answers.iter().find(|(_, form)| *form == Form::Board).or(answers.first()).copied()
}

/// Hands on the answer for n = 1, if `text` has one, and every other line as a remark.
pub fn read(
    text: &str,
    given: &Overrides,
    summary: &mut Summary,
    sink: &mut dyn Sink,
) -> Result<()> {
    let lines = leftovers(text, &[]);
    let answer = find_answer(text, &lines, given);
    let mut line_counter = LineCounter::new();
    for Leftover { span, shape, .. } in lines {
        let line = line_counter.line_at(text, span.start);
        let content = &text[span.clone()];
        match answer {
            Some((start, form)) if start == span.start => {
                summary.reading.n = 1;
                if form == Form::Board {
                    summary.boards = 1;
                } else {
                    summary.lists = 1;
                }
                summary.first_of_size.insert(1, Quote { line, text: content.trim().into() });
                sink.placement(
                    &summary.reading,
                    &Placement { line, form, ..Placement::of_columns([0]) },
                )?;
            }
            _ => {
                summary.skipped.add(shape, content);
                sink.remark(Remark { line, text: content, shape });
            }
        }
    }
    Ok(())
}
