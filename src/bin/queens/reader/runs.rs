//! Finds the runs of a line: numbers, pairs or chess squares with a repeated gap.
//!
//! ```text
//!   Solution 7: [1, 3, 0, 2] in 5 ms        (0,1) (1,3) (2,0)        a2 b4 c1
//!            ^   ^^^^^^^^^^     ^            ^^^^^^^^^^^^^^^         ^^^^^^^^
//!        loose   one gap    loose            two gaps in turn        one gap, and a letter
//! ```

use std::ops::Range;

use anyhow::{Result, ensure};

use super::found::Form;

/// The value of a fraction, and of a number that is past any board.
pub const NO_COLUMN: i32 = i32::MAX;

/// No list that fits on a line can be a solution with more.
const MAX_RUN: usize = 20_000_000;

#[derive(Clone, Copy)]
pub struct Number {
    pub value: i32,
    pub start: usize,
    pub end: usize,
}

/// The first number at or after `from`. `3.0` and `3e+00` are 3. A minus after a digit or a
/// letter is a separator, and so are the points of `1.3.0.2`.
#[inline(always)]
pub fn number(line: &str, from: usize) -> Option<Number> {
    let bytes = line.as_bytes();
    let mut start = from + bytes[from..].iter().position(u8::is_ascii_digit)?;
    let mut end = start;
    let mut value = 0_i64;
    while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
        value = (10 * value + i64::from(digit - b'0')).min(NO_COLUMN.into());
        end += 1;
    }
    let mut value = value as i32;
    if matches!(bytes.get(end), Some(b'.' | b'e' | b'E')) {
        (value, end) = float(line, start, end).unwrap_or((value, end));
    }
    if let [before @ .., b'-'] = &bytes[..start]
        && !before.last().is_some_and(u8::is_ascii_alphanumeric)
    {
        start -= 1;
        value = if value == NO_COLUMN { value } else { -value };
    }
    Some(Number { value, start, end })
}

fn float(line: &str, start: usize, mut end: usize) -> Option<(i32, usize)> {
    let bytes = line.as_bytes();
    let digits_end =
        |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
        end = digits_end(end + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[end..] {
        end = digits_end(end + 2);
    }
    let is_chained = matches!(bytes[end..], [b'.', b'0'..=b'9', ..])
        || matches!(bytes[..start], [.., b'0'..=b'9', b'.']);
    let value: f64 = line[start..end].parse().ok().filter(|_| !is_chained)?;
    Some((if value.fract() == 0.0 { value as i32 } else { NO_COLUMN }, end))
}

pub fn numbers(line: &str) -> impl Iterator<Item = Number> {
    std::iter::successors(number(line, 0), |last| number(line, last.end))
}

/// The letter before a chess rank, as a column, and where the square's name starts.
pub fn chess_file(line: &str, rank: Number) -> Option<(i32, usize)> {
    let before = &line.as_bytes()[..rank.start];
    let letters =
        before.iter().rev().take(3).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    match before[before.len() - letters..] {
        [file] | [b'Q', file] if file.is_ascii_alphabetic() => {
            Some(((file.to_ascii_lowercase() - b'a').into(), rank.start - letters))
        }
        _ => None,
    }
}

/// Gaps are alike whatever their spaces, since columns are often aligned.
#[inline]
pub fn alike(first: &str, second: &str) -> bool {
    let marks = |gap| str::bytes(gap).filter(|byte| !byte.is_ascii_whitespace());
    match (first.as_bytes(), second.as_bytes()) {
        ([a], [b]) if a == b => true,
        _ => marks(first).eq(marks(second)),
    }
}

#[derive(Clone)]
pub struct Run<'a> {
    pub form: Form,
    /// A column for each queen; or a row and a column; or a rank and a file.
    pub values: &'a [i32],
    /// The gap between two items.
    pub gap: &'a str,
    pub span: Range<usize>,
}

impl Form {
    /// How many values a queen takes.
    pub fn arity(self) -> usize {
        if matches!(self, Self::Pairs | Self::Chess) { 2 } else { 1 }
    }
}

impl Run<'_> {
    pub fn len(&self) -> usize {
        self.values.len() / self.form.arity()
    }

    /// Whether most values could be rows and columns of a board of size `n`, or of its own.
    pub fn is_in_range(&self, n: usize) -> bool {
        let range = -1..=n.max(self.len()) as i32;
        2 * self.values.iter().filter(|value| range.contains(value)).count() > self.values.len()
    }

    /// Whether the items count up, as the labels of columns do.
    pub fn counts_up(&self) -> bool {
        let firsts = self.values.iter().step_by(self.form.arity());
        (0..=1).contains(&self.values[0])
            && firsts.zip(self.values[0]..).all(|(&value, count)| value == count)
    }

    pub fn is_ruler(&self) -> bool {
        self.form != Form::Pairs
            && self.counts_up()
            && (self.form != Form::Chess || self.values[1] == self.values[self.values.len() - 1])
    }
}

pub enum Item<'a> {
    Run(Run<'a>),
    Loose(Range<usize>),
}

/// Hands `each` every number of `line`, in a run or loose. `values` is scratch space.
pub fn scan(
    line: &str,
    values: &mut Vec<i32>,
    each: &mut dyn FnMut(Item) -> Result<()>,
) -> Result<()> {
    let mut from = 0;
    while let Some(first) = number(line, from) {
        let found = number(line, first.end).and_then(|second| {
            let mut lexer = Lexer { line, first, second, values };
            lexer.chess().or_else(|| lexer.columns()).or_else(|| lexer.pairs())
        });
        ensure!(values.len() <= MAX_RUN, "a list is longer than the limit of {MAX_RUN} numbers");
        from = found.as_ref().map_or(first.end, |(.., span)| span.end);
        each(found.map_or(Item::Loose(first.start..first.end), |(form, gap, span)| {
            Item::Run(Run { form, values, gap, span })
        }))?;
    }
    Ok(())
}

/// The same for a file of packed digits: each number that is in no list of columns is a run of its own.
pub fn scan_digits(
    line: &str,
    values: &mut Vec<i32>,
    each: &mut dyn FnMut(Item) -> Result<()>,
) -> Result<()> {
    let mut scratch = Vec::new();
    scan(line, values, &mut |item| {
        let span = match &item {
            Item::Run(run) if run.is_in_range(0) => return each(item),
            Item::Run(Run { span, .. }) | Item::Loose(span) => span.clone(),
        };
        let mut from = span.start;
        while let Some(next) = number(&line[..span.end], from) {
            from = next.end;
            each(
                digits(line, next, &mut scratch)
                    .map_or(Item::Loose(next.start..next.end), Item::Run),
            )?;
        }
        Ok(())
    })
}

type Found<'a> = Option<(Form, &'a str, Range<usize>)>;

/// Tries each form on the numbers from `first` on.
struct Lexer<'a, 'b> {
    line: &'a str,
    first: Number,
    second: Number,
    values: &'b mut Vec<i32>,
}

impl<'a> Lexer<'a, '_> {
    #[inline]
    fn columns(&mut self) -> Found<'a> {
        let Self { line, first, second, .. } = *self;
        let gap = &line[first.end..second.start];
        self.values.clear();
        self.values.extend([first.value, second.value]);
        let mut end = second.end;
        while let Some(next) = number(line, end)
            && alike(gap, &line[end..next.start])
            && self.values.len() <= MAX_RUN
        {
            self.values.push(next.value);
            end = next.end;
        }
        (self.values.len() >= 3).then_some((Form::Columns, gap, first.start..end))
    }

    fn chess(&mut self) -> Found<'a> {
        let Self { line, first, second, .. } = *self;
        let (file, start) = chess_file(line, first)?;
        let gap = &line[first.end..chess_file(line, second)?.1];
        self.values.clear();
        self.values.extend([first.value, file]);
        let mut end = first.end;
        while let Some(next) = number(line, end)
            && let Some((file, start)) = chess_file(line, next)
            && alike(gap, &line[end..start])
            && self.values.len() <= MAX_RUN
        {
            self.values.extend([next.value, file]);
            end = next.end;
        }
        // In `q1 q3 q0 q2` the letter is part of the gap.
        let is_gap = file >= 8 && self.values.chunks(2).all(|square| square[1] == file);
        (!is_gap).then_some((Form::Chess, gap, start..end))
    }

    fn pairs(&mut self) -> Found<'a> {
        let Self { line, first, second, .. } = *self;
        let inner = &line[first.end..second.start];
        let outer = &line[second.end..number(line, second.end)?.start];
        // This is the end of a label and the start of a pair, as in `1) (0,1) (1,3)`.
        if inner.contains(['(', '[']) && !outer.contains(['(', '[']) {
            return None;
        }
        let marks = |gap| str::chars(gap).filter(|c| !c.is_whitespace() && !c.is_alphabetic());
        let name = |number: Number| {
            line[..number.start]
                .strip_suffix('(')
                .map_or("", |text| &text[text.trim_end_matches(char::is_alphabetic).len()..])
        };
        let mut names = Vec::new();
        self.values.clear();
        let mut pair = Some((first, second));
        let mut end = second.end;
        while let Some((row, column)) = pair.filter(|_| self.values.len() <= MAX_RUN) {
            self.values.extend([row.value, column.value]);
            names.extend(Some(name(row)).filter(|name| !name.is_empty()));
            end = column.end;
            let row = number(line, end).filter(|row| marks(outer).eq(marks(&line[end..row.start])));
            pair = row.and_then(|row| Some((row, number(line, row.end)?)));
            pair = pair.filter(|(row, column)| alike(inner, &line[row.end..column.start]));
        }
        // A logic program may print a fact for every square. The rarer name is the queen's.
        let count = |name| names.iter().filter(|&other| other == name).count();
        if 2 * names.len() == self.values.len()
            && let Some(other) = names.iter().find(|&name| *name != names[0])
            && names.len().isqrt().pow(2) == names.len()
            && count(other) + count(&names[0]) == names.len()
        {
            let queen = std::cmp::min_by_key(other, &names[0], |name| count(name));
            let mut is_queen = names.iter().flat_map(|name| [name == queen; 2]);
            self.values.retain(|_| is_queen.next() == Some(true));
        }
        (end > second.end).then_some((Form::Pairs, outer, first.start..end))
    }
}

/// The digits of `number`, as a run.
pub fn digits<'a>(line: &str, number: Number, values: &'a mut Vec<i32>) -> Option<Run<'a>> {
    let text = &line.as_bytes()[number.start..number.end];
    values.clear();
    values.extend(text.iter().take(64).map(|&digit| i32::from(digit) - i32::from(b'0')));
    let run = Run { form: Form::Digits, values, gap: "", span: number.start..number.end };
    text.iter().all(u8::is_ascii_digit).then_some(run)
}
