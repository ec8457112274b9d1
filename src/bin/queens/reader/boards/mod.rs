//! Placements that are drawn. A run of cells is a *rank*, and a run of ranks is a board.

pub mod rows;

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use self::rows::{Cell, Row, Rows};
use super::cells::{Alphabet, Symbol};
use super::commonest::usual;
use super::found::{Misshape, Placement};
use super::items::{Item, runs, separators, span};
use super::lines::lines;
use super::shape::Separator;

/// How a line gives ranks.
#[derive(Clone, Copy, PartialEq)]
pub enum RowRule {
    /// Each run of cells with this separator is a rank.
    Runs(Separator),
    /// All its cells make one, for boards that stand side by side.
    Whole,
    /// Its empty cells are blank, chequered or wide, so a queen's offset gives its column.
    Picture,
}

#[derive(Clone)]
pub struct Boards {
    pub queen: Symbol,
    pub alphabet: Alphabet<Cell>,
    pub cut: RowRule,
}

impl Boards {
    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        let mut ranks =
            if self.cut == RowRule::Picture { self.picture(text) } else { self.ranks(text, n) };
        // A rule or a row of stars is a rank only if it is as wide as the others.
        let widths = || ranks.items.iter().map(|rank| rank.value);
        let width =
            usual(widths().filter(|rank| rank.queens > 0).map(|rank| rank.width).take(1000))
                .or_else(|| usual(widths().map(|rank| rank.width)));
        ranks.items.retain(|Item { value: rank, .. }| {
            Some(rank.width) == width
                || (1..rank.width).contains(&rank.queens) && (rank.width >= 4 || width <= Some(5))
        });
        let separator = usual(separators(text, &ranks.items[..ranks.items.len().min(1000)]))
            .unwrap_or_default();
        let mut found = Vec::new();
        runs(text, &ranks.items, separator, |mut stack| {
            while !stack.is_empty() {
                stack = &stack[self.take_board(&ranks, stack, n, &mut found)..];
            }
        });
        found
    }

    /// Adds the first board of `stack` to `found`, and returns how many ranks it has.
    fn take_board(
        &self,
        ranks: &Rows,
        stack: &[Item<Row>],
        given: Option<usize>,
        found: &mut Vec<Placement>,
    ) -> usize {
        let mut widths = [0, 1, 2].map(|row| stack[row % stack.len()].value.width as usize);
        widths.sort_unstable();
        let width = widths[1];
        let is_regular =
            |rank: &Item<Row>| rank.value.width as usize == width && rank.value.queens > 0;
        let is_heading = !is_regular(&stack[0])
            && stack.get(1..=width).is_some_and(|below| below.iter().all(is_regular));
        let stack = &stack[..if is_heading { 1 } else { width.min(stack.len()) }];
        let height = stack.len();
        if height >= 4
            && width > height
            && width.is_multiple_of(height)
            && stack.iter().all(|rank| is_regular(rank) && rank.value.queens > 1)
        {
            let side = height as u32;
            found.extend(
                (0..width as u32)
                    .step_by(height)
                    .map(|left| ranks.board(stack, left..left + side, height)),
            );
            return height;
        }
        let n = given.filter(|&n| n == height && n + 1 == width).unwrap_or(if is_heading {
            stack[0].value.width as usize
        } else {
            width
        });
        let mut board = ranks.board(stack, 0..u32::MAX, n);
        // The last rank of a board that is cut off may be short too.
        let whole_ranks = &stack[..height - usize::from(height < n)];
        board.misshape = match whole_ranks.iter().position(|rank| rank.value.width as usize != n) {
            Some(row) => Some(Misshape::Width { row, cells: stack[row].value.width as usize }),
            None => (height != n).then_some(Misshape::Height(height)),
        };
        found.push(board);
        height
    }

    fn ranks(&self, text: &str, n: Option<usize>) -> Rows {
        let least_width = n.unwrap_or(3).clamp(2, 3);
        let mut ranks = Rows::default();
        let mut cells = Vec::new();
        // A long listing has only n different lines. Each is lexed once, and then its rank is copied.
        let mut known: FxHashMap<&[u8], Item<Row>> = FxHashMap::default();
        let mut next = 0;
        let mut len = 0;
        while next < text.len() {
            let start = next;
            // A line that is known has no line end in it, so one as long as the last needs no search.
            let mut rank = text
                .as_bytes()
                .get(start..=start + len)
                .and_then(|line| known.get(line.strip_suffix(b"\n")?));
            let line_len = if rank.is_some() {
                len
            } else {
                memchr::memchr(b'\n', &text.as_bytes()[start..]).unwrap_or(text.len() - start)
            };
            let line = &text[start..start + line_len];
            next += line_len + 1;
            if line_len < least_width {
                continue;
            }
            rank = rank.or_else(|| known.get(line.as_bytes()));
            if let Some(&Item { start: from, end, value }) = rank {
                ranks.items.push(Item::new(start + from as usize..start + end as usize, value));
                len = line_len;
                continue;
            }
            self.alphabet.cells(line, &mut cells);
            if cells.len() < least_width {
                continue;
            }
            let before = ranks.items.len();
            let mut add = |run: &[Item<Cell>], width: usize| {
                if run.is_empty() || is_part_of_a_word(line, run) {
                    return;
                }
                for rank in run.chunks(width).filter(|rank| rank.len() >= least_width) {
                    let Range { start: from, end } = span(rank);
                    ranks.add(
                        start + from..start + end,
                        rank.len(),
                        rank.iter().map(|cell| cell.value).enumerate(),
                    );
                }
            };
            match self.cut {
                RowRule::Runs(separator) => runs(line, &cells, separator, |run| {
                    let side = run.len().isqrt();
                    let queens = || run.iter().filter(|cell| cell.value == Cell::Queen).count();
                    let is_whole_board =
                        side >= 4 && side * side == run.len() && 2 * queens().abs_diff(side) < side;
                    add(run, if is_whole_board { side } else { run.len() });
                }),
                _ => add(&cells, cells.len()),
            }
            if let [rank] = ranks.items[before..] {
                known.insert(
                    line.as_bytes(),
                    Item::new(rank.start as usize - start..rank.end as usize - start, rank.value),
                );
            }
        }
        ranks
    }

    fn picture(&self, text: &str) -> Rows {
        let mut cells = Vec::new();
        // Each line's span, its queens' offsets, and the offset at which its cells end.
        let mut drawn: Vec<(Range<usize>, Vec<usize>, usize)> = Vec::new();
        let mut all = lines(text).peekable();
        while let Some((mut start, mut line)) = all.next() {
            if drawn.is_empty() && line.contains([':', '?', '=', '>']) {
                // A prompt has run into the first row, which is as long as the next.
                let len = all.peek().map_or(0, |(_, next)| next.chars().count());
                let skipped =
                    line.char_indices().rev().nth(len.saturating_sub(1)).map_or(0, |(at, _)| at);
                (start, line) = (start + skipped, &line[skipped..]);
            }
            self.alphabet.cells(line, &mut cells);
            let (Some(first), ..=2) = (cells.first(), cells.len()) else { continue };
            let has_word = |text: &str| {
                text.contains('\0')
                    || text
                        .split(|c: char| !c.is_alphabetic())
                        .any(|word| word.chars().nth(1).is_some())
            };
            if !has_word(&line[..first.start as usize]) && !has_word(&line[first.end as usize..]) {
                let offsets = cells.iter().map(|cell| line[..cell.start as usize].width());
                let end = line.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit());
                let end = end.strip_suffix('|').unwrap_or(end).width();
                drawn.push((start..start + line.len(), offsets.collect(), end));
            }
        }
        let offsets = || drawn.iter().flat_map(|(_, offsets, _)| offsets).copied();
        let left = offsets().min().unwrap_or(0);
        let pitch = offsets().fold(0, |pitch, offset| gcd(pitch, offset - left));
        let mut ranks = Rows::default();
        if let Some(last) = offsets().max().and_then(|right| (right - left).checked_div(pitch)) {
            // A board is as wide as its lines are, if they show it, or else as the widest.
            let shown = |end: usize| (end - 1).saturating_sub(left) / pitch + 1;
            let shows_width =
                drawn.windows(2).filter(|pair| pair[0].2 == pair[1].2).count() * 2 > drawn.len();
            for (span, offsets, end) in drawn {
                let columns = offsets.iter().map(|offset| (offset - left) / pitch);
                let width = if shows_width {
                    shown(end.max(offsets[offsets.len() - 1] + 1))
                } else {
                    last + 1
                };
                ranks.add(span, width, columns.map(|column| (column, Cell::Queen)));
            }
        }
        ranks
    }
}

/// Whether a word goes on past either end of `run`, in any script: the `не` of `нет` is no pair of
/// cells. The run's own separator may be a letter, as when ☆★ in GBK is misread as `ЎоЎп`.
fn is_part_of_a_word(line: &str, run: &[Item<Cell>]) -> bool {
    let separator = match run {
        [first, second, ..] => &line[first.end as usize..second.start as usize],
        _ => "",
    };
    let Range { start, end } = span(run);
    let before = line[..start].strip_suffix(separator).unwrap_or(&line[..start]);
    let after = line[end..].strip_prefix(separator).unwrap_or(&line[end..]);
    let splits_letters = |at: usize| {
        line[..at].ends_with(char::is_alphabetic) && line[at..].starts_with(char::is_alphabetic)
    };
    splits_letters(before.len()) || splits_letters(line.len() - after.len())
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
