//! The search tree, which `dot` and `svg` draw: a node for the empty board, and one for each queen
//! that was placed.

use anyhow::Result;
use queens::{Column, Square, Step};

use super::view::{self, End, Event, Request, StepLimit, View};
use crate::format::Format;

/// The longest search that is drawn as a tree. This is enough for all of n = 8, whose tree is
/// already hundreds of leaves wide.
const MAX_STEPS: usize = 20_000;

/// The colours that both drawings use.
pub const EDGE: &str = "#6d6a66";
pub const BRANCH_BORDER: &str = "#b5afa6";
pub const DEAD_END_BORDER: &str = crate::printer::svg::RED;
pub const DEAD_END_FILL: &str = "#fdf0ee";
pub const SOLUTION_BORDER: &str = "#1c7a43";
pub const SOLUTION_FILL: &str = "#e8f6ec";

#[derive(Clone, Copy)]
pub enum NodeKind {
    /// The node has children.
    Branch,
    /// The next row has no safe square.
    DeadEnd,
    /// The solution with this number, counted from 1.
    Solution(usize),
}

pub struct Node {
    /// An index into the tree's nodes. The root has no parent.
    pub parent: Option<usize>,
    /// The queens placed so far, from the top row down.
    pub columns: Vec<Column>,
    pub kind: NodeKind,
}

/// Runs the search, and returns its nodes in the order in which it reached them. So the root comes
/// first, and a parent comes before its children. `format` is named in the error if the
/// search is too long.
pub fn record(request: Request, format: Format) -> Result<Vec<Node>> {
    let root = Node { parent: None, columns: Vec::new(), kind: NodeKind::DeadEnd };
    let limit = StepLimit::new(format, MAX_STEPS);
    let mut recorder = Recorder { nodes: vec![root], path: vec![0], solutions: 0, limit };
    view::run(request, &mut recorder)?;
    Ok(recorder.nodes)
}

/// Builds the tree from the search's events.
struct Recorder {
    nodes: Vec<Node>,
    /// The nodes from the root to the newest one. `path[k]` has k queens.
    path: Vec<usize>,
    solutions: usize,
    limit: StepLimit,
}

impl Recorder {
    /// A new node is a dead end until it gets a child, or is reported as a solution.
    fn add_node(&mut self, queen: Square) {
        let parent = self.path[queen.row];
        self.nodes[parent].kind = NodeKind::Branch;
        let mut columns = self.nodes[parent].columns.clone();
        columns.push(queen.column);
        self.path.truncate(queen.row + 1);
        self.path.push(self.nodes.len());
        self.nodes.push(Node { parent: Some(parent), columns, kind: NodeKind::DeadEnd });
    }
}

impl View for Recorder {
    fn event(&mut self, event: Event) -> Result<()> {
        self.limit.count_step()?;
        match event {
            Event::Step(Step::Place(queen)) => self.add_node(queen),
            Event::Step(_) => {}
            Event::Solution(columns) => {
                self.solutions += 1;
                let node = self.path[columns.len()];
                self.nodes[node].kind = NodeKind::Solution(self.solutions);
            }
        }
        Ok(())
    }

    fn finish(&mut self, _: End) -> Result<()> {
        Ok(())
    }
}
