//! Lists the ways to read a sample as boards, and says which of them need more than a good score.

use super::symbols::CommonSymbols;
use crate::input::decoding::tidy;
use crate::reader::boards::{Boards, Cell, RowRule};
use crate::reader::cells::{Alphabet, Symbol};
use crate::reader::commonest::commonest;
use crate::reader::found::{Overrides, Placement};
use crate::reader::items::{Item, gaps};
use crate::reader::shape::Separator;

/// The symbol of a blocked square.
const BLOCKED: &str = "#";

/// How many of the commonest separators between cells are tried.
const SEPARATORS_TRIED: usize = 2;

/// A separator is tried if it comes at least once for this many cells. A rarer one, such as the gap
/// between two boards side by side, is not what stands between the cells of a row.
const MAX_CELLS_PER_SEPARATOR: usize = 5;

/// An unlikely symbol is taken for the queen only if a board has this many, one in each row.
const MIN_UNLIKELY_QUEENS: usize = 3;

/// Returns the ways to read `sample`, for each pair of symbols that it suggests or the user gave.
pub fn boards_to_try(sample: &str, given: &Overrides) -> Vec<Boards> {
    let common = CommonSymbols::of(sample);
    let queens = given.queen.as_deref().map_or_else(|| common.queens(), only_symbol);
    let empties = given.empty.as_deref().map_or_else(|| common.empties(), only_symbol);
    // A picture accepts anything as an empty square, so it would ignore the user's symbol.
    let allows_pictures = given.empty.as_deref().is_none_or(|empty| empty.trim().is_empty());
    let mut all = Vec::new();
    // One buffer serves all the pairs.
    let mut cells = Vec::new();
    for queen in &queens {
        for empty in &empties {
            if empty != queen {
                all.extend(boards_of_cells(sample, queen, empty, &mut cells));
            }
        }
        if allows_pictures && can_be_in_a_picture(queen) {
            all.push(Boards::new(queen, &[(queen.clone(), Cell::Queen)], RowRule::Picture));
        }
    }
    all
}

fn only_symbol(given: &str) -> Vec<Symbol> {
    vec![Symbol::Text(tidy(given).trim().into())]
}

/// Returns the ways to read `sample` with these two symbols.
fn boards_of_cells(
    sample: &str,
    queen: &Symbol,
    empty: &Symbol,
    cells: &mut Vec<Item<Cell>>,
) -> Vec<Boards> {
    let symbols = vec![(empty.clone(), Cell::Empty), (queen.clone(), Cell::Queen)];
    Alphabet::new(symbols.clone()).find_cells(sample, cells);
    if are_mostly_queens(cells) {
        return Vec::new();
    }
    let mut with_blocked = symbols.clone();
    with_blocked.push((Symbol::Text(BLOCKED.into()), Cell::Blocked));
    let mut all = Vec::new();
    for separator in cell_separators(sample, cells) {
        all.push(Boards::new(queen, &symbols, RowRule::Sequences(separator)));
        all.push(Boards::new(queen, &symbols, RowRule::WholeLine));
        if sample.contains(BLOCKED) {
            all.push(Boards::new(queen, &with_blocked, RowRule::Sequences(separator)));
        }
    }
    all
}

/// In `OXOO`, the `O` cannot be the queen.
fn are_mostly_queens(cells: &[Item<Cell>]) -> bool {
    let queens = cells.iter().filter(|cell| cell.value == Cell::Queen).count();
    2 * queens > cells.len()
}

/// Returns the common separators of `cells`. A separator has no line end and no word.
fn cell_separators(sample: &str, cells: &[Item<Cell>]) -> Vec<Separator> {
    let within_lines = gaps(sample, cells).filter(|gap| gap.iter().all(|&byte| byte != b'\n'));
    let without_words = within_lines.map(Separator::of).filter(|separator| !separator.has_word);
    let mut separators = Vec::new();
    for (separator, count) in commonest(without_words, SEPARATORS_TRIED) {
        if count * MAX_CELLS_PER_SEPARATOR >= cells.len() {
            separators.push(separator);
        }
    }
    separators
}

/// With `0` for the queen, any lists such as `1 3 0 2` would make a picture.
fn can_be_in_a_picture(queen: &Symbol) -> bool {
    match queen {
        Symbol::Text(text) => !text.contains(|c: char| c.is_ascii_digit()),
        Symbol::Number(_) => false,
        Symbol::AnyNumber => true,
    }
}

/// Counts the ways in which `boards` accepts a cell that a stricter layout would call damage: any
/// text as an empty square, and any number as a queen. With both, even `--- 1 ---` is a row.
pub fn leniency(boards: &Boards) -> usize {
    usize::from(boards.row_rule == RowRule::Picture)
        + usize::from(boards.queen == Symbol::AnyNumber)
}

/// Whether `boards` is an unusual layout, and what it `found` in a sample shows no need for it.
pub fn lacks_evidence(boards: &Boards, found: &[Placement]) -> bool {
    if boards.row_rule == RowRule::WholeLine && !has_boards_side_by_side(found) {
        return true;
    }
    is_unlikely_queen(&boards.queen) && !found.iter().any(has_one_queen_in_each_row)
}

fn has_boards_side_by_side(found: &[Placement]) -> bool {
    found.windows(2).any(|pair| pair[0].span == pair[1].span)
}

/// A `#` is more often a blocked square, and the numbers of `0 2 ? ?` are more often columns.
fn is_unlikely_queen(queen: &Symbol) -> bool {
    *queen == Symbol::Text(BLOCKED.into()) || *queen == Symbol::AnyNumber
}

/// Rows with no queen may come at the top and at the bottom.
fn has_one_queen_in_each_row(board: &Placement) -> bool {
    board.queens.len() >= MIN_UNLIKELY_QUEENS
        && board.queens.windows(2).all(|pair| pair[0].row + 1 == pair[1].row)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The row rules that remain for `sample` with this queen.
    fn rules(sample: &str, queen: &str, empty: &str) -> Vec<RowRule> {
        let given = Overrides {
            queen: Some(queen.into()),
            empty: Some(empty.into()),
            ..Overrides::default()
        };
        let mut all = boards_to_try(sample, &given);
        all.retain(|boards| !lacks_evidence(boards, &boards.find(sample, None)));
        all.iter().map(|boards| boards.row_rule).collect()
    }

    #[test]
    fn the_commoner_symbol_is_not_the_queen_and_a_digit_makes_no_picture() {
        let sequences = RowRule::Sequences(Separator::default());
        assert!(rules("OXOO", "X", "O") == [sequences]);
        assert!(rules("OXOO", "O", "X").is_empty());
        assert!(rules("| |X| |", "X", " ").contains(&RowRule::Picture));
        assert!(!rules("| |1| |", "1", " ").contains(&RowRule::Picture));
    }

    #[test]
    fn whole_lines_are_rows_only_for_boards_side_by_side() {
        let sample = ".Q..  ..Q.\n...Q  Q...\nQ...  ...Q\n..Q.  .Q..";
        let sequences = RowRule::Sequences(Separator::default());
        assert!(rules(sample, "Q", ".") == [sequences, RowRule::WholeLine]);
    }

    #[test]
    fn a_hash_is_the_queen_only_with_one_in_each_row() {
        assert!(!rules(".#..\n...#\n#...\n..#.", "#", ".").is_empty());
        assert!(rules(".#.#\n....\n#...\n..#.", "#", ".").is_empty());
    }
}
