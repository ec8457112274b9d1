//! Reads the lines that are no rows of a board: as lists, as noise, or as doubts.

use anyhow::Result;

use super::found::{Doubt, Form, Outlet, Placement, Spot};
use super::label::Label;
use super::lone::LoneNumbers;
use super::runs::{self, Item, NO_COLUMN, Number, Run};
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
        let (placement, lone, scratch, stack) = Default::default();
        Self {
            style,
            n,
            has_rulers,
            placement,
            lone,
            scratch,
            stack,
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
        let is_usual = self
            .style
            .is_some_and(|style| style.wording.as_ref() == Some(&stack.wording));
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
        // Where the last list or loose number ended, once there has been a list.
        let mut after_list = None;
        let mut last_end = None;
        let mut before_list = Vec::new();
        let is_packed = self.style.is_some_and(|style| style.form == Form::Digits);
        let mut each = |item: Item| {
            match item {
                Item::Run(run) if self.is_list(&run, text, after_list.is_some(), out) => {
                    (after_list, last_end) = (Some(run.span.end), Some(run.span.end));
                    if run.values.contains(&NO_COLUMN) {
                        let items = &text[run.span];
                        let odd = runs::numbers(items).find(|number| number.value == NO_COLUMN);
                        doubt = odd.map(|odd| Doubt::NoColumn(items[odd.start..odd.end].into()));
                    } else {
                        self.send_all(&run, line.number, out)?;
                    }
                }
                // Short pairs may be a list with holes, as in `1 3 None 2 4`, so they count as loose.
                Item::Run(run) if matches!(run.form, Form::Columns | Form::Chess) => {
                    has_ruler |= run.is_ruler() && run.len() >= self.n
                }
                Item::Run(Run { span, .. }) | Item::Loose(span) => match after_list {
                    Some(end) => {
                        if is_unexplained(&text[end..span.start], &text[span.end..]) {
                            doubt.get_or_insert_with(|| Doubt::LeftOver(text[span.clone()].into()));
                        }
                        after_list = Some(span.end);
                    }
                    None if before_list.len() < 100 => before_list.push(span),
                    None => {}
                },
            }
            Ok(())
        };
        let mut digits = Vec::new();
        runs::scan(text, &mut scratch, |item| {
            let span = match &item {
                Item::Run(run) if is_packed && !run.is_in_range(0) => run.span.clone(),
                Item::Loose(span) if is_packed => span.clone(),
                _ => return each(item),
            };
            let mut numbers = std::iter::successors(runs::number(text, span.start), |last| {
                runs::number(&text[..span.end], last.end)
            });
            numbers.try_for_each(|number| {
                each(
                    runs::digits(text, number, &mut digits)
                        .map_or(Item::Loose(number.start..number.end), Item::Run),
                )
            })
        })?;
        self.scratch = scratch;
        // A total may follow the last list, as in `{"solutions": [...], "count": 2}`.
        if let Some(end) = last_end.filter(|&end| Some(end) != after_list) {
            out.sink.noise(line.number, &text[end..]);
        }
        let expected = self.style.map_or(usize::MAX, |style| style.label.numbers());
        let mut spare = before_list
            .iter()
            .skip(expected)
            .filter(|_| after_list.is_some());
        if let Some(span) =
            spare.find(|span| is_unexplained(&text[..span.start], &text[span.end..]))
        {
            doubt = Some(Doubt::LeftOver(text[span.clone()].into()));
        }
        if let Some(style) = self.style.filter(|style| style.wording.is_none()) {
            if style.is_bracketed && has_empty_brackets(text) {
                doubt = Some(Doubt::EmptyList);
            } else if after_list.is_none() && !has_ruler {
                doubt = self.resemblance(style, line, out);
            }
        }
        let is_used = after_list.is_some() || doubt.is_some();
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
            let is_in_range = run
                .values
                .iter()
                .all(|&digit| digit as usize <= self.n.max(run.len()));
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
        let style = self
            .style
            .filter(|style| style.form == run.form && runs::alike(&style.gap, run.gap));
        let values = &run.values[usize::from(style.is_some_and(|style| style.is_numbered))..];
        let each = if style.is_some_and(|style| style.is_flat) {
            self.n * run.form.arity()
        } else {
            values.len()
        };
        values
            .chunks(each)
            .try_for_each(|values| self.send(run.form, values, line, out))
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
        (
            placement.line,
            placement.form,
            placement.n,
            placement.misshape,
        ) = (line, form, n, None);
        placement.blocked.clear();
        placement.queens.clear();
        placement
            .queens
            .extend(
                (0..)
                    .zip(values.chunks(form.arity()))
                    .map(|(row, item)| match *item {
                        [rank, file] if form == Form::Chess => Spot {
                            row: (n as i32).saturating_sub(rank),
                            column: file,
                        },
                        [row, column] => Spot {
                            row: row - base,
                            column: column - base,
                        },
                        _ => Spot {
                            row,
                            column: item[0] - base,
                        },
                    }),
            );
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

    /// Whether a line without a run could be what is left of a list.
    fn resemblance(&mut self, style: &ListStyle, line: Line, out: &Outlet) -> Option<Doubt> {
        let rest = style.label.strip(line.text)?;
        let numbers: Vec<_> = runs::numbers(rest).take(4 * self.n).collect();
        let is_name =
            |word: &&str| !word.is_empty() && (style.form != Form::Chess || word.len() > 2);
        let words: Vec<_> = rest
            .split(|c: char| !c.is_alphabetic())
            .filter(is_name)
            .take(4 * self.n)
            .collect();
        let is_bare = |number: &Number| {
            rest.trim().trim_end_matches([',', ';']).len() == number.end - number.start
        };
        if let [number] = numbers[..]
            && is_bare(&number)
            && style.label.numbers() == 0
            && (style.form != Form::Digits
                || number.end - number.start < self.n
                || rest.trim().starts_with("0."))
        {
            if style.label.is_empty() && !style.is_bracketed {
                self.note_lone(line.number, number.value);
            }
            if style.label.is_empty()
                || [self.n as u64, out.placements].contains(&(number.value as u64))
            {
                return None;
            }
        }
        let is_entry = |number: &Number| match style.form {
            Form::Digits => number.end - number.start <= self.n + 2,
            _ => (-1..=self.n as i32).contains(&number.value),
        };
        let entries: usize = numbers
            .iter()
            .map(|number| {
                if style.form == Form::Digits {
                    number.end - number.start
                } else {
                    1
                }
            })
            .sum();
        // One word, such as None, stands for the entries that are missing.
        let has_holes =
            words.windows(2).all(|pair| pair[0] == pair[1]) && entries + words.len() >= self.n;
        let is_cut_off = words.is_empty()
            && (style.label.numbers() > 0
                || numbers.last().is_some_and(is_entry)
                    && (numbers.len() < 3 || numbers[1..].iter().all(is_entry)));
        (style.label.has_words() || is_cut_off || has_holes && numbers.iter().all(is_entry))
            .then_some(Doubt::Incomplete)
    }
}

/// Whether a number between `before` and `after` has no name and no unit, and is no ordinal.
fn is_unexplained(before: &str, after: &str) -> bool {
    let near = before.chars().rev().take(100);
    let is_named = near
        .take_while(|c| !matches!(c, '[' | '(' | '{'))
        .any(|c| c.is_alphabetic() || c == '#');
    !is_named
        && !after
            .trim_start()
            .starts_with(|c: char| c.is_alphabetic() || c == ':')
}

fn has_empty_brackets(line: &str) -> bool {
    memchr::memchr3_iter(b'[', b'(', b'{', line.as_bytes()).any(|at| {
        line[at + 1..].trim_start().starts_with([']', ')', '}'])
            && !line[..at].ends_with(char::is_alphabetic)
    })
}
