//! Placements that are drawn. Cells make rows (cell_rows.rs, picture.rs), rows with the same
//! separator make a *stack*, and a stack is cut into boards (stack.rs).

mod cell_rows;
mod picture;
mod rows;
mod stack;

use self::cell_rows::rows_of_cells;
use self::picture::rows_of_picture;
pub use self::rows::Cell;
use self::rows::{Row, Rows};
use self::stack::cut_into_boards;
use super::cells::{Alphabet, Symbol};
use super::commonest::usual;
use super::found::Placement;
use super::items::{for_each_sequence, gaps};
use super::likeness::MIN_SIZE;
use super::shape::Separator;

/// The usual width of a row, and the usual separator of two, are taken from this many rows.
const ROWS_SAMPLED: usize = 1000;

/// Beside wider boards than this, three cells are more likely decoration than a damaged row.
const MAX_WIDTH_BESIDE_TINY_ROW: u32 = 5;

/// How a line is made into rows.
#[derive(Clone, Copy, PartialEq)]
pub enum RowRule {
    /// Each sequence of cells with this separator is a row: `. Q . .`
    Sequences(Separator),
    /// All the cells of a line are one row, for boards that stand side by side: `.Q..   ..Q.`
    WholeLine,
    /// Only queens are cells, and a queen's distance from the left gives its column. This reads
    /// boards whose empty squares are blank, chequered or wide: `|   | Q |   |   |`
    Picture,
}

/// How a file draws its boards.
#[derive(Clone)]
pub struct Boards {
    pub queen: Symbol,
    pub row_rule: RowRule,
    alphabet: Alphabet<Cell>,
}

impl Boards {
    /// `symbols` has `queen` among the others.
    pub fn new(queen: &Symbol, symbols: &[(Symbol, Cell)], row_rule: RowRule) -> Self {
        Self { queen: queen.clone(), row_rule, alphabet: Alphabet::new(symbols.to_vec()) }
    }

    /// Returns every board of `text`, whole or not. `n` is the size that the user gave.
    pub fn find(&self, text: &str, n: Option<usize>) -> Vec<Placement> {
        let mut rows = match self.row_rule {
            RowRule::Sequences(separator) => {
                rows_of_cells(text, &self.alphabet, Some(separator), n)
            }
            RowRule::WholeLine => rows_of_cells(text, &self.alphabet, None, n),
            RowRule::Picture => rows_of_picture(text, &self.alphabet),
        };
        let width = usual_width(&rows);
        rows.items.retain(|row| row.value.width == width || is_damaged_row(row.value, width));

        let first_rows = &rows.items[..rows.items.len().min(ROWS_SAMPLED)];
        let separator = usual(gaps(text, first_rows).map(Separator::of)).unwrap_or_default();
        let mut found = Vec::new();
        for_each_sequence(text, &rows.items, separator, |stack| {
            cut_into_boards(&rows, stack, n, &mut found)
        });
        found
    }
}

/// Returns the width that most rows with a queen have. If no row has one, all rows count.
fn usual_width(rows: &Rows) -> u32 {
    let all = || rows.items.iter().map(|row| row.value);
    let with_queen = all().filter(|row| row.queens > 0).take(ROWS_SAMPLED);
    match usual(with_queen.map(|row| row.width)) {
        Some(width) => width,
        None => usual(all().map(|row| row.width)).unwrap_or(0),
    }
}

/// Whether a row of an unusual width is kept, as `..Q..` is among rows of 6. A line of one symbol,
/// such as `----------` or `**********`, is decoration.
fn is_damaged_row(row: Row, usual_width: u32) -> bool {
    let has_both_symbols = 0 < row.queens && row.queens < row.width;
    has_both_symbols && (row.width as usize >= MIN_SIZE || usual_width <= MAX_WIDTH_BESIDE_TINY_ROW)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_another_width_is_kept_unless_it_is_decoration() {
        let row = |text| Rows::drawn(text).items[0].value;
        assert!(is_damaged_row(row("..Q.."), 6));
        assert!(!is_damaged_row(row(".........."), 6));
        assert!(!is_damaged_row(row("QQQQQQQQQQ"), 6));
        assert!(is_damaged_row(row(".Q."), 5));
        assert!(!is_damaged_row(row(".Q."), 6));
    }
}
