//! Reads the lines that are no rows of a board: as lists, as noise, or as doubts.

use anyhow::Result;

use super::doubts::{self, Leftovers, Resemblance, is_unexplained};
use super::found::{Doubt, Form, Outlet, Placement, Spot};
use super::label::Label;
use super::lone::LoneNumbers;
use super::runs::{self, Item, NO_COLUMN, Run};
use super::stack::{Entry, Stack};
use super::survey_lists::ListStyle;
use super::text::{Line, LineNumber};

pub struct Lists<'a> {
    /// `None` in a file of boards alone.
    style: Option<&'a ListStyle>,
    n: usize,
    /// Whether the file's boards have their columns labelled.
    has_rulers: bool,
    placement: Placement,
    lone: LoneNumbers,
    scratch: Vec<i32>,
    stack: Stack,
}

impl<'a> Lists<'a> {
    pub fn new(style: Option<&'a ListStyle>, n: usize, has_rulers: bool) -> Self {
        Self {
            style,
            n,
            has_rulers,
            placement: Placement::default(),
            lone: LoneNumbers::default(),
            scratch: Vec::new(),
            stack: Stack::default(),
        }
    }

    /// Says whether the line was anything but noise.
    pub fn line(&mut self, line: Line, out: &mut Outlet) -> Result<bool> {
        let wording = self.style.and_then(|style| style.wording.as_ref());
        let is_read = wording.is_none() && self.is_idle();
        if is_read && self.across(line, out)? {
            return Ok(true);
        }
        let mut stack = std::mem::take(&mut self.stack);
        // Among other placements, only pairs are looked for downwards: single numbers are headings.
        let entry =
            Entry::of(line.text).filter(|entry| wording.is_some() || entry.form == Form::Pairs);
        stack.push(line, entry, |stack| self.downwards(stack, out))?;
        let is_entry = !stack.values.is_empty() && wording == Some(&stack.wording);
        if is_entry && self.style.is_some_and(|style| style.is_flat) && stack.run().len() == self.n
        {
            stack.end(|stack| self.downwards(stack, out))?;
        }
        self.stack = stack;
        Ok(is_entry || !is_read && self.across(line, out)?)
    }

    /// Whether no list is being gathered downwards.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.stack.values.is_empty()
    }

    /// A board starts, or the file ends.
    pub fn interrupt(&mut self, out: &mut Outlet) -> Result<()> {
        let mut stack = std::mem::take(&mut self.stack);
        stack.end(|stack| self.downwards(stack, out))?;
        self.stack = stack;
        Ok(())
    }

    pub fn finish(mut self, out: &mut Outlet) -> Result<()> {
        self.interrupt(out)?;
        self.lone.finish(out);
        Ok(())
    }

    fn downwards(&mut self, stack: &Stack, out: &mut Outlet) -> Result<()> {
        let run = stack.run();
        let is_usual =
            self.style.is_some_and(|style| style.wording.as_ref() == Some(&stack.wording));
        if is_usual && run.values.len() == 1 {
            out.sink.noise(stack.first_line, &run.values[0].to_string());
            self.note_lone(stack.first_line, run.values[0]);
        } else if is_usual && run.values.contains(&NO_COLUMN) {
            out.sink.doubt(stack.first_line, Doubt::Incomplete);
        } else if is_usual
            || run.form == Form::Pairs
                && run.len() == self.n.max(4)
                && run.counts_up()
                && run.is_in_range(0)
        {
            self.send(run.form, run.values, stack.first_line, out)?;
        }
        Ok(())
    }

    /// Sends the lists and the doubt of `line`, and says whether it has either.
    fn across(&mut self, line: Line, out: &mut Outlet) -> Result<bool> {
        let text = line.text;
        let mut scratch = std::mem::take(&mut self.scratch);
        let mut doubt = None;
        let mut has_ruler = false;
        let mut leftovers = Leftovers::default();
        let is_packed = self.style.is_some_and(|style| style.form == Form::Digits);
        let scan = if is_packed { runs::scan_digits } else { runs::scan };
        scan(text, &mut scratch, &mut |item| {
            match item {
                Item::Run(run) if self.is_list(&run, text, leftovers.has_list(), out) => {
                    leftovers.list(&run.span);
                    match doubts::flaw(text, &run, self.style) {
                        Some(flaw) => doubt = Some(flaw),
                        None => self.send_all(&run, line.number, out)?,
                    }
                }
                Item::Run(run) if matches!(run.form, Form::Columns | Form::Chess) => {
                    has_ruler |= run.is_ruler() && run.len() >= self.n;
                }
                // Short pairs may be a list with holes, as in `1 3 None 2 4`, so they count as loose.
                Item::Run(Run { span, .. }) | Item::Loose(span) => leftovers.number(text, span),
            }
            Ok(())
        })?;
        self.scratch = scratch;
        if let Some(closing) = leftovers.closing(text) {
            out.sink.noise(line.number, closing);
        }
        let has_list = leftovers.has_list();
        let labels = self.style.map_or(usize::MAX, |style| style.label.numbers());
        doubt = doubt.or_else(|| leftovers.doubt(text, labels));
        if let Some(style) = self.style.filter(|style| style.wording.is_none()) {
            if style.is_bracketed && doubts::has_empty_brackets(text) {
                doubt = Some(Doubt::EmptyList);
            } else if has_list && text.trim_end().ends_with(['[', '(', '{']) && style.is_bracketed {
                doubt = Some(Doubt::Incomplete);
            } else if !has_list && !has_ruler {
                match doubts::resemblance(text, style, out.placements) {
                    Resemblance::Incomplete => doubt = Some(Doubt::Incomplete),
                    Resemblance::LoneNumber(value) => self.note_lone(line.number, value),
                    Resemblance::None => {}
                }
            }
        }
        let is_used = has_list || doubt.is_some();
        if let Some(doubt) = doubt {
            out.sink.doubt(line.number, doubt);
        }
        Ok(is_used)
    }

    /// Whether `run` is meant as a placement, of whatever size.
    fn is_list(&self, run: &Run, line: &str, follows_list: bool, out: &Outlet) -> bool {
        let style = self.style.filter(|style| style.form == run.form);
        let has_label =
            || style.is_some_and(|style| style.label == Label::of(&line[..run.span.start]));
        if run.form == Form::Digits {
            let is_total = line[run.span.clone()].parse() == Ok(out.placements);
            let is_in_range =
                run.values.iter().all(|&digit| digit as usize <= self.n.max(run.len()));
            let is_bare = is_unexplained(&line[..run.span.start], &line[run.span.end..]);
            let has_unit = !is_unexplained("", &line[run.span.end..]);
            return match run.len() {
                len if len == self.n => {
                    has_label() || is_bare || is_in_range && (!has_unit || follows_list)
                }
                len => {
                    len >= 3 && is_in_range && !is_total && !has_unit && (has_label() || is_bare)
                }
            };
        }
        let has_gap = style.is_some_and(|style| runs::alike(&style.gap, run.gap));
        let len = run.len() - usize::from(has_gap && style.is_some_and(|style| style.is_numbered));
        if run.is_ruler()
            && (self.has_rulers
                || out.placements == 0
                    && run.len() >= self.n
                    && !(has_gap && len == self.n && has_label()))
        {
            return false;
        }
        has_gap && len == self.n || run.is_in_range(self.n) && (has_gap || len >= 4)
    }

    fn send_all(&mut self, run: &Run, line: LineNumber, out: &mut Outlet) -> Result<()> {
        let style =
            self.style.filter(|style| style.form == run.form && runs::alike(&style.gap, run.gap));
        let values = &run.values[usize::from(style.is_some_and(|style| style.is_numbered))..];
        let each = if style.is_some_and(|style| style.is_flat) {
            self.n * run.form.arity()
        } else {
            values.len()
        };
        values.chunks(each).try_for_each(|values| self.send(run.form, values, line, out))
    }

    fn send(
        &mut self,
        form: Form,
        values: &[i32],
        line: LineNumber,
        out: &mut Outlet,
    ) -> Result<()> {
        let n = values.len() / form.arity();
        let base = match self.style {
            Some(style) if style.form == form => style.base as i32,
            _ => (!values.contains(&0)).into(),
        };
        self.lone.before_list(n, out);
        let placement = &mut self.placement;
        placement.line = line;
        placement.form = form;
        placement.n = n;
        placement.misshape = None;
        placement.blocked.clear();
        placement.queens.clear();
        let items = (0..).zip(values.chunks(form.arity()));
        placement.queens.extend(items.map(|(place, item)| {
            let (row, column) = match *item {
                [rank, file] if form == Form::Chess => ((n as i32).saturating_sub(rank), file),
                [row, column] => (row - base, column - base),
                _ => (place, item[0] - base),
            };
            Spot { row, column }
        }));
        if form.arity() == 2 {
            placement.queens.sort_unstable();
        }
        out.send(placement)
    }

    /// Keeps a lone number that could be all that is left of a list.
    fn note_lone(&mut self, line: LineNumber, value: i32) {
        let is_packed = self.style.is_some_and(|style| style.form == Form::Digits);
        let most = if is_packed { 11 * self.n } else { self.n };
        if (0..=most as i32).contains(&value) {
            self.lone.add(line, value);
        }
    }
}
