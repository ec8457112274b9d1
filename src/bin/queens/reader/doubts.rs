//! Decides whether text that is no placement may be a damaged one. Such text is a *doubt*, and
//! fails the file. All other text is skipped.
//!
//! | A line is a doubt if                                 | Example, at n = 6                        |
//! |------------------------------------------------------|------------------------------------------|
//! | it starts and ends as the placements' lines do       | `[1, None]` among `[1, 3, 5, 0, 2, 4]`   |
//! | it is mostly columns                                 | `1 3 5 None 2 4`, or `1 3`               |
//! | it starts a block of n lines that have no word       | a board with no queen                    |
//! | beside lists, it is an earlier line in another order | `...Q.` after `.Q...`                    |
//!
//! No rule counts how often a line comes, explains its numbers, or asks how many solutions there are.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::affixes::{UsualAffixes, is_distinctive};
use super::found::{Doubt, DoubtKind, Form, LineNumber};
use super::items::Item;
use super::leftovers::Position;
use super::likeness::columns_near_board;
use super::lines::{after_label, has_word, is_hole, letter_groups, words};
use super::numbers::Lexer;
use super::shape::shape_bytes;

/// Two small numbers among words are more often a square or a size: `trying (2,1)`, `4x4`.
const MIN_COLUMNS_AMONG_WORDS: usize = 3;

/// `1 2` may be the start of a placement, and `1 2 3` labels the columns of a board.
const MIN_COLUMN_LABELS: usize = 3;

/// Two or three lines with no word may be any title's decoration.
const MIN_BOARD: usize = 4;

/// One number alone, as in `Solution 3`, is never a damaged list.
const MIN_COLUMNS: usize = 2;

/// A row of a board has at most this many different symbols: the queen, two colours of square and a frame.
const MAX_SYMBOLS_IN_A_ROW: usize = 4;

/// A shorter line, such as `][` after `[]`, is no row of a board.
const MIN_ROW_LENGTH: usize = 3;

/// A line that is left over, or the part of one that stands beside a placement.
pub struct Line<'a> {
    pub number: LineNumber,
    /// As it was printed, for quoting.
    pub original: &'a str,
    /// With the layout's mask applied.
    pub text: &'a str,
    pub position: Position,
    /// Whether it ends the file, with no line end.
    pub is_cut_off: bool,
    pub is_before_placements: bool,
}

/// What the placements around a line are like.
pub struct UsualPlacement<'a> {
    pub n: usize,
    pub form: Form,
    pub usual: &'a UsualAffixes,
}

#[derive(Default)]
pub struct Doubts {
    wordless: WordlessLines,
    /// For each set of symbols, a hash of the order that they had on their first line.
    first_orders: FxHashMap<SymbolCounts, u64>,
}

/// The symbols of a line, sorted, and how often each comes. An entry that is not needed has the count 0.
type SymbolCounts = [(char, usize); MAX_SYMBOLS_IN_A_ROW];

/// The latest lines that have no word, and come one right after another.
#[derive(Default)]
struct WordlessLines {
    first_line: LineNumber,
    first_text: String,
    height: usize,
}

impl Doubts {
    /// Returns the doubt that `line` raises, and the line to report it on. Lines must come in order.
    pub fn doubt_about(
        &mut self,
        line: &Line,
        placements: &UsualPlacement,
    ) -> Option<(LineNumber, Doubt)> {
        let kind = if has_empty_list(line, placements) {
            DoubtKind::EmptyList
        } else if is_written_like_the_placements(line, placements)
            || is_mostly_columns(line, placements)
        {
            DoubtKind::Damaged
        } else if self.completes_unread_board(line, placements.n) {
            let doubt = Doubt::new(DoubtKind::UnreadBoard, &self.wordless.first_text);
            return Some((self.wordless.first_line, doubt));
        } else if placements.form != Form::Board && self.is_an_earlier_line_rearranged(line) {
            // The block of lines that this row is in needs no doubt of its own.
            self.wordless.height = 0;
            DoubtKind::BrokenRow
        } else {
            return None;
        };
        Some((line.number, Doubt::new(kind, line.original)))
    }

    /// Whether `line` is the last of n lines such as `. . . . . .`, with nothing between them.
    fn completes_unread_board(&mut self, line: &Line, n: usize) -> bool {
        let n = n.max(MIN_BOARD);
        if line.position != Position::Alone || !is_wordless_row(line.text, n) {
            return false;
        }
        let group = &mut self.wordless;
        let goes_on =
            group.height > 0 && line.number == group.first_line + group.height as LineNumber;
        if !goes_on {
            *group = WordlessLines {
                first_line: line.number,
                first_text: line.original.into(),
                height: 0,
            };
        }
        group.height += 1;
        group.height == n
    }

    /// Whether `line` has the same few symbols as an earlier line, in another order: `...Q.` after
    /// `.Q...`. Decoration is the same each time, and the rows of a board are not.
    fn is_an_earlier_line_rearranged(&mut self, line: &Line) -> bool {
        if line.position != Position::Alone {
            return false;
        }
        // A row may have its number before it.
        let row = line.original.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let Some(counts) = count_symbols_of_row(row) else { return false };
        let order = FxBuildHasher.hash_one(symbols(row).collect::<String>());
        let first_order = *self.first_orders.entry(counts).or_insert(order);
        order != first_order
    }
}

/// Returns the characters of `text` that are not spaces.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// Counts the symbols of a line such as `|.|Q|.|`. Returns `None` if the line cannot be a row with
/// a queen: it has a digit, is too short, or has one symbol only or too many.
fn count_symbols_of_row(text: &str) -> Option<SymbolCounts> {
    let mut counts = SymbolCounts::default();
    let mut length = 0;
    for symbol in symbols(text) {
        if symbol.is_ascii_digit() {
            return None;
        }
        let entry = counts.iter_mut().find(|(known, count)| *known == symbol || *count == 0)?;
        *entry = (symbol, entry.1 + 1);
        length += 1;
    }
    let (_, count_of_first) = counts[0];
    if length < MIN_ROW_LENGTH || count_of_first == length {
        return None;
    }
    counts.sort_unstable();
    Some(counts)
}

/// A line with at least n symbols and no word, such as `. . . . . .` or `Q Q Q Q Q Q`.
fn is_wordless_row(text: &str, n: usize) -> bool {
    const UTF8_CONTINUATION: Range<u8> = 0x80..0xc0;
    let starts_a_character = |byte: &u8| !UTF8_CONTINUATION.contains(byte);
    !has_word(text) && shape_bytes(text.as_bytes()).filter(starts_a_character).count() >= n
}

/// The simplest line that is written like `[1, 3, 0, 2]` is `[]`. It may also follow one:
/// `[[1,3,0,2],[]]`.
fn has_empty_list(line: &Line, placements: &UsualPlacement) -> bool {
    if !placements.usual.affixes.prefix.ends_with(b"[") {
        return false;
    }
    match line.position {
        Position::Alone => line.text.trim() == "[]",
        Position::BeforePlacement | Position::AfterPlacement | Position::BetweenPlacements => {
            line.text.contains("],[]") || line.text.contains("], []")
        }
    }
}

/// A line such as `Solution 3: [2, None]` among lines such as `Solution 2: [2, 0, 3, 1]`.
fn is_written_like_the_placements(line: &Line, placements: &UsualPlacement) -> bool {
    if line.position != Position::Alone {
        return false;
    }
    let prefix = prefix_to_compare(line, placements.usual);
    // The frame of a board, such as `|---|---|`, starts and ends as its rows do.
    let may_be_a_frame = placements.form == Form::Board && !prefix.ends_with(b"[");
    if !is_distinctive(prefix) || may_be_a_frame {
        return false;
    }
    let shape: Vec<u8> = shape_bytes(line.text.as_bytes()).collect();
    let Some(rest) = shape.strip_prefix(prefix) else { return false };
    let ends_alike = rest.ends_with(&placements.usual.affixes.suffix) || line.is_cut_off;
    ends_alike && !is_table_header(line, &shape) && !is_sentence(line.text, prefix)
}

/// A file's only placement may stand after a prompt. Of its `Size? [`, only the `[` is compared,
/// unless the line repeats it all and goes on with digits: `Answer 2: 135` after `Answer 1: 53142`.
fn prefix_to_compare<'a>(line: &Line, usual: &'a UsualAffixes) -> &'a [u8] {
    let prefix = &usual.affixes.prefix[..];
    if !usual.are_from_one_placement {
        return prefix;
    }
    let repeats_it =
        shape_bytes(line.text.as_bytes()).take(prefix.len()).eq(prefix.iter().copied());
    if repeats_it && digits_in(after_label(line.text)) >= MIN_COLUMNS_AMONG_WORDS {
        return prefix;
    }
    let brackets = prefix.iter().rev().take_while(|byte| b"[({|".contains(byte)).count();
    &prefix[prefix.len() - brackets..]
}

fn digits_in(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// A line such as `|---|---|` above the rows of a table. A list such as `[?, ?]` is none.
fn is_table_header(line: &Line, shape: &[u8]) -> bool {
    line.is_before_placements && !shape.contains(&b'0') && !shape.ends_with(b"]")
}

/// A line with words of its own, after a prefix that other text has too: `1. Show the menu`
/// among `1. 1 3 0 2`, or `Queens placed.` among `Queen 1 is in column 3`. A label such as
/// `Solution 1:` belongs to the placements alone.
fn is_sentence(text: &str, prefix: &[u8]) -> bool {
    let prefix = String::from_utf8_lossy(prefix);
    let is_label = has_word(&prefix) && !prefix.ends_with(char::is_alphanumeric);
    !is_label && words(text).any(|word| !is_hole(word) && !prefix.contains(word))
}

/// A line such as `1 3 5 None 2 4`, which has columns enough for half a board, or such as `1 3`,
/// which has nothing else.
fn is_mostly_columns(line: &Line, placements: &UsualPlacement) -> bool {
    if digits_in(line.text) < MIN_COLUMNS || is_usual_affix(line, placements.usual) {
        return false;
    }
    let Some(fields) = FieldCounts::of(line.text, placements) else { return false };
    let has_enough =
        fields.are_half_a_board(placements.n) || fields.are_only_columns(placements.form);
    // The words of a prompt do not count: `Enter the number of queens: 1 3 5 None 2 4`.
    let has_enough_after_prompt = line.is_before_placements
        && FieldCounts::of(after_label(line.text), placements)
            .is_some_and(|fields| fields.are_half_a_board(placements.n));
    (has_enough || has_enough_after_prompt)
        && !is_line_of_column_labels(after_label(line.text), placements.form)
}

/// The labels of a board's columns, such as `1 2 3 4`. Chess squares may count up too: `b1 d2 a3 c4`.
fn is_line_of_column_labels(text: &str, form: Form) -> bool {
    let numbers = numbers(text, form);
    let counts_up = numbers.is_sorted_by(|a, b| a.value + 1 == b.value);
    counts_up && numbers.len() >= MIN_COLUMN_LABELS && form != Form::Chess
}

fn numbers(text: &str, form: Form) -> Vec<Item<i32>> {
    let lexer = if form == Form::Digits { Lexer::Digits } else { Lexer::Numbers };
    lexer.items(text)
}

/// Whether `line` is what stands beside every placement, such as `1/4: ` in `1/4: 1 3 5 0 2 4`.
fn is_usual_affix(line: &Line, usual: &UsualAffixes) -> bool {
    let affix = match line.position {
        Position::BeforePlacement => &usual.affixes.prefix,
        Position::AfterPlacement => &usual.affixes.suffix,
        Position::Alone | Position::BetweenPlacements => return false,
    };
    !usual.are_from_one_placement && shape_bytes(line.text.as_bytes()).eq(affix.iter().copied())
}

/// The numbers and words of a line. Among lists of digits such as `1302`, each character is one.
struct FieldCounts {
    all: usize,
    /// The numbers that could be a column in either base, or are just off the board.
    columns: usize,
}

impl FieldCounts {
    /// Returns `None` for a line with one number at most, which cannot be a list.
    fn of(text: &str, placements: &UsualPlacement) -> Option<Self> {
        let is_digits = placements.form == Form::Digits;
        // Most lines are headings with one number, and this test spares them the lexer.
        let first_to_last_digit = text.trim_matches(|c: char| !c.is_ascii_digit());
        if !is_digits && first_to_last_digit.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let numbers = numbers(text, placements.form);
        let near_board = columns_near_board(placements.n);
        let is_column = |number: &&Item<i32>| {
            near_board.contains(&number.value) && !is_part_of_a_version(text, number)
        };
        let columns = numbers.iter().filter(is_column).count();
        let all = match placements.form {
            Form::Digits => text.chars().filter(|c| c.is_alphanumeric()).count(),
            // The letter and the number of `b4` make one field.
            Form::Chess => numbers.len() + words(text).count(),
            Form::Columns | Form::Pairs | Form::Board => {
                numbers.len() + letter_groups(text).count()
            }
        };
        Some(Self { all, columns })
    }

    /// Whether the columns would fill half of a list of size `n`, and are most of the line.
    fn are_half_a_board(&self, n: usize) -> bool {
        self.columns >= MIN_COLUMNS_AMONG_WORDS
            && 2 * self.columns >= n
            && 2 * self.columns > self.all
    }

    /// Among lists of digits, `40` is a total and not two columns.
    fn are_only_columns(&self, form: Form) -> bool {
        form != Form::Digits && self.columns >= MIN_COLUMNS && self.columns == self.all
    }
}

/// Whether `number` follows a digit and a point, as the 4 and the 1 of `version 5.4.1` do.
fn is_part_of_a_version(text: &str, number: &Item<i32>) -> bool {
    matches!(text.as_bytes()[..number.start as usize], [.., b'0'..=b'9', b'.'])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reader::affixes::Affixes;

    /// Returns the doubt that the last line of `text` raises, among lists of 6 with these affixes.
    fn doubt(text: &str, prefix: &str, suffix: &str) -> Option<DoubtKind> {
        let affixes = Affixes { prefix: prefix.into(), suffix: suffix.into() };
        let usual = UsualAffixes { affixes, are_from_one_placement: false };
        let placements = UsualPlacement { n: 6, form: Form::Columns, usual: &usual };
        let mut doubts = Doubts::default();
        let mut last = None;
        for (number, text) in (1..).zip(text.lines()) {
            let line = Line { number, ..alone(text) };
            last = doubts.doubt_about(&line, &placements);
        }
        last.map(|(_, doubt)| doubt.kind)
    }

    #[test]
    fn a_line_that_is_written_like_the_placements_is_a_doubt() {
        assert_eq!(doubt("[]", "[", "]"), Some(DoubtKind::EmptyList));
        assert_eq!(doubt("Solution 3: [2, None]", "Solution0:[", "]"), Some(DoubtKind::Damaged));
        assert_eq!(doubt("|---|---|", "|", "|"), None);
        assert_eq!(doubt("1. Show the menu", "0.", ""), None);
    }

    #[test]
    fn a_line_that_is_mostly_columns_is_a_doubt() {
        for text in ["1 3 5 None 2 4", "1 3", "Enter the number of queens: 1 3 5 None 2 4"] {
            assert_eq!(doubt(text, "", ""), Some(DoubtKind::Damaged), "{text}");
        }
        for text in ["trying (2,1)", "1 2 3 4", "version 5.4.1"] {
            assert_eq!(doubt(text, "", ""), None, "{text}");
        }
    }

    #[test]
    fn n_lines_with_no_word_are_a_doubt() {
        let row = ". . . . . .\n";
        assert_eq!(doubt(&row.repeat(6), "", ""), Some(DoubtKind::UnreadBoard));
        assert_eq!(doubt(&row.repeat(5), "", ""), None);
    }

    #[test]
    fn an_earlier_line_in_another_order_is_a_doubt() {
        for text in [".Q...\n...Q.", "1 X O O\n2 O X O", "|.|Q|.|\n|.|.|Q|"] {
            assert_eq!(doubt(text, "", ""), Some(DoubtKind::BrokenRow), "{text}");
        }
        for text in ["+-+-+\n + - + - +", ".Q...\n..Q", "<>\n><", "#1--\n--#1", "listen\nsilent"] {
            assert_eq!(doubt(text, "", ""), None, "{text}");
        }
    }

    fn alone(text: &str) -> Line<'_> {
        Line {
            number: 1,
            original: text,
            text,
            position: Position::Alone,
            is_cut_off: false,
            is_before_placements: true,
        }
    }

    #[test]
    fn the_prompt_of_an_only_placement_is_compared_if_the_line_repeats_it() {
        let after = |prefix: &str| UsualAffixes {
            affixes: Affixes { prefix: prefix.into(), suffix: Vec::new() },
            are_from_one_placement: true,
        };
        assert_eq!(prefix_to_compare(&alone("[2, None]"), &after("Size?[")), b"[");
        assert_eq!(prefix_to_compare(&alone("Answer 2: 135"), &after("Answer0:")), b"Answer0:");
    }

    #[test]
    fn the_prefix_of_every_placement_is_not_columns() {
        let affixes = Affixes { prefix: "0/0:".into(), suffix: Vec::new() };
        let usual = UsualAffixes { affixes, are_from_one_placement: false };
        let before = Line { position: Position::BeforePlacement, ..alone("1/4: ") };
        assert!(is_usual_affix(&before, &usual));
        assert!(!is_usual_affix(&alone("1/4: "), &usual));
    }
}
