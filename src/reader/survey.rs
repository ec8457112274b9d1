//! Chooses how to read a file: proposes readings from a sample of it, tries
//! each, and keeps the one that explains the most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::assembler::Assembler;
use super::cells::{self, Spacing, Symbol};
use super::lists::{Form, HUGE, List, Look, Scanner, is_permutation};
use super::reading::{BoardStyle, ListStyle, Overrides, Reading};
use super::{LineNumber, Misshape, Placement, SAMPLE, at_line};

/// How many of the most common lengths and widths are tried.
const SIZES_TRIED: usize = 3;

/// A placement with a queen in every row and column is no accident, so it
/// outweighs this many others.
const CONVINCING: u64 = 50;

/// Symbols that settle a tie for the queen, the likeliest first.
const USUAL_QUEENS: [&str; 6] = ["Q", "q", "♛", "♕", "X", "1"];

struct SampleList {
    line: LineNumber,
    form: Form,
    numbers: Vec<i32>,
    look: Look,
}

struct SampleRow {
    line: LineNumber,
    cells: Vec<Symbol>,
    spacing: Spacing,
}

#[derive(Default)]
struct Sample {
    lists: Vec<SampleList>,
    rows: Vec<SampleRow>,
}

/// The best reading of `lines`, or `None` if they hold no placement.
pub fn choose(lines: &[(LineNumber, String)], overrides: &Overrides) -> Result<Option<Reading>> {
    let mut sample = Sample::of(lines)?;
    let boards = sample.best(sample.board_readings(overrides), overrides);
    if let Some((_, reading)) = &boards {
        // The rows of a 0/1 matrix are not lists as well.
        let mut assembler = Assembler::new(reading, |_: &Placement| Ok(()));
        let is_taken = |row: &&SampleRow| {
            assembler
                .row(row.line, &row.cells, row.spacing)
                .is_ok_and(|taken| taken)
        };
        let taken: BTreeSet<_> = sample
            .rows
            .iter()
            .filter(is_taken)
            .map(|row| row.line)
            .collect();
        sample.lists.retain(|list| !taken.contains(&list.line));
    }
    let lists = sample.best(sample.list_readings(overrides), overrides);
    let mut reading = match (boards, lists) {
        (Some((_, boards)), Some((_, lists))) if boards.n == lists.n && boards.n > 1 => Reading {
            boards: boards.boards,
            ..lists
        },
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
        sample.check_queen(style)?;
    }
    reading.n = overrides.n.unwrap_or(reading.n);
    Ok(Some(reading))
}

/// The distinct `items`, each with its count, the most frequent first.
fn ranked<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The sizes that cover the most, and the one asked for.
fn sizes(
    sizes: impl Iterator<Item = usize>,
    asked: impl IntoIterator<Item = usize>,
) -> BTreeSet<usize> {
    let mut counts = ranked(sizes);
    counts.sort_by_key(|&(size, count)| Reverse((size >= 4, size * count)));
    counts
        .into_iter()
        .take(SIZES_TRIED)
        .map(|(size, _)| size)
        .chain(asked)
        .collect()
}

fn usualness(symbol: Symbol) -> Option<Reverse<usize>> {
    USUAL_QUEENS
        .iter()
        .position(|usual| Symbol::new(usual) == symbol)
        .map(Reverse)
}

impl Sample {
    fn of(lines: &[(LineNumber, String)]) -> Result<Self> {
        let (mut sample, mut scanner) = (Self::default(), Scanner::new(None));
        // The last line can be far longer than the sample is meant to be.
        let (mut numbers_kept, mut cells_kept) = ([0; 6], 0);
        for &(line, ref text) in lines {
            let keep_list = &mut |List {
                                      form,
                                      numbers,
                                      look,
                                  }: List| {
                if numbers_kept[form as usize] < SAMPLE {
                    numbers_kept[form as usize] += numbers.len();
                    sample.lists.push(SampleList {
                        line,
                        form,
                        numbers: numbers.to_vec(),
                        look,
                    });
                }
                Ok(())
            };
            at_line(scanner.scan(text, keep_list), line)?;
            let _stopped_when_full = cells::scan(text, &mut |cells, spacing| {
                // A queen, two shades, blocked squares and two labels at most.
                if ranked(cells.iter().take(64)).len() <= 6 {
                    sample.rows.push(SampleRow {
                        line,
                        cells: cells.to_vec(),
                        spacing,
                    });
                }
                cells_kept += cells.len();
                if cells_kept < 2 * SAMPLE {
                    Ok(())
                } else {
                    bail!("the sample is full")
                }
            });
        }
        Ok(sample)
    }

    /// The reading with the highest score, the earliest on a tie. One of the
    /// size that was asked for beats all others.
    fn best(
        &self,
        readings: Vec<Reading>,
        overrides: &Overrides,
    ) -> Option<((bool, u64), Reading)> {
        let scored = readings.into_iter().map(|reading| {
            (
                (Some(reading.n) == overrides.n, self.score(&reading)),
                reading,
            )
        });
        // A lone symbol or number is no wrong answer to a larger problem.
        let fits = |((asked, score), reading): &((bool, u64), Reading)| {
            *score > 0 && (*asked || reading.n > 1 || overrides.n.is_none())
        };
        scored.filter(fits).rev().max_by_key(|(score, _)| *score)
    }

    /// How much of the sample `reading` explains.
    fn score(&self, reading: &Reading) -> u64 {
        let (n, mut score) = (reading.n, 0);
        let style = reading.lists.as_ref();
        // Years, totals and debug lines often happen to look like these forms.
        let needs_proof = style.is_some_and(|style| match style.form {
            Form::Packed => style.looks.iter().all(|look| look.words != 0),
            form => matches!(form, Form::Scattered | Form::PairLines),
        });
        let mut assembler = Assembler::new(reading, |placement: &Placement| {
            let queens = &placement.queens;
            let on_board = queens
                .iter()
                .filter(|q| (q.row.max(q.column) as usize) < n && q.row.min(q.column) >= 0)
                .count();
            let (rows, columns) = (
                queens.iter().map(|q| q.row),
                queens.iter().map(|q| q.column),
            );
            let is_full = placement.misshape.is_none()
                && on_board == n
                && queens.len() == n
                && is_permutation(rows);
            let is_ruler = queens.iter().all(|q| q.row == q.column);
            let explained = if is_full && n >= 4 && !is_ruler && is_permutation(columns) {
                CONVINCING * n as u64
            } else if needs_proof
                || matches!(
                    placement.misshape,
                    Some(Misshape::Height(1) | Misshape::Length(_))
                )
            {
                0
            } else if style.is_some() {
                // Words around a short list make it a date, a time or a debug line.
                let is_chatter = n < 4 && !is_full
                    || n == 2 && style.is_some_and(|s| s.looks.iter().all(|l| l.words != 0));
                let is_doubtful =
                    2 * on_board < n || style.is_some_and(|s| s.form == Form::Packed && !is_full);
                if is_chatter || is_doubtful {
                    0
                } else {
                    on_board as u64
                }
            } else {
                // Boards with no queen at all are a classic fault, and must be found too.
                (on_board.min(n)
                    + usize::from(is_full) * n
                    + usize::from(placement.misshape.is_none())) as u64
            };
            // Debug lines bring small boards and lists by the thousand.
            score += if n < 4 && score > 0 { 0 } else { explained };
            Ok(())
        });
        let lists = self.lists.iter().filter(|_| style.is_some());
        let fed = lists
            .map(|l| {
                (
                    l.line,
                    List {
                        form: l.form,
                        numbers: &l.numbers,
                        look: l.look,
                    },
                )
            })
            .try_for_each(|(line, list)| {
                if list.numbers.contains(&HUGE) {
                    Ok(())
                } else {
                    assembler.list(line, list)
                }
            })
            .and_then(|()| {
                self.rows
                    .iter()
                    .try_for_each(|row| assembler.row(row.line, &row.cells, row.spacing).map(drop))
            })
            .and_then(|()| assembler.finish());
        fed.map_or(0, |_| score)
    }

    fn list_readings(&self, overrides: &Overrides) -> Vec<Reading> {
        let mut readings = Vec::new();
        for form in self
            .lists
            .iter()
            .map(|list| list.form)
            .collect::<BTreeSet<_>>()
        {
            let of_form = self.lists.iter().filter(|list| list.form == form);
            if form == Form::PairLines {
                for (look, _) in ranked(of_form.clone().map(|list| list.look))
                    .into_iter()
                    .take(SIZES_TRIED)
                {
                    let lists: Vec<_> = of_form.clone().filter(|list| list.look == look).collect();
                    let n = ranked(lists.iter().map(|list| list.numbers[0])).len();
                    readings.push(list_reading(n, form, false, &lists, overrides));
                }
                continue;
            }
            for len in sizes(
                of_form
                    .clone()
                    .map(|list| list.numbers.len() / form.arity()),
                overrides.n.into_iter().chain([1]),
            ) {
                let lists: Vec<_> = of_form
                    .clone()
                    .filter(|list| list.numbers.len() == len * form.arity())
                    .collect();
                let counts_up = lists.windows(2).all(|w| w[1].numbers[0] > w[0].numbers[0]);
                let Some(first) = lists.first() else { continue };
                readings.push(list_reading(len, form, false, &lists, overrides));
                if form == Form::Columns
                    && len > 4
                    && counts_up
                    && (lists.len() > 1 || first.look.words != 0)
                {
                    readings.push(list_reading(len - 1, form, true, &lists, overrides));
                }
            }
        }
        readings
    }

    fn board_readings(&self, overrides: &Overrides) -> Vec<Reading> {
        let mut readings = Vec::new();
        let asked = overrides.n.into_iter().flat_map(|n| n..=n + 2);
        for width in sizes(
            self.rows.iter().map(|row| row.cells.len()),
            asked.chain([1, 2]),
        ) {
            for labels in [[0, 0], [1, 0], [0, 1], [1, 1]]
                .into_iter()
                .filter(|[l, r]| l + r < width)
            {
                let Some(style) = self.board_style(width, labels, overrides) else {
                    continue;
                };
                let cells = width - labels[0] - labels[1];
                // One size less finds rows that are one cell too wide.
                for n in [cells, cells - 1]
                    .into_iter()
                    .filter(|&n| n == cells || n >= 4)
                {
                    for pitch in [1, 2, 4, u64::MAX] {
                        let boards = Some(BoardStyle {
                            pitch,
                            ..style.clone()
                        });
                        let base = overrides.base.unwrap_or(0);
                        readings.push(Reading {
                            n,
                            base,
                            base_is_assumed: false,
                            boards,
                            lists: None,
                        });
                    }
                }
            }
        }
        readings
    }

    /// The cells between the labels of the rows of this width.
    fn inner_rows(
        &self,
        width: usize,
        labels: [usize; 2],
    ) -> impl Iterator<Item = (&SampleRow, &[Symbol])> + Clone {
        let rows = self.rows.iter().filter(move |row| row.cells.len() == width);
        rows.map(move |row| (row, &row.cells[labels[0]..width - labels[1]]))
    }

    fn board_style(
        &self,
        width: usize,
        labels: [usize; 2],
        overrides: &Overrides,
    ) -> Option<BoardStyle> {
        let rows = self.inner_rows(width, labels);
        let cells = width - labels[0] - labels[1];
        let singles = rows.clone().flat_map(|(_, inner)| {
            ranked(inner.iter())
                .into_iter()
                .filter(|&(_, count)| count == 1)
        });
        let candidates = ranked(
            singles
                .map(|(&symbol, _)| symbol)
                .filter(|&symbol| Some(symbol) != overrides.empty),
        );
        let likeliest = candidates
            .into_iter()
            .max_by_key(|&(symbol, rows)| (rows, usualness(symbol)));
        let filler = ranked(rows.clone().flat_map(|(_, inner)| inner))
            .first()
            .map(|&(&symbol, _)| symbol)?;
        let queen = match overrides.queen.or(likeliest.map(|(symbol, _)| symbol)) {
            Some(queen) => queen,
            // Boards whose queens were all taken off again before they were printed.
            None if cells >= 4
                && rows.clone().count() >= cells
                && b".O0".map(Symbol::ascii).contains(&filler) =>
            {
                Symbol::ascii(if filler.is_number() {
                    b'1'
                } else if filler == Symbol::ascii(b'O') {
                    b'X'
                } else {
                    b'Q'
                })
            }
            None => return None,
        };
        if cells < 4
            && overrides.queen.is_none()
            && usualness(queen).is_none()
            && rows.clone().count() < cells.max(2)
        {
            return None;
        }

        let with_queen: Vec<_> = rows
            .clone()
            .filter(|(_, inner)| inner.contains(&queen))
            .collect();
        let evidence = if with_queen.is_empty() {
            rows.collect()
        } else {
            with_queen
        };
        // A heading or a typing slip brings rare symbols; blocked squares may be rare too.
        let others = ranked(
            evidence
                .iter()
                .flat_map(|(_, inner)| inner.iter().copied())
                .filter(|&s| s != queen),
        );
        let common = others.iter().filter(|&&(s, count)| {
            4 * count >= others[0].1
                || s == Symbol::ascii(b'#')
                || b"O".map(Symbol::ascii).contains(&s)
                || ["·", "▪"].map(Symbol::new).contains(&s)
        });
        let mut empties: Vec<_> = common.map(|&(symbol, _)| symbol).collect();
        if let Some(empty) = overrides.empty {
            empties = vec![empty, Symbol::ascii(b'#')];
        }
        let is_cell = |symbol: &Symbol| *symbol == queen || empties.contains(symbol);
        // Lists of columns have more numbers than a board has symbols.
        let numbers = others.iter().filter(|(symbol, _)| symbol.is_number());
        let is_numeric = numbers.clone().count() > 1
            && 10 * numbers.skip(1).map(|&(_, count)| count).sum::<usize>() >= others[0].1;
        let is_label = |end: usize| {
            3 * evidence
                .iter()
                .filter(|(row, _)| !is_cell(&row.cells[end]))
                .count()
                >= evidence.len()
        };
        let labels_fit = (labels[0] == 0 || is_label(0)) && (labels[1] == 0 || is_label(width - 1));
        let spacing = ranked(evidence.iter().map(|(row, _)| row.spacing))[0].0;
        let is_sound =
            empties.len() <= 3 && labels_fit && !is_numeric && (cells > 1 || !queen.is_number());
        is_sound.then_some(BoardStyle {
            queen,
            empties,
            labels,
            spacing,
            pitch: 1,
        })
    }

    /// Refuses boards on which either of two symbols could be the queen.
    fn check_queen(&self, style: &BoardStyle) -> Result<()> {
        let count = |symbol| {
            self.rows
                .iter()
                .flat_map(|row| &row.cells)
                .filter(|&&cell| cell == symbol)
                .count()
        };
        match style.empties[..] {
            [other]
                if count(other) == count(style.queen)
                    && !matches!(usualness(style.queen), Some(Reverse(..4))) =>
            {
                bail!(
                    "either {} or {other} could be the queen; say which with --input-queen",
                    style.queen
                )
            }
            _ => Ok(()),
        }
    }
}

/// A 0 means base 0, an n means base 1, and the majority wins.
fn list_reading(
    n: usize,
    form: Form,
    numbered: bool,
    lists: &[&SampleList],
    overrides: &Overrides,
) -> Reading {
    let numbers = lists
        .iter()
        .flat_map(|list| &list.numbers[usize::from(numbered)..]);
    let [zeros, ns] =
        [0, n as i32].map(|telling| numbers.clone().filter(|&&number| number == telling).count());
    let base = overrides.base.unwrap_or(usize::from(ns > zeros));
    let is_proof = |list: &&&SampleList| {
        form != Form::Packed && form != Form::Scattered
            || is_permutation(list.numbers.iter().copied())
            || list.look.words == 0
    };
    let style = ListStyle {
        form,
        numbered,
        looks: lists
            .iter()
            .filter(is_proof)
            .map(|list| list.look)
            .collect(),
    };
    Reading {
        n,
        base,
        base_is_assumed: overrides.base.is_none() && zeros == ns,
        boards: None,
        lists: Some(style),
    }
}
