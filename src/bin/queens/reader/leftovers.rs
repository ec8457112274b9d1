//! The text that the placements leave over.

use std::ops::Range;

use super::found::Placement;
use super::lines::lines;
use super::shape::Shape;

/// A line with no placement, or the part of a line beside one. It is not blank.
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

/// Returns what `placements`, which are in order, leave of `text`.
pub fn leftovers(text: &str, placements: &[&Placement]) -> Vec<Leftover> {
    let mut leftovers = Vec::new();
    let mut taken_until = 0;
    for placements_before in 0..=placements.len() {
        let next = placements.get(placements_before).map(|next| &next.span);
        let gap_start = taken_until;
        // Boards that stand side by side have the same span, and so an empty gap.
        let gap_end = next.map_or(text.len(), |next| next.start).max(gap_start);
        if let Some(next) = next {
            taken_until = taken_until.max(next.end);
        }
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
