//! An exhaustive search for boards with more than 64 free rows. It branches as
//! `fail_first.rs` does, but keeps lists of the open squares instead of bit masks.
//!
//! It fills only the *tight* rows and columns: those with at most a given number of open
//! squares. It holds only their squares, and so can work on a part of a huge board.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::matching::Matching;
use super::position::ASSUMED_FAILURES;
use super::remainder::{Rank, Remainder, square};
use crate::board::{Column, Square};
use crate::observer::ProgressCallback;
use crate::rng::Rng;
use crate::solver::budget::Work;

/// The most free rows for which the search can hold every square. Memory grows with the square of this.
pub const MAX_ROWS: usize = 2000;

/// A line with at most this many open squares is tight on a board of any size.
pub const ALWAYS_TIGHT: usize = 64;

/// The steps between two calls of the progress callback. A step places one queen.
const STEPS_PER_REPORT: usize = 256;

/// A line's score is this, times its open squares after the first, divided by its failures.
/// It is large, so that rounding loses little.
const SCORE_SCALE: i64 = 1 << 20;

/// Failures past this many are not counted, so that the division does not round a score to 0.
const MOST_FAILURES: u32 = 1 << 18;

/// How many open squares a tight line may have, if `rows` free rows are to hold
/// no more squares than a whole board of `most_rows` has.
pub fn most_squares_per_line(rows: usize, most_rows: usize) -> usize {
    (most_rows.pow(2) / rows.max(1)).max(ALWAYS_TIGHT)
}

/// With m free rows, lines 0 to m - 1 are those rows, lines m to 2m - 1 are the
/// free columns, and the rest are diagonals.
type LineIndex = usize;

/// An index into [`Wide::lines_of`].
type SquareIndex = u32;

/// The rank of a square's row, and the rank of its column.
type Ranks = [usize; 2];

/// How a search with a limit on its steps ended.
pub enum Ending {
    /// These queens fill all the tight lines.
    Solved(Vec<Square>),
    Impossible,
    Unfinished,
}

pub struct Wide<'a> {
    remainder: &'a Remainder<'a>,
    /// The rows and columns to fill, in rising order.
    tight: Vec<LineIndex>,

    // For each square of a tight line that is open at the start:
    /// Its row, its column and its two diagonals, each as a [`LineIndex`].
    lines_of: Vec<[u32; 4]>,
    is_open: Vec<bool>,

    /// For each line, its squares.
    squares_of: Vec<Vec<SquareIndex>>,

    // For each row and column:
    open_count: Vec<u32>,
    has_queen: Vec<bool>,
    /// How often it needed a queen and had no open square.
    failures: Vec<u32>,

    /// The squares that the search has closed, the latest last.
    closed: Vec<SquareIndex>,
    /// The lines that are being branched on, the latest last.
    choices: Vec<Choice>,
}

/// A line that is being branched on.
struct Choice {
    untried: Vec<SquareIndex>,
    /// The square that is being tried. `None` before the first.
    queen: Option<SquareIndex>,
    /// How many squares were closed before this line got a queen.
    closed_before: usize,
}

impl<'a> Wide<'a> {
    /// A search of the lines that have at most `most_squares` open squares.
    pub fn new(remainder: &'a Remainder<'a>, most_squares: usize) -> Self {
        let rows_and_columns = 2 * remainder.rows.len();
        let is_tight = |&line: &LineIndex| has_at_most(remainder, line, most_squares);
        let mut search = Self {
            remainder,
            tight: (0..rows_and_columns).filter(is_tight).collect(),
            lines_of: Vec::new(),
            is_open: Vec::new(),
            squares_of: vec![Vec::new(); rows_and_columns],
            open_count: vec![0; rows_and_columns],
            has_queen: vec![false; rows_and_columns],
            failures: vec![0; rows_and_columns],
            closed: Vec::new(),
            choices: Vec::new(),
        };
        search.add_squares_of_tight_lines();
        search
    }

    fn add_squares_of_tight_lines(&mut self) {
        let remainder = self.remainder;
        let rows = remainder.rows.len();
        // From a diagonal's number on the whole board to its line.
        let mut line_of_diagonal = HashMap::new();
        let mut is_added = vec![false; 2 * rows];
        for line in self.tight.clone() {
            for ranks in open_squares(remainder, line) {
                let [row_rank, column_rank] = ranks;
                // The rows come first. A square of a tight row is not added again with its column.
                if is_added[row_rank] {
                    continue;
                }
                let numbers = remainder.diagonals.numbers(square_at(remainder, ranks));
                let [rising, falling] = numbers.map(|number| {
                    *line_of_diagonal.entry(number).or_insert_with(|| self.add_diagonal())
                });
                self.add_square([row_rank, rows + column_rank, rising, falling]);
            }
            is_added[line] = true;
        }
    }

    fn add_diagonal(&mut self) -> LineIndex {
        self.squares_of.push(Vec::new());
        self.squares_of.len() - 1
    }

    /// Adds an open square, given its row, its column and its two diagonals.
    fn add_square(&mut self, lines: [LineIndex; 4]) {
        let square = self.lines_of.len() as SquareIndex;
        self.lines_of.push(lines.map(|line| line as u32));
        self.is_open.push(true);
        for line in lines {
            self.squares_of[line].push(square);
        }
        for line in self.row_and_column(square) {
            self.open_count[line] += 1;
        }
    }

    fn row_and_column(&self, square: SquareIndex) -> [LineIndex; 2] {
        let [row, column, ..] = self.lines_of[square as usize];
        [row as LineIndex, column as LineIndex]
    }

    fn ranks(&self, square: SquareIndex) -> Ranks {
        let [row, column] = self.row_and_column(square);
        [row, column - self.remainder.rows.len()]
    }

    /// Whether the tight lines could be filled if the queens were rooks. If not, there is no solution.
    ///
    /// Backtracking takes for ever to see that thirty rows share twenty-nine columns. A matching
    /// sees it at once. If each tight row can have a column of its own, and each tight column a row,
    /// then both can at the same time (Mendelsohn and Dulmage). So the two are matched separately.
    pub fn rooks_fit(&self) -> bool {
        let mut matching = Matching::new(2 * self.remainder.rows.len());
        for &line in &self.tight {
            if !matching.add(line, |line| self.crossing_lines(line)) {
                return false;
            }
        }
        true
    }

    /// The columns in which a row has its squares, or the rows in which a column has them.
    fn crossing_lines(&self, line: LineIndex) -> impl Iterator<Item = LineIndex> {
        self.squares_of[line].iter().map(move |&square| {
            let [row, column] = self.row_and_column(square);
            if row == line { column } else { row }
        })
    }

    /// How many rows and columns the search has to fill.
    pub fn tight_lines(&self) -> usize {
        self.tight.len()
    }

    /// Whether every free row is tight, so that to fill the tight lines is to solve the board.
    pub fn has_every_row(&self) -> bool {
        let rows = self.remainder.rows.len();
        let tight_rows = self.tight.partition_point(|&line| line < rows);
        tight_rows == rows
    }

    /// About how much work [`new`](Self::new) did.
    pub fn work_to_build(&self) -> Work {
        const WORK_PER_SQUARE_SCANNED: Work = 20;
        const WORK_PER_SQUARE_ADDED: Work = 80;
        let rows = self.remainder.rows.len() as Work;
        // A tight line is scanned to its end, and any other only until it has too many open squares.
        let scanned = self.tight.len() as Work * rows + 2 * rows * ALWAYS_TIGHT as Work;
        WORK_PER_SQUARE_SCANNED * scanned + WORK_PER_SQUARE_ADDED * self.lines_of.len() as Work
    }

    /// About how much work a search does between two calls of the progress callback.
    pub fn work_per_report(&self) -> Work {
        // A step scores the tight lines, and closes and opens again the squares of four lines.
        const FIXED_WORK: usize = 150;
        const WORK_PER_LINE: usize = 2;
        const WORK_PER_SQUARE: usize = 16;
        let squares_per_line = self.lines_of.len() / self.remainder.rows.len().max(1);
        let work_per_step =
            FIXED_WORK + WORK_PER_LINE * self.tight.len() + WORK_PER_SQUARE * squares_per_line;
        (STEPS_PER_REPORT * work_per_step) as Work
    }

    /// Places `queen`, and closes the squares of its four lines.
    fn place(&mut self, queen: SquareIndex) {
        for line in self.row_and_column(queen) {
            self.has_queen[line] = true;
        }
        for line in self.lines_of[queen as usize] {
            for index in 0..self.squares_of[line as usize].len() {
                self.close(self.squares_of[line as usize][index]);
            }
        }
    }

    /// Undoes the latest [`place`](Self::place).
    fn take_back(&mut self, queen: SquareIndex, closed_before: usize) {
        for line in self.row_and_column(queen) {
            self.has_queen[line] = false;
        }
        self.reopen_from(closed_before);
    }

    #[inline]
    fn close(&mut self, square: SquareIndex) {
        if self.is_open[square as usize] {
            self.is_open[square as usize] = false;
            self.closed.push(square);
            for line in self.row_and_column(square) {
                self.open_count[line] -= 1;
            }
        }
    }

    /// Opens the squares `closed[first..]` again.
    fn reopen_from(&mut self, first: usize) {
        for square in self.closed.split_off(first) {
            self.is_open[square as usize] = true;
            for line in self.row_and_column(square) {
                self.open_count[line] += 1;
            }
        }
    }

    /// Undoes all that an earlier search did, except that it keeps the counts of failures.
    fn restart(&mut self) {
        self.choices.clear();
        self.has_queen.fill(false);
        self.reopen_from(0);
    }

    /// The line with the lowest score is filled next. A line with no open square scores
    /// below 0, and a line with one scores 0. Any other scores lower the more often it has failed.
    fn score(&self, line: LineIndex) -> i64 {
        let open_squares = i64::from(self.open_count[line]);
        let failures = i64::from(self.failures[line] + ASSUMED_FAILURES);
        (open_squares - 1) * SCORE_SCALE / failures
    }

    /// The next line to branch on, or `None` if every tight line has its queen.
    fn next_choice(&mut self, rng: &mut Rng) -> Option<Choice> {
        let unfilled = self.tight.iter().copied().filter(|&line| !self.has_queen[line]);
        let line = unfilled.min_by_key(|&line| self.score(line))?;
        let squares = self.squares_of[line].iter().copied();
        let mut untried: Vec<_> = squares.filter(|&square| self.is_open[square as usize]).collect();
        if untried.is_empty() && self.failures[line] < MOST_FAILURES {
            self.failures[line] += 1;
        }
        rng.shuffle(&mut untried);
        Some(Choice { untried, queen: None, closed_before: self.closed.len() })
    }

    /// Moves the latest choice's queen to its next square. If it has none, an earlier
    /// choice's queen moves instead. Returns false if no choice has a square left.
    fn try_next_square(&mut self) -> bool {
        while let Some(mut choice) = self.choices.pop() {
            if let Some(queen) = choice.queen {
                self.take_back(queen, choice.closed_before);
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

    fn placed_queens(&self) -> impl Iterator<Item = Ranks> {
        self.choices.iter().filter_map(|choice| choice.queen).map(|queen| self.ranks(queen))
    }

    /// Searches from the start, and places at most `most_steps` queens.
    pub fn search(
        &mut self,
        most_steps: usize,
        rng: &mut Rng,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Ending> {
        self.restart();
        self.continue_search(most_steps, rng, report_progress)
    }

    /// Searches to the end, with the `forbidden` columns closed in the free row that has this `rank`.
    pub fn search_without(
        &mut self,
        rank: usize,
        forbidden: &[Column],
        rng: &mut Rng,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Ending> {
        self.restart();
        for square in self.squares_of[rank].clone() {
            let column = square_at(self.remainder, self.ranks(square)).column;
            if forbidden.contains(&column) {
                self.close(square);
            }
        }
        self.continue_search(usize::MAX, rng, report_progress)
    }

    fn continue_search(
        &mut self,
        most_steps: usize,
        rng: &mut Rng,
        report_progress: ProgressCallback,
    ) -> ControlFlow<(), Ending> {
        for step in 0..most_steps {
            if step % STEPS_PER_REPORT == 0 {
                report_progress(0.0)?;
            }
            let Some(choice) = self.next_choice(rng) else {
                let queens = self.placed_queens().map(|ranks| square_at(self.remainder, ranks));
                return ControlFlow::Continue(Ending::Solved(queens.collect()));
            };
            self.choices.push(choice);
            if !self.try_next_square() {
                return ControlFlow::Continue(Ending::Impossible);
            }
        }
        ControlFlow::Continue(Ending::Unfinished)
    }

    /// Every solution, or `None` if there are more than `most`.
    /// The search must [have every row](Self::has_every_row).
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
            match self.next_choice(rng) {
                Some(choice) => self.choices.push(choice),
                None => solutions.push(self.column_ranks()),
            }
            if !self.try_next_square() {
                return ControlFlow::Continue(Some(solutions));
            }
        }
        ControlFlow::Continue(None)
    }

    /// The rank of each free row's column, once every row has its queen.
    fn column_ranks(&self) -> Vec<Rank> {
        let mut ranks = vec![0; self.remainder.rows.len()];
        for [row_rank, column_rank] in self.placed_queens() {
            ranks[row_rank] = column_rank as Rank;
        }
        ranks
    }
}

fn square_at(remainder: &Remainder, [row_rank, column_rank]: Ranks) -> Square {
    square(remainder.rows[row_rank], remainder.columns[column_rank])
}

/// The open squares of a row or a column.
///
/// Each line starts at another place and wraps around. Otherwise every call of [`has_at_most`]
/// would have to scan the same closed squares, on a board whose first rows or columns have many.
fn open_squares(remainder: &Remainder, line: LineIndex) -> impl Iterator<Item = Ranks> {
    let rows = remainder.rows.len();
    let is_row = line < rows;
    let rank = line % rows;
    let crossing_ranks = (rank..rows).chain(0..rank);
    let squares =
        crossing_ranks.map(move |other| if is_row { [rank, other] } else { [other, rank] });
    squares.filter(|&ranks| remainder.is_open(square_at(remainder, ranks)))
}

/// Whether a row or a column has at most `most_squares` open squares.
fn has_at_most(remainder: &Remainder, line: LineIndex, most_squares: usize) -> bool {
    most_squares >= remainder.rows.len()
        || open_squares(remainder, line).nth(most_squares).is_none()
}
