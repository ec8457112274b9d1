//! Hides numbers that would be taken for part of a placement. The text keeps its length.

use std::borrow::Cow;
use std::ops::Range;

use super::commonest::commonest;
use super::lines::{after_label, lines};
use super::markers::{HIDDEN, overwrite};
use super::numbers::Lexer;
use super::shape::Shape;

#[derive(Clone, PartialEq)]
pub enum Mask {
    Nothing,
    /// Hides the numbers that count lines or placements, such as the first of `7 1 3 0 2`.
    Ordinals,
    /// Hides each term that has another name than this. With `queen`, it hides `gap(1,1)`.
    OtherTerms(String),
    /// Hides all but the answer on each line that `queens puzzle -f jsonl` wrote.
    AllButAnswers,
}

impl Mask {
    /// `n` is the size that the user gave.
    pub fn apply<'a>(&self, text: &'a str, n: Option<usize>) -> Cow<'a, str> {
        match self {
            Self::Nothing => text.into(),
            Self::Ordinals => overwrite(text, ordinals(text, n), HIDDEN).into(),
            Self::OtherTerms(kept) => {
                let others = terms(text).filter(|term| term.name != kept);
                overwrite(text, others.map(|term| term.span), b' ').into()
            }
            Self::AllButAnswers => overwrite(text, around_answers(text), b' ').into(),
        }
    }
}

/// How many of the commonest names, such as `queen` in `queen(1,3)`, are tried as the queens' name.
const NAMES_TRIED: usize = 3;

/// Returns the mask that hides nothing, and then each mask that changes `sample`. Puzzles get only
/// their own mask, because their clues and their grid may look more like queens than the answer does.
pub fn masks_to_try(sample: &str, n: Option<usize>) -> Vec<Mask> {
    if sample.lines().any(|line| answer_of_puzzle(line).is_some()) {
        return vec![Mask::AllButAnswers];
    }
    let mut masks = Vec::new();
    for (name, _) in commonest(terms(sample).map(|term| term.name), NAMES_TRIED) {
        masks.push(Mask::OtherTerms(name.into()));
    }
    masks.push(Mask::Ordinals);
    masks.retain(|mask| mask.apply(sample, n) != sample);
    masks.insert(0, Mask::Nothing);
    masks
}

/// Returns where `[1,3,0,2]` is, in a line such as `{"n":4,"clues":[[0,1]],"answer":[1,3,0,2]}`.
pub fn answer_of_puzzle(line: &str) -> Option<Range<usize>> {
    if !line.starts_with('{') || !line.contains(r#""clues":"#) {
        return None;
    }
    let (_, after_name) = line.split_once(r#""answer":"#)?;
    let list = after_name.trim_start();
    if !list.starts_with('[') {
        return None;
    }
    let start = line.len() - list.len();
    Some(start..start + list.find(']')? + 1)
}

/// Returns what stands before and after the answer, on each line that is a puzzle.
fn around_answers(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for (start, line) in lines(text) {
        if let Some(answer) = answer_of_puzzle(line) {
            spans.push(start..start + answer.start);
            spans.push(start + answer.end..start + line.len());
        }
    }
    spans
}

/// A name with numbers in round brackets, such as `queen(1,3).`, as logic programs print it.
struct Term<'a> {
    name: &'a str,
    /// Includes any punctuation after the brackets.
    span: Range<usize>,
}

fn terms(text: &str) -> impl Iterator<Item = Term<'_>> {
    text.match_indices('(').filter_map(|(bracket, _)| term_around(text, bracket))
}

fn term_around(text: &str, bracket: usize) -> Option<Term<'_>> {
    let start =
        text[..bracket].trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_').len();
    if start == bracket {
        return None;
    }
    let after_numbers =
        text[bracket + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || ", ".contains(c));
    let after_term = after_numbers.strip_prefix(')')?.trim_start_matches([',', '.', ';']);
    Some(Term { name: &text[start..bracket], span: start..text.len() - after_term.len() })
}

/// The first number of a line that has more text after it.
struct FirstNumber<'a> {
    value: u64,
    span: Range<usize>,
    /// The shape of the text before the number, without any prompt.
    prefix: Shape,
    rest_of_line: &'a str,
}

/// Returns where `text` has numbers that count lines or placements.
fn ordinals(text: &str, n: Option<usize>) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut first_numbers = Vec::new();
    for (start, line) in lines(text) {
        let Some(at) = line.find(|c: char| c.is_ascii_digit()) else { continue };
        let rest_of_line = line[at..].trim_start_matches(|c: char| c.is_ascii_digit());
        let span = start + at..start + line.len() - rest_of_line.len();
        if rest_of_line.trim().is_empty() {
            // The number of a heading such as `Solution 7` is an ordinal.
            if line.contains(char::is_alphabetic) {
                spans.push(span);
            }
        } else if let Ok(value) = text[span.clone()].parse() {
            let prefix = Shape::of(after_label(&line[..at]).trim());
            first_numbers.push(FirstNumber { value, span, prefix, rest_of_line });
        }
    }
    for pair in first_numbers.windows(2) {
        if are_consecutive(&pair[0], &pair[1]) {
            spans.push(pair[0].span.clone());
            spans.push(pair[1].span.clone());
        }
    }
    if let [only] = &first_numbers[..]
        && is_ordinal_of_only_list(only, n)
    {
        spans.push(only.span.clone());
    }
    spans
}

/// The 7 of `7 1 3 0 2` and the 8 of `8 2 0 3 1` on the next line. They may count up or down.
fn are_consecutive(one: &FirstNumber, next: &FirstNumber) -> bool {
    one.value.abs_diff(next.value) == 1 && one.prefix == next.prefix
}

/// The first 1 of `1   1 3 0 2`. A wider gap sets it apart, or the line's only tab does, or the
/// list has the given size without it.
fn is_ordinal_of_only_list(number: &FirstNumber, n: Option<usize>) -> bool {
    if number.value != 1 {
        return false;
    }
    let rest = number.rest_of_line;
    let list = Lexer::Numbers.items(rest);
    let [first, second, ..] = &list[..] else { return false };
    let gap_after_ordinal = first.start;
    let gap_within_list = second.start - first.end;
    // One more space may only align the numbers.
    let has_wider_gap = gap_after_ordinal > gap_within_list + 1;
    let has_the_only_tab = rest.starts_with('\t') && rest.matches('\t').count() == 1;
    has_wider_gap || has_the_only_tab || n == Some(list.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(text: &str, n: Option<usize>) -> String {
        Mask::Ordinals.apply(text, n).replace(char::from(HIDDEN), "_")
    }

    #[test]
    fn ordinals_are_hidden() {
        assert_eq!(masked("Solution 7", None), "Solution _");
        assert_eq!(masked("7 1 3 0 2\n8 2 0 3 1", None), "_ 1 3 0 2\n_ 2 0 3 1");
        assert_eq!(masked("1   1 3 0 2", None), "_   1 3 0 2");
        assert_eq!(masked("1\t1 3 0 2", None), "_\t1 3 0 2");
        assert_eq!(masked("1 1 3 0 2", Some(4)), "_ 1 3 0 2");
        assert_eq!(masked("1  1 3 0 2", None), "1  1 3 0 2");
    }

    #[test]
    fn a_puzzle_shows_only_its_answer() {
        let puzzle = r#"{"n":4,"clues":[[0,1]],"answer":[1,3,0,2],"difficulty":9}"#;
        assert_eq!(Mask::AllButAnswers.apply(puzzle, None).trim(), "[1,3,0,2]");
        assert_eq!(answer_of_puzzle(r#"{"first":[0,0,0,0],"answer":[1,3,0,2]}"#), None);
    }

    #[test]
    fn other_terms_are_hidden() {
        let mask = Mask::OtherTerms("queen".into());
        assert_eq!(mask.apply("gap(1,1).queen(1,3).", None), "         queen(1,3).");
    }
}
