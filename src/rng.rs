//! Random numbers that are the same on every machine: xoshiro256++, with the
//! sampling done here so that no dependency's update can change it.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

use crate::board::members;

#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number below `bound`, each with exactly the same chance.
    ///
    /// This is Lemire's method. The result is the high half of `word * bound`. If the low half is
    /// below 2^64 mod `bound`, the word would favour some results, so another is drawn.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let low_half = product as u64;
            // The first test nearly always passes, and saves the division.
            if low_half >= bound || low_half >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// Returns a random one of `items`, or `None` if there are none.
    pub fn pick<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.collect();
        if items.is_empty() {
            return None;
        }
        let index = self.below(items.len());
        Some(items.swap_remove(index))
    }

    /// Returns the position of a random set bit. `set` must not be empty.
    pub fn member(&mut self, set: u64) -> usize {
        let index = self.below(set.count_ones() as usize);
        members(set).nth(index).unwrap_or(0)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.below(i + 1));
        }
    }
}
