//! The lab's loop, with a setting for each thing that a student may get wrong.

/// No wrong program's whole output for a larger board could be checked.
pub const MAX_N: usize = 16;

/// The squares that all programs together may try for one hint.
const MOST_STEPS: u64 = 60_000_000;

/// Given an earlier row and a later one, says whether their queens are tested against each other.
pub type Tested = fn(i32, i32) -> bool;

/// What the loop does once it has printed a solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    MovesOn,
    Stays,
    Stops,
    /// It goes back to row 0, and moves that queen on.
    Restarts,
}

/// The loop of docs/lab.md, with each thing that a student may get wrong set apart.
#[derive(Clone, Copy)]
pub struct Program {
    /// How many rows are searched, and how many entries of A are printed.
    pub rows: i32,
    pub printed: i32,
    /// The columns that row 0 tries, and the one at which the other rows give up.
    pub first_row: (i32, i32),
    pub end: i32,
    /// Where the other rows start at first, and after a backtrack. `None` leaves them as they are.
    pub start: i32,
    pub reset: Option<i32>,
    /// How far a queen moves after a conflict, and after a backtrack to its row.
    pub after_conflict: i32,
    pub after_backtrack: i32,
    pub then: Then,
    /// Against which rows the columns are tested, and the diagonals.
    pub columns: Tested,
    pub diagonals: Tested,
    /// The diagonal test, given how far down and across the later queen is.
    pub is_diagonal: fn(i32, i32) -> bool,
    pub tests_itself: bool,
    pub skips_last_test: bool,
    /// How far to the right of its column a queen is drawn on a board.
    pub drawn_shift: i32,
}

/// How a run ended.
#[derive(PartialEq)]
pub enum End {
    Finished,
    /// It printed something that was not wanted, or went on too long without printing.
    Abandoned,
}

impl Program {
    pub fn right(n: i32) -> Self {
        Self {
            rows: n,
            printed: n,
            first_row: (0, n),
            end: n,
            start: 0,
            reset: Some(0),
            after_conflict: 1,
            after_backtrack: 1,
            then: Then::MovesOn,
            columns: |_, _| true,
            diagonals: |_, _| true,
            is_diagonal: |down, across| across.abs() == down,
            tests_itself: false,
            skips_last_test: false,
            drawn_shift: 0,
        }
    }

    pub fn test_only(&mut self, rows: Tested) {
        (self.columns, self.diagonals) = (rows, rows);
    }

    pub fn widen(&mut self, by: i32) {
        self.end += by;
        self.first_row.1 += by;
    }

    /// Runs while `is_wanted` accepts what it prints, and it prints once in every `patience` steps.
    /// `steps` counts the steps of all runs.
    #[allow(non_snake_case, reason = "the lab calls the array A")]
    pub fn run(
        &self,
        patience: u64,
        steps: &mut u64,
        mut is_wanted: impl FnMut(&[i32]) -> bool,
    ) -> End {
        let mut A = [self.start; MAX_N + 2];
        A[0] = self.first_row.0;
        let last = self.rows as usize - 1;
        let mut i = 0;
        let mut deadline = *steps + patience;
        loop {
            *steps += 1;
            if *steps > deadline.min(MOST_STEPS) {
                return End::Abandoned;
            }
            let end = if i == 0 { self.first_row.1 } else { self.end };
            if A[i] >= end {
                if i == 0 {
                    return End::Finished;
                }
                A[i] = self.reset.unwrap_or(A[i]);
                i -= 1;
                A[i] += self.after_backtrack;
            } else if self.finds_conflict(&A, i as i32) {
                A[i] += self.after_conflict;
            } else if i < last {
                i += 1;
            } else if !is_wanted(&A[..self.printed as usize]) {
                return End::Abandoned;
            } else {
                deadline = *steps + patience;
                match self.then {
                    Then::MovesOn => A[i] += 1,
                    Then::Stays => {}
                    Then::Stops => return End::Finished,
                    Then::Restarts => {
                        A[1..].fill(self.start);
                        A[0] += 1;
                        i = 0;
                    }
                }
            }
        }
    }

    /// Whether the program takes the queen in `row` to be attacked from above.
    fn finds_conflict(&self, columns: &[i32], row: i32) -> bool {
        if self.skips_last_test && row == self.rows - 1 {
            return false;
        }
        let attacks = |earlier: i32| {
            let across = columns[row as usize] - columns[earlier as usize];
            let by_column = across == 0 && (self.columns)(earlier, row);
            by_column || (self.diagonals)(earlier, row) && (self.is_diagonal)(row - earlier, across)
        };
        self.tests_itself || (0..row).any(attacks)
    }
}
