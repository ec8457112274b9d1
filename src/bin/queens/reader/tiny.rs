//! The last resort: answers for n = 1 and 2, which have no repeated gap to be known by.

use anyhow::Result;

use super::board_style::GLYPHS;
use super::cells::{is_number, words};
use super::found::{Form, Outlet, Overrides, Placement, Reading, Sink, Spot, Summary};
use super::runs;
use super::text::{Line, lines};
use crate::text::start;

/// A line's form and columns, in the file's own numbering.
fn answer(line: &str, overrides: &Overrides) -> Option<(Form, Vec<i32>)> {
    let list = line.rsplit([':', '=']).next()?.trim();
    let cells: Vec<_> = words(list).map(|(_, word)| word).take(4).collect();
    let is_queen = |cell: &str| {
        GLYPHS.contains(&cell) || cell == "X" || overrides.queen.as_deref() == Some(cell)
    };
    let numbers: Vec<_> = runs::numbers(list).map(|number| number.value).take(3).collect();
    let is_bracketed =
        list.starts_with(['[', '(', '{']) && list.trim_end_matches(',').ends_with([']', ')', '}']);
    let has_only_numbers = cells.iter().all(|cell| is_number(cell));
    match (&cells[..], &numbers[..]) {
        ([cell], _) if is_queen(cell) => Some((Form::Board, vec![0])),
        ([label, cell], _) if is_number(label) && is_queen(cell) && list.contains('|') => {
            Some((Form::Board, vec![0]))
        }
        (["a1" | "A1" | "Qa1"], _) => Some((Form::Chess, vec![0])),
        ([_], [0 | 1])
            if has_only_numbers
                && (is_bracketed || overrides.n == Some(1) && list == line.trim()) =>
        {
            Some((Form::Columns, numbers))
        }
        ([_, _], [0, 0] | [1, 1]) if overrides.n == Some(1) && is_bracketed => {
            Some((Form::Pairs, vec![numbers[0]]))
        }
        ([_, _], [0..=2, 0..=2])
            if has_only_numbers
                && (is_bracketed || overrides.n == Some(2))
                && overrides.n.is_some() =>
        {
            Some((Form::Columns, numbers))
        }
        _ => None,
    }
}

pub fn read(text: &str, overrides: &Overrides, sink: &mut dyn Sink) -> Result<Summary> {
    let is_answer = |line: &Line| answer(line.text, overrides).is_some();
    let first = lines(text, 1).find_map(|line| answer(line.text, overrides));
    // Many lone queens are the cells of a board with too many line ends.
    let first = first
        .filter(|(form, _)| *form != Form::Board || lines(text, 1).filter(is_answer).count() <= 2);
    let n = first.as_ref().map_or(0, |(_, columns)| columns.len());
    let base = overrides
        .base
        .unwrap_or(first.as_ref().is_some_and(|(_, columns)| !columns.contains(&0)).into());
    let lists = first.as_ref().map(|&(form, _)| form).filter(|&form| form != Form::Board);
    let out = &mut Outlet::new(sink, Reading { n, base, lists, ..Reading::default() });
    for line in lines(text, 1).filter(|line| !line.text.trim().is_empty()) {
        // Under a ruler such as `0`, only the board is the answer. After a list, `1` is the total.
        let is_total = out.placements > 0 && is_number(line.text.trim());
        if let Some((form, columns)) = answer(line.text, overrides).filter(|_| n > 0 && !is_total) {
            let base = if matches!(form, Form::Board | Form::Chess) { 0 } else { base as i32 };
            let queens = (0..)
                .zip(&columns)
                .map(|(row, column)| Spot { row, column: column - base })
                .collect();
            out.send(&mut Placement {
                line: line.number,
                form,
                n: columns.len(),
                queens,
                ..Placement::default()
            })?;
        } else {
            out.sink.noise(line.number, line.text);
            out.summary.skipped += 1;
        }
    }
    out.summary.opening = start(text, 1 << 20).into();
    out.finish()
}
