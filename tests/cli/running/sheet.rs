//! The grade sheet, and folders of saved output.

use std::fs;

use serde_json::json;

use super::{assert_finding, folder_of, rows, verdicts};
use crate::{QUEENS, printed, queens, refused};

#[test]
fn subfolders_are_read_and_an_empty_one_stops_nothing() {
    let folder = folder_of(&[
        ("class/ann/lab 1/out.txt", "1 3 0 2"),
        ("class/bob.txt", "0 0 0 0"),
        ("class/cy/.DS_Store", ""),
        ("class/__MACOSX/ann/out.txt", ""),
        ("class/Desktop.ini", ""),
        ("class/ann/Thumbs.db", ""),
    ]);
    let rows = rows(&folder, "--summary class", 2);
    let expected = ["class/ann/lab 1/out.txt ok", "class/bob.txt invalid", "class/cy unreadable"];
    assert_eq!(verdicts(&rows), expected);
    assert_finding(&rows[2], "no files");
}

#[test]
fn a_program_in_place_of_its_output_is_not_run() {
    let folder = folder_of(&[("queens.py", "print([1, 3, 0, 2])")]);
    refused(queens("check queens.py").current_dir(&folder), "put --run before it");
    refused(queens("check").arg(QUEENS), "put --run before it");
}

#[test]
fn a_summary_has_one_row_for_each_program_in_every_format() {
    let folder = folder_of(&[("class/王五/", ""), ("class/ann.zip", "")]);
    let summary = |format: &str| {
        let mut check = queens(&format!("check -n 4..5 --summary -f {format} class --run"));
        printed(check.current_dir(&folder), 1).replace("class\\", "class/")
    };
    let finding = "no-source: this folder has no files";
    let text = summary("text");
    assert_eq!(text.lines().count(), 3);
    assert!(
        text.starts_with("program        verdict    n = 4      n = 5      finding\n"),
        "{text}"
    );
    assert!(
        text.ends_with(&format!("class/王五     no-source  no-source  no-source  {finding}\n"))
    );
    assert!(text.contains("unpack class/ann.zip first"), "{text}");

    let csv = summary("csv");
    assert!(csv.starts_with("file,verdict,n=4,n=5,finding\n"), "{csv}");
    let last = format!(r#""class/王五","no-source","no-source","no-source","{finding}""#);
    assert_eq!(csv.lines().nth(2), Some(last.as_str()));

    assert_eq!(rows(&folder, "-n 4..5 --summary class --run", 1)[1]["n=5"], json!("no-source"));
    assert_eq!(rows(&folder, "-n 4..5 class --run", 1).len(), 4);
}

#[cfg(unix)]
#[test]
fn a_summary_has_the_worst_verdict_and_the_finding_behind_it() {
    let script = "read n; case $n in 4) \"$Q\" -n 4;; 5) \"$Q\" -n 5 -l 3;; 6) kill -9 $$;; esac";
    let folder = super::scripts(&[("p", script)]);
    let row = &rows(&folder, "--all -n 4..6 --summary --run sh p", 1)[0];
    let cells = ["verdict", "n=4", "n=5", "n=6"].map(|name| &row[name]);
    assert_eq!(json!(cells), json!(["crashed", "ok", "incomplete", "crashed"]));
    assert_finding(row, "n = 6: crash");
}

#[test]
fn all_text_is_quoted() {
    let folder = folder_of(&[("a;=2+2", "x;=1+1;\"y\"")]);
    let sheet = printed(queens("check -f csv a;=2+2").current_dir(&folder), 2);
    let row = sheet.lines().nth(1).unwrap();
    let outside_quotes: String = row.split('"').step_by(2).collect();
    assert_eq!(outside_quotes, ",false,,,,,,,,,,,,");
    assert!(row.contains(r#"x;=1+1;""y"""#), "{row}");
}

#[test]
fn the_last_sheet_is_no_submission() {
    for flags in ["-o a.csv", "-o a.txt", "--summary -o a.csv", "--summary -o a.txt", "-o a.jsonl"]
    {
        let folder = folder_of(&[("ann/", "")]);
        let sheet = || {
            printed(queens(&format!("check -n 4..5 {flags} . --run")).current_dir(&folder), 1);
            fs::read_to_string(folder.path().join(flags.rsplit(' ').next().unwrap())).unwrap()
        };
        assert_eq!(sheet(), sheet());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf_8_stay_different() {
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    for name_in_gbk in [b"\xc0\xee", b"\xd5\xc5"] {
        fs::create_dir(folder.path().join(std::ffi::OsStr::from_bytes(name_in_gbk))).unwrap();
    }
    for (arguments, code) in [(". --run", 1), (".", 2)] {
        let rows = rows(&folder, arguments, code);
        assert_eq!([&rows[0]["file"], &rows[1]["file"]], [r"./\xc0\xee", r"./\xd5\xc5"]);
    }
}

#[cfg(unix)]
#[test]
fn a_broken_link_among_saved_outputs_gets_a_row() {
    let folder = folder_of(&[("ann.txt", "1 3 0 2")]);
    std::os::unix::fs::symlink("nowhere", folder.path().join("bob.txt")).unwrap();
    assert_eq!(verdicts(&rows(&folder, ".", 2)), ["./ann.txt ok", "./bob.txt unreadable"]);
}
