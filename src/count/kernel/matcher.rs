//! Tests one piece against a whole block of others, at one load for every
//! two of its queens. The kernels are built on this.
//!
//! For each pair of rows of the *scalar* lattice, a table says which
//! pieces of the *lane* block survive queens on any two columns:
//!
//! ```text
//!   queens:   (c0, c1)       (c2, c3)       (c4)
//!                |              |             |
//!             table 0   &    table 1   &   table 2   =  the pieces that fit
//! ```
//!
//! The lane pieces that fit a scalar piece are its *survivors*. These small tables are
//! not *the* table of table.rs, which holds the light colour's counts.

use fearless_simd::prelude::*;

use crate::count::lattice::{Lattice, MAX_QUEENS};
use crate::count::piece::{BITS_PER_QUEEN, Queens};
use crate::count::planes::{Bits, Planes};

/// A table has an entry for each value of a byte, and 5 entries of padding. Only about 11 of
/// every 16 entries are used, so without the padding all tables would crowd the same cache sets.
const TABLE_LEN: usize = 256 + 5;

/// How many values the four bits of a queen's column can have.
const COLUMN_VALUES: usize = 1 << BITS_PER_QUEEN;

/// The most columns that a lattice has.
const MAX_COLUMNS: usize = COLUMN_VALUES - 1;

/// No lattice has this column, so it stands for no square.
const NO_COLUMN: Queens = 15;

/// Where the diagonals cross a scalar lattice.
pub struct DiagonalMap {
    /// The diagonals of each square, row by row.
    rows: Vec<Vec<[u8; 2]>>,
    /// For each diagonal, its column in each row, or [`NO_COLUMN`] where it misses the row.
    columns: [Queens; 64],
}

impl DiagonalMap {
    pub fn of(lattice: &Lattice) -> Self {
        let diagonals_in = |&row: &usize| -> Vec<_> {
            (0..lattice.width()).map(|column| lattice.diagonals(row, column)).collect()
        };
        let rows: Vec<_> = lattice.rows.iter().map(diagonals_in).collect();
        // Every row starts as `NO_COLUMN`. The XOR below turns that into `column`.
        let mut columns = [Queens::MAX; 64];
        for (row, squares) in rows.iter().enumerate() {
            for (column, diagonals) in (0..).zip(squares) {
                let change = (NO_COLUMN ^ column) << (BITS_PER_QUEEN * row);
                for &diagonal in diagonals {
                    columns[usize::from(diagonal)] ^= change;
                }
            }
        }
        Self { rows, columns }
    }

    /// The squares of `diagonal`, written as a piece with a queen on each of them.
    pub fn queens_on(&self, diagonal: usize) -> Queens {
        self.columns[diagonal]
    }
}

/// Calls `$kernel::<_, PAIRS>` with the number of pairs of rows as a constant, so that
/// [`Tables::survivors`] unrolls.
macro_rules! with_pairs {
    ($pairs:expr, $kernel:ident $arguments:tt) => {
        match $pairs {
            1 => $kernel::<_, 1> $arguments,
            2 => $kernel::<_, 2> $arguments,
            3 => $kernel::<_, 3> $arguments,
            4 => $kernel::<_, 4> $arguments,
            5 => $kernel::<_, 5> $arguments,
            _ => $kernel::<_, 6> $arguments,
        }
    };
}
pub(super) use with_pairs;

/// The tables for one block at a time.
pub struct Matcher<S: Simd> {
    pub simd: S,
    tables: Box<Tables<S>>,
    /// How many of the tables are filled.
    pairs: usize,
}

/// A table for each pair of rows. Its index is the byte of [`Queens`] with those rows' columns.
pub struct Tables<S: Simd>([[Bits<S>; TABLE_LEN]; MAX_QUEENS / 2]);

impl<S: Simd> Matcher<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, pairs: 1, tables: Box::new(Tables([[Bits::splat(simd, 0); TABLE_LEN]; _])) }
    }

    /// Fills the tables for testing `block` against the scalar pieces of a lattice.
    #[inline(never)]
    pub fn load(&mut self, diagonal_map: &DiagonalMap, block: &Planes<S>) {
        self.pairs = diagonal_map.rows.len().div_ceil(2).max(1);
        let simd = self.simd;
        let tables = &mut self.tables.0;
        simd.vectorize(
            #[inline(always)]
            move || {
                // A scalar piece with no queens fits every piece of the block.
                tables[0][0] = block.occupied();
                for (rows, table) in diagonal_map.rows.chunks(2).zip(tables) {
                    // For each column of the second row, the pieces that survive a queen there.
                    // The last table may have no second row. Then all survive, under column 0.
                    let mut seconds = [!Bits::splat(simd, 0); COLUMN_VALUES];
                    let second_row = rows.get(1).map_or(&[][..], |row| row);
                    for (second, &square) in seconds.iter_mut().zip(second_row) {
                        *second = block.avoiding_pair(square);
                    }
                    for (first_column, &square) in rows[0].iter().enumerate().take(COLUMN_VALUES) {
                        let first = block.avoiding_pair(square);
                        // A fixed bound lets the compiler keep `seconds` in registers.
                        for second_column in 0..MAX_COLUMNS {
                            if second_column == second_row.len().max(1) {
                                break;
                            }
                            table[COLUMN_VALUES * second_column + first_column] =
                                first & seconds[second_column];
                        }
                    }
                }
            },
        );
    }

    /// How many pairs of rows a scalar piece has, and so how many tables it needs.
    pub fn pairs(&self) -> usize {
        self.pairs
    }

    pub fn tables(&self) -> &Tables<S> {
        &self.tables
    }
}

impl<S: Simd> Tables<S> {
    /// The pieces of the loaded block that share no diagonal with `queens`.
    #[inline(always)]
    pub fn survivors<const PAIRS: usize>(&self, queens: Queens) -> Bits<S> {
        let mut survivors = self.0[0][usize::from(queens as u8)];
        for pair in 1..PAIRS {
            survivors &= self.0[pair][usize::from((queens >> (8 * pair)) as u8)];
        }
        survivors
    }
}
