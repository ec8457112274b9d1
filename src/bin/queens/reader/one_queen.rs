//! Text in which no layout was found. It may still be the answer for n = 1, which has no joint to be known by.

use anyhow::Result;

use super::found::{Form, Overrides, Placement, Sink, Spot, Summary};
use super::rest::{Census, leftovers};
use super::{MANY, text};

/// The form of the one queen on `line`, if that is all that it holds.
fn answer(line: &str, given: &Overrides) -> Option<Form> {
    let body = text::body(line);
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

pub fn read(
    text: &str,
    given: &Overrides,
    summary: &mut Summary,
    sink: &mut dyn Sink,
) -> Result<()> {
    let lines = leftovers(text, &[]);
    let mut census = Census::default();
    lines.iter().for_each(|line| *census.entry(line.shape).or_default() += 1);
    // Many lone queens are the cells of a board with too many line ends.
    let answers = lines
        .iter()
        .filter_map(|line| Some((line.span.start, answer(&text[line.span.clone()], given)?)));
    let answers = Vec::from_iter(answers.take(4));
    let answer = answers
        .iter()
        .find(|(_, form)| *form == Form::Board)
        .or(answers.first())
        .filter(|_| answers.len() < 4);
    for line in &lines {
        match answer {
            Some(&(start, form)) if start == line.span.start => {
                summary.reading.n = 1;
                *if form == Form::Board { &mut summary.boards } else { &mut summary.lists } = 1;
                let line = 1 + text::line_ends(&text.as_bytes()[..start]);
                let queens = vec![Spot { row: 0, column: 0 }];
                sink.placement(
                    &summary.reading,
                    &Placement { line, form, n: 1, queens, ..Placement::default() },
                )?;
                continue;
            }
            _ if census[&line.shape] <= MANY => sink.remark(&text[line.span.clone()]),
            _ => {}
        }
        summary.skipped += 1;
    }
    Ok(())
}
