//! The table of what is timed, and against what.

use std::path::Path;

use anyhow::Result;
use queens::Backend;

use crate::runner::Outcome::{Answer, Passes, Status};
use crate::runner::{Case, Input, Run};
use crate::{Options, dimacs};

/// For each n: into how many shards our count is cut, of which two are timed; and the peer's step.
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

/// The published solutions, classes and first solution for n.
fn known(n: usize) -> [&'static str; 3] {
    let line =
        include_str!("../../tests/fixtures/known.tsv").lines().nth(n).expect("n is at most 32");
    let fields: Vec<_> = line.split('\t').collect();
    [fields[1], fields[2], fields[3]]
}

fn weighed(weight: f64, line: String) -> Run {
    Run { weight, ..Run::new(line, Status(0)) }
}

fn plain(flags: &str) -> Run {
    weighed(1.0, format!("queens {flags}"))
}

fn count(n: usize, flags: &str) -> Run {
    let answer = known(n)[usize::from(flags.contains("--unique"))];
    Run::new(format!("queens -n {n} --count {flags}"), Answer(answer))
}

fn list(n: usize, flags: &str) -> Run {
    let unique = if flags.contains("--unique") { "--unique" } else { "" };
    Run::new(format!("queens -n {n} {flags}"), Passes(format!("-n {n} --all {unique}")))
}

/// A case of one run each, named after ours.
fn pair(rounds: usize, ours: Run, against: &'static str, theirs: Run) -> Case {
    let mut name = format!("`{}`", ours.line.trim_start_matches("queens "));
    name.extend(ours.backend.map(|backend| format!(" on {backend}")));
    if let Input::OutputOf(line) = &ours.input {
        name += &format!(" on `{line}`");
    }
    Case { name, rounds, ours: vec![ours], against, theirs: vec![theirs] }
}

pub fn all(options: &Options, folder: &Path) -> Result<Vec<Case>> {
    let peer = |line: &str, n: usize| line.replace("{n}", &n.to_string());
    let lister = |n| Run::new(peer(&options.list_peer, n), Passes(format!("-n {n} --all")));
    let mut cases = Vec::new();
    for (n, shards, step) in SAMPLES {
        let counter =
            |step: usize| peer(&options.count_peer, n).replace("{step}", &step.to_string());
        let shard = |index| {
            weighed(
                shards as f64 / 2.0,
                format!("queens -n {n} --count -j 1 --shard {index}/{shards}"),
            )
        };
        cases.push(Case {
            name: format!("Count n = {n}"),
            rounds: if step == 1 { 5 } else { 2 },
            ours: if shards == 1 {
                vec![count(n, "-j 1")]
            } else {
                vec![shard(shards / 3), shard(2 * shards / 3)]
            },
            against: "The counting peer",
            theirs: match step {
                1 => vec![Run::new(counter(1), Answer(known(n)[0]))],
                _ => vec![
                    weighed(step as f64, counter(step)),
                    weighed(1.0 - step as f64, counter(NO_WORK)),
                ],
            },
        });
    }
    for n in 14..=16 {
        for flags in ["-f columns -j 1", "-f board -j 1", "-f columns -j 2", "-f board -j 2"] {
            cases.push(pair(3, list(n, flags), "The listing peer", lister(n)));
        }
    }
    // With `--skip`, the command lists by the iterator's units, and not by the board's symmetries.
    let same_units = plain("-n 14 -f columns --skip 1 -j 1");
    for (against, theirs) in [("`--skip 1`", same_units), ("The listing peer", lister(14))] {
        let iterator = Run::new("plain solutions 14".into(), Passes("-n 14 --all".into()));
        cases.push(Case {
            name: "`Problem::solutions`, n = 14".into(),
            ..pair(5, iterator, against, theirs)
        });
    }
    for format in ["columns", "board"] {
        let input = Input::OutputOf(format!("queens -n 15 -f {format}"));
        cases.push(pair(
            3,
            Run { input, ..plain("check --all -j 1") },
            "The listing peer",
            lister(15),
        ));
    }
    for backend in Backend::available().into_iter().skip(1).map(|backend| Some(backend.name())) {
        for run in [count(18, "-j 1"), list(15, "-f columns -j 1")] {
            cases.push(pair(3, Run { backend, ..run.clone() }, "The fastest back end", run));
        }
    }
    let total: u64 = known(18)[0].parse()?;
    for tenths in [1, 3, 5, 8, 10] {
        let skip = plain(&format!("-n 18 -j 1 -l 1 --skip {}", total * tenths / 10 - 1));
        cases.push(pair(5, skip, "`--count`", count(18, "-j 1")));
    }
    let first =
        |flags| Run::new(format!("queens -n 30 -l 1 -f columns -j 1{flags}"), Answer(known(30)[2]));
    let huge =
        |mode| Run::new(format!("queens -n 10000000 -f columns {mode}"), Passes(String::new()));
    cases.extend([
        pair(5, count(19, "-j 2"), "One thread", count(19, "-j 1")),
        pair(5, count(19, "-j 1 --unique"), "`--count`", count(19, "-j 1")),
        pair(
            5,
            list(16, "-f columns -j 1 --unique"),
            "The whole list",
            plain("-n 16 -f columns -j 1"),
        ),
        pair(
            3,
            plain("-n 26 -j 1 --skip 100000 -l 1"),
            "Listing as many",
            plain("-n 26 -j 1 -l 100001"),
        ),
        pair(1, first(""), "`-a recursive`", first(" -a recursive")),
        pair(5, huge("--any"), "`seq`", weighed(1.0, "seq 10000000".into())),
        pair(3, huge("--random --seed 1"), "`--any`", huge("--any")),
    ]);
    if let Some(index) = &options.boards {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for line in std::fs::read_to_string(index)?.lines().skip(1).step_by(20) {
            let grid = index.with_extension("").join(line.split('\t').next().unwrap_or_default());
            let clauses = folder.join(format!("{}.cnf", ours.len()));
            std::fs::write(&clauses, dimacs::of(&std::fs::read_to_string(&grid)?))?;
            let [own, peers] = if line.ends_with("yes") { [0, 10] } else { [1, 20] };
            ours.push(Run {
                input: Input::File(grid),
                outcome: Status(own),
                ..plain("--any -j 1 --board")
            });
            theirs.push(Run {
                input: Input::File(clauses),
                ..Run::new(options.sat_peer.clone(), Status(peers))
            });
        }
        cases.push(Case {
            name: "Every 20th hard board".into(),
            rounds: 1,
            ours,
            against: "The SAT solver",
            theirs,
        });
    }
    Ok(cases)
}
