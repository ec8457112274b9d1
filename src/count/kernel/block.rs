//! A block of lane pieces.

use fearless_simd::prelude::*;

use crate::count::piece::{Piece, Slot};
use crate::count::planes::{BLOCK_LEN, Planes, VACANT, WORDS};

/// As many lane pieces as a vector has bits. Neighbouring bits form *bundles*
/// of pieces with the same slot.
pub struct Block<S: Simd> {
    pub planes: Planes<S>,
    /// The slot of each bundle.
    pub slots: Vec<Slot>,
}

impl<S: Simd> Block<S> {
    /// Each of `bundles` has up to `bundle` pieces.
    pub fn new(simd: S, bundle: usize, bundles: &[&[Piece]]) -> Self {
        let mut masks = [VACANT; BLOCK_LEN];
        let mut slots = vec![0; BLOCK_LEN / bundle];
        let bundles_a_word = slots.len() / WORDS;
        for (i, &pieces) in bundles.iter().enumerate() {
            // Neighbours in the list tend to survive together. Dealing them to
            // different words leaves most words with one survivor at most.
            let place = i % WORDS * bundles_a_word + i / WORDS;
            slots[place] = pieces[0].label() as Slot;
            for (mask, piece) in masks[place * bundle..].iter_mut().zip(pieces) {
                *mask = piece.diagonals;
            }
        }
        let planes = simd.vectorize(
            #[inline(always)]
            || Planes::new(simd, |bit| masks[bit]),
        );
        Self { planes, slots }
    }
}
