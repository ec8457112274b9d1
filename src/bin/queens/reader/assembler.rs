//! Applies a reading: decides which lists and rows are placements, damaged ones
//! included, and stacks rows into boards.

use anyhow::{Result, ensure};

use super::cells::{self, Spacing, Symbol};
use super::lists::{Form, HUGE, List, Scanner};
use super::reading::{ListStyle, Reading};
use super::{LineNumber, Misshape, Placement, Spot, at_line};

/// How many placements of each kind were read, and on how many lines.
#[derive(Default)]
pub struct Tally {
    pub boards: u64,
    pub lists: u64,
    pub lines: u64,
}

/// A row of the board that is being stacked.
struct Row {
    line: LineNumber,
    cells: usize,
    queens: usize,
    /// It could be a line drawn between boards with their empty symbol.
    is_rule: bool,
}

pub struct Assembler<'a, F> {
    reading: &'a Reading,
    each: F,
    /// Taken out while it runs, since it calls back into this.
    scanner: Option<Box<Scanner>>,
    rows: Vec<Row>,
    /// The columns of the queens of `rows`.
    columns: Vec<i32>,
    /// The pairs so far of a placement with one a line, and its first line.
    pairs: (Vec<i32>, LineNumber),
    placement: Placement,
    /// The last placement and whether it was a board, unless it had its twin already.
    unpaired: Option<(Vec<Spot>, bool)>,
    last_line: LineNumber,
    tally: Tally,
}

impl<'a, F: FnMut(&Placement) -> Result<()>> Assembler<'a, F> {
    pub fn new(reading: &'a Reading, each: F) -> Self {
        let scanner = reading
            .lists
            .as_ref()
            .map(|lists| Box::new(Scanner::new(Some(lists.form))));
        let (rows, columns, pairs, placement, tally) = Default::default();
        Self {
            reading,
            each,
            scanner,
            rows,
            columns,
            pairs,
            placement,
            unpaired: None,
            last_line: 0,
            tally,
        }
    }

    pub fn line(&mut self, number: LineNumber, line: &str) -> Result<()> {
        let mut was_row = false;
        if self
            .reading
            .boards
            .as_ref()
            .is_some_and(|style| style.could_be_on(line))
        {
            cells::scan(line, &mut |cells, spacing| {
                self.row(number, cells, spacing)
                    .map(|taken| was_row |= taken)
            })?;
        }
        if !was_row && let Some(mut scanner) = self.scanner.take() {
            let mut failed_later = false;
            let result = scanner.scan(line, &mut |list| {
                self.list(number, list).inspect_err(|_| failed_later = true)
            });
            self.scanner = Some(scanner);
            if failed_later {
                result?
            } else {
                at_line(result, number)?
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Tally> {
        self.end_board()?;
        self.end_pairs()?;
        Ok(self.tally)
    }

    /// Takes a row that is known to be n cells wide, with one queen.
    #[inline]
    pub fn sound_row(&mut self, line: LineNumber, column: usize) -> Result<()> {
        self.end_board_before(line)?;
        self.columns.push(column as i32);
        self.stack(Row {
            line,
            cells: self.reading.n,
            queens: 1,
            is_rule: false,
        })
    }

    /// Takes `cells` as a board's next row if they look like one, and says so.
    pub fn row(&mut self, line: LineNumber, cells: &[Symbol], spacing: Spacing) -> Result<bool> {
        let Some(style) = &self.reading.boards else {
            return Ok(false);
        };
        let cells = cells
            .get(style.labels[0]..cells.len().saturating_sub(style.labels[1]))
            .unwrap_or_default();
        if cells.is_empty()
            || !cells
                .iter()
                .all(|cell| *cell == style.queen || style.empties.contains(cell))
        {
            return Ok(false);
        }
        let queens = cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| **cell == style.queen)
            .map(|(column, _)| column as i32);
        let (count, misfit) = (queens.clone().count(), cells.len().abs_diff(self.reading.n));
        let mixed = 0 < count && count < cells.len();
        let plausible = match (spacing == style.spacing, mixed) {
            (true, true) => misfit <= 1 || cells.len() >= 3,
            (true, false) => misfit == 0,
            (false, _) => misfit == 0 && count == 1,
        };
        if plausible {
            self.end_board_before(line)?;
            self.columns.extend(queens);
            let draws_lines =
                |s: Symbol| s == Symbol::BLANK || s.byte().is_some_and(|b| b"-=_*#~+".contains(&b));
            let is_rule = cells.len() > 1 && !mixed && draws_lines(cells[0]);
            self.stack(Row {
                line,
                cells: cells.len(),
                queens: count,
                is_rule,
            })?;
        }
        Ok(plausible)
    }

    #[inline]
    fn end_board_before(&mut self, line: LineNumber) -> Result<()> {
        match (self.rows.last(), &self.reading.boards) {
            (Some(last), Some(style)) if line - last.line > style.pitch => self.end_board(),
            _ => Ok(()),
        }
    }

    /// A board is given out one row late, so that a rule above it can be told from its first row.
    #[inline]
    fn stack(&mut self, row: Row) -> Result<()> {
        self.rows.push(row);
        if self.rows.len() <= self.reading.n {
            Ok(())
        } else if self.rows[0].is_rule && !self.rows[self.reading.n].is_rule {
            self.columns.drain(..self.rows.remove(0).queens);
            Ok(())
        } else {
            self.board(self.reading.n)
        }
    }

    fn end_board(&mut self) -> Result<()> {
        if self.rows.len() < self.reading.n && self.rows.iter().all(|row| row.is_rule) {
            self.rows.clear();
            self.columns.clear();
            return Ok(());
        }
        self.board(self.rows.len())
    }

    /// Gives out the first `height` rows as a board.
    fn board(&mut self, height: usize) -> Result<()> {
        let (n, rows) = (self.reading.n, &self.rows[..height]);
        let wrong_width = rows
            .iter()
            .position(|row| row.cells != n)
            .map(|row| Misshape::Width {
                row,
                cells: rows[row].cells,
            });
        self.placement.misshape = wrong_width.or((height != n).then_some(Misshape::Height(height)));
        self.placement.line = rows[0].line;
        self.placement.queens.clear();
        for (row, Row { line, queens, .. }) in self.rows.drain(..height).enumerate() {
            let columns = &self.columns[self.placement.queens.len()..][..queens];
            self.placement
                .queens
                .extend(columns.iter().map(|&column| Spot {
                    row: row as i32,
                    column,
                }));
            self.tally.lines += u64::from(std::mem::replace(&mut self.last_line, line) != line);
        }
        self.columns.drain(..self.placement.queens.len());
        self.give(true)
    }

    /// Takes `list` as a placement if it looks like one.
    pub fn list(&mut self, line: LineNumber, list: List) -> Result<()> {
        let Some(style) = self
            .reading
            .lists
            .as_ref()
            .filter(|style| style.form == list.form)
        else {
            return Ok(());
        };
        let numbers = &list.numbers[usize::from(style.numbered)..];
        if !self.is_placement(style, List { numbers, ..list }) {
            return Ok(());
        }
        ensure!(
            !numbers.contains(&HUGE),
            "line {line}: a number in this placement is past the limit of {}",
            HUGE - 1
        );
        self.end_board()?;
        if list.form == Form::PairLines && line > self.last_line + 1 {
            self.end_pairs()?;
        }
        self.tally.lines += u64::from(std::mem::replace(&mut self.last_line, line) != line);
        if list.form != Form::PairLines {
            return self.numbers(line, list.form, numbers);
        }
        if self.pairs.0.is_empty() {
            self.pairs.1 = line;
        }
        self.pairs.0.extend(numbers);
        if self.pairs.0.len() == 2 * self.reading.n {
            self.end_pairs()
        } else {
            Ok(())
        }
    }

    fn is_placement(
        &self,
        style: &ListStyle,
        List {
            form,
            numbers,
            look,
        }: List,
    ) -> bool {
        let (n, len) = (self.reading.n, numbers.len() / form.arity());
        let is_usual = style.looks.contains(&look);
        let is_bare = look.words == 0
            && style
                .looks
                .iter()
                .any(|usual| usual.punctuation == look.punctuation);
        match form {
            Form::PairLines => is_usual,
            // 0 1 2 3 above a board labels its columns.
            _ if self.reading.boards.is_some()
                && len > 1
                && numbers
                    .windows(2)
                    .all(|w| w[1].checked_sub(w[0]) == Some(1)) =>
            {
                false
            }
            Form::Packed | Form::Scattered => {
                (is_usual || is_bare) && len > 1 && len.abs_diff(n) <= 1
            }
            _ if len == n => true,
            _ => len > 1 && (is_usual || is_bare) || len >= 4 && len.abs_diff(n) == 1,
        }
    }

    fn end_pairs(&mut self) -> Result<()> {
        let (pairs, line) = std::mem::take(&mut self.pairs);
        if pairs.is_empty() {
            Ok(())
        } else {
            self.numbers(line, Form::Pairs, &pairs)
        }
    }

    fn numbers(&mut self, line: LineNumber, form: Form, numbers: &[i32]) -> Result<()> {
        let (n, base, queens) = (
            self.reading.n,
            self.reading.base as i32,
            &mut self.placement.queens,
        );
        queens.clear();
        if form.arity() == 1 {
            queens.extend((0..).zip(numbers).map(|(row, column)| Spot {
                row,
                column: column - base,
            }));
        } else {
            queens.extend(
                numbers
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&[row, column]| match form {
                        Form::Chess => Spot {
                            row: n as i32 - row,
                            column,
                        },
                        _ => Spot {
                            row: row - base,
                            column: column - base,
                        },
                    }),
            );
            queens.sort_unstable();
        }
        self.placement.misshape = (queens.len() != n).then_some(Misshape::Length(queens.len()));
        self.placement.line = line;
        self.give(false)
    }

    /// Hands the placement on, unless it only shows the one before in another way.
    fn give(&mut self, is_board: bool) -> Result<()> {
        if self.reading.boards.is_some() && self.reading.lists.is_some() {
            let is_twin = |(queens, was_board): (Vec<Spot>, bool)| {
                was_board != is_board && queens == self.placement.queens
            };
            if self.unpaired.take().is_some_and(is_twin) && self.placement.misshape.is_none() {
                return Ok(());
            }
            self.unpaired = Some((self.placement.queens.clone(), is_board));
        }
        *(if is_board {
            &mut self.tally.boards
        } else {
            &mut self.tally.lists
        }) += 1;
        (self.each)(&self.placement)
    }
}
