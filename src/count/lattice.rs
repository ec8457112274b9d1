//! The pieces of one of the four lattices.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::piece::{Piece, Queens, Slot, labelled};
use super::scheme::colour::Parity;
use crate::board::{LineSet, Square, all_lines, members};

/// The most queens on one lattice. `Layer::has_room` rules out more up to n = 29.
pub const MAX_QUEENS: usize = 12;

/// The squares on some rows of one parity and all columns of one parity.
/// Lattice column c is column `2c + parity` of the board.
pub struct Lattice<'a> {
    /// For each row of the board, its usable squares.
    pub open: &'a [LineSet],
    pub rows: Vec<usize>,
    pub parity: Parity,
}

impl Lattice<'_> {
    pub fn width(&self) -> usize {
        (self.open.len() + 1 - self.parity.first_line()) / 2
    }

    /// The bit numbers of a square's two diagonals. One colour has only every
    /// other diagonal, so halving their numbers fits each direction in 32 bits.
    pub fn diagonals(&self, row: usize, column: usize) -> [u8; 2] {
        let square = Square::new(row, 2 * column + self.parity.first_line());
        [square.rising() as u8 / 2, 32 + square.falling(self.open.len()) as u8 / 2]
    }

    /// Adds every piece with a queen on each row whose column set has one of the first
    /// `slots.len()` slots. Its label is that one of `slots`.
    ///
    /// It meets in the middle: each piece of the upper rows is paired with those of the lower
    /// rows that share no diagonal with it. Columns are settled first, for whole sets at a time.
    pub fn add_pieces<S: Simd>(
        &self,
        simd: S,
        slot_of: &[Slot],
        slots: Range<Slot>,
        pieces: &mut Vec<Piece>,
    ) {
        assert!(self.rows.len() <= MAX_QUEENS);
        let middle = self.rows.len().div_ceil(2);
        let (upper, lower) = (self.part(0..middle), self.part(middle..self.rows.len()));
        let same_columns = |a: &Piece, b: &Piece| a.label() == b.label();
        let lower_sets =
            Vec::from_iter(lower.chunk_by(same_columns).map(|set| (set[0].label(), set)));
        let (mut partners, mut bottoms) = (lower_sets.clone(), Vec::new());
        for tops in upper.chunk_by(same_columns) {
            // Sets that overlap have too few columns between them, and so have no slot.
            let mut kept = 0;
            for &(columns, set) in &lower_sets {
                let slot = slot_of[columns | tops[0].label()];
                partners[kept] = (slot.into(), set);
                kept += usize::from(usize::from(slot) < slots.len());
            }
            bottoms.clear();
            for &(slot, set) in &partners[..kept] {
                bottoms.extend(set.iter().map(|piece| piece.labelled(slots.start + slot as Slot)));
            }
            join(simd, tops, &bottoms, pieces);
        }
    }

    /// The pieces of some of the queens, labelled with their column sets and in the order of those.
    fn part(&self, queens: Range<usize>) -> Vec<Piece> {
        let mut pieces = vec![Piece::default()];
        for queen in queens {
            let row = self.rows[queen];
            let alone = |column: usize| {
                let [rising, falling] = self.diagonals(row, column);
                Piece {
                    diagonals: 1 << rising | 1 << falling,
                    queens: labelled((column as Queens) << (4 * queen), 1 << column),
                }
            };
            let squares =
                Vec::from_iter(members(self.open[row] & self.parity.lines()).map(|c| alone(c / 2)));
            let mut longer = vec![Piece::default(); pieces.len() * squares.len()];
            let mut kept = 0;
            for piece in &pieces {
                for square in &squares {
                    longer[kept] = Piece {
                        diagonals: piece.diagonals | square.diagonals,
                        queens: piece.queens | square.queens,
                    };
                    // Their queens are in different rows, so only the labels can overlap.
                    kept += usize::from(
                        piece.diagonals & square.diagonals | piece.queens & square.queens == 0,
                    );
                }
            }
            longer.truncate(kept);
            pieces = longer;
        }
        pieces.sort_unstable_by_key(Piece::label);
        pieces
    }
}

/// Adds each of `tops` joined to each of `bottoms` that shares no diagonal with it.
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
                    let mut fitting = 0;
                    for eight in diagonals.chunks_exact(8).rev() {
                        let shared = u64x8::from_slice(simd, eight) & top.diagonals;
                        fitting = fitting << 8 | shared.simd_eq(0).to_bitmask();
                    }
                    fitting &= all_lines(bottoms.len());
                    let queens = labelled(top.queens, 0);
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
