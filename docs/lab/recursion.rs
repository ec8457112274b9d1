//! N queens with recursion. It prints each solution as a list of columns.
//!
//! Build it with `rustc recursion.rs`. Run it with `./recursion`, or `./recursion 6` for another n.

#![allow(non_snake_case)] // The assignment calls the array A.

fn main() {
    let argument = std::env::args().nth(1).unwrap_or("8".to_string());
    let Ok(n @ 1..=64) = argument.parse::<usize>() else {
        eprintln!("n must be a whole number from 1 to 64, and it is \"{argument}\"");
        std::process::exit(2);
    };
    // A[k] is the column of the queen in row k.
    let mut A = vec![0; n];
    let mut total = 0;
    check(0, &mut A, &mut total);
    println!("{total} {}", if total == 1 { "solution" } else { "solutions" });
}

/// Fills rows k to n - 1 in every safe way. It prints each solution, and adds 1 to `total` for it.
fn check(k: usize, A: &mut [usize], total: &mut u64) {
    let n = A.len();
    if k == n {
        *total += 1;
        print_solution(A);
        return;
    }
    for column in 0..n {
        A[k] = column;
        if !is_attacked(A, k) {
            check(k + 1, A, total);
        }
    }
}

/// Whether a queen above row k is in the same column or on the same diagonal as row k's queen.
fn is_attacked(A: &[usize], k: usize) -> bool {
    for j in 0..k {
        let columns_apart = A[k].abs_diff(A[j]);
        if columns_apart == 0 || columns_apart == k - j {
            return true;
        }
    }
    false
}

/// Prints the columns on one line: `1 3 0 2`.
fn print_solution(A: &[usize]) {
    let columns: Vec<String> = A.iter().map(|column| column.to_string()).collect();
    println!("{}", columns.join(" "));
}
