//! A blocked board as clauses, for a SAT solver.

use queens::Square;

/// Returns the clauses for `grid` in the DIMACS format, where `1 -2 0` means "1 or not 2".
///
/// Each free square has a variable, numbered from 1, that is true if it has a queen. Each row
/// and each column needs a queen, and no two queens may attack each other.
pub fn of(grid: &str) -> String {
    let free = free_squares(grid);
    let mut clauses = Vec::new();
    for line in 0..grid.lines().count() {
        clauses.push(at_least_one(&free, |square| square.row == line));
        clauses.push(at_least_one(&free, |square| square.column == line));
    }
    for (i, &first) in free.iter().enumerate() {
        for (j, &second) in free[..i].iter().enumerate() {
            if attack(first, second) {
                clauses.push(format!("-{} -{} 0\n", i + 1, j + 1));
            }
        }
    }
    format!("p cnf {} {}\n{}", free.len(), clauses.len(), clauses.concat())
}

fn free_squares(grid: &str) -> Vec<Square> {
    let mut free = Vec::new();
    for (row, line) in grid.lines().enumerate() {
        for (column, symbol) in line.bytes().enumerate() {
            if symbol != b'#' {
                free.push(Square::new(row, column));
            }
        }
    }
    free
}

/// Returns the clause that one of the `free` squares on a line has a queen, such as `4 5 7 0`.
fn at_least_one(free: &[Square], is_on_line: impl Fn(Square) -> bool) -> String {
    let mut clause = String::new();
    for (i, &square) in free.iter().enumerate() {
        if is_on_line(square) {
            clause += &format!("{} ", i + 1);
        }
    }
    clause + "0\n"
}

fn attack(a: Square, b: Square) -> bool {
    a.row == b.row || a.column == b.column || a.row.abs_diff(b.row) == a.column.abs_diff(b.column)
}
