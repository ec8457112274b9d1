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

use fearless_simd::prelude::*;

use crate::count::lattice::{Lattice, MAX_QUEENS};
use crate::count::piece::Queens;
use crate::count::planes::{Bits, Planes};

/// A byte indexes a table, but only about 11 of every 16 entries are used. The
/// spare entries shift each table onto other cache sets than the one before.
const TABLE_LEN: usize = 256 + 5;

/// Where the diagonals cross a scalar lattice.
pub struct Shape {
    /// The diagonals of each square, row by row.
    rows: Vec<Vec<[u8; 2]>>,
    /// For each diagonal, its column in each row. No lattice has a column 15, which stands for none.
    columns: [Queens; 64],
}

impl Shape {
    pub fn of(lattice: &Lattice) -> Self {
        let squares =
            |&row| Vec::from_iter((0..lattice.width()).map(|c| lattice.diagonals(row, c)));
        let rows: Vec<_> = lattice.rows.iter().map(squares).collect();
        let mut columns = [Queens::MAX; 64];
        for (row, squares) in rows.iter().enumerate() {
            for (column, diagonals) in (0..).zip(squares) {
                for &diagonal in diagonals {
                    columns[usize::from(diagonal)] ^= (15 ^ column) << (4 * row);
                }
            }
        }
        Self { rows, columns }
    }

    /// A queen in each row, on its square of `diagonal`.
    pub fn queens_on(&self, diagonal: usize) -> Queens {
        self.columns[diagonal]
    }
}

/// Calls `$kernel::<_, PAIRS>` with the number of pairs as a constant, so that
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

pub struct Matcher<S: Simd> {
    pub simd: S,
    tables: Box<Tables<S>>,
    pairs: usize,
}

pub struct Tables<S: Simd>([[Bits<S>; TABLE_LEN]; MAX_QUEENS / 2]);

impl<S: Simd> Matcher<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, pairs: 1, tables: Box::new(Tables([[Bits::splat(simd, 0); TABLE_LEN]; _])) }
    }

    /// Fills the tables for scalar pieces of `shape` against `block`.
    #[inline(never)]
    pub fn load(&mut self, shape: &Shape, block: &Planes<S>) {
        self.pairs = shape.rows.len().div_ceil(2).max(1);
        let simd = self.simd;
        let tables = &mut self.tables.0;
        simd.vectorize(
            #[inline(always)]
            move || {
                tables[0][0] = block.occupied();
                for (rows, table) in shape.rows.chunks(2).zip(tables) {
                    let mut seconds = [!Bits::splat(simd, 0); 16];
                    let second_row = rows.get(1).map_or(&[][..], |row| row);
                    for (second, &square) in seconds.iter_mut().zip(second_row) {
                        *second = block.avoiding_pair(square);
                    }
                    for (c, &square) in rows[0].iter().enumerate().take(16) {
                        let first = block.avoiding_pair(square);
                        // A fixed bound lets the compiler keep `seconds` in registers.
                        for d in 0..15 {
                            if d == second_row.len().max(1) {
                                break;
                            }
                            table[16 * d + c] = first & seconds[d];
                        }
                    }
                }
            },
        );
    }

    /// How many tables a piece needs.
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
