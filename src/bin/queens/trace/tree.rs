//! The search tree, which `dot` and `svg` draw: a node for the empty board, and one for each queen
//! that was placed.

use anyhow::Result;
use queens::{Column, Square, Step};

use super::view::{self, End, Event, Request, StepLimit, View};
use crate::format::Format;
use crate::text::{Base, counted};

/// The longest search that is drawn as a tree. This is enough for all of n = 8, whose tree is
/// already hundreds of leaves wide.
const MAX_STEPS: usize = 20_000;

/// The longest line of a note.
const MAX_NOTE_CHARACTERS: usize = 72;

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

impl Node {
    pub fn is_leaf(&self) -> bool {
        !matches!(self.kind, NodeKind::Branch)
    }
}

pub struct Tree {
    /// The nodes, in the order in which the search reached them. So the root comes first, and a
    /// parent comes before its children.
    pub nodes: Vec<Node>,
    /// Lines to print under the tree. They name the given queens and the blocked squares, and say if
    /// `--limit` cut the search short. They hold no text from the user, so they need no escaping.
    pub notes: Vec<String>,
}

impl Tree {
    pub fn leaves(&self) -> usize {
        self.nodes.iter().filter(|node| node.is_leaf()).count()
    }

    /// The most queens that a node has.
    pub fn depth(&self) -> usize {
        self.nodes.iter().map(|node| node.columns.len()).max().unwrap_or(0)
    }
}

/// Runs the search, and returns its tree. `format` is named in the error if the search is too long.
pub fn record(request: Request, format: Format) -> Result<Tree> {
    let root = Node { parent: None, columns: Vec::new(), kind: NodeKind::DeadEnd };
    let limit = StepLimit::new(format, MAX_STEPS);
    let mut recorder =
        Recorder { nodes: vec![root], path: vec![0], solutions: 0, limit, end: End::Complete };
    view::run(request, &mut recorder)?;

    let Request { problem, base, .. } = request;
    let mut notes = name_squares("Given queens (row,column):", problem.queens(), base);
    notes.extend(name_squares("Blocked squares (row,column):", problem.blocked(), base));
    if recorder.end == End::AtLimit {
        let solutions = counted(recorder.solutions, "solution");
        notes.push(format!("Not the whole tree: --limit stopped the search after {solutions}."));
    }
    Ok(Tree { nodes: recorder.nodes, notes })
}

/// Returns `heading` and then the squares, such as `(4,1) (3,3)`, broken into short lines. Returns
/// no lines if there are no squares.
fn name_squares(heading: &str, squares: &[Square], base: Base) -> Vec<String> {
    if squares.is_empty() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    let mut line = heading.to_string();
    for square in squares {
        let name = format!("({},{})", square.row + base, square.column + base);
        let longer_line = format!("{line} {name}");
        if longer_line.len() <= MAX_NOTE_CHARACTERS {
            line = longer_line;
        } else {
            lines.push(line);
            line = name;
        }
    }
    lines.push(line);
    lines
}

/// Builds the tree from the search's events.
struct Recorder {
    nodes: Vec<Node>,
    /// The indexes of the nodes from the root to the newest node. The node at `path[k]` has k queens.
    path: Vec<usize>,
    solutions: usize,
    limit: StepLimit,
    end: End,
}

impl Recorder {
    /// Adds a node for a queen that was just placed. Its parent is the node of the rows above.
    /// A new node is a dead end until it gets a child, or is reported as a solution.
    fn add_node(&mut self, queen: Square) {
        let parent = self.path[queen.row];
        self.nodes[parent].kind = NodeKind::Branch;
        let mut columns = self.nodes[parent].columns.clone();
        columns.push(queen.column);
        let id = self.nodes.len();
        self.nodes.push(Node { parent: Some(parent), columns, kind: NodeKind::DeadEnd });
        // The search may have gone back up, so drop the part of the path below the parent.
        self.path.truncate(queen.row + 1);
        self.path.push(id);
    }
}

impl View for Recorder {
    fn event(&mut self, event: Event) -> Result<()> {
        self.limit.count_step()?;
        match event {
            Event::Step(Step::Place(queen)) => self.add_node(queen),
            Event::Step(Step::Conflict { .. } | Step::Blocked(_) | Step::Backtrack(_)) => {}
            Event::Solution(columns) => {
                self.solutions += 1;
                let node = self.path[columns.len()];
                self.nodes[node].kind = NodeKind::Solution(self.solutions);
            }
        }
        Ok(())
    }

    fn finish(&mut self, end: End) -> Result<()> {
        self.end = end;
        Ok(())
    }
}
