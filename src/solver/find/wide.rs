//! An exhaustive search for boards wider than a word. It branches as
//! `fail_first.rs` does, but keeps lists of the open squares instead of masks.
//! It may be asked to fill only the tight lines, and then holds only their squares.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use super::remainder::{Rank, Remainder, square};
use crate::board::{Column, Square};
use crate::observer::ProgressCallback;
use crate::rng::Rng;
use crate::solver::budget::Work;

/// The most rows without a queen that it can take whole. Memory grows with the square of this.
pub const MAX_ROWS: usize = 2000;

/// A line with no more open squares than this is tight on a board of any size.
pub const ALWAYS_TIGHT: usize = 64;

/// Queens placed between two calls of the progress callback.
const STEPS_PER_REPORT: usize = 256;

/// How many open squares a tight line may have, if `rows` free rows are to hold
/// no more squares than a whole board of `most_rows` has.
pub fn most_squares_per_line(rows: usize, most_rows: usize) -> usize {
    (most_rows.pow(2) / rows.max(1)).max(ALWAYS_TIGHT)
}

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
    /// The lines that are being branched on, the latest last.
    choices: Vec<Choice>,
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
            choices: Vec::new(),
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

    /// Whether every free row is tight, so that to fill the tight lines is to solve the board.
    pub fn has_every_row(&self) -> bool {
        let rows = self.remainder.rows.len();
        self.tight.partition_point(|&line| line < rows) == rows
    }

    /// About how much work [`new`](Self::new) did.
    pub fn work_to_build(&self) -> Work {
        const WORK_TO_LOOK: Work = 20;
        const WORK_TO_HOLD: Work = 80;
        let rows = self.remainder.rows.len();
        let looked_at = (self.tight.len() + 2 * ALWAYS_TIGHT) as Work * rows as Work;
        WORK_TO_LOOK * looked_at + WORK_TO_HOLD * self.lines_of.len() as Work
    }

    /// About how much work a search does between two calls of the progress callback.
    pub fn work_per_report(&self) -> Work {
        // A step scores the tight lines, and closes and opens again the squares of four lines.
        const WORK_PER_STEP: usize = 150;
        const WORK_PER_LINE: usize = 2;
        const WORK_PER_SQUARE: usize = 16;
        let squares_per_line = self.lines_of.len() / self.remainder.rows.len().max(1);
        let step =
            WORK_PER_STEP + WORK_PER_LINE * self.tight.len() + WORK_PER_SQUARE * squares_per_line;
        (STEPS_PER_REPORT * step) as Work
    }

    fn place(&mut self, queen: SquareIndex) {
        self.row_and_column(queen).into_iter().for_each(|line| self.has_queen[line] = true);
        for line in self.lines_of[queen as usize] {
            for index in 0..self.cells_of[line as usize].len() {
                self.close(self.cells_of[line as usize][index]);
            }
        }
    }

    #[inline]
    fn close(&mut self, cell: SquareIndex) {
        if self.is_open[cell as usize] {
            self.is_open[cell as usize] = false;
            self.trail.push(cell);
            self.row_and_column(cell).into_iter().for_each(|line| self.open_count[line] -= 1);
        }
    }

    /// Opens the squares that were closed since the trail had `trail_len` of them.
    fn reopen(&mut self, trail_len: usize) {
        for cell in self.trail.split_off(trail_len) {
            self.is_open[cell as usize] = true;
            self.row_and_column(cell).into_iter().for_each(|line| self.open_count[line] += 1);
        }
    }

    /// Undoes all that an earlier search did, except that it keeps the counts of failures.
    fn restart(&mut self) {
        self.choices.clear();
        self.has_queen.fill(false);
        self.reopen(0);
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

    /// Moves the latest choice's queen to its next square. If it has none, an earlier
    /// choice's queen moves instead. Returns false if no choice has a square left.
    fn try_next_square(&mut self) -> bool {
        while let Some(mut choice) = self.choices.pop() {
            if let Some(queen) = choice.queen {
                self.row_and_column(queen)
                    .into_iter()
                    .for_each(|line| self.has_queen[line] = false);
                self.reopen(choice.trail_len);
            }
            choice.queen = choice.untried.pop();
            if let Some(queen) = choice.queen {
                self.place(queen);
                self.choices.push(choice);
                return true;
            }
        }
        false
    }

    /// The queens that are placed, each as its place among the free rows and among the free columns.
    fn placed(&self) -> impl Iterator<Item = [usize; 2]> {
        let queens = self.choices.iter().filter_map(|choice| choice.queen);
        queens.map(|queen| {
            let [row, column] = self.row_and_column(queen);
            [row, column - self.remainder.rows.len()]
        })
    }

    /// Searches from the start, placing at most `steps` queens.
    pub fn search(
        &mut self,
        steps: usize,
        rng: &mut Rng,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Ending> {
        self.restart();
        self.search_on(steps, rng, report_progress)
    }

    /// Searches to the end, with the `forbidden` columns of the free row `rank` closed.
    pub fn search_without(
        &mut self,
        rank: usize,
        forbidden: &[Column],
        rng: &mut Rng,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Ending> {
        self.restart();
        let Remainder { rows, columns, .. } = self.remainder;
        for cell in self.cells_of[rank].clone() {
            let [_, line] = self.row_and_column(cell);
            if forbidden.contains(&(columns[line - rows.len()] as Column)) {
                self.close(cell);
            }
        }
        self.search_on(usize::MAX, rng, report_progress)
    }

    fn search_on(
        &mut self,
        steps: usize,
        rng: &mut Rng,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Ending> {
        for step in 0..steps {
            if step % STEPS_PER_REPORT == 0 {
                report_progress(0.0)?;
            }
            let Some(choice) = self.choose(rng) else {
                let Remainder { rows, columns, .. } = self.remainder;
                let queens = self.placed().map(|[row, column]| square(rows[row], columns[column]));
                return ControlFlow::Continue(Ending::Solved(queens.collect()));
            };
            self.choices.push(choice);
            if !self.try_next_square() {
                return ControlFlow::Continue(Ending::Impossible);
            }
        }
        ControlFlow::Continue(Ending::Unfinished)
    }

    /// Every solution, or `None` if there are more than `most`. It must [have every row](Self::has_every_row).
    pub fn all(
        &mut self,
        most: usize,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Option<Vec<Vec<Rank>>>> {
        self.restart();
        let rng = &mut Rng::new(0);
        let mut solutions = Vec::new();
        let mut steps: usize = 0;
        while solutions.len() <= most {
            if steps.is_multiple_of(STEPS_PER_REPORT) {
                report_progress(0.0)?;
            }
            steps += 1;
            if let Some(choice) = self.choose(rng) {
                self.choices.push(choice);
            } else {
                let mut ranks = vec![0; self.remainder.rows.len()];
                self.placed().for_each(|[row, column]| ranks[row] = column as Rank);
                solutions.push(ranks);
            }
            if !self.try_next_square() {
                return ControlFlow::Continue(Some(solutions));
            }
        }
        ControlFlow::Continue(None)
    }
}
