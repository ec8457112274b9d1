//! `queens trace`. `.ci/page` tests the page in a browser.

use serde_json::{Value, json};

use crate::{attribute, blocked_squares, output, queens, refused, smallest_text_on_a4};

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
fn the_text_uses_the_terms_of_the_pseudocode() {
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

/// A node of `trace -f svg`.
struct Node {
    class: String,
    x: f64,
    y: f64,
}

fn nodes(figure: &str) -> Vec<Node> {
    let mut nodes = Vec::new();
    for line in figure.lines().filter(|line| line.starts_with("<g class=")) {
        let translation = attribute(line, "transform").trim_start_matches("translate(");
        let (x, y) = translation.trim_end_matches(')').split_once(' ').unwrap();
        let class = attribute(line, "class").to_string();
        nodes.push(Node { class, x: x.parse().unwrap(), y: y.parse().unwrap() });
    }
    nodes
}

#[test]
fn the_figure_has_the_same_tree_as_dot() {
    for flags in
        ["-n 1", "-n 3", "-n 5", "-n 6", "-n 8", "-n 8 -l 1", "-n 6 --place 5,4 --block 3,3"]
    {
        let dot = output(&format!("trace -f dot {flags}"));
        let figure = output(&format!("trace -f svg {flags}"));
        let nodes = nodes(&figure);
        let count = |class: &str| nodes.iter().filter(|node| node.class == class).count();
        assert_eq!(nodes.len(), dot.matches("[label=<").count(), "{flags}");
        assert_eq!(figure.matches("<line ").count(), dot.matches(" -> ").count(), "{flags}");
        assert_eq!(count("dead-end"), dot.matches("dead end").count(), "{flags}");
        assert_eq!(count("solution"), dot.matches("<b>solution").count(), "{flags}");
        assert!(figure.is_ascii());
    }
}

#[test]
fn leaves_are_evenly_spaced_and_a_parent_is_at_the_middle_of_its_children() {
    for n in 4..=7 {
        let mut nodes = nodes(&output(&format!("trace -n {n} -f svg")));
        if n == 6 {
            // This tree grows to the right. Turn it, so that it grows down as the others do.
            for node in &mut nodes {
                std::mem::swap(&mut node.x, &mut node.y);
            }
        }
        let leaves: Vec<_> = nodes.iter().filter(|node| node.class != "branch").collect();
        let step = leaves[1].x - leaves[0].x;
        assert!(step > 0.0 && leaves.windows(2).all(|pair| pair[1].x - pair[0].x == step));
        for (i, parent) in nodes.iter().enumerate().filter(|(_, node)| node.class == "branch") {
            // The nodes are in the order of the search, so a parent's descendants follow it.
            let descendants = nodes[i + 1..].iter().take_while(|node| node.y > parent.y);
            let children: Vec<_> = descendants.filter(|node| node.y == nodes[i + 1].y).collect();
            let middle = (children[0].x + children[children.len() - 1].x) / 2.0;
            assert!((parent.x - middle).abs() < 0.11, "n = {n}, node {i}");
        }
    }
}

#[test]
fn a_small_tree_shows_boards_and_a_wide_one_shows_columns() {
    let small = output("trace -n 5 -f svg --base 1 --place 5,4 --block 2,2");
    assert!(small.contains(">[1 3 5 2 4]<") && small.contains(">solution 1<"));
    assert_eq!(blocked_squares(&small), 1);
    assert_eq!(small.matches(r#"class="given""#).count(), nodes(&small).len());
    for (n, last_solution) in [(5, ">#10<"), (6, ">#4<")] {
        let wide = output(&format!("trace -n {n} -f svg --base 1"));
        assert!(!wide.contains("#board") && wide.contains(last_solution));
        assert!(wide.contains(&format!(">row {n}<")));
    }
    refused(&mut queens("trace -n 9 -f svg"), "20000 steps, the limit of -f svg");
}

#[test]
fn up_to_n_6_the_text_is_7_points_high_on_a4() {
    let mut all_flags: Vec<_> = (1..=6).map(|n| format!("-n {n}")).collect();
    all_flags.push("-n 6 --limit 1".into());
    // This tree loses no leaf, and has a note under it.
    all_flags.push("-n 6 --block 5,0 --block 5,1 --block 5,2 --block 5,3 --block 5,5".into());
    all_flags.push("-n 6 --limit 4 --block 5,0 --block 5,5".into());
    for flags in all_flags {
        let points = smallest_text_on_a4(&output(&format!("trace -f svg {flags}")));
        assert!(points >= 7.0, "{flags}: {points} pt");
    }
}

#[test]
fn a_tree_says_what_was_left_out() {
    for format in ["svg", "dot"] {
        let tree = |flags: &str| output(&format!("trace -n 7 -f {format} {flags}"));
        assert!(tree("-l 2").contains("--limit stopped the search after 2 solutions."));
        let whole = tree("-l 41");
        assert!(!whole.contains("--limit") && !whole.contains("(row,column)"));
        let puzzle = tree("--base 1 --place 7,4 --block 1,1 --block 3,3");
        assert!(puzzle.contains("Given queens (row,column): (7,4)"));
        assert!(puzzle.contains("Blocked squares (row,column): (1,1) (3,3)"));
    }
}

#[test]
fn the_tree_of_the_manual_is_what_the_command_prints() {
    let saved = std::fs::read_to_string("docs/tree.svg").unwrap();
    assert!(saved == output("trace -n 4 -f svg"), "run `queens trace -n 4 -o docs/tree.svg`");
}

#[test]
fn the_page_is_small_and_self_contained() {
    let page = output("trace -n 8 -f html");
    assert!(page.len() < 1_000_000 && !page.contains("http") && !page.contains("src="));
}
