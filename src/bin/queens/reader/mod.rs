//! Text to placements, as people's programs print them.
//!
//! ```text
//!                        +--> cells --> survey_boards, boards --+
//!   bytes --> text --> lines                                    +--> placements, doubts, noise
//!                        +--> runs, stack --> survey_lists, lists
//! ```
//!
//! The surveys pick the most frequent shape in a sample, valid or not. The whole
//! file then streams through that shape, and no line is dropped unseen.

mod board_style;
mod boards;
mod cells;
mod doubts;
pub mod found;
pub mod grid;
mod label;
mod lists;
mod lone;
mod runs;
mod stack;
mod survey_boards;
mod survey_lists;
mod symbols;
pub mod text;
mod tiny;

use anyhow::Result;

use self::board_style::{BoardStyle, Queen};
use self::boards::{Boards, Strays};
use self::found::{Outlet, Overrides, Reading, Sink, Summary};
use self::lists::Lists;
use self::survey_lists::ListStyle;
use self::text::{CHUNK, Line, Text, lines};

/// How much text a survey looks at, in bytes, and how far into a file the surveys go.
const SAMPLE: usize = 1 << 20;
const MAX_SEARCHED: usize = 64 << 20;

#[derive(Default)]
struct Style {
    boards: Option<BoardStyle>,
    lists: Option<ListStyle>,
    has_rulers: bool,
}

/// Hands `sink` every line of `text`, in order.
pub fn read(mut text: Text, given: &Overrides, sink: &mut dyn Sink) -> Result<Summary> {
    let stand_ins = StandIns::new(given);
    let overrides = &stand_ins.overrides;
    let mut head = String::new();
    let mut style = Style::default();
    // Lists across a line and boards come first, since debugging lines look like the rest.
    while head.len() < MAX_SEARCHED && style.reading().is_none() {
        let sample = stand_ins.apply(text.block(SAMPLE)?);
        if sample.is_empty() {
            break;
        }
        style = Style::of(&sample, overrides, 4)?;
        head = if head.is_empty() { sample } else { head + &sample };
    }
    if style.reading().is_none() {
        let sightings = survey_lists::downwards(lines(&head, 1))?;
        style.lists = survey_lists::choose(&sightings, overrides, 4);
    }
    if style.reading().is_none() && head.len() < SAMPLE {
        style = Style::of(&head, overrides, 2)?;
    }
    let Some(mut reading) = style.reading() else {
        return tiny::read(&head, overrides, sink);
    };
    reading.queen = reading.queen.map(|queen| given.queen.clone().unwrap_or(queen));

    let n = reading.n;
    let out = &mut Outlet::new(sink, reading);
    out.summary.guessed_encoding = text.guess;
    let mut boards = style.boards.as_ref().map(Boards::new);
    let mut lists = Lists::new(style.lists.as_ref(), n, style.has_rulers);
    let mut strays = Strays::default();
    let mut number = 1;
    let mut block = head;
    while !block.is_empty() {
        let mut lines = lines(&block, number);
        loop {
            if let Some(boards) = boards.as_mut().filter(|_| lists.is_idle()) {
                while let Some((number, column)) =
                    lines.next_known(boards.known_len, |text| boards.recall(text))
                {
                    boards.sound_row(number, column, out)?;
                }
            }
            let Some(line) = lines.next() else {
                break;
            };
            if let (Some(boards), Some(board_style)) = (&mut boards, &style.boards) {
                if let Some(column) = boards.recall(line.text.as_bytes()) {
                    lists.interrupt(out)?;
                    boards.known_len = line.text.len();
                    boards.sound_row(line.number, column, out)?;
                    continue;
                }
                if let Some(words) =
                    board_style.words_beside_rows(line.text, boards.is_open(line.number))
                {
                    lists.interrupt(out)?;
                    // A list may stand beside its board, unless the cells are numbers too.
                    let has_list = words >= n
                        && !board_style
                            .empties
                            .iter()
                            .any(|empty| empty.starts_with(char::is_numeric));
                    if has_list {
                        lists.line(line, out)?;
                    }
                    boards.rows(line, !has_list, out)?;
                    continue;
                }
            }
            if !lists.line(line, out)? && !line.text.trim().is_empty() {
                strays.line(line, n, out);
                out.sink.noise(line.number, line.text);
                out.summary.skipped += 1;
            }
        }
        number = lines.number;
        drop(lines);
        drop(block);
        block = stand_ins.apply(text.block(CHUNK)?);
    }
    boards.map_or(Ok(()), |mut boards| boards.finish(out))?;
    lists.finish(out)?;
    out.finish()
}

impl Style {
    /// The boards and the lists of `sample` that have at least `smallest` queens.
    fn of(sample: &str, overrides: &Overrides, smallest: usize) -> Result<Self> {
        let lines: Vec<_> = lines(sample, 1).collect();
        let boards = survey_boards::survey(&lines, overrides, smallest)?;
        let is_no_row = |line: &Line| {
            boards.as_ref().is_none_or(|style| style.words_beside_rows(line.text, true).is_none())
        };
        let mut sightings = survey_lists::across(
            lines.iter().copied().filter(is_no_row),
            overrides.n,
            smallest < 4,
        )?;
        let mut has_rulers = false;
        if let Some(boards) = &boards {
            let rulers;
            (sightings, rulers) = survey_lists::without_rulers(sightings);
            has_rulers = 2 * rulers > boards.rows / boards.n;
        }
        let mut lists = survey_lists::choose(&sightings, overrides, smallest);
        // Beside boards, lists of another size are a style only if they are the more frequent.
        lists.take_if(|lists| {
            boards.as_ref().is_some_and(|boards| {
                boards.n != lists.n && boards.rows >= boards.n * lists.count / 2
            })
        });
        Ok(Self { boards, lists, has_rulers })
    }

    fn reading(&self) -> Option<Reading> {
        let lists = self.lists.as_ref();
        Some(Reading {
            n: lists.map(|style| style.n).or(self.boards.as_ref().map(|style| style.n))?,
            base: lists.map_or(0, |style| style.base),
            base_is_assumed: lists.is_some_and(|style| style.base_is_assumed),
            lists: lists.map(|style| style.form),
            queen: self.boards.as_ref().map(|style| match &style.queen {
                Queen::Symbol(symbol) => symbol.clone(),
                Queen::AnyNumber => "a number".into(),
                Queen::Absent => "nothing".into(),
            }),
        })
    }
}

/// A symbol that the user names may be any text, so one character stands in for it.
struct StandIns {
    overrides: Overrides,
    /// Each text with its stand-in, the longest first.
    pairs: Vec<(String, &'static str)>,
}

impl StandIns {
    fn new(given: &Overrides) -> Self {
        let mut overrides = given.clone();
        let mut pairs = Vec::new();
        for (symbol, stand_in) in
            [(&mut overrides.queen, "\u{e000}"), (&mut overrides.empty, "\u{e001}")]
        {
            if let Some(symbol) = symbol {
                *symbol = text::tidy(symbol).trim().into();
                if symbol.chars().count() > 1 || symbol.contains(cells::is_gap) {
                    pairs.push((std::mem::replace(symbol, stand_in.into()), stand_in));
                }
            }
        }
        pairs.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        Self { overrides, pairs }
    }

    fn apply(&self, block: String) -> String {
        self.pairs.iter().fold(block, |block, (text, stand_in)| block.replace(text, stand_in))
    }
}

#[cfg(test)]
mod tests;
