//! The table of what is timed, and against what.

use std::path::{Path, PathBuf};

use anyhow::Result;
use queens::Backend;

use crate::dimacs;
use crate::runner::Outcome::{Answer, Passes, Status};
use crate::runner::{Case, Input, Run};

/// Large counts take too long, so only a sample of each is timed. A row is `(n, shards, step)`.
/// Our count is cut into `shards`, and two are timed. The peer does every `step`-th part of its work.
const SAMPLES: [(usize, usize, usize); 10] = [
    (17, 1, 1),
    (18, 1, 1),
    (19, 1, 7),
    (20, 1, 23),
    (21, 9, 151),
    (22, 45, 601),
    (23, 300, 3001),
    (24, 1500, 20_011),
    (25, 15_000, 60_013),
    (26, 60_000, 150_001),
];

/// A step so large that a peer does nothing but set itself up.
const NO_WORK: usize = 100_000_007;

/// Of the boards in `--boards`, every 20th is timed.
const BOARD_STEP: usize = 20;

// The programs to compare with. A doc comment here would replace the help of the whole command.
#[derive(clap::Args)]
pub struct Peers {
    /// A counter that prints the total, and can do every {step}-th part of its work
    #[arg(long, value_name = "COMMAND", default_value = "plain count {n} {step}")]
    count_peer: String,
    /// A lister that prints what `queens -f columns` does
    #[arg(long, value_name = "COMMAND", default_value = "plain list {n}")]
    list_peer: String,
    /// A SAT solver that takes a DIMACS file last, and exits with 10 or 20
    #[arg(long, value_name = "COMMAND", default_value = "cadical -q")]
    sat_peer: String,
    /// An index NAME.tsv of the grids in the folder NAME. Its columns: file, n, solvable (yes or no)
    #[arg(long, value_name = "TSV")]
    boards: Option<PathBuf>,
}

impl Peers {
    fn count_line(&self, n: usize, step: usize) -> String {
        self.count_peer.replace("{n}", &n.to_string()).replace("{step}", &step.to_string())
    }

    fn list(&self, n: usize) -> Run {
        Run::new(self.list_peer.replace("{n}", &n.to_string()), Passes(format!("-n {n} --all")))
    }
}

/// The published results for one n.
struct Known {
    solutions: &'static str,
    unique: &'static str,
    first_solution: &'static str,
}

fn known(n: usize) -> Known {
    let line =
        include_str!("../../tests/fixtures/known.tsv").lines().nth(n).expect("n is at most 32");
    let fields: Vec<_> = line.split('\t').collect();
    Known { solutions: fields[1], unique: fields[2], first_solution: fields[3] }
}

fn weighted(weight: f64, line: String) -> Run {
    Run { weight, ..Run::new(line, Status(0)) }
}

/// A run of `queens` that only has to succeed.
fn queens(flags: &str) -> Run {
    Run::new(format!("queens {flags}"), Status(0))
}

/// A count that must print the published number.
fn count(n: usize, flags: &str) -> Run {
    let answer = if flags.contains("--unique") { known(n).unique } else { known(n).solutions };
    Run::new(format!("queens -n {n} --count {flags}"), Answer(answer))
}

/// A listing that must pass `queens check --all`.
fn list(n: usize, flags: &str) -> Run {
    let unique = if flags.contains("--unique") { "--unique" } else { "" };
    Run::new(format!("queens -n {n} {flags}"), Passes(format!("-n {n} --all {unique}")))
}

/// A case with one run on each side. Its name is our run's flags.
fn pair(rounds: usize, ours: Run, against: &'static str, theirs: Run) -> Case {
    let mut name = format!("`{}`", ours.line.trim_start_matches("queens "));
    if let Some(backend) = ours.backend {
        name += &format!(" on {backend}");
    }
    if let Input::OutputOf(line) = &ours.input {
        name += &format!(" on `{line}`");
    }
    Case { name, rounds, ours: vec![ours], against, theirs: vec![theirs] }
}

/// Returns every case, in the order of the table. Their input files are written into `folder`.
pub fn all(peers: &Peers, folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (n, shards, step) in SAMPLES {
        cases.push(counting(peers, n, shards, step));
    }
    cases.extend(listings(peers));
    cases.extend(library_iterator(peers));
    cases.extend(checks(peers));
    cases.extend(slower_back_ends());
    cases.extend(skips()?);
    cases.extend(other_modes());
    if let Some(index) = &peers.boards {
        cases.push(hard_boards(peers, index, folder)?);
    }
    Ok(cases)
}

/// One row of [`SAMPLES`].
fn counting(peers: &Peers, n: usize, shards: usize, step: usize) -> Case {
    let shard = |index| {
        weighted(
            shards as f64 / 2.0,
            format!("queens -n {n} --count -j 1 --shard {index}/{shards}"),
        )
    };
    let ours = if shards == 1 {
        vec![count(n, "-j 1")]
    } else {
        vec![shard(shards / 3), shard(2 * shards / 3)]
    };
    let theirs = if step == 1 {
        vec![Run::new(peers.count_line(n, 1), Answer(known(n).solutions))]
    } else {
        // The first weight multiplies the peer's set-up time too. The second subtracts all but one of those.
        vec![
            weighted(step as f64, peers.count_line(n, step)),
            weighted(1.0 - step as f64, peers.count_line(n, NO_WORK)),
        ]
    };
    let rounds = if step == 1 { 5 } else { 2 };
    Case { name: format!("Count n = {n}"), rounds, ours, against: "The counting peer", theirs }
}

fn listings(peers: &Peers) -> Vec<Case> {
    let mut cases = Vec::new();
    for n in 14..=16 {
        for flags in ["-f columns -j 1", "-f board -j 1", "-f columns -j 2", "-f board -j 2"] {
            cases.push(pair(3, list(n, flags), "The listing peer", peers.list(n)));
        }
    }
    cases
}

fn library_iterator(peers: &Peers) -> [Case; 2] {
    let case = |against, theirs| {
        let iterator = Run::new("plain solutions 14".into(), Passes("-n 14 --all".into()));
        Case { name: "`Problem::solutions`, n = 14".into(), ..pair(5, iterator, against, theirs) }
    };
    // With `--skip`, the command does not use the board's symmetries, so it searches as the iterator does.
    let same_search = queens("-n 14 -f columns --skip 1 -j 1");
    [case("`--skip 1`", same_search), case("The listing peer", peers.list(14))]
}

/// `queens check` on a whole listing, against the time to make one.
fn checks(peers: &Peers) -> [Case; 2] {
    ["columns", "board"].map(|format| {
        let input = Input::OutputOf(format!("queens -n 15 -f {format}"));
        let check = Run { input, ..queens("check --all -j 1") };
        pair(3, check, "The listing peer", peers.list(15))
    })
}

fn slower_back_ends() -> Vec<Case> {
    let mut cases = Vec::new();
    for backend in &Backend::available()[1..] {
        for fastest in [count(18, "-j 1"), list(15, "-f columns -j 1")] {
            let slower = Run { backend: Some(backend.name()), ..fastest.clone() };
            cases.push(pair(3, slower, "The fastest back end", fastest));
        }
    }
    cases
}

/// Skips to several places in the list for n = 18, against counting that whole list.
fn skips() -> Result<Vec<Case>> {
    let total: u64 = known(18).solutions.parse()?;
    let mut cases = Vec::new();
    for tenths in [1, 3, 5, 8, 10] {
        let skip = queens(&format!("-n 18 -j 1 -l 1 --skip {}", total * tenths / 10 - 1));
        cases.push(pair(5, skip, "`--count`", count(18, "-j 1")));
    }
    Ok(cases)
}

/// Threads, `--unique`, a short skip, the first solution, and one solution of a huge board.
fn other_modes() -> [Case; 7] {
    let first = |flags| {
        let line = format!("queens -n 30 -l 1 -f columns -j 1{flags}");
        Run::new(line, Answer(known(30).first_solution))
    };
    let huge =
        |mode| Run::new(format!("queens -n 10000000 -f columns {mode}"), Passes(String::new()));
    let unique_list = list(16, "-f columns -j 1 --unique");
    let short_skip = queens("-n 26 -j 1 --skip 100000 -l 1");
    [
        pair(5, count(19, "-j 2"), "One thread", count(19, "-j 1")),
        pair(5, count(19, "-j 1 --unique"), "`--count`", count(19, "-j 1")),
        pair(5, unique_list, "The whole list", queens("-n 16 -f columns -j 1")),
        pair(3, short_skip, "Listing as many", queens("-n 26 -j 1 -l 100001")),
        pair(1, first(""), "`-a recursive`", first(" -a recursive")),
        pair(5, huge("--any"), "`seq`", Run::new("seq 10000000".into(), Status(0))),
        pair(3, huge("--random --seed 1"), "`--any`", huge("--any")),
    ]
}

/// `--any` against a SAT solver, on some of the boards that the file `index` lists.
fn hard_boards(peers: &Peers, index: &Path, folder: &Path) -> Result<Case> {
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    // The first line is a header.
    for line in std::fs::read_to_string(index)?.lines().skip(1).step_by(BOARD_STEP) {
        let file_name = line.split('\t').next().unwrap_or_default();
        let grid = index.with_extension("").join(file_name);
        let clauses = folder.join(format!("{}.cnf", ours.len()));
        std::fs::write(&clauses, dimacs::of(&std::fs::read_to_string(&grid)?))?;

        let is_solvable = line.ends_with("yes");
        let (our_status, sat_status) = if is_solvable { (0, 10) } else { (1, 20) };
        let any = Run::new("queens --any -j 1 --board".into(), Status(our_status));
        let sat = Run::new(peers.sat_peer.clone(), Status(sat_status));
        ours.push(Run { input: Input::File(grid), ..any });
        theirs.push(Run { input: Input::File(clauses), ..sat });
    }
    let name = format!("Every {BOARD_STEP}th hard board");
    Ok(Case { name, rounds: 1, ours, against: "The SAT solver", theirs })
}
