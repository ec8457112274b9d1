//! N queens with a loop. It prints each solution as a board.
//!
//! Build it with `rustc loop.rs`. Run it with `./loop`, or with `./loop 8` for another n.

#![allow(non_snake_case)] // The assignment calls the array A.

fn main() {
    let argument = std::env::args().nth(1).unwrap_or("6".to_string());
    let Ok(n @ 1..=64) = argument.parse::<i32>() else {
        eprintln!("n must be a whole number from 1 to 64, and it is \"{argument}\"");
        std::process::exit(2);
    };
    // A[i] is the column of the queen in row i. Rust needs `as usize` to index with a signed i.
    let mut A = vec![0; n as usize];
    let mut i: i32 = 0;
    let mut total: u64 = 0;
    while i >= 0 {
        if A[i as usize] < n {
            if is_attacked(&A, i) {
                A[i as usize] += 1; // Move right.
            } else if i < n - 1 {
                i += 1; // Go down a row.
            } else {
                total += 1;
                print_solution(&A, total);
                A[i as usize] += 1; // Look for the next solution.
            }
        } else {
            A[i as usize] = 0; // This row has no column left. Reset it, and go up a row.
            i -= 1;
            if i >= 0 {
                A[i as usize] += 1;
            }
        }
    }
    println!("{total} {}", if total == 1 { "solution" } else { "solutions" });
}

/// Whether a queen above row i is in the same column or on the same diagonal as row i's queen.
fn is_attacked(A: &[i32], i: i32) -> bool {
    for j in 0..i {
        let columns_apart = (A[i as usize] - A[j as usize]).abs();
        if columns_apart == 0 || columns_apart == i - j {
            return true;
        }
    }
    false
}

/// Prints a heading, the board with X for a queen, and an empty line.
fn print_solution(A: &[i32], number: u64) {
    println!("Solution {number}");
    for &column in A {
        let mut row = vec!["O"; A.len()];
        row[column as usize] = "X";
        println!("{}", row.concat());
    }
    println!();
}
