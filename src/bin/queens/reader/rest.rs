//! What the placements leave over. It must be unlike a placement, or it is a doubt.

use std::ops::Range;

use queens::{Problem, Search};
use rustc_hash::FxHashMap;

use super::found::{Doubt, Form, Placement};
use super::items::{Joint, Lexer, skeleton};
use super::layout::{Syntax, is_near};
use super::lists::TAKEN;
use super::text::{body, lines};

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
    /// Whether it leads into a list that is too short, and no solution of its own size.
    pub leads_short_list: bool,
    /// Whether it ends the file, with no line end.
    pub is_cut_off: bool,
    pub is_frequent: bool,
}

impl Setting<'_> {
    pub fn doubt(&self, whole: &str, shape: Outline) -> Option<Doubt> {
        let (lead, _) = self.usual;
        let Placement { n, form, .. } = *self.model;
        if self.is_frequent && lead.is_empty() {
            return None;
        }
        let is_alone = !shape.follows && !shape.precedes;
        let bones = Vec::from_iter(skeleton(whole.as_bytes()));
        if lead.ends_with(b"[")
            && bones.windows(2).any(|pair| pair == b"[]")
            && (self.passed > 0 || bones.len() == 2)
        {
            return Some(Doubt::EmptyList);
        }
        if self.leads_short_list && !lead.ends_with(&bones) && !body(whole).trim().is_empty() {
            return Some(Doubt::Incomplete);
        }
        let is_dressed = is_alone && form != Form::Board && self.is_dressed(&bones);
        if self.is_frequent && !is_dressed {
            return None;
        }
        let text = body(whole);
        let is_labelled = text.len() < whole.len();
        let values = Vec::from_iter(Lexer::Numbers.items(text).iter().map(|item| item.value));
        let is_ruler =
            values.len() >= 3 && values.is_sorted_by(|a, b| a + 1 == *b) && !text.contains('[');
        let is_explained = !values.is_empty()
            && !text.trim_end().ends_with(',')
            && values.iter().all(|&value| self.explains(value, shape, values.len()));
        let near = values
            .iter()
            .filter(|value| (-1..=n as i32 + i32::from(shape.follows)).contains(value))
            .count();
        let words =
            text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).count();
        match () {
            () if is_ruler && words <= 1 => None,
            () if is_dressed
                || (!is_explained
                    || is_labelled && !matches!(form, Form::Board | Form::Digits))
                    && self.is_fragment(whole, text) =>
            {
                Some(Doubt::Incomplete)
            }
            () if is_explained || 2 * near <= values.len() + words => None,
            () if !is_alone => {
                (!is_labelled || near > 1).then(|| Doubt::LeftOver(text.trim().into()))
            }
            () if near > 1 => (near > 2 || !text.trim_start().starts_with(char::is_alphabetic))
                .then_some(Doubt::Incomplete),
            () => {
                let could_be_a_list = form != Form::Board && lead.iter().all(|&byte| byte == b'0');
                (could_be_a_list
                    && !is_labelled
                    && text.trim().trim_end_matches(',').parse::<i32>().is_ok())
                .then_some(Doubt::LoneNumber)
            }
        }
    }

    /// Whether a line with this skeleton starts and ends as the placements' lines do.
    fn is_dressed(&self, bones: &[u8]) -> bool {
        let (lead, trail) = self.usual;
        let Some(rest) =
            bones.strip_prefix(&lead[..]).filter(|_| lead.iter().any(|&byte| byte != b'0'))
        else {
            return false;
        };
        let has_words = rest.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        // A table's header is dressed as its rows are, but has no numbers, unless in names such as `row0`.
        let is_number =
            |pair: &[u8]| pair[1] == b'0' && (pair[0] == b'a' || !pair[0].is_ascii_alphabetic());
        let is_header =
            self.passed == 0 && !bones.windows(2).any(is_number) && !bones.ends_with(b"]");
        !is_header
            && if trail.is_empty() { !has_words } else { rest.ends_with(trail) || self.is_cut_off }
    }

    /// Whether the layout finds much of a placement in a line, or in its `body`.
    fn is_fragment(&self, line: &str, body: &str) -> bool {
        let Placement { n, form, .. } = *self.model;
        match self.syntax {
            Syntax::Boards(boards) => {
                let is_number =
                    body.trim().parse::<u32>().is_ok() && self.passed > 0 && !self.is_inside;
                boards.is_fragment(if self.passed == 0 { body } else { line }, self.is_cut_off)
                    && (!is_number || self.is_cut_off && line == body)
            }
            Syntax::Lists(_) if form == Form::Digits => {
                let near = body
                    .chars()
                    .filter(|c| c.to_digit(10).is_some_and(|digit| digit as usize <= n))
                    .count();
                let has_lead =
                    skeleton(line.as_bytes()).zip(&self.usual.0).filter(|(a, b)| a == *b).count()
                        == self.usual.0.len();
                let is_bare = line == body && body.trim().len() == near;
                !body.trim().contains(' ')
                    && (is_bare
                        || near + 1 >= n
                            && (self.passed == 0
                                || line == body
                                || has_lead && !self.usual.0.is_empty()))
            }
            Syntax::Lists(lists) => {
                let runs = lists.find(line, None);
                let linked = runs.iter().filter(|run| {
                    (run.n > 1 || form != Form::Columns)
                        && is_near(run, n)
                        && !run.queens.iter().all(|queen| queen.column == n as i32)
                });
                2 * linked.map(|run| run.n).sum::<usize>() >= n.max(4) - n % 2
            }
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
