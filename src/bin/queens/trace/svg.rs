//! `queens trace -f svg`: the search tree as a figure.
//!
//! The leaves are evenly spaced from left to right, and a parent is above the middle of its
//! children. A dead end has a dashed border and a solution a thick one, so they can be told apart
//! in black and white too.

use std::io::{self, Write};

use anyhow::Result;

use super::tree::{
    self, BRANCH_BORDER, DEAD_END_BORDER, DEAD_END_FILL, EDGE, Node, NodeKind, SOLUTION_BORDER,
    SOLUTION_FILL,
};
use super::view::{Request, join_columns};
use crate::format::Format;
use crate::printer::diagram::Diagram;
use crate::printer::svg::{
    BASELINE_OFFSET, SIDE, write_background, write_queens, write_squares, write_start,
};

// All lengths are in pixels.

/// The largest width or height of a figure whose nodes show their boards. The whole tree of n = 5
/// fits. A larger figure would be unreadable when scaled to a page, so it shows only numbers.
const MAX_SIZE_WITH_BOARDS: usize = 1600;

/// The room around the tree.
const MARGIN: usize = 16;
/// The room to the left of the tree, for the names of the rows.
const LABEL_WIDTH: usize = 52;
/// The room between two levels, for the edges.
const LEVEL_GAP: usize = 30;

/// The room between two neighbouring leaves that show boards, and two that show numbers.
const BOARD_GAP: usize = 10;
const NUMBER_GAP: usize = 6;
/// A node is at least as wide as a board of this size, so that the words `solution 1` fit in it.
const MIN_SQUARES_ACROSS: usize = 4;

/// The side of a square of a node's board.
const SMALL_SQUARE: usize = 16;
/// The room between a node's border and what it holds.
const PADDING: usize = 6;
const LINE_HEIGHT: usize = 15;
/// The side of a node that shows only a number.
const SMALL_NODE: usize = 20;

/// The legend under a tree of small nodes: its height, and the width of each of its three entries.
const LEGEND_HEIGHT: usize = 50;
const LEGEND_ENTRY_WIDTH: usize = 150;

/// What each node shows.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Its board, its array, and whether it is a dead end or a solution.
    Board,
    /// Only the column of its newest queen. A legend explains the borders.
    Column,
}

/// The sizes of a figure's parts.
struct Layout {
    detail: Detail,
    node_width: usize,
    /// The height of a node that has children. A leaf may have one more line of text.
    node_height: usize,
    leaf_height: usize,
    /// The distance between the middles of two neighbouring leaves.
    leaf_step: usize,
}

impl Layout {
    fn with_boards(n: usize) -> Self {
        let node_width = n.max(MIN_SQUARES_ACROSS) * SMALL_SQUARE + 2 * PADDING;
        let node_height = n * SMALL_SQUARE + LINE_HEIGHT + 2 * PADDING;
        let leaf_height = node_height + LINE_HEIGHT;
        let leaf_step = node_width + BOARD_GAP;
        Self { detail: Detail::Board, node_width, node_height, leaf_height, leaf_step }
    }

    fn with_columns() -> Self {
        Self {
            detail: Detail::Column,
            node_width: SMALL_NODE,
            node_height: SMALL_NODE,
            leaf_height: SMALL_NODE,
            leaf_step: SMALL_NODE + NUMBER_GAP,
        }
    }

    /// The x of the middle of a node, from its position among the leaves.
    fn centre_x(&self, position: f64) -> f64 {
        (MARGIN + LABEL_WIDTH) as f64 + (position + 0.5) * self.leaf_step as f64
    }

    /// The y of the top of a node with `depth` queens.
    fn top_y(&self, depth: usize) -> usize {
        MARGIN + depth * (self.node_height + LEVEL_GAP)
    }

    /// The width and the height of the whole figure.
    fn size(&self, leaves: usize, depth: usize) -> (usize, usize) {
        let mut width = leaves * self.leaf_step;
        let mut height = self.top_y(depth) + self.leaf_height + MARGIN;
        if self.detail == Detail::Column {
            width = width.max(3 * LEGEND_ENTRY_WIDTH);
            height += LEGEND_HEIGHT;
        }
        (LABEL_WIDTH + width + 2 * MARGIN, height)
    }
}

pub fn write(out: &mut impl Write, request: Request) -> Result<()> {
    let nodes = tree::record(request, Format::Svg)?;
    let positions = positions(&nodes);
    let leaves = nodes.iter().filter(|node| is_leaf(node)).count();
    let depth = nodes.iter().map(|node| node.columns.len()).max().unwrap_or(0);
    let n = request.problem.n();
    let layout = choose_layout(n, leaves, depth);
    let (width, height) = layout.size(leaves, depth);

    write_start(out, width, height, &format!("N queens: the search tree for n = {n}"))?;
    if layout.detail == Detail::Board {
        write!(out, r#"<g id="board">"#)?;
        write_squares(out, &Diagram::of(request.problem))?;
        writeln!(out, "</g>")?;
    }
    write_background(out, width, height)?;
    write_row_labels(out, &layout, request, depth)?;
    write_edges(out, &layout, &nodes, &positions)?;
    for (node, &position) in nodes.iter().zip(&positions) {
        write_node(out, &layout, request, node, position)?;
    }
    if layout.detail == Detail::Column {
        write_legend(out, &layout, height - MARGIN - SMALL_NODE)?;
    }
    writeln!(out, "</svg>")?;
    Ok(out.flush()?)
}

fn choose_layout(n: usize, leaves: usize, depth: usize) -> Layout {
    let with_boards = Layout::with_boards(n);
    let (width, height) = with_boards.size(leaves, depth);
    if width.max(height) <= MAX_SIZE_WITH_BOARDS { with_boards } else { Layout::with_columns() }
}

fn is_leaf(node: &Node) -> bool {
    !matches!(node.kind, NodeKind::Branch)
}

/// Each node's position from the left. The leaves are at 0, 1, 2 and so on, and a parent is halfway
/// between its first and its last child.
fn positions(nodes: &[Node]) -> Vec<f64> {
    let mut positions = vec![0.0; nodes.len()];
    let mut children = vec![Vec::new(); nodes.len()];
    let mut next_position = 0.0;
    for (id, node) in nodes.iter().enumerate() {
        if let Some(parent) = node.parent {
            children[parent].push(id);
        }
        if is_leaf(node) {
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

/// Names each level by the row that its newest queen is in.
fn write_row_labels(
    out: &mut impl Write,
    layout: &Layout,
    request: Request,
    depth: usize,
) -> io::Result<()> {
    for level in 0..=depth {
        let label = match level {
            0 => "start".to_string(),
            _ => format!("row {}", level - 1 + request.base),
        };
        let y = layout.top_y(level) + layout.node_height / 2 + BASELINE_OFFSET;
        writeln!(out, r#"<text x="{MARGIN}" y="{y}" text-anchor="start">{label}</text>"#)?;
    }
    Ok(())
}

/// Draws a line from the bottom of each parent to the top of each of its children.
fn write_edges(
    out: &mut impl Write,
    layout: &Layout,
    nodes: &[Node],
    positions: &[f64],
) -> io::Result<()> {
    writeln!(out, r#"<g stroke="{EDGE}" stroke-width="1.2">"#)?;
    for (node, &position) in nodes.iter().zip(positions) {
        let Some(parent) = node.parent else { continue };
        let x1 = layout.centre_x(positions[parent]);
        let x2 = layout.centre_x(position);
        let y2 = layout.top_y(node.columns.len());
        let y1 = y2 - LEVEL_GAP;
        writeln!(out, r#"<line x1="{x1:.1}" y1="{y1}" x2="{x2:.1}" y2="{y2}"/>"#)?;
    }
    writeln!(out, "</g>")
}

/// Draws a node. Inside its group, the origin is the middle of its top.
fn write_node(
    out: &mut impl Write,
    layout: &Layout,
    request: Request,
    node: &Node,
    position: f64,
) -> io::Result<()> {
    let x = layout.centre_x(position);
    let y = layout.top_y(node.columns.len());
    let class = match node.kind {
        NodeKind::Branch => "branch",
        NodeKind::DeadEnd => "dead-end",
        NodeKind::Solution(_) => "solution",
    };
    write!(out, r#"<g class="{class}" transform="translate({x:.1} {y})">"#)?;
    let height = if is_leaf(node) { layout.leaf_height } else { layout.node_height };
    write_box(out, node.kind, layout.node_width, height)?;
    match layout.detail {
        Detail::Board => write_board_and_array(out, request, node)?,
        Detail::Column => write_column(out, request, node)?,
    }
    writeln!(out, "</g>")
}

/// Draws a node's rectangle. The middle of its top edge is at the origin.
fn write_box(out: &mut impl Write, kind: NodeKind, width: usize, height: usize) -> io::Result<()> {
    let (fill, border, stroke_style) = match kind {
        NodeKind::Branch => ("white", BRANCH_BORDER, r#"stroke-width="1.2""#),
        NodeKind::DeadEnd => {
            (DEAD_END_FILL, DEAD_END_BORDER, r#"stroke-width="1.3" stroke-dasharray="4 2.5""#)
        }
        NodeKind::Solution(_) => (SOLUTION_FILL, SOLUTION_BORDER, r#"stroke-width="3""#),
    };
    write!(
        out,
        r#"<rect x="-{}" width="{width}" height="{height}" rx="5" fill="{fill}" stroke="{border}" {stroke_style}/>"#,
        width / 2
    )
}

fn write_board_and_array(out: &mut impl Write, request: Request, node: &Node) -> io::Result<()> {
    // Every node shows the given queens, also those in rows that the search has not reached.
    let mut board = Diagram::of(request.problem).with_queens(node.columns.iter().copied());
    board.queens.extend(&board.given);
    board.queens.sort_unstable();
    board.queens.dedup();

    let size = board.n * SMALL_SQUARE;
    let scale = SMALL_SQUARE as f64 / SIDE as f64;
    writeln!(
        out,
        r##"<g transform="translate(-{} {PADDING}) scale({scale})"><use xlink:href="#board"/>"##,
        size / 2
    )?;
    write_queens(out, &board)?;
    write!(out, "</g>")?;

    let y = PADDING + size + LINE_HEIGHT;
    write_text(out, y, PLAIN, &format!("[{}]", join_columns(&node.columns, request.base)))?;
    let y = y + LINE_HEIGHT;
    match node.kind {
        NodeKind::Branch => Ok(()),
        NodeKind::DeadEnd => write_text(out, y, ITALIC, "dead end"),
        NodeKind::Solution(number) => write_text(out, y, BOLD, &format!("solution {number}")),
    }
}

/// Writes the newest queen's column in the node, and a solution's number under it.
fn write_column(out: &mut impl Write, request: Request, node: &Node) -> io::Result<()> {
    if let Some(column) = node.columns.last() {
        let baseline = SMALL_NODE / 2 + SMALL_BASELINE_OFFSET;
        write_text(out, baseline, PLAIN, &(column + request.base).to_string())?;
    }
    if let NodeKind::Solution(number) = node.kind {
        write_text(out, SMALL_NODE + LINE_HEIGHT, BOLD, &format!("#{number}"))?;
    }
    Ok(())
}

/// The same as [`BASELINE_OFFSET`], for the smaller font of [`write_text`].
const SMALL_BASELINE_OFFSET: usize = 4;

/// The fonts of [`write_text`], as attributes.
const PLAIN: &str = "";
const ITALIC: &str = r#" font-style="italic""#;
const BOLD: &str = r#" font-weight="bold""#;

/// Writes a line of text that is centred under the origin.
fn write_text(out: &mut impl Write, y: usize, font: &str, text: &str) -> io::Result<()> {
    write!(out, r#"<text y="{y}" font-size="12"{font}>{text}</text>"#)
}

/// Says what the borders and the numbers of small nodes mean.
fn write_legend(out: &mut impl Write, layout: &Layout, y: usize) -> io::Result<()> {
    let entries = [
        (NodeKind::Branch, "queen's column"),
        (NodeKind::DeadEnd, "dead end"),
        (NodeKind::Solution(1), "solution"),
    ];
    for (i, (kind, meaning)) in entries.into_iter().enumerate() {
        let x = layout.centre_x(0.0) + (i * LEGEND_ENTRY_WIDTH) as f64;
        write!(out, r#"<g transform="translate({x} {y})">"#)?;
        write_box(out, kind, SMALL_NODE, SMALL_NODE)?;
        writeln!(out, r#"<text x="16" y="15" text-anchor="start">{meaning}</text></g>"#)?;
    }
    Ok(())
}
