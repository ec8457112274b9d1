//! Times the release binary against its peers, side by side, and checks the answers.
//!
//! `cargo bench --bench speed -- --help` lists the sections and how to name peers.

mod counting;
mod extras;
mod hard;
mod listing;
mod plain;
mod shards;
mod split;
mod timing;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// --count against the peers
    Count,
    /// --count --unique against --count
    Classes,
    /// Each instruction set that this CPU has
    Backends,
    /// One thread against two
    Threads,
    /// 100 shards of n = 20, and the largest unit of work
    Shards,
    /// Listing, and checking a listing
    List,
    /// The first solution, --any and --random
    One,
    /// --skip against --count and against listing
    Skip,
    /// How often --estimate's intervals cover the published counts, and their widths
    Estimate,
    /// Tight puzzles inside a large board
    Tight,
    /// Hard blocked boards; needs --boards
    Hard,
}

/// Peers are command lines, split at spaces, in which {n} is the board's size.
/// With none given, the peer is this project's plain colour split, or its plain bitmask listing.
#[derive(Parser)]
struct Options {
    /// What to measure [default: everything]
    sections: Vec<Section>,
    /// A counter that prints the total. With {step}, it can do every step-th part of its work
    #[arg(long, value_name = "COMMAND")]
    count_peer: Vec<String>,
    /// A lister that prints what `queens -f columns` does
    #[arg(long, value_name = "COMMAND")]
    list_peer: Option<String>,
    /// A SAT solver that takes the DIMACS file {} and exits with 10 or 20
    #[arg(long, value_name = "COMMAND")]
    sat_peer: Option<String>,
    /// NAME.tsv, whose columns are file, n and yes or no, for the grids in the folder NAME
    #[arg(long, value_name = "TSV")]
    boards: Option<PathBuf>,
    /// The first size to count
    #[arg(long, value_name = "N", default_value = "17")]
    from: usize,
    /// The last size to count; peers are timed up to 26
    #[arg(long, value_name = "N", default_value = "26")]
    to: usize,
    /// Count n = 21 and above in full, instead of timing a sample
    #[arg(long)]
    full: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
    /// Be the default peer: `count N STEP` or `list N`
    #[arg(long, hide = true, num_args = 2..=3)]
    plain: Vec<String>,
}

/// The published solutions, classes and first solution for n.
fn known(n: usize) -> [&'static str; 3] {
    let line =
        include_str!("../../tests/fixtures/known.tsv").lines().nth(n).expect("n is at most 32");
    let fields: Vec<_> = line.split('\t').collect();
    [fields[1], fields[2], fields[3]]
}

fn main() -> Result<()> {
    let options = Options::parse();
    match &options.plain[..] {
        [_, n] => return plain::list(n.parse()?),
        [_, n, step] => {
            return Ok(writeln!(std::io::stdout(), "{}", split::count(n.parse()?, step.parse()?))?);
        }
        _ => {}
    }
    for section in Section::value_variants() {
        if options.sections.is_empty() || options.sections.contains(section) {
            match section {
                Section::Count => counting::against_peers(&options),
                Section::Classes => counting::classes(),
                Section::Skip => extras::skip(),
                Section::Estimate => extras::estimate(),
                Section::Tight => extras::tight(),
                Section::Backends => counting::backends(),
                Section::Threads => counting::threads(),
                Section::Shards => shards::run(),
                Section::List => listing::all(&options),
                Section::One => listing::one(),
                Section::Hard => hard::run(&options),
            }?;
        }
    }
    Ok(())
}
