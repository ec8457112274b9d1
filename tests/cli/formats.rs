//! How a format is chosen, and the formats of counts and sheets.

use crate::{output, printed, queens, refused};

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
fn pairs_are_rows_and_columns() {
    for (flags, expected) in [
        ("", "[[0, 1], [1, 3], [2, 0], [3, 2]]\n[[0, 2], [1, 0], [2, 3], [3, 1]]\n"),
        ("-l 1 --base 1", "[[1, 2], [2, 4], [3, 1], [4, 3]]\n"),
        ("-l 1 --transpose", "[[0, 2], [1, 0], [2, 3], [3, 1]]\n"),
    ] {
        assert_eq!(output(&format!("-n 4 -f pairs {flags}")), expected);
    }
    for flag in ["--separator ;", "--queen Q", "--header"] {
        refused(&mut queens(&format!("-f pairs {flag}")), "has no use in -f pairs");
    }
    let mut two_in_a_row = queens("show -f pairs");
    two_in_a_row.write_stdin("Q.Q.\n....\n.Q..\n...Q\n");
    refused(&mut two_in_a_row, "exactly one queen in each row");
}

#[test]
fn pairs_are_read_back() {
    for n in [1, 4, 5, 6, 9] {
        for flags in ["", "--base 1", "--transpose"] {
            let pairs = output(&format!("-n {n} -f pairs {flags}"));
            queens(&format!("check --all -n {n}")).write_stdin(pairs).assert().success();
        }
    }
    let pairs = output("-n 6 -f pairs");
    assert_eq!(printed(queens("show -f columns").write_stdin(pairs), 0), output("-n 6 -f columns"));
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
    let firsts: Vec<_> = piped.lines().filter_map(|row| row.split(',').next()).collect();
    assert_eq!(firsts, ["file", r#""'Mar-1""#, r#""'TRUE""#, r#""Mark-1""#, r#""王""#]);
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
