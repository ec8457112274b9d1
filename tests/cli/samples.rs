//! `check` and `show` on tests/fixtures/samples: output as people's programs print it, right and wrong.
//! Beside `NAME.txt`, `NAME.columns` is its right reading.

use serde_json::Value;

use crate::{printed, queens};

#[test]
fn each_sample_gets_its_findings() {
    let table = std::fs::read_to_string("tests/fixtures/samples.tsv").unwrap();
    assert!(table.lines().count() > 100);
    for row in table.lines().skip(1) {
        let [name, flags, exit, ref figures @ .., says, never] =
            Vec::from_iter(row.split('\t'))[..]
        else {
            panic!("{row}")
        };
        let path = format!("tests/fixtures/samples/{name}");
        let exit = exit.parse().unwrap();
        let grade: Value = serde_json::from_str(&printed(
            &mut queens(&format!("check -f jsonl {flags} {path}.txt")),
            exit,
        ))
        .unwrap();
        for (field, wanted) in
            ["n", "placements", "invalid", "repeats", "missing"].iter().zip(figures)
        {
            assert!(
                wanted.is_empty() || grade[field] == wanted.parse::<u64>().unwrap(),
                "{name}: {grade}"
            );
        }
        assert_eq!(
            [grade["verdict"] == "ok", grade["finding"].is_null()],
            [exit == 0; 2],
            "{name}: {grade}"
        );
        let run = queens(&format!("check {flags} {path}.txt")).output().unwrap();
        let report = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert!(!says.is_empty(), "{name} must name something that its report says");
        assert!(report.contains(says), "{name}: {report}");
        assert!(never.is_empty() || !report.contains(never), "{name}: {report}");
        if let Ok(columns) = std::fs::read_to_string(format!("{path}.columns")) {
            assert_eq!(
                printed(&mut queens(&format!("show -f columns {path}.txt")), 0),
                columns,
                "{name}"
            );
        }
    }
}
