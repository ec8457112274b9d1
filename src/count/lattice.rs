//! The pieces of one of the four lattices.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::piece::{Piece, Queens, Slot, label, labelled};
use super::planes::{MAX_WORDS, Planes, Positions, WORDS};
use super::scheme::colour::Parity;
use crate::board::{LineSet, Square, members};

/// The most queens on one lattice. `Layer::can_hold` rules out more up to n = 29.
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

    /// Every piece with a queen on each row whose column set has one of the first
    /// `slots`, labelled with that slot, in lexicographic order.
    ///
    /// It meets in the middle: each piece of the upper rows is paired with those
    /// of the lower rows that share no column and no diagonal with it.
    pub fn pieces<S: Simd>(
        &self,
        simd: S,
        slot_of: &[Slot],
        slots: Slot,
        positions: &mut Positions,
    ) -> Vec<Piece> {
        assert!(self.rows.len() <= MAX_QUEENS);
        let middle = self.rows.len() / 2;
        let (upper, lower) = (self.part(0..middle), self.part(middle..self.rows.len()));
        simd.vectorize(
            #[inline(always)]
            || {
                let diagonals = Planes::all(simd, &lower, |piece| piece.diagonals);
                let columns = Planes::all(simd, &lower, |piece| piece.label() as u64);
                let mut fitting = vec![0; diagonals.len() * WORDS];
                let mut joined = Vec::new();
                for &top in &upper {
                    for (b, words) in fitting.chunks_exact_mut(WORDS).enumerate() {
                        let free = columns[b].avoiding(top.label() as u64);
                        (free & diagonals[b].avoiding(top.diagonals)).store_slice(words);
                    }
                    let words = &fitting[..lower.len().div_ceil(64)];
                    for (words, lower) in words.chunks(MAX_WORDS).zip(lower.chunks(MAX_WORDS * 64))
                    {
                        let (positions, before) = (positions.of(simd, words), joined.len());
                        joined.resize(before + positions.len(), top);
                        let (out, mut kept) = (&mut joined[before..], 0);
                        for &position in &*positions {
                            let bottom = lower[usize::from(position)];
                            let queens = top.queens | bottom.queens;
                            let slot = slot_of[label(queens)];
                            let diagonals = top.diagonals | bottom.diagonals;
                            out[kept] = Piece { diagonals, queens: labelled(queens, slot) };
                            kept += usize::from(slot < slots);
                        }
                        joined.truncate(before + kept);
                    }
                }
                joined
            },
        )
    }

    /// The pieces of some of the queens, labelled with their column sets.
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
        pieces
    }
}
