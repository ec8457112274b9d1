//! The ways to cut a line into rows of cells. A cell is its text, and a blank one is `""`.

use super::runs::alike;

/// The most cells in a row, so that a board on one line may have 1,024 rows.
const MAX_CELLS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Cutting {
    /// `.Q.. ...Q`: each word is a row, and each character a cell.
    Packed,
    /// `..Бб.`: the line is a row, and a symbol outside ASCII is two characters long. A board
    /// of double-byte symbols has too few of them for its encoding to be guessed.
    Doubled,
    /// `[. Q . .] [. . . Q]`: a run of words with one gap is a row.
    Spaced,
    /// `|   | Q |` or `,Q,,`: the line is a row, and cells may be blank.
    Fields(char),
    /// `  Q   ` or `..QQ....`: the line is a row, and only the place of a character counts.
    Aligned { queen: char, origin: usize, stride: usize, width: usize },
}

/// Of two that do equally well, the earlier wins.
pub const CUTTINGS: [Cutting; 8] = [
    Cutting::Doubled,
    Cutting::Packed,
    Cutting::Spaced,
    Cutting::Fields('|'),
    Cutting::Fields(','),
    Cutting::Fields(';'),
    Cutting::Fields('\t'),
    Cutting::Fields(']'),
];

#[inline]
pub fn is_gap(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t'
            | '\n'
            | '\r'
            | ','
            | ';'
            | ':'
            | '|'
            | '['
            | ']'
            | '('
            | ')'
            | '{'
            | '}'
            | '"'
            | '\''
    )
}

/// Symbols are a byte or three, for which `==` and its call to `memcmp` are slow.
#[inline]
pub fn same(first: &str, second: &str) -> bool {
    first.len() == second.len() && first.bytes().zip(second.bytes()).all(|(a, b)| a == b)
}

pub fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Each word with the gap before it.
pub fn words(mut line: &str) -> impl Iterator<Item = (&str, &str)> + Clone {
    std::iter::from_fn(move || {
        let (gap, rest) = line.split_at(line.bytes().position(|byte| !is_gap(byte.into()))?);
        let (word, rest) =
            rest.split_at(rest.bytes().position(|byte| is_gap(byte.into())).unwrap_or(rest.len()));
        line = rest;
        Some((gap, word))
    })
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()]).take(MAX_CELLS)
}

/// A matrix may spell its 0 and 1 in several ways: `1.`, `1.0`, `1E+00`.
fn plain(cell: &str) -> &str {
    if cell.len() < 2 || !cell.starts_with(['0', '1']) || !cell.contains(['.', 'e', 'E']) {
        return cell;
    }
    match cell.parse() {
        Ok(0.0) => "0",
        Ok(1.0) => "1",
        _ => cell,
    }
}

/// A character of which rules and frames are drawn.
pub fn is_stroke(c: char) -> bool {
    "-=_*~#+┼╋—".contains(c)
}

/// A line such as `-----`, `|---|---|` or `+---+---+`.
pub fn is_frame(line: &str) -> bool {
    let mut marks = line.chars().filter(|&c| !is_gap(c));
    let first = marks.clone().next();
    let has_joints = || line.matches(['+', '┼', '╋']).nth(1).is_some();
    marks.clone().all(is_stroke)
        && (has_joints()
            || marks.all(|c| Some(c) == first) && line.matches(is_stroke).nth(2).is_some())
}

impl Cutting {
    /// Hands `each` every row, and how many of the line's words it takes up.
    pub fn rows<'a>(
        self,
        line: &'a str,
        cells: &mut Vec<&'a str>,
        mut each: impl FnMut(&[&'a str], usize),
    ) {
        cells.clear();
        match self {
            Self::Packed => {
                for (_, word) in words(line) {
                    cells.clear();
                    cells.extend(characters(word));
                    each(cells, 1);
                }
            }
            Self::Doubled if line.is_ascii() => {}
            Self::Doubled => {
                let mut rest = line.trim_start_matches(is_gap);
                while !rest.is_empty() && cells.len() < MAX_CELLS {
                    let length = if rest.as_bytes()[0].is_ascii() { 1 } else { 2 };
                    let (cell, after) =
                        rest.split_at(rest.chars().take(length).map(char::len_utf8).sum());
                    cells.push(cell.trim_end());
                    rest = after.trim_start_matches(is_gap);
                }
                each(cells, usize::MAX);
            }
            Self::Spaced => {
                let mut words = words(line).peekable();
                let shortest = if words.clone().nth(2).is_some() { 3 } else { 2 };
                while let Some((_, first)) = words.next() {
                    let gap = words.peek().map_or("", |&(gap, _)| gap);
                    let mut ahead = words.clone();
                    cells.clear();
                    cells.push(plain(first));
                    while let Some((_, word)) =
                        ahead.next_if(|&(other, _)| alike(gap, other) && cells.len() < MAX_CELLS)
                    {
                        cells.push(plain(word));
                    }
                    if cells.len() >= shortest {
                        each(cells, cells.len());
                        words = ahead;
                    }
                }
            }
            Self::Fields(mark) if line.contains(mark) => {
                cells.extend(
                    line.split(mark).take(MAX_CELLS).map(|field| plain(field.trim_matches(is_gap))),
                );
                each(cells, usize::MAX);
            }
            Self::Fields(_) => {}
            Self::Aligned { queen, origin, stride, width } => {
                let all: Vec<_> = characters(line.trim_end_matches(is_gap)).collect();
                let (before, row) = all.split_at(origin.min(all.len()));
                let cell = |place: &[&'a str]| {
                    *place.iter().find(|text| text.starts_with(queen)).unwrap_or(&place[0])
                };
                cells.extend(row.chunks(stride).map(|place| cell(place).trim_matches(is_gap)));
                // Before the first cell stands a label or a frame, but no further cell.
                cells.extend(before.iter().find(|text| {
                    text.starts_with(queen)
                        || cells.contains(text) && !text.starts_with(char::is_numeric)
                }));
                if cells.len() > width
                    && cells.last().is_some_and(|label| label.starts_with(char::is_numeric))
                {
                    cells.pop();
                }
                if cells.iter().any(|cell| !cell.is_empty()) {
                    cells.resize(cells.len().max(width), "");
                    each(cells, usize::MAX);
                }
            }
        }
    }
}
