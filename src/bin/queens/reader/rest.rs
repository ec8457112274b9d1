//! The text that the placements leave over.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::found::Placement;
use super::items::Shape;
use super::lines::lines;
use super::lists::TAKEN;

/// Text that is not blank, between line ends and placements.
pub struct Leftover {
    pub span: Range<usize>,
    pub placements_before: usize,
    pub shape: Shape,
    pub position: Position,
}

/// Where a leftover stands on its line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Position {
    Alone,
    BeforePlacement,
    AfterPlacement,
    BetweenPlacements,
}

/// How often each shape has been seen in each position.
pub type ShapeCounts = FxHashMap<(Shape, Position), usize>;

/// Returns what `placements`, which are in order, leave of `text`.
pub fn leftovers(text: &str, placements: &[&Placement]) -> Vec<Leftover> {
    let mut leftovers = Vec::new();
    let mut from = 0;
    for placements_before in 0..=placements.len() {
        let next = placements.get(placements_before).map(|next| &next.span);
        let gap_start = from;
        let gap_end = next.map_or(text.len(), |next| next.start).max(from);
        from = next.map_or(from, |next| next.end.max(from));
        let gap = &text[gap_start..gap_end];
        if gap.trim_ascii().is_empty() {
            continue;
        }
        for (offset, line) in lines(gap) {
            if line.trim_ascii().is_empty() {
                continue;
            }
            let span = gap_start + offset..gap_start + offset + line.len();
            let follows_one = offset == 0 && placements_before > 0;
            let precedes_one = span.end == gap_end && next.is_some();
            let position = match (follows_one, precedes_one) {
                (false, false) => Position::Alone,
                (false, true) => Position::BeforePlacement,
                (true, false) => Position::AfterPlacement,
                (true, true) => Position::BetweenPlacements,
            };
            leftovers.push(Leftover { span, placements_before, shape: Shape::of(line), position });
        }
    }
    leftovers
}

/// The leftovers whose like has not been seen too often, to look for a layout in. A mark stands
/// for whatever is left out. So debugging lines cannot crowd out the placements.
pub fn novelties(text: &str, leftovers: &[Leftover], seen: &mut ShapeCounts) -> String {
    const ENOUGH: usize = 256;
    let mut sample = String::new();
    let mut from = 0;
    for Leftover { span, shape, position, .. } in leftovers {
        let count = seen.entry((*shape, *position)).or_default();
        *count += 1;
        if *count <= ENOUGH {
            match &text[from..span.start] {
                blank if blank.trim_ascii().is_empty() => sample += blank,
                _ => sample.extend(['\n', char::from(TAKEN), '\n']),
            }
            sample += &text[span.clone()];
            from = span.end;
        }
    }
    sample
}
