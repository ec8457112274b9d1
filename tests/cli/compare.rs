//! `queens compare`

use serde_json::{Value, json};

use crate::output;

fn rows(arguments: &str) -> Vec<Value> {
    let text = output(&format!("compare -f jsonl {arguments}"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn figures(row: &Value) -> Value {
    json!(["algorithm", "solutions", "squares_tried", "queens_placed"].map(|field| &row[field]))
}

#[test]
fn the_figures_are_the_solvers_own() {
    let all = rows("-n 8 --time-limit 100");
    assert!(all.iter().all(|row| row["seconds"].as_f64() > Some(0.0)));
    assert_eq!(figures(&all[0]), json!(["auto", 92, null, null]));
    assert_eq!(figures(&all[1]), json!(["iterative", 92, 15720, 2056]));
    assert_eq!([&all[3], &all[4]].map(|row| &row["queens_placed"]), [109_600, 1724]);
    let first = rows("-n 8 --first --time-limit 100");
    assert_eq!((all.len(), first.len()), (5, 6));
    assert_eq!(figures(&first[2]), json!(["recursive", 1, 876, 113]));
    assert_eq!(first[5]["solutions"], 1);
}

#[test]
fn a_run_past_the_limit_is_shown_and_ends_its_algorithm() {
    let arguments = "-n 20..25 -a permutations --time-limit 0.01";
    let stopped = json!({"n": 20, "algorithm": "permutations", "solutions": null, "squares_tried": null, "queens_placed": null, "seconds": null, "time_limit": 0.01});
    assert_eq!(rows(arguments), [stopped]);
    let table = |format| output(&format!("compare {arguments} -f {format}"));
    assert_eq!(
        table("csv"),
        "n,algorithm,solutions,squares_tried,queens_placed,seconds\n20,permutations,,,,>0.01\n"
    );
    assert!(table("markdown").contains("\n| -: | ------------ | --------: |"));
    assert!(table("table").lines().all(|line| line.len() == 66));
    assert!(table("svg").contains("stopped at the time limit"));
}
