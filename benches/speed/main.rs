//! Times the release binary against its *peers*, other programs that do the same work, and checks the answers.
//!
//! `cargo bench --bench speed -- --help` says how to choose cases and to name peers.

mod cases;
mod dimacs;
mod iterator;
mod plain;
mod runner;
mod split;

use std::io::Write;

use anyhow::{Result, bail};
use clap::Parser;

/// Peers are command lines, split at spaces, in which {n} is the board's size.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose names contain one of these
    names: Vec<String>,
    #[command(flatten)]
    peers: cases::Peers,
    /// Time every case against this other build of queens instead
    #[arg(long, value_name = "PROGRAM")]
    against: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
    /// Run a built-in program, and time nothing: `count N STEP`, `list N` or `solutions N`
    #[arg(long, hide = true, num_args = 2..=3)]
    plain: Vec<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if !options.plain.is_empty() {
        return run_built_in(&options.plain);
    }
    let folder = tempfile::tempdir()?;
    println!("Seconds, on the {} back end\n", queens::Backend::default().name());
    println!("| Work | Time | Against | Time | Times faster |\n|---|---|---|---|---|");
    for mut case in cases::all(&options.peers, folder.path())? {
        let is_named = options.names.iter().any(|name| case.name.contains(name));
        if !options.names.is_empty() && !is_named {
            continue;
        }
        if let Some(build) = &options.against {
            case.against = "The other build";
            case.theirs = case.ours.iter().map(|run| run.with_program(build)).collect();
        }
        let [ours, theirs] = runner::time(&case, folder.path())?;
        let times_faster = theirs / ours;
        println!(
            "| {} | {ours:.3} | {} | {theirs:.3} | {times_faster:.2} |",
            case.name, case.against
        );
    }
    Ok(())
}

/// Runs a default peer, or the program that uses the library's iterator. The benchmark starts
/// itself with `--plain` to time these as separate processes.
fn run_built_in(words: &[String]) -> Result<()> {
    match words {
        [task, n] if task == "solutions" => iterator::list(n.parse()?),
        [task, n] if task == "list" => plain::list(n.parse()?),
        [task, n, step] if task == "count" => {
            let total = split::count(n.parse()?, step.parse()?);
            Ok(writeln!(std::io::stdout(), "{total}")?)
        }
        _ => bail!("--plain takes `count N STEP`, `list N` or `solutions N`"),
    }
}
