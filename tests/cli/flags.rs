//! Every flag against every mode and format: each is honoured, or is refused.

use std::collections::BTreeSet;

use crate::{output, printed, queens, refused};

/// A flag with a value that should change what is printed.
const FLAGS: [&str; 37] = [
    "-n 5",
    "--place 0,2",
    "--block 0,1",
    "--encoding utf-16le",
    "--base 1",
    "--stats",
    "--limit 1",
    "--skip 1",
    "--unique",
    "--count",
    "--estimate",
    "--any",
    "--random",
    "--seed 7",
    "--algorithm recursive",
    "--shard 1/2",
    "--template <{columns}>",
    "--footer end",
    "--separator _",
    "--transpose",
    "--header",
    "--queen Q",
    "--empty .",
    "--bare",
    "--color always",
    "--all",
    "--total",
    "--last",
    "--mixed",
    "--input-base 1",
    "--input-queen O",
    "--input-empty X",
    "--first",
    "--kind blocks",
    "--board-symbols a,b,c",
    "--time-limit 0.001",
    "--timeout 5",
];

/// Flags that other tests cover, as their effect is not on what is printed here.
const ELSEWHERE: [&str; 9] = [
    "--help",
    "--version",
    "--output",
    "--format",
    "--threads",
    "--progress",
    "--board",
    "--checkpoint",
    "--run",
];

const PLACEMENTS: &str = "board pretty columns tsv csv jsonl json chess svg";

/// A mode, its formats, and the flags that leave its output as it is, though they are honoured.
const MODES: [(&str, &str, &str); 14] = [
    ("-n 6", PLACEMENTS, "--algorithm"),
    ("-n 6 --any", PLACEMENTS, "--bare"),
    ("-n 6 --random --seed 2 --limit 9", PLACEMENTS, "--bare"),
    ("-n 6 --count", "columns tsv csv jsonl json", "--bare --algorithm"),
    ("-n 5..6 --count", "columns tsv csv jsonl json", "--bare --header --algorithm"),
    ("-n 6 --count --shard 1/1", "jsonl json", "--bare"),
    ("-n 6 --estimate", "tsv csv jsonl json", "--bare --header --seed"),
    ("trace", "text html", ""),
    ("trace", "jsonl dot", "--algorithm"),
    ("puzzle --seed 1 --limit 2", "grid pretty jsonl svg", ""),
    ("show lists", PLACEMENTS, "--bare --input-queen --input-empty"),
    ("show boards", "board columns", "--bare --input-base"),
    ("check lists", "text jsonl csv", "--total --input-queen --input-empty"),
    ("check boards", "text", "--input-base"),
];

/// Whether a format has nothing that the flag could change, and so is as the flag wants it.
fn holds_already(mode: &str, format: &str, flag: &str) -> bool {
    let has_no_numbers = ["board", "chess"].contains(&format)
        || mode.contains("--count")
        || mode.contains("--estimate");
    flag == "--base" && has_no_numbers
        || flag == "--bare" && !["board", "pretty", "svg"].contains(&format)
}

#[test]
fn each_flag_is_honoured_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("lists", "-f columns"), ("boards", "--bare")];
    for (name, format) in files {
        let sizes = ["-n 6 -l 3", "-n 4"].map(|size| output(&format!("{size} {format}")));
        std::fs::write(folder.path().join(name), sizes.join("\n")).unwrap();
    }
    let run = |arguments: &str| queens(arguments).current_dir(&folder).output().unwrap();
    let mut ignored = Vec::new();
    for (mode, formats, granted) in MODES {
        for format in formats.split(' ') {
            let plain = run(&format!("{mode} -f {format}"));
            assert!(!plain.stdout.is_empty(), "{mode} -f {format}");
            for flag in FLAGS {
                let name = flag.split(' ').next().unwrap();
                let flagged = run(&format!("{mode} -f {format} {flag}"));
                if flagged == plain
                    && !granted.split(' ').any(|other| other == name)
                    && !holds_already(mode, format, name)
                {
                    ignored.push(format!("{mode} -f {format} {flag}"));
                }
            }
        }
        for format in PLACEMENTS
            .split(' ')
            .chain(["text", "dot", "html"])
            .filter(|format| !formats.contains(format) && mode.starts_with("-n"))
        {
            refused(&mut queens(&format!("{mode} -f {format}")), format);
        }
    }
    assert!(ignored.is_empty(), "{ignored:#?}");
}

#[test]
fn the_table_has_every_flag() {
    let page = output("man").replace("\\-", "-");
    let named = page
        .split("\\fB")
        .filter(|text| text.starts_with("--"))
        .filter_map(|text| text.split("\\f").next());
    let known = BTreeSet::from_iter(
        FLAGS.iter().filter_map(|flag| flag.split(' ').next()).chain(ELSEWHERE),
    );
    let named = BTreeSet::from_iter(named);
    assert!(named.len() > 40 && named.is_subset(&known), "{:?}", named.difference(&known));
}

#[test]
fn a_range_of_counts_comes_as_records() {
    for (format, expected) in [
        ("columns", "4 2\n5 10\n"),
        ("csv", "n,solutions\n4,2\n5,10\n"),
        ("tsv", "n\tsolutions\n4\t2\n5\t10\n"),
        ("jsonl", "{\"n\":4,\"solutions\":2}\n{\"n\":5,\"solutions\":10}\n"),
        ("json", "[\n{\"n\":4,\"solutions\":2},\n{\"n\":5,\"solutions\":10}\n]\n"),
    ] {
        assert_eq!(output(&format!("-n 4..5 -c -f {format}")), expected);
    }
}

#[test]
fn a_file_name_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name, format) in [
        ("-n 4", "x.svg", "svg"),
        ("-n 4", "x.CSV", "csv"),
        ("-n 4..5 -c", "x.jsonl", "jsonl"),
        ("trace", "x.html", "html"),
        ("trace", "x.dot", "dot"),
        ("-c --shard 1/2", "x.svg", "json"),
    ] {
        printed(queens(&format!("-o {name} {arguments}")).current_dir(&folder), 0);
        let written = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(written, output(&format!("{arguments} -f {format}")));
    }
    for arguments in [
        "-o y.html",
        "-c -o y.svg",
        "trace -o y.csv",
        "puzzle -o y.json",
        "merge -o y.dot",
        "man -o y.html",
    ] {
        refused(queens(arguments).current_dir(&folder), "cannot be written as");
    }
}

#[test]
fn a_sheet_is_fit_for_excel() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["Mar-1", "TRUE", "Mark-1", "王"];
    names.iter().for_each(|name| std::fs::write(folder.path().join(name), "1 3 0 2").unwrap());
    let piped = printed(queens("check -f csv").args(names).current_dir(&folder), 0);
    let firsts = Vec::from_iter(piped.lines().filter_map(|row| row.split(',').next()));
    assert_eq!(firsts, ["file", "'Mar-1", "'TRUE", "Mark-1", "王"]);
    printed(queens("check -o grades.csv").args(names).current_dir(&folder), 0);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("grades.csv")).unwrap(),
        format!("\u{feff}{piped}")
    );
}

#[test]
fn a_code_page_goes_by_its_number() {
    // A black and a white square, in GBK.
    let cell = |is_queen| if is_queen { b"\xa1\xf6" } else { b"\xa1\xf5" };
    let board = [1, 3, 0, 2]
        .map(|queen| (0..4).flat_map(|at| *cell(at == queen)).chain([b'\n']).collect::<Vec<_>>());
    for page in ["936", "cp936"] {
        let report = printed(queens("check --encoding").arg(page).write_stdin(board.concat()), 0);
        assert!(report.contains("■ is the queen"), "{report}");
    }
}
