//! The layouts of boards to try.

use super::symbols::symbols;
use crate::input::decoding::tidy;
use crate::reader::boards::rows::Cell;
use crate::reader::boards::{Boards, RowRule};
use crate::reader::cells::{Alphabet, Symbol};
use crate::reader::commonest::commonest;
use crate::reader::found::{Overrides, Placement};
use crate::reader::items::between;
use crate::reader::shape::Separator;

impl Boards {
    /// Every layout that the commonest symbols of `sample` suggest.
    pub fn candidates(sample: &str, given: &Overrides) -> Vec<Self> {
        let (queens, empties) = symbols(sample);
        let narrowed = |symbols, given: &Option<String>| match given {
            Some(text) => vec![Symbol::Text(tidy(text).trim().into())],
            None => symbols,
        };
        let empties = narrowed(empties, &given.empty);
        let mut layouts = Vec::new();
        let mut cells = Vec::new();
        for queen in narrowed(queens, &given.queen) {
            let mut add = |signs: &[(Symbol, Cell)], cut| {
                layouts.push(Self {
                    queen: queen.clone(),
                    alphabet: Alphabet::new(signs.to_vec()),
                    cut,
                });
            };
            for empty in empties.iter().filter(|&empty| *empty != queen) {
                let signs = [
                    (empty.clone(), Cell::Empty),
                    (queen.clone(), Cell::Queen),
                    (Symbol::Text("#".into()), Cell::Blocked),
                ];
                Alphabet::new(signs[..2].to_vec()).cells(sample, &mut cells);
                if 2 * cells.iter().filter(|cell| cell.value == Cell::Queen).count() > cells.len() {
                    continue;
                }
                let within_lines = cells
                    .windows(2)
                    .map(|pair| between(sample, &pair[0], &pair[1]))
                    .filter(|gap| gap.iter().all(|&byte| byte != b'\n'))
                    .map(Separator::of)
                    .filter(|separator| !separator.has_word);
                for (separator, _) in commonest(within_lines, 2)
                    .into_iter()
                    .filter(|&(_, count)| 5 * count >= cells.len())
                {
                    add(&signs[..2], RowRule::Runs(separator));
                    add(&signs[..2], RowRule::Whole);
                    if sample.contains('#') {
                        add(&signs, RowRule::Runs(separator));
                    }
                }
            }
            // One digit among others makes a picture of any lists.
            if !matches!(&queen, Symbol::Text(text) if text.contains(|c: char| c.is_ascii_digit()))
                && !matches!(queen, Symbol::Number(_))
            {
                add(&[(queen.clone(), Cell::Queen)], RowRule::Picture);
            }
        }
        layouts
    }

    /// Whether it takes for a cell what a stricter layout would call damage.
    pub fn is_lenient(&self) -> bool {
        self.cut == RowRule::Picture || self.queen == Symbol::Numbered
    }

    /// Whether `found`, in a sample, shows a need for this layout.
    pub fn is_called_for(&self, found: &[Placement]) -> bool {
        let are_side_by_side = || found.windows(2).any(|pair| pair[0].span == pair[1].span);
        // A `#` is a blocked square, and the numbers of `0 2 ? ?` are columns, unless there is one for each row.
        let is_unlikely_queen =
            self.queen == Symbol::Text("#".into()) || self.queen == Symbol::Numbered;
        let has_one_a_row = || {
            found.iter().any(|board| {
                board.queens.windows(2).all(|pair| pair[0].row + 1 == pair[1].row)
                    && board.queens.len() > 2
            })
        };
        (self.cut != RowRule::Whole || are_side_by_side())
            && (!is_unlikely_queen || has_one_a_row())
    }
}
