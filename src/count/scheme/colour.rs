//! The two ways in which the board is halved: by colour and by parity.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use crate::board::LineSet;

/// Whether the number of a row or column is even or odd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parity {
    Even,
    Odd,
}

/// White has the lattices A and B, and black has X and Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    White,
    Black,
}

/// A type with two values.
pub trait TwoValued: Copy + PartialEq {
    const BOTH: [Self; 2];

    /// This value's index in [`Self::BOTH`].
    fn index(self) -> usize {
        if self == Self::BOTH[0] { 0 } else { 1 }
    }

    fn other(self) -> Self {
        Self::BOTH[1 - self.index()]
    }
}

impl TwoValued for Parity {
    const BOTH: [Self; 2] = [Self::Even, Self::Odd];
}

impl TwoValued for Colour {
    const BOTH: [Self; 2] = [Self::White, Self::Black];
}

impl Parity {
    pub fn of(line: usize) -> Self {
        Self::BOTH[line % 2]
    }

    /// The first row or column with this parity: 0 or 1.
    pub fn first_line(self) -> usize {
        self as usize
    }

    /// All rows or columns with this parity.
    pub fn lines(self) -> LineSet {
        const EVEN_LINES: LineSet = 0x5555_5555_5555_5555;
        EVEN_LINES << self.first_line()
    }
}

impl Colour {
    /// The parity of the columns that have this colour in rows of parity `rows`.
    pub fn columns_in(self, rows: Parity) -> Parity {
        match self {
            Self::White => rows,
            Self::Black => rows.other(),
        }
    }
}

/// A value for each colour, or for each parity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Per<K, T>([T; 2], PhantomData<K>);

impl<K: TwoValued, T> Per<K, T> {
    /// Calls `value` for each of the two keys.
    pub fn new(value: impl FnMut(K) -> T) -> Self {
        Self(K::BOTH.map(value), PhantomData)
    }
}

impl<K: TwoValued, T> Index<K> for Per<K, T> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        &self.0[key.index()]
    }
}

impl<K: TwoValued, T> IndexMut<K> for Per<K, T> {
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.0[key.index()]
    }
}
