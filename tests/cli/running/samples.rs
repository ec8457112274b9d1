//! The programs of `tests/fixtures/programs`, which have students' habits and bugs.
//! They are model-written and model-labelled.

use std::fs;
use std::path::Path;

use super::{lacks_compiler, rows};
use crate::{names_in, printed, queens};

const FOLDER: &str = "tests/fixtures/programs";

/// The extension of a sample, or of the first file in it.
fn extension_of(name: &str) -> String {
    let path = Path::new(FOLDER).join(name);
    let file = if path.is_dir() { names_in(&path).remove(0) } else { name.into() };
    file.rsplit('.').next().unwrap().to_lowercase()
}

#[test]
fn each_sample_gets_its_verdict_and_its_reason() {
    let table = fs::read_to_string("tests/fixtures/programs.tsv").unwrap();
    for name in names_in(FOLDER.as_ref()) {
        assert!(table.contains(&format!("\n{name}\t")), "{name} has no row");
    }
    for line in table.lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [name, flags, verdict, wanted, unwanted] = fields[..] else { panic!("{line}") };
        if lacks_compiler(&extension_of(name)) {
            continue;
        }
        let code = if verdict == "ok" { 0 } else { 1 };
        let mut check = queens(&format!("check {flags} --run {name}"));
        let report = printed(check.current_dir(FOLDER), code);
        assert!(report.contains(wanted) && !report.contains(unwanted), "{report}");
        assert!(report.matches("hint:").count() <= 1, "{report}");
        let is_drawing = |line: &&str| line.is_empty() || line.contains("  .  ");
        assert!(report.lines().filter(|line| !is_drawing(line)).count() <= 20, "{report}");
        if verdict != "ok" {
            let summary = rows(FOLDER, &format!("--summary {flags} --run {name}"), code);
            assert_eq!(summary[0]["verdict"], verdict, "{name}");
            assert!(!summary[0].to_string().contains("--stdin"), "{name}");
        }
    }
}
