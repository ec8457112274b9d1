//! The flags against the modes and formats whose output is always the same. Each is honoured, is refused, or is one of the cases
//! that the reference lists as changing nothing.

use std::collections::BTreeSet;
use std::path::Path;

use crate::{output, queens, refused};

/// What shows that a flag was honoured.
#[derive(Clone, Copy)]
enum Sign {
    /// The output has this text, and has it more often than without the flag.
    Prints(&'static str),
    /// The output is shorter than without the flag.
    Shortens,
    /// The output is the same, and stderr has this text.
    Notes(&'static str),
    /// The output differs. Other tests say how.
    Changes,
}

use Sign::{Changes, Notes, Prints, Shortens};

const FLAGS: [(&str, Sign); 32] = [
    ("-n 5", Changes),
    ("--place 0,2", Changes),
    ("--block 0,1", Changes),
    ("--base 1", Changes),
    ("--stats", Notes("time")),
    ("--limit 1", Shortens),
    ("--skip 1", Shortens),
    ("--unique", Changes),
    ("--count", Shortens),
    // A field of an estimate.
    ("--estimate", Prints("low")),
    ("--any", Shortens),
    ("--random", Shortens),
    ("--algorithm recursive", Changes),
    ("--shard 1/2", Prints("subtotal")),
    ("--template <{columns}>", Prints("<")),
    ("--footer end", Prints("end")),
    ("--separator _", Prints("_")),
    ("--transpose", Changes),
    ("--header", Changes),
    ("--queen @", Prints("@")),
    ("--empty ~", Prints("~")),
    ("--bare", Shortens),
    ("--color always", Prints("\x1b[")),
    ("--all", Changes),
    ("--total", Changes),
    ("--last", Changes),
    ("--mixed", Changes),
    ("--summary", Changes),
    ("--input-base 1", Changes),
    ("--input-queen O", Changes),
    ("--input-empty X", Changes),
    ("--kind blocks", Changes),
];

/// Flags that other tests cover, because they need a file, a program, a terminal, a clock or chance.
const TESTED_ELSEWHERE: [&str; 16] = [
    "--help",
    "--version",
    "--output",
    "--format",
    "--threads",
    "--progress",
    "--board",
    "--checkpoint",
    "--run",
    "--seed",
    "--encoding",
    "--timeout",
    "--stdin",
    "--board-symbols",
    "--first",
    "--time-limit",
];

const PLACEMENTS: &str = "board pretty columns tsv csv jsonl json pairs chess svg";
const COUNTS: &str = "columns tsv csv jsonl json";

/// Each mode with its formats. `lists` and `boards` are files.
const MODES: [(&str, &str); 13] = [
    ("-n 6", PLACEMENTS),
    ("-n 6 --any", PLACEMENTS),
    ("-n 6 --random --seed 2 --limit 9", PLACEMENTS),
    ("-n 6 --count", COUNTS),
    ("-n 5..6 --count", COUNTS),
    ("-n 6 --count --shard 1/1", "jsonl json"),
    ("-n 6 --estimate --seed 1", "tsv csv jsonl json"),
    ("trace", "text html jsonl dot svg"),
    ("puzzle --seed 1 --limit 2", "grid pretty jsonl svg"),
    ("show lists", PLACEMENTS),
    ("show boards", "board columns"),
    ("check lists", "text jsonl csv"),
    ("check boards", "text"),
];

/// The table "Flags that change nothing" of docs/reference.md, row by row.
fn changes_nothing(flag: &str, mode: &str, format: &str) -> bool {
    let has = |word: &str| mode.split(' ').any(|other| other == word);
    let is_in = |formats: &str| formats.split(' ').any(|other| other == format);
    let is_number = has("--count") || has("--estimate");
    let is_records = has("5..6") || has("--estimate");
    match flag {
        "--algorithm" => !has("trace") || is_in("jsonl dot svg"),
        "--base" => is_number || is_in("board chess"),
        "--bare" if is_records => !is_in("csv tsv"),
        "--bare" => mode != "-n 6" || !is_in("board pretty"),
        "--header" => is_records,
        "--input-base" => has("boards"),
        "--input-queen" | "--input-empty" => has("lists"),
        _ => false,
    }
}

#[derive(PartialEq)]
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

fn run(arguments: &str, folder: &Path) -> Run {
    let output = queens(arguments).current_dir(folder).output().unwrap();
    Run {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// A panic has status 101, and a signal has none.
    fn is_refusal(&self) -> bool {
        self.status == Some(2) && self.stderr.contains("error: ")
    }

    fn shows(&self, sign: Sign, plain: &Self) -> bool {
        if !matches!(self.status, Some(0 | 1)) {
            return false;
        }
        match sign {
            Prints(text) => self.stdout.matches(text).count() > plain.stdout.matches(text).count(),
            Shortens => self.stdout.len() < plain.stdout.len(),
            Notes(text) => self.stdout == plain.stdout && self.stderr.contains(text),
            Changes => self.stdout != plain.stdout,
        }
    }
}

#[test]
fn each_flag_is_honoured_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (name, format) in [("lists", "-f columns"), ("boards", "--bare")] {
        // A listing cut short, a wrong total and a second size give each of `check`'s flags something to change.
        let sizes = ["-n 6 -l 3", "-n 4"].map(|size| output(&format!("{size} {format}")));
        std::fs::write(folder.join(name), sizes.join("\n") + "7 solutions\n").unwrap();
    }
    let mut failures = Vec::new();
    let mut never_honoured: BTreeSet<&str> = FLAGS.iter().map(|(flag, _)| *flag).collect();
    for (mode, formats) in MODES {
        for format in formats.split(' ') {
            let plain = run(&format!("{mode} -f {format}"), folder);
            assert!(!plain.stdout.is_empty(), "{mode} -f {format}");
            for (flag, sign) in FLAGS {
                // A template takes the place of the format, and is refused beside `-f`.
                let arguments = if flag.starts_with("--template") && format == "board" {
                    format!("{mode} {flag}")
                } else {
                    format!("{mode} -f {format} {flag}")
                };
                let flagged = run(&arguments, folder);
                if flagged.is_refusal() {
                    continue;
                }
                let name = flag.split(' ').next().unwrap();
                if changes_nothing(name, mode, format) {
                    if flagged != plain {
                        failures.push(format!("should change nothing: {arguments}"));
                    }
                } else if flagged.shows(sign, &plain) {
                    never_honoured.remove(flag);
                } else {
                    failures.push(format!("not honoured: {arguments}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    // These two name the wrong symbols, so the boards are refused. The next test covers them.
    assert_eq!(never_honoured, BTreeSet::from(["--input-queen O", "--input-empty X"]));
}

#[test]
fn the_input_symbols_overrule_the_guess() {
    let board = output("-n 4 --limit 1 --bare");
    for right in ["--input-queen X", "--input-empty O"] {
        queens("show -f columns")
            .args(right.split(' '))
            .write_stdin(&*board)
            .assert()
            .stdout("1 3 0 2\n");
    }
    for wrong in ["--input-queen #", "--input-empty X"] {
        refused(queens("show -f columns").args(wrong.split(' ')).write_stdin(&*board), "error: ");
    }
}

#[test]
fn a_format_that_a_mode_lacks_is_refused() {
    for (mode, formats) in MODES {
        if !mode.starts_with("-n") {
            continue;
        }
        for format in PLACEMENTS.split(' ').chain(["text", "dot", "html"]) {
            if !formats.split(' ').any(|other| other == format) {
                refused(&mut queens(&format!("{mode} -f {format}")), format);
            }
        }
    }
}

#[test]
fn the_reference_lists_exactly_the_flags_that_can_change_nothing() {
    let page = std::fs::read_to_string("docs/reference.md").unwrap();
    let (_, section) = page.split_once("## Flags that change nothing").unwrap();
    let (section, _) = section.split_once("\n## ").unwrap();
    let mut listed = BTreeSet::new();
    for row in section.lines().filter(|line| line.starts_with("| `")) {
        let first_cell = row.split('|').nth(1).unwrap();
        listed.extend(first_cell.split('`').filter(|word| word.starts_with("--")));
    }
    let mut accepted = BTreeSet::new();
    for (flag, _) in FLAGS {
        let name = flag.split(' ').next().unwrap();
        for (mode, formats) in MODES {
            if formats.split(' ').any(|format| changes_nothing(name, mode, format)) {
                accepted.insert(name);
            }
        }
    }
    assert_eq!(listed, accepted);
}

#[test]
fn every_flag_of_the_manual_page_is_tested() {
    let page = output("man").replace("\\-", "-");
    let in_manual: BTreeSet<&str> = page
        .split("\\fB")
        .filter(|text| text.starts_with("--"))
        .filter_map(|text| text.split("\\f").next())
        .collect();
    let in_table = FLAGS.iter().filter_map(|(flag, _)| flag.split(' ').next());
    let tested: BTreeSet<&str> = in_table.chain(TESTED_ELSEWHERE).collect();
    assert!(in_manual.len() > 40);
    assert!(in_manual.is_subset(&tested), "{:?}", in_manual.difference(&tested));
}
