//! Tests one placement against a whole block of others, at one load for every
//! two of its queens. The kernels are built on this.
//!
//! For each pair of rows of the *scalar* lattice, a table says which
//! placements of the *lane* block survive queens on any two columns:
//!
//! ```text
//!   queens:   (c0, c1)       (c2, c3)       (c4)
//!                |              |             |
//!             table 0   &    table 1   &   table 2   =  the compatible placements
//! ```

use fearless_simd::prelude::*;

use super::lattice::{Lattice, MAX_QUEENS, Queens};
use super::planes::Block;

/// A byte indexes a table, but only about 11 of every 16 entries are used. The
/// spare entries shift each table onto other cache sets than the one before.
const TABLE_LEN: usize = 256 + 5;

/// The diagonals of each square of a scalar lattice, row by row.
pub struct Shape(Vec<Vec<[u8; 2]>>);

impl Shape {
    pub fn of(lattice: &Lattice) -> Self {
        let squares = |&row| {
            (0..lattice.width())
                .map(|c| lattice.diagonals(row, c))
                .collect()
        };
        Self(lattice.rows.iter().map(squares).collect())
    }

    /// How many tables a placement needs.
    pub fn pairs(&self) -> usize {
        self.0.len().div_ceil(2).max(1)
    }
}

/// Calls `$kernel::<_, PAIRS>` with the number of pairs as a constant, so that
/// [`Tables::compatible`] unrolls.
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
}

pub struct Tables<S: Simd>([[S::u64s; TABLE_LEN]; MAX_QUEENS / 2]);

impl<S: Simd> Matcher<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            tables: Box::new(Tables([[S::u64s::splat(simd, 0); TABLE_LEN]; _])),
        }
    }

    /// Fills the tables for scalar placements of `shape` against `block`.
    #[inline(never)]
    pub fn load(&mut self, shape: &Shape, block: &Block<S>) {
        let (simd, tables) = (self.simd, &mut self.tables.0);
        simd.vectorize(
            #[inline(always)]
            move || {
                tables[0][0] = block.avoiding(0);
                for (rows, table) in shape.0.chunks(2).zip(tables) {
                    let mut seconds = [!S::u64s::splat(simd, 0); 16];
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

    pub fn tables(&self) -> &Tables<S> {
        &self.tables
    }
}

impl<S: Simd> Tables<S> {
    /// The placements of the loaded block that share no diagonal with `queens`.
    #[inline(always)]
    pub fn compatible<const PAIRS: usize>(&self, queens: Queens) -> S::u64s {
        let mut survivors = self.0[0][usize::from(queens as u8)];
        for pair in 1..PAIRS {
            survivors &= self.0[pair][usize::from((queens >> (8 * pair)) as u8)];
        }
        survivors
    }
}
