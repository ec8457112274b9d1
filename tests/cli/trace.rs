//! `queens trace`. The page itself is driven in a browser by `.ci/run`.

use serde_json::{Value, json};

use crate::output;

fn events(arguments: &str) -> Vec<Value> {
    output(&format!("trace -f jsonl {arguments}"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn both_algorithms_take_the_known_steps() {
    let steps = events("-n 8");
    let count = |name: &str| steps.iter().filter(|step| step["event"] == name).count();
    assert_eq!(
        ["place", "conflict", "solution", "backtrack"].map(count),
        [2056, 15720 - 2056, 92, 2056 - 92]
    );
    assert_eq!(events("-n 8 -a recursive"), steps);
}

#[test]
fn the_base_the_limit_and_constraints_apply() {
    let steps = events("--base 1 --block 1,1 --place 4,3 -l 1");
    assert_eq!(steps[0], json!({"event": "blocked", "row": 1, "column": 1}));
    assert_eq!(
        steps[2],
        json!({"event": "conflict", "row": 2, "column": 1, "attacker": {"row": 1, "column": 2}, "by": "diagonal"})
    );
    assert_eq!(
        steps.last(),
        Some(&json!({"event": "solution", "row": 4, "column": 3, "columns": [2, 4, 1, 3]}))
    );
}

#[test]
fn text_speaks_the_algorithms_terms() {
    assert!(
        output("trace").contains(
            "     3  i = 1  A = [0 1 0 0]  conflict: same diagonal as the queen on (0,0)\n"
        )
    );
    let recursive = output("trace -a recursive");
    assert!(recursive.contains(
        "     2    check(1)        column 0  conflict: same column as the queen on (0,0)\n"
    ));
    assert!(recursive.ends_with("2 solutions, 60 squares tried, 16 queens placed\n"));
}

#[test]
fn the_tree_has_a_node_for_each_queen_placed() {
    let tree = output("trace -f dot");
    assert_eq!(
        [" -> ", "dead end", "<b>solution"].map(|text| tree.matches(text).count()),
        [16, 4, 2]
    );
}

#[test]
fn the_page_is_small_and_self_contained() {
    let page = output("trace -n 8 -f html");
    assert!(page.len() < 1_000_000 && !page.contains("http") && !page.contains("src="));
}
