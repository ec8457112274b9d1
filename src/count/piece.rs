//! A piece: queens on one lattice that do not attack each other.

/// The columns of a piece and a label, in one word:
///
/// ```text
///   63        48 47                        8 7    4 3    0
///   |   label   |            ...            | 2nd  | 1st  |   lattice column of each queen
/// ```
///
/// The label is at first the set of lattice columns, and then that set's [`Slot`].
/// It is a bare integer so that vectors can hold it.
pub type Queens = u64;

#[inline(always)]
pub fn label(queens: Queens) -> usize {
    (queens >> 48) as usize
}

pub fn labelled(queens: Queens, label: Slot) -> Queens {
    queens << 16 >> 16 | u64::from(label) << 48
}

/// The number that a set of columns goes by in a tile.
pub type Slot = u16;

/// The slot of a column set that a tile does not need.
pub const UNUSED: Slot = Slot::MAX;

/// Scalar pieces are taken this many slots at a time, so that the table stays in the cache.
pub const BAND: usize = 256;

#[inline(always)]
pub fn place_in_band(queens: Queens) -> usize {
    label(queens) % BAND
}

/// The scalars of each band, for pieces of so many `slots`.
pub fn in_bands(pieces: &[Piece], slots: Slot) -> Vec<Vec<Queens>> {
    let mut bands = vec![Vec::new(); usize::from(slots).div_ceil(BAND)];
    for piece in pieces {
        bands[piece.label() / BAND].push(piece.queens);
    }
    bands.iter_mut().for_each(Vec::shrink_to_fit);
    bands
}

/// Queens on a lattice that do not attack each other.
#[derive(Clone, Copy, Default)]
pub struct Piece {
    /// The diagonals that they hold; see `Lattice::diagonals`.
    pub diagonals: u64,
    pub queens: Queens,
}

impl Piece {
    #[inline(always)]
    pub fn label(&self) -> usize {
        label(self.queens)
    }

    pub fn labelled(self, label: Slot) -> Self {
        Self { queens: labelled(self.queens, label), ..self }
    }
}

/// `pieces` in the order of their slots, by a counting sort, and where those of each slot end.
pub fn by_slot(pieces: &[Piece]) -> (Vec<Piece>, Vec<usize>) {
    let slots = pieces.iter().map(|piece| piece.label() + 1).max().unwrap_or(0);
    let mut next = vec![0; slots + 1];
    for piece in pieces {
        next[piece.label() + 1] += 1;
    }
    for slot in 0..slots {
        next[slot + 1] += next[slot];
    }
    let mut sorted = vec![Piece::default(); pieces.len()];
    for piece in pieces {
        let place = &mut next[piece.label()];
        sorted[*place] = *piece;
        *place += 1;
    }
    (sorted, next)
}
