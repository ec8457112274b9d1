//! What the placements leave over. It must be unlike a placement, or it is a doubt.

use std::ops::Range;

use queens::{Problem, Search};
use rustc_hash::FxHashMap;

use super::found::{Doubt, Form, Placement};
use super::items::{Joint, Lexer, skeleton};
use super::layout::Syntax;
use super::lists::TAKEN;
use super::text::lines;

/// The skeletons of what stands before a placement on its line, and after it.
pub type Dress = (Vec<u8>, Vec<u8>);

pub fn dress(text: &str, placement: &Placement) -> Dress {
    const REACH: usize = 100;
    let Range { start, end } = placement.span;
    let is_edge = |byte: &u8| matches!(*byte, b'\n' | TAKEN);
    let lead = text.as_bytes()[start.saturating_sub(REACH)..start].rsplit(is_edge).next();
    let trail = text.as_bytes()[end..text.len().min(end + REACH)].split(is_edge).next();
    (skeleton(lead.unwrap_or_default()).collect(), skeleton(trail.unwrap_or_default()).collect())
}

/// Text that is not blank, between line ends and placements.
pub struct Leftover {
    pub span: Range<usize>,
    /// How many of the placements come before it.
    pub passed: usize,
    pub shape: Outline,
}

/// A leftover's skeleton, and whether a placement stands before it and after it on its line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outline {
    skeleton: Joint,
    pub follows: bool,
    pub precedes: bool,
}

/// How often each outline has been seen.
pub type Census = FxHashMap<Outline, usize>;

/// `taken` are in order.
pub fn leftovers(text: &str, taken: &[&Placement]) -> Vec<Leftover> {
    let mut leftovers = Vec::new();
    let mut from = 0;
    for passed in 0..=taken.len() {
        let next = taken.get(passed).map_or(text.len()..text.len(), |next| next.span.clone());
        let gap = &text[from..next.start.max(from)];
        if !gap.trim_ascii().is_empty() {
            for (start, line) in lines(gap).filter(|(_, line)| !line.trim_ascii().is_empty()) {
                let span = from + start..from + start + line.len();
                let shape = Outline {
                    skeleton: Joint::of(line.as_bytes()),
                    follows: start == 0 && passed > 0,
                    precedes: span.end == next.start && passed < taken.len(),
                };
                leftovers.push(Leftover { span, passed, shape });
            }
        }
        from = from.max(next.end);
    }
    leftovers
}

/// The leftovers whose like has not been seen too often, to look for a layout in. A mark stands
/// for whatever is left out. So debugging lines cannot crowd out the placements.
pub fn novelties(text: &str, leftovers: &[Leftover], seen: &mut Census) -> String {
    const ENOUGH: usize = 256;
    let mut sample = String::new();
    let mut from = 0;
    for Leftover { span, shape, .. } in leftovers {
        let count = seen.entry(*shape).or_default();
        *count += 1;
        if *count <= ENOUGH {
            match &text[from..span.start] {
                blank if blank.trim_ascii().is_empty() => sample += blank,
                _ => sample.extend(['\n', char::from(TAKEN), '\n']),
            }
            sample += &text[span.clone()];
            from = span.end;
        }
    }
    sample
}

/// What follows any prompt or label.
pub fn body(text: &str) -> &str {
    let first_letter = text.find(char::is_alphabetic).unwrap_or(text.len());
    let ends_label = |&(at, mark): &(usize, &str)| {
        at > first_letter && !(mark == "?" && text[..at].ends_with([' ', ',', '[']))
    };
    let label = text.rmatch_indices([':', '?', '=', '>']).find(ends_label);
    label.map_or(text, |(at, _)| &text[at + 1..])
}

/// Where a leftover stands, and what the placements around it are like.
pub struct Setting<'a> {
    pub syntax: &'a Syntax,
    pub usual: &'a Dress,
    /// The nearest placement.
    pub model: &'a Placement,
    /// How many placements of that size come before it, and how many are known in all.
    pub passed: u64,
    pub placements: u64,
    /// Whether it stands between two placements of one size.
    pub is_inside: bool,
    /// Whether it ends the file, with no line end.
    pub is_cut_off: bool,
    pub is_frequent: bool,
}

impl Setting<'_> {
    pub fn doubt(&self, text: &str, shape: Outline) -> Option<Doubt> {
        let (lead, trail) = self.usual;
        let Placement { n, form, .. } = *self.model;
        let is_alone = !shape.follows && !shape.precedes;
        if self.is_frequent && lead.is_empty() {
            return None;
        }
        let bones = Vec::from_iter(skeleton(text.as_bytes()));
        if lead.ends_with(b"[")
            && bones.windows(2).any(|pair| pair == b"[]")
            && (self.passed > 0 || bones.len() == 2)
        {
            return Some(Doubt::EmptyList);
        }
        let is_dressed = is_alone
            && form != Form::Board
            && lead.iter().any(|&byte| byte != b'0')
            && bones.strip_prefix(&lead[..]).is_some_and(|rest| match trail.is_empty() {
                true => !rest.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()),
                false => rest.ends_with(trail) || self.is_cut_off,
            });
        if self.is_frequent && !is_dressed {
            return None;
        }
        let is_first = self.passed == 0;
        let whole = text;
        let text = body(whole);
        let numbers =
            |lexer: Lexer| Vec::from_iter(lexer.items(text).iter().map(|item| item.value));
        let values = numbers(Lexer::Numbers);
        let is_ruler = values.len() >= 3
            && values.windows(2).all(|pair| pair[0] + 1 == pair[1])
            && !bones.contains(&b'[');
        if is_ruler {
            return None;
        } else if is_dressed && (!is_first || bones.contains(&b'0') || bones.ends_with(b"]")) {
            return Some(Doubt::Incomplete);
        } else if !values.is_empty()
            && values.iter().all(|&value| self.explains(value, shape, values.len()))
        {
            return None;
        } else if let Syntax::Boards(boards) = self.syntax
            && boards.is_fragment(
                if is_first { text } else { whole },
                self.is_cut_off && values.is_empty(),
            )
            && (values.len() != 1 || self.is_inside || self.is_cut_off || is_first)
        {
            return Some(Doubt::Incomplete);
        }
        let is_labelled = text.len() < whole.len();
        let values = if form == Form::Digits && (is_first || !is_labelled) {
            numbers(Lexer::Digits)
        } else {
            values
        };
        let words =
            text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).count();
        let near = values.iter().filter(|value| (-1..=n as i32).contains(value)).count();
        match values.len() {
            all if 2 * near <= all + words || form == Form::Digits && words > 0 => None,
            2 if !is_first && text.trim_start().starts_with(char::is_alphabetic) => None,
            1 if is_labelled
                && !(is_first
                    && is_alone
                    && lead.is_empty()
                    && form != Form::Board
                    && whole.contains('?')) =>
            {
                None
            }
            _ if !is_alone => Some(Doubt::LeftOver(text.trim().into())),
            1 => (form != Form::Board && lead.iter().all(|&byte| byte == b'0'))
                .then_some(Doubt::LoneNumber),
            _ => Some(Doubt::Incomplete),
        }
    }

    /// Whether `value`, one of so many, is the size, an ordinal or a total.
    fn explains(&self, value: i32, shape: Outline, among: usize) -> bool {
        let n = self.model.n;
        let value = u64::try_from(value).unwrap_or(u64::MAX);
        // Only on a small board can the number of solutions pass for columns.
        let solutions =
            || Search::new(&Problem::new(n).ok().filter(|_| n <= 9)?).count(&mut ()).ok();
        let is_ordinal = (self.passed..=self.passed + 1).contains(&value);
        let is_total = value == if self.passed == 0 { self.placements } else { self.passed };
        match shape {
            Outline { precedes: true, .. } => {
                among == 1 && is_ordinal || self.passed == 0 && (is_total || value == n as u64)
            }
            _ if self.is_inside => false,
            _ if among > 1 => value == n as u64,
            _ => {
                is_total && !(shape.follows && value == 1)
                    || !shape.follows
                        && (value == n as u64 && !self.is_cut_off
                            || solutions() == Some(value.into())
                            || self.placements == 1 && is_ordinal && self.passed == 0)
            }
        }
    }
}
