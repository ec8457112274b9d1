//! Text in which no layout was found. It may still be the answer for n = 1, which has no separator to be known by.

use anyhow::Result;

use super::found::{Form, Overrides, Placement, Quote, Remark, Sink, Summary};
use super::leftovers::{Leftover, leftovers};
use super::lines::{body, line_ends};

/// So many lone queens are the cells of a board with too many line ends.
const TOO_MANY_ANSWERS: usize = 4;

/// The form of the one queen on `line`, if that is all that it holds.
fn answer(line: &str, given: &Overrides) -> Option<Form> {
    let body = body(line);
    let is_bracketed = body.contains(['[', '(']);
    let words = Vec::from_iter(
        body.split(|c: char| " \t,|[]()'\"".contains(c)).filter(|word| !word.is_empty()).take(3),
    );
    let is_queen = |word| {
        (["Q", "X", "*", "♛", "♕"].contains(&word) || given.queen.as_deref() == Some(word))
            && line.matches(word).count() == 1
    };
    match words[..] {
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

pub fn read(
    text: &str,
    given: &Overrides,
    summary: &mut Summary,
    sink: &mut dyn Sink,
) -> Result<()> {
    let lines = leftovers(text, &[]);
    let answer = find_answer(text, &lines, given);
    let mut line = 1;
    let mut counted_bytes = 0;
    for Leftover { span, shape, .. } in lines {
        line += line_ends(&text.as_bytes()[counted_bytes..span.start]);
        counted_bytes = span.start;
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
