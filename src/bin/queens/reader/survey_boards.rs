//! Finds the boards in a sample: how their rows are cut, their size, and their symbols.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::board_style::{BoardStyle, Meaning, Queen};
use super::cells::{self, CUTTINGS, Cutting, is_gap};
use super::found::Overrides;
use super::survey_lists::most_frequent;
use super::symbols::Census;
use super::text::{Line, LineNumber};
use crate::text::{MAX_GRID, start};

/// So many rows above one another are a board, however wide it is.
const TALL: usize = 16;
/// The survey looks at no more of a line than this, and at no more rows of one width.
const LONGEST_LINE: usize = 1 << 21;
const ENOUGH: usize = 2000;

/// A row that may belong to a board.
struct Candidate<'a> {
    cells: Vec<&'a str>,
    line: Line<'a>,
    /// Its line's place among those that are no frames.
    place: usize,
}

/// Whether one symbol fills much of a row. It looks only at the start, so that it is quick.
fn is_repetitive(cells: &[&str]) -> bool {
    let cells = &cells[..cells.len().min(24)];
    let count = |symbol| cells.iter().filter(|&cell| cell == symbol).count();
    cells.len() < 4
        || cells.iter().take(8).map(count).any(|count| count >= 2 && 3 * count + 2 >= cells.len())
}

pub fn survey(
    lines: &[Line],
    overrides: &Overrides,
    smallest: usize,
) -> Result<Option<BoardStyle>> {
    let lines: Vec<_> = (lines.iter())
        .map(|&line| Line { text: start(line.text, LONGEST_LINE), ..line })
        .filter(|line| !line.text.chars().all(is_gap) && !cells::is_frame(line.text))
        .collect();
    let best = |cuttings: &[Cutting]| {
        let styles = cuttings
            .iter()
            .flat_map(|&cutting| styles(&lines, cutting, overrides))
            .filter(|style| style.n >= smallest);
        styles
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .max_by_key(|style| (Some(style.n) == overrides.n, style.sound_rows))
    };
    let mut style = best(&CUTTINGS);
    // Going by places alone sees less, so it must do much better.
    if let Some(aligned) = best(aligned(&lines).as_slice()) {
        style = style.filter(|cut| 3 * cut.sound_rows >= 2 * aligned.sound_rows).or(Some(aligned));
    }
    if let Some(style) = &style {
        ensure!(
            style.n <= MAX_GRID,
            "its rows have {} cells, and boards are read up to {MAX_GRID}; print a list of columns",
            style.n
        );
        let is_clear = style.n > 2 || style.queen != Queen::Absent;
        ensure!(
            is_clear,
            "either symbol of its boards could be the queen; say which with --input-queen"
        );
    }
    Ok(style)
}

/// The cutting by the one character that stands at evenly spaced places.
fn aligned(lines: &[Line]) -> Option<Cutting> {
    let mut places = BTreeMap::<char, Vec<usize>>::new();
    for line in lines.iter().take(10 * ENOUGH) {
        let mut symbols: Vec<(char, usize, bool)> = Vec::new();
        for (place, c) in
            line.text.chars().enumerate().filter(|&(_, c)| !is_gap(c) && !c.is_ascii_digit())
        {
            let is_full = symbols.len() > 4;
            match symbols.iter_mut().find(|(symbol, ..)| *symbol == c) {
                Some((_, first, is_together)) => {
                    *is_together &=
                        place < *first + 3 && line.text.chars().nth(place - 1) == Some(c)
                }
                None if is_full => break,
                None => symbols.push((c, place, true)),
            }
        }
        for &(symbol, place, _) in
            symbols.iter().filter(|&&(.., is_together)| is_together && symbols.len() <= 4)
        {
            places.entry(symbol).or_default().push(place);
        }
    }
    let evenly = |(queen, mut places): (char, Vec<usize>)| {
        let count = places.len();
        places.sort_unstable();
        let is_spread = places.chunk_by(|a, b| a == b).all(|same| 2 * same.len() <= count);
        places.dedup();
        let stride = most_frequent(places.windows(2).map(|pair| pair[1] - pair[0]))?;
        let width = (places.last()? - places[0]) / stride + 1;
        (is_spread && places.len() >= 3)
            .then_some((count, Cutting::Aligned { queen, origin: places[0], stride, width }))
    };
    places
        .into_iter()
        .filter_map(evenly)
        .max_by_key(|&(count, _)| count)
        .map(|(_, cutting)| cutting)
}

/// A style for each width at which `cutting` finds boards.
fn styles(lines: &[Line], cutting: Cutting, overrides: &Overrides) -> Vec<BoardStyle> {
    // For each width: how many rows have it, and those that are repetitive.
    let mut widths = BTreeMap::<usize, (usize, Vec<Candidate>)>::new();
    let mut scratch = Vec::new();
    for (place, &line) in lines.iter().enumerate() {
        cutting.rows(line.text, &mut scratch, |cells, _| {
            let (all, rows) = widths.entry(cells.len()).or_default();
            if cells.len() > 1 && rows.len() < ENOUGH {
                *all += 1;
                rows.extend(is_repetitive(cells).then(|| Candidate {
                    cells: cells.to_vec(),
                    line,
                    place,
                }));
            }
        });
    }
    let widths = widths.values().filter(|(_, rows)| !rows.is_empty());
    widths.filter_map(|(all, rows)| style(rows, *all, cutting, overrides)).collect()
}

/// Whether the cells at `column` are labels that count up or down, a word, or the outside of a frame.
fn is_margin(rows: &[Candidate], column: usize, is_outermost: bool) -> bool {
    let cell = |row: &Candidate| match row.cells[column]
        .trim_end_matches(['.', '>'])
        .rsplit(' ')
        .next()
        .unwrap_or_default()
    {
        letter if letter.len() == 1 && letter.as_bytes()[0].is_ascii_alphabetic() => {
            Some(i64::from(letter.as_bytes()[0]))
        }
        text => text.parse::<i32>().ok().map(i64::from),
    };
    let steps = |step| {
        rows.windows(2)
            .filter(|pair| cell(&pair[0]).is_some_and(|first| cell(&pair[1]) == Some(first + step)))
            .count()
    };
    let first = rows[0].cells[column];
    let opposite = rows[0].cells.len() - 1 - column;
    let is_constant = |column: usize| rows.iter().all(|row| row.cells[column] == first);
    let is_inside = rows.iter().any(|row| row.cells[2.min(row.cells.len() / 2)..][..1] == [first]);
    let is_frame = match first.chars().count() {
        0 => is_outermost,
        1 => is_constant(opposite) && !is_inside,
        _ => !is_inside,
    };
    rows.len() > 2 && 2 * steps(1).max(steps(-1)) > rows.len()
        || rows.len() > 1 && is_constant(column) && is_frame
}

/// The heights of the stacks that `rows` form. A stack may have one line in it that is no such row.
fn heights(rows: &[Candidate], pitch: LineNumber) -> Vec<usize> {
    let mut heights = vec![1];
    let mut has_hole = false;
    for pair in rows.windows(2) {
        let (places, lines) =
            (pair[1].place - pair[0].place, pair[1].line.number.saturating_sub(pair[0].line.last));
        if places <= 1 && lines <= pitch
            || places == 2 && lines <= 2 * pitch && !std::mem::replace(&mut has_hole, true)
        {
            *heights.last_mut().expect("it starts with one") += 1;
        } else {
            heights.push(1);
            has_hole = false;
        }
    }
    heights
}

/// The style of `rows`, if they are boards. They are the repetitive ones of `all` with their width.
fn style(
    rows: &[Candidate],
    all: usize,
    cutting: Cutting,
    overrides: &Overrides,
) -> Option<BoardStyle> {
    let full = rows[0].cells.len();
    let margin = |from_right: bool| {
        let column = |depth| if from_right { full - 1 - depth } else { depth };
        let is_deeper =
            |&depth: &usize| full > depth + 3 && is_margin(rows, column(depth), depth == 0);
        (0..2).take_while(is_deeper).count()
    };
    let margins = [false, true].map(margin);
    let width = Some(full - margins[0] - margins[1]).filter(|&width| width >= 2)?;
    let inner = rows.iter().map(|row| &row.cells[margins[0]..][..width]);
    let census = Census::of(inner.collect());
    let queen = census.queen(overrides);
    let distance = |pair: &[Candidate]| pair[1].line.number.saturating_sub(pair[0].line.last);
    let mut style = BoardStyle {
        cutting,
        n: census.rows[0].len(),
        width,
        margins,
        pitch: most_frequent(rows.windows(2).map(distance)).map_or(1, |lines| lines.clamp(1, 3)),
        empties: census.empties(&queen, overrides),
        queen,
        rows: census.rows.len(),
        sound_rows: 0,
    };
    style.sound_rows = census.rows_with_one(|cell| style.meaning(cell) == Meaning::Queen);
    let queen_of =
        |row: &&[&str]| row.iter().position(|cell| style.meaning(cell) == Meaning::Queen);
    let places: BTreeSet<_> = census.rows.iter().filter_map(queen_of).collect();

    let heights = heights(rows, style.pitch);
    let tall = match width {
        ..4 => width,
        _ if census.has_digits() => width - 1,
        _ => width - 1 - width / 5,
    };
    let stacked: usize = heights.iter().filter(|&&height| height >= tall.min(TALL)).sum();
    let is_square = style.n < width || 2 * stacked >= rows.len();
    let is_known =
        5 * census.count(|symbol| style.meaning(symbol) == Meaning::Unknown) <= rows.len() * width;
    // Lists of columns with many repeats look like rows too.
    let marks = census.count(|symbol| symbol != census.usual());
    let are_lists = census.has_digits()
        && (style.queen == Queen::Absent || 3 * rows.len() < 2 * all || 2 * marks > 3 * style.rows);
    if !is_square || !is_known || are_lists || is_prose(&style, rows, places.len()) {
        return None;
    }
    // Rows with a cell too many stand in stacks of one fewer, and no queen is on that cell.
    let has_spare_edge = !places.contains(&0) || !places.contains(&(width - 1));
    let is_one_short =
        |height: &usize| height.is_multiple_of(width - 1) && !height.is_multiple_of(width);
    style.n -= usize::from(
        style.n == width && width > 4 && has_spare_edge && heights.iter().all(is_one_short),
    );
    Some(style)
}

/// Whether `rows` are only words that are repeated down the page. The queen has so many `places`.
fn is_prose(style: &BoardStyle, rows: &[Candidate], places: usize) -> bool {
    let has_letters = style.empties.iter().any(|empty| empty.contains(char::is_alphanumeric));
    let is_varied = match style.width {
        2 => style.empties.len() == 2 && rows[0].cells != rows[rows.len() - 1].cells,
        _ => places >= 3,
    };
    let has_odd_symbol = match (&style.queen, style.cutting) {
        (Queen::Symbol(symbol), Cutting::Aligned { queen, .. }) => !symbol.starts_with(queen),
        // Two real symbols, taken for one, have the empty square's in them twice over.
        (Queen::Symbol(symbol), Cutting::Doubled) => {
            let empty = style.empties.first().map_or("", String::as_str);
            let last = empty.chars().last().unwrap_or_default();
            symbol.ends_with(last)
                || empty.matches(last).count() > 1
                || symbol.chars().chain(empty.chars()).count() < 3
        }
        (_, Cutting::Doubled) => true,
        (Queen::Symbol(symbol), _) => symbol.contains(' '),
        _ => style.empties.iter().any(|empty| empty.contains(' ')),
    };
    // Prose has other words on the same lines.
    let tried = rows.iter().step_by(rows.len().div_ceil(8));
    let is_row = |row: &&Candidate| {
        style
            .words_beside_rows(row.line.text, true)
            .is_some_and(|words| words == 0 || style.width >= 4)
    };
    has_letters && style.empties.len() > 1 && !is_varied
        || has_odd_symbol
        || 2 * tried.clone().filter(is_row).count() < tried.len()
}
