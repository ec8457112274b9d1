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
    /// Makes a block of `bundles`, which have up to `bundle_len` pieces each.
    pub fn new(simd: S, bundle_len: usize, bundles: &[&[Piece]]) -> Self {
        let mut masks = [VACANT; BLOCK_LEN];
        let mut slots = vec![0; BLOCK_LEN / bundle_len];
        let bundles_per_word = slots.len() / WORDS;
        for (i, &pieces) in bundles.iter().enumerate() {
            // Neighbours in the list tend to fit the same scalar pieces. They go to different
            // words, so that the sparse kernel seldom finds more than one survivor in a word.
            let word = i % WORDS;
            let place_in_word = i / WORDS;
            let place = word * bundles_per_word + place_in_word;
            slots[place] = pieces[0].label() as Slot;
            for (mask, piece) in masks[place * bundle_len..].iter_mut().zip(pieces) {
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
