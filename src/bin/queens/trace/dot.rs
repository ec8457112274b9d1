//! `queens trace -f dot`: the search tree for Graphviz. Labels are in the subset of HTML that
//! Graphviz reads.

use std::io::Write;

use anyhow::Result;
use queens::{Column, Problem, Square};

use super::tree::{
    self, BRANCH_BORDER, DEAD_END_BORDER, DEAD_END_FILL, EDGE, Node, NodeKind, SOLUTION_BORDER,
    SOLUTION_FILL,
};
use super::view::{Request, join_columns};
use crate::format::Format;
use crate::printer::svg::{DARK, LIGHT};

/// Up to this n, a node shows its board. Larger trees have no room for that.
const MAX_N_WITH_BOARDS: usize = 6;

/// A square's side, in points. It must be large enough for the queen in any font, or Graphviz warns.
const SIDE: usize = 20;

/// The symbols ♛ and ×, as character references, so that the file is pure ASCII.
const QUEEN: &str = r#"<font point-size="13">&#9819;</font>"#;
const CROSS: &str = r#"<font point-size="9">&#215;</font>"#;
const BLOCKED_FILL: &str = "#8b8782";

pub fn write(out: &mut dyn Write, request: Request) -> Result<()> {
    let tree = tree::record(request, Format::Dot)?;
    writeln!(
        out,
        r#"digraph search {{
  graph [ordering=out, nodesep=0.2, ranksep=0.4, pad=0.2];
  node [shape=box, style="rounded,filled", fillcolor=white, color="{BRANCH_BORDER}", margin=0.06, fontname="Helvetica", fontsize=11];
  edge [color="{EDGE}", arrowsize=0.6];"#
    )?;
    if !tree.notes.is_empty() {
        // In a label, Graphviz reads `\n` as a line end.
        let notes = tree.notes.join(r"\n");
        writeln!(out, r#"  graph [label="{notes}", fontname="Helvetica", fontsize=11];"#)?;
    }
    for (id, node) in tree.nodes.iter().enumerate() {
        writeln!(out, "  n{id} [label=<{}>{}];", label(request, node), attributes(node.kind))?;
        if let Some(parent) = node.parent {
            writeln!(out, "  n{parent} -> n{id};")?;
        }
    }
    writeln!(out, "}}")?;
    Ok(out.flush()?)
}

/// The attributes that mark a dead end or a solution.
fn attributes(kind: NodeKind) -> String {
    match kind {
        NodeKind::Branch => String::new(),
        NodeKind::DeadEnd => format!(
            r#", style="rounded,filled,dashed", color="{DEAD_END_BORDER}", fillcolor="{DEAD_END_FILL}""#
        ),
        NodeKind::Solution(_) => {
            format!(r#", penwidth=2.5, color="{SOLUTION_BORDER}", fillcolor="{SOLUTION_FILL}""#)
        }
    }
}

/// The node's array and its kind, under its board if there is room.
fn label(request: Request, node: &Node) -> String {
    let array = join_columns(&node.columns, request.base);
    let text = match node.kind {
        NodeKind::Branch => format!("[{array}]"),
        NodeKind::DeadEnd => format!("[{array}]<br/><i>dead end</i>"),
        NodeKind::Solution(number) => format!("[{array}]<br/><b>solution {number}</b>"),
    };
    if request.problem.n() > MAX_N_WITH_BOARDS {
        return text;
    }
    let board = board(request.problem, &node.columns);
    format!(
        r#"<table border="0" cellspacing="0" cellpadding="2"><tr><td>{board}</td></tr><tr><td>{text}</td></tr></table>"#
    )
}

/// A board as a table, with a queen in each of these columns from the top row down.
fn board(problem: &Problem, columns: &[Column]) -> String {
    let n = problem.n();
    let mut rows = String::new();
    for row in 0..n {
        rows += "<tr>";
        for column in 0..n {
            rows += &cell(problem, columns, Square::new(row, column));
        }
        rows += "</tr>";
    }
    // The border adds a point on each side.
    let size = SIDE * n + 2;
    format!(
        r#"<table border="1" cellborder="0" cellspacing="0" cellpadding="0" color="gray25" fixedsize="true" width="{size}" height="{size}">{rows}</table>"#
    )
}

fn cell(problem: &Problem, columns: &[Column], square: Square) -> String {
    let shade = if (square.row + square.column) % 2 == 1 { DARK } else { LIGHT };
    let (text, fill) = if problem.is_blocked(square) {
        (CROSS, BLOCKED_FILL)
    } else if columns.get(square.row) == Some(&square.column) {
        (QUEEN, shade)
    } else {
        ("", shade)
    };
    format!(r#"<td width="{SIDE}" height="{SIDE}" fixedsize="true" bgcolor="{fill}">{text}</td>"#)
}
