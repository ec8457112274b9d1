//! The pieces of one of the four lattices.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::piece::{BITS_PER_QUEEN, Piece, Queens, Slot, labelled};
use super::scheme::colour::Parity;
use crate::board::{LineSet, Square, all_lines, members};

/// The most queens on one lattice. `Layer::has_room` rules out more up to n = 29.
pub const MAX_QUEENS: usize = 12;

/// A piece's rising diagonals are in the bits below this one, and its falling ones in the rest.
const FIRST_FALLING_BIT: u8 = 32;

/// The squares where some rows of one parity cross all columns of one parity.
/// Lattice column c is column `2c + parity` of the board.
pub struct Lattice<'a> {
    /// For each row of the board, its usable squares.
    pub open: &'a [LineSet],
    pub rows: Vec<usize>,
    /// The parity of the columns.
    pub parity: Parity,
}

impl Lattice<'_> {
    /// The number of lattice columns.
    pub fn width(&self) -> usize {
        (self.open.len() + 1 - self.parity.first_line()) / 2
    }

    /// The bit numbers of a square's two diagonals. One colour has only every
    /// other diagonal, so halving their numbers fits each direction in 32 bits.
    pub fn diagonals(&self, row: usize, column: usize) -> [u8; 2] {
        let square = Square::new(row, 2 * column + self.parity.first_line());
        let rising = square.rising() as u8 / 2;
        let falling = square.falling(self.open.len()) as u8 / 2;
        [rising, FIRST_FALLING_BIT + falling]
    }

    /// Adds to `pieces` every piece that has a queen on each row and a wanted set of columns.
    ///
    /// `slot_of` gives the slot of each set of columns. The slots below `labels.len()` are
    /// wanted, and a piece with slot s gets the label `labels.start + s`.
    ///
    /// The pieces of the upper rows (*tops*) and of the lower rows (*bottoms*) are listed
    /// separately, and then joined. Columns are tested first, for all pieces of a set at once.
    pub fn add_pieces<S: Simd>(
        &self,
        simd: S,
        slot_of: &[Slot],
        labels: Range<Slot>,
        pieces: &mut Vec<Piece>,
    ) {
        assert!(self.rows.len() <= MAX_QUEENS);
        let middle = self.rows.len().div_ceil(2);
        let all_tops = self.partial_pieces(0..middle);
        let all_bottoms = self.partial_pieces(middle..self.rows.len());

        // Each set of columns that a bottom can have, with the bottoms that have it.
        let same_columns = |a: &Piece, b: &Piece| a.label() == b.label();
        let bottom_sets: Vec<_> =
            all_bottoms.chunk_by(same_columns).map(|set| (set[0].label(), set)).collect();
        // The sets that are wanted with the current tops, each with the slot of the joined pieces.
        let mut wanted_sets = bottom_sets.clone();
        let mut bottoms = Vec::new();
        for tops in all_tops.chunk_by(same_columns) {
            let mut kept = 0;
            for &(bottom_columns, set) in &bottom_sets {
                // Sets that overlap have too few columns together, and so have no slot.
                let slot = usize::from(slot_of[bottom_columns | tops[0].label()]);
                let is_wanted = slot < labels.len();
                // This is `if is_wanted { push }`, without a branch that the CPU would mispredict.
                wanted_sets[kept] = (slot, set);
                kept += usize::from(is_wanted);
            }
            bottoms.clear();
            for &(slot, set) in &wanted_sets[..kept] {
                let label = labels.start + slot as Slot;
                bottoms.extend(set.iter().map(|piece| piece.labelled(label)));
            }
            join(simd, tops, &bottoms, pieces);
        }
    }

    /// All pieces on the rows `self.rows[queens]`: `0..3` gives those on the first three rows.
    /// Each is labelled with its set of columns, and they are sorted by that label.
    fn partial_pieces(&self, queens: Range<usize>) -> Vec<Piece> {
        let mut pieces = vec![Piece::default()];
        for queen in queens {
            let squares = self.single_queens(queen);
            let mut longer = vec![Piece::default(); pieces.len() * squares.len()];
            let mut kept = 0;
            for piece in &pieces {
                for square in &squares {
                    let shared_diagonals = piece.diagonals & square.diagonals;
                    // Their queens are in different rows, so only the labels can overlap.
                    let shared_columns = piece.queens & square.queens;
                    let fits = (shared_diagonals | shared_columns) == 0;
                    // This is `if fits { push }`, without a branch that the CPU would mispredict.
                    longer[kept] = Piece {
                        diagonals: piece.diagonals | square.diagonals,
                        queens: piece.queens | square.queens,
                    };
                    kept += usize::from(fits);
                }
            }
            longer.truncate(kept);
            pieces = longer;
        }
        pieces.sort_unstable_by_key(Piece::label);
        pieces
    }

    /// A piece of one queen for each open square of the row `self.rows[queen]`.
    #[inline(always)]
    fn single_queens(&self, queen: usize) -> Vec<Piece> {
        let row = self.rows[queen];
        let piece_on = |board_column: usize| {
            let column = board_column / 2;
            let [rising, falling] = self.diagonals(row, column);
            Piece {
                diagonals: (1 << rising) | (1 << falling),
                queens: labelled((column as Queens) << (BITS_PER_QUEEN * queen), 1 << column),
            }
        };
        members(self.open[row] & self.parity.lines()).map(piece_on).collect()
    }
}

/// Joins each of `tops` to each of `bottoms` that shares no diagonal with it, and adds
/// the results to `joined`. A joined piece has the label of its bottom.
#[inline(never)]
fn join<S: Simd>(simd: S, tops: &[Piece], bottoms: &[Piece], joined: &mut Vec<Piece>) {
    simd.vectorize(
        #[inline(always)]
        || {
            for bottoms in bottoms.chunks(64) {
                let mut diagonals = [0; 64];
                for (diagonals, bottom) in diagonals.iter_mut().zip(bottoms) {
                    *diagonals = bottom.diagonals;
                }
                for top in tops {
                    // Bit i is set if `bottoms[i]` fits this top.
                    let mut fitting = 0;
                    for eight in diagonals.chunks_exact(8).rev() {
                        let shared = u64x8::from_slice(simd, eight) & top.diagonals;
                        fitting = fitting << 8 | shared.simd_eq(0).to_bitmask();
                    }
                    fitting &= all_lines(bottoms.len());
                    // Clear the top's label, so that the bottom's label is the one that stays.
                    let queens = labelled(top.queens, 0);
                    // A range has a known length, so `extend` checks the capacity only once.
                    joined.extend((0..fitting.count_ones()).map(|_| {
                        let bottom = bottoms[fitting.trailing_zeros() as usize];
                        fitting &= fitting - 1;
                        Piece {
                            diagonals: top.diagonals | bottom.diagonals,
                            queens: queens | bottom.queens,
                        }
                    }));
                }
            }
        },
    );
}
