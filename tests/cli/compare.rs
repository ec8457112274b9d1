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
fn the_effort_is_what_the_solvers_report() {
    let all = rows("-n 7..8 --time-limit 100");
    assert!(all.len() == 8 && all.iter().all(|row| row["seconds"].as_f64() > Some(0.0)));
    assert_eq!(figures(&all[4]), json!(["iterative", 92, 15720, 2056]));
    assert_eq!([&all[6], &all[7]].map(|row| &row["queens_placed"]), [109_600, 1724]);
    assert_eq!([&all[0], &all[4]].map(|row| &row["growth"]), [&Value::Null, &json!(4.39)]);
    assert_eq!(figures(&rows("-n 8 -a auto")[0]), json!(["auto", 92, null, null]));
    let first = rows("-n 8 --first --time-limit 100");
    assert_eq!(figures(&first[1]), json!(["recursive", 1, 876, 113]));
    assert_eq!(first[4]["solutions"], 1);
}

#[test]
fn growth_needs_the_size_before() {
    let all = rows("-n 5,7,8 -a iterative --time-limit 100");
    assert_eq!([&all[1], &all[2]].map(|row| &row["growth"]), [&Value::Null, &json!(4.39)]);
}

#[test]
fn a_run_past_the_limit_is_shown_and_ends_its_algorithm() {
    let arguments = "-n 20..25 -a permutations --time-limit 0.01";
    let stopped = json!({"n": 20, "algorithm": "permutations", "solutions": null, "squares_tried": null, "queens_placed": null, "seconds": null, "growth": null, "time_limit": 0.01});
    assert_eq!(rows(arguments), [stopped]);
    let table = |format| output(&format!("compare {arguments} -f {format}"));
    assert_eq!(
        table("csv"),
        "n,algorithm,solutions,squares_tried,queens_placed,seconds,growth,time_limit\n20,permutations,,,,,,0.01\n"
    );
    assert!(table("markdown").contains("\n| -: | ------------ | --------: |"));
    let aligned = table("table");
    let (headings, row) = aligned.trim_end().split_once('\n').unwrap();
    assert!(row.ends_with(">0.01") && headings[..row.len()].ends_with("seconds"), "{aligned}");
    assert!(table("svg").contains("stopped at the time limit"));
}

/// LibreOffice misplaces a `<tspan>`, so the exponent of 10² is a text of its own.
#[test]
fn the_plot_has_its_exponents_to_the_left_of_the_axis() {
    let plot = output("compare -n 4..6 -a iterative -f svg");
    assert!(!plot.contains("tspan"));
    let exponents: Vec<_> =
        plot.lines().filter(|line| line.contains(r#"font-size="10""#)).collect();
    assert!(exponents.iter().any(|line| line.ends_with(">2</text>")));
    assert!(exponents.iter().all(|line| line.starts_with(r#"<text x="-"#)));
}
