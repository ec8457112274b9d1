//! Proposes ways to read a sample as boards.

use anyhow::{Result, bail};

use super::cells::Symbol;
use super::reading::{BoardStyle, Overrides, Reading};
use super::sample::{Sample, SampleRow, likely_sizes, ranked};

/// Symbols that mean a queen wherever they are used.
const SURE_QUEENS: [&str; 4] = ["Q", "q", "♛", "♕"];

/// Symbols that settle a tie, each with the empty square that usually goes with it.
const USUAL_PAIRS: [[&str; 2]; 3] = [["Q", "."], ["X", "O"], ["1", "0"]];

/// What `queens` prints on blocked and free squares. Either kind can be rare.
const OWN_EMPTIES: [&str; 4] = ["#", "O", "·", "▪"];

fn is_among(symbol: Symbol, texts: &[&str]) -> bool {
    texts.iter().any(|text| Symbol::new(text) == symbol)
}

fn is_usual_queen(symbol: Symbol) -> bool {
    is_among(symbol, &SURE_QUEENS) || is_among(symbol, &USUAL_PAIRS.map(|[queen, _]| queen))
}

pub fn readings(sample: &Sample, overrides: &Overrides) -> Vec<Reading> {
    let mut readings = Vec::new();
    let asked = overrides.n.into_iter().flat_map(|n| n..=n + 2);
    for width in likely_sizes(
        sample.rows.iter().map(|row| row.cells.len()),
        asked.chain([1, 2]),
    ) {
        let rows: Vec<_> = sample
            .rows
            .iter()
            .filter(|row| row.cells.len() == width)
            .collect();
        for labels in [[0, 0], [1, 0], [0, 1], [1, 1]]
            .into_iter()
            .filter(|[left, right]| left + right < width)
        {
            let Some(style) = (Rows {
                rows: &rows,
                width,
                labels,
            })
            .style(overrides) else {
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
                    readings.push(Reading {
                        n,
                        base: overrides.base.unwrap_or(0),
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

/// The rows of one width, with so many cells at each end taken for labels.
struct Rows<'a> {
    rows: &'a [&'a SampleRow],
    width: usize,
    labels: [usize; 2],
}

impl Rows<'_> {
    fn inner<'a>(&self, row: &'a SampleRow) -> &'a [Symbol] {
        &row.cells[self.labels[0]..self.width - self.labels[1]]
    }

    /// The symbol that stands alone in the most rows.
    fn queen(&self, overrides: &Overrides) -> Option<Symbol> {
        let in_rows = || {
            self.rows
                .iter()
                .flat_map(|row| ranked(self.inner(row).iter().copied()))
        };
        let present = ranked(
            in_rows()
                .map(|(symbol, _)| symbol)
                .filter(|&symbol| Some(symbol) != overrides.empty),
        );
        let sure = present
            .iter()
            .find(|&&(symbol, rows)| is_among(symbol, &SURE_QUEENS) && 3 * rows >= self.rows.len());
        let alone = ranked(
            in_rows()
                .filter(|&(symbol, count)| count == 1 && Some(symbol) != overrides.empty)
                .map(|(symbol, _)| symbol),
        );
        let loneliest = alone
            .iter()
            .max_by_key(|&&(symbol, rows)| (rows, is_usual_queen(symbol)));
        // Failing that, the queens were never put on, or never taken off again.
        let by_custom = || {
            let commonest = present.first()?.0;
            USUAL_PAIRS
                .iter()
                .find(|[_, empty]| Symbol::new(empty) == commonest)
                .map(|[queen, _]| Symbol::new(queen))
        };
        overrides
            .queen
            .or(sure.or(loneliest).map(|&(symbol, _)| symbol))
            .or_else(by_custom)
    }

    fn style(&self, overrides: &Overrides) -> Option<BoardStyle> {
        let (queen, cells) = (self.queen(overrides)?, self.inner(self.rows.first()?).len());
        let has_queen = |row: &&SampleRow| {
            self.inner(row).contains(&queen)
                && (cells == 1 || self.inner(row).iter().any(|&cell| cell != queen))
        };
        let mut evidence: Vec<_> = self.rows.iter().copied().filter(has_queen).collect();
        if evidence.is_empty() && cells >= 4 {
            evidence = self.rows.to_vec();
        }
        let spacing = ranked(evidence.iter().map(|row| row.spacing)).first()?.0;

        // A heading or a slip brings symbols too, but rare ones.
        let others = ranked(
            evidence
                .iter()
                .flat_map(|row| self.inner(row))
                .copied()
                .filter(|&symbol| symbol != queen),
        );
        let is_empty = |&&(symbol, count): &&(Symbol, usize)| {
            2 * count > others[0].1 || is_among(symbol, &OWN_EMPTIES)
        };
        let empties = match overrides.empty {
            Some(empty) => vec![empty, Symbol::ascii(b'#')],
            None => others
                .iter()
                .filter(is_empty)
                .map(|&(symbol, _)| symbol)
                .collect(),
        };
        let is_cell = |symbol: &Symbol| *symbol == queen || empties.contains(symbol);

        // Lists and words have more letters and digits than a board has symbols.
        let is_plain = empties.len() <= 3
            && empties
                .iter()
                .filter(|symbol| symbol.is_alphanumeric())
                .count()
                <= 1;
        let is_plain = is_plain
            && empties.iter().all(|&symbol| {
                !symbol.is_number()
                    || symbol == Symbol::ascii(b'0')
                    || Some(symbol) == overrides.empty
                    || cells >= 4
            });
        let explains = 2 * evidence
            .iter()
            .filter(|row| self.inner(row).iter().all(is_cell))
            .count()
            > evidence.len();
        let is_label = |end: usize| {
            let ends = || evidence.iter().map(|row| row.cells[end]);
            3 * ends().filter(|end| !is_cell(end)).count() >= evidence.len()
                && (cells >= 4 || ends().all(Symbol::is_number))
        };
        let has_labels = (self.labels[0] == 0 || is_label(0))
            && (self.labels[1] == 0 || is_label(self.width - 1));
        let is_too_little = cells == 1
            && overrides.queen.is_none()
            && (queen.is_number() || !is_usual_queen(queen));
        (is_plain && explains && has_labels && !is_too_little).then_some(BoardStyle {
            queen,
            empties,
            labels: self.labels,
            spacing,
            pitch: 1,
        })
    }
}

/// Refuses boards on which either of two symbols could be the queen.
pub fn check_queen(sample: &Sample, style: &BoardStyle) -> Result<()> {
    let count = |symbol| {
        sample
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .filter(|&&cell| cell == symbol)
            .count()
    };
    match style.empties[..] {
        [other] if count(other) == count(style.queen) && !is_among(style.queen, &SURE_QUEENS) => {
            bail!(
                "either {} or {other} could be the queen; say which with --input-queen",
                style.queen
            )
        }
        _ => Ok(()),
    }
}
