//! The programs of `tests/fixtures/programs`, which have students' habits and bugs.
//! They are model-written and model-labelled.

use std::fs;

use super::{lacks_compiler, rows};
use crate::{printed, queens};

const FOLDER: &str = "tests/fixtures/programs";

#[test]
fn each_sample_gets_its_verdict_and_its_reason() {
    let table = fs::read_to_string("tests/fixtures/programs.tsv").unwrap();
    assert_eq!(table.lines().count() - 1, fs::read_dir(FOLDER).unwrap().count());
    for line in table.lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [name, flags, verdict, wanted, unwanted] = fields[..] else { panic!("{line}") };
        if lacks_compiler(name.rsplit('.').next().unwrap()) {
            continue;
        }
        let code = if verdict == "ok" { 0 } else { 1 };
        let mut check = queens(&format!("check {flags} --run {name}"));
        let report = printed(check.current_dir(FOLDER), code);
        assert!(report.contains(wanted) && !report.contains(unwanted), "{report}");
        if verdict != "ok" {
            let summary = rows(FOLDER, &format!("--summary {flags} --run {name}"), code);
            assert_eq!(summary[0]["verdict"], verdict, "{name}");
        }
    }
}
