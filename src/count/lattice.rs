//! The placements of queens on one of the four lattices.

use fearless_simd::prelude::*;

use super::planes::{Block, MAX_WORDS, Positions};
use crate::Square;
use crate::board::{LineSet, members};

/// The most queens on one lattice. `Layer::can_hold` rules out more up to n = 29.
pub const MAX_QUEENS: usize = 12;

/// The squares on some rows of one parity and all columns of one parity.
/// Lattice column c is column `2c + parity` of the board.
pub struct Lattice<'a> {
    /// For each row of the board, its usable squares.
    pub open: &'a [LineSet],
    pub rows: Vec<usize>,
    pub parity: usize,
}

/// The columns of a placement and a label, in one word:
///
/// ```text
///   63        48 47                        8 7    4 3    0
///   |   label   |            ...            | 2nd  | 1st  |   lattice column of each queen
/// ```
///
/// The label is at first the set of lattice columns, and then that set's [`Slot`].
/// It is a bare integer so that vectors can hold it.
pub type Queens = u64;

/// Padding. No lattice has a column 15, so it matches nothing.
pub const NOBODY: Queens = Queens::MAX;

#[inline(always)]
pub fn label(queens: Queens) -> usize {
    (queens >> 48) as usize
}

fn labelled(queens: Queens, label: Slot) -> Queens {
    queens << 16 >> 16 | u64::from(label) << 48
}

/// The row or lane that a column set has in a task's table.
pub type Slot = u16;

/// The slot of a column set that a tile does not need.
pub const UNUSED: Slot = Slot::MAX;

/// Queens on a lattice that do not attack each other.
#[derive(Clone, Copy, Default)]
pub struct Piece {
    /// The diagonals that they hold; see [`Lattice::diagonals`].
    pub diagonals: u64,
    pub queens: Queens,
}

impl Piece {
    #[inline(always)]
    pub fn label(&self) -> usize {
        label(self.queens)
    }

    /// The columns of the first `count` queens, to compare with another piece's.
    pub fn first_columns(&self, count: usize) -> u64 {
        self.queens & ((1 << (4 * count)) - 1)
    }
}

impl Lattice<'_> {
    pub fn width(&self) -> usize {
        (self.open.len() + 1 - self.parity) / 2
    }

    /// The bit numbers of a square's two diagonals. One colour has only every
    /// other diagonal, so halving their numbers fits each direction in 32 bits.
    pub fn diagonals(&self, row: usize, column: usize) -> [u8; 2] {
        let square = Square::new(row, 2 * column + self.parity);
        [
            square.rising() as u8 / 2,
            32 + square.falling(self.open.len()) as u8 / 2,
        ]
    }

    /// Every placement with a queen on each row whose column set has a slot,
    /// labelled with that slot, in lexicographic order.
    pub fn pieces<S: Simd>(
        &self,
        simd: S,
        slots: &[Slot],
        positions: &mut Positions,
    ) -> Vec<Piece> {
        assert!(self.rows.len() <= MAX_QUEENS);
        self.join(simd, 0..self.rows.len(), |set| slots[set], positions)
    }

    /// Meets in the middle: pairs each placement of the upper rows with those
    /// of the lower rows that share no column and no diagonal with it.
    fn join<S: Simd>(
        &self,
        simd: S,
        queens: std::ops::Range<usize>,
        relabel: impl Fn(usize) -> Slot,
        positions: &mut Positions,
    ) -> Vec<Piece> {
        let middle = queens.start + queens.len() / 2;
        let upper = self.part(simd, queens.start..middle, positions);
        let lower = self.part(simd, middle..queens.end, positions);
        simd.vectorize(
            #[inline(always)]
            || {
                let diagonals = Block::all(simd, &lower, |piece| piece.diagonals);
                let columns = Block::all(simd, &lower, |piece| piece.label() as u64);
                let mut fitting = vec![0; diagonals.len() * S::u64s::LEN];
                let mut joined = Vec::new();
                for &top in &upper {
                    for (b, words) in fitting.chunks_exact_mut(S::u64s::LEN).enumerate() {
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
                            let slot = relabel(label(queens));
                            let diagonals = top.diagonals | bottom.diagonals;
                            out[kept] = Piece {
                                diagonals,
                                queens: labelled(queens, slot),
                            };
                            kept += usize::from(slot != UNUSED);
                        }
                        joined.truncate(before + kept);
                    }
                }
                joined
            },
        )
    }

    /// The placements of some of the queens, labelled with their column sets.
    fn part<S: Simd>(
        &self,
        simd: S,
        queens: std::ops::Range<usize>,
        positions: &mut Positions,
    ) -> Vec<Piece> {
        match queens.len() {
            0 => vec![Piece::default()],
            1 => {
                let row = self.rows[queens.start];
                let columns = members(self.open[row]).filter(|c| c % 2 == self.parity);
                let piece = |column: usize| {
                    let [rising, falling] = self.diagonals(row, column);
                    let queens = (column as Queens) << (4 * queens.start);
                    let diagonals = 1 << rising | 1 << falling;
                    Piece {
                        diagonals,
                        queens: labelled(queens, 1 << column),
                    }
                };
                columns.map(|column| piece(column / 2)).collect()
            }
            _ => self.join(simd, queens, own_label, positions),
        }
    }
}

fn own_label(set: usize) -> Slot {
    set as Slot
}

/// Pieces grouped by slot.
pub struct BySlot {
    pub pieces: Vec<Piece>,
    /// Where each slot's pieces start, and then their total number.
    pub starts: Vec<usize>,
}

impl BySlot {
    /// A counting sort.
    pub fn new(unsorted: &[Piece], slots: usize) -> Self {
        let mut starts = vec![0; slots + 1];
        for piece in unsorted {
            starts[piece.label() + 1] += 1;
        }
        for slot in 0..slots {
            starts[slot + 1] += starts[slot];
        }
        let (mut pieces, mut next) = (vec![Piece::default(); unsorted.len()], starts.clone());
        for piece in unsorted {
            let place = &mut next[piece.label()];
            pieces[*place] = *piece;
            *place += 1;
        }
        Self { pieces, starts }
    }

    pub fn slots(&self) -> usize {
        self.starts.len() - 1
    }

    /// The pieces of a slot; none if it is past the last.
    pub fn slot(&self, slot: usize) -> &[Piece] {
        self.starts
            .get(slot..slot + 2)
            .map_or(&[], |ends| &self.pieces[ends[0]..ends[1]])
    }
}
