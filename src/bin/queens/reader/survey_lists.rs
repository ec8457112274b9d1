//! Picks the most frequent shape of list in a sample, whether or not the lists are valid.

use std::collections::BTreeMap;

use anyhow::Result;

use super::found::{Form, Overrides};
use super::label::Label;
use super::runs::{self, Item, Run};
use super::stack::{Entry, Stack, Wording};
use super::text::Line;
use crate::text::Base;

/// The survey looks no further than this many runs.
const ENOUGH: usize = 50_000;

#[derive(Clone, Default)]
pub struct ListStyle {
    pub form: Form,
    pub n: usize,
    pub base: Base,
    pub base_is_assumed: bool,
    pub label: Label,
    pub gap: String,
    pub is_bracketed: bool,
    /// Whether each list starts with its own ordinal.
    pub is_numbered: bool,
    /// Whether nothing parts one list from the next.
    pub is_flat: bool,
    /// Set if the lists are printed downwards.
    pub wording: Option<Wording>,
    /// How many there are in the sample.
    pub count: usize,
}

/// What the survey keeps of a run.
pub struct Sighting {
    form: Form,
    len: usize,
    first: i32,
    /// The least and the greatest of the other values.
    rest: (i32, i32),
    is_ruler: bool,
    label: Label,
    gap: String,
    is_bracketed: bool,
    wording: Option<Wording>,
}

impl Sighting {
    fn of(run: &Run, before: &str) -> Self {
        let rest = || run.values[1..].iter().copied();
        Self {
            form: run.form,
            len: run.len(),
            first: run.values[0],
            rest: (rest().min().unwrap_or(0), rest().max().unwrap_or(0)),
            is_ruler: run.is_ruler(),
            label: if follows_sibling(before) { Label::default() } else { Label::of(before) },
            gap: run.gap.into(),
            is_bracketed: before.trim_end().ends_with(['[', '(', '{']),
            wording: None,
        }
    }

    fn range(&self) -> (i32, i32) {
        (self.rest.0.min(self.first), self.rest.1.max(self.first))
    }
}

/// Whether the text `before` a list is no label, but a list that is too damaged to be a run.
fn follows_sibling(before: &str) -> bool {
    let Some(group) = before.trim_end().strip_suffix(['[', '(', '{']).map(str::trim_end) else {
        return false;
    };
    let is_closed = group.trim_end_matches(',').ends_with([']', ')', '}']);
    is_closed
        && (group.ends_with(',') || runs::numbers(group).nth(1).is_some() && !group.contains(':'))
}

fn span((least, greatest): (i32, i32)) -> usize {
    greatest.abs_diff(least) as usize + 1
}

pub fn most_frequent<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    // Of equals, the least wins.
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

/// The lists that are printed across a line.
pub fn across<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    n: Option<usize>,
    is_last_try: bool,
) -> Result<Vec<Sighting>> {
    let mut sightings = Vec::new();
    let mut packed = Vec::new();
    let mut numbers = 0;
    let mut values = Vec::new();
    for Line { text, .. } in lines {
        let mut from = 0;
        runs::scan(text, &mut values, &mut |item| {
            if let Item::Run(run) = item
                && run.is_in_range(0)
                && sightings.len() < ENOUGH
            {
                sightings.push(Sighting::of(&run, &text[from..run.span.start]));
                from = run.span.end;
            }
            Ok(())
        })?;
        from = 0;
        for number in runs::numbers(text).take(ENOUGH) {
            numbers += 1;
            if let Some(run) = runs::digits(text, number, &mut values)
                && let len @ 2..=10 = run.len()
                && (len >= 4 || n == Some(len) && text.trim().len() == len)
                && run.values.iter().all(|&digit| digit <= len as i32)
                && packed.len() < ENOUGH
            {
                let different =
                    run.values.iter().fold(0_u16, |set, digit| set | 1 << digit).count_ones()
                        as usize;
                let speaks_for_itself = different + usize::from(len >= 6) >= len
                    || n == Some(len) && text.trim().len() == len;
                packed.push((Sighting::of(&run, &text[from..number.start]), speaks_for_itself));
                from = number.end;
            }
        }
    }
    // A total such as 14200 is no list of digits, but several under one label are.
    let label =
        most_frequent(packed.iter().map(|(sighting, _)| (sighting.len, sighting.label.clone())));
    let is_usual = |sighting: &Sighting| {
        label.as_ref().is_some_and(|(len, label)| *len == sighting.len && *label == sighting.label)
    };
    let usual = packed.iter().filter(|(sighting, _)| is_usual(sighting)).count();
    packed.retain(|(sighting, speaks_for_itself)| {
        *speaks_for_itself || usual > 1 && is_usual(sighting)
    });
    let found = packed.len();
    // Among many other numbers, some have only small digits by chance.
    packed.retain(|_| is_last_try || 3 * found >= numbers || found == ENOUGH);
    sightings.extend(packed.into_iter().map(|(sighting, _)| sighting));
    Ok(sightings)
}

/// The lists that are printed downwards.
pub fn downwards<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Sighting>> {
    let mut sightings = Vec::new();
    let mut note = |stack: &Stack| {
        let run = stack.run();
        if run.len() >= 4 && run.is_in_range(0) && run.values.iter().any(|&value| value <= 1) {
            let sighting =
                Sighting { wording: Some(stack.wording.clone()), ..Sighting::of(&run, "") };
            sightings.extend((span(sighting.range()) >= 3).then_some(sighting));
        }
        anyhow::Ok(())
    };
    let mut stack = Stack::default();
    for line in lines {
        stack.push(line, Entry::of(line.text), &mut note)?;
    }
    stack.end(note)?;
    Ok(sightings)
}

/// Beside boards, a run that counts up is more likely to label their columns.
pub fn without_rulers(mut sightings: Vec<Sighting>) -> (Vec<Sighting>, usize) {
    let all = sightings.len();
    sightings.retain(|sighting| !sighting.is_ruler);
    let rulers = all - sightings.len();
    (sightings, rulers)
}

/// The most frequent shape that has at least `shortest` queens.
pub fn choose(sightings: &[Sighting], overrides: &Overrides, shortest: usize) -> Option<ListStyle> {
    let mut votes = BTreeMap::new();
    for sighting in sightings.iter().filter(|sighting| sighting.len >= shortest) {
        // The small differences only settle ties.
        let vote = match sighting.form {
            Form::Digits => 50,
            _ if sighting.is_ruler => 90,
            _ => 100 + usize::from(span(sighting.range()) == sighting.len),
        };
        *votes.entry((sighting.form, sighting.len, &sighting.wording)).or_insert(0) += vote;
    }
    let (shape, _) = votes.into_iter().max_by_key(|&((form, len, _), votes)| {
        (overrides.n == Some(len) && form != Form::Digits, votes)
    })?;
    let (form, len, wording) = shape;
    let lists: Vec<_> =
        sightings.iter().filter(|list| (list.form, list.len, &list.wording) == shape).collect();
    let count = |test: &dyn Fn(&Sighting) -> bool| lists.iter().filter(|list| test(list)).count();
    let label = most_frequent(lists.iter().map(|list| (list.is_ruler, &list.label)))?.1.clone();

    // An ordinal counts up from list to list, and the rest spans one value fewer.
    let numbered =
        |start| lists.iter().zip(start..).filter(|&(list, ordinal)| list.first == ordinal).count();
    let steps =
        lists.windows(2).filter(|pair| pair[0].first.checked_add(1) == Some(pair[1].first)).count();
    let counts_up = numbered(0).max(numbered(1)) > 0 && 2 * steps + 1 >= lists.len();
    let fits = count(&|list| span(list.rest) == len - 1 && span(list.range()) != len);
    let has_heading = sightings.iter().any(|other| other.is_ruler && other.len == len - 1);
    let is_evident =
        lists.len() > 1 || has_heading || overrides.n == Some(len - 1) || label.awaits_number();
    let is_numbered = form == Form::Columns
        && wording.is_none()
        && len > 4
        && overrides.n != Some(len)
        && counts_up
        && is_evident
        && fits >= count(&|list| span(list.rest) == len).max(1);
    let range = |list: &Sighting| if is_numbered { list.rest } else { list.range() };

    // Lists that are run together span far fewer values than they have entries.
    let spanned = most_frequent(lists.iter().map(|list| span(range(list))))?;
    let short = overrides.n.filter(|&n| n + 1 >= spanned).unwrap_or(spanned);
    let all_fit = 10 * count(&|list| span(range(list)) <= short + 1) >= 9 * lists.len();
    let is_flat = form != Form::Digits
        && short >= 4
        && 2 * short <= len
        && (len % short == 0 || wording.is_some())
        && all_fit;
    let n = if is_flat { short } else { len - usize::from(is_numbered) };

    let zeros = count(&|list| range(list).0 <= 0);
    let tops = count(&|list| range(list).1 == n as i32);
    Some(ListStyle {
        form,
        n,
        base: overrides.base.unwrap_or((tops > zeros).into()),
        base_is_assumed: overrides.base.is_none() && tops == zeros,
        label,
        gap: most_frequent(lists.iter().map(|list| (list.is_ruler, &list.gap)))?.1.clone(),
        is_bracketed: 2 * count(&|list| list.is_bracketed) > lists.len(),
        is_numbered,
        is_flat,
        wording: wording.clone(),
        count: lists.len(),
    })
}
