//! Reads a file with the layout that was chosen, a block at a time, and hands on what it holds in order.

use anyhow::Result;

use super::block::{Block, LineCounter, settled_length};
use super::doubts::{Doubts, Line, UsualPlacement};
use super::finder::Finder;
use super::found::{Doubt, DoubtKind, Form, Placement, Quote, Remark, Sink, Summary, WrongShape};
use super::fragments::{is_broken_row, is_fragment};
use super::leftovers::{Leftover, Position, leftovers};
use super::lines::excerpt;
use super::second_placements::Found;

pub struct Stream<'a> {
    finder: Finder<'a>,
    sink: &'a mut dyn Sink,
    pub summary: Summary,
    doubts: Doubts,
    lines: LineCounter,
    /// The size of the last placement that was handed on.
    last_size: Option<usize>,
    /// Where the last placement ends in this block, if it is a board with too few rows.
    short_board_end: Option<usize>,
    /// How many more brackets were opened than closed.
    open_brackets: i64,
}

impl<'a> Stream<'a> {
    pub fn new(finder: Finder<'a>, sink: &'a mut dyn Sink, summary: Summary) -> Self {
        Self {
            finder,
            sink,
            summary,
            doubts: Doubts::default(),
            lines: LineCounter::new(),
            last_size: None,
            short_board_end: None,
            open_brackets: 0,
        }
    }

    /// Hands on the start of `text`, as far as no later input can change it. Returns how many bytes
    /// that is.
    pub fn read_block(&mut self, text: &str, is_last: bool) -> Result<usize> {
        let masked = self.finder.mask(text);
        let block = Block { original: text, masked: &masked, is_last };
        let candidates = self.finder.candidates(&masked);
        let settled = if is_last { text.len() } else { settled_length(text, &candidates) };
        let reading = &mut self.summary.reading;
        if !self.finder.learn_pattern(&masked, &candidates, settled, reading) {
            return Ok(0);
        }
        let found = self.finder.placements(&masked, candidates, settled, reading)?;
        self.hand_on_in_order(&block, found, settled)?;
        self.count_brackets(&text[..settled]);
        if is_last && self.open_brackets > 0 {
            self.report_open_brackets(&block);
        }
        self.lines.start_next_block(text, settled);
        Ok(settled)
    }

    /// Hands on `found`, and the text that it leaves of the block's first `settled` bytes.
    fn hand_on_in_order(
        &mut self,
        block: &Block,
        mut found: Vec<Found>,
        settled: usize,
    ) -> Result<()> {
        let placements: Vec<&Placement> = found.iter().map(|one| &one.placement).collect();
        let mut leftovers = leftovers(&block.masked[..settled], &placements).into_iter().peekable();
        self.short_board_end = None;
        for (index, one) in found.iter_mut().enumerate() {
            while let Some(leftover) = leftovers.next_if(|next| next.placements_before == index) {
                self.hand_on_leftover(block, &leftover);
            }
            self.hand_on_placement(block, one)?;
        }
        for leftover in leftovers {
            self.hand_on_leftover(block, &leftover);
        }
        Ok(())
    }

    /// Counts `found`, and hands it on as a placement or as a doubt.
    #[inline]
    fn hand_on_placement(&mut self, block: &Block, found: &mut Found) -> Result<()> {
        let placement = &mut found.placement;
        placement.line = self.lines.line_at(block.original, placement.span.start);
        if placement.form == Form::Board {
            self.summary.boards += 1;
        } else {
            self.summary.lists += 1;
        }
        self.short_board_end = match placement.wrong_shape {
            Some(WrongShape::Height(_)) => Some(placement.span.end),
            Some(WrongShape::Width { .. } | WrongShape::Length(_)) | None => None,
        };
        let text = || excerpt(block.original, placement.span.start);
        if let Some(entry) = &placement.bad_entry {
            let kind = DoubtKind::BadEntry(entry.to_string());
            self.sink.doubt(placement.line, Doubt::new(kind, text()));
            return Ok(());
        }
        if found.is_shown_again {
            return Ok(());
        }
        if is_fragment(block.masked, placement, self.summary.reading.n, &self.finder.pattern.usual)
        {
            self.sink.doubt(placement.line, Doubt::new(DoubtKind::Damaged, text()));
            return Ok(());
        }
        if self.last_size != Some(placement.n) {
            self.last_size = Some(placement.n);
            let quote = || Quote { line: placement.line, text: text().into() };
            self.summary.first_of_size.entry(placement.n).or_insert_with(quote);
        }
        self.sink.placement(&self.summary.reading, placement)
    }

    /// Hands on `leftover` as a doubt or as a remark.
    fn hand_on_leftover(&mut self, block: &Block, leftover: &Leftover) {
        let line = Line {
            number: self.lines.line_at(block.original, leftover.span.start),
            original: &block.original[leftover.span.clone()],
            text: &block.masked[leftover.span.clone()],
            position: leftover.position,
            is_cut_off: block.is_last && leftover.span.end == block.original.len(),
            is_before_placements: self.last_size.is_none(),
        };
        let usual_placement = UsualPlacement {
            n: self.last_size.unwrap_or(self.summary.reading.n),
            form: self.finder.pattern.form,
            usual: &self.finder.pattern.usual,
        };
        if let Some((number, doubt)) = self.doubts.doubt_about(&line, &usual_placement) {
            self.sink.doubt(number, doubt);
            return;
        }
        if leftover.position == Position::Alone {
            if let Some(end) = self.short_board_end.take()
                && is_broken_row(block.original, leftover.span.clone(), end)
            {
                self.sink.doubt(line.number, Doubt::new(DoubtKind::BrokenRow, line.original));
                return;
            }
            self.summary.skipped.add(leftover.shape, line.original);
        }
        self.sink.remark(Remark { line: line.number, text: line.original, shape: leftover.shape });
    }

    /// Where the placements are in brackets, a file that leaves one open was cut off. Other text often
    /// has a lone round bracket, as in `1)` or `:(`, so those count only if the placements open one.
    fn count_brackets(&mut self, text: &str) {
        let prefix = &self.finder.pattern.usual.affixes.prefix;
        if !prefix.iter().any(|byte| b"[({".contains(byte)) {
            return;
        }
        let count = |bracket: u8| memchr::memchr_iter(bracket, text.as_bytes()).count() as i64;
        self.open_brackets += count(b'[') - count(b']');
        self.open_brackets += count(b'{') - count(b'}');
        if prefix.contains(&b'(') {
            self.open_brackets += count(b'(') - count(b')');
        }
    }

    fn report_open_brackets(&mut self, block: &Block) {
        let end = block.original.trim_ascii_end().len().max(self.lines.counted_bytes);
        let line = self.lines.line_at(block.original, end);
        self.sink.doubt(line, Doubt::new(DoubtKind::CutOff, excerpt(block.original, end)));
    }
}
