//! Chooses how to read a file: tries each proposed reading on a sample of it,
//! and keeps the one that explains the most.

use std::collections::BTreeSet;

use anyhow::Result;

use super::assembler::Assembler;
use super::lists::{Form, List, is_permutation};
use super::reading::{Overrides, Reading};
use super::sample::Sample;
use super::{LineNumber, Misshape, Placement, guess_boards, guess_lists};

/// A placement with a queen in every row and column is no accident, so it
/// outweighs this many others.
const CONVINCING: usize = 50;

/// How good a reading is. The fields are in order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    is_size_asked_for: bool,
    /// Any debug line can pass for a placement of up to three queens.
    is_large: bool,
    explained: usize,
}

/// The best reading of `lines`, or `None` if they hold no placement.
pub fn choose(lines: &[(LineNumber, String)], overrides: &Overrides) -> Result<Option<Reading>> {
    let mut sample = Sample::of(lines)?;
    let boards = best(
        &sample,
        guess_boards::readings(&sample, overrides),
        overrides,
    );
    if let Some((Score { is_large: true, .. }, reading)) = &boards {
        // The rows of a 0/1 matrix are not lists as well.
        let mut assembler = Assembler::new(reading, |_: &Placement| Ok(()));
        let rows = sample.rows.iter().filter(|row| {
            assembler
                .row(row.line, &row.cells, row.spacing)
                .is_ok_and(|taken| taken)
        });
        let taken: BTreeSet<_> = rows.map(|row| row.line).collect();
        sample.lists.retain(|list| !taken.contains(&list.line));
    }
    let lists = best(
        &sample,
        guess_lists::readings(&sample, overrides),
        overrides,
    );
    let mut reading = match (boards, lists) {
        (Some((score, boards)), Some((_, lists))) if boards.n == lists.n && score.is_large => {
            Reading {
                boards: boards.boards,
                ..lists
            }
        }
        (boards, lists) => match lists
            .into_iter()
            .chain(boards)
            .max_by_key(|(score, _)| *score)
        {
            Some((_, reading)) => reading,
            None => return Ok(None),
        },
    };
    if let (Some(style), None) = (&reading.boards, overrides.queen.or(overrides.empty)) {
        guess_boards::check_queen(&sample, style)?;
    }
    reading.n = overrides.n.unwrap_or(reading.n);
    Ok(Some(reading))
}

/// The reading with the highest score, and the earliest on a tie.
fn best(
    sample: &Sample,
    readings: Vec<Reading>,
    overrides: &Overrides,
) -> Option<(Score, Reading)> {
    // A lone symbol or number is no wrong answer to a larger problem.
    let readings = readings
        .into_iter()
        .filter(|reading| reading.n > 1 || overrides.n.is_none_or(|n| n == 1));
    let scored = readings.filter_map(|reading| {
        let explained = explained(sample, &reading)
            .ok()
            .filter(|&explained| explained > 0)?;
        Some((
            Score {
                is_size_asked_for: Some(reading.n) == overrides.n,
                is_large: reading.n >= 4,
                explained,
            },
            reading,
        ))
    });
    scored.rev().max_by_key(|(score, _)| *score)
}

fn explained(sample: &Sample, reading: &Reading) -> Result<usize> {
    let mut total = 0;
    let mut assembler = Assembler::new(reading, |placement: &Placement| {
        let worth = worth(reading, placement);
        total = if reading.n < 4 {
            worth.max(total)
        } else {
            worth + total
        };
        Ok(())
    });
    for list in &sample.lists {
        assembler.list(
            list.line,
            List {
                form: list.form,
                numbers: &list.numbers,
                look: list.look,
            },
        )?;
    }
    for row in &sample.rows {
        assembler.row(row.line, &row.cells, row.spacing)?;
    }
    assembler.finish()?;
    Ok(total)
}

/// How strongly one placement speaks for the reading that found it.
fn worth(reading: &Reading, placement: &Placement) -> usize {
    let (n, queens) = (reading.n, &placement.queens);
    let on_board = queens
        .iter()
        .filter(|q| q.row.min(q.column) >= 0 && (q.row.max(q.column) as usize) < n)
        .count();
    let one_a_row = queens.len() == n && is_permutation(queens.iter().map(|q| q.row));
    let is_ruler = n > 1 && queens.iter().all(|q| q.row == q.column);
    let is_convincing = one_a_row && !is_ruler && is_permutation(queens.iter().map(|q| q.column));
    match (&reading.lists, placement.misshape) {
        (_, None) if is_convincing && on_board == n && !matches!(n, 2 | 3) => CONVINCING * n,
        (None, Some(Misshape::Width { .. })) if is_convincing => CONVINCING * n - 1,
        // Boards with no queen at all are a classic fault, and must be found too.
        (None, None) => on_board.min(n) + usize::from(one_a_row) * n + 1,
        // The sample may end within the first board of a large n.
        (None, Some(Misshape::Height(rows))) if rows >= 3 && (2 * rows > n || rows > 100) => {
            on_board.min(rows)
        }
        (_, Some(_)) => 0,
        (Some(style), None) => {
            let is_plain = style
                .looks
                .iter()
                .any(|look| look.words == 0 && b" ,;".contains(&look.punctuation[1]));
            match style.form {
                // Years, totals and debug lines often happen to look like these forms.
                Form::Scattered | Form::PairLines => 0,
                Form::Packed => usize::from(is_plain && on_board == n) * n,
                _ if is_plain && n > 1 => on_board.max(1),
                // A header such as c1,c2,c3,c4 has one letter throughout.
                Form::Chess if n >= 4 && queens.iter().any(|q| q.column != queens[0].column) => {
                    on_board
                }
                Form::Pairs | Form::Columns
                    if n >= 4 && 2 * on_board > n || n == 3 && on_board == n =>
                {
                    on_board
                }
                _ => 0,
            }
        }
    }
}
