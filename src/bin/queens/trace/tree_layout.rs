//! Where the parts of the search tree's figure go. All lengths are in pixels.
//!
//! The leaves are evenly spaced, and a parent is centred on its children. Under the
//! tree come a legend, if the nodes show numbers, and then the notes.

use super::tree::{Node, Tree};

/// The largest figure that is readable on upright A4 paper. Inside margins of one inch, that page is
/// about 451 by 698 points. At two pixels a point, the figure's 14-pixel text prints 7 points high.
const PAGE_WIDTH: usize = 902;
const PAGE_HEIGHT: usize = 1395;

/// The room around the figure.
const MARGIN: usize = 16;
/// The room for the names of the rows: to the left of a tree that grows down, and above one that
/// grows to the right.
const LABEL_WIDTH: usize = 52;
const LABEL_HEIGHT: usize = 24;
/// The room between two levels, for the edges.
const LEVEL_GAP_DOWN: usize = 30;
const LEVEL_GAP_RIGHT: usize = 64;
/// The room between two neighbouring leaves.
const BOARD_GAP: usize = 10;
const NUMBER_GAP_DOWN: usize = 6;
const NUMBER_GAP_RIGHT: usize = 3;

/// The side of a square of a node's board.
pub const SMALL_SQUARE: usize = 16;
/// A node is at least as wide as a board of this size, so that the words `solution 1` fit in it.
const MIN_SQUARES_ACROSS: usize = 4;
/// The room between a node's border and what it holds.
pub const PADDING: usize = 6;
pub const LINE_HEIGHT: usize = 17;
/// The side of a node that shows only a number.
pub const SMALL_NODE: usize = 20;

/// The height of the legend, with the room above it.
const LEGEND_HEIGHT: usize = SMALL_NODE + 10;
/// The width of each of the legend's three entries.
const LEGEND_ENTRY_WIDTH: usize = 160;
/// The width of the legend. The longest line of the notes fits in it too.
const CAPTION_WIDTH: usize = 3 * LEGEND_ENTRY_WIDTH;

/// What the nodes show, and which way the tree grows from its root.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A node shows its board, its array, and whether it is a dead end or a solution.
    BoardsDown,
    /// A node shows only the column of its newest queen.
    NumbersDown,
    NumbersRight,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

pub struct Layout<'a> {
    pub shape: Shape,
    tree: &'a Tree,
    n: usize,
    /// For each node, its position along the line of leaves. See [`positions_among_leaves`].
    positions: Vec<f64>,
}

impl<'a> Layout<'a> {
    /// Takes the first shape that fits a page. If none fits, the tree is for a screen, and grows down.
    pub fn choose(tree: &'a Tree, n: usize) -> Self {
        let positions = positions_among_leaves(&tree.nodes);
        let mut layout = Self { shape: Shape::BoardsDown, tree, n, positions };
        for shape in [Shape::BoardsDown, Shape::NumbersDown, Shape::NumbersRight] {
            layout.shape = shape;
            let Size { width, height } = layout.figure_size();
            if width <= PAGE_WIDTH && height <= PAGE_HEIGHT {
                return layout;
            }
        }
        Self { shape: Shape::NumbersDown, ..layout }
    }

    pub fn has_legend(&self) -> bool {
        self.shape != Shape::BoardsDown
    }

    pub fn figure_size(&self) -> Size {
        let mut width = self.tree_size().width;
        if self.has_legend() || !self.tree.notes.is_empty() {
            width = width.max(CAPTION_WIDTH);
        }
        let height = self.notes_top() + self.tree.notes.len() * LINE_HEIGHT + MARGIN;
        Size { width: width + 2 * MARGIN, height }
    }

    /// The size of the tree with the names of its rows. It includes room after the last level for a
    /// solution's label, such as `#1`.
    fn tree_size(&self) -> Size {
        let along_leaves = self.tree.leaves() * self.leaf_step();
        let before_last_level = self.tree.depth() * self.level_step();
        match self.shape {
            Shape::BoardsDown | Shape::NumbersDown => Size {
                width: LABEL_WIDTH + along_leaves,
                height: before_last_level + self.branch_size().height + LINE_HEIGHT,
            },
            Shape::NumbersRight => Size {
                width: before_last_level + self.level_step(),
                height: LABEL_HEIGHT + along_leaves,
            },
        }
    }

    /// The size of a node that has children.
    fn branch_size(&self) -> Size {
        match self.shape {
            Shape::BoardsDown => Size {
                width: self.n.max(MIN_SQUARES_ACROSS) * SMALL_SQUARE + 2 * PADDING,
                height: self.n * SMALL_SQUARE + LINE_HEIGHT + 2 * PADDING,
            },
            Shape::NumbersDown | Shape::NumbersRight => {
                Size { width: SMALL_NODE, height: SMALL_NODE }
            }
        }
    }

    pub fn node_size(&self, node: &Node) -> Size {
        let mut size = self.branch_size();
        if self.shape == Shape::BoardsDown && node.is_leaf() {
            // A leaf has one more line of text: `dead end` or `solution 1`.
            size.height += LINE_HEIGHT;
        }
        size
    }

    /// The distance from one leaf to the next.
    fn leaf_step(&self) -> usize {
        match self.shape {
            Shape::BoardsDown => self.branch_size().width + BOARD_GAP,
            Shape::NumbersDown => SMALL_NODE + NUMBER_GAP_DOWN,
            Shape::NumbersRight => SMALL_NODE + NUMBER_GAP_RIGHT,
        }
    }

    /// The distance from one level to the next. The nodes of level k have k queens.
    fn level_step(&self) -> usize {
        match self.shape {
            Shape::BoardsDown | Shape::NumbersDown => self.branch_size().height + LEVEL_GAP_DOWN,
            Shape::NumbersRight => SMALL_NODE + LEVEL_GAP_RIGHT,
        }
    }

    /// The middle of the top edge of the node with this index.
    pub fn node_top(&self, id: usize) -> Point {
        let level = self.tree.nodes[id].columns.len();
        let level_start = (MARGIN + level * self.level_step()) as f64;
        let leaf_step = self.leaf_step() as f64;
        let leaf_start = MARGIN as f64 + self.positions[id] * leaf_step;
        match self.shape {
            Shape::BoardsDown | Shape::NumbersDown => {
                Point { x: LABEL_WIDTH as f64 + leaf_start + leaf_step / 2.0, y: level_start }
            }
            Shape::NumbersRight => {
                Point { x: level_start + SMALL_NODE as f64, y: LABEL_HEIGHT as f64 + leaf_start }
            }
        }
    }

    /// The two ends of the line from a parent to its child. Both are indexes of nodes.
    pub fn edge(&self, parent: usize, child: usize) -> [Point; 2] {
        let (from, to) = (self.node_top(parent), self.node_top(child));
        match self.shape {
            Shape::BoardsDown | Shape::NumbersDown => {
                [Point { x: from.x, y: from.y + self.branch_size().height as f64 }, to]
            }
            Shape::NumbersRight => {
                let half = SMALL_NODE as f64 / 2.0;
                [
                    Point { x: from.x + half, y: from.y + half },
                    Point { x: to.x - half, y: to.y + half },
                ]
            }
        }
    }

    /// The middle of the left edge of a level's name.
    pub fn label_start(&self, level: usize) -> Point {
        let level_start = MARGIN + level * self.level_step();
        let (x, y) = match self.shape {
            Shape::BoardsDown | Shape::NumbersDown => {
                (MARGIN, level_start + self.branch_size().height / 2)
            }
            Shape::NumbersRight => (level_start, MARGIN + LINE_HEIGHT / 2),
        };
        Point { x: x as f64, y: y as f64 }
    }

    /// The middle of the top edge of the small node in an entry of the legend.
    pub fn legend_node_top(&self, entry: usize) -> Point {
        let x = MARGIN + entry * LEGEND_ENTRY_WIDTH + SMALL_NODE / 2;
        let y = MARGIN + self.tree_size().height + LEGEND_HEIGHT - SMALL_NODE;
        Point { x: x as f64, y: y as f64 }
    }

    /// The middle of the left edge of a line of the notes.
    pub fn note_start(&self, line: usize) -> Point {
        let y = self.notes_top() + (line + 1) * LINE_HEIGHT;
        Point { x: MARGIN as f64, y: y as f64 }
    }

    fn notes_top(&self) -> usize {
        let legend_height = if self.has_legend() { LEGEND_HEIGHT } else { 0 };
        MARGIN + self.tree_size().height + legend_height
    }
}

/// Each node's position along the line of leaves. The leaves are at 0, 1, 2 and so on, and a parent
/// is halfway between its first and its last child.
fn positions_among_leaves(nodes: &[Node]) -> Vec<f64> {
    let mut positions = vec![0.0; nodes.len()];
    let mut children = vec![Vec::new(); nodes.len()];
    let mut next_position = 0.0;
    for (id, node) in nodes.iter().enumerate() {
        if let Some(parent) = node.parent {
            children[parent].push(id);
        }
        if node.is_leaf() {
            positions[id] = next_position;
            next_position += 1.0;
        }
    }
    // Going backwards reaches each parent after its children.
    for (id, children) in children.iter().enumerate().rev() {
        if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
            positions[id] = (positions[first] + positions[last]) / 2.0;
        }
    }
    positions
}
