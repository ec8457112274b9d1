//! The bugs that students put into the lab's loop.

use super::lab_loop::{AfterSolution, Program};

pub struct Bug {
    /// Ends the sentence "This is exactly what the lab's loop prints when".
    pub words: &'static str,
    /// Ends the sentence "To fix that,".
    pub fix: &'static str,
    /// Puts the bug into a program.
    pub apply: fn(&mut Program),
}

/// A hint shows the first few that fit. The two bugs of a pair are applied in this order too, so
/// the later one may undo part of the earlier one.
pub const BUGS: &[Bug] = &[
    // The test for attacks.
    Bug {
        words: "only adjacent rows are tested",
        fix: "test each queen against every earlier row",
        apply: |program| program.test_only(|earlier, row| earlier + 1 == row),
    },
    Bug {
        words: "only adjacent rows are tested for diagonals",
        fix: "test abs(A[i] - A[j]) == i - j for every earlier row j",
        apply: |program| program.tests_diagonals = |earlier, row| earlier + 1 == row,
    },
    Bug {
        words: "only adjacent rows are tested for columns",
        fix: "test each queen against every earlier row",
        apply: |program| program.tests_column = |earlier, row| earlier + 1 == row,
    },
    Bug {
        words: "the adjacent row is never tested",
        fix: "let the loop over the earlier rows reach j = i - 1",
        apply: |program| program.test_only(|earlier, row| earlier + 1 != row),
    },
    Bug {
        words: "the adjacent row is never tested for diagonals",
        fix: "start the test of a diagonal one square away from the queen",
        apply: |program| program.tests_diagonals = |earlier, row| earlier + 1 != row,
    },
    Bug {
        words: "the adjacent row is never tested for columns",
        fix: "let the loop over the earlier rows reach j = i - 1",
        apply: |program| program.tests_column = |earlier, row| earlier + 1 != row,
    },
    Bug {
        words: "a queen is tested only against the first row",
        fix: "return \"safe\" after the loop over the earlier rows, not inside it",
        apply: |program| program.test_only(|earlier, _| earlier == 0),
    },
    Bug {
        words: "the first row is never tested",
        fix: "start the loop over the earlier rows at the first row",
        apply: |program| program.test_only(|earlier, _| earlier != 0),
    },
    Bug {
        words: "the first row is never tested for diagonals",
        fix: "let the test of a diagonal reach the first row",
        apply: |program| program.tests_diagonals = |earlier, _| earlier != 0,
    },
    Bug {
        words: "the first row is never tested for columns",
        fix: "start the loop over the earlier rows at the first row",
        apply: |program| program.tests_column = |earlier, _| earlier != 0,
    },
    Bug {
        words: "the last row is never tested",
        fix: "test a queen before you ask whether the board is full",
        apply: |program| program.tests_last_row = false,
    },
    Bug {
        words: "columns are never compared",
        fix: "treat A[i] == A[j] alone as an attack; join the tests with || (or), not && (and)",
        apply: |program| program.tests_column = |_, _| false,
    },
    Bug {
        words: "diagonals are never tested",
        fix: "treat abs(A[i] - A[j]) == i - j alone as an attack; join the tests with || (or), not && (and)",
        apply: |program| program.tests_diagonals = |_, _| false,
    },
    Bug {
        words: "the test never finds an attack",
        fix: "treat a shared column or a shared diagonal as an attack; join the tests with || (or), not && (and)",
        apply: |program| program.test_only(|_, _| false),
    },
    Bug {
        words: "one diagonal direction is never tested",
        fix: "use the absolute value: abs(A[i] - A[j]) == i - j",
        apply: |program| program.is_diagonal = |down, across| across == down,
    },
    Bug {
        words: "one diagonal direction is never tested",
        fix: "use the absolute value: abs(A[i] - A[j]) == i - j",
        apply: |program| program.is_diagonal = |down, across| across == -down,
    },
    Bug {
        words: "the diagonal test is reversed",
        fix: "treat abs(A[i] - A[j]) == i - j as an attack, not as safe",
        apply: |program| program.is_diagonal = |down, across| across.abs() != down,
    },
    Bug {
        words: "the diagonal test is off by one",
        fix: "test exactly abs(A[i] - A[j]) == i - j",
        apply: |program| program.is_diagonal = |down, across| across.abs() == down + 1,
    },
    Bug {
        words: "the diagonal test is off by one",
        fix: "test exactly abs(A[i] - A[j]) == i - j",
        apply: |program| program.is_diagonal = |down, across| across.abs() == down - 1,
    },
    Bug {
        words: "a queen is tested against itself",
        fix: "use j < i, not j <= i, in the loop over the earlier rows",
        apply: |program| program.tests_queen_against_itself = true,
    },
    // The edges of the board.
    Bug {
        words: "a queen is tried one column past the edge",
        fix: "try only n columns: if they count from 0, use < n, not <= n",
        apply: |program| program.widen(1),
    },
    Bug {
        words: "the last column is never tried",
        fix: "try all n columns in each row",
        apply: |program| program.widen(-1),
    },
    Bug {
        words: "the first column is never tried",
        fix: "start each row in its first column",
        apply: |program| {
            program.first_row_start = 1;
            program.start_lower_rows_at(1);
        },
    },
    Bug {
        words: "the last row is never searched",
        fix: "print a solution only when all n rows have a queen",
        apply: |program| program.rows_searched -= 1,
    },
    Bug {
        words: "one row too many is searched",
        fix: "print a solution as soon as n rows have a queen",
        apply: |program| program.rows_searched += 1,
    },
    // Printing.
    Bug {
        words: "the last row is not printed",
        fix: "print all n entries of A",
        apply: |program| program.print_end -= 1,
    },
    Bug {
        words: "the first row is not printed",
        fix: "print all n entries of A",
        apply: |program| program.print_start = 1,
    },
    Bug {
        words: "the columns count from 1, but each row is drawn from column 0",
        fix: "draw columns 1 to n",
        apply: |program| program.drawn_shift = 1,
    },
    Bug {
        words: "the columns count from 0, but each row is drawn from column 1",
        fix: "draw columns 0 to n - 1",
        apply: |program| program.drawn_shift = -1,
    },
    // Moving and backtracking.
    Bug {
        words: "the search ends at its first solution",
        fix: "continue after printing; do not use return or break there",
        apply: |program| program.after_solution = AfterSolution::Stops,
    },
    Bug {
        words: "the row starts again at its second column after a backtrack",
        fix: "reset the row so that its first column is tried next",
        apply: |program| program.reset = Some(1),
    },
    Bug {
        words: "the row starts again one column left of the board after a backtrack",
        fix: "reset the row so that its first column is tried next",
        apply: |program| program.reset = Some(-1),
    },
    Bug {
        words: "a row is not reset when the search leaves it",
        fix: "put the row's queen back in the first column when you backtrack",
        apply: |program| program.reset = None,
    },
    Bug {
        words: "the search never backtracks",
        fix: "try the next column when the rows below fail; in check(k), do not return inside the loop",
        apply: |program| program.backtracks = false,
    },
    Bug {
        words: "the queen moves two columns after a conflict",
        fix: "move it only one column",
        apply: |program| program.step_after_conflict = 2,
    },
    Bug {
        words: "the queen moves two columns after a backtrack",
        fix: "move it only one column",
        apply: |program| program.step_after_backtrack = 2,
    },
    Bug {
        words: "the queen is not moved after a backtrack",
        fix: "add 1 to A[i] in the row that the search returns to",
        apply: |program| program.step_after_backtrack = 0,
    },
    Bug {
        words: "the last queen is not moved after a solution",
        fix: "add 1 to A[i] after printing",
        apply: |program| program.after_solution = AfterSolution::MovesNothing,
    },
    Bug {
        words: "the search goes back to the first row after each solution",
        fix: "continue from the last row",
        apply: |program| program.after_solution = AfterSolution::MovesFirstQueen,
    },
    // The first row.
    Bug {
        words: "the queen of the first row never moves",
        fix: "continue the search when it returns to the first row, until all columns are tried",
        apply: |program| program.first_row_end = program.first_row_start + 1,
    },
    Bug {
        words: "the first row stops at the middle, and no mirror images are printed",
        fix: "try all columns of the first row, or also print the mirror image of each solution",
        apply: |program| program.first_row_end /= 2,
    },
    Bug {
        words: "the first row stops at the middle, and no mirror images are printed",
        fix: "try all columns of the first row, or also print the mirror image of each solution",
        apply: |program| program.first_row_end = (program.first_row_end + 1) / 2,
    },
    Bug {
        words: "the search ends before the first row has tried its last column",
        fix: "end the search only when it backtracks from the first row",
        apply: |program| program.first_row_end -= 1,
    },
    Bug {
        words: "the first row starts at its second column",
        fix: "start it at its first column",
        apply: |program| program.first_row_start = 1,
    },
    Bug {
        words: "each row below the first starts at its second column",
        fix: "start each row so that its first column is tried first",
        apply: |program| program.start_lower_rows_at(1),
    },
];
