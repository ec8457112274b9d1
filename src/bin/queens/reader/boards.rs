//! Stacks rows into boards.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::board_style::{BoardStyle, Meaning};
use super::cells::{self, Cutting};
use super::found::{Doubt, Form, Misshape, Outlet, Placement, Spot};
use super::text::{Line, LineNumber};
use crate::text::MAX_GRID;

pub struct Boards<'a> {
    style: &'a BoardStyle,
    board: Placement,
    /// The width of each row so far, how many are as usual, and how many could be rules.
    widths: Vec<usize>,
    usual: usize,
    rules: usize,
    last_line: LineNumber,
    /// The fast path: lines that were a flawless row with one queen, by their hash, with its column.
    known: Vec<(String, i32)>,
    /// How long the last such line was.
    pub known_len: usize,
}

const KNOWN_BITS: u32 = 12;

#[inline]
fn slot(line: &[u8]) -> usize {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = match line.last_chunk() {
        Some(end) => line
            .as_chunks()
            .0
            .iter()
            .chain([end])
            .map(|&word| u64::from_le_bytes(word))
            .fold(0, mix),
        None => line.iter().map(|&byte| byte.into()).fold(0, mix),
    };
    (hash >> (64 - KNOWN_BITS)) as usize
}

impl<'a> Boards<'a> {
    pub fn new(style: &'a BoardStyle) -> Self {
        let known = vec![Default::default(); 1 << KNOWN_BITS];
        Self {
            style,
            board: Placement::default(),
            widths: Vec::new(),
            usual: 0,
            rules: 0,
            last_line: 0,
            known,
            known_len: 0,
        }
    }

    /// The queen's column, if `line` has been a sound row before.
    #[inline]
    pub fn recall(&self, line: &[u8]) -> Option<i32> {
        let (text, column) = &self.known[slot(line)];
        (text.as_bytes() == line && !line.is_empty()).then_some(*column)
    }

    #[inline]
    pub fn sound_row(&mut self, line: LineNumber, column: i32, out: &mut Outlet) -> Result<()> {
        self.make_way(line..=line, false, out)?;
        self.board.queens.push(Spot { row: self.widths.len() as i32, column });
        self.end_row(self.style.width, out)
    }

    pub fn is_open(&self, line: LineNumber) -> bool {
        !self.widths.is_empty() && line <= self.last_line + self.style.pitch
    }

    /// Takes the rows of `line`, which [`BoardStyle::words_beside_rows`] has found.
    pub fn rows(&mut self, line: Line, may_learn: bool, out: &mut Outlet) -> Result<()> {
        let style = self.style;
        let mut result = Ok(());
        let may_learn = may_learn && line.number == line.last && line.text.len() <= 1 << 10;
        let mut sound = Vec::new();
        style.cutting.rows(line.text, &mut Vec::new(), |cells, _| {
            let Some((cells, is_flawless)) = style.row(cells).filter(|_| result.is_ok()) else {
                return;
            };
            let is_folded = cells.len() == style.width && style.width > 2 * style.n;
            let each = if is_folded { style.n } else { cells.len() };
            result = cells.chunks(each).try_for_each(|cells| self.row(line, cells, out));
            if sound.len() < 2 && may_learn {
                let mut marked =
                    (0..).zip(cells).filter(|(_, cell)| style.meaning(cell) != Meaning::Empty);
                let only = marked.next().filter(|(_, cell)| {
                    is_flawless && each == cells.len() && style.meaning(cell) == Meaning::Queen
                });
                sound.push(only.filter(|_| marked.next().is_none()).map(|(column, _)| column));
            }
        });
        if let [Some(column)] = sound[..] {
            self.known[slot(line.text.as_bytes())] = (line.text.into(), column);
        }
        result
    }

    fn row(&mut self, line: Line, cells: &[&str], out: &mut Outlet) -> Result<()> {
        let is_uniform = cells.iter().all(|cell| cells::same(cell, cells[0]));
        let is_rule = is_uniform && cells[0].chars().all(cells::is_stroke);
        // `-------` between rows, or `...` before them.
        if cells.len() != self.style.width.min(self.style.n + 1)
            && cells.len() != self.style.n
            && (is_rule || is_uniform && cells[0] == "." && !self.is_open(line.number))
        {
            return Ok(());
        }
        self.make_way(line.number..=line.last, is_rule, out)?;
        self.rules += usize::from(is_rule);
        let row = self.widths.len() as i32;
        let mut stranger = None;
        for (column, &cell) in (0..).zip(cells) {
            match self.style.meaning(cell) {
                Meaning::Queen => self.board.queens.push(Spot { row, column }),
                Meaning::Blocked => self.board.blocked.push(Spot { row, column }),
                Meaning::Unknown => stranger = stranger.or(Some(cell)),
                Meaning::Empty => {}
            }
        }
        if let Some(cell) = stranger {
            out.sink.doubt(
                line.number,
                Doubt::Stranger(if cell.is_empty() { " " } else { cell }.into()),
            );
        }
        self.end_row(cells.len(), out)
    }

    /// Ends the last board unless `line` goes on with it. A rule or two above a board are no rows of it.
    #[inline]
    fn make_way(
        &mut self,
        lines: RangeInclusive<LineNumber>,
        is_rule: bool,
        out: &mut Outlet,
    ) -> Result<()> {
        if !self.is_open(*lines.start())
            || !is_rule && (1..=2).contains(&self.rules) && self.widths.len() == self.rules
        {
            self.finish(out)?;
            self.board.line = *lines.start();
        }
        self.last_line = *lines.end();
        Ok(())
    }

    /// A board is complete when it has n usual rows, or is square at another size.
    #[inline(always)]
    fn end_row(&mut self, width: usize, out: &mut Outlet) -> Result<()> {
        let BoardStyle { n, width: usual, .. } = *self.style;
        self.widths.push(width);
        self.usual += usize::from(width == usual || width == n);
        let rows = self.widths.len();
        if rows == n && 2 * self.usual >= rows
            || self.usual == 0 && rows == self.widths[0]
            || rows > MAX_GRID
        {
            self.finish(out)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn finish(&mut self, out: &mut Outlet) -> Result<()> {
        let rows = self.widths.len();
        if rows > self.rules || rows > 2 {
            let n =
                if self.widths.iter().all(|&width| width == rows) { rows } else { self.style.n };
            let odd_row = self.widths.iter().position(|&width| width != n);
            let odd_width = odd_row.map(|row| Misshape::Width { row, cells: self.widths[row] });
            self.board.misshape = (rows != n).then_some(Misshape::Height(rows)).or(odd_width);
            (self.board.form, self.board.n) = (Form::Board, n);
            out.send(&mut self.board)?;
        }
        self.board.queens.clear();
        self.board.blocked.clear();
        self.widths.clear();
        (self.usual, self.rules) = (0, 0);
        Ok(())
    }
}

/// Watches the noise for boards that the file's style does not cover.
#[derive(Default)]
pub struct Strays {
    first_line: LineNumber,
    last_line: LineNumber,
    rows: usize,
}

impl Strays {
    pub fn line(&mut self, line: Line, n: usize, out: &mut Outlet) {
        let mut rows = 0;
        let mut count = |cells: &[&str], _| {
            let other = cells.iter().find(|&&cell| cell != cells[0]);
            rows += usize::from(
                cells.len() == n
                    && cells.iter().all(|cell| *cell == cells[0] || Some(cell) == other),
            );
        };
        // Most headings have too many different letters to need a closer look.
        let mut letters = line
            .text
            .bytes()
            .take(64)
            .filter(u8::is_ascii_alphabetic)
            .map(|letter| 1_u64 << (letter & 63));
        if n >= 4
            && letters.by_ref().fold(0, |set, letter| set | letter).count_ones()
                <= 5 + 8 * u32::from(line.text.len() > 4 * n)
            && !cells::is_frame(line.text)
        {
            for cutting in [Cutting::Packed, Cutting::Spaced] {
                cutting.rows(line.text, &mut Vec::new(), &mut count);
            }
        }
        if rows == 0 {
            return;
        }
        if line.number > self.last_line + 1 {
            (self.first_line, self.rows) = (line.number, 0);
        }
        self.last_line = line.last;
        if self.rows < n - 1 && self.rows + rows >= n - 1 {
            out.sink.doubt(self.first_line, Doubt::OtherSymbols);
        }
        self.rows += rows;
    }
}
