//! An exhaustive search for boards wider than a word. It branches as
//! `fail_first.rs` does, but keeps lists of the open squares instead of masks.
//! It may be asked to fill only the tight lines, and then holds only their squares.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use super::remainder::{Remainder, square};
use crate::board::Square;
use crate::observer::Pulse;
use crate::rng::Rng;

/// The most rows without a queen that it can take whole. Memory grows with the square of this.
pub const MAX_ROWS: usize = 2000;

/// An index into [`Wide::lines_of`].
type SquareIndex = u32;

/// How a search with a limit on its steps ended.
pub enum Ending {
    /// A queen for each of the tight lines.
    Solved(Vec<Square>),
    Impossible,
    Unfinished,
}

/// With m rows to fill, lines 0 to m - 1 are those rows, lines m to 2m - 1 the
/// free columns, and the rest diagonals.
pub struct Wide<'a> {
    remainder: &'a Remainder<'a>,
    /// The rows and columns to fill.
    tight: Vec<usize>,
    /// The row, column and two diagonals of each square that is open at the start.
    lines_of: Vec<[u32; 4]>,
    cells_of: Vec<Vec<SquareIndex>>,
    is_open: Vec<bool>,
    /// For rows and columns: the open squares, whether a queen is there, and
    /// how often the line ran empty.
    open_count: Vec<u32>,
    has_queen: Vec<bool>,
    failures: Vec<u32>,
    /// The closed squares, in the order in which they were closed.
    trail: Vec<SquareIndex>,
}

/// A line that is being branched on.
struct Choice {
    untried: Vec<SquareIndex>,
    queen: Option<SquareIndex>,
    trail_len: usize,
}

impl<'a> Wide<'a> {
    /// A line is tight if it has at most `most_squares` open squares.
    pub fn new(remainder: &'a Remainder<'a>, most_squares: usize) -> Self {
        let m = remainder.rows.len();
        let at = |[i, j]: [usize; 2]| square(remainder.rows[i], remainder.columns[j]);
        // Each line starts its scan elsewhere, so that one crowded corner is not scanned by all.
        let open_on = |line: usize| {
            let across = (line % m..m).chain(0..line % m);
            let squares =
                across.map(move |other| if line < m { [line, other] } else { [other, line - m] });
            squares.filter(move |&ranks| remainder.is_open(at(ranks), &remainder.diagonals))
        };
        let is_tight = |line| most_squares >= m || open_on(line).nth(most_squares).is_none();
        let is_tight = Vec::from_iter((0..2 * m).map(is_tight));
        let tight = Vec::from_iter((0..2 * m).filter(|&line| is_tight[line]));
        let mut lines_of = Vec::new();
        let mut cells_of = vec![Vec::new(); 2 * m];
        let mut diagonals = HashMap::new();
        for &line in &tight {
            for [i, j] in open_on(line).filter(|&[i, _]| line < m || !is_tight[i]) {
                let [rising, falling] = remainder.diagonals.of(at([i, j])).map(|diagonal| {
                    *diagonals.entry(diagonal).or_insert_with(|| {
                        cells_of.push(Vec::new());
                        cells_of.len() - 1
                    })
                });
                let lines = [i, m + j, rising, falling];
                lines.iter().for_each(|&line| cells_of[line].push(lines_of.len() as SquareIndex));
                lines_of.push(lines.map(|line| line as u32));
            }
        }
        Self {
            remainder,
            tight,
            is_open: vec![true; lines_of.len()],
            open_count: cells_of[..2 * m].iter().map(|cells| cells.len() as u32).collect(),
            has_queen: vec![false; 2 * m],
            failures: vec![0; 2 * m],
            trail: Vec::new(),
            lines_of,
            cells_of,
        }
    }

    fn row_and_column(&self, cell: SquareIndex) -> [usize; 2] {
        let [row, column, ..] = self.lines_of[cell as usize];
        [row as usize, column as usize]
    }

    /// Whether rooks, at least, could be placed. Backtracking is hopeless at
    /// seeing that thirty rows share twenty-nine columns; a matching sees it at once.
    ///
    /// If the tight rows can have partners and so can the tight columns, then all can
    /// at once (Mendelsohn and Dulmage). So the two are matched independently.
    pub fn rooks_fit(&self) -> bool {
        let lines = self.has_queen.len();
        let mut holder_of = vec![None; lines];
        let mut partner_of = vec![None; lines];
        self.tight.iter().all(|&start| {
            // A breadth-first search for a free partner, through partners whose rooks could move.
            let mut reached_from = vec![None; lines];
            let mut seekers = VecDeque::from([start]);
            while let Some(seeker) = seekers.pop_front() {
                for &cell in &self.cells_of[seeker] {
                    let [row, column] = self.row_and_column(cell);
                    let partner = if row == seeker { column } else { row };
                    if reached_from[partner].is_some() {
                        continue;
                    }
                    reached_from[partner] = Some(seeker);
                    let Some(holder) = holder_of[partner] else {
                        let mut vacant = Some(partner);
                        while let Some(partner) = vacant
                            && let Some(seeker) = reached_from[partner]
                        {
                            holder_of[partner] = Some(seeker);
                            vacant = partner_of[seeker].replace(partner);
                        }
                        return true;
                    };
                    seekers.push_back(holder);
                }
            }
            false
        })
    }

    /// How many rows and columns it has to fill.
    pub fn lines(&self) -> usize {
        self.tight.len()
    }

    fn place(&mut self, queen: SquareIndex) {
        self.row_and_column(queen).into_iter().for_each(|line| self.has_queen[line] = true);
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
        self.row_and_column(queen).into_iter().for_each(|line| self.has_queen[line] = false);
        for cell in self.trail.split_off(choice.trail_len) {
            self.is_open[cell as usize] = true;
            self.row_and_column(cell).into_iter().for_each(|line| self.open_count[line] += 1);
        }
    }

    /// The next line to branch on, or `None` if every tight line has its queen.
    fn choose(&mut self, rng: &mut Rng) -> Option<Choice> {
        let score = |&line: &usize| {
            (i64::from(self.open_count[line]) - 1) * (1 << 20)
                / (i64::from(self.failures[line]) + 4)
        };
        let line =
            self.tight.iter().copied().filter(|&line| !self.has_queen[line]).min_by_key(score)?;
        let mut untried: Vec<_> =
            self.cells_of[line].iter().copied().filter(|&c| self.is_open[c as usize]).collect();
        rng.shuffle(&mut untried);
        self.failures[line] = (self.failures[line] + u32::from(untried.is_empty())).min(1 << 18);
        Some(Choice { untried, queen: None, trail_len: self.trail.len() })
    }

    /// Searches from the start, placing at most `steps` queens.
    pub fn search(&mut self, steps: usize, rng: &mut Rng, pulse: Pulse) -> ControlFlow<(), Ending> {
        let mut choices = Vec::new();
        let mut verdict = Ending::Unfinished;
        for step in 0..steps {
            if step % 256 == 0 {
                pulse(0.0)?;
            }
            let Some(choice) = self.choose(rng) else {
                let Remainder { rows, columns, .. } = self.remainder;
                let queens =
                    choices.iter().filter_map(|choice: &Choice| choice.queen).map(|cell| {
                        let [row, column] = self.row_and_column(cell);
                        square(rows[row], columns[column - rows.len()])
                    });
                verdict = Ending::Solved(queens.collect());
                break;
            };
            choices.push(choice);
            loop {
                let Some(choice) = choices.last_mut() else {
                    return ControlFlow::Continue(Ending::Impossible);
                };
                self.take_back(choice);
                choice.queen = choice.untried.pop();
                match choice.queen {
                    Some(queen) => break self.place(queen),
                    None => drop(choices.pop()),
                }
            }
        }
        choices.iter_mut().rev().for_each(|choice| self.take_back(choice));
        ControlFlow::Continue(verdict)
    }
}
