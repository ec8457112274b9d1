//! Tells a line that may be a damaged list from one that is only noise.

use std::ops::Range;

use super::found::{Doubt, Form};
use super::label::Label;
use super::runs::{self, Number, Run};
use super::survey_lists::ListStyle;

/// What a line without a list is.
pub enum Resemblance {
    None,
    /// One number, which only later lines can explain.
    LoneNumber(i32),
    Incomplete,
}

/// `placements` is how many have come so far.
pub fn resemblance(line: &str, style: &ListStyle, placements: u64) -> Resemblance {
    let ListStyle { n, ref label, .. } = *style;
    if let Some(text) = label.strip(line) {
        let rest = Remains::of(text, style);
        if let [number] = rest.numbers[..]
            && label.numbers() == 0
            && text.trim().trim_end_matches([',', ';']).len() == number.end - number.start
            && (rest.entries() < n || text.trim().starts_with("0."))
        {
            // Under the placements' own label, it can only be n or the total.
            return match label.is_empty() {
                true if !style.is_bracketed => Resemblance::LoneNumber(number.value),
                false if ![n as u64, placements].contains(&(number.value as u64)) => {
                    Resemblance::Incomplete
                }
                _ => Resemblance::None,
            };
        }
        if label.has_words()
            || rest.words.is_empty() && (label.numbers() > 0 || rest.is_cut_off())
            || rest.has_holes()
        {
            return Resemblance::Incomplete;
        }
    }
    // Under another label it takes more: holes, a bracket that is never closed, or no label at all.
    let (before, tail) =
        line.split_at(line.rfind(['[', '(', '{', ':', '=']).map_or(0, |at| at + 1));
    let is_unclosed =
        style.is_bracketed && before.ends_with(['[', '(', '{']) && !tail.contains([']', ')', '}']);
    let tail = Remains::of(tail, style);
    let is_bare = before.is_empty() && tail.numbers.len() > 1;
    match (is_unclosed || is_bare) && tail.is_cut_off()
        || tail.has_holes() && tail.numbers.len() > 1
    {
        true => Resemblance::Incomplete,
        false => Resemblance::None,
    }
}

/// The numbers and words of a text in which a list was expected.
struct Remains<'a> {
    style: &'a ListStyle,
    numbers: Vec<Number>,
    words: Vec<&'a str>,
    has_spaces: bool,
}

impl<'a> Remains<'a> {
    fn of(text: &'a str, style: &'a ListStyle) -> Self {
        let is_word = |word: &&str| word.len() > if style.form == Form::Chess { 2 } else { 0 };
        let words = text.split(|c: char| !c.is_alphabetic()).filter(is_word);
        let most = 4 * style.n;
        Self {
            style,
            numbers: runs::numbers(text).take(most).collect(),
            words: words.take(most).collect(),
            has_spaces: text.trim().contains(' '),
        }
    }

    fn entries(&self) -> usize {
        match self.style.form {
            Form::Digits => self.numbers.iter().map(|number| number.end - number.start).sum(),
            form => self.numbers.len() / form.arity(),
        }
    }

    fn are_in_range(&self, numbers: &[Number]) -> bool {
        numbers.iter().all(|number| match self.style.form {
            Form::Digits => number.end - number.start <= self.style.n + 2,
            _ => (-1..=self.style.n as i32).contains(&number.value),
        })
    }

    /// The first of several numbers may be an ordinal.
    fn is_cut_off(&self) -> bool {
        let entries = &self.numbers[usize::from(self.numbers.len() > 1)..];
        self.words.is_empty() && !entries.is_empty() && self.are_in_range(entries)
    }

    /// A mark, or one word such as None, stands for each entry that is missing.
    fn has_holes(&self) -> bool {
        let is_one_word = self.words.windows(2).all(|pair| pair[0] == pair[1]);
        let is_too_spaced = self.style.form == Form::Digits && self.has_spaces;
        is_one_word
            && !is_too_spaced
            && self.are_in_range(&self.numbers)
            && self.entries() + self.words.len().max(1) >= self.style.n
    }
}

/// Why `run` cannot be taken as it stands, if it cannot.
pub fn flaw(line: &str, run: &Run, style: Option<&ListStyle>) -> Option<Doubt> {
    if run.values.contains(&runs::NO_COLUMN) {
        let items = &line[run.span.clone()];
        let odd = runs::numbers(items).find(|number| number.value == runs::NO_COLUMN)?;
        return Some(Doubt::NoColumn(items[odd.start..odd.end].into()));
    }
    // A short list may go on past a hole, at either end.
    let style = style.filter(|style| style.form == Form::Columns && run.len() < style.n)?;
    let (before, after) = (line[..run.span.start].trim_end(), line[run.span.end..].trim_start());
    let mark = run.gap.trim();
    let is_hole = |c: char| c.is_alphanumeric() || "?#_".contains(c);
    let has_hole_before = match mark {
        "" => before.ends_with(is_hole) && Label::of(before) != style.label,
        _ => before.ends_with(mark),
    };
    let has_hole_after =
        after.strip_prefix(mark).is_some_and(|rest| rest.trim_start().starts_with(is_hole));
    (has_hole_before || has_hole_after).then_some(Doubt::Incomplete)
}

/// The numbers of one line that are in no list.
#[derive(Default)]
pub struct Leftovers {
    before_lists: Vec<Range<usize>>,
    /// Where the last list ended, and the last list or number after it.
    list_end: Option<usize>,
    end: usize,
    unexplained: Option<Range<usize>>,
}

impl Leftovers {
    pub fn list(&mut self, span: &Range<usize>) {
        (self.list_end, self.end) = (Some(span.end), span.end);
    }

    pub fn number(&mut self, line: &str, span: Range<usize>) {
        let before = &line[std::mem::replace(&mut self.end, span.end)..span.start];
        if !self.has_list() && self.before_lists.len() < 100 {
            self.before_lists.push(span);
        } else if self.has_list() && is_unexplained(before, &line[span.end..]) {
            self.unexplained.get_or_insert(span);
        }
    }

    pub fn has_list(&self) -> bool {
        self.list_end.is_some()
    }

    /// The text after the last list, if it has a number: `{"solutions": [...], "count": 2}`.
    pub fn closing<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.list_end.filter(|&end| end < self.end).map(|end| &line[end..])
    }

    /// The first `labels` numbers are expected.
    pub fn doubt(self, line: &str, labels: usize) -> Option<Doubt> {
        self.list_end?;
        let mut spare = self.before_lists.into_iter().skip(labels);
        let span = spare.find(|span| is_unexplained(&line[..span.start], &line[span.end..]));
        span.or(self.unexplained).map(|span| Doubt::LeftOver(line[span].into()))
    }
}

/// Whether a number between `before` and `after` has no name and no unit, and is no ordinal.
pub fn is_unexplained(before: &str, after: &str) -> bool {
    let near = before.chars().rev().take(100);
    let is_named =
        near.take_while(|c| !matches!(c, '[' | '(' | '{')).any(|c| c.is_alphabetic() || c == '#');
    !is_named && !after.trim_start().starts_with(|c: char| c.is_alphabetic() || c == ':')
}

pub fn has_empty_brackets(line: &str) -> bool {
    memchr::memchr3_iter(b'[', b'(', b'{', line.as_bytes()).any(|at| {
        line[at + 1..].trim_start().starts_with([']', ')', '}'])
            && !line[..at].ends_with(char::is_alphabetic)
    })
}
