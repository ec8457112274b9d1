//! A 96-bit hash that stands for a placement of any size. Among a hundred million different
//! placements, the chance that two have the same one is below one in ten trillion.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::reader::found::Spot;

/// Three `u32` take 12 bytes in a table, where a `u128` would take 16.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint([u32; 3]);

impl Fingerprint {
    /// Adds up a hash of each queen's square, so the order of the queens does not matter.
    /// With a hash of bytes, such as xxHash, each rotated placement would have to be sorted first.
    #[inline]
    pub fn of(queens: impl Iterator<Item = Spot>) -> Self {
        let mut first_sum = 0_u64;
        let mut second_sum = 0_u64;
        for Spot { row, column } in queens {
            let hash = mix(join(row as u32, column as u32));
            first_sum = first_sum.wrapping_add(hash);
            second_sum = second_sum.wrapping_add(mix(hash));
        }
        // All 64 bits of the first sum, and the upper 32 of the second.
        Self([first_sum as u32, (first_sum >> 32) as u32, (second_sum >> 32) as u32])
    }

    pub fn first_64_bits(self) -> u64 {
        join(self.0[0], self.0[1])
    }
}

fn join(upper: u32, lower: u32) -> u64 {
    (u64::from(upper) << 32) | u64::from(lower)
}

/// One step of the generator SplitMix64. Each bit of `x` affects every bit of the result.
fn mix(mut x: u64) -> u64 {
    x = x.wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// A fingerprint is a hash already, so this map does not hash it again.
pub type FingerprintMap<V> = HashMap<Fingerprint, V, BuildHasherDefault<IdentityHasher>>;

impl Hash for Fingerprint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.first_64_bits());
    }
}

/// Returns the `u64` that it was given.
#[derive(Default)]
pub struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("a fingerprint calls only write_u64");
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
