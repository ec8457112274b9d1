//! `check` and `show` on tests/fixtures/samples: output as people's programs print it, right and wrong.
//!
//! Each row of samples.tsv says what `check` must find in `NAME.txt`. If there is also a file
//! `NAME.columns`, it has the placements that `show` must read.

use serde_json::Value;

use crate::{printed, queens};

/// The fields of `-f jsonl` that the table has a column for.
const COUNTS: [&str; 5] = ["n", "placements", "invalid", "repeats", "missing"];

/// One row of samples.tsv. An empty count, or an empty `never_says`, is not tested.
struct Sample<'a> {
    /// Without `.txt`.
    path: String,
    flags: &'a str,
    exit: i32,
    counts: Vec<&'a str>,
    says: &'a str,
    never_says: &'a str,
}

#[test]
fn each_sample_gets_its_findings() {
    let table = std::fs::read_to_string("tests/fixtures/samples.tsv").unwrap();
    assert!(table.lines().count() > 100);
    for row in table.lines().skip(1) {
        let sample = Sample::parse(row);
        sample.assert_fields();
        sample.assert_report();
        sample.assert_placements();
    }
}

impl<'a> Sample<'a> {
    fn parse(row: &'a str) -> Self {
        let fields: Vec<&str> = row.split('\t').collect();
        let [name, flags, exit, ref counts @ .., says, never_says] = fields[..] else {
            panic!("this row has too few fields: {row}")
        };
        assert_eq!(counts.len(), COUNTS.len(), "{row}");
        assert!(!says.is_empty(), "{name} must name something that its report says");
        let path = format!("tests/fixtures/samples/{name}");
        Self { path, flags, exit: exit.parse().unwrap(), counts: counts.to_vec(), says, never_says }
    }

    fn assert_fields(&self) {
        let Self { path, flags, .. } = self;
        let json = printed(&mut queens(&format!("check -f jsonl {flags} {path}.txt")), self.exit);
        let row: Value = serde_json::from_str(&json).unwrap();
        for (field, expected) in COUNTS.iter().zip(&self.counts) {
            if !expected.is_empty() {
                assert_eq!(row[field].to_string(), *expected, "{field} in {row}");
            }
        }
        let should_pass = self.exit == 0;
        assert_eq!(row["verdict"] == "ok", should_pass, "{row}");
        assert_eq!(row["finding"].is_null(), should_pass, "{row}");
    }

    fn assert_report(&self) {
        let Self { path, flags, says, never_says, .. } = self;
        let run = queens(&format!("check {flags} {path}.txt")).output().unwrap();
        let report = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert!(report.contains(says), "`{says}` is not in:\n{report}");
        if !never_says.is_empty() {
            assert!(!report.contains(never_says), "`{never_says}` is in:\n{report}");
        }
    }

    fn assert_placements(&self) {
        let path = &self.path;
        if let Ok(expected) = std::fs::read_to_string(format!("{path}.columns")) {
            let shown = printed(&mut queens(&format!("show -f columns {path}.txt")), 0);
            assert_eq!(shown, expected, "{path}");
        }
    }
}
