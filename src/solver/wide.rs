//! An exhaustive search for boards wider than a word. It branches as
//! `fail_first.rs` does, but keeps lists of the open squares instead of masks.

use std::ops::ControlFlow;

use super::remainder::{Narrow, Remainder, square};
use super::rng::Rng;
use crate::observer::Pulse;

/// The most rows without a queen. Memory grows with the square of this.
pub const MAX_ROWS: usize = 2000;

/// An index into [`Wide::lines_of`].
type Cell = u32;

/// How a search with a limit on its steps ended.
pub enum Verdict {
    /// The column for each of the remainder's rows.
    Solved(Vec<Narrow>),
    Impossible,
    Unfinished,
}

/// With m rows to fill, lines 0 to m - 1 are those rows, lines m to 2m - 1 the
/// free columns, and the rest diagonals.
pub struct Wide<'a> {
    remainder: &'a Remainder<'a>,
    /// The row, column and two diagonals of each square that is open at the start.
    lines_of: Vec<[u32; 4]>,
    cells_of: Vec<Vec<Cell>>,
    is_open: Vec<bool>,
    /// For rows and columns: the open squares, whether a queen is there, and
    /// how often the line ran empty.
    open_count: Vec<u32>,
    has_queen: Vec<bool>,
    failures: Vec<u32>,
    /// The closed squares, in the order in which they were closed.
    trail: Vec<Cell>,
}

/// A line that is being branched on.
struct Choice {
    untried: Vec<Cell>,
    queen: Option<Cell>,
    trail_len: usize,
}

impl<'a> Wide<'a> {
    pub fn new(remainder: &'a Remainder<'a>) -> Self {
        let (n, m) = (remainder.problem.n(), remainder.rows.len());
        let (mut lines_of, mut cells_of) = (Vec::new(), vec![Vec::new(); 2 * m]);
        let mut diagonals = std::collections::HashMap::new();
        for (i, &row) in remainder.rows.iter().enumerate() {
            for (j, &column) in remainder.columns.iter().enumerate() {
                let square = square(row, column);
                if remainder.is_open(square, &remainder.diagonals) {
                    let [rising, falling] =
                        [square.rising(), 2 * n + square.falling(n)].map(|diagonal| {
                            *diagonals.entry(diagonal).or_insert_with(|| {
                                cells_of.push(Vec::new());
                                cells_of.len() - 1
                            })
                        });
                    let lines = [i, m + j, rising, falling];
                    lines
                        .iter()
                        .for_each(|&line| cells_of[line].push(lines_of.len() as Cell));
                    lines_of.push(lines.map(|line| line as u32));
                }
            }
        }
        Self {
            remainder,
            is_open: vec![true; lines_of.len()],
            open_count: cells_of[..2 * m]
                .iter()
                .map(|cells| cells.len() as u32)
                .collect(),
            has_queen: vec![false; 2 * m],
            failures: vec![0; 2 * m],
            trail: Vec::new(),
            lines_of,
            cells_of,
        }
    }

    fn row_and_column(&self, cell: Cell) -> [usize; 2] {
        let [row, column, ..] = self.lines_of[cell as usize];
        [row as usize, column as usize]
    }

    /// Whether rooks, at least, could be placed. Backtracking is hopeless at
    /// seeing that thirty rows share twenty-nine columns; a matching sees it at once.
    pub fn rooks_fit(&self) -> bool {
        let m = self.remainder.rows.len();
        let (mut row_of, mut column_of) = (vec![None; 2 * m], vec![None; m]);
        (0..m).all(|start| {
            // A breadth-first search for a free column, through columns whose rooks could move.
            let (mut reached_from, mut rows, mut next) = (vec![None; 2 * m], vec![start], 0);
            while let Some(&row) = rows.get(next) {
                next += 1;
                for column in self.cells_of[row]
                    .iter()
                    .map(|&cell| self.row_and_column(cell)[1])
                {
                    if reached_from[column].is_some() {
                        continue;
                    }
                    reached_from[column] = Some(row);
                    let Some(holder) = row_of[column] else {
                        let mut vacant = Some(column);
                        while let Some((column, row)) =
                            vacant.and_then(|c| Some((c, reached_from[c]?)))
                        {
                            row_of[column] = Some(row);
                            vacant = column_of[row].replace(column);
                        }
                        return true;
                    };
                    rows.push(holder);
                }
            }
            false
        })
    }

    fn place(&mut self, queen: Cell) {
        self.row_and_column(queen)
            .into_iter()
            .for_each(|line| self.has_queen[line] = true);
        for line in self.lines_of[queen as usize] {
            for &cell in &self.cells_of[line as usize] {
                if std::mem::take(&mut self.is_open[cell as usize]) {
                    self.trail.push(cell);
                    self.row_and_column(cell)
                        .into_iter()
                        .for_each(|line| self.open_count[line] -= 1);
                }
            }
        }
    }

    fn take_back(&mut self, choice: &mut Choice) {
        let Some(queen) = choice.queen.take() else {
            return;
        };
        self.row_and_column(queen)
            .into_iter()
            .for_each(|line| self.has_queen[line] = false);
        for cell in self.trail.split_off(choice.trail_len) {
            self.is_open[cell as usize] = true;
            self.row_and_column(cell)
                .into_iter()
                .for_each(|line| self.open_count[line] += 1);
        }
    }

    /// The next line to branch on, or `None` if every line has its queen.
    fn choose(&mut self, rng: &mut Rng) -> Option<Choice> {
        let score = |&line: &usize| {
            (i64::from(self.open_count[line]) - 1) * (1 << 20)
                / (i64::from(self.failures[line]) + 4)
        };
        let line = (0..self.has_queen.len())
            .filter(|&line| !self.has_queen[line])
            .min_by_key(score)?;
        let mut untried: Vec<_> = self.cells_of[line]
            .iter()
            .copied()
            .filter(|&c| self.is_open[c as usize])
            .collect();
        rng.shuffle(&mut untried);
        self.failures[line] = (self.failures[line] + u32::from(untried.is_empty())).min(1 << 18);
        Some(Choice {
            untried,
            queen: None,
            trail_len: self.trail.len(),
        })
    }

    /// Searches from the start, placing at most `steps` queens.
    pub fn search(
        &mut self,
        steps: usize,
        rng: &mut Rng,
        pulse: Pulse,
    ) -> ControlFlow<(), Verdict> {
        let mut choices = Vec::new();
        for step in 0..steps {
            if step % 256 == 0 {
                pulse(0.0)?;
            }
            let Some(choice) = self.choose(rng) else {
                let (m, mut columns) = (choices.len(), vec![0; choices.len()]);
                for [row, column] in choices
                    .iter()
                    .filter_map(|c: &Choice| c.queen)
                    .map(|q| self.row_and_column(q))
                {
                    columns[row] = self.remainder.columns[column - m];
                }
                return ControlFlow::Continue(Verdict::Solved(columns));
            };
            choices.push(choice);
            loop {
                let Some(choice) = choices.last_mut() else {
                    return ControlFlow::Continue(Verdict::Impossible);
                };
                self.take_back(choice);
                choice.queen = choice.untried.pop();
                match choice.queen {
                    Some(queen) => break self.place(queen),
                    None => drop(choices.pop()),
                }
            }
        }
        choices
            .iter_mut()
            .rev()
            .for_each(|choice| self.take_back(choice));
        ControlFlow::Continue(Verdict::Unfinished)
    }
}
