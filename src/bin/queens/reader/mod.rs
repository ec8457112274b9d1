//! Text to placements, as people's programs print them.
//!
//! ```text
//!   bytes --> text --> mask --> items --> runs --> lists or boards --> placements
//!                                                                 \--> the rest --> doubts, remarks
//! ```
//!
//! A layout is chosen on a sample. The file then passes through it a block at a time, and
//! nothing that it finds is dropped for being wrong. What it leaves is read again for a second form.

mod boards;
mod forms;
pub mod found;
pub mod grid;
mod items;
mod layout;
mod lists;
mod mask;
mod one_queen;
mod rest;
pub mod text;

use anyhow::{Context, Result, ensure};

use self::forms::{Forms, Samples};
use self::found::{Doubt, Form, LineNumber, Overrides, Placement, Sink, Summary};
use self::layout::{Fit, Layout, Likeness, Origin};
use self::rest::{Census, Setting, leftovers};
use self::text::{Text, line_ends, line_start, unwrap_brackets};
use crate::text::{NO_MEMORY, start};

/// How much is read at a time, unless a placement is larger.
const BLOCK: usize = 256 << 10;

/// How far into a file its first placement may be, and how far a solution is sought
/// once there are wrong placements.
const MAX_SEARCHED: usize = 64 << 20;
const SEARCHED_FOR_A_SOLUTION: usize = 4 << 20;

/// The most text of one placement.
const MAX_HELD: usize = 256 << 20;

/// A line that is printed more often than this is no remark.
const MANY: usize = 40;

/// Hands `sink` what `input` holds, in order.
pub fn read(mut input: Text, given: &Overrides, sink: &mut dyn Sink) -> Result<Summary> {
    let mut text = String::new();
    let mut samples = Samples::default();
    let mut best: Option<(Layout, Fit)> = None;
    let is_settled = |best: &Option<(Layout, Fit)>, searched: usize| match best {
        Some((_, fit)) => fit.has_solution || searched >= SEARCHED_FOR_A_SOLUTION,
        None => searched >= MAX_SEARCHED,
    };
    while !input.has_ended() && !is_settled(&best, text.len()) {
        let from = text.len();
        input.read_onto(&mut text, BLOCK)?;
        let mut fresh = start(&text[from..], 4 * BLOCK).to_string();
        unwrap_brackets(&mut fresh);
        let choice = samples.choose(&fresh, &[], given, |_, _, _| true)?;
        best = [choice, best].into_iter().flatten().max_by(|a, b| a.1.score.total_cmp(&b.1.score));
    }
    let mut summary = Summary {
        source: input.source,
        guessed_encoding: input.guess,
        opening: start(&text, BLOCK).into(),
        ..Summary::default()
    };
    let Some((layout, _)) = best else {
        one_queen::read(&text, given, &mut summary, sink)?;

        return Ok(summary);
    };
    let mut stream = Stream {
        forms: Forms::new(layout, given),
        sink,
        summary,
        census: Census::default(),
        line: 1,
        last: None,
        size: 0,
        passed: 0,
        placements: 0,
        open_brackets: 0,
    };
    loop {
        // A later refusal of memory would abort the program.
        std::hint::black_box(Vec::<u8>::new().try_reserve_exact(4 * text.len()))
            .context(NO_MEMORY)?;
        unwrap_brackets(&mut text);
        let done = stream.take(&text, input.has_ended())?;
        if input.has_ended() {
            return Ok(stream.summary);
        }
        text.drain(..done);
        ensure!(
            text.len() <= MAX_HELD,
            "a placement takes more than the limit of {} MiB",
            MAX_HELD >> 20
        );
        let wanted = BLOCK.max(3 * text.len()).min(MAX_HELD);
        input.read_onto(&mut text, wanted)?;
    }
}

struct Stream<'a> {
    forms: Forms<'a>,
    sink: &'a mut dyn Sink,
    summary: Summary,
    census: Census,
    line: LineNumber,
    /// The last placement of the earlier blocks.
    last: Option<Placement>,
    /// The size of the last placement, and how many there have been since one of another size.
    size: usize,
    passed: u64,
    placements: u64,
    open_brackets: i64,
}

impl Stream<'_> {
    /// Hands on what is at the start of `text` and cannot go on past its end. Returns how many bytes that is.
    fn take(&mut self, text: &str, is_last: bool) -> Result<usize> {
        let masked = self.forms.mask(text);
        let runs = self.forms.runs(&masked);
        let done = if is_last { text.len() } else { settled(text, &runs) };
        let Some(mut found) =
            self.forms.placements(&masked, runs, done, &mut self.summary.reading)?
        else {
            return Ok(0);
        };
        let taken = Vec::from_iter(
            found
                .iter()
                .map(|(placement, _)| placement)
                .take_while(|placement| placement.span.start < done),
        );
        let leftovers = leftovers(&masked[..done], &taken);
        leftovers.iter().for_each(|leftover| *self.census.entry(leftover.shape).or_default() += 1);
        self.placements +=
            found[..taken.len()].iter().filter(|(_, is_echo)| !is_echo).count() as u64;

        let mut counted = 0;
        let mut line_at = |at: usize, line: &mut LineNumber| {
            *line += line_ends(&text.as_bytes()[std::mem::replace(&mut counted, at)..at]);
            *line
        };
        let mut leftovers = leftovers.iter().peekable();
        let handed = taken.len();

        // The last placement that is no echo, if it is in this block.
        let mut last = None;
        for passed in 0..=handed {
            while let Some(leftover) = leftovers.next_if(|leftover| leftover.passed == passed) {
                let next = found.get(passed).map(|(next, _)| next);
                let seen = self.census[&leftover.shape];
                let is_with_each = seen >= 2 && seen as u64 == self.placements;
                let Some(model) =
                    last.map(|at: usize| &found[at].0).or(self.last.as_ref()).or(next)
                else {
                    continue;
                };
                let setting = Setting {
                    syntax: self.forms.syntax(),
                    usual: self.forms.usual_dress(),
                    model,
                    passed: self.passed,
                    placements: self.placements,
                    is_inside: self.passed > 0 && next.is_some_and(|next| next.n == model.n),
                    leads_short_list: leftover.shape.precedes
                        && next.is_some_and(|next| {
                            next.form == Form::Columns
                                && next.n < self.summary.reading.n
                                && !Likeness::of(next, Origin::default(), false).is_valid
                        }),
                    is_cut_off: is_last && leftover.span.end == text.len(),
                    is_frequent: (2..=seen as u64).contains(&self.placements)
                        || seen > 3 && 2 * seen as u64 > self.placements,
                };
                if let Some(doubt) = setting.doubt(&masked[leftover.span.clone()], leftover.shape) {
                    self.sink.doubt(line_at(leftover.span.start, &mut self.line), doubt);
                } else if !leftover.shape.precedes && seen <= MANY && !is_with_each {
                    self.sink.remark(&text[leftover.span.clone()]);
                }
                self.summary.skipped +=
                    u64::from(!leftover.shape.follows && !leftover.shape.precedes);
            }
            if let Some((placement, is_echo)) = found.get_mut(passed).filter(|_| passed < handed) {
                placement.line = line_at(placement.span.start, &mut self.line);
                self.hand_on(placement, *is_echo)?;
                last = if *is_echo { last } else { Some(passed) };
            }
        }
        self.last = last.map(|at| found.swap_remove(at).0).or(self.last.take());
        let last_line = line_at(text[..done].trim_end().len(), &mut self.line);
        line_at(done, &mut self.line);
        if self.forms.usual_dress().0.iter().any(|byte| b"[({".contains(byte)) {
            let count = |[a, b, c]: [u8; 3]| {
                memchr::memchr3_iter(a, b, c, &text.as_bytes()[..done]).count() as i64
            };
            self.open_brackets += count(*b"[({") - count(*b"])}");
        }
        if is_last && self.open_brackets > 0 {
            self.sink.doubt(last_line, Doubt::CutOff);
        }
        Ok(done)
    }

    fn hand_on(&mut self, placement: &mut Placement, is_echo: bool) -> Result<()> {
        self.summary.boards += u64::from(placement.form == Form::Board);
        self.summary.lists += u64::from(placement.form != Form::Board);
        if let Some(flaw) = placement.flaw.take() {
            self.sink.doubt(placement.line, Doubt::NoColumn(flaw.into()));
        } else if !is_echo {
            self.sink.placement(&self.summary.reading, placement)?;
        }
        if !is_echo {
            self.passed = 1 + if std::mem::replace(&mut self.size, placement.n) == placement.n {
                self.passed
            } else {
                0
            };
        }
        Ok(())
    }
}

/// How much of `text` is past change, whatever follows: all before the line of a placement that
/// starts well before its end.
fn settled(text: &str, runs: &[Placement]) -> usize {
    const LINES_HELD: usize = 64;
    let floor = text.len().saturating_sub(BLOCK);
    let horizon = memchr::memrchr_iter(b'\n', text.as_bytes())
        .take(LINES_HELD)
        .take_while(|&end| end >= floor)
        .last();
    let mut cut = line_start(text, horizon.unwrap_or(floor));
    let mut is_first = true;
    for run in runs.iter().rev().filter(|run| run.n >= 3) {
        if run.span.start <= cut {
            if run.span.end
                <= if std::mem::take(&mut is_first) { cut.saturating_sub(BLOCK) } else { cut }
            {
                break;
            }
            cut = line_start(text, run.span.start);
        }
    }
    cut
}

#[cfg(test)]
mod tests;
