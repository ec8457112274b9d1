//! The loop of docs/lab.md, with a setting for each thing that a student may get wrong.

use queens::Flow;

/// On a larger board, a wrong program prints far too much to compare.
pub const MAX_N: usize = 16;

/// The most steps of all the simulations at one size. A step tries one square, or backtracks.
const MAX_STEPS: u64 = 60_000_000;

/// Says whether the queen of `row` is tested against the queen of an `earlier` row.
pub type RowFilter = fn(earlier: i32, row: i32) -> bool;

/// What the loop does after it has printed a solution.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterSolution {
    MovesLastQueen,
    MovesNothing,
    Stops,
    /// It goes back to row 0, and moves that queen.
    MovesFirstQueen,
}

#[derive(Clone, Copy)]
pub struct Program {
    pub rows_searched: i32,
    /// The entries `print_start..print_end` of A are printed.
    pub print_start: usize,
    pub print_end: usize,
    /// Row 0 tries the columns `first_row_start..first_row_end`.
    pub first_row_start: i32,
    pub first_row_end: i32,
    /// The other rows try the columns `start..end`.
    pub start: i32,
    pub end: i32,
    /// Whether the search goes back when a row has no column left. If not, it ends there.
    pub backtracks: bool,
    /// Where the queen of a row is put when the search backtracks from it. `None` does not move it.
    pub reset: Option<i32>,
    /// How many columns a queen moves after a conflict.
    pub step_after_conflict: i32,
    /// How many columns a queen moves when the search backtracks to its row.
    pub step_after_backtrack: i32,
    pub after_solution: AfterSolution,
    pub tests_column: RowFilter,
    pub tests_diagonals: RowFilter,
    /// The test for a diagonal. The later queen is `down` rows lower and `across` columns to the right.
    pub is_diagonal: fn(down: i32, across: i32) -> bool,
    pub tests_queen_against_itself: bool,
    pub tests_last_row: bool,
    /// How far to the right of its column a queen is drawn on a board.
    pub drawn_shift: i32,
}

/// How a run ended.
#[derive(PartialEq)]
pub enum End {
    /// The loop ended by itself.
    Finished,
    /// The caller stopped it, or it took too many steps.
    Stopped,
}

impl Program {
    pub fn without_bugs(n: i32) -> Self {
        Self {
            rows_searched: n,
            print_start: 0,
            print_end: n as usize,
            first_row_start: 0,
            first_row_end: n,
            start: 0,
            end: n,
            backtracks: true,
            reset: Some(0),
            step_after_conflict: 1,
            step_after_backtrack: 1,
            after_solution: AfterSolution::MovesLastQueen,
            tests_column: |_, _| true,
            tests_diagonals: |_, _| true,
            is_diagonal: |down, across| across.abs() == down,
            tests_queen_against_itself: false,
            tests_last_row: true,
            drawn_shift: 0,
        }
    }

    pub fn rows_printed(&self) -> usize {
        self.print_end - self.print_start
    }

    /// Limits both the test for a column and the test for the diagonals to some rows.
    pub fn test_only(&mut self, rows: RowFilter) {
        self.tests_column = rows;
        self.tests_diagonals = rows;
    }

    /// Makes every row try more columns, or fewer if `columns` is negative.
    pub fn widen(&mut self, columns: i32) {
        self.end += columns;
        self.first_row_end += columns;
    }

    /// Makes the rows below row 0 start at `column`, at first and after each backtrack.
    pub fn start_lower_rows_at(&mut self, column: i32) {
        self.start = column;
        self.reset = Some(column);
    }

    /// Runs the loop, and passes each list that it prints to `print`. Stops if `print` breaks, or
    /// if the next list takes more than `max_steps_per_list`. `steps` counts the steps of all simulations.
    #[allow(non_snake_case, reason = "the lab calls the array A")]
    pub fn run(
        &self,
        max_steps_per_list: u64,
        steps: &mut u64,
        mut print: impl FnMut(&[i32]) -> Flow,
    ) -> End {
        // One bug searches a row too many.
        let mut A = [self.start; MAX_N + 1];
        A[0] = self.first_row_start;
        let last_row = self.rows_searched as usize - 1;
        let mut i = 0;
        let mut step_limit = *steps + max_steps_per_list;
        loop {
            *steps += 1;
            if *steps > step_limit.min(MAX_STEPS) {
                return End::Stopped;
            }
            let end = if i == 0 { self.first_row_end } else { self.end };
            if A[i] >= end {
                if i == 0 || !self.backtracks {
                    return End::Finished;
                }
                if let Some(column) = self.reset {
                    A[i] = column;
                }
                i -= 1;
                A[i] += self.step_after_backtrack;
            } else if self.finds_conflict(&A, i as i32) {
                A[i] += self.step_after_conflict;
            } else if i < last_row {
                i += 1;
            } else {
                if print(&A[self.print_start..self.print_end]).is_break() {
                    return End::Stopped;
                }
                step_limit = *steps + max_steps_per_list;
                match self.after_solution {
                    AfterSolution::MovesLastQueen => A[i] += 1,
                    AfterSolution::MovesNothing => {}
                    AfterSolution::Stops => return End::Finished,
                    AfterSolution::MovesFirstQueen => {
                        A[1..].fill(self.start);
                        A[0] += 1;
                        i = 0;
                    }
                }
            }
        }
    }

    /// Whether this program thinks that an earlier queen attacks the queen of `row`.
    fn finds_conflict(&self, columns: &[i32], row: i32) -> bool {
        if !self.tests_last_row && row == self.rows_searched - 1 {
            return false;
        }
        if self.tests_queen_against_itself {
            return true;
        }
        (0..row).any(|earlier| {
            let across = columns[row as usize] - columns[earlier as usize];
            if across == 0 && (self.tests_column)(earlier, row) {
                return true;
            }
            (self.tests_diagonals)(earlier, row) && (self.is_diagonal)(row - earlier, across)
        })
    }
}
