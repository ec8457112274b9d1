//! Finds the number of solutions that a program states, among its times and other numbers.
//!
//! Four rules are tried in order, each on all the closing lines:
//!
//! 1. One too many, one too few or twice as many is a miscount, in any language.
//! 2. "No solution" states 0.
//! 3. The right number is there, whatever stands beside it.
//! 4. Another number stands alone, or with a word for the solutions.

use std::ops::RangeInclusive;

use super::total_words::{FILLERS, MORE, NEGATION, SOLUTION, TIME, TIME_UNIT, TOTAL};
use crate::reader::found::Quote;

/// Rule 1 needs at least this many solutions. With 4 solutions, a `3` may just be an item of a menu.
const MIN_FOR_MISCOUNTS: i128 = 10;

/// The digits of a large number are in groups of this size, as in `14,200`.
const GROUP_DIGITS: usize = 3;

/// A number that may be the total, and the line that has it.
#[derive(Clone, Copy)]
pub struct Stated<'a> {
    pub value: i128,
    pub line: &'a Quote,
}

/// Returns the total that the `closing` lines state, where the board has `right` solutions.
pub fn stated(closing: &[Quote], n: usize, right: u128) -> Option<Stated<'_>> {
    let right = right as i128;
    let numbers = candidates(closing, n..=n, right);
    miscount(&numbers, right)
        .or_else(|| no_solution(closing, n))
        .or_else(|| right_number(&numbers, right))
        .or_else(|| named_number(&numbers))
}

/// Like [`stated`], for a file of several sizes. The placements for `next_n` follow the `closing`
/// lines, so these may also be about the sizes up to that one. Only the first line with a total is
/// for n. "No solution" is for another size, because n has placements.
pub fn stated_among_sizes(
    closing: &[Quote],
    n: usize,
    next_n: Option<usize>,
    right: u128,
) -> Option<Stated<'_>> {
    let next_n = next_n.unwrap_or(n);
    let right = right as i128;
    let sizes = n.min(next_n)..=n.max(next_n);
    closing.iter().find_map(|line| {
        let numbers = candidates(std::slice::from_ref(line), sizes.clone(), right);
        miscount(&numbers, right)
            .or_else(|| right_number(&numbers, right))
            .or_else(|| named_number(&numbers))
    })
}

/// Whether a line such as `92` or `ways: 92` would be a total on any board.
pub fn looks_like_a_total(line: &str) -> bool {
    !whole_numbers(line, None).is_empty() && calls_its_number_a_total(line)
}

/// Returns the whole numbers in the `closing` lines. One of the board's `sizes`, such as the 8 in
/// `8 queens: 92`, is left out unless it is also the right total.
fn candidates(closing: &[Quote], sizes: RangeInclusive<usize>, right: i128) -> Vec<Stated<'_>> {
    let mut numbers = Vec::new();
    for line in closing {
        let text = without_prompt_range(&line.text);
        let text = without_menu_number(&text);
        for value in whole_numbers(text, Some(*sizes.start())) {
            let is_size = usize::try_from(value).is_ok_and(|value| sizes.contains(&value));
            if !is_size || value == right {
                numbers.push(Stated { value, line });
            }
        }
    }
    numbers
}

/// Returns `Enter n: No solution` for `Enter n (1~10): No solution`.
fn without_prompt_range(line: &str) -> String {
    if let Some((before, rest)) = line.split_once('(')
        && let Some((_, after)) = rest.split_once(')')
        && after.trim_start().starts_with(':')
    {
        return format!("{before}{after}");
    }
    line.into()
}

/// Returns `Find one solution` for `2. Find one solution`, `2) Find ...` or `[2] Find ...`.
fn without_menu_number(line: &str) -> &str {
    let item = line.trim_start_matches(['[', '(']);
    let Some(after_digit) = item.strip_prefix(|c: char| c.is_ascii_digit()) else { return line };
    match after_digit.trim_start().strip_prefix(['.', ')', ']', ':', ',', '-']) {
        Some(words) if words.trim_start().starts_with(char::is_alphabetic) => words,
        _ => line,
    }
}

/// Rule 1: `sum=93` or `共184个`, where there are 92.
fn miscount<'a>(numbers: &[Stated<'a>], right: i128) -> Option<Stated<'a>> {
    if right < MIN_FOR_MISCOUNTS {
        return None;
    }
    let miscounts = [right - 1, right + 1, 2 * right];
    let is_miscount = |number: &Stated| {
        miscounts.contains(&number.value) && !gives_only_a_time(&number.line.text)
    };
    numbers.iter().copied().find(is_miscount)
}

/// True for `Time (ms): 93`. False for `Time: 3 ms, sum: 93` and `93 solutions this time`.
fn gives_only_a_time(line: &str) -> bool {
    let line = line.to_lowercase();
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.count() == 1 && TIME.occur_in(&line) && !SOLUTION.occur_in(&line)
}

/// Rule 2: `No solution for n = 3`. Not `No more solutions`, nor `Another solution (yes/no)?`
fn no_solution(closing: &[Quote], n: usize) -> Option<Stated<'_>> {
    let line = closing.iter().find(|line| says_no_solution(&line.text, n))?;
    Some(Stated { value: 0, line })
}

fn says_no_solution(line: &str, n: usize) -> bool {
    let text = without_prompt_range(line).to_lowercase().replace(&n.to_string(), " ");
    let is_about_more = MORE.occur_in(&text) || text.contains('?');
    let has_other_number = text.contains(|c: char| c.is_ascii_digit());
    NEGATION.occur_in(&text) && SOLUTION.occur_in(&text) && !is_about_more && !has_other_number
}

/// Rule 3: `Yhteensä 92`.
fn right_number<'a>(numbers: &[Stated<'a>], right: i128) -> Option<Stated<'a>> {
    numbers.iter().copied().find(|number| number.value == right)
}

/// Rule 4: `2057`, `count = 4` or `There are 90 solutions`. Not `Total swaps: 876`.
fn named_number<'a>(numbers: &[Stated<'a>]) -> Option<Stated<'a>> {
    numbers.iter().copied().find(|number| {
        calls_its_number_a_total(&number.line.text) || is_total_after_prompt(number.line)
    })
}

/// `Enter n: Total: 0` as the first line. The typed n and its line end are not in the output, so a
/// program that finds nothing prints its total right after its prompt.
fn is_total_after_prompt(line: &Quote) -> bool {
    let Some((_, after_prompt)) = line.text.split_once([':', '?', '=', '>']) else { return false };
    // Without a word after it, the "prompt" is the number's own label, as in `Steps: 876`.
    line.line == 1
        && after_prompt.contains(char::is_alphabetic)
        && calls_its_number_a_total(after_prompt)
}

/// Whether `line` is only a number, only a number with a word such as `total`, or has a word for
/// the solutions.
fn calls_its_number_a_total(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut words: Vec<&str> = line.split(|c: char| !c.is_alphabetic()).collect();
    words.retain(|word| !word.is_empty() && !FILLERS.contains(word));
    let stands_alone = line.chars().all(|c| c.is_ascii_digit() || " \t-.,".contains(c));
    let is_just_total = !words.is_empty() && words.iter().all(|word| TOTAL.contains(word));
    stands_alone || is_just_total || SOLUTION.occur_in(&line)
}

/// Returns the whole numbers in `line`, such as `92` and `14,200`, but not `0.5`, `10:30` or `3 ms`.
/// `n` is the size of the board, if it is known.
fn whole_numbers(line: &str, n: Option<usize>) -> Vec<i128> {
    let line = line.to_lowercase();
    let mut numbers = Vec::new();
    let mut position = 0;
    while let Some(offset) = line[position..].find(|c: char| c.is_ascii_digit()) {
        let (before, rest) = line.split_at(position + offset);
        let (numeral, after) = rest.split_at(numeral_length(rest, n));
        position += offset + numeral.len();
        if let Some(value) = whole_value(numeral)
            && !TIME_UNIT.begin(after.trim_start())
        {
            numbers.push(if ends_in_minus(before) { -value } else { value });
        }
    }
    numbers
}

/// Returns the length of the digits that start `text`, with all that is joined to them: `10:30:00`, `14 200`.
fn numeral_length(text: &str, n: Option<usize>) -> usize {
    let bytes = text.as_bytes();
    let digits_at =
        |at: usize| bytes.iter().skip(at).take_while(|byte| byte.is_ascii_digit()).count();
    let first_digits = digits_at(0);
    // `14 200` is one number, but for n = 10, `10 724` is the size and the total.
    let starts_with_n = text[..first_digits].parse().ok() == n;
    let may_have_spaces = first_digits <= GROUP_DIGITS && !starts_with_n;
    let mut length = first_digits;
    loop {
        let digits = digits_at(length + 1);
        let is_joined = match bytes.get(length) {
            Some(b'.' | b',' | b':' | b'/' | b'e' | b'-' | b'_' | b'\'') => digits > 0,
            Some(b' ') => digits == GROUP_DIGITS && may_have_spaces,
            _ => false,
        };
        if !is_joined {
            return length;
        }
        length += 1 + digits;
    }
}

/// Returns the value of `92`, or of digits in groups of three such as `14.200`.
fn whole_value(numeral: &str) -> Option<i128> {
    let groups: Vec<&str> = numeral.split([',', '.', '_', '\'', ' ']).collect();
    let (first, later) = groups.split_first()?;
    let are_thousands = first.len() <= GROUP_DIGITS
        && !first.starts_with('0')
        && later.iter().all(|group| group.len() == GROUP_DIGITS);
    if later.is_empty() || are_thousands { groups.concat().parse().ok() } else { None }
}

/// Whether the text before a number ends in a minus sign. `Total: -` does. `solutions-` and `---`
/// end in a dash.
fn ends_in_minus(before: &str) -> bool {
    let is_joined = |c: char| c.is_alphanumeric() || c == '-';
    before.strip_suffix('-').is_some_and(|earlier| !earlier.ends_with(is_joined))
}

#[test]
fn each_closing_is_judged_as_the_table_says() {
    let table = std::fs::read_to_string("tests/fixtures/totals.tsv").unwrap();
    assert!(table.lines().count() > 60);
    for row in table.lines().skip(1) {
        let [text, n, right, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("this row does not have four fields: {row}")
        };
        let closing: Vec<Quote> =
            text.split(r"\n").map(|text| Quote { line: 1, text: text.into() }).collect();
        let right: u128 = right.parse().unwrap();
        let judged = match stated(&closing, n.parse().unwrap(), right) {
            None => "none",
            Some(total) if total.value == right as i128 => "right",
            Some(_) => "wrong",
        };
        assert_eq!(judged, expected, "{text}");
    }
}

#[test]
fn a_total_may_follow_the_prompt_on_the_first_line() {
    let total = |line, text: &str| {
        stated(&[Quote { line, text: text.into() }], 6, 4).map(|total| total.value)
    };
    assert_eq!(total(1, "Enter n: Total: 0"), Some(0));
    assert_eq!(total(1, "Steps: 876"), None);
    assert_eq!(total(9, "Steps: total 876"), None);
}
