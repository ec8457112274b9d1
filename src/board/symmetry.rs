//! The eight rotations and reflections of the board.

use super::lines::MAX_LINES;
use super::square::{Column, Square};

/// A rotation or a reflection of the board. Each maps a solution of an open board to a solution.
///
/// ```
/// use queens::{Square, Symmetry};
///
/// assert_eq!(Symmetry::QuarterTurn.apply(8, Square::new(0, 0)), Square::new(0, 7));
/// assert_eq!(Symmetry::MirrorLeftRight.apply_to_solution(&[1, 3, 0, 2]), [2, 0, 3, 1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// Every square stays where it is.
    Identity,
    /// A quarter turn clockwise: the top row becomes the right column.
    QuarterTurn,
    /// A half turn.
    HalfTurn,
    /// Three quarter turns clockwise, which is one anticlockwise.
    ThreeQuarterTurn,
    /// Left and right change places.
    MirrorLeftRight,
    /// A reflection in the long `/` diagonal.
    MirrorRisingDiagonal,
    /// Top and bottom change places.
    MirrorTopBottom,
    /// A reflection in the long `\` diagonal: rows become columns.
    MirrorFallingDiagonal,
}

impl Symmetry {
    /// All eight, the identity first. `symmetry as usize` is an index into this array.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::MirrorLeftRight,
        Self::MirrorRisingDiagonal,
        Self::MirrorTopBottom,
        Self::MirrorFallingDiagonal,
    ];

    /// Where `square` goes on an n by n board.
    ///
    /// # Panics
    ///
    /// If `square` is off the board.
    #[inline]
    #[must_use]
    pub fn apply(self, n: usize, square: Square) -> Square {
        let Square { row, column } = square;
        assert!(row < n && column < n, "the square is off the board");
        let from_bottom = n - 1 - row;
        let from_right = n - 1 - column;
        match self {
            Self::Identity => square,
            Self::QuarterTurn => Square::new(column, from_bottom),
            Self::HalfTurn => Square::new(from_bottom, from_right),
            Self::ThreeQuarterTurn => Square::new(from_right, row),
            Self::MirrorLeftRight => Square::new(row, from_right),
            Self::MirrorRisingDiagonal => Square::new(from_right, from_bottom),
            Self::MirrorTopBottom => Square::new(from_bottom, column),
            Self::MirrorFallingDiagonal => Square::new(column, row),
        }
    }

    /// The image of a solution, or of any placement with one queen in each row and each column.
    ///
    /// # Panics
    ///
    /// If a column is off the board, or holds two queens.
    #[must_use]
    pub fn apply_to_solution(self, columns: &[Column]) -> Vec<Column> {
        let n = columns.len();
        let mut image = vec![0; n];
        let mut has_queen = vec![false; n];
        for (row, &column) in columns.iter().enumerate() {
            let queen = self.apply(n, Square::new(row, column));
            assert!(!has_queen[column], "two queens share a column");
            has_queen[column] = true;
            image[queen.row] = queen.column;
        }
        image
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self {
            Self::QuarterTurn => Self::ThreeQuarterTurn,
            Self::ThreeQuarterTurn => Self::QuarterTurn,
            own_inverse => own_inverse,
        }
    }

    /// The symmetry that does this one first, and `next` after it.
    ///
    /// ```
    /// use queens::Symmetry::{HalfTurn, MirrorLeftRight, MirrorTopBottom};
    ///
    /// assert_eq!(MirrorLeftRight.then(MirrorTopBottom), HalfTurn);
    /// ```
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // No two symmetries move this square to the same place, so where it goes identifies the symmetry.
        const N: usize = 4;
        const PROBE: Square = Square::new(0, 1);
        let target = next.apply(N, self.apply(N, PROBE));
        let both = Self::ALL.into_iter().find(|both| both.apply(N, PROBE) == target);
        both.expect("two symmetries make a symmetry")
    }
}

/// Whether no rotation or reflection of `solution` comes before it in lexicographic order. For n up to 64.
pub(crate) fn is_least(solution: &[Column]) -> bool {
    let last = solution.len() - 1;
    // Below, `% MAX_LINES` changes no column. It lets the compiler leave out the bounds checks.
    let mut row_of = [0_u8; MAX_LINES];
    for (row, &column) in solution.iter().enumerate() {
        row_of[column % MAX_LINES] = row as u8;
    }
    let row_of = |column: Column| usize::from(row_of[column % MAX_LINES]);
    // Each image has a call of its own. A loop over `Symmetry::ALL` makes `--unique` a sixth slower.
    let mirror_left_right = |row: usize| last - solution[row];
    let mirror_top_bottom = |row: usize| solution[last - row];
    let mirror_falling_diagonal = |row: usize| row_of(row);
    let mirror_rising_diagonal = |row: usize| last - row_of(last - row);
    let quarter_turn = |row: usize| last - row_of(row);
    let half_turn = |row: usize| last - solution[last - row];
    let three_quarter_turn = |row: usize| row_of(last - row);
    is_at_most(solution, mirror_left_right)
        && is_at_most(solution, mirror_top_bottom)
        && is_at_most(solution, mirror_falling_diagonal)
        && is_at_most(solution, mirror_rising_diagonal)
        && is_at_most(solution, quarter_turn)
        && is_at_most(solution, half_turn)
        && is_at_most(solution, three_quarter_turn)
}

/// Whether `solution` equals an image or comes before it. `image(row)` is the column of the
/// image's queen in that row. The first row nearly always decides, so the rest is not worked out.
#[inline(always)]
fn is_at_most(solution: &[Column], image: impl Fn(usize) -> Column) -> bool {
    for (row, &column) in solution.iter().enumerate() {
        let image_column = image(row);
        if column != image_column {
            return column < image_column;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A solution whose eight images all differ.
    const SOLUTION: [Column; 5] = [0, 2, 4, 1, 3];

    #[test]
    fn each_symmetry_does_what_its_name_says() {
        let images = Symmetry::ALL.map(|symmetry| symmetry.apply_to_solution(&SOLUTION));
        let expected = [
            [0, 2, 4, 1, 3],
            [4, 1, 3, 0, 2],
            [1, 3, 0, 2, 4],
            [2, 4, 1, 3, 0],
            [4, 2, 0, 3, 1],
            [2, 0, 3, 1, 4],
            [3, 1, 4, 2, 0],
            [0, 3, 1, 4, 2],
        ];
        assert_eq!(images, expected);
    }

    #[test]
    fn symmetries_compose_and_invert() {
        for (index, first) in Symmetry::ALL.into_iter().enumerate() {
            assert_eq!(first as usize, index);
            assert_eq!(first.then(first.inverse()), Symmetry::Identity);
            for next in Symmetry::ALL {
                let in_two_steps = next.apply_to_solution(&first.apply_to_solution(&SOLUTION));
                assert_eq!(first.then(next).apply_to_solution(&SOLUTION), in_two_steps);
            }
        }
    }

    #[test]
    #[should_panic(expected = "two queens share a column")]
    fn a_placement_that_has_no_image_is_refused() {
        let _ = Symmetry::QuarterTurn.apply_to_solution(&[0, 0]);
    }
}
