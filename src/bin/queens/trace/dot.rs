//! The search tree for Graphviz: a node for each queen placed.

use std::io::Write;

use anyhow::Result;
use queens::{Column, Square, Step};

use super::view::{Budget, Moment, Subject, View, joined};

const MAX_STEPS: usize = 20_000;

/// Up to this n, a node shows its board. Larger trees have no room for that.
const MAX_DRAWN: usize = 6;

/// A square's side, in points. Graphviz warns if a queen does not fit, in whatever font it has.
const CELL: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// The next row has no safe square.
    DeadEnd,
    Branches,
    Solution(usize),
}

struct Node {
    parent: usize,
    columns: Vec<Column>,
    fate: Fate,
}

pub struct Dot<'a, W> {
    out: W,
    subject: Subject<'a>,
    budget: Budget,
    /// The first is the empty board.
    nodes: Vec<Node>,
    solutions: usize,
}

impl<'a, W: Write> Dot<'a, W> {
    pub fn new(out: W, subject: Subject<'a>) -> Self {
        let root = Node { parent: 0, columns: Vec::new(), fate: Fate::DeadEnd };
        Self {
            out,
            subject,
            budget: Budget::new("dot", MAX_STEPS),
            nodes: vec![root],
            solutions: 0,
        }
    }

    /// A node's label, in the subset of HTML that Graphviz reads.
    fn label(&self, node: &Node, caption: &str) -> String {
        let Subject { problem, base, .. } = self.subject;
        let (n, array) = (problem.n(), format!("[{}]", joined(&node.columns, base, " ")));
        if n > MAX_DRAWN {
            return format!("{array}{caption}");
        }
        let cell = |square: Square| {
            let (text, shade) = match node.columns.get(square.row) {
                _ if problem.is_blocked(square) => {
                    (r#"<font point-size="9">&#215;</font>"#, "#8b8782")
                }
                column => (
                    if column == Some(&square.column) {
                        r#"<font point-size="13">&#9819;</font>"#
                    } else {
                        ""
                    },
                    ["#f5ecd9", "#c9a77c"][(square.row + square.column) % 2],
                ),
            };
            format!(
                r#"<td width="{CELL}" height="{CELL}" fixedsize="true" bgcolor="{shade}">{text}</td>"#
            )
        };
        let rows: String = (0..n)
            .map(|row| {
                format!(
                    "<tr>{}</tr>",
                    (0..n).map(|c| cell(Square::new(row, c))).collect::<String>()
                )
            })
            .collect();
        format!(
            r#"<table border="0" cellspacing="0" cellpadding="2"><tr><td><table border="1" cellborder="0" cellspacing="0" cellpadding="0" color="gray25" fixedsize="true" width="{side}" height="{side}">{rows}</table></td></tr><tr><td>{array}{caption}</td></tr></table>"#,
            side = CELL * n + 2
        )
    }
}

impl<W: Write> View for Dot<'_, W> {
    fn event(&mut self, event: Moment) -> Result<()> {
        self.budget.spend()?;
        let last = self.nodes.len() - 1;
        match event {
            Moment::Step(Step::Place(square)) => {
                let mut parent = last;
                while self.nodes[parent].columns.len() > square.row {
                    parent = self.nodes[parent].parent;
                }
                self.nodes[parent].fate = Fate::Branches;
                let columns = [&self.nodes[parent].columns[..], &[square.column]].concat();
                self.nodes.push(Node { parent, columns, fate: Fate::DeadEnd });
            }
            Moment::Solution(_) => {
                self.solutions += 1;
                self.nodes[last].fate = Fate::Solution(self.solutions);
            }
            Moment::Step(_) => {}
        }
        Ok(())
    }

    fn finish(&mut self, _: bool) -> Result<()> {
        writeln!(
            self.out,
            r##"digraph search {{
  graph [ordering=out, nodesep=0.2, ranksep=0.4, pad=0.2];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#b5afa6", margin=0.06, fontname="Helvetica", fontsize=11];
  edge [color="#6d6a66", arrowsize=0.6];"##
        )?;
        for (id, node) in self.nodes.iter().enumerate() {
            let (caption, look) = match node.fate {
                Fate::Branches => (String::new(), ""),
                Fate::DeadEnd => (
                    "<br/><i>dead end</i>".into(),
                    r##", style="rounded,filled,dashed", color="#c0201a", fillcolor="#fdf0ee""##,
                ),
                Fate::Solution(number) => (
                    format!("<br/><b>solution {number}</b>"),
                    r##", penwidth=2.5, color="#1c7a43", fillcolor="#e8f6ec""##,
                ),
            };
            let label = self.label(node, &caption);
            writeln!(self.out, "  n{id} [label=<{label}>{look}];")?;
            if id > 0 {
                writeln!(self.out, "  n{} -> n{id};", node.parent)?;
            }
        }
        writeln!(self.out, "}}")?;
        Ok(self.out.flush()?)
    }
}
