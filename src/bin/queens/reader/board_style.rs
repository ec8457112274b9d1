//! What a file's boards look like, and which lines are their rows.

use super::cells::{self, Cutting, is_number, same};
use super::text::LineNumber;

pub const BLOCKED: &str = "#";
/// The symbols that are known to be a queen.
pub const GLYPHS: [&str; 6] = ["Q", "q", "♛", "♕", "👑", "👸"];

#[derive(Clone, PartialEq)]
pub enum Queen {
    Symbol(String),
    /// Each queen is shown by a number of its own.
    AnyNumber,
    /// The boards have none.
    Absent,
}

#[derive(Clone)]
pub struct BoardStyle {
    pub cutting: Cutting,
    pub n: usize,
    /// The cells in a usual row: n, or n + 1 by mistake, or n * n for a board on one line.
    pub width: usize,
    /// How many cells at the left and at the right are labels or a frame.
    pub margins: [usize; 2],
    /// The lines from one row to the next.
    pub pitch: LineNumber,
    pub queen: Queen,
    pub empties: Vec<String>,
    /// The rows in the sample, and those with one queen. The second only ranks cuttings.
    pub rows: usize,
    pub sound_rows: usize,
}

impl Queen {
    #[inline]
    pub fn is(&self, cell: &str) -> bool {
        match self {
            Self::Symbol(symbol) => same(cell, symbol),
            Self::AnyNumber => is_number(cell),
            Self::Absent => GLYPHS.contains(&cell),
        }
    }
}

/// How many words may stand beside a row, as in `Solution 1: .Q..`.
const MAX_LABEL: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Queen,
    Empty,
    Blocked,
    Unknown,
}

impl BoardStyle {
    #[inline]
    pub fn meaning(&self, cell: &str) -> Meaning {
        let is_empty = self.empties.iter().any(|empty| same(empty, cell));
        match cell {
            _ if !is_empty && self.queen.is(cell) => Meaning::Queen,
            BLOCKED if self.empties.len() > 1 || !is_empty => Meaning::Blocked,
            _ if is_empty => Meaning::Empty,
            _ => Meaning::Unknown,
        }
    }

    /// `cells` without their margins if they are mostly a row, and whether they are a flawless one.
    pub fn row<'a, 'b>(&self, cells: &'a [&'b str]) -> Option<(&'a [&'b str], bool)> {
        let cells = cells.get(self.margins[0]..cells.len().checked_sub(self.margins[1])?)?;
        let len = cells.len();
        let mut counts = [0; 4];
        cells.iter().for_each(|cell| counts[self.meaning(cell) as usize] += 1);
        let [queens, _, _, unknown] = counts;
        let is_long = len >= 4 || len >= 2 && 2 * len > self.n;
        let is_known = unknown <= (len / 4).max(usize::from(len > 2));
        let is_ruler = self.queen == Queen::AnyNumber && 2 * queens > len;
        (is_long && is_known && !is_ruler).then_some((cells, len == self.width && unknown == 0))
    }

    /// If `line` is made of rows: how many other words it has. A damaged row counts
    /// only without such words, or in a board that `is_open`.
    pub fn words_beside_rows(&self, line: &str, is_open: bool) -> Option<usize> {
        // Most headings have none of the symbols.
        let could_have = |symbol: &String| {
            symbol.bytes().next().is_none_or(|byte| line.as_bytes().contains(&byte))
        };
        if matches!(&self.queen, Queen::Symbol(queen) if !could_have(queen))
            && !self.empties.iter().any(could_have)
        {
            return None;
        }
        let (mut rows, mut taken, mut has_flawless) = (0, 0_usize, false);
        self.cutting.rows(line, &mut Vec::with_capacity(32), |cells, words| {
            if let Some((_, is_flawless)) = self.row(cells) {
                rows += 1;
                taken = taken.saturating_add(words);
                has_flawless |= is_flawless;
            }
        });
        let others = (rows > 0).then(|| cells::words(line).count().saturating_sub(taken))?;
        (others == 0 || (has_flawless || is_open) && others <= MAX_LABEL.max(rows))
            .then_some(others)
    }
}
