//! Times the release binary against its peers, side by side, and checks the answers.
//!
//! `cargo bench --bench speed -- --help` says how to choose cases and to name peers.

mod cases;
mod dimacs;
mod iterator;
mod plain;
mod runner;
mod split;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

/// Peers are command lines, split at spaces, in which {n} is the board's size.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose names hold one of these
    names: Vec<String>,
    /// A counter that prints the total, and can do every {step}-th part of its work
    #[arg(long, value_name = "COMMAND", default_value = "plain count {n} {step}")]
    count_peer: String,
    /// A lister that prints what `queens -f columns` does
    #[arg(long, value_name = "COMMAND", default_value = "plain list {n}")]
    list_peer: String,
    /// A SAT solver that takes a DIMACS file last, and exits with 10 or 20
    #[arg(long, value_name = "COMMAND", default_value = "cadical -q")]
    sat_peer: String,
    /// NAME.tsv, whose columns are file, n and yes or no, for the grids in the folder NAME
    #[arg(long, value_name = "TSV")]
    boards: Option<PathBuf>,
    /// Time every case against this other build of queens instead
    #[arg(long, value_name = "PROGRAM")]
    against: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
    /// Be the default peer, `count N STEP` or `list N`, or the library's user, `solutions N`
    #[arg(long, hide = true, num_args = 2..=3)]
    plain: Vec<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    match &options.plain[..] {
        [task, n] if task == "solutions" => return iterator::list(n.parse()?),
        [_, n] => return plain::list(n.parse()?),
        [_, n, step] => {
            return Ok(writeln!(std::io::stdout(), "{}", split::count(n.parse()?, step.parse()?))?);
        }
        _ => {}
    }
    let folder = tempfile::tempdir()?;
    println!("Seconds, on the {} back end\n", queens::Backend::default().name());
    println!("| Work | Time | Against | Time | Times faster |\n|---|---|---|---|---|");
    for mut case in cases::all(&options, folder.path())? {
        if options.names.is_empty() || options.names.iter().any(|name| case.name.contains(name)) {
            if let Some(build) = &options.against {
                case.against = "The other build";
                case.theirs = case.ours.iter().map(|run| run.by(build)).collect();
            }
            let [ours, theirs] = runner::time(&case, folder.path())?;
            println!(
                "| {} | {ours:.3} | {} | {theirs:.3} | {:.2} |",
                case.name,
                case.against,
                theirs / ours
            );
        }
    }
    Ok(())
}
