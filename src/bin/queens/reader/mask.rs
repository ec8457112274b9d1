//! Blanks out what would run into the items. The text keeps its length.

use std::borrow::Cow;
use std::ops::Range;

use super::lines::{body, lines};
use super::markers::HIDDEN;
use super::numbers::Lexer;
use super::shape::Separator;

#[derive(Clone, PartialEq)]
pub enum Mask {
    Nothing,
    /// The numbers that count lines or placements, with nothing to set them apart.
    Ordinals,
    /// Terms such as `gap(1,1)` that have another name than this.
    OtherTerms(String),
}

impl Mask {
    pub fn apply<'a>(&self, text: &'a str, n: Option<usize>) -> Cow<'a, str> {
        match self {
            Self::Nothing => text.into(),
            Self::Ordinals => filled(text, ordinals(text, n), HIDDEN).into(),
            Self::OtherTerms(kept) => filled(
                text,
                terms(text).filter(|(name, _)| name != kept).map(|(_, span)| span),
                b' ',
            )
            .into(),
        }
    }
}

/// `text` with each byte of the `spans`, which hold whole characters, replaced.
pub fn filled(text: &str, spans: impl IntoIterator<Item = Range<usize>>, byte: u8) -> String {
    let mut bytes = text.as_bytes().to_vec();
    spans.into_iter().for_each(|span| bytes[span].fill(byte));
    String::from_utf8(bytes).expect("whole characters were replaced")
}

/// Each `name(...)` around numbers, with any mark that ends it.
pub fn terms(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    text.match_indices('(').filter_map(|(at, _)| {
        let start =
            text[..at].trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_').len();
        let rest =
            text[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || ", ".contains(c));
        let rest = rest.strip_prefix(')')?.trim_start_matches([',', '.', ';']);
        (start < at).then(|| (&text[start..at], start..text.len() - rest.len()))
    })
}

/// A line's first number is an ordinal if it ends a line of words, or if it leads a line
/// and is one away from the number above or below.
fn ordinals(text: &str, n: Option<usize>) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut leaders = Vec::new();
    for (start, line) in lines(text) {
        let Some(at) = line.find(|c: char| c.is_ascii_digit()) else { continue };
        let rest = line[at..].trim_start_matches(|c: char| c.is_ascii_digit());
        let span = start + at..start + line.len() - rest.len();
        if !rest.trim().is_empty() {
            leaders.extend(text[span.clone()].parse::<u64>().map(|value| {
                (value, span, rest, Separator::of(body(&line[..at]).trim().as_bytes()))
            }));
        } else if line.contains(char::is_alphabetic) {
            spans.push(span);
        }
    }
    for pair in leaders
        .windows(2)
        .filter(|pair| pair[0].0.abs_diff(pair[1].0) == 1 && pair[0].3 == pair[1].3)
    {
        spans.extend(pair.iter().map(|(_, span, ..)| span.clone()));
    }
    // A single list shows its ordinal by a wider gap, or by being one too long for the given n.
    if let [(1, span, rest, _)] = &leaders[..]
        && let [first, second, others @ ..] = &Lexer::Numbers.items(rest)[..]
        && (first.start > second.start - first.end + 1
            || rest.starts_with('\t') && rest.matches('\t').count() == 1
            || n == Some(others.len() + 2))
    {
        spans.push(span.clone());
    }
    spans
}
