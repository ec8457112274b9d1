//! Reads a file with the layout that was chosen, a block at a time, and hands on what it holds in order.

use anyhow::Result;

use super::block::{Block, LineCounter, settled};
use super::doubts::{Doubts, Line, Placements};
use super::forms::Forms;
use super::found::{Doubt, DoubtKind, Form, Misshape, Placement, Quote, Remark, Sink, Summary};
use super::fragments::{is_broken_row, is_fragment};
use super::leftovers::{Leftover, Position, leftovers};
use super::lines::excerpt;

pub struct Stream<'a> {
    forms: Forms<'a>,
    sink: &'a mut dyn Sink,
    pub summary: Summary,
    doubts: Doubts,
    lines: LineCounter,
    /// The size of the last placement that was handed on.
    last_size: Option<usize>,
    /// Where the last placement ends in this block, if it is a board with too few rows.
    short_board_end: Option<usize>,
    open_brackets: i64,
}

impl<'a> Stream<'a> {
    pub fn new(forms: Forms<'a>, sink: &'a mut dyn Sink, summary: Summary) -> Self {
        Self {
            forms,
            sink,
            summary,
            doubts: Doubts::default(),
            lines: LineCounter { line: 1, counted_bytes: 0 },
            last_size: None,
            short_board_end: None,
            open_brackets: 0,
        }
    }

    /// Hands on the start of `text`, as far as no later input can change it. Returns how many bytes that is.
    pub fn take(&mut self, text: &str, is_last: bool) -> Result<usize> {
        let masked = self.forms.mask(text);
        let block = Block { original: text, masked: &masked, is_last };
        let runs = self.forms.runs(&masked);
        let done = if is_last { text.len() } else { settled(text, &runs) };
        let Some(mut found) =
            self.forms.placements(&masked, runs, done, &mut self.summary.reading)?
        else {
            return Ok(0);
        };
        found.truncate(found.partition_point(|(placement, _)| placement.span.start < done));
        let placements: Vec<&Placement> = found.iter().map(|(placement, _)| placement).collect();
        let mut leftovers = leftovers(&masked[..done], &placements).into_iter().peekable();

        self.lines.counted_bytes = 0;
        self.short_board_end = None;
        for (index, (placement, is_second_form)) in found.iter_mut().enumerate() {
            while let Some(leftover) = leftovers.next_if(|next| next.placements_before == index) {
                self.hand_on_leftover(&block, &leftover);
            }
            self.hand_on_placement(&block, placement, *is_second_form)?;
        }
        for leftover in leftovers {
            self.hand_on_leftover(&block, &leftover);
        }
        self.count_brackets(&text[..done]);
        if is_last && self.open_brackets > 0 {
            self.doubt_the_end(&block);
        }
        self.lines.line_at(&block, done);
        Ok(done)
    }

    /// `is_shown_again` says that it only shows its neighbour in a second form.
    #[inline]
    fn hand_on_placement(
        &mut self,
        block: &Block,
        placement: &mut Placement,
        is_shown_again: bool,
    ) -> Result<()> {
        placement.line = self.lines.line_at(block, placement.span.start);
        if placement.form == Form::Board {
            self.summary.boards += 1;
        } else {
            self.summary.lists += 1;
        }
        self.short_board_end = match placement.misshape {
            Some(Misshape::Height(_)) => Some(placement.span.end),
            _ => None,
        };
        let text = || excerpt(block.original, placement.span.start);
        if let Some(entry) = &placement.bad_entry {
            let kind = DoubtKind::NoColumn(entry.to_string());
            self.sink.doubt(placement.line, Doubt::new(kind, text()));
            return Ok(());
        }
        if is_shown_again {
            return Ok(());
        }
        if is_fragment(block.masked, placement, self.summary.reading.n, &self.forms.usual) {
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

    fn hand_on_leftover(&mut self, block: &Block, leftover: &Leftover) {
        let line = Line {
            number: self.lines.line_at(block, leftover.span.start),
            original: &block.original[leftover.span.clone()],
            text: &block.masked[leftover.span.clone()],
            position: leftover.position,
            is_cut_off: block.is_last && leftover.span.end == block.original.len(),
            is_before_placements: self.last_size.is_none(),
        };
        let placements = Placements {
            n: self.last_size.unwrap_or(self.summary.reading.n),
            form: self.forms.main_form,
            usual: &self.forms.usual,
        };
        if let Some((number, doubt)) = self.doubts.about(&line, &placements) {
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

    /// Where the placements are in brackets, a file that leaves one open was cut off.
    fn count_brackets(&mut self, text: &str) {
        if self.forms.usual.affixes.prefix.iter().any(|byte| b"[({".contains(byte)) {
            let count = |[a, b, c]: [u8; 3]| memchr::memchr3_iter(a, b, c, text.as_bytes()).count();
            self.open_brackets += count(*b"[({") as i64 - count(*b"])}") as i64;
        }
    }

    fn doubt_the_end(&mut self, block: &Block) {
        let end = block.original.trim_ascii_end().len().max(self.lines.counted_bytes);
        let line = self.lines.line_at(block, end);
        self.sink.doubt(line, Doubt::new(DoubtKind::CutOff, excerpt(block.original, end)));
    }
}
