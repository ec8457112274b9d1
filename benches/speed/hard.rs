//! Blocked boards that are hard to decide, against a SAT solver.

use std::fmt::Write;

use anyhow::{Result, ensure};

use crate::Options;
use crate::timing::{command, discarding, largest, table, timed};

/// The SAT solver gets every so-manyth board.
const SAMPLE_STEP: usize = 20;

/// The direct encoding: a variable for each free square, a queen in each row
/// and column, and no two on a line.
fn dimacs(grid: &str) -> String {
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

pub fn run(options: &Options) -> Result<()> {
    let Some(index) = &options.boards else {
        println!("\nHard boards were not timed: give --boards.");
        return Ok(());
    };
    let (scratch, mut times, mut sample) = (tempfile::NamedTempFile::new()?, Vec::new(), [0.0; 2]);
    for (i, line) in std::fs::read_to_string(index)?.lines().skip(1).enumerate() {
        let (path, solvable) = (
            index.with_extension("").join(line.split('\t').next().unwrap_or_default()),
            line.ends_with("yes"),
        );
        let (time, output) = timed(command("queens --any -j 1 -f columns --board").arg(&path))?;
        ensure!(
            output.status.code() == Some(i32::from(!solvable)),
            "the verdict on {} is wrong",
            path.display()
        );
        if solvable {
            std::fs::write(&scratch, output.stdout)?;
            discarding(command("queens check --board").arg(&path).arg(scratch.path()))?;
        }
        times.push(time.cpu);
        if let Some(peer) = options.sat_peer.as_ref().filter(|_| i % SAMPLE_STEP == 0) {
            std::fs::write(&scratch, dimacs(&std::fs::read_to_string(&path)?))?;
            let (peer_time, output) =
                timed(&mut command(&peer.replace("{}", &scratch.path().to_string_lossy())))?;
            ensure!(
                output.status.code() == Some(if solvable { 10 } else { 20 }),
                "the peer's verdict is wrong"
            );
            sample = [sample[0] + time.cpu, sample[1] + peer_time.cpu];
        }
    }
    table("Hard boards: CPU seconds", &["Boards", "queens", "The SAT solver", "Ratio"]);
    println!("| All {} | {:.1} | | |", times.len(), times.iter().sum::<f64>());
    println!("| The slowest | {:.2} | | |", largest(&times));
    if options.sat_peer.is_some() {
        println!(
            "| Every {SAMPLE_STEP}th | {:.2} | {:.1} | {:.0} |",
            sample[0],
            sample[1],
            sample[1] / sample[0]
        );
    }
    Ok(())
}
