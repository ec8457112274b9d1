//! A piece: queens on one lattice that do not attack each other.
//!
//! docs/counting.md defines the lattice, and tile.rs draws a tile with its table. A *scalar* piece
//! is compared with a whole SIMD vector of other pieces at a time.

/// The columns of a piece and a label, in one word:
///
/// ```text
///   63        48 47                        8 7    4 3    0
///   |   label   |            ...            | 2nd  | 1st  |   lattice column of each queen
/// ```
///
/// While a piece is being built, its label has a bit for each of its lattice columns. The label
/// of a finished piece is its [`Slot`]. The type is a bare integer so that SIMD vectors can hold it.
pub type Queens = u64;

/// How many bits of [`Queens`] hold one queen's column.
pub const BITS_PER_QUEEN: usize = 4;

/// The lowest bit of the label.
const LABEL_SHIFT: u32 = 48;

#[inline(always)]
pub fn label(queens: Queens) -> usize {
    (queens >> LABEL_SHIFT) as usize
}

/// The same queens, with `label` in place of their old label.
pub fn labelled(queens: Queens, label: Slot) -> Queens {
    let columns = queens & ((1 << LABEL_SHIFT) - 1);
    columns | (u64::from(label) << LABEL_SHIFT)
}

/// The number of a set of columns within a tile. It is that set's place in the table.
pub type Slot = u16;

/// The slot of a column set that a tile does not need.
pub const UNUSED: Slot = Slot::MAX;

/// Scalar pieces are taken this many slots at a time, so that the table stays in the cache.
pub const BAND: usize = 256;

/// How many parts of a band are interleaved. More parts were no faster.
const PARTS_OF_A_BAND: usize = 16;

/// A scalar piece's slot, counted from the start of its band.
#[inline(always)]
pub fn place_in_band(queens: Queens) -> usize {
    label(queens) % BAND
}

/// Sorts scalar pieces into one list for each band. Their slots are below `slot_count`.
pub fn in_bands(pieces: &[Piece], slot_count: Slot) -> Vec<Vec<Queens>> {
    let mut bands = vec![Vec::new(); usize::from(slot_count).div_ceil(BAND)];
    for piece in pieces {
        bands[piece.label() / BAND].push(piece.queens);
    }
    bands.iter().map(|band| interleaved(band)).collect()
}

/// Cuts `band` into parts of about equal length, and takes one piece from each part in turn. With three parts:
///
/// ```text
///   a1 a2 b1 b2 c1 c2   -->   a1 b1 c1 a2 b2 c2
/// ```
///
/// Neighbours in a list often have the same slot. The kernel would then wait to load a row of the
/// table that it has just stored.
fn interleaved(band: &[Queens]) -> Vec<Queens> {
    let part_len = band.len().div_ceil(PARTS_OF_A_BAND);
    let mut mixed = Vec::with_capacity(band.len());
    for start in 0..part_len {
        mixed.extend(band[start..].iter().step_by(part_len));
    }
    mixed
}

/// Queens on a lattice that do not attack each other.
#[derive(Clone, Copy, Default)]
pub struct Piece {
    /// A bit for each diagonal that has one of the queens; see `Lattice::diagonals`.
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

/// Sorts `pieces` by slot, with a counting sort. Also returns, for each slot, the index
/// at which its pieces end.
pub fn sorted_by_slot(pieces: &[Piece]) -> (Vec<Piece>, Vec<usize>) {
    let slot_count = pieces.iter().map(|piece| piece.label() + 1).max().unwrap_or(0);
    // `next[slot]` becomes the number of pieces with a lower slot.
    let mut next = vec![0; slot_count + 1];
    for piece in pieces {
        next[piece.label() + 1] += 1;
    }
    for slot in 0..slot_count {
        next[slot + 1] += next[slot];
    }
    // Placing the pieces moves `next[slot]` from the start of that slot to its end.
    let mut sorted = vec![Piece::default(); pieces.len()];
    for piece in pieces {
        let place = &mut next[piece.label()];
        sorted[*place] = *piece;
        *place += 1;
    }
    (sorted, next)
}

#[test]
fn interleaving_takes_each_piece_once_and_separates_neighbours() {
    for length in 0..100 {
        let band: Vec<Queens> = (0..length).collect();
        let mut mixed = interleaved(&band);
        mixed.sort_unstable();
        assert_eq!(mixed, band);
    }
    let band: Vec<Queens> = (0..3 * PARTS_OF_A_BAND as u64).collect();
    assert_eq!(interleaved(&band)[..3], [0, 3, 6]);
}
