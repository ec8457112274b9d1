//! `queens trace -f svg`: draws the search tree as a figure. `tree_layout` says where its parts go.
//!
//! A dead end has a dashed border and a solution a thick one, so they can be told apart in black
//! and white too.

use std::io::{self, Write};

use anyhow::Result;

use super::tree::{
    self, BRANCH_BORDER, DEAD_END_BORDER, DEAD_END_FILL, EDGE, Node, NodeKind, SOLUTION_BORDER,
    SOLUTION_FILL, Tree,
};
use super::tree_layout::{
    LINE_HEIGHT, Layout, PADDING, Point, SMALL_NODE, SMALL_SQUARE, Shape, Size,
};
use super::view::{Request, join_columns};
use crate::format::Format;
use crate::printer::diagram::Diagram;
use crate::printer::svg::{
    BASELINE_OFFSET, SIDE, write_background, write_queens, write_squares, write_start,
};

/// The fonts of a text, as attributes.
const PLAIN: &str = "";
const ITALIC: &str = r#" font-style="italic""#;
const BOLD: &str = r#" font-weight="bold""#;

/// Where a text to the right of a small node starts, from the middle of that node's top edge.
const BESIDE_NODE: Point = Point { x: 16.0, y: SMALL_NODE as f64 / 2.0 };

pub fn write(out: &mut dyn Write, request: Request) -> Result<()> {
    let tree = tree::record(request, Format::Svg)?;
    let n = request.problem.n();
    let layout = Layout::choose(&tree, n);
    let Size { width, height } = layout.figure_size();

    write_start(out, width, height, &format!("N queens: the search tree for n = {n}"))?;
    if layout.shape == Shape::BoardsDown {
        // `write_start` left `<defs>` open. Define the empty board there once, for every node to use.
        write!(out, r#"<g id="board">"#)?;
        write_squares(out, &Diagram::of(request.problem))?;
        writeln!(out, "</g>")?;
    }
    write_background(out, width, height)?;
    write_row_labels(out, &layout, request, tree.depth())?;
    write_edges(out, &layout, &tree)?;
    for (id, node) in tree.nodes.iter().enumerate() {
        write_node(out, &layout, request, node, layout.node_top(id))?;
    }
    if layout.has_legend() {
        write_legend(out, &layout)?;
    }
    for (line, note) in tree.notes.iter().enumerate() {
        write_text_from(out, layout.note_start(line), PLAIN, note)?;
    }
    writeln!(out, "</svg>")?;
    Ok(out.flush()?)
}

/// Names each level by the row that its newest queen is in.
fn write_row_labels(
    out: &mut dyn Write,
    layout: &Layout,
    request: Request,
    depth: usize,
) -> io::Result<()> {
    write_text_from(out, layout.label_start(0), PLAIN, "start")?;
    for row in 0..depth {
        let label = format!("row {}", row + request.base);
        write_text_from(out, layout.label_start(row + 1), PLAIN, &label)?;
    }
    Ok(())
}

/// Draws a line from each parent to each of its children.
fn write_edges(out: &mut dyn Write, layout: &Layout, tree: &Tree) -> io::Result<()> {
    writeln!(out, r#"<g stroke="{EDGE}" stroke-width="1.2">"#)?;
    for (id, node) in tree.nodes.iter().enumerate() {
        let Some(parent) = node.parent else { continue };
        let [Point { x: x1, y: y1 }, Point { x: x2, y: y2 }] = layout.edge(parent, id);
        writeln!(out, r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#)?;
    }
    writeln!(out, "</g>")
}

/// Draws a node. `top` is the middle of its top edge, and is the origin inside its group.
fn write_node(
    out: &mut dyn Write,
    layout: &Layout,
    request: Request,
    node: &Node,
    top: Point,
) -> io::Result<()> {
    let class = match node.kind {
        NodeKind::Branch => "branch",
        NodeKind::DeadEnd => "dead-end",
        NodeKind::Solution(_) => "solution",
    };
    write!(out, r#"<g class="{class}" transform="translate({:.1} {:.1})">"#, top.x, top.y)?;
    write_box(out, node.kind, layout.node_size(node))?;
    if layout.shape == Shape::BoardsDown {
        write_board_and_array(out, request, node)?;
    } else {
        write_numbers(out, layout.shape, request, node)?;
    }
    writeln!(out, "</g>")
}

/// Draws a node's rectangle. The middle of its top edge is at the origin.
fn write_box(out: &mut dyn Write, kind: NodeKind, size: Size) -> io::Result<()> {
    let Size { width, height } = size;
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

/// Draws what a large node holds: its board, its array, and for a leaf `dead end` or `solution 1`.
fn write_board_and_array(out: &mut dyn Write, request: Request, node: &Node) -> io::Result<()> {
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

    let array = format!("[{}]", join_columns(&node.columns, request.base));
    let array_y = PADDING + size + LINE_HEIGHT;
    write_centred(out, array_y, PLAIN, &array)?;
    let label_y = array_y + LINE_HEIGHT;
    match node.kind {
        NodeKind::Branch => Ok(()),
        NodeKind::DeadEnd => write_centred(out, label_y, ITALIC, "dead end"),
        NodeKind::Solution(number) => {
            write_centred(out, label_y, BOLD, &format!("solution {number}"))
        }
    }
}

/// Writes the newest queen's column in the node, and a solution's number next to the node.
fn write_numbers(
    out: &mut dyn Write,
    shape: Shape,
    request: Request,
    node: &Node,
) -> io::Result<()> {
    if let Some(column) = node.columns.last() {
        let baseline = SMALL_NODE / 2 + BASELINE_OFFSET;
        write_centred(out, baseline, PLAIN, &(column + request.base).to_string())?;
    }
    let NodeKind::Solution(number) = node.kind else {
        return Ok(());
    };
    let label = format!("#{number}");
    if shape == Shape::NumbersRight {
        write_text_from(out, BESIDE_NODE, BOLD, &label)
    } else {
        write_centred(out, SMALL_NODE + LINE_HEIGHT, BOLD, &label)
    }
}

/// Says what the borders and the numbers of small nodes mean.
fn write_legend(out: &mut dyn Write, layout: &Layout) -> io::Result<()> {
    let entries = [
        (NodeKind::Branch, "queen's column"),
        (NodeKind::DeadEnd, "dead end"),
        (NodeKind::Solution(1), "solution"),
    ];
    for (entry, (kind, meaning)) in entries.into_iter().enumerate() {
        let Point { x, y } = layout.legend_node_top(entry);
        write!(out, r#"<g transform="translate({x} {y})">"#)?;
        write_box(out, kind, Size { width: SMALL_NODE, height: SMALL_NODE })?;
        write_text_from(out, BESIDE_NODE, PLAIN, meaning)?;
        writeln!(out, "</g>")?;
    }
    Ok(())
}

/// Writes a line of text that is centred under the origin.
fn write_centred(out: &mut dyn Write, baseline: usize, font: &str, text: &str) -> io::Result<()> {
    write!(out, r#"<text y="{baseline}"{font}>{text}</text>"#)
}

/// Writes a line of text. `start` is the middle of its left edge.
fn write_text_from(out: &mut dyn Write, start: Point, font: &str, text: &str) -> io::Result<()> {
    let (x, baseline) = (start.x, start.y + BASELINE_OFFSET as f64);
    writeln!(out, r#"<text x="{x}" y="{baseline}" text-anchor="start"{font}>{text}</text>"#)
}
