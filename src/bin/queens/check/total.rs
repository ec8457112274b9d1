//! Finds the number of solutions that a program states, among its times and other numbers.
//!
//! For an output of one size, five rules are tried in order, each on all the closing lines:
//!
//! 1. A line says nothing but the total, as `Total solutions: 7` does. This is a *plain total*.
//! 2. One too many, one too few or twice as many is a miscount, in any language.
//! 3. "No solution" states 0.
//! 4. The right number is there, whatever stands beside it.
//! 5. Another number stands alone, or with a word for the solutions.

use std::ops::RangeInclusive;

use super::total_words::{
    FILLERS, MORE, NEGATION, RESULT, SOLUTION, TIME, TIME_UNIT, TOTAL, is_plain_word,
};
use crate::reader::found::Quote;
use crate::reader::lines::{LABEL_ENDS, letter_groups};
use crate::text::count_numbers;

/// Rule 2 needs at least this many solutions. With 4 solutions, a `3` may just be an item of a menu.
const MIN_FOR_MISCOUNTS: i128 = 10;

/// The digits of a large number are in groups of this size, as in `14,200`.
const GROUP_DIGITS: usize = 3;

/// A number in this range may be the year in a banner. No open board has such a total.
const YEARS: RangeInclusive<i128> = 1990..=2099;

/// A number up to this may be the day of a date, or the number of a lab.
const MAX_DAY: i128 = 31;

/// In `No. of solutions`, the `No` means "number".
const NUMBER_OF: [&str; 3] = ["no. of", "no.of", "no of"];

/// What was counted for the board that a total is about.
#[derive(Clone, Copy)]
pub struct Expected {
    pub n: usize,
    /// The right total: the number of solutions, or of classes with `--unique`.
    pub right: i128,
    pub solutions: i128,
    /// The number of classes under rotation and reflection. Only an open board has them.
    pub classes: Option<i128>,
}

/// A number that may be the total, and the line that has it.
#[derive(Clone, Copy)]
pub struct Stated<'a> {
    pub value: i128,
    pub line: &'a Quote,
}

/// Returns the total that the `closing` lines state.
pub fn stated(closing: &[Quote], expected: Expected) -> Option<Stated<'_>> {
    let numbers = possible_totals(closing, expected, expected.n);
    apply_rules(closing, &numbers, expected)
}

/// Like [`stated`], for an output with no placement. All its lines are closing lines, even a banner
/// such as `Queens, 4 March 2024`.
pub fn stated_without_placements(lines: &[Quote], expected: Expected) -> Option<Stated<'_>> {
    let mut numbers = possible_totals(lines, expected, expected.n);
    numbers.retain(|number| !may_belong_to_a_banner(number, expected.right));
    apply_rules(lines, &numbers, expected)
}

/// `numbers` are those of the `closing` lines that may be the total.
fn apply_rules<'a>(
    closing: &'a [Quote],
    numbers: &[Stated<'a>],
    expected: Expected,
) -> Option<Stated<'a>> {
    last_plain_total(closing, expected)
        .or_else(|| miscount(numbers, expected.right))
        .or_else(|| no_solution(closing, expected.n))
        .or_else(|| right_number(numbers, expected.right))
        .or_else(|| named_number(numbers))
}

/// Like [`stated`], for a file of several sizes. The placements for `next_n` follow the `closing`
/// lines, so these may also be about the sizes up to that one. Only the first line with a total is
/// for n. "No solution" is for another size, because n has placements.
pub fn stated_among_sizes(
    closing: &[Quote],
    expected: Expected,
    next_n: Option<usize>,
) -> Option<Stated<'_>> {
    let next_n = next_n.unwrap_or(expected.n);
    closing.chunks(1).find_map(|one_line| {
        let numbers = possible_totals(one_line, expected, next_n);
        last_plain_total(one_line, expected)
            .or_else(|| miscount(&numbers, expected.right))
            .or_else(|| right_number(&numbers, expected.right))
            .or_else(|| named_number(&numbers))
    })
}

/// Whether a line such as `92` or `ways: 92` would be a total on any board. A line with a date,
/// such as `My solution, March 5, 2024`, would not.
pub fn looks_like_a_total(line: &str) -> bool {
    if is_heading_or_prompt(line) {
        return false;
    }
    let numbers = whole_numbers(line, None);
    let is_only_a_number = numbers.len() == 1 && has_only_numbers(line);
    if is_only_a_number || plain_total(line).is_some() {
        return true;
    }
    !numbers.is_empty() && !has_a_year(line) && calls_its_number_a_total(line)
}

/// `Solution 1:` or `Enter n (4 to 10):`. In an output with no placement, such a line is no total.
pub fn is_heading_or_prompt(line: &str) -> bool {
    line.trim_end().ends_with(':')
}

/// True for the 4 of `Lab 4` or of `4 March 2024`. False for `4 solutions` and `6 queens: 4`, and
/// for a right total that is too large to be there by chance, as in `Yhteensä 92`.
fn may_belong_to_a_banner(number: &Stated, right: i128) -> bool {
    let line = &number.line.text;
    if looks_like_a_total(line) || (number.value == right && right > MAX_DAY) {
        return false;
    }
    has_a_year(line) || gives_only_a_time(line) || !follows_the_last_label(number)
}

fn has_a_year(line: &str) -> bool {
    whole_numbers(line, None).iter().any(|number| YEARS.contains(number))
}

/// Whether `number` is the only one after the last label of its line, as 4 is in `6 queens: 4`.
fn follows_the_last_label(number: &Stated) -> bool {
    let Some((_, after_label)) = number.line.text.rsplit_once(LABEL_ENDS) else { return false };
    whole_numbers(after_label, None) == [number.value]
}

/// Returns the whole numbers in the `closing` lines that may be the total. Two kinds are left out,
/// unless they are also the right total:
/// - a size from `n` to `next_n`, such as the 8 in `8 queens: 92`
/// - the number of classes, such as the 12 in `Unique solutions: 12`, unless it stands alone
fn possible_totals(closing: &[Quote], expected: Expected, next_n: usize) -> Vec<Stated<'_>> {
    let sizes = expected.n.min(next_n)..=expected.n.max(next_n);
    let mut numbers = Vec::new();
    for line in closing {
        let text = without_prompt_range(&line.text);
        let text = without_menu_number(&text);
        for value in whole_numbers(text, Some(*sizes.start())) {
            let is_size = usize::try_from(value).is_ok_and(|value| sizes.contains(&value));
            let is_classes = expected.classes == Some(value) && !has_only_numbers(text);
            if value == expected.right || !(is_size || is_classes) {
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

/// Rule 1: `Total solutions: 8`, even if n is 8. With `--unique`, the right total is the number of
/// classes. Then `Total solutions: 92` does not decide, because `Unique solutions: 12` may follow.
fn last_plain_total(closing: &[Quote], expected: Expected) -> Option<Stated<'_>> {
    for line in closing.iter().rev() {
        let Some(value) = plain_total(after_prompt(line)) else { continue };
        let is_full_count_under_unique = value == expected.solutions && value != expected.right;
        if !is_full_count_under_unique {
            return Some(Stated { value, line });
        }
    }
    None
}

/// Returns the number of a line that says nothing but the total: `Total solutions: 7`,
/// `There are 7 solutions` or `共7个解`. Not `Unique solutions: 7`, nor `2. Count solutions`.
fn plain_total(line: &str) -> Option<i128> {
    let line = without_menu_number(line).to_lowercase();
    let [Some(value)] = numerals(&line, None)[..] else { return None };
    let is_named = SOLUTION.occur_in(&line) || has_a_word_for_total(&line);
    if is_named && letter_groups(&line).all(is_plain_word) { Some(value) } else { None }
}

/// Whether `line` is a plain total, although a placement follows it. `Solution 1` and `Solution 0`
/// are not: they are the heading of that placement.
pub fn is_total_before_a_placement(line: &Quote) -> bool {
    let text = after_prompt(line);
    match plain_total(text) {
        Some(0 | 1) => has_a_word_for_total(&text.to_lowercase()),
        Some(_) => true,
        None => false,
    }
}

/// Returns ` Total: 7` for the first line `Enter n: Total: 7`. The typed n and its line end are not
/// in the output, so what a program prints first stands right after its prompt. Returns the whole
/// text of a line that is not a prompt and then a plain total.
pub fn after_prompt(line: &Quote) -> &str {
    if line.line == 1
        && let Some((_, rest)) = line.text.split_once(LABEL_ENDS)
        && plain_total(rest).is_some()
    {
        return rest;
    }
    &line.text
}

/// Rule 2: `ans = 93` or `共184个`, where there are 92.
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
    count_numbers(&line) == 1 && TIME.occur_in(&line) && !SOLUTION.occur_in(&line)
}

/// Rule 3: `No solution for n = 3`. Not `No more solutions`, nor `Another solution (yes/no)?`
fn no_solution(closing: &[Quote], n: usize) -> Option<Stated<'_>> {
    let line = closing.iter().find(|line| says_no_solution(&line.text, n))?;
    Some(Stated { value: 0, line })
}

fn says_no_solution(line: &str, n: usize) -> bool {
    // A question states nothing, but an answer may follow it: `Size? No solution`.
    let after_question = line.rsplit('?').next().unwrap_or(line);
    let mut text = without_prompt_range(after_question).to_lowercase().replace(&n.to_string(), " ");
    for short_form in NUMBER_OF {
        text = text.replace(short_form, " ");
    }
    let is_about_more = MORE.occur_in(&text);
    let has_other_number = text.contains(|c: char| c.is_ascii_digit());
    NEGATION.occur_in(&text) && SOLUTION.occur_in(&text) && !is_about_more && !has_other_number
}

/// Rule 4: `Yhteensä 92`.
fn right_number<'a>(numbers: &[Stated<'a>], right: i128) -> Option<Stated<'a>> {
    numbers.iter().copied().find(|number| number.value == right)
}

/// Rule 5: `2057`, `count = 4` or `There are 90 solutions`. Not `Total swaps: 876`.
fn named_number<'a>(numbers: &[Stated<'a>]) -> Option<Stated<'a>> {
    numbers.iter().copied().find(|number| {
        calls_its_number_a_total(&number.line.text) || is_total_after_prompt(number.line)
    })
}

/// `Enter n: Found 0` as the first line. See [`after_prompt`].
fn is_total_after_prompt(line: &Quote) -> bool {
    let Some((_, after_prompt)) = line.text.split_once(LABEL_ENDS) else { return false };
    // Without a word after it, the "prompt" is the number's own label, as in `Steps: 876`.
    line.line == 1
        && after_prompt.contains(char::is_alphabetic)
        && calls_its_number_a_total(after_prompt)
}

/// Whether `line` is only a number, only a number with a word such as `total`, or has a word for
/// the solutions.
fn calls_its_number_a_total(line: &str) -> bool {
    let line = line.to_lowercase();
    let words: Vec<&str> = letter_groups(&line).filter(|word| !FILLERS.contains(word)).collect();
    let is_total_word = |word: &&str| TOTAL.contains(word) || RESULT.contains(word);
    let is_just_total = !words.is_empty() && words.iter().all(is_total_word);
    has_only_numbers(&line) || is_just_total || SOLUTION.occur_in(&line)
}

/// True for `92` and `8 92`.
fn has_only_numbers(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || " \t-.,".contains(c))
}

/// `line` must be in lower case.
fn has_a_word_for_total(line: &str) -> bool {
    letter_groups(line).any(|word| TOTAL.contains(&word))
}

/// Returns the whole numbers in `line`, such as `92` and `14,200`, but not `0.5`, `10:30` or `3 ms`.
/// `n` is the size of the board, if it is known.
fn whole_numbers(line: &str, n: Option<usize>) -> Vec<i128> {
    numerals(&line.to_lowercase(), n).into_iter().flatten().collect()
}

/// Returns the value of each number in the lower-case `line`, or `None` if it is a time or is not whole.
fn numerals(line: &str, n: Option<usize>) -> Vec<Option<i128>> {
    let mut values = Vec::new();
    let mut position = 0;
    while let Some(offset) = line[position..].find(|c: char| c.is_ascii_digit()) {
        let (before, rest) = line.split_at(position + offset);
        let (numeral, after) = rest.split_at(numeral_length(rest, n));
        position += offset + numeral.len();
        if TIME_UNIT.begin(after.trim_start()) {
            values.push(None);
        } else if ends_in_minus(before) {
            values.push(whole_value(numeral).map(|value| -value));
        } else {
            values.push(whole_value(numeral));
        }
    }
    values
}

/// Returns the length of the digits that start `text`, with all that is joined to them: `10:30:00`,
/// `14 200`.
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

/// The open board of size n, with `right` as its right total.
#[cfg(test)]
fn expecting(n: usize, right: i128) -> Expected {
    let problem = queens::Problem::new(n).unwrap();
    let solutions = problem.count().unwrap();
    let classes = queens::Search::new(&problem).classes(solutions, &mut ()).unwrap();
    Expected { n, right, solutions: solutions as i128, classes: Some(classes as i128) }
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
        let right: i128 = right.parse().unwrap();
        let judged = match stated(&closing, expecting(n.parse().unwrap(), right)) {
            None => "none",
            Some(total) if total.value == right => "right",
            Some(_) => "wrong",
        };
        assert_eq!(judged, expected, "{text}");
    }
}

#[test]
fn a_total_may_follow_the_prompt_on_the_first_line() {
    let total = |line, text: &str| {
        stated(&[Quote { line, text: text.into() }], expecting(6, 4)).map(|total| total.value)
    };
    assert_eq!(total(1, "Enter n: Total: 0"), Some(0));
    assert_eq!(total(1, "Enter n: Found 0"), Some(0));
    assert_eq!(total(1, "Enter n: Total: 6"), Some(6));
    assert_eq!(total(1, "Steps: 876"), None);
    assert_eq!(total(9, "Steps: total 876"), None);
}

#[test]
fn a_banner_has_no_total() {
    let total = |text: &str, n, right| {
        let lines = [Quote { line: 2, text: text.into() }];
        stated_without_placements(&lines, expecting(n, right)).map(|total| total.value)
    };
    for banner in
        ["Lab 4", "Date: 4 March 2024", "My solution, March 5, 2024", "3 12 2024", "Time: 4"]
    {
        assert_eq!(total(banner, 6, 4), None, "{banner}");
        assert!(!looks_like_a_total(banner), "{banner}");
    }
    for line in ["4", "6 4", "4 solutions in 3 ms", "6 queens: 4", "Enter n: 4"] {
        assert_eq!(total(line, 6, 4), Some(4), "{line}");
    }
    assert_eq!(total("Yhteensä 92", 8, 92), Some(92));
    assert_eq!(total("2024", 8, 92), Some(2024));
    assert!(looks_like_a_total("Total: 2024"));
}
