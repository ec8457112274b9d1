//! A hint must not send a student the wrong way.

use crate::{output, printed, queens};

/// Returns the hint lines of `check --all` for a `text` that fails.
fn hint(text: &str) -> String {
    let report = printed(queens("check --all").write_stdin(text), 1);
    report.lines().filter(|line| line.contains(": hint: ")).collect()
}

/// Returns every list of four columns in which no two queens attack each other, as `attack` sees
/// it. `attack` gets the rows and the columns between the two.
fn lists_without(attack: impl Fn(i32, i32) -> bool) -> String {
    let mut text = String::new();
    for number in 0..256 {
        let list = [number / 64, number / 16 % 4, number / 4 % 4, number % 4];
        let is_attacked = |i: usize| (0..i).any(|j| attack((i - j) as i32, list[i] - list[j]));
        if !(0..4).any(is_attacked) {
            text += &format!("{list:?}\n");
        }
    }
    text
}

#[test]
fn unique_is_advised_only_if_it_would_pass() {
    let classes = output("-f columns --unique");
    assert!(hint(&classes).contains("--unique"));
    let first = classes.lines().next().unwrap();
    assert_eq!(hint(&format!("{classes}{first}\n")), "");
    // This is the mirror image of the first.
    assert_eq!(hint(&format!("{classes}7 3 0 2 5 1 6 4\n")), "");
}

#[test]
fn tests_that_are_joined_with_and_are_not_asked_for_again() {
    for text in [
        lists_without(|down, across| across == 0 && across.abs() == down),
        lists_without(|down, across| across == 0 || (across == down && across == -down)),
        lists_without(|down, across| (across == 0 && across == down) || across == -down),
    ] {
        let hint = hint(&text);
        assert!(hint.contains("not && (and)") && !hint.contains("also"), "{hint}");
    }
}
