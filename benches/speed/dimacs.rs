//! A blocked board as clauses, for a SAT solver.

use std::fmt::Write;

/// The direct encoding: a variable for each free square, a queen in each row
/// and column, and no two on a line.
pub fn of(grid: &str) -> String {
    let cells = grid.lines().enumerate().flat_map(|(row, line)| {
        line.bytes().enumerate().map(move |(column, cell)| (row, column, cell))
    });
    let free: Vec<_> = (1..)
        .zip(cells.filter(|&(.., cell)| cell != b'#').map(|(row, column, _)| [row, column]))
        .collect();
    let mut clauses = String::new();
    for (line, axis) in (0..grid.lines().count()).flat_map(|line| [(line, 0), (line, 1)]) {
        clauses.extend(
            free.iter()
                .filter(|(_, square)| square[axis] == line)
                .map(|(variable, _)| format!("{variable} ")),
        );
        clauses.push_str("0\n");
    }
    for (i, (first, a)) in free.iter().enumerate() {
        for (second, b) in &free[..i] {
            if a[0] == b[0] || a[1] == b[1] || a[0].abs_diff(b[0]) == a[1].abs_diff(b[1]) {
                let _ = writeln!(clauses, "-{first} -{second} 0");
            }
        }
    }
    format!("p cnf {} {}\n{clauses}", free.len(), clauses.lines().count())
}
