//! Reads a puzzle: a square grid of queens, free squares and blocked squares.

use std::io::Read;

use anyhow::{Result, bail, ensure};
use queens::Square;

use super::cells::{self, Symbol};
use super::{LineNumber, Lines};
use crate::printer::MAX_GRID;
use crate::text::counted;

#[derive(Default)]
pub struct Grid {
    pub n: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

/// The symbols for a queen, a free square and a blocked one.
pub struct Legend([Vec<Symbol>; 3]);

const QUEEN: usize = 0;
const FREE: usize = 1;
const BLOCKED: usize = 2;

impl Legend {
    /// The usual symbols, or just these. Letter case matters only if it alone tells two apart.
    pub fn new(given: Option<&[String; 3]>) -> Self {
        let Some(given) = given else {
            return Self(
                [&b"QqXx"[..], b".Oo", b"#*"]
                    .map(|bytes| bytes.iter().copied().map(Symbol::ascii).collect()),
            );
        };
        Self(given.each_ref().map(|text| {
            let cases = [text.clone(), text.to_lowercase(), text.to_uppercase()];
            cases
                .iter()
                .filter(|case| *case == text || !given.contains(case))
                .map(|case| Symbol::given(case))
                .collect()
        }))
    }

    fn meaning(&self, symbol: Symbol) -> Option<usize> {
        self.0
            .iter()
            .position(|symbols| symbols.contains(&symbol))
            .or((symbol == Symbol::BLANK).then_some(FREE))
    }

    /// `cells` without the numbers that label their ends.
    fn unlabelled<'a>(&self, mut cells: &'a [Symbol]) -> &'a [Symbol] {
        let is_label = |cell: &Symbol| cell.is_number() && self.meaning(*cell).is_none();
        if cells.len() > 1 && is_label(&cells[0]) {
            cells = &cells[1..];
            cells = &cells[..cells.len() - usize::from(cells.last().is_some_and(is_label))];
        }
        cells
    }
}

pub fn read(input: impl Read, legend: &Legend) -> Result<Grid> {
    let (mut lines, mut reader) = (
        Lines::new(input)?,
        Reader {
            legend,
            grid: Grid::default(),
            rows: 0,
            first_line: 0,
            queen: None,
        },
    );
    while let Some((line, text)) = lines.next()? {
        cells::scan(text, &mut |cells, _| {
            reader.row(line, legend.unlabelled(cells))
        })?;
        ensure!(
            reader.rows > 0 || lines.given() < 1000,
            "there is no grid in the first 1000 lines"
        );
    }
    let Reader {
        grid,
        rows,
        first_line,
        ..
    } = reader;
    ensure!(
        rows > 0,
        "there is no grid of up to {MAX_GRID} cells a row; write Q for a queen, . for a free square and # for a blocked one, or use --board-symbols"
    );
    ensure!(
        rows == grid.n,
        "the grid that starts on line {first_line} has {} of {}; it must be square",
        counted(rows, "row"),
        counted(grid.n, "cell")
    );
    Ok(grid)
}

struct Reader<'a> {
    legend: &'a Legend,
    grid: Grid,
    rows: usize,
    first_line: LineNumber,
    /// The first queen's symbol, in upper case.
    queen: Option<u8>,
}

impl Reader<'_> {
    fn row(&mut self, line: LineNumber, cells: &[Symbol]) -> Result<()> {
        let unknown: Vec<_> = cells
            .iter()
            .filter(|&&cell| self.legend.meaning(cell).is_none())
            .collect();
        let inside = 0 < self.rows && self.rows < self.grid.n;
        let is_blank = cells.iter().all(|&cell| cell == Symbol::BLANK);
        // A title, a total, a frame or an empty spreadsheet row.
        if unknown.len() == cells.len() && !(inside && cells.len() == self.grid.n)
            || !inside && (is_blank || 2 * unknown.len() >= cells.len())
        {
            return Ok(());
        }
        if let Some(symbol) = unknown.first() {
            // One slip makes a damaged row; above the grid, more make a title such as "*** 8 ***".
            if self.rows == 0 && (unknown.len() > 1 || cells.len() < 4) {
                return Ok(());
            }
            bail!(
                "line {line}: {symbol} is not a queen, a free square or a blocked square; mend it, or use --board-symbols"
            );
        }
        if self.rows == 0 {
            (self.grid.n, self.first_line) = (cells.len(), line);
        }
        let (n, first) = (self.grid.n, self.first_line);
        ensure!(
            cells.len() == n,
            "line {line} has {}, but line {first} has {n}; the grid must be square",
            counted(cells.len(), "cell")
        );
        ensure!(
            self.rows < n,
            "line {line} is one row too many for a grid {} wide; give one square grid",
            counted(n, "cell")
        );
        for (column, &cell) in cells.iter().enumerate() {
            let square = Square::new(self.rows, column);
            match self.legend.meaning(cell) {
                Some(QUEEN) => {
                    let letter = cell.byte().map_or(0, |byte| byte.to_ascii_uppercase());
                    ensure!(
                        *self.queen.get_or_insert(letter) == letter,
                        "line {line}: the grid has both Q and X, so X could be a queen or a blocked square; say which with --board-symbols, such as Q,.,X"
                    );
                    self.grid.queens.push(square);
                }
                Some(BLOCKED) => self.grid.blocked.push(square),
                _ => {}
            }
        }
        self.rows += 1;
        Ok(())
    }
}
