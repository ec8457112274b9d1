//! Placements that are written with numbers: a column for each row, or a square for each queen.

use std::ops::Range;

use super::found::{Form, Placement, Spot};
use super::items::{Item, for_each_sequence, span};
use super::likeness::MIN_SIZE;
use super::numbers::{Lexer, NOT_WHOLE};
use super::shape::Separator;

const BRACKETS: [char; 6] = ['(', '[', '{', ')', ']', '}'];
const CLOSING_BRACKETS: [char; 3] = [')', ']', '}'];

/// How a file writes its lists.
#[derive(Clone, Copy, PartialEq)]
pub struct Lists {
    pub lexer: Lexer,
    /// What stands between the two numbers of a square, if the entries are squares.
    pub within_square: Option<Separator>,
    /// What stands between two entries.
    pub separator: Separator,
    /// Whether one sequence may hold many placements, as `1 3 0 2 2 0 3 1` does.
    pub may_hold_many: bool,
}

impl Lists {
    /// Returns every candidate in `text`. `n` is the size that the user gave.
    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        let numbers = self.lexer.items(text);
        match self.within_square {
            None => self.lists_of_columns(text, &numbers, n),
            Some(within) => self.lists_of_squares(text, &numbers, within, n),
        }
    }

    fn lists_of_columns(
        &self,
        text: &str,
        columns: &[Item<i32>],
        n: Option<usize>,
    ) -> Vec<Placement> {
        let form = if self.lexer == Lexer::Digits { Form::Digits } else { Form::Columns };
        let mut found = Vec::new();
        for_each_sequence(text, columns, self.separator, |sequence| {
            for list in sequence.chunks(self.list_length(sequence, n, |&column| column)) {
                let queens = (0..).zip(list).map(|(row, item)| Spot { row, column: item.value });
                found.push(to_placement(text, span(list), form, queens.collect()));
            }
        });
        found
    }

    fn lists_of_squares(
        &self,
        text: &str,
        numbers: &[Item<i32>],
        within_square: Separator,
        n: Option<usize>,
    ) -> Vec<Placement> {
        let squares = pair_up(text, numbers, within_square);
        let mut found = Vec::new();
        for_each_sequence(text, &squares, self.separator, |sequence| {
            if pairs_span_a_bracket(text, sequence)
                || self.pairs_across_squares(text, numbers, sequence)
            {
                return;
            }
            for list in sequence.chunks(self.list_length(sequence, n, |spot| spot.row)) {
                let mut queens: Vec<Spot> = list.iter().map(|item| item.value).collect();
                let starts_with_letter =
                    text.as_bytes()[list[0].start as usize].is_ascii_alphabetic();
                let form = if starts_with_letter { Form::Chess } else { Form::Pairs };
                if form == Form::Chess {
                    for queen in &mut queens {
                        *queen = from_chess(*queen, list.len());
                    }
                }
                queens.sort_unstable();
                found.push(to_placement(text, span(list), form, queens));
            }
        });
        found
    }

    /// Whether `sequence` pairs the end of each square with the start of the next. In `0:1 1:3 2:0`, that
    /// gives `1 1` and `3 2`, with the separator `:`. It leaves a number over at both ends, and each
    /// of the two has that separator too. `numbers` are all those of `text`.
    fn pairs_across_squares(
        &self,
        text: &str,
        numbers: &[Item<i32>],
        sequence: &[Item<Spot>],
    ) -> bool {
        // With a square on each line, the lines say which numbers belong together.
        if self.separator.ends_line {
            return false;
        }
        let Range { start, end } = span(sequence);
        let first = numbers.partition_point(|number| number.span().start < start);
        let past_last = numbers.partition_point(|number| number.span().start < end);
        let Some(before) = numbers[..first].last() else { return false };
        let Some(after) = numbers.get(past_last) else { return false };
        let is_separator =
            |gap: Range<usize>| Separator::of(&text.as_bytes()[gap]) == self.separator;
        is_separator(before.span().end..start) && is_separator(end..after.span().start)
    }

    /// Returns how many entries each placement of `sequence` has. `number` gives an entry's first number.
    fn list_length<T>(
        &self,
        sequence: &[Item<T>],
        n: Option<usize>,
        number: impl Fn(&T) -> i32,
    ) -> usize {
        if !self.may_hold_many {
            return sequence.len();
        }
        // The last number may be a total.
        let numbers = sequence[..sequence.len() - 1].iter().map(|item| number(&item.value));
        let size = n.unwrap_or_else(|| size_that_holds(numbers));
        // The second placement may lack one entry.
        let holds_several = size >= MIN_SIZE && sequence.len() >= 2 * size - 1;
        if holds_several { size } else { sequence.len() }
    }
}

/// Returns the size of the smallest board that has all these columns: 4 for `2 4 1 3`.
fn size_that_holds(columns: impl Iterator<Item = i32> + Clone) -> usize {
    match (columns.clone().min(), columns.max()) {
        (Some(lowest), Some(highest)) => highest.abs_diff(lowest) as usize + 1,
        _ => 0,
    }
}

/// Makes a square of each two numbers that have the separator `within` between them.
pub fn pair_up(text: &str, numbers: &[Item<i32>], within: Separator) -> Vec<Item<Spot>> {
    let mut squares = Vec::new();
    for_each_sequence(text, numbers, within, |sequence| {
        for pair in sequence.chunks_exact(2) {
            squares.push(Item::new(span(pair), Spot { row: pair[0].value, column: pair[1].value }));
        }
    });
    squares
}

/// Whether `sequence` pairs numbers of different brackets, as `1), (2` does in `(1,1), (2,2), (4,3)`.
/// `A[0]=1 A[1]=3` is different: it has a bracket between its pairs too.
fn pairs_span_a_bracket(text: &str, sequence: &[Item<Spot>]) -> bool {
    let [first, second, ..] = sequence else { return false };
    let between_pairs = &text[first.span().end..second.span().start];
    text[first.span()].contains(CLOSING_BRACKETS) && !between_pairs.contains(BRACKETS)
}

/// Chess writes the column first, as a letter, and counts rows from the bottom. At n = 4, `b4` is
/// read as the pair (2, 4), and is row 0, column 1.
fn from_chess(pair: Spot, n: usize) -> Spot {
    let Spot { row: letter, column: rank } = pair;
    let row = if rank == NOT_WHOLE { NOT_WHOLE } else { n as i32 - rank };
    Spot { row, column: letter - 1 }
}

#[inline]
fn to_placement(text: &str, span: Range<usize>, form: Form, queens: Vec<Spot>) -> Placement {
    let mut bad_entry = None;
    if queens.iter().any(|queen| queen.row.min(queen.column) == NOT_WHOLE) {
        bad_entry = Some(first_bad_entry(&text[span.clone()]).into());
    }
    Placement { span, bad_entry, form, n: queens.len(), queens, ..Placement::default() }
}

/// Returns `1.5` of `2 0 3 1.5`.
fn first_bad_entry(list: &str) -> &str {
    let numbers = Lexer::Numbers.items(list);
    match numbers.iter().find(|number| number.value == NOT_WHOLE) {
        Some(number) => &list[number.span()],
        None => list,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_with_nothing_between_them_are_cut_by_the_range_of_their_columns() {
        let separator = Separator::of(b" ");
        let lists =
            Lists { lexer: Lexer::Numbers, within_square: None, separator, may_hold_many: true };
        let sizes = |text| lists.find(text, None).iter().map(|list| list.n).collect::<Vec<_>>();
        assert_eq!(sizes("1 3 0 2 2 0 3 1"), [4, 4]);
        assert_eq!(sizes("1 3 0 2 2 0 3 1 92"), [4, 4, 1]);
        assert_eq!(sizes("1 3 0 2 2 0"), [6]);
    }

    fn count_lists_of_squares(text: &str, within_square: &str, separator: &str) -> usize {
        let lists = Lists {
            lexer: Lexer::Numbers,
            within_square: Some(Separator::of(within_square.as_bytes())),
            separator: Separator::of(separator.as_bytes()),
            may_hold_many: false,
        };
        lists.find(text, None).len()
    }

    #[test]
    fn a_pair_never_spans_a_bracket() {
        assert_eq!(count_lists_of_squares("(1,1), (2,2), (4,", "), (", ","), 0);
        assert_eq!(count_lists_of_squares("A[0]=1 A[1]=3", "]=", " A["), 1);
    }

    #[test]
    fn a_pair_is_not_the_end_of_one_square_and_the_start_of_the_next() {
        assert_eq!(count_lists_of_squares("0:1 1:3 2:0", " ", ":"), 0);
        assert_eq!(count_lists_of_squares("7 0:1 1:3 2:0", ":", " "), 1);
        assert_eq!(count_lists_of_squares("3\n0 1\n1 3\n2 0\n1", " ", "\n"), 1);
    }

    #[test]
    fn chess_counts_rows_from_the_bottom() {
        assert_eq!(from_chess(Spot { row: 2, column: 4 }, 4), Spot { row: 0, column: 1 });
    }
}
