//! Reads a puzzle: a square grid of queens, free squares and blocked squares.

use anyhow::{Context, Result, bail, ensure};
use queens::Square;

use super::cells::{self, CUTTINGS, Cutting, is_number};
use super::survey_lists::most_frequent;
use super::text::{Line, LineNumber, Text, tidy};
use crate::text::{MAX_GRID, counted, harmless};

/// The most lines that are not the grid's own.
const MAX_OTHER_LINES: usize = 1000;

#[derive(Default)]
pub struct Grid {
    pub n: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// With its letter, where the legend has two.
    Queen(u8),
    Free,
    Blocked,
    Blank,
    Unknown,
}

/// The symbols for a queen, a free square and a blocked one.
#[derive(Clone)]
pub struct Legend(Vec<(String, Meaning)>);

impl Default for Legend {
    fn default() -> Self {
        use Meaning::{Blocked, Free, Queen};
        Self::in_either_case(&[
            (".", Free),
            ("O", Free),
            ("#", Blocked),
            ("*", Blocked),
            ("Q", Queen(b'Q')),
            ("X", Queen(b'X')),
        ])
    }
}

impl Legend {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let symbols: Vec<_> = text.split(',').map(tidy).collect();
        match symbols.iter().map(|symbol| symbol.trim_matches(cells::is_gap)).collect::<Vec<_>>()[..]
        {
            [queen, free, blocked]
                if queen != free
                    && free != blocked
                    && blocked != queen
                    && ![queen, blocked].contains(&"") =>
            {
                Ok(Self::in_either_case(&[
                    (queen, Meaning::Queen(0)),
                    (free, Meaning::Free),
                    (blocked, Meaning::Blocked),
                ]))
            }
            _ => Err("give three different symbols, such as Q,.,X"),
        }
    }

    /// The symbols as given come first, so letter case matters only if it alone tells two apart.
    fn in_either_case(symbols: &[(&str, Meaning)]) -> Self {
        let cases = [str::to_string, str::to_lowercase, str::to_uppercase];
        Self(
            cases
                .iter()
                .flat_map(|case| symbols.iter().map(|&(symbol, meaning)| (case(symbol), meaning)))
                .collect(),
        )
    }

    #[inline]
    fn meaning(&self, cell: &str) -> Meaning {
        let found = self.0.iter().find(|(symbol, _)| cells::same(symbol, cell));
        if cell.is_empty() {
            Meaning::Blank
        } else {
            found.map_or(Meaning::Unknown, |&(_, meaning)| meaning)
        }
    }

    /// The rows of `line` under the cutting that knows the most of it.
    fn rows(&self, line: Line) -> Vec<Row> {
        let words = cells::words(line.text)
            .filter(|(_, word)| !is_number(word) || self.meaning(word) != Meaning::Unknown)
            .count();
        let mut best: Vec<Row> = Vec::new();
        let known = |rows: &[Row]| {
            rows.iter()
                .filter(|row| row.is_likely())
                .map(|row| row.cells.len() - row.count(Meaning::Unknown))
                .max()
        };
        for cutting in CUTTINGS.into_iter().filter(|&cutting| cutting != Cutting::Doubled) {
            let mut rows = Vec::new();
            cutting.rows(line.text, &mut Vec::new(), |mut cells, taken| {
                let is_outside = |cell: &&str| match cutting {
                    Cutting::Fields(']') => cell.is_empty(),
                    Cutting::Fields('|') => cell.is_empty() && line.text.trim_end().ends_with('|'),
                    _ => false,
                };
                let is_label =
                    |cell: &&str| is_number(cell) && self.meaning(cell) == Meaning::Unknown;
                cells =
                    &cells[usize::from(cutting == Cutting::Fields('|') && is_outside(&cells[0]))..];
                cells = &cells[..cells.len() - usize::from(cells.last().is_some_and(is_outside))];
                if cells.len() > 1 && is_label(&cells[0]) {
                    cells =
                        &cells[1..cells.len() - usize::from(cells.last().is_some_and(is_label))];
                }
                let meanings: Vec<_> = cells.iter().map(|cell| self.meaning(cell)).collect();
                let stranger = meanings
                    .iter()
                    .position(|&meaning| meaning == Meaning::Unknown)
                    .map(|at| harmless(cells[at]));
                rows.push(Row {
                    line: line.number,
                    cells: meanings,
                    stranger,
                    is_alone: taken >= words,
                });
            });
            if known(&rows) > known(&best) || best.is_empty() {
                best = rows;
            }
        }
        best
    }
}

struct Row {
    line: LineNumber,
    cells: Vec<Meaning>,
    /// The first symbol that the legend lacks.
    stranger: Option<String>,
    is_alone: bool,
}

impl Row {
    fn count(&self, meaning: Meaning) -> usize {
        self.cells.iter().filter(|&&cell| cell == meaning).count()
    }

    fn is_blank(&self) -> bool {
        self.count(Meaning::Blank) == self.cells.len()
    }

    fn is_likely(&self) -> bool {
        !self.cells.is_empty()
            && 2 * self.count(Meaning::Unknown) <= self.cells.len() - self.count(Meaning::Blank)
    }
}

pub fn read(text: Text, legend: &Legend) -> Result<Grid> {
    let mut rows = Vec::new();
    let mut lines = 0;
    text.for_each(|line| {
        lines += 1;
        let found = if cells::is_frame(line.text)
            && line.text.contains(['-', '='])
            && legend.meaning("-") == Meaning::Unknown
        {
            Vec::new()
        } else {
            legend.rows(line)
        };
        let widest = found.iter().filter(|row| row.is_likely()).map(|row| row.cells.len()).max();
        ensure!(
            widest <= Some(MAX_GRID + 1),
            "line {} has more than {MAX_GRID} cells, which is the limit",
            line.number
        );
        rows.extend(found);
        ensure!(
            lines <= MAX_OTHER_LINES
                || lines <= 2 * MAX_GRID + MAX_OTHER_LINES && rows.iter().any(Row::is_likely),
            "there is no grid of up to {MAX_GRID} rows in its first {} lines",
            lines - 1
        );
        Ok(())
    })?;
    grid(square(rows)?)
}

/// The rows of the grid, without titles, totals and labels.
fn square(mut rows: Vec<Row>) -> Result<Vec<Row>> {
    let widths = rows.iter().filter(|row| row.is_likely() && (row.cells.len() > 1 || row.is_alone));
    let width = most_frequent(widths.map(|row| std::cmp::Reverse(row.cells.len())));
    let std::cmp::Reverse(mut n) = width.context(
        "there is no grid; write Q for a queen, . for a free square and # for a blocked one, or use --board-symbols",
    )?;
    // A row is one that has the usual width, or is all symbols and more than a title's `x`.
    let is_row = |row: &Row| {
        row.is_likely()
            && (row.cells.len() == n
                || row.is_alone && row.stranger.is_none() && row.cells.len() > 1 && !row.is_blank())
    };
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    let is_inside = |row: &Row| is_row(row) || row.is_alone && row.cells.len() == n;
    let has_remarks = !rows.iter().all(is_inside);
    rows.retain(is_inside);

    // A spreadsheet may end each row with a comma, and have empty rows around the grid.
    let height = rows.len();
    if height + 1 == n
        && rows.iter().all(|row| row.cells.len() == n && row.cells[n - 1] == Meaning::Blank)
    {
        n = height;
        rows.iter_mut().for_each(|row| row.cells.truncate(n));
    }
    let above = rows.iter().take_while(|row| row.is_blank()).count();
    let below = rows[above..].iter().rev().take_while(|row| row.is_blank()).count();
    let spare = height.saturating_sub(n).min(above + below);
    ensure!(
        spare == 0 || !has_remarks && (above == 0 || below == 0 || spare == above + below),
        "it has {} too many, and which is unclear; write . for a free square",
        counted(spare, "empty row")
    );
    rows.truncate(height - spare.min(below));
    rows.drain(..spare - spare.min(below));

    ensure!(n <= MAX_GRID, "its rows have {n} cells, and the limit is {MAX_GRID}");
    for (i, row) in rows.iter().enumerate() {
        let line = row.line;
        if let Some(symbol) = &row.stranger {
            bail!(
                "line {line}: {symbol} is not a queen, a free square or a blocked square; mend it, or use --board-symbols"
            );
        }
        ensure!(
            row.cells.len() == n,
            "line {line} has {}, but most have {n}; the grid must be square",
            counted(row.cells.len(), "cell")
        );
        ensure!(
            i < n,
            "line {line} is one row too many for a grid {} wide; give one square grid",
            counted(n, "cell")
        );
    }
    let (height, width) = (counted(rows.len(), "row"), counted(n, "cell"));
    ensure!(
        rows.len() == n,
        "the grid that starts on line {} has {height} of {width}; it must be square",
        rows[0].line
    );
    Ok(rows)
}

fn grid(rows: Vec<Row>) -> Result<Grid> {
    let mut grid = Grid { n: rows.len(), ..Grid::default() };
    let mut first_queen = None;
    for (row, Row { line, cells, .. }) in rows.into_iter().enumerate() {
        for (column, meaning) in cells.into_iter().enumerate() {
            match meaning {
                Meaning::Queen(letter) => {
                    ensure!(
                        *first_queen.get_or_insert(letter) == letter,
                        "line {line}: the grid has both Q and X, so X could be a queen or a blocked square; say which with --board-symbols, such as Q,.,X"
                    );
                    grid.queens.push(Square::new(row, column));
                }
                Meaning::Blocked => grid.blocked.push(Square::new(row, column)),
                _ => {}
            }
        }
    }
    Ok(grid)
}
